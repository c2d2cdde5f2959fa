//! Turning percentages and absolute resources into each queue's guarantee and maximum.

use super::Capacity;
use super::queue::{QueueRef, ROOT};
use super::users::Among;
use crate::engine::config::capacity::CapacitySettings;
use crate::engine::model::Resource;
use crate::engine::scheduler::Cluster;

impl Capacity {
    /// Hadoop hears of a changed node twice, and the second pass can activate more applications than the first.
    pub(super) fn cluster_changed(&mut self, cluster: &mut Cluster) {
        self.share_out_cluster(cluster);
        if self.queues[ROOT].apps_below > 0 {
            self.share_out_cluster(cluster);
        }
    }

    pub(super) fn share_out_cluster(&mut self, cluster: &mut Cluster) {
        let total = cluster.nodes.total();
        self.measure.whole = total;
        self.queues.forget_walks();
        let root = &mut self.queues[ROOT];
        (root.guarantee, root.maximum, root.capacities.minimum, root.capacities.maximum) = (total, total, total, total);
        self.share_out(cluster, ROOT, total);
        self.publish_guarantees(cluster);
    }

    pub(super) fn publish_guarantees(&self, cluster: &mut Cluster) {
        let queues = self.queues.top_down().into_iter().map(|queue| &self.queues[queue]);
        cluster.publish_shares(queues.map(|queue| (queue.id, queue.guarantee)));
    }

    fn share_out(&mut self, cluster: &mut Cluster, parent: QueueRef, limit: Resource) {
        let shrink = self.shrinkage(parent);
        for position in 0..self.queues[parent].children.len() {
            let child = self.queues[parent].children[position];
            if self.queues[child].capacities.is_absolute() {
                self.size_by_amounts(parent, child, shrink);
            } else {
                self.size_by_fractions(child);
            }
            let limit = self.child_limit(parent, child, limit);
            if self.queues[child].is_leaf() {
                self.resize_leaf(cluster, child, limit);
            } else {
                self.share_out(cluster, child, limit);
            }
        }
        self.update_utilisation(parent);
    }

    pub(super) fn size_by_fractions(&mut self, queue: QueueRef) {
        let queue = &mut self.queues[queue];
        queue.guarantee = self.measure.whole.scale(queue.capacities.cluster_share);
        queue.maximum = self.measure.whole.scale(queue.capacities.max_cluster_share);
    }

    /// What the parent has and what its children are promised, if that is more.
    fn shrinkage(&self, parent: QueueRef) -> Option<(Resource, Resource)> {
        let available = self.queues[parent].guarantee;
        let promised = self.queues[parent].children.iter().map(|&child| self.queues[child].capacities.minimum).sum();
        let cluster_is_empty = parent == ROOT && available.is_zero();
        (self.measure.exceeds(promised, available) && !cluster_is_empty).then_some((available, promised))
    }

    /// Each component is scaled by its own ratio, so one that was not short can grow.
    fn size_by_amounts(&mut self, parent: QueueRef, child: QueueRef, shrink: Option<(Resource, Resource)>) {
        let (measure, above, mut own) = (self.measure, &self.queues[parent], self.queues[child].capacities);
        let scaled = |amount: i64, available: i64, promised: i64| match promised {
            0 => amount,
            _ => (amount as f32 * (available as f32 / promised as f32)) as i64,
        };
        let guarantee = shrink.map_or(own.minimum, |(available, promised)| {
            let memory = scaled(own.minimum.memory(), available.memory(), promised.memory());
            Resource::new(memory, scaled(own.minimum.vcores(), available.vcores(), promised.vcores()))
        });
        let ceiling = match above.parent {
            Some(grandparent) if above.capacities.maximum.is_zero() => self.queues[grandparent].maximum,
            _ => above.capacities.maximum,
        };
        let maximum = if own.maximum.is_zero() { ceiling } else { measure.min(own.maximum, ceiling) };
        own.share = measure.divide(guarantee, above.guarantee);
        own.max_share = measure.divide(maximum, above.maximum);
        own.cluster_share = own.share * above.capacities.cluster_share;
        own.max_cluster_share = own.max_share * above.capacities.max_cluster_share;
        let queue = &mut self.queues[child];
        (queue.guarantee, queue.maximum, queue.capacities) = (guarantee, maximum, own);
        self.limit_apps(child, &self.settings.clone(), true);
    }

    /// Sets how many applications a leaf takes. Only with absolute resources is the per-queue default scaled.
    pub(super) fn limit_apps(&mut self, leaf: QueueRef, settings: &CapacitySettings, scales_default: bool) {
        let queue = &mut self.queues[leaf];
        let own = &queue.settings.leaf;
        let scaled = |limit: i32| (limit as f32 * queue.capacities.cluster_share) as i32;
        let max_apps = match settings.max_applications_per_queue {
            _ if own.max_applications >= 0 => own.max_applications,
            ..=0 => scaled(settings.max_applications),
            default if scales_default => scaled(default),
            default => default,
        };
        let per_user = max_apps as f32 * (own.user_limit_percent as f32 / 100.0) * own.user_limit_factor;
        (queue.leaf.max_apps, queue.leaf.max_apps_per_user) = (max_apps, max_apps.min(per_user as i32));
    }

    fn resize_leaf(&mut self, cluster: &mut Cluster, leaf: QueueRef, limit: Resource) {
        self.record_limit(leaf, limit);
        self.queues[leaf].leaf.users.measure_again(self.measure);
        self.update_utilisation(leaf);
        self.activate_apps(cluster, leaf);
        self.queues[leaf].leaf.users.forget_limits();
        for position in 0..self.queues[leaf].leaf.active.len() {
            let app = self.queues[leaf].leaf.active[position];
            if self.queues[leaf].leaf.users.get(self.apps[app].user).is_some() {
                self.user_limit(leaf, self.apps[app].user, Among::Active);
                self.apps[app].checked_in = Some(leaf);
            }
        }
    }

    pub(super) fn record_limit(&mut self, leaf: QueueRef, limit: Resource) {
        self.queues[leaf].leaf.recorded_limit = self.measure.min(self.round_down(self.queues[leaf].maximum), limit);
    }

    /// The most that a child may hold: what it has plus what its parent has left, but not above its own maximum.
    pub(super) fn child_limit(&self, parent: QueueRef, child: QueueRef, parent_limit: Resource) -> Resource {
        let (parent, child) = (&self.queues[parent], &self.queues[child]);
        let left = parent_limit - parent.used + parent.killable.total();
        self.round_down(self.measure.min(left + child.used, self.round_down(child.maximum)))
    }
}
