//! The update pass: demand goes up the tree, fair shares come down it, and then the starved are helped.

use super::apps::Apps;
use super::ordering::Sorter;
use super::policy::Schedulable;
use super::queues::QueueTree;
use super::{Fair, shares};
use crate::engine::model::{QueueId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::ordering::Child;

impl Fair {
    /// Hadoop: FairScheduler#update
    pub(super) fn update(&mut self, cluster: &mut Cluster) {
        self.update_shares(cluster);
        self.preemption.preempt_for_starved_apps(cluster, &self.queues, &self.apps);
    }

    pub(super) fn update_shares(&mut self, cluster: &mut Cluster) {
        self.update_demand(cluster, self.queues.root());
        self.fair_shares.update(cluster, &mut self.queues, &mut self.apps);
        shares::publish(cluster, &self.queues);
    }

    /// Hadoop: FSParentQueue#updateDemand, FSLeafQueue#updateDemand
    fn update_demand(&mut self, cluster: &Cluster, queue: QueueId) {
        let size_based_weight = self.settings.size_based_weight;
        let mut demand =
            update_app_demands(cluster, &self.queues, &mut self.apps, &mut self.sorter, queue, size_based_weight);
        for position in 0..self.queues[queue].children.len() {
            let child = self.queues[queue].children[position];
            let before = Schedulable::of_queue(&self.queues[child]);
            self.update_demand(cluster, child);
            if Schedulable::of_queue(&self.queues[child]).may_sort_differently_from(&before) {
                self.sorter.child_changed(queue, Child::Queue(child));
            }
            demand += self.queues[child].demand;
        }
        self.queues.set_demand(queue, demand.componentwise_min(self.queues[queue].max_share(cluster)));
    }
}

/// Gives their total.
fn update_app_demands(
    cluster: &Cluster,
    queues: &QueueTree,
    apps: &mut Apps,
    sorter: &mut Sorter,
    leaf: QueueId,
    size_based_weight: bool,
) -> Resource {
    let mut total = Resource::ZERO;
    for app in queues[leaf].apps() {
        let attempt = &cluster[app].attempt;
        let before = Schedulable::of_app(&apps[app], attempt);
        apps.set_demand(app, attempt.used + attempt.requests.pending(), size_based_weight);
        if Schedulable::of_app(&apps[app], attempt).may_sort_differently_from(&before) {
            sorter.child_changed(leaf, Child::App(app));
        }
        total += apps[app].demand;
    }
    total
}
