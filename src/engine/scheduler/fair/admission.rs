//! Letting an application into a queue, at submission or by a move, and the sizes that it may ask for there.

use super::Fair;
use crate::engine::config::User;
use crate::engine::config::fair::full_path;
use crate::engine::model::{AppId, Calculator, QueueId, Resource};
use crate::engine::scheduler::{Cluster, check_size};
use crate::engine::trace::Reason;
use crate::engine::trace::fair::{FairReason, FairStep};

impl Fair {
    pub(super) fn admit(&mut self, cluster: &mut Cluster, app: AppId) -> Result<QueueId, Reason> {
        let path = self.place(cluster, app)?;
        if let Some(size) = cluster[app].am_size {
            // A queue that is yet to be created does not inherit a largest container here.
            let queue = self.queues.find(&path);
            check_size(size, self.largest_container(cluster, queue))?;
            cluster[app].am_size = Some(self.round(cluster, size, queue));
        }
        let user = cluster[app].user.clone();
        if cluster.settings.acls_enabled {
            self.check_access(self.queues.nearest(&path), &user)?;
        }
        let queue = self.find_or_create_leaf(cluster, &self.redirect_from_plan(path))?;
        // This second check is made whether or not ACLs are enabled.
        self.check_access(queue, &user)?;
        self.check_resources_offered(cluster, queue, cluster[app].am_size.unwrap_or_default())?;
        Ok(queue)
    }

    /// A running application must be able to go on running in the target.
    pub(super) fn transfer(
        &mut self,
        cluster: &mut Cluster,
        app: AppId,
        target: &str,
        by: &User,
    ) -> Result<QueueId, Reason> {
        let find = |path: &str| self.queues.find(path).ok_or_else(|| Reason::NoSuchQueue { name: target.into() });
        if cluster.settings.acls_enabled {
            self.check_access(find(&full_path(target))?, by)?;
        }
        let (from, to) = (cluster[app].queue, find(&self.redirect_from_plan(full_path(target)))?);
        if !self.queues[to].is_leaf {
            return Err(Reason::NotALeaf { name: target.into() });
        } else if to == from {
            return Ok(to);
        }
        // The application still counts where it is, so a limit that it helps to reach refuses it.
        let (was_running, may_run) = (self.apps[app].is_runnable, self.may_run(cluster, app, to));
        if was_running {
            let newly_charged = |&queue: &QueueId| self.queues.lineage(from).all(|old| old != queue);
            for queue in self.queues.lineage(to).take_while(newly_charged) {
                self.check_maximum(cluster, queue, cluster[app].attempt.used)?;
            }
            may_run.clone()?;
        }
        self.leave_queue(cluster, app);
        cluster[app].queue = to;
        self.join_queue(cluster, app, may_run);
        if was_running {
            self.release_after_exit(cluster, app, from);
        }
        Ok(to)
    }

    pub(super) fn largest_container(&self, cluster: &Cluster, queue: Option<QueueId>) -> Resource {
        let largest = cluster.nodes.cap_to_largest(cluster.settings.maximum_allocation);
        let own = queue.and_then(|queue| self.queues[queue].terms.largest_container);
        own.map_or(largest, |own| own.componentwise_min(largest))
    }

    /// Rounds memory and vcores alike, whatever the policy. The step is the increment, not the minimum.
    pub(super) fn round(&self, cluster: &Cluster, size: Resource, queue: Option<QueueId>) -> Resource {
        let (minimum, maximum) = (cluster.settings.minimum_allocation, self.largest_container(cluster, queue));
        Calculator::Dominant.normalize(size, minimum, self.settings.increment, maximum)
    }

    /// Refuses an ask for a resource of which the queue may have none at all.
    pub(super) fn check_resources_offered(
        &self,
        cluster: &Cluster,
        queue: QueueId,
        size: Resource,
    ) -> Result<(), Reason> {
        let maximum = self.queues[queue].maximum(cluster);
        if (maximum.memory() == 0 && size.memory() > 0) || (maximum.vcores() == 0 && size.vcores() > 0) {
            return Err(FairReason::ZeroMaximum { queue, size, maximum }.into());
        }
        Ok(())
    }

    fn check_access(&self, queue: QueueId, user: &User) -> Result<(), Reason> {
        if self.access.may_submit(&self.queues[queue].path, user) {
            return Ok(());
        }
        Err(FairReason::NoAccess { user: user.name.clone(), queue }.into())
    }

    fn find_or_create_leaf(&mut self, cluster: &mut Cluster, path: &str) -> Result<QueueId, Reason> {
        let is_new = self.queues.find(path).is_none();
        let queue = self.queues.ensure(cluster, &self.file, path, true)?;
        if is_new {
            cluster.trace.note(|| FairStep::QueueCreated { queue }.into());
        }
        if self.queues[queue].is_leaf { Ok(queue) } else { Err(Reason::NotALeaf { name: path.into() }) }
    }

    /// What is sent to a plan of the ReservationSystem without a booking runs in a child, `NAME-default`.
    fn redirect_from_plan(&self, path: String) -> String {
        if self.queues.find(&path).is_some() && self.file.queue(&path).is_some_and(|queue| queue.plan) {
            return format!("{path}.{}-default", path.rsplit('.').next().unwrap_or_default());
        }
        path
    }
}
