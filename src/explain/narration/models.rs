//! The steps and reasons of the task and deadline models, as sentences.

use super::Subject;
use crate::engine::config::models::{CpuIsolation, Scale, parameter};
use crate::engine::model::{AppId, Arg, Locality, Message, Time};
use crate::engine::trace::models::{Breach, CoreShare, Lag, ModelReason, ModelStep, StagePlan, TaskAttempt, Urgency};
use crate::engine::trace::{Names, Phase};
use crate::message;

pub(super) fn step(step: &ModelStep, names: &Names) -> Message {
    let about = |attempt: TaskAttempt, mut sentence: Message| {
        sentence.args.extend([("task", task(attempt, names).into()), ("node", names.node(attempt.node).into())]);
        sentence
    };
    match *step {
        ModelStep::Slowed { attempt, near_data, factor, speed, usual, takes } => {
            let id = match near_data {
                _ if factor == 1.0 => "slowed-by-node",
                _ if speed != 1.0 => "slowed-by-both",
                Some(Locality::Rack) => "slowed-in-rack",
                _ => "slowed-remote",
            };
            about(attempt, message!(id, factor = factor, speed = speed, usual = usual, takes = takes))
        }
        ModelStep::Faulted { attempt, after } => about(attempt, message!("task-faulted", after = after)),
        ModelStep::Killed { attempt, breach, used, limit } => {
            let id = match breach {
                Breach::Physical => "killed-physical",
                Breach::PhysicalTwice => "killed-twice-over",
                Breach::Virtual => "killed-virtual",
                Breach::Cgroup => "killed-cgroup",
            };
            let exit = breach.exit_code().to_string();
            about(attempt, message!(id, used = Arg::Memory(used), limit = Arg::Memory(limit), exit = exit))
        }
        ModelStep::Spared { attempt, used, limit } => {
            about(attempt, message!("task-spared", used = Arg::Memory(used), limit = Arg::Memory(limit)))
        }
        ModelStep::Unnoticed { attempt, used, limit, lasted } => {
            let (used, limit) = (Arg::Memory(used), Arg::Memory(limit));
            about(attempt, message!("spike-unnoticed", used = used, limit = limit, lasted = lasted))
        }
        ModelStep::CoresShared { mode, cores, wanted, slowed, greedy } => {
            let neighbour = greedy.filter(|greedy| greedy.attempt.container.app != slowed.attempt.container.app);
            let id = match mode {
                CpuIsolation::None if neighbour.is_some() => "cores-taken",
                CpuIsolation::None => "cores-short",
                CpuIsolation::Cgroups => "cores-by-vcores",
                CpuIsolation::Strict => "cores-capped",
            };
            let greedy = greedy.unwrap_or(slowed);
            let sentence = message!(
                id,
                cores = cores,
                wanted = wanted,
                wants = slowed.wants,
                gets = slowed.gets,
                vcores = slowed.vcores,
                greedy = names.app(greedy.attempt.container.app),
                booked = greedy.vcores,
                takes = greedy.gets,
            );
            about(slowed.attempt, sentence)
        }

        ModelStep::Retried { attempt, failures, allowed, on_node } => {
            let id = if on_node.is_some() { "retried-after-fault" } else { "retried" };
            about(attempt, message!(id, failures = failures, allowed = allowed, there = on_node.unwrap_or_default()))
        }
        ModelStep::GaveUp { attempt, failures } => about(attempt, message!("gave-up", failures = failures)),
        ModelStep::Blamed { app, node, failures, is_barred } => {
            let id = if is_barred { "node-blamed" } else { "node-blamed-in-vain" };
            message!(id, app = names.app(app), node = names.node(node), failures = failures)
        }
        ModelStep::Straggles { attempt, lag: behind } => about(attempt, message!("straggles", lag = lag(behind))),
        ModelStep::SlowNode { node, progress, threshold, .. } => {
            message!("node-shunned", node = names.node(node), progress = progress, threshold = threshold)
        }
        ModelStep::Copied { copy, original, .. } => about(copy, message!("copied", home = names.node(original.node))),
        ModelStep::CopyNeedless { container, node } => {
            message!("copy-needless", app = names.app(container.app), node = names.node(node))
        }
        ModelStep::RaceWon { winner, loser, by_copy, wasted } => {
            let id = if by_copy { "copy-wins" } else { "original-wins" };
            about(winner, message!(id, other = names.node(loser.node), wasted = wasted))
        }

        ModelStep::Sized { app, ref stages, takes, allowed } => {
            message!("sized", app = names.app(app), plan = plan(stages), takes = takes, allowed = allowed)
        }
        ModelStep::Promised { app, ref stages, start, finish, deadline } => {
            let (app, plan) = (names.app(app), plan(stages));
            message!("promised", app = app, plan = plan, start = start, finish = finish, deadline = deadline)
        }
        ModelStep::DeadlinePassed { app, done, tasks } => {
            message!("deadline-passed", app = names.app(app), done = done, tasks = tasks)
        }
        ModelStep::DeadlineJudged { app, spare } if spare < Time::ZERO => {
            message!("deadline-missed", app = names.app(app), late = Time::ZERO - spare)
        }
        ModelStep::DeadlineJudged { app, spare } => message!("deadline-met", app = names.app(app), spare = spare),
    }
}

/// A parameter's new value, under the label that the page gives it.
pub(super) fn change(name: &str, value: Option<&str>) -> Option<Message> {
    let parameter = parameter(name)?;
    let text = value.unwrap_or(parameter.default);
    let value = match (parameter.scale, text.parse()) {
        (Scale::Number { unit, .. }, Ok(number)) => unit.show(number),
        _ => text.into(),
    };
    Some(message!("change-set", name = message!(parameter.label), value = value))
}

fn task(attempt: TaskAttempt, names: &Names) -> Message {
    message!("task-of", task = attempt.task + 1, app = names.app(attempt.container.app))
}

fn lag(lag: Lag) -> Message {
    match lag {
        Lag::Classic { score, mean, gap } => message!("lag-classic", score = score, mean = mean, gap = gap),
        Lag::Late { score, rate, threshold, left } => {
            let (rate, threshold) = (per_minute(rate), per_minute(threshold));
            message!("lag-late", score = score, rate = rate, threshold = threshold, left = left.whole_seconds())
        }
    }
}

/// A rate in score per second is too small to read.
pub fn per_minute(rate: f64) -> Message {
    message!("per-minute", amount = rate * 60.0)
}

fn plan(stages: &[StagePlan]) -> Message {
    let each = stages.iter().map(|stage| message!("stage-plan", containers = stage.containers, waves = stage.waves));
    each.reduce(|all, next| message!("plan-then", all = all, next = next)).unwrap_or(message!("plan-empty"))
}

pub(super) fn reason(reason: &ModelReason, names: &Names) -> Message {
    let offer = |earliest: Option<Time>| {
        earliest.map_or(message!("no-deadline-would-do"), |time| message!("earliest-deadline", time = time))
    };
    match *reason {
        ModelReason::CannotPromise { needed, free, earliest } => {
            message!("reason-cannot-promise", needed = needed, free = free, offer = offer(earliest))
        }
        ModelReason::TooTight { allowed, earliest } => {
            message!("reason-too-tight", allowed = allowed, offer = offer(earliest))
        }
        ModelReason::PromiseKept { containers } => message!("reason-promise-kept", containers = containers),
        ModelReason::PromiseNotDue { from } => message!("reason-promise-not-due", from = from),
        ModelReason::RoomPromised { to } => message!("reason-room-promised", app = names.app(to)),
        ModelReason::RoomPreempted { for_app } => message!("reason-room-preempted", app = names.app(for_app)),
        ModelReason::LeftIdle => message!("reason-left-idle"),
        ModelReason::PreemptedByHand { for_app } => message!("reason-preempted-by-hand", app = names.app(for_app)),
        ModelReason::NoSuchChoice => message!("reason-no-such-choice"),
        ModelReason::PolicySkips { ref sum } => message!("reason-policy-skips", sum = sum),
        ModelReason::PolicyPreempts { for_app, ref sum } => {
            message!("reason-policy-preempts", app = names.app(for_app), sum = sum)
        }
    }
}

/// How the deadline scheduler's key is worked out, and what it comes to.
pub(super) fn formula(urgency: Urgency) -> (Message, Arg) {
    match urgency {
        Urgency::Overdue { by } => {
            (message!("key-deadline"), message!("urgency-overdue", by = by.whole_seconds()).into())
        }
        Urgency::Unknown { .. } => (message!("key-need"), message!("urgency-unknown").into()),
        Urgency::NoDeadline => (message!("key-deadline"), message!("urgency-none").into()),
        Urgency::Need { work, left, held } => (
            message!("key-need-sum", work = work.whole_seconds(), left = left.whole_seconds(), held = held),
            ((urgency.need().unwrap_or_default() * 10.0).round() / 10.0).into(),
        ),
    }
}

pub(super) fn sort_sentence(winner: Urgency, rival: Option<Urgency>) -> &'static str {
    match (winner, rival) {
        (Urgency::Overdue { .. }, _) => "sorted-overdue",
        (Urgency::Unknown { .. }, _) => "sorted-unknown",
        (_, Some(Urgency::NoDeadline)) => "sorted-has-deadline",
        _ => "sorted-by-need",
    }
}

/// The setting that a step comes from, as a scenario would write it.
pub fn model_setting(step: &ModelStep) -> Option<&'static str> {
    Some(match step {
        ModelStep::Killed { .. } | ModelStep::Spared { .. } | ModelStep::Unnoticed { .. } => "models.memory-isolation",
        ModelStep::CoresShared { .. } => "models.cpu-isolation",
        ModelStep::GaveUp { .. } => "models.max-attempts",
        ModelStep::Blamed { .. } | ModelStep::Faulted { .. } => "models.blacklist",
        ModelStep::Straggles { .. } | ModelStep::Copied { .. } | ModelStep::RaceWon { .. } => "models.speculation",
        _ => return None,
    })
}

pub(super) fn subject(step: &ModelStep) -> Subject {
    let of_app = |app: AppId| Subject { app: Some(app), ..Subject::default() };
    match *step {
        ModelStep::Slowed { attempt, .. }
        | ModelStep::Faulted { attempt, .. }
        | ModelStep::Killed { attempt, .. }
        | ModelStep::Spared { attempt, .. }
        | ModelStep::Unnoticed { attempt, .. }
        | ModelStep::CoresShared { slowed: CoreShare { attempt, .. }, .. }
        | ModelStep::Retried { attempt, .. }
        | ModelStep::GaveUp { attempt, .. }
        | ModelStep::Straggles { attempt, .. }
        | ModelStep::Copied { copy: attempt, .. }
        | ModelStep::RaceWon { winner: attempt, .. } => {
            Subject { node: Some(attempt.node), container: Some(attempt.container), ..of_app(attempt.container.app) }
        }
        ModelStep::CopyNeedless { container, node } => {
            Subject { node: Some(node), container: Some(container), ..of_app(container.app) }
        }
        ModelStep::Blamed { app, node, .. } | ModelStep::SlowNode { app, node, .. } => {
            Subject { node: Some(node), ..of_app(app) }
        }
        ModelStep::Sized { app, .. }
        | ModelStep::Promised { app, .. }
        | ModelStep::DeadlinePassed { app, .. }
        | ModelStep::DeadlineJudged { app, .. } => of_app(app),
    }
}

pub(super) fn step_phase(step: &ModelStep) -> Phase {
    use ModelStep::*;
    match step {
        Slowed { .. } => Phase::Am,
        Faulted { .. } | Killed { .. } | Spared { .. } | Unnoticed { .. } | CoresShared { .. } => Phase::Node,
        Retried { .. } | GaveUp { .. } | Blamed { .. } => Phase::Failure,
        Straggles { .. } | SlowNode { .. } | Copied { .. } | CopyNeedless { .. } | RaceWon { .. } => Phase::Speculation,
        Sized { .. } | Promised { .. } | DeadlinePassed { .. } | DeadlineJudged { .. } => Phase::Admission,
    }
}
