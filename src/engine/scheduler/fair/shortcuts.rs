//! Ways to skip work in a heartbeat that nobody is watching. None changes a decision.
//!
//! Hadoop sorts and visits every waiting application for each full node. On a large cluster that is most of a run.

use super::Fair;
use super::order::compare;
use super::queues::Queue;
use super::turn::Answer;
use crate::engine::model::{AppId, NodeId, QueueId, Resource};
use crate::engine::scheduler::Cluster;

impl Fair {
    /// Brings the queue's kept order up to date, unless the sort is watched, charged for, or not a consistent one.
    pub(super) fn has_kept_order(&mut self, cluster: &Cluster, id: QueueId) -> bool {
        if cluster.trace.wants_notes() || cluster.models.work.is_on || self.sorter.published.is_some() {
            return false;
        }
        let total = cluster.nodes.total();
        if std::mem::replace(&mut self.sorted_for, total) != total {
            self.queues.forget_orders();
        }
        if !self.queues[id].order_cache.is_fresh() {
            let mut order_cache = std::mem::take(&mut self.queues[id].order_cache);
            let Queue { policy, is_leaf, ref runnable, ref children, .. } = self.queues[id];
            let standing = |index| match is_leaf {
                true => self.app_standing(cluster, AppId(index)),
                false => self.queue_standing(QueueId(index)),
            };
            order_cache.refresh(
                runnable.iter().map(|app| app.0).chain(children.iter().map(|child| child.0)),
                |index| Some(standing(index)).filter(|standing| standing.is_orderly(policy, total)),
                |a, b| compare(policy, total, a, b).0,
            );
            self.queues[id].order_cache = order_cache;
        }
        self.queues[id].order_cache.is_fresh()
    }

    pub(super) fn offer_in_kept_order(&mut self, cluster: &mut Cluster, id: QueueId, node: NodeId) -> Option<Answer> {
        let (is_leaf, is_full) = (self.queues[id].is_leaf, self.is_only_for_reserving(cluster, node));
        (0..self.queues[id].order_cache.order().len()).find_map(|place| {
            match self.queues[id].order_cache.order()[place] {
                app if is_leaf && self.can_skip_app(cluster, AppId(app), is_full) => None,
                app if is_leaf => self.offer_to_app(cluster, AppId(app), node),
                child => self.offer_to_queue(cluster, QueueId(child), node),
            }
        })
    }

    /// Whether nobody at or below the queue could take or reserve the node.
    pub(super) fn can_skip_queue(&self, cluster: &Cluster, queue: &Queue, node: NodeId) -> bool {
        queue.asking.apps == 0 || (queue.asking.large == 0 && self.is_only_for_reserving(cluster, node))
    }

    /// Whether the application is sure to pass, with nothing to show for its turn.
    fn can_skip_app(&self, cluster: &Cluster, app: AppId, is_node_full: bool) -> bool {
        let may_reserve = || self.apps[app].asking.large > 0 && self.is_short(cluster, app);
        !self.apps[app].has_pending() || (is_node_full && !may_reserve()) || self.unmet_demand(cluster, app).is_zero()
    }

    /// Whether an ask of this size could reserve a node under any policy.
    pub(super) fn is_large(&self, size: Resource) -> bool {
        let threshold = self.settings.reservation_threshold;
        size.memory() >= threshold.memory() || size.vcores() >= threshold.vcores()
    }

    /// Under delay scheduling even a full node counts as a missed chance, so everyone must see it.
    /// And sorting that is charged for cannot be skipped.
    fn is_only_for_reserving(&self, cluster: &Cluster, node: NodeId) -> bool {
        !self.smallest_request.fits_in(cluster[node].free())
            && self.settings.locality_delay.is_none()
            && !cluster.trace.wants_notes()
            && (!cluster.models.work.is_on || self.sorter.published.is_some())
    }
}
