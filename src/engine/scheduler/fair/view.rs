//! The queues as the page shows them.

use super::Fair;
use super::shares::{Claim, divide};
use crate::engine::config::fair::Policy as FairPolicy;
use crate::engine::model::{QueueId, Resource};
use crate::engine::scheduler::{Cluster, Entitlement, Limit, Policy, QueueState, QueueView};

impl Fair {
    pub(super) fn view(&self, cluster: &Cluster) -> Vec<QueueView> {
        let mut views = Vec::new();
        self.view_subtree(cluster, self.queues.root, cluster.nodes.total(), &mut views);
        views
    }

    /// The steady share is what a queue would get if every queue were busy. No decision uses it.
    fn view_subtree(&self, cluster: &Cluster, id: QueueId, steady_share: Resource, views: &mut Vec<QueueView>) {
        views.push(self.view_queue(cluster, id, steady_share));
        let mut children = self.queues[id].children.clone();
        children.sort_by_key(|&child| self.queues[child].name_rank);
        let claim = |&child: &QueueId| Claim { share: Resource::ZERO, ..self.claim(cluster, child) };
        let mut claims: Vec<Claim> = children.iter().map(claim).collect();
        divide(self.queues[id].policy, steady_share, &mut claims);
        for (child, claim) in children.into_iter().zip(claims) {
            self.view_subtree(cluster, child, claim.share, views);
        }
    }

    fn view_queue(&self, cluster: &Cluster, id: QueueId, steady_share: Resource) -> QueueView {
        let (queue, total) = (&self.queues[id], cluster.nodes.total());
        let maximum = queue.maximum(cluster);
        let am_limit = queue.am_limit(cluster, total - cluster.used).filter(|_| queue.is_leaf);
        QueueView {
            id,
            parent: queue.parent,
            is_leaf: queue.is_leaf,
            dynamic: queue.dynamic && queue.parent.is_some(),
            state: QueueState::Running,
            policy: match queue.policy {
                FairPolicy::Fair => Policy::Fair,
                FairPolicy::Drf => Policy::Drf,
                FairPolicy::Fifo => Policy::Fifo,
            },
            entitlement: Entitlement::Fair { weight: queue.terms.weight, minimum: queue.terms.minimum, steady_share },
            ceiling: (!total.fits_in(maximum)).then(|| maximum.componentwise_min(total)),
            key: queue.parent.map(|parent| self.queue_standing(id).key(self.queues[parent].policy, total)),
            ams: am_limit.map(|limit| Limit { used: queue.ams_used, limit }),
            users: Vec::new(),
            apps: [self.sorted_apps(cluster, id, |_| true).as_slice(), &queue.non_runnable].concat(),
            non_runnable: queue.non_runnable.len(),
            starves_at: queue.is_leaf.then(|| self.starves_at(cluster, id)).flatten(),
        }
    }
}
