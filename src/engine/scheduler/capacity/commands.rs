//! `yarn application -movetoqueue` and `-updatePriority`.

use super::Capacity;
use crate::engine::config::User;
use crate::engine::model::{AppId, QueueId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::Reason;

impl Capacity {
    /// Containers and reservations go along. The application joins the target as pending, like a new one.
    pub(super) fn move_to(
        &mut self,
        cluster: &mut Cluster,
        app: AppId,
        name: &str,
        by: &User,
    ) -> Result<QueueId, Reason> {
        let (source, target) = (self.apps[app].queue, self.find_destination(name)?);
        self.check_may_submit(target, by)?;
        // Hadoop finds the source by its short name, so nothing can leave a leaf that shares its name.
        self.find_leaf(&self.queues[source].name)?;
        self.count_app(target, self.apps[app].user)?;

        let attempt = &cluster[app].attempt;
        let (reserved, pending, has_pending) =
            (attempt.reserved, attempt.requests.pending(), !attempt.requests.is_empty());
        let reservations = attempt.reserved_nodes().filter_map(|node| cluster[node].reservation);
        let sizes: Vec<Resource> =
            attempt.live.iter().copied().chain(reservations).map(|id| cluster[id].size).collect();
        for size in sizes {
            self.refund(source, app, size);
            self.charge(target, app, size);
        }
        self.queues.change_upwards(source, |queue| {
            (queue.reserved, queue.pending) = (queue.reserved - reserved, queue.pending - pending)
        });
        self.queues.change_upwards(target, |queue| {
            (queue.reserved, queue.pending) = (queue.reserved + reserved, queue.pending + pending)
        });

        (self.apps[app].queue, self.apps[app].queue_name) = (target, name.into());
        self.leave_leaf(cluster, source, app);
        self.join_leaf(cluster, target, app);
        self.forget_app(cluster, source, app);
        if has_pending {
            self.start_asking(target, app);
        }
        self.enforce_maximums(cluster, target);
        Ok(self.queues[target].id)
    }

    /// Reorders the application, and activates nothing.
    pub(super) fn reprioritise(&mut self, app: AppId, asked: i32, by: &User) -> Result<i32, Reason> {
        let leaf = self.apps[app].queue;
        let priority = self.grant_priority(Some(leaf), Some(asked), by)?;
        // Hadoop compares with the priority at submission, so a change cannot be undone.
        if priority != self.apps[app].submitted_priority {
            let was_active = self.unlist(leaf, app);
            self.apps[app].priority = priority;
            if was_active { self.list_as_active(leaf, app) } else { self.list_as_pending(leaf, app) }
        }
        Ok(self.apps[app].priority)
    }
}
