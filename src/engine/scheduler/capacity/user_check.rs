//! Holding an application to its user's limit during a heartbeat.

use super::Capacity;
use super::queue::QueueRef;
use super::users::Among;
use crate::engine::model::{AppId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::capacity::CapacityReason;
use crate::engine::trace::{Reason, Step};

impl Capacity {
    /// How far the application's user is above the user limit. `None` if giving up reservations would not mend that.
    /// The ask's size plays no part, so a user can pass the limit by one container.
    pub(super) fn user_excess(
        &mut self,
        cluster: &mut Cluster,
        leaf: QueueRef,
        app: AppId,
        leaf_limit: Resource,
    ) -> Option<Resource> {
        let (user, attempt) = (self.apps[app].user, &cluster[app].attempt);
        let users = &self.queues[leaf].leaf.users;
        let (used, refused_with) = (users.get(user).map(|user| user.used), users.refusals.get(&user).copied());
        if used.is_some() {
            self.record_limit(leaf, leaf_limit);
            self.apps[app].checked_in = Some(leaf);
        }
        if let Some(used) = used.filter(|_| refused_with.is_none_or(|reserved| !attempt.reserved.fits_in(reserved))) {
            let limit = self.user_limit(leaf, user, Among::Active);
            if !self.measure.exceeds(used, limit) {
                return Some(Resource::ZERO);
            }
            if self.queues[leaf].settings.swaps_reservations && !self.measure.exceeds(used - attempt.reserved, limit) {
                return Some(used - limit);
            }
        }
        if refused_with.is_none_or(|reserved| reserved.fits_in(attempt.reserved)) {
            self.queues[leaf].leaf.users.refusals.insert(user, attempt.reserved);
        }
        if !attempt.requests.is_empty() {
            cluster.trace.note(|| Step::AppSkipped { app, key: None, reason: self.user_at_limit(leaf, app) });
        }
        None
    }

    pub(super) fn user_at_limit(&self, leaf: QueueRef, app: AppId) -> Reason {
        let (measure, id, queue) = (self.measure, self.apps[app].user, &self.queues[leaf]);
        let (user, limit) = (self.apps[id].name.clone(), self.peek_user_limit(leaf, id, Among::Active));
        let Some(entry) = queue.leaf.users.get(id).filter(|entry| measure.exceeds(entry.used, limit)) else {
            return CapacityReason::UserForgotten { user }.into();
        };
        let by_factor = !measure.exceeds(self.round_down(self.user_ceiling(leaf).scale(entry.weight)), limit);
        let (used, limit) = (measure.counted(entry.used), measure.counted(limit));
        CapacityReason::UserAtLimit { queue: queue.id, user, used, limit, by_factor }.into()
    }
}
