//! The update pass: demand goes up the tree, shares come down it, and then the starved are helped.

use super::Fair;
use super::shares::Claim;
use crate::engine::config::fair::Policy;
use crate::engine::model::{AppId, QueueId, Resource};
use crate::engine::scheduler::Cluster;

impl Fair {
    pub(super) fn update(&mut self, cluster: &mut Cluster) {
        let root = self.queues.root;
        self.update_demand(cluster, root);
        self.queues[root].share = cluster.nodes.total();
        self.update_shares(cluster, root);
        self.publish_shares(cluster);
        let starved = self.find_starved(cluster);
        self.preempt_for(cluster, starved);
    }

    pub(super) fn publish_shares(&self, cluster: &mut Cluster) {
        cluster.publish_shares(self.queues.ids().map(|queue| (queue, self.queues[queue].share)));
    }

    /// What the last pass saw it want, less what it has now. Heartbeats overlook it while this is zero.
    pub(super) fn unmet_demand(&self, cluster: &Cluster, app: AppId) -> Resource {
        self.apps[app].demand - cluster[app].attempt.used
    }

    /// What is left of the queue's share, as far as its maximum and the nodes that the application accepts allow.
    pub(super) fn compute_headroom(&self, cluster: &Cluster, app: AppId) -> Resource {
        let (queue, attempt) = (&self.queues[cluster[app].queue], &cluster[app].attempt);
        let nodes = if attempt.blacklist.is_empty() { &[] } else { cluster.nodes.all() };
        let barred = nodes.iter().filter(|node| !node.lost && attempt.has_blacklisted(node));
        let free = barred.fold(cluster.nodes.total() - cluster.used, |free, node| (free - node.free()).non_negative());
        let available = free.componentwise_min(queue.maximum(cluster) - queue.used);
        let within_share = available.componentwise_min((queue.share - queue.used).non_negative());
        if queue.policy == Policy::Drf {
            within_share
        } else {
            Resource::new(within_share.memory(), available.vcores())
        }
    }

    /// A queue's claim on its parent's share.
    pub(super) fn claim(&self, cluster: &Cluster, queue: QueueId) -> Claim {
        let queue = &self.queues[queue];
        Claim {
            weight: queue.terms.weight,
            minimum: queue.terms.minimum,
            maximum: queue.maximum(cluster),
            share: queue.share,
        }
    }

    fn update_demand(&mut self, cluster: &Cluster, id: QueueId) -> Resource {
        let mut demand = Resource::ZERO;
        for position in 0..self.queues[id].children.len() {
            demand += self.update_demand(cluster, self.queues[id].children[position]);
        }
        let queue = &mut self.queues[id];
        for &member in queue.runnable.iter().chain(&queue.non_runnable) {
            let (attempt, app) = (&cluster[member].attempt, &mut self.apps[member]);
            let before = (app.demand.memory() == 0, app.weight);
            app.demand = attempt.used + attempt.requests.pending();
            if self.settings.size_based_weight {
                app.weight = ((app.demand.memory() as f64).ln_1p() / std::f64::consts::LN_2) as f32;
            }
            if before != (app.demand.memory() == 0, app.weight) {
                queue.order_cache.invalidate(member.0);
            }
            demand += app.demand;
        }
        let demand = demand.componentwise_min(queue.maximum(cluster));
        let (before, minimum) = (std::mem::replace(&mut queue.demand, demand), queue.terms.minimum.memory());
        // A sort asks only whether there is a demand, and how much of the minimum share it needs.
        let as_sorted = |demand: Resource| (demand.memory() == 0, demand.memory().min(minimum));
        if let Some(parent) = queue.parent.filter(|_| as_sorted(before) != as_sorted(demand)) {
            self.queues[parent].order_cache.invalidate(id.0);
        }
        demand
    }

    /// Only queues with a running application get a share, however little they want.
    fn update_shares(&mut self, cluster: &Cluster, id: QueueId) {
        if self.queues[id].is_leaf {
            return self.update_app_shares(cluster, id);
        }
        let mut division = std::mem::take(&mut self.queues[id].division);
        let queue = &self.queues[id];
        let claim = |&child: &QueueId| match self.queues[child].running_apps {
            0 => Claim { maximum: Resource::ZERO, ..self.claim(cluster, child) },
            _ => self.claim(cluster, child),
        };
        let claims = division.redo(queue.policy, queue.share, queue.children.iter().map(claim));
        for (position, claim) in claims.iter().enumerate() {
            let child = self.queues[id].children[position];
            self.queues[child].share = claim.share;
            self.update_shares(cluster, child);
        }
        self.queues[id].division = division;
    }

    /// Under `fifo` the earliest gets everything, and the others keep whatever share they had.
    fn update_app_shares(&mut self, cluster: &Cluster, leaf: QueueId) {
        let queue = &mut self.queues[leaf];
        if queue.policy == Policy::Fifo {
            if let Some(&earliest) = queue.runnable.iter().min_by_key(|&&app| cluster[app].attempt.started) {
                self.apps[earliest].share = queue.share;
            }
            return;
        }
        let claim = |&app: &AppId| {
            let app = &self.apps[app];
            Claim { weight: app.weight, minimum: Resource::ZERO, maximum: Resource::UNLIMITED, share: app.share }
        };
        let claims = queue.division.redo(queue.policy, queue.share, queue.runnable.iter().map(claim));
        for (&app, claim) in queue.runnable.iter().zip(claims) {
            self.apps[app].share = claim.share;
        }
    }
}
