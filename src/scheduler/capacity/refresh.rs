//! Building the queues from their settings, and `refreshQueues` with its refusals.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Capacity;
use super::queue::{Queue, QueueRef, ROOT};
use crate::config::capacity::{self, Capacities, CapacitySettings, QueueSettings};
use crate::config::{CAPACITY, Problem, Properties};
use crate::java::{HashTable, in_hash_order};
use crate::message;
use crate::model::Name;
use crate::scheduler::{Cluster, QueueState};

impl Capacity {
    /// As in Hadoop, a refusal that comes late leaves the queues before it changed.
    pub(super) fn refresh_queues(&mut self, cluster: &mut Cluster, properties: &Properties) -> Result<(), Problem> {
        let settings = Rc::new(CapacitySettings::read(properties, &self.startup, self.measure.whole)?);
        self.check_hierarchy(&settings, properties)?;
        let before = std::mem::replace(&mut self.settings, settings.clone());
        if let Err(problem) = self.reload_all(cluster, &settings) {
            self.settings = before;
            self.publish_guarantees(cluster);
            return Err(problem);
        }
        self.warnings = capacity::warnings(properties, &settings.root).into();
        self.release_all_that_fit(cluster);
        self.start_or_stop_monitors(cluster);
        Ok(())
    }

    fn reload_all(&mut self, cluster: &mut Cluster, settings: &CapacitySettings) -> Result<(), Problem> {
        let outcome = self.reload_parent(cluster, ROOT, &settings.root, settings);
        self.queues.reindex();
        outcome?;
        self.register_queues();
        self.share_out_cluster(cluster);
        self.adopt_mappings(settings)
    }

    /// A queue may go, or turn from leaf to parent, only if it is stopped already or in the new settings.
    fn check_hierarchy(&self, settings: &CapacitySettings, properties: &Properties) -> Result<(), Problem> {
        let mut new_queues = BTreeMap::new();
        index_by_path(&settings.root, &mut new_queues);
        for old in
            self.queues.top_down().into_iter().map(|queue| &self.queues[queue]).filter(|queue| !queue.auto_created)
        {
            let is_stopped = old.state == QueueState::Stopped || settings.stopped_paths.contains(&old.path);
            let new = new_queues.get(&*old.path);
            let id = match new.map(|new| (new.is_leaf(), new.auto_creation.is_some())) {
                None if !is_stopped => "capacity-remove-running",
                Some((_, false)) if old.settings.auto_creation.is_some() => "capacity-unmanage-parent",
                Some((_, true)) if !old.is_leaf() && old.settings.auto_creation.is_none() => "capacity-manage-parent",
                Some((false, _)) if old.is_leaf() && !is_stopped => "capacity-split-running",
                _ => continue,
            };
            let listing = old.parent.map_or("root", |parent| &self.queues[parent].path);
            return Err(properties.problem(&format!("{CAPACITY}{listing}.queues"), message!(id, queue = &old.path)));
        }
        Ok(())
    }

    /// Makes a queue and those below it, but does not list it among its parent's children.
    pub(super) fn add_subtree(
        &mut self,
        cluster: &mut Cluster,
        parent: Option<QueueRef>,
        own: &Rc<QueueSettings>,
        settings: &CapacitySettings,
    ) -> QueueRef {
        let queue =
            self.queues.add(Queue::new(cluster.queue_id(&own.path), own.name.clone(), own.path.clone(), parent, own));
        if own.is_leaf() {
            self.set_up_leaf(queue, settings);
        } else if let Some(creation) = &own.auto_creation {
            self.queues[queue].managed.template = creation.capacities;
        }
        self.queues[queue].children =
            own.children.iter().map(|child| self.add_subtree(cluster, Some(queue), child, settings)).collect();
        queue
    }

    pub(super) fn register_queues(&mut self) {
        for queue in self.queues.top_down() {
            self.queues[queue].registered = Some(self.queues[queue].settings.clone());
        }
    }

    /// The children come out in hash order of their paths, which from then on breaks their ties.
    fn reload_parent(
        &mut self,
        cluster: &mut Cluster,
        parent: QueueRef,
        own: &Rc<QueueSettings>,
        settings: &CapacitySettings,
    ) -> Result<(), Problem> {
        if let Some(creation) = &own.auto_creation {
            self.reload_template(parent, creation, &own.origin)?;
            self.reload_queue(cluster, parent, own, settings)?;
            return self.reload_leaves(cluster, parent, creation, settings);
        }
        self.reload_queue(cluster, parent, own, settings)?;
        let (mut order, mut old, mut new) = (HashTable::new(), BTreeMap::new(), BTreeMap::new());
        for &child in &self.queues[parent].children {
            order.insert(self.queues[child].path.clone());
            old.insert(self.queues[child].path.clone(), child);
        }
        let listed: BTreeMap<&Name, &Rc<QueueSettings>> =
            own.children.iter().map(|child| (&child.path, child)).collect();
        for path in in_hash_order(own.children.iter().map(|child| &child.path)) {
            let child = match old.get(path).filter(|&&child| self.queues[child].is_leaf() == listed[path].is_leaf()) {
                Some(&child) if listed[path].is_leaf() => {
                    self.reload_leaf(cluster, child, listed[path], settings).map(|()| child)?
                }
                Some(&child) => self.reload_parent(cluster, child, listed[path], settings).map(|()| child)?,
                None => self.add_subtree(cluster, Some(parent), listed[path], settings),
            };
            order.insert(path.clone());
            new.insert(path, child);
        }
        self.queues[parent].children = order.iter().filter_map(|path| new.get(path).copied()).collect();
        Ok(())
    }

    fn reload_leaf(
        &mut self,
        cluster: &mut Cluster,
        leaf: QueueRef,
        own: &Rc<QueueSettings>,
        settings: &CapacitySettings,
    ) -> Result<(), Problem> {
        let (before, after) = (self.queues[leaf].settings.maximum_allocation, own.maximum_allocation);
        if !before.fits_in(after) {
            return Err(own.origin.problem(message!(
                "capacity-allocation-lowered",
                queue = &own.path,
                before = before,
                after = after
            )));
        }
        self.reload_queue(cluster, leaf, own, settings)
    }

    /// A leaf activates applications here already, with its old guarantee and the whole cluster as its limit.
    pub(super) fn reload_queue(
        &mut self,
        cluster: &mut Cluster,
        queue: QueueRef,
        own: &Rc<QueueSettings>,
        settings: &CapacitySettings,
    ) -> Result<(), Problem> {
        let parent = self.queues[queue].parent.map(|parent| &self.queues[parent]);
        let stopped_parent =
            parent.filter(|parent| parent.state != QueueState::Running).map(|parent| parent.path.clone());
        self.queues[queue].capacities =
            own.capacities.under(parent.map_or(&Capacities::CLUSTER, |parent| &parent.capacities));
        match (self.queues[queue].state, own.running, stopped_parent) {
            (QueueState::Running, Some(false), _) => self.stop(cluster, queue),
            (QueueState::Running, ..) | (_, None | Some(false), _) => {}
            (_, Some(true), None) => self.queues[queue].set_state(cluster, QueueState::Running),
            (_, Some(true), Some(parent)) => {
                let path = &self.queues[queue].path;
                return Err(own.origin.problem(message!(
                    "capacity-running-under-stopped",
                    queue = path,
                    parent = parent
                )));
            }
        }
        self.queues[queue].settings = own.clone();
        self.update_utilisation(queue);
        if own.is_leaf() {
            self.set_up_leaf(queue, settings);
            self.activate_apps(cluster, queue);
        }
        Ok(())
    }

    pub(super) fn set_up_leaf(&mut self, leaf: QueueRef, settings: &CapacitySettings) {
        self.limit_apps(leaf, settings, false);
        let queue = &mut self.queues[leaf];
        queue.leaf.recorded_limit = self.measure.whole;
        queue
            .leaf
            .users
            .set_weights(|user| queue.settings.user_weights.get(&self.apps[user].name).copied().unwrap_or(1.0));
        queue.leaf.to_reorder.clear();
        for app in std::mem::take(&mut queue.leaf.active) {
            self.list_as_active(leaf, app);
        }
    }

    /// A queue with applications drains first. They keep getting containers; only new ones are rejected.
    fn stop(&mut self, cluster: &mut Cluster, queue: QueueRef) {
        let this = &mut self.queues[queue];
        this.set_state(cluster, if this.app_count() > 0 { QueueState::Draining } else { QueueState::Stopped });
        for child in this.children.clone() {
            self.stop(cluster, child);
        }
    }
}

fn index_by_path<'a>(queue: &'a QueueSettings, index: &mut BTreeMap<&'a str, &'a QueueSettings>) {
    index.insert(&queue.path, queue);
    queue.children.iter().for_each(|child| index_by_path(child, index));
}
