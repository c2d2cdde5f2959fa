//! Attempts come and go, and are activated as far as the limits on ApplicationMasters allow.

use super::Capacity;
use super::order::remove_app;
use super::queue::QueueRef;
use crate::engine::model::{AppId, ContainerId, NodeId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};
use crate::engine::trace::{Ending, Reason};

impl Capacity {
    pub(super) fn start_attempt(&mut self, cluster: &mut Cluster, app: AppId) {
        let leaf = self.apps[app].queue;
        self.apps.begin_attempt(app, self.queues[leaf].settings.sorts_nodes);
        if !self.try_to_run(cluster, app) {
            let user = self.apps[app].user;
            self.apps[user].held.push(app);
        }
        self.join_leaf(cluster, leaf, app);
    }

    pub(super) fn end_attempt(&mut self, cluster: &mut Cluster, app: AppId) {
        let leaf = self.apps[app].queue;
        let live: Vec<ContainerId> = cluster[app].attempt.live.iter().copied().collect();
        for container in live {
            self.take_back(cluster, container, Ending::AttemptEnded);
        }
        let reserved: Vec<NodeId> = cluster[app].attempt.reserved_nodes().collect();
        for node in reserved {
            self.drop_reservation(cluster, node, Reason::AttemptEnded);
        }
        let dropped = cluster.drop_requests(app);
        self.apps[app].has_attempt = false;
        self.queues.change_upwards(leaf, |queue| queue.pending -= dropped);
        self.leave_leaf(cluster, leaf, app);
        self.stop_running(cluster, app);
    }

    /// The application joins as pending, or as held back if `max-parallel-apps` has not let it through.
    pub(super) fn join_leaf(&mut self, cluster: &mut Cluster, leaf: QueueRef, app: AppId) {
        let runnable = self.apps[app].runnable;
        self.user_in(leaf, self.apps[app].user).pending_apps += i32::from(runnable);
        if !runnable {
            return self.queues[leaf].leaf.held.push(app);
        }
        self.queues[leaf].parallel_apps += 1;
        self.list_as_pending(leaf, app);
        if self.measure.is_positive(self.measure.whole) {
            self.activate_apps(cluster, leaf);
        } else {
            self.hold_back(cluster, app, CapacityReason::NoNodes);
        }
    }

    /// As in Hadoop, a held application is taken off its user's count though it was never added to it.
    pub(super) fn leave_leaf(&mut self, cluster: &mut Cluster, leaf: QueueRef, app: AppId) {
        let (id, am) = (self.apps[app].user, self.apps[app].am);
        if !remove_app(&mut self.queues[leaf].leaf.held, app) {
            self.queues[leaf].parallel_apps -= 1;
        }
        let was_active = self.unlist(leaf, app);
        let freed = if was_active { am } else { Resource::ZERO };
        self.queues[leaf].leaf.ams -= freed;
        let user = self.user_in(leaf, id);
        user.ams -= freed;
        *(if was_active { &mut user.active_apps } else { &mut user.pending_apps }) -= 1;
        if user.active_apps + user.pending_apps == 0 {
            self.queues[leaf].leaf.users.remove(id);
        }
        self.activate_apps(cluster, leaf);
    }

    /// Activates each pending application whose ApplicationMaster fits. Heartbeats never do this.
    pub(super) fn activate_apps(&mut self, cluster: &mut Cluster, leaf: QueueRef) {
        let (measure, queue) = (self.measure, &mut self.queues[leaf]);
        let base = measure.max(queue.leaf.recorded_limit, queue.guarantee);
        queue.leaf.am_limit =
            measure.calculator.scale_up(base, queue.settings.am_limit_fraction(), self.startup.minimum_allocation);
        // Hadoop works out one user's limit in a pass, and holds every other user to it too.
        let mut user_limit = None;
        let mut pending = std::mem::take(&mut queue.leaf.pending);
        pending.retain(|&app| match self.check_am_limits(leaf, app, &mut user_limit) {
            Ok(()) => {
                self.activate(cluster, leaf, app);
                false
            }
            Err(reason) => {
                self.hold_back(cluster, app, reason);
                true
            }
        });
        self.queues[leaf].leaf.pending = pending;
    }

    fn check_am_limits(
        &self,
        leaf: QueueRef,
        app: AppId,
        user_limit: &mut Option<Resource>,
    ) -> Result<(), CapacityReason> {
        let (measure, queue, this) = (self.measure, self.queues[leaf].id, &self.queues[leaf].leaf);
        let (id, am) = (self.apps[app].user, self.apps[app].am);
        // The first application always starts, however low the limits.
        let is_first = this.active.is_empty() || !measure.is_positive(this.ams);
        let exceeded = |used: Resource, limit: Resource| {
            (!is_first && !measure.fits_in(used + am, limit))
                .then(|| [used, am, limit].map(|amount| measure.counted(amount)))
        };
        if let Some([used, size, limit]) = exceeded(this.ams, this.am_limit) {
            return Err(CapacityReason::AmLimit { queue, used, size, limit });
        }
        let (used, weight) = this.users.get(id).map_or((Resource::ZERO, 1.0), |user| (user.ams, user.weight));
        match exceeded(used, *user_limit.get_or_insert_with(|| self.user_am_limit(leaf, weight))) {
            Some([used, size, limit]) => {
                Err(CapacityReason::UserAmLimit { queue, user: self.apps[id].name.clone(), used, size, limit })
            }
            None => Ok(()),
        }
    }

    fn user_am_limit(&self, leaf: QueueRef, weight: f32) -> Resource {
        let (queue, settings) = (&self.queues[leaf], &self.queues[leaf].settings);
        let even_share = 1.0 / queue.leaf.users.contenders().max(1) as f32;
        let share = ((settings.leaf.user_limit_percent as f32 / 100.0).max(even_share) * weight).min(1.0);
        let fraction = settings.am_limit_fraction() * share * settings.leaf.user_limit_factor;
        let limit = self.measure.calculator.scale_up(queue.guarantee, fraction, self.startup.minimum_allocation);
        self.measure.min(limit, queue.leaf.am_limit)
    }

    fn activate(&mut self, cluster: &mut Cluster, leaf: QueueRef, app: AppId) {
        let (id, am) = (self.apps[app].user, self.apps[app].am);
        self.queues[leaf].leaf.ams += am;
        // An application that was listed twice has left, and its user with it. Hadoop crashes here.
        let has_left = self.apps[app].queue != leaf || !self.apps[app].has_attempt;
        if has_left && self.queues[leaf].leaf.users.get(id).is_none() {
            return;
        }
        let user = self.user_in(leaf, id);
        user.pending_apps -= 1;
        user.active_apps += 1;
        user.ams += am;
        self.apps[app].held_by = None;
        self.list_as_active(leaf, app);
        cluster.trace.note(|| {
            let queue = &self.queues[leaf];
            let (ams, limit) = (self.measure.counted(queue.leaf.ams), self.measure.counted(queue.leaf.am_limit));
            CapacityStep::Activated { app, queue: queue.id, ams, limit }.into()
        });
    }

    /// Keeps the reason for the heartbeats that pass the application over, and reports it if it is new.
    pub(super) fn hold_back(&mut self, cluster: &mut Cluster, app: AppId, reason: CapacityReason) {
        if self.apps[app].held_by.as_ref() != Some(&reason) {
            let queue = self.queues[self.apps[app].queue].id;
            cluster.trace.note(|| CapacityStep::NonRunnable { app, queue, reason: reason.clone().into() }.into());
            self.apps[app].held_by = Some(reason);
        }
    }
}
