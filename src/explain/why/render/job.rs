//! What an answer says of MapReduce and Spark jobs, as sentences.

use super::{Explanation, memory};
use crate::engine::model::{Arg, Message, Name, Resource, Role};
use crate::engine::trace::Names;
use crate::explain::spark::{megabytes, memory_sum};
use crate::explain::why::{Cause, IdleContainers, JobChange, JobContainer, LostNodes, NoRoomForExecutors, Wait};
use crate::explain::{fit, why_kept};
use crate::message;
use crate::scenario::Document;

/// `mapreduce.job.heap.memory-mb.ratio`, by default.
const HEAP_PERCENT: i64 = 80;

pub(super) fn lack_of_room(short: &NoRoomForExecutors, names: &Names) -> Explanation {
    let app = names.app(short.app);
    let lost = short.lost.map(|lost| without(lost, names));
    let headline = match short.fit.best.executors {
        0 => message!("why-no-room-for-any", app = app, wanted = short.wanted),
        _ => message!("why-no-room-for-all", app = app, wanted = short.wanted, fit = fit::count(&short.fit)),
    };
    Explanation::new(headline).with(lost).with([fit::each(short.sizing, &short.fit)]).with(fit::nodes(&short.fit))
}

fn without(lost: LostNodes, names: &Names) -> Message {
    message!("why-without-lost-nodes", node = names.node(lost.first), others = lost.others)
}

pub(super) fn also_too_large(container: JobContainer, maximum: Resource) -> Explanation {
    let kind = match container.role {
        Some(Role::Map) => "map",
        Some(Role::Reduce) => "reduce",
        Some(Role::Driver) => "driver",
        Some(Role::Executor) => "executor",
        None => "am",
    };
    let sentence = message!("why-also-too-large", kind = kind);
    Explanation::new(sentence.with("size", container.size).with("maximum", maximum))
}

/// The scheduler's cause, after what the wait means for the job.
pub(super) fn headline(wait: &Wait, cause: Message, names: &Names) -> Message {
    let app = names.app(wait.app);
    let opening = match (wait.own_reduces(), wait.executors) {
        _ if matches!(wait.cause.state, Cause::Served { .. }) => return cause,
        (Some(reduces), _) => {
            message!("why-own-reduces", app = app, count = reduces.count, held = memory(reduces.held))
        }
        (_, Some(executors)) => {
            message!("why-fewer-executors", app = app, wanted = executors.wanted, has = executors.has)
        }
        _ => return cause,
    };
    message!("why-job-and-cause", job = opening, cause = cause)
}

pub(super) fn details(wait: &Wait, names: &Names) -> Vec<Message> {
    let sum =
        wait.executors.map(|executors| message!("fit-each", sum = memory_sum(executors.memory, wait.size.memory())));
    let of_other = |idle: &IdleContainers| {
        let sentence = match (idle.role, idle.why_kept) {
            (Role::Reduce, _) => message!("why-waiting-reduces"),
            (_, Some(why)) => message!("why-idle-executors-kept", reason = why_kept(why)),
            _ => message!("why-idle-executors"),
        };
        sentence.with("app", names.app(idle.app)).with("count", idle.count).with("held", memory(idle.held))
    };
    let lost = wait.executors.and_then(|executors| executors.lost).filter(|_| wait.cause.state.lacks_room());
    lost.map(|lost| without(lost, names))
        .into_iter()
        .chain(sum)
        .chain(wait.idle.iter().filter(|idle| idle.app != wait.app).map(of_other))
        .collect()
}

pub(super) fn change(app: &Name, change: JobChange) -> Message {
    let sentence = match change {
        JobChange::ExecutorMemory(heap) => message!("why-executor-memory", size = megabytes(heap)),
        JobChange::ExecutorCores(cores) => message!("why-executor-cores", cores = cores),
        JobChange::Executors(count) => message!("why-executor-count", count = count),
        JobChange::DriverMemory(heap) => message!("why-driver-memory", size = megabytes(heap)),
        JobChange::DynamicAllocation(None) => message!("why-dynamic"),
        JobChange::DynamicAllocation(Some(timeout)) => message!("why-dynamic-with-timeout", timeout = timeout),
        JobChange::IdleTimeout(timeout) => message!("why-idle-timeout", timeout = timeout),
        JobChange::SlowStart(part) => message!("why-slow-start", part = Arg::Percent(part)),
        JobChange::MapMemory(size) => message!("why-map-memory", size = megabytes(size)),
        JobChange::ReduceMemory(size) => message!("why-reduce-memory", size = megabytes(size)),
        JobChange::Property(property, value) => {
            message!("why-job-property", name = property.row().key, value = property.text(value))
        }
    };
    sentence.with("app", app)
}

/// What the trial takes for granted. A scenario does not record which of its settings were final.
pub(super) fn assumptions(changes: &[JobChange], scenario: &Document) -> Option<Message> {
    let keys = changes.iter().filter_map(|change| change.mapreduce_key());
    let of_site = keys
        .filter(|key| scenario.file().settings.contains_key(*key))
        .map(|key| message!("why-assumes-not-final", name = key));
    let all = of_site.take(1).chain(changes.iter().copied().find_map(assumption));
    all.reduce(|first, second| message!("why-job-and-cause", job = first, cause = second))
}

fn assumption(change: JobChange) -> Option<Message> {
    use JobChange::*;
    match change {
        ExecutorMemory(_) | DriverMemory(_) => Some(message!("why-assumes-memory")),
        MapMemory(size) | ReduceMemory(size) => {
            Some(message!("why-assumes-heap", heap = format!("-Xmx{}m", size * HEAP_PERCENT / 100)))
        }
        Property(property, _) => property.is_memory().then(|| message!("why-assumes-memory")),
        DynamicAllocation(_) => Some(message!("why-assumes-shuffle")),
        SlowStart(_) => Some(message!("why-assumes-no-copying")),
        ExecutorCores(_) | Executors(_) => Some(message!("why-assumes-same-tasks")),
        IdleTimeout(_) => None,
    }
}
