//! Building the queues from their settings, and `refreshQueues` with its refusals.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Capacity;
use super::queue::{Queue, QueueRef, ROOT};
use crate::engine::config::capacity::{Capacities, CapacitySettings, QueueSettings};
use crate::engine::config::{CAPACITY, Problem, Properties, capacity};
use crate::engine::java::in_hash_order;
use crate::engine::model::Name;
use crate::engine::scheduler::{Cluster, QueueState};
use crate::message;

/// The new queues of a refresh, by path, until they take their places in the tree.
type Newcomers = BTreeMap<Name, QueueRef>;

impl Capacity {
    /// As in Hadoop, a refusal that comes late leaves the queues before it changed, and the new ones findable.
    pub(super) fn refresh_queues(&mut self, cluster: &mut Cluster, properties: &Properties) -> Result<(), Problem> {
        let settings = Rc::new(CapacitySettings::read(properties, &self.startup, self.measure.whole)?);
        let mut listed = BTreeMap::new();
        index_by_path(&settings.root, &mut listed);
        self.check_hierarchy(&listed, &settings, properties)?;
        let mut newcomers = Newcomers::new();
        self.prepare_newcomers(cluster, ROOT, &settings.root, &settings, &mut newcomers);
        self.queues.retain_names(|queue| {
            let parent =
                queue.path.strip_suffix(&*queue.name).and_then(|prefix| listed.get(prefix.trim_end_matches('.')));
            listed.contains_key(&*queue.path)
                || (queue.auto_created && parent.is_some_and(|parent| parent.auto_creation.is_some()))
        });

        let before = std::mem::replace(&mut self.settings, settings.clone());
        if let Err(problem) = self.reload_all(cluster, &newcomers) {
            self.settings = before;
            self.publish_guarantees(cluster);
            return Err(problem);
        }
        self.warnings = capacity::warnings(properties, &settings.root).into();
        self.release_all_that_fit(cluster);
        self.start_or_stop_monitors(cluster);
        Ok(())
    }

    fn reload_all(&mut self, cluster: &mut Cluster, newcomers: &Newcomers) -> Result<(), Problem> {
        let settings = self.settings.clone();
        self.reload_parent(cluster, ROOT, &settings.root, newcomers)?;
        self.register_queues();
        self.share_out_cluster(cluster);
        self.adopt_mappings(&settings)
    }

    /// Makes the queues that the tree lacks, or has as the other kind. Each can be found if its path is free.
    fn prepare_newcomers(
        &mut self,
        cluster: &mut Cluster,
        parent: QueueRef,
        own: &QueueSettings,
        settings: &CapacitySettings,
        newcomers: &mut Newcomers,
    ) {
        let old = self.children_by_path(parent);
        for child in &own.children {
            let named = match old.get(&child.path).filter(|&&old| self.queues[old].is_leaf() == child.is_leaf()) {
                Some(&kept) => {
                    self.prepare_newcomers(cluster, kept, child, settings, newcomers);
                    vec![kept]
                }
                None => {
                    let newcomer = self.add_subtree(cluster, Some(parent), child, settings);
                    newcomers.insert(child.path.clone(), newcomer);
                    self.queues.subtree(newcomer)
                }
            };
            for queue in named {
                if self.queues.at_path(&self.queues[queue].path).is_none() {
                    self.queues.index_name(queue);
                }
            }
        }
    }

    fn children_by_path(&self, parent: QueueRef) -> BTreeMap<Name, QueueRef> {
        self.queues[parent].children.iter().map(|&child| (self.queues[child].path.clone(), child)).collect()
    }

    /// A queue may go, or turn from leaf to parent, only if it is stopped already or in the new settings.
    fn check_hierarchy(
        &self,
        listed: &BTreeMap<&str, &QueueSettings>,
        settings: &CapacitySettings,
        properties: &Properties,
    ) -> Result<(), Problem> {
        for old in self
            .queues
            .findable()
            .map(|queue| &self.queues[queue])
            .filter(|queue| !queue.auto_created && !queue.settings.is_in_plan)
        {
            let is_stopped = old.state == QueueState::Stopped || settings.stopped_paths.contains(&old.path);
            let new = listed.get(&*old.path);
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
        for queue in self.queues.findable().collect::<Vec<_>>() {
            self.queues[queue].registered = Some(self.queues[queue].settings.clone());
        }
    }

    /// The children come out in hash order of their paths, which from then on breaks their ties.
    fn reload_parent(
        &mut self,
        cluster: &mut Cluster,
        parent: QueueRef,
        own: &Rc<QueueSettings>,
        newcomers: &Newcomers,
    ) -> Result<(), Problem> {
        if let Some(creation) = &own.auto_creation {
            self.reload_template(parent, creation, &own.origin)?;
            self.reload_queue(cluster, parent, own)?;
            return self.reload_leaves(cluster, parent, creation);
        }
        self.reload_queue(cluster, parent, own)?;
        let mut children = self.children_by_path(parent);
        let listed: BTreeMap<&Name, &Rc<QueueSettings>> =
            own.children.iter().map(|child| (&child.path, child)).collect();
        let new_paths = in_hash_order(own.children.iter().map(|child| &child.path));
        for &path in &new_paths {
            if let Some(&newcomer) = newcomers.get(path) {
                if children.insert(path.clone(), newcomer).is_some() {
                    self.queues.index_name(newcomer);
                }
            } else if let Some(&child) = children.get(path) {
                match listed[path].is_leaf() {
                    true => self.reload_leaf(cluster, child, listed[path])?,
                    false => self.reload_parent(cluster, child, listed[path], newcomers)?,
                }
            }
        }
        let old_paths = self.queues[parent].children.iter().map(|&child| &self.queues[child].path);
        let kept = in_hash_order(old_paths.chain(new_paths)).into_iter().filter(|path| listed.contains_key(path));
        self.queues[parent].children = kept.filter_map(|path| children.get(path).copied()).collect();
        Ok(())
    }

    fn reload_leaf(&mut self, cluster: &mut Cluster, leaf: QueueRef, own: &Rc<QueueSettings>) -> Result<(), Problem> {
        let (before, after) = (self.queues[leaf].settings.maximum_allocation, own.maximum_allocation);
        if !before.fits_in(after) && !own.is_in_plan {
            return Err(own.origin.problem(message!(
                "capacity-allocation-lowered",
                queue = &own.path,
                before = before,
                after = after
            )));
        }
        self.reload_queue(cluster, leaf, own)
    }

    /// A leaf activates applications here already, with its old guarantee and the whole cluster as its limit.
    pub(super) fn reload_queue(
        &mut self,
        cluster: &mut Cluster,
        queue: QueueRef,
        own: &Rc<QueueSettings>,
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
            self.set_up_leaf(queue, &self.settings.clone());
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
