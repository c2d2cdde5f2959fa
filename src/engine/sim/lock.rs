//! Heartbeats take turns at the scheduler's lock. Unless work has a cost, none ever waits.

use super::{SimEvent, Simulation};
use crate::engine::config::models::WorkModels;
use crate::engine::model::{NodeId, Time};
use crate::engine::scheduler::meter::{millisecond_of, next_multiple};
use crate::engine::scheduler::{Activity, Lane, Lock, Span, Threads, Timer, WorkTotals};
use crate::engine::trace::work::WorkStep;

/// The scheduler's threads, as data to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkView {
    pub models: WorkModels,
    pub lock: Lock,
    pub threads: Threads,
    /// The latest stretches of work. Those that have begun can reach into the future.
    pub spans: Vec<Span>,
}

impl Simulation {
    /// A heartbeat comes from its node, or its turn in the line has come.
    pub(super) fn take_lock(&mut self, node: NodeId) {
        let (now, lock) = (self.now(), &mut self.cluster.meter.lock);
        let arrived = match lock.waiting.front() {
            Some(&(first, arrived)) if first == node => {
                lock.waiting.pop_front();
                arrived
            }
            None if millisecond_of(lock.free_at) <= now => now,
            _ => return self.wait_for_lock(node),
        };
        if !self.cluster[node].lost {
            match self.cluster.models.work.is_on {
                true => self.hold_lock(node, arrived),
                false => self.heartbeat(node),
            }
            // As in Hadoop, a node has at most one heartbeat in line: those that it sent meanwhile are merged.
            self.schedule(next_multiple(arrived, self.tick(), now), SimEvent::Heartbeat(node));
        }
        self.schedule_next_waiter();
    }

    fn wait_for_lock(&mut self, node: NodeId) {
        if self.cluster[node].lost {
            return;
        }
        let (now, lock) = (self.now(), &mut self.cluster.meter.lock);
        let (holder, ahead, busy_for) = (lock.holder.unwrap_or(node), lock.waiting.len(), now - lock.busy_since);
        lock.waiting.push_back((node, now));
        if self.cluster.trace.wants_notes() {
            let ended = self.node_managers[node.index()].processes.iter().filter(|run| run.ends <= now);
            let freed = ended.filter_map(|run| Some(self.cluster.container(run.container)?.size)).sum();
            let (free, busy_for) = (self.cluster[node].free() + freed, busy_for.max(Time::ZERO));
            self.cluster.trace.note(|| WorkStep::Queued { node, free, holder, ahead, busy_for }.into());
        }
        if ahead == 0 {
            self.schedule_next_waiter();
        }
    }

    fn schedule_next_waiter(&mut self) {
        let lock = &self.cluster.meter.lock;
        if let Some(&(next, _)) = lock.waiting.front() {
            self.schedule(millisecond_of(lock.free_at).max(self.now()), SimEvent::Heartbeat(next));
        }
    }

    /// The heartbeat decides as it takes the lock, and then keeps it for as long as its counted work takes.
    fn hold_lock(&mut self, node: NodeId, arrived: Time) {
        let (now, meter) = (self.now(), &mut self.cluster.meter);
        let (start, before) = (meter.lock.free_at.max(now), (meter.comparisons, meter.allocations));
        if start > meter.lock.free_at {
            meter.lock.busy_since = start;
        }
        (meter.lock.holder, meter.lock.taken_at) = (Some(node), start);
        self.heartbeat(node);

        let (costs, meter) = (self.cluster.models.work, &mut self.cluster.meter);
        let (comparisons, allocations, waited) =
            (meter.comparisons - before.0, meter.allocations - before.1, start - arrived);
        let (sorting, allocating) = (costs.sorting(comparisons), costs.allocating(allocations));
        let sorted = meter.spend(Lane::Lock, Activity::Sorting, Some(node), start, sorting);
        meter.lock.free_at = meter.spend(Lane::Lock, Activity::Allocating, Some(node), sorted, allocating);
        let totals = &mut meter.totals;
        totals.heartbeats += 1;
        (totals.waited, totals.sorting_under_lock) = (totals.waited + waited, totals.sorting_under_lock + sorting);
        if sorting + allocating > Time::ZERO {
            let charged = WorkStep::Charged { node, waited, comparisons, sorting, allocations, allocating };
            self.cluster.trace.note(|| charged.into());
        }
    }

    /// Tells the scheduler's own threads that something may have changed. Only an event can switch them off.
    pub(super) fn notify_threads(&mut self, event: SimEvent) {
        let is_their_own = event == SimEvent::Timer(Timer::Threads);
        if self.cluster.models.work.is_on && !is_their_own || matches!(event, SimEvent::Scenario(_)) {
            self.scheduler.notify_threads(&mut self.cluster);
            self.dispatch();
        }
    }

    /// `None` while scheduling takes no time.
    pub fn work_view(&self) -> Option<WorkView> {
        let (models, meter) = (self.cluster.models.work, &self.cluster.meter);
        models.is_on.then(|| WorkView {
            models,
            lock: meter.lock.clone(),
            threads: self.scheduler.threads(&self.cluster),
            spans: meter.spans.iter().copied().collect(),
        })
    }

    pub fn work_totals(&self) -> WorkTotals {
        self.cluster.meter.totals
    }

    /// How many containers have been allocated so far.
    pub fn allocations(&self) -> u64 {
        self.cluster.meter.allocations
    }
}
