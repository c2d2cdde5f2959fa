//! How many executors a driver wants: a fixed number, or what dynamic allocation makes of its backlog.
//!
//! Spark: `ExecutorAllocationManager`

use super::executors::{Executor, Executors};
use crate::engine::model::{AppId, SharedSort, Time};
use crate::engine::spec::spark::{DynamicAllocation, SparkSpec};
use crate::engine::trace::spark::{SparkStep, TargetCap};

#[derive(Clone, Debug)]
pub(super) struct Target {
    pub executors: u32,
    pub dynamic: Option<DynamicAllocation>,
    /// Until the first stage or the first idle timeout, the initial number stands.
    pub is_initializing: bool,
    /// When the backlog will have lasted long enough. `None` while no task waits.
    pub raise_at: Option<Time>,
    next_raise: u32,
}

/// What the present stage asks of the executors.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    pub waiting: u32,
    /// Waiting or running.
    pub unfinished: u32,
    /// The executors that those need.
    pub needed: u32,
}

impl Target {
    pub fn initial(job: &SparkSpec) -> Self {
        Self { executors: job.executors, dynamic: job.dynamic, is_initializing: true, raise_at: None, next_raise: 1 }
    }

    /// It cannot change while there is no ApplicationMaster to tell.
    pub fn suspend(&mut self) {
        (self.dynamic, self.raise_at) = (None, None);
    }

    /// Back to the initial number, which a backlog raises at once. Spark: `ExecutorAllocationManager#reset`
    pub fn reset(&mut self, job: &SparkSpec, now: Time) {
        let raise_at = job.dynamic.filter(|_| !self.is_initializing).map(|_| now);
        *self = Self { is_initializing: self.is_initializing, raise_at, ..Self::initial(job) };
    }

    /// Spark: `ExecutorAllocationManager#updateAndSyncNumExecutorsTarget`
    pub fn update(&mut self, app: AppId, load: Load, running: u32, now: Time) -> Option<SparkStep> {
        let dynamic = self.dynamic.filter(|_| !self.is_initializing)?;
        if load.waiting == 0 {
            (self.raise_at, self.next_raise) = (None, 1);
        } else {
            self.raise_at.get_or_insert(now + dynamic.backlog_timeout);
        }
        let from = self.executors;
        if load.needed < from {
            let to = load.needed.max(dynamic.min_executors);
            (self.executors, self.next_raise) = (to, 1);
            let Load { unfinished: tasks, needed, .. } = load;
            return (to < from).then_some(SparkStep::TargetLowered { app, from, to, tasks, needed });
        }
        self.raise_at.filter(|due| *due <= now)?;
        let cap = self.raise(&dynamic, load.needed, running);
        (self.executors > from).then(|| {
            self.raise_at = Some(now + dynamic.sustained_backlog_timeout);
            SparkStep::TargetRaised { app, from, to: self.executors, waiting: load.waiting, cap }
        })
    }

    /// Adds 1, 2, 4 and so on, and starts again at 1 after a round that did not add just that.
    ///
    /// Spark: `ExecutorAllocationManager#addExecutors` and `#doUpdateRequest`
    fn raise(&mut self, dynamic: &DynamicAllocation, needed: u32, running: u32) -> Option<TargetCap> {
        let from = self.executors;
        let uncapped = from.max(running).saturating_add(self.next_raise);
        self.executors = uncapped.min(needed).clamp(dynamic.min_executors, dynamic.max_executors);
        self.next_raise = if self.executors - from == self.next_raise { self.next_raise.saturating_mul(2) } else { 1 };
        let cap = if self.executors < needed { TargetCap::Maximum } else { TargetCap::Need };
        (self.executors < uncapped).then_some(cap)
    }

    /// The idle executor that times out next, if that would change anything.
    pub fn next_timeout(&self, executors: &Executors) -> Option<(Executor, Time)> {
        let dynamic = self.dynamic.filter(|_| self.is_initializing || executors.count() > self.executors)?;
        executors.idle().map(|executor| (*executor, executor.times_out_at(&dynamic))).min_by_key(|(_, due)| *due)
    }

    /// Those that have been idle for too long, as far as the target can spare them. It is never below the minimum.
    ///
    /// Spark: `ExecutorAllocationManager#removeExecutors`
    pub fn executors_to_remove(&self, executors: &Executors, now: Time) -> Vec<(Executor, Time)> {
        let Some(dynamic) = &self.dynamic else { return Vec::new() };
        let timed_out = executors.idle().filter(|executor| executor.times_out_at(dynamic) <= now);
        let mut removed: Vec<_> = timed_out.map(|executor| (*executor, executor.idle_timeout(dynamic))).collect();
        removed.shared_sort_by_key(|(executor, _)| executor.times_out_at(dynamic));
        removed.truncate(executors.count().saturating_sub(self.executors) as usize);
        removed
    }
}
