//! Where a Spark application stands, for the page and for why-answers.

use super::driver::{Driver, SparkPhase};
use crate::engine::model::Time;
use crate::engine::spec::spark::SparkSpec;

/// As of the ApplicationMaster's last heartbeat.
#[derive(Clone, Debug, PartialEq)]
pub struct SparkStatus {
    pub phase: SparkPhase,
    /// The executors that it wants in all, with those that it has.
    pub wanted: u32,
    /// The executors that it has, busy or idle.
    pub running: u32,
    /// Those of them that run no task.
    pub idle: u32,
    /// The most executors that it has had at once.
    pub peak: u32,
    pub slots_per_executor: u32,
    pub tasks_running: u32,
    /// Those of the present stage that have no slot.
    pub tasks_waiting: u32,
    pub why_no_more: WhyNoMore,
    /// `None` if no executor is idle.
    pub why_kept: Option<WhyKept>,
}

/// Why it does not want more executors than it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyNoMore {
    /// Dynamic allocation is off.
    Fixed,
    /// No task waits for a slot.
    NoBacklog,
    /// It wants as many as its waiting and running tasks need.
    Need,
    Maximum,
    /// It will want more at this time, if tasks still wait.
    RampingUp {
        next: Time,
    },
}

/// Why it does not give its idle executors back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyKept {
    /// Dynamic allocation is off.
    Fixed,
    Minimum {
        executors: u32,
    },
    /// It has no more than its running tasks need, though they are not spread over all of them.
    Need,
    /// The first of them is given back at this time.
    Timeout {
        timeout: Time,
        at: Time,
    },
    /// The same, with the longer timeout for cached data. Both times may be never.
    CachedData {
        timeout: Time,
        at: Time,
    },
}

impl SparkStatus {
    pub(super) fn of(driver: &Driver, job: &SparkSpec, peak: u32) -> Self {
        let idle = driver.executors.idle().count() as u32;
        Self {
            phase: driver.phase,
            wanted: driver.target.executors,
            running: driver.executors.count(),
            idle,
            peak,
            slots_per_executor: job.slots_per_executor(),
            tasks_running: driver.executors.running_tasks(),
            tasks_waiting: driver.load().waiting,
            why_no_more: why_no_more(driver),
            why_kept: (idle > 0).then(|| why_kept(driver)),
        }
    }
}

fn why_no_more(driver: &Driver) -> WhyNoMore {
    let target = &driver.target;
    match (target.dynamic, target.raise_at) {
        (None, _) => WhyNoMore::Fixed,
        (_, None) => WhyNoMore::NoBacklog,
        _ if target.executors >= driver.load().needed => WhyNoMore::Need,
        (Some(dynamic), _) if target.executors >= dynamic.max_executors => WhyNoMore::Maximum,
        (_, Some(next)) => WhyNoMore::RampingUp { next },
    }
}

fn why_kept(driver: &Driver) -> WhyKept {
    let Some(dynamic) = &driver.target.dynamic else { return WhyKept::Fixed };
    if driver.executors.count() <= dynamic.min_executors {
        return WhyKept::Minimum { executors: dynamic.min_executors };
    }
    let Some((first, at)) = driver.target.next_timeout(&driver.executors) else { return WhyKept::Need };
    let timeout = first.idle_timeout(dynamic);
    if timeout > dynamic.idle_timeout { WhyKept::CachedData { timeout, at } } else { WhyKept::Timeout { timeout, at } }
}
