//! Ways to skip work in a heartbeat that nobody is watching. None changes a decision.

use super::Capacity;
use super::order::compare_queues;
use super::queue::{Queue, QueueRef};
use crate::engine::model::{AppId, Resource};
use crate::engine::scheduler::Cluster;

impl Capacity {
    /// Brings the parent's kept order up to date, unless the sort is watched, charged for, or not a consistent one.
    pub(super) fn has_kept_order(&mut self, cluster: &Cluster, parent: QueueRef) -> bool {
        if cluster.trace.wants_notes() || cluster.models.work.is_on || self.queues[parent].settings.orders_by_priority {
            return false;
        }
        if !self.queues[parent].order_cache.is_fresh() {
            let mut order_cache = std::mem::take(&mut self.queues[parent].order_cache);
            let child = |place: usize| &self.queues[self.queues[parent].children[place]];
            let is_like_first = |queue: &Queue| queue.capacities.is_absolute() == child(0).capacities.is_absolute();
            order_cache.refresh(
                0..self.queues[parent].children.len(),
                |place| Some((child(place), place)).filter(|(queue, _)| is_like_first(queue)),
                |a, b| compare_queues(a.0, b.0, false).0.then(a.1.cmp(&b.1)),
            );
            self.queues[parent].order_cache = order_cache;
        }
        self.queues[parent].order_cache.is_fresh()
    }

    pub(super) fn walk_in_kept_order(&mut self, parent: QueueRef) {
        let Queue { order_cache, children, .. } = &self.queues[parent];
        let sorted = order_cache.order().iter().map(|&place| children[place]);
        self.walk.extend(sorted.filter(|&child| self.queues[child].has_pending()));
    }

    /// Under a parent that has nothing left, a leaf gets no further than a first application with no reservation to swap.
    #[inline]
    pub(super) fn is_shut_out(&self, cluster: &Cluster, parent: QueueRef, child: QueueRef, limit: Resource) -> bool {
        let (parent, leaf) = (&self.queues[parent], &self.queues[child].leaf);
        !self.measure.any_positive(limit - parent.used + parent.killable.total())
            && leaf.active.first().is_some_and(|&first| cluster[first].attempt.reserved.is_zero())
            && leaf.to_reorder.is_empty()
            && !cluster.trace.wants_notes()
    }

    /// A leaf whose only asks are those of pending applications is the least served, so every walk comes by it.
    pub(super) fn remember_if_idle(&mut self, cluster: &Cluster, leaf: QueueRef) {
        let this = &mut self.queues[leaf].leaf;
        let is_idle = |&app: &AppId| {
            let attempt = &cluster[app].attempt;
            attempt.requests.is_empty() && attempt.reserved.is_zero() && self.apps[app].queue == leaf
        };
        this.users.are_idle =
            !this.active.is_empty() && this.users.refusals.is_empty() && this.active.iter().all(is_idle);
    }

    /// Whether the leaf was idle at the last walk, and nothing in it has changed. It still hears of its limit.
    pub(super) fn passes_as_before(&mut self, cluster: &Cluster, leaf: QueueRef, limit: Resource) -> bool {
        let this = &self.queues[leaf];
        let passes = this.leaf.users.are_idle
            && !cluster.trace.wants_notes()
            && self.measure.exceeds(self.measure.min(this.maximum, limit), this.used);
        if passes {
            self.record_limit(leaf, limit);
        }
        passes
    }
}
