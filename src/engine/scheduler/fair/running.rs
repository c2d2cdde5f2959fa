//! The limits on how many applications run at once. The excess is accepted, and waits for a place.

use std::collections::BTreeMap;

use super::Fair;
use crate::engine::java::Heap;
use crate::engine::model::{AppId, Name, QueueId, Time};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::fair::{FairReason, FairStep};

#[derive(Clone, Debug, Default)]
pub(super) struct Users(BTreeMap<Name, UserApps>);

#[derive(Clone, Debug, Default)]
struct UserApps {
    running: i32,
    non_runnable: Vec<AppId>,
}

impl Users {
    fn of(&mut self, cluster: &Cluster, app: AppId) -> &mut UserApps {
        self.0.entry(cluster[app].user.name.clone()).or_default()
    }

    /// Forgets an application that will never run.
    pub fn forget(&mut self, cluster: &Cluster, app: AppId) {
        self.of(cluster, app).non_runnable.retain(|&other| other != app);
    }
}

impl Fair {
    /// Checks the limit of the user, then those of the leaf and every ancestor.
    pub(super) fn may_run(&self, cluster: &Cluster, app: AppId, leaf: QueueId) -> Result<(), FairReason> {
        let user = &cluster[app].user.name;
        let (running, limit) = (self.users.0.get(user).map_or(0, |apps| apps.running), self.file.user_limit(user));
        if running >= limit {
            return Err(FairReason::UserAppLimit { user: user.clone(), running, limit });
        }
        for queue in self.queues.lineage(leaf) {
            let (running, limit) = (self.queues[queue].running_apps, self.queues[queue].terms.max_running_apps);
            if running >= limit {
                return Err(FairReason::QueueAppLimit { queue, running, limit });
            }
        }
        Ok(())
    }

    pub(super) fn start_running(&mut self, cluster: &Cluster, app: AppId) {
        let queue = cluster[app].queue;
        self.apps[app].is_runnable = true;
        self.queues[queue].runnable.push(app);
        self.queues[queue].order_cache.insert(app.0);
        self.queues.change_lineage(queue, |queue| queue.running_apps += 1);
        self.users.forget(cluster, app);
        self.users.of(cluster, app).running += 1;
    }

    pub(super) fn stop_running(&mut self, cluster: &Cluster, app: AppId) {
        let queue = cluster[app].queue;
        self.apps[app].is_runnable = false;
        self.queues[queue].runnable.retain(|&other| other != app);
        self.queues[queue].order_cache.remove(app.0);
        self.queues.change_lineage(queue, |queue| queue.running_apps -= 1);
        self.users.of(cluster, app).running -= 1;
    }

    pub(super) fn hold_back(&mut self, cluster: &mut Cluster, app: AppId, reason: FairReason) {
        self.queues[cluster[app].queue].non_runnable.push(app);
        // One that is moved keeps its place among its user's.
        let waiting = &mut self.users.of(cluster, app).non_runnable;
        if !waiting.contains(&app) {
            waiting.push(app);
        }
        cluster.trace.note(|| FairStep::NonRunnable { app, reason }.into());
    }

    /// Looks only where the exit has left exactly one place: a limit that is still exceeded frees nobody.
    pub(super) fn release_after_exit(&mut self, cluster: &mut Cluster, app: AppId, leaf: QueueId) {
        let has_one_place =
            |&queue: &QueueId| self.queues[queue].running_apps + 1 == self.queues[queue].terms.max_running_apps;
        let mut lists = Vec::new();
        if let Some(highest) = self.queues.lineage(leaf).filter(has_one_place).last() {
            self.gather_non_runnable(highest, &mut lists);
        }
        let (limit, user) = (self.file.user_limit(&cluster[app].user.name), self.users.of(cluster, app));
        if user.running + 1 == limit {
            lists.push(user.non_runnable.clone());
        }
        self.release(cluster, &lists, lists.len());
    }

    pub(super) fn release_after_reload(&mut self, cluster: &mut Cluster) {
        let mut lists = Vec::new();
        self.gather_non_runnable(self.queues.root, &mut lists);
        self.release(cluster, &lists, usize::MAX);
    }

    fn gather_non_runnable(&self, queue: QueueId, lists: &mut Vec<Vec<AppId>>) {
        let queue = &self.queues[queue];
        if queue.running_apps < queue.terms.max_running_apps {
            lists.extend(queue.is_leaf.then(|| queue.non_runnable.clone()));
            queue.children.iter().for_each(|&child| self.gather_non_runnable(child, lists));
        }
    }

    fn release(&mut self, cluster: &mut Cluster, lists: &[Vec<AppId>], mut places: usize) {
        for app in merge_by_start(cluster, lists) {
            let queue = cluster[app].queue;
            if places > 0 && !self.apps[app].is_runnable && self.may_run(cluster, app, queue).is_ok() {
                places -= 1;
                self.queues[queue].non_runnable.retain(|&other| other != app);
                self.start_running(cluster, app);
                cluster.trace.note(|| FairStep::LetRun { app }.into());
            }
        }
    }
}

/// Takes the earliest head of any list, again and again. Java's heap breaks the ties, so spent lists stay in it.
fn merge_by_start(cluster: &Cluster, lists: &[Vec<AppId>]) -> Vec<AppId> {
    let start = |list: &[AppId]| list.first().map_or(Time::NEVER, |&app| cluster[app].attempt.started);
    let earlier = |a: &&[AppId], b: &&[AppId]| start(a).cmp(&start(b));
    let mut heads = Heap::default();
    lists.iter().for_each(|list| heads.push(list.as_slice(), earlier));
    let mut merged = Vec::new();
    while let Some([first, rest @ ..]) = heads.pop(earlier) {
        merged.push(*first);
        heads.push(rest, earlier);
    }
    merged
}
