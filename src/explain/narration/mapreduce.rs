//! The sentences for the steps of MapReduce's ApplicationMaster.

use super::Subject;
use crate::engine::model::{AppId, Arg, Label, Message, Resource, Role, Time};
use crate::engine::sim::{ReduceHold, Simulation};
use crate::engine::spec::Work;
use crate::engine::spec::mapreduce::{MB, MapReduceSpec};
use crate::engine::trace::mapreduce::{MapReduceStep, ReduceLimit, Starvation, StarvationCause};
use crate::message;

pub(super) fn step(step: &MapReduceStep, run: &Simulation) -> Message {
    let Subject { app: Some(app), node, .. } = subject(step) else { unreachable!("every step has a job") };
    let job = job_of(app, run);
    let mut sentence = match *step {
        MapReduceStep::Split { maps, .. } => splits(job, maps),
        MapReduceStep::Recovered { maps, reduces, .. } => {
            message!("mapreduce-recovered", maps = maps, reduces = reduces)
        }
        MapReduceStep::TooLarge { role, size, maximum, .. } => too_large(role, size, maximum),
        MapReduceStep::SlowStartReached { done, needed, .. } => {
            let fraction = Arg::Percent(job.slow_start.into());
            message!("mapreduce-slow-start", done = done, maps = job.maps, needed = needed, fraction = fraction)
        }
        MapReduceStep::AllReducesRequested { count, .. } => message!("mapreduce-all-reduces", count = count),
        MapReduceStep::RampedUp { count, ref limit, .. } => {
            message!("mapreduce-ramped-up", count = count, limit = reduce_limit(limit, job))
        }
        MapReduceStep::RampedDown { count, ref limit, .. } => {
            message!("mapreduce-ramped-down", count = count, limit = reduce_limit(limit, job))
        }
        MapReduceStep::ReducesWithdrawn { count, starvation: cause, .. } => {
            message!("mapreduce-withdrawn", count = count, cause = starvation(cause, job))
        }
        MapReduceStep::ReducePreempted { number, starvation: cause, .. } => {
            message!("mapreduce-preempted", number = number, cause = starvation(cause, job))
        }
        MapReduceStep::ReduceStarted { number, maps_left, ends: Time::NEVER, .. } => {
            message!("mapreduce-reduce-waits", number = number, maps = maps_left)
        }
        MapReduceStep::ReduceStarted { number, .. } => {
            message!("mapreduce-reduce-runs", number = number, duration = job.reduce_duration(number - 1))
        }
        MapReduceStep::MapsDone { waiting_reducers, .. } => message!("mapreduce-maps-done", count = waiting_reducers),
        MapReduceStep::NotNeeded { role, .. } => message!("mapreduce-not-needed", kind = kind(role)),
        MapReduceStep::OutputLost { maps, .. } => message!("mapreduce-output-lost", maps = maps),
        MapReduceStep::TaskKilled { label: Label { role, number }, .. } => {
            message!("mapreduce-task-killed", kind = kind(role), number = number)
        }
    };
    sentence.args.push(("app", run.names().app(app).into()));
    sentence.args.extend(node.map(|node| ("node", run.names().node(node).into())));
    sentence
}

/// The caller adds `app`.
pub(crate) fn too_large(role: Role, size: Resource, maximum: Resource) -> Message {
    let by_vcores = size.memory() <= maximum.memory();
    message!("mapreduce-too-large", kind = kind(role), size = amount(size, by_vcores), maximum = amount(maximum, by_vcores))
}

/// A clause that says why a job has not asked for more reduces.
pub fn hold(hold: ReduceHold, job: &MapReduceSpec) -> Message {
    match hold {
        ReduceHold::SlowStart { needed } => {
            let fraction = Arg::Percent(job.slow_start.into());
            message!("mapreduce-before-slow-start", needed = needed, maps = job.maps, fraction = fraction)
        }
        ReduceHold::RampUp(limit) => reduce_limit(&limit, job),
        ReduceHold::MapsStarve(cause) => starvation(cause, job),
    }
}

pub(super) fn subject(step: &MapReduceStep) -> Subject {
    use MapReduceStep::*;
    let of_app = |app| Subject { app: Some(app), ..Subject::default() };
    match *step {
        Split { app, .. }
        | Recovered { app, .. }
        | TooLarge { app, .. }
        | SlowStartReached { app, .. }
        | AllReducesRequested { app, .. }
        | RampedUp { app, .. }
        | RampedDown { app, .. }
        | ReducesWithdrawn { app, .. }
        | MapsDone { app, .. } => of_app(app),
        OutputLost { app, node, .. } => Subject { node: Some(node), ..of_app(app) },
        ReducePreempted { container, node, .. }
        | ReduceStarted { container, node, .. }
        | NotNeeded { container, node, .. }
        | TaskKilled { container, node, .. } => {
            Subject { node: Some(node), container: Some(container), ..of_app(container.app) }
        }
    }
}

fn job_of(app: AppId, run: &Simulation) -> &MapReduceSpec {
    match &run.scenario().apps[app.0].work {
        Work::MapReduce(job) => job,
        _ => unreachable!("only a MapReduce job reports such steps"),
    }
}

fn splits(job: &MapReduceSpec, maps: u32) -> Message {
    let input = &job.input;
    let id = match maps {
        0 => return message!("mapreduce-no-input"),
        1 => "mapreduce-one-split",
        _ if input.last_split() == input.split => "mapreduce-splits",
        _ if input.last_split() < input.split => "mapreduce-splits-and-rest",
        _ => "mapreduce-splits-with-slop",
    };
    let size = |bytes: i64| message!("mapreduce-mb", mb = bytes as f64 / MB as f64);
    let (whole, split, last) = (size(input.size), size(input.split), size(input.last_split()));
    message!(id, input = whole, split = split, last = last, maps = maps, others = maps - 1, copies = input.replication)
}

fn reduce_limit(limit: &ReduceLimit, job: &MapReduceSpec) -> Message {
    let id = match limit.maps_need {
        Some(_) => "mapreduce-limit-rest",
        None if limit.is_at_ramp_up_limit => "mapreduce-limit-ramp-up",
        None => "mapreduce-limit-maps-done",
    };
    let show = |resource| amount(resource, limit.is_by_vcores);
    message!(
        id,
        headroom = show(limit.headroom),
        running = show(limit.running),
        fraction = Arg::Percent(limit.fraction.into()),
        need = show(limit.maps_need.unwrap_or_default()),
        allowed = show(limit.for_reduces),
        taken = show(limit.taken),
        size = show(job.reduce_size),
    )
}

fn starvation(Starvation { maps, cause }: Starvation, job: &MapReduceSpec) -> Message {
    match cause {
        StarvationCause::Waited(delay) => message!("mapreduce-starved-long", maps = maps, delay = delay),
        StarvationCause::NoRoom { headroom, requested_reduces } => {
            let id = if requested_reduces == 0 { "mapreduce-starved" } else { "mapreduce-starved-by-requests" };
            let requested = job.reduce_size * requested_reduces;
            let show = |resource| amount(resource, (headroom - requested).memory() >= job.map_size.memory());
            message!(id, maps = maps, headroom = show(headroom), requested = show(requested), size = show(job.map_size))
        }
    }
}

/// Only the resource that decides.
fn amount(resource: Resource, is_vcores: bool) -> Arg {
    if is_vcores {
        message!("mapreduce-vcores", vcores = resource.vcores()).into()
    } else {
        Arg::Memory(resource.memory())
    }
}

fn kind(role: Role) -> &'static str {
    if role == Role::Map { "map" } else { "reduce" }
}
