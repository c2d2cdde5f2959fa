//! `max-parallel-apps`: beyond it an application is accepted, but waits its turn.

use super::{join_leaf, keep_inactive};
use crate::engine::config::capacity::CapacitySettings;
use crate::engine::model::{AppId, VecMap};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::capacity::apps::{AppState, Apps, UserId, remove_from};
use crate::engine::scheduler::capacity::queues::{Queue, QueueRef, Queues, ROOT};
use crate::engine::trace::capacity::CapacityReason;

/// Hadoop: CSMaxRunningAppsEnforcer
#[derive(Clone, Debug, Default)]
pub struct ParallelApps {
    users: VecMap<UserId, UserApps>,
}

/// One user's applications, across all queues.
#[derive(Clone, Debug, Default)]
struct UserApps {
    runnable: i32,
    non_runnable: Vec<AppId>,
}

impl ParallelApps {
    /// Hadoop: CSMaxRunningAppsEnforcer#trackApp
    pub fn add_attempt(
        &mut self,
        cluster: &mut Cluster,
        queues: &mut Queues,
        apps: &mut Apps,
        settings: &CapacitySettings,
        app: AppId,
    ) {
        if !self.try_to_run(cluster, queues, apps, settings, app) {
            self.user_of(&apps[app]).non_runnable.push(app);
        }
    }

    /// Hadoop looks for a successor only where exactly one place has come free.
    ///
    /// Hadoop: CSMaxRunningAppsEnforcer#updateRunnabilityOnAppRemoval
    pub fn remove_attempt(
        &mut self,
        cluster: &mut Cluster,
        queues: &mut Queues,
        apps: &mut Apps,
        settings: &CapacitySettings,
        app: AppId,
    ) {
        let state = &apps[app];
        if !state.attempt.runnable {
            remove_from(&mut self.user_of(state).non_runnable, app);
            return;
        }
        self.count_runnable(queues, state, -1);
        let mut lists = Vec::new();
        if let Some(highest) = queues.upwards(state.queue).filter(|&queue| free_places(&queues[queue]) == 1).last() {
            gather_waiting(queues, highest, &mut lists);
        }
        let user = self.user_of(state);
        if user.runnable + 1 == settings.max_parallel_apps_of(&state.owner.name) {
            lists.push(user.non_runnable.clone());
        }
        self.release(cluster, queues, apps, settings, oldest_first(apps, &lists), lists.len());
    }

    /// Hadoop: CSMaxRunningAppsEnforcer#updateRunnabilityOnReload
    pub fn release_all_that_fit(
        &mut self,
        cluster: &mut Cluster,
        queues: &mut Queues,
        apps: &mut Apps,
        settings: &CapacitySettings,
    ) {
        let mut lists = Vec::new();
        gather_waiting(queues, ROOT, &mut lists);
        self.release(cluster, queues, apps, settings, oldest_first(apps, &lists), usize::MAX);
    }

    /// Hadoop: CSMaxRunningAppsEnforcer#updateAppsRunnability
    fn release(
        &mut self,
        cluster: &mut Cluster,
        queues: &mut Queues,
        apps: &mut Apps,
        settings: &CapacitySettings,
        waiting: Vec<AppId>,
        mut at_most: usize,
    ) {
        for app in waiting {
            if at_most > 0 && !apps[app].attempt.runnable && self.try_to_run(cluster, queues, apps, settings, app) {
                queues[apps[app].queue].apps.remove_non_runnable(app);
                remove_from(&mut self.user_of(&apps[app]).non_runnable, app);
                join_leaf(cluster, queues, apps, app);
                at_most -= 1;
            }
        }
    }

    fn try_to_run(
        &mut self,
        cluster: &mut Cluster,
        queues: &mut Queues,
        apps: &mut Apps,
        settings: &CapacitySettings,
        app: AppId,
    ) -> bool {
        if let Err(reason) = self.check(queues, settings, &apps[app]) {
            keep_inactive(cluster, queues, apps, app, reason);
            return false;
        }
        apps[app].attempt.runnable = true;
        self.count_runnable(queues, &apps[app], 1);
        true
    }

    /// The user, the leaf and every ancestor must have room for one more.
    ///
    /// Hadoop: CSMaxRunningAppsEnforcer#checkRunnabilityWithUpdate
    fn check(&self, queues: &Queues, settings: &CapacitySettings, app: &AppState) -> Result<(), CapacityReason> {
        let running = self.users.get(&app.owner.id).map_or(0, |user| user.runnable);
        let limit = settings.max_parallel_apps_of(&app.owner.name);
        if running >= limit {
            return Err(CapacityReason::UserParallelApps { user: app.owner.name.clone(), running, limit });
        }
        match queues.upwards(app.queue).map(|queue| &queues[queue]).find(|queue| free_places(queue) <= 0) {
            None => Ok(()),
            Some(full) => Err(CapacityReason::ParallelApps {
                queue: full.id,
                running: full.app_limits.runnable_apps,
                limit: full.settings.max_parallel_apps,
            }),
        }
    }

    /// A leaf counts its own as they join and leave. Its ancestors' counts do not follow a move.
    fn count_runnable(&mut self, queues: &mut Queues, app: &AppState, change: i32) {
        self.user_of(app).runnable += change;
        queues.change_upwards(queues[app.queue].parent, |queue| queue.app_limits.runnable_apps += change);
    }

    fn user_of(&mut self, app: &AppState) -> &mut UserApps {
        self.users.entry(app.owner.id).or_default()
    }
}

fn free_places(queue: &Queue) -> i64 {
    i64::from(queue.settings.max_parallel_apps) - i64::from(queue.app_limits.runnable_apps)
}

/// The non-runnable applications of each leaf that has a free place, if the queues between have one too.
///
/// Hadoop: CSMaxRunningAppsEnforcer#gatherPossiblyRunnableAppLists
fn gather_waiting(queues: &Queues, top: QueueRef, lists: &mut Vec<Vec<AppId>>) {
    let queue = &queues[top];
    if free_places(queue) > 0 {
        if queue.is_leaf() {
            lists.push(queue.apps.non_runnable().to_vec());
        }
        queue.children.iter().for_each(|&child| gather_waiting(queues, child, lists));
    }
}

/// Merges the lists, taking each time from the one that has the oldest attempt at its head.
fn oldest_first(apps: &Apps, lists: &[Vec<AppId>]) -> Vec<AppId> {
    let mut rests: Vec<&[AppId]> = lists.iter().map(Vec::as_slice).filter(|list| !list.is_empty()).collect();
    let take_oldest = || {
        let unfinished = rests.iter_mut().filter(|rest| !rest.is_empty());
        unfinished.min_by_key(|rest| apps[rest[0]].attempt.serial)?.split_off_first().copied()
    };
    std::iter::from_fn(take_oldest).collect()
}
