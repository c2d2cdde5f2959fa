//! Letting an application in: its queue, its priority, its rights, and the limits on how many there may be.

use super::Capacity;
use super::apps::{AppState, UserId};
use super::mappings::Placement;
use super::queue::{QueueRef, ROOT};
use crate::engine::config::capacity::QueueSettings;
use crate::engine::config::{Acl, User};
use crate::engine::model::{AppId, Name, QueueId, Resource};
use crate::engine::scheduler::{Cluster, QueueState, check_size};
use crate::engine::trace::Reason;
use crate::engine::trace::capacity::CapacityReason;

impl Capacity {
    pub(super) fn admit(&mut self, cluster: &mut Cluster, app: AppId) -> Result<QueueId, Reason> {
        let (owner, asked) = (cluster[app].user.clone(), cluster[app].asked_queue.clone());
        let placement = self.apply_mappings(cluster, app)?;
        let name = match &placement {
            Some(placement) if placement.leaf.to_lowercase() != asked.to_lowercase() => placement.leaf.clone(),
            _ => asked,
        };
        let found = self.queues.find(&name);
        if let Some(size) = cluster[app].am_size {
            self.check_request(cluster, &name, size)?;
            cluster[app].am_size = Some(self.round(size, self.largest_container(cluster, found)));
        }
        let priority = self.grant_priority(found, cluster[app].asked_priority, &owner)?;
        let parent = placement.as_ref().and_then(|placement| self.queues.find(placement.parent.as_ref()?));
        if let Some(queue) = found.or(parent) {
            self.check_may_submit(queue, &owner)?;
        }
        if name.is_empty() {
            return Err(CapacityReason::NoLeafName { user: owner.name }.into());
        }
        if self.queues[ROOT].apps_below >= self.settings.max_applications {
            return Err(CapacityReason::TooManyApps { limit: self.settings.max_applications }.into());
        }
        let leaf = self.find_or_create_leaf(cluster, &name, placement.as_ref())?;
        let user = self.apps.user_id(&owner.name);
        self.count_app(leaf, user)?;
        let am = cluster[app].am_size.unwrap_or(self.startup.minimum_allocation);
        self.apps.insert(
            app,
            AppState {
                user,
                queue: leaf,
                queue_name: name,
                made_its_queue: found.is_none(),
                submitted_priority: priority,
                am,
                ..AppState::default()
            },
        );
        Ok(self.queues[leaf].id)
    }

    fn find_or_create_leaf(
        &mut self,
        cluster: &mut Cluster,
        name: &Name,
        placement: Option<&Placement>,
    ) -> Result<QueueRef, Reason> {
        let parent = placement.and_then(|placement| self.queues.find(placement.parent.as_ref()?));
        if let (None, Some(placement), Some(parent)) = (self.queues.find(name), placement, parent)
            && self.queues[parent].settings.auto_creation.is_some()
        {
            return self.create_leaf(cluster, parent, &placement.leaf);
        }
        let leaf = self.find_destination(name)?;
        if self.queues[leaf].auto_created && self.queues[leaf].parent != parent {
            return Err(CapacityReason::NeedsMapping { queue: self.queues[leaf].id }.into());
        }
        Ok(leaf)
    }

    /// A `reservable` queue stands for its default leaf. Hadoop finds that only from the short name.
    pub(super) fn find_destination(&self, name: &str) -> Result<QueueRef, Reason> {
        let is_plan = self.queues.find(name).is_some_and(|queue| self.queues[queue].settings.is_plan);
        if is_plan { self.find_leaf(&format!("{name}-default")) } else { self.find_leaf(name) }
    }

    pub(super) fn find_leaf(&self, name: &str) -> Result<QueueRef, Reason> {
        match self.queues.find(name) {
            Some(queue) if self.queues[queue].is_leaf() => Ok(queue),
            Some(_) => Err(Reason::NotALeaf { name: name.into() }),
            None if self.queues.is_ambiguous(name) => Err(CapacityReason::AmbiguousQueue { name: name.into() }.into()),
            None => Err(Reason::NoSuchQueue { name: name.into() }),
        }
    }

    /// Counts one more application in the leaf's ancestors, unless one of them is stopped or the leaf is full.
    pub(super) fn count_app(&mut self, leaf: QueueRef, user: UserId) -> Result<(), Reason> {
        let this = &self.queues[leaf];
        let (queue, apps, limit, user_limit) =
            (this.id, this.app_count(), this.leaf.max_apps, this.leaf.max_apps_per_user);
        if this.state != QueueState::Running {
            return Err(CapacityReason::QueueStopped { queue }.into());
        }
        if apps >= limit {
            return Err(CapacityReason::TooManyAppsInQueue { queue, apps, limit }.into());
        }
        let entry = self.user_in(leaf, user);
        let apps = entry.active_apps + entry.pending_apps;
        if apps >= user_limit {
            let user = self.apps[user].name.clone();
            return Err(CapacityReason::TooManyAppsOfUser { queue, user, apps, limit: user_limit }.into());
        }
        if let Some(stopped) = self.queues.upwards(leaf).find(|&queue| self.queues[queue].state != QueueState::Running)
        {
            return Err(CapacityReason::QueueStopped { queue: self.queues[stopped].id }.into());
        }
        self.queues.change_upwards(self.queues[leaf].parent, |queue| queue.apps_below += 1);
        Ok(())
    }

    /// The application has ended or moved away. A draining queue stops with its last one.
    pub(super) fn forget_app(&mut self, cluster: &mut Cluster, leaf: QueueRef, app: AppId) {
        self.queues[leaf].leaf.users.stop_asking(self.apps[app].user, app);
        self.queues.change_upwards(self.queues[leaf].parent, |queue| queue.apps_below -= 1);
        self.queues.change_upwards(leaf, |queue| {
            if queue.state == QueueState::Draining && queue.app_count() == 0 {
                queue.set_state(cluster, QueueState::Stopped);
            }
        });
    }

    pub(super) fn check_request(&self, cluster: &Cluster, queue_name: &str, size: Resource) -> Result<(), Reason> {
        let queue = self.queues.find(queue_name);
        check_size(size, self.largest_container(cluster, queue))?;
        match queue.and_then(|queue| Some((self.queues[queue].id, self.queues[queue].settings.default_label()?))) {
            Some((queue, label)) => Err(CapacityReason::NoSuchLabel { queue, label: label.clone() }.into()),
            None => Ok(()),
        }
    }

    fn largest_container(&self, cluster: &Cluster, queue: Option<QueueRef>) -> Resource {
        let largest = cluster.nodes.cap_to_largest(self.settings.maximum_allocation);
        let leaf = queue.map(|queue| &self.queues[queue]).filter(|queue| queue.is_leaf());
        leaf.map_or(largest, |leaf| leaf.settings.maximum_allocation.componentwise_min(largest))
    }

    pub(super) fn round(&self, size: Resource, maximum: Resource) -> Resource {
        let minimum = self.startup.minimum_allocation;
        self.measure.calculator.normalize(size, minimum, minimum, maximum)
    }

    /// The priority asked for, or else the default, lowered to the cluster's highest. An ACL may refuse it.
    pub(super) fn grant_priority(
        &self,
        queue: Option<QueueRef>,
        asked: Option<i32>,
        user: &User,
    ) -> Result<i32, Reason> {
        let queue = queue.map(|queue| &self.queues[queue]);
        let registered = queue.and_then(|queue| queue.registered.as_ref()).filter(|_| self.startup.acls_enabled);
        let grants = registered.map_or(&[][..], |settings| &settings.leaf.priority_grants);
        let mut own_grants = grants.iter().filter(|grant| grant.acl.allows(user));
        let default = own_grants.clone().next_back().and_then(|grant| grant.default);
        let wanted = asked.or(default).or(queue.map(|queue| queue.settings.leaf.default_priority));
        let priority = wanted.unwrap_or(0).min(self.startup.highest_priority);
        match queue {
            Some(queue) if !grants.is_empty() && !own_grants.any(|grant| priority <= grant.highest) => {
                Err(CapacityReason::PriorityNotAllowed { queue: queue.id, user: user.name.clone(), priority }.into())
            }
            _ => Ok(priority),
        }
    }

    pub(super) fn check_may_submit(&self, queue: QueueRef, user: &User) -> Result<(), Reason> {
        if !self.startup.acls_enabled
            || self.has_right(queue, user, |queue| &queue.submitters)
            || self.may_administer(queue, user)
        {
            return Ok(());
        }
        Err(CapacityReason::MayNotSubmit { queue: self.queues[queue].id, user: user.name.clone() }.into())
    }

    pub(super) fn may_administer(&self, queue: QueueRef, user: &User) -> bool {
        self.has_right(queue, user, |queue| &queue.administrators)
    }

    /// A right on any ancestor is enough.
    fn has_right(&self, queue: QueueRef, user: &User, acl: fn(&QueueSettings) -> &Acl) -> bool {
        let mut known = self.queues.upwards(queue).filter_map(|queue| self.queues[queue].registered.as_deref());
        known.any(|settings| acl(settings).allows(user))
    }
}
