//! Keeping each queue's totals in step with containers, reservations and asks.

use super::Capacity;
use super::queue::{QueueRef, ROOT};
use super::users::Among;
use crate::engine::model::{AppId, ContainerId, NodeId, Resource};
use crate::engine::scheduler::{Cluster, RequestChange};
use crate::engine::trace::{Ending, Reason};

impl Capacity {
    /// Counts a container or reservation for its user, its leaf and every ancestor.
    pub(super) fn charge(&mut self, leaf: QueueRef, app: AppId, size: Resource) {
        self.charge_user(leaf, self.apps[app].user, size);
        let mut next = Some(leaf);
        while let Some(queue) = next {
            self.queues[queue].used += size;
            self.update_utilisation(queue);
            next = self.queues[queue].parent;
        }
    }

    pub(super) fn refund(&mut self, leaf: QueueRef, app: AppId, size: Resource) {
        self.charge(leaf, app, Resource::ZERO - size);
    }

    pub(super) fn update_utilisation(&mut self, queue: QueueRef) {
        let (measure, this) = (self.measure, &self.queues[queue]);
        let guarantee = match this.parent {
            // An auto-created leaf without capacity is measured against what it would have.
            Some(parent) if this.auto_created && this.capacities.cluster_share == 0.0 => {
                measure.whole.scale(self.queues[parent].managed.template.cluster_share)
            }
            _ => this.guarantee,
        };
        let guarantee = measure.max(guarantee, self.startup.minimum_allocation);
        let this = &mut self.queues[queue];
        (this.utilisation, this.cluster_utilisation) = match measure.is_positive(measure.whole) {
            true => (measure.divide(this.used, guarantee), measure.divide(this.used, measure.whole)),
            false => (0.0, 0.0),
        };
        self.queues.invalidate(queue);
    }

    pub(super) fn book_requests(&mut self, app: AppId, change: RequestChange) {
        let leaf = self.apps[app].queue;
        if change.opened {
            self.queues[leaf].leaf.users.are_idle = false;
            self.start_asking(leaf, app);
        } else if change.emptied {
            self.queues[leaf].leaf.users.stop_asking(self.apps[app].user, app);
        }
        self.queues.change_upwards(leaf, |queue| queue.pending += change.pending);
    }

    /// Ends a container, unless it has ended already.
    pub(super) fn take_back(&mut self, cluster: &mut Cluster, id: ContainerId, how: Ending) {
        let leaf = self.apps[id.app].queue;
        if let Some((container, returned_request)) = cluster.end_container(id, how) {
            self.usage_changed(id.app);
            self.refund(leaf, id.app, container.size);
            if let Some(change) = returned_request {
                self.book_requests(id.app, change);
            }
        }
        self.queues.change_upwards(leaf, |queue| queue.killable.remove(id));
    }

    /// Drops the node's reservation, if it has one.
    pub(super) fn drop_reservation(&mut self, cluster: &mut Cluster, node: NodeId, reason: Reason) {
        let Some(held) = cluster.unreserve(node, reason) else { return };
        let (app, leaf) = (held.id.app, self.apps[held.id.app].queue);
        self.apps[app].renewals.remove(&held.key);
        self.queues.change_upwards(leaf, |queue| queue.reserved -= held.size);
        self.usage_changed(app);
        self.refund(leaf, app, held.size);
    }

    /// What an ApplicationMaster is told that it could still get. It is 0 until a heartbeat has looked at it.
    pub(super) fn headroom(&mut self, app: AppId) -> Resource {
        let Some(leaf) = self.apps[app].checked_in else { return Resource::ZERO };
        let user = self.apps[app].user;
        let for_user = self.user_limit(leaf, user, Among::Active) - self.queues[leaf].leaf.users.used_by(user);
        let for_leaf = self.queues[leaf].leaf.recorded_limit - self.queues[leaf].used;
        let allowed = self.round_down(for_user.componentwise_min(for_leaf).non_negative());
        self.measure.min(self.measure.whole - self.queues[ROOT].used, allowed).non_negative()
    }

    /// Rounds down to whole minimum allocations.
    pub(super) fn round_down(&self, amount: Resource) -> Resource {
        self.measure.calculator.round_down(amount, self.startup.minimum_allocation)
    }

    /// Checks each queue's totals against the containers, reservations and asks of the applications below it.
    pub(super) fn audit(&self, cluster: &Cluster) -> Result<(), String> {
        let mut expected = vec![[Resource::ZERO; 3]; self.queues.len()];
        for app in self.apps.unfinished() {
            let attempt = &cluster[app].attempt;
            for queue in self.queues.upwards(self.apps[app].queue) {
                let [used, reserved, pending] = &mut expected[queue.0];
                *used += attempt.used + attempt.reserved;
                *reserved += attempt.reserved;
                *pending += attempt.requests.pending();
            }
        }
        for (index, expected) in expected.into_iter().enumerate() {
            let queue = &self.queues[QueueRef(index)];
            let booked = [queue.used, queue.reserved, queue.pending];
            if booked != expected {
                return Err(format!("{} books {booked:?} as used, reserved and pending, not {expected:?}", queue.path));
            }
        }
        Ok(())
    }
}
