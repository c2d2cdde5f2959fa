//! Memory decides life or death: by a monitor that looks now and then, or by the kernel at once.

use super::Execution;
use crate::engine::config::models::MemoryIsolation;
use crate::engine::model::Time;
use crate::engine::trace::models::{Breach, ModelStep};

/// Holds a task against its limit, and kills it if that is due.
pub(super) fn check(task: &mut Execution, isolation: MemoryIsolation, now: Time) -> Option<ModelStep> {
    let (uses, limit, attempt) = (task.spec.traits.memory_at(now - task.started), task.size.memory(), task.attempt);
    let (used, is_over) = (uses.physical, uses.physical > limit);
    let MemoryIsolation::Polling { interval, virtual_ratio } = isolation else {
        return is_over.then(|| kill(task, now, Breach::Cgroup, used, limit));
    };
    if let Some(since) = task.over_since.take_if(|_| !is_over) {
        let during =
            task.spec.traits.uses.iter().filter(|stretch| (since..now).contains(&(task.started + stretch.from)));
        let used = during.map(|stretch| stretch.physical).max();
        if let Some(used) = used.filter(|_| task.polled.is_none_or(|polled| polled < since)) {
            let unnoticed = ModelStep::Unnoticed { attempt, used, limit, lasted: now - since };
            return check(task, isolation, now).or(Some(unnoticed));
        }
    }
    task.over_since = task.over_since.or(is_over.then_some(now));
    if now.millis() % interval.millis() != 0 || task.polled == Some(now) {
        return None;
    }

    // A process that has just forked counts double, so a young one is forgiven up to twice its limit.
    let is_old = task.polled.replace(now).is_some();
    let is_fatal = |used: i64, limit: i64| used > if is_old { limit } else { 2 * limit };
    let mapped_limit = (limit as f64 * virtual_ratio) as i64;
    if is_fatal(uses.mapped, mapped_limit) {
        Some(kill(task, now, Breach::Virtual, uses.mapped, mapped_limit))
    } else if is_fatal(used, limit) {
        Some(kill(task, now, if is_old { Breach::Physical } else { Breach::PhysicalTwice }, used, limit))
    } else {
        is_over.then_some(ModelStep::Spared { attempt, used, limit })
    }
}

/// The next change in what the task uses, or the next poll if that is sooner.
pub(super) fn next_check(task: &Execution, isolation: MemoryIsolation, now: Time) -> Time {
    let uses = &task.spec.traits.uses;
    let change = uses.iter().map(|stretch| task.started + stretch.from).find(|&time| time > now).unwrap_or(Time::NEVER);
    match isolation {
        MemoryIsolation::Polling { interval, .. } if !uses.is_empty() => {
            change.min(now + interval - Time::from_millis(now.millis() % interval.millis()))
        }
        _ => change,
    }
}

fn kill(task: &mut Execution, now: Time, breach: Breach, used: i64, limit: i64) -> ModelStep {
    task.stop(now, Some(breach.exit_code()));
    ModelStep::Killed { attempt: task.attempt, breach, used, limit }
}
