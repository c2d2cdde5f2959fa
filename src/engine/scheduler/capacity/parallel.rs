//! `max-parallel-apps`: beyond it an application is accepted, but waits its turn.

use std::collections::VecDeque;

use super::Capacity;
use super::order::remove_app;
use super::queue::{QueueRef, ROOT};
use crate::engine::model::AppId;
use crate::engine::scheduler::Cluster;
use crate::engine::trace::capacity::CapacityReason;

impl Capacity {
    /// Lets the application through if its user, its leaf and every ancestor have room for one more.
    pub(super) fn try_to_run(&mut self, cluster: &mut Cluster, app: AppId) -> bool {
        let (leaf, user) = (self.apps[app].queue, self.apps[app].user);
        let owner = &self.apps[user];
        let (running, limit) = (owner.parallel_apps, self.settings.max_parallel_apps_of(&owner.name));
        let refusal = if running >= limit {
            Some(CapacityReason::UserParallelApps { user: owner.name.clone(), running, limit })
        } else {
            self.queues.upwards(leaf).find(|&queue| self.free_places(queue) <= 0).map(|full| {
                let full = &self.queues[full];
                CapacityReason::ParallelApps {
                    queue: full.id,
                    running: full.parallel_apps,
                    limit: full.settings.max_parallel_apps,
                }
            })
        };
        if let Some(reason) = refusal {
            self.hold_back(cluster, app, reason);
            return false;
        }
        self.apps[app].runnable = true;
        self.count_running(app, 1);
        true
    }

    /// An attempt has ended. Hadoop looks for a successor only where exactly one place has come free.
    pub(super) fn stop_running(&mut self, cluster: &mut Cluster, app: AppId) {
        let (leaf, user) = (self.apps[app].queue, self.apps[app].user);
        if !self.apps[app].runnable {
            remove_app(&mut self.apps[user].held, app);
            return;
        }
        self.count_running(app, -1);
        let mut lines = Vec::new();
        if let Some(highest) = self.queues.upwards(leaf).filter(|&queue| self.free_places(queue) == 1).last() {
            self.collect_lines(highest, &mut lines);
        }
        let owner = &self.apps[user];
        if owner.parallel_apps + 1 == self.settings.max_parallel_apps_of(&owner.name) {
            lines.push(owner.held.iter().copied().collect());
        }
        let most = lines.len();
        self.release_held(cluster, lines, most);
    }

    pub(super) fn release_all_that_fit(&mut self, cluster: &mut Cluster) {
        let mut lines = Vec::new();
        self.collect_lines(ROOT, &mut lines);
        self.release_held(cluster, lines, usize::MAX);
    }

    /// A leaf counts its own as they join and leave. Its ancestors' counts do not follow a move.
    fn count_running(&mut self, app: AppId, change: i32) {
        let (leaf, user) = (self.apps[app].queue, self.apps[app].user);
        self.apps[user].parallel_apps += change;
        self.queues.change_upwards(self.queues[leaf].parent, |queue| queue.parallel_apps += change);
    }

    fn free_places(&self, queue: QueueRef) -> i64 {
        i64::from(self.queues[queue].settings.max_parallel_apps) - i64::from(self.queues[queue].parallel_apps)
    }

    /// The held applications of each leaf that has a free place, as do the queues between.
    fn collect_lines(&self, queue: QueueRef, lines: &mut Vec<VecDeque<AppId>>) {
        if self.free_places(queue) > 0 {
            if self.queues[queue].is_leaf() {
                lines.push(self.queues[queue].leaf.held.iter().copied().collect());
            }
            self.queues[queue].children.iter().for_each(|&child| self.collect_lines(child, lines));
        }
    }

    /// Takes from whichever line has the oldest attempt at its head.
    fn release_held(&mut self, cluster: &mut Cluster, mut lines: Vec<VecDeque<AppId>>, mut most: usize) {
        lines.retain(|line| !line.is_empty());
        while most > 0 {
            let oldest = lines.iter_mut().filter(|line| !line.is_empty()).min_by_key(|line| self.apps[line[0]].serial);
            let Some(app) = oldest.and_then(VecDeque::pop_front) else { return };
            if !self.apps[app].runnable && self.try_to_run(cluster, app) {
                let (leaf, user) = (self.apps[app].queue, self.apps[app].user);
                remove_app(&mut self.queues[leaf].leaf.held, app);
                remove_app(&mut self.apps[user].held, app);
                self.join_leaf(cluster, leaf, app);
                most -= 1;
            }
        }
    }
}
