//! `yarn rmadmin -refreshQueues`, and the edits that it refuses.

use std::rc::Rc;

use super::apps::Apps;
use super::placement::Mappings;
use super::queues::{Queue, QueueRef, Queues, ROOT};
use super::{Capacity, auto_queues, queue_setup, shares};
use crate::engine::config::capacity::{CapacitySettings, QueueSettings};
use crate::engine::config::registry::capacity_queue;
use crate::engine::config::{Behaviour, Problem, Properties, Refusal, capacity};
use crate::engine::java::in_hash_order;
use crate::engine::model::{Name, VecMap};
use crate::engine::scheduler::{Cluster, QueueState};

/// Hadoop 3.3.1 rolls nothing back: a late refusal leaves the queues before it changed, and the new ones findable.
///
/// Hadoop: CapacityScheduler#reinitialize
pub(super) fn refresh_queues(
    scheduler: &mut Capacity,
    cluster: &mut Cluster,
    properties: &Properties,
) -> Result<(), Problem> {
    let Capacity { startup, queues, apps, .. } = scheduler;
    queues.invalidate_orders();
    let settings = Rc::new(CapacitySettings::read(properties, startup, queues.math().total)?);
    let mut listed = VecMap::default();
    index_by_path(&settings.root, &mut listed);
    check_hierarchy(queues, &listed, &settings, properties)?;

    let refresh = Refresh { cluster, queues, apps, settings: &settings, listed, new_queues: VecMap::default() };
    scheduler.mappings = refresh.apply().inspect_err(|_| shares::publish(cluster, queues))?;
    scheduler.warnings = capacity::warnings(properties, &settings.root).into();
    scheduler.parallel_apps.release_all_that_fit(cluster, queues, apps, &settings);
    scheduler.settings = settings;
    start_or_stop_monitors(scheduler, cluster);
    Ok(())
}

pub(super) fn start_or_stop_monitors(scheduler: &mut Capacity, cluster: &mut Cluster) {
    scheduler.preemption.start_or_stop(cluster, scheduler.settings.preemption);
    scheduler.queue_management.start_or_stop(cluster, scheduler.settings.rebalance_interval);
}

/// The queues of the new settings, by path.
type Listed = VecMap<Name, Rc<QueueSettings>>;

fn index_by_path(queue: &Rc<QueueSettings>, listed: &mut Listed) {
    listed.insert(queue.path.clone(), queue.clone());
    queue.children.iter().for_each(|child| index_by_path(child, listed));
}

/// A queue may go, or turn from leaf to parent, only if it is stopped already or in the new settings.
///
/// Hadoop: CapacitySchedulerConfigValidator#validateQueueHierarchy
fn check_hierarchy(
    queues: &Queues,
    listed: &Listed,
    settings: &CapacitySettings,
    properties: &Properties,
) -> Result<(), Problem> {
    let is_configured = |queue: &&Queue| !queue.auto_creation.is_auto_created() && !queue.settings.is_in_plan;
    for old in queues.findable().map(|queue| &queues[queue]).filter(is_configured) {
        let is_stopped = old.state() == QueueState::Stopped || settings.stopped_paths.contains(&old.path);
        let was_managed = old.settings.auto_creation.is_some();
        let queue = old.path.to_string();
        let refusal = match listed.get(&old.path) {
            None if !is_stopped => Refusal::RemovesRunningQueue { queue },
            Some(new) if was_managed && new.auto_creation.is_none() => Refusal::UnmanagesParent { queue },
            Some(new) if !was_managed && !old.is_leaf() && new.auto_creation.is_some() => {
                Refusal::ManagesParent { queue }
            }
            Some(new) if old.is_leaf() && !new.is_leaf() && !is_stopped => Refusal::SplitsRunningLeaf { queue },
            _ => continue,
        };
        let parent_path = old.parent.map_or("root", |parent| &queues[parent].path);
        return Err(properties.problem(&capacity_queue::QUEUES.key_for(parent_path), refusal));
    }
    Ok(())
}

/// Hadoop: CapacitySchedulerQueueManager#reinitializeQueues
struct Refresh<'a> {
    cluster: &'a mut Cluster,
    queues: &'a mut Queues,
    apps: &'a mut Apps,
    settings: &'a CapacitySettings,
    listed: Listed,
    /// By path, until they take their places in the tree.
    new_queues: VecMap<Name, QueueRef>,
}

impl Refresh<'_> {
    /// The mappings come last, as they are checked against the new tree.
    fn apply(mut self) -> Result<Mappings, Problem> {
        self.create_new_queues(ROOT, &self.settings.root);
        self.forget_removed_queues();
        self.reload_parent(ROOT, &self.settings.root)?;
        queue_setup::register(self.queues);
        shares::update(self.cluster, self.queues, self.apps, self.settings);
        Mappings::new(self.queues, self.settings)
    }

    /// Makes the queues that the tree lacks, or has as the other kind. Each can be found if its path is free.
    fn create_new_queues(&mut self, parent: QueueRef, own: &QueueSettings) {
        let old_children = self.queues.index_by_path(&self.queues[parent].children);
        for child in &own.children {
            let kept = old_children.get(&child.path).filter(|&&old| self.queues[old].is_leaf() == child.is_leaf());
            if let Some(&kept) = kept {
                self.create_new_queues(kept, child);
                self.make_findable_if_free(kept);
            } else {
                let new =
                    queue_setup::add_subtree(self.cluster, self.queues, self.apps, self.settings, Some(parent), child);
                self.new_queues.insert(child.path.clone(), new);
                self.queues.subtree(new).into_iter().for_each(|queue| self.make_findable_if_free(queue));
            }
        }
    }

    fn make_findable_if_free(&mut self, queue: QueueRef) {
        if self.queues.at_path(&self.queues[queue].path).is_none() {
            self.queues.make_findable(queue);
        }
    }

    /// An auto-created leaf is not listed, and stays while its parent creates leaves.
    ///
    /// Hadoop: CapacitySchedulerQueueManager#updateQueues
    fn forget_removed_queues(&mut self) {
        self.queues.retain_findable(|queue| {
            let parent_path = queue.path.strip_suffix(&*queue.name).map(|prefix| prefix.trim_end_matches('.'));
            let parent = parent_path.and_then(|path| self.listed.get(path));
            let is_managed = parent.is_some_and(|parent| parent.auto_creation.is_some());
            self.listed.contains_key(&queue.path) || (queue.auto_creation.is_auto_created() && is_managed)
        });
    }

    /// The children come out in hash order of their paths, which from then on breaks their ties.
    ///
    /// Hadoop: ParentQueue#reinitialize
    fn reload_parent(&mut self, parent: QueueRef, own: &Rc<QueueSettings>) -> Result<(), Problem> {
        if let Some(creation) = &own.auto_creation {
            if self.queues.version().has(Behaviour::AutoLeavesCountAgainstOldCapacity) {
                auto_queues::reload_template(self.queues, parent, creation, &own.origin)?;
                self.reconfigure(parent, own)?;
            } else {
                self.reconfigure(parent, own)?;
                auto_queues::reload_template(self.queues, parent, creation, &own.origin)?;
            }
            return auto_queues::reload_leaves(self.cluster, self.queues, self.apps, self.settings, parent, creation);
        }
        self.reconfigure(parent, own)?;
        let mut children = self.queues.index_by_path(&self.queues[parent].children);
        let listed: Listed = own.children.iter().map(|child| (child.path.clone(), child.clone())).collect();
        let new_paths = in_hash_order(own.children.iter().map(|child| &child.path));
        for &path in &new_paths {
            if let Some(&new) = self.new_queues.get(path) {
                if children.insert(path.clone(), new).is_some() {
                    self.queues.make_findable(new);
                }
            } else if let (Some(&child), Some(own)) = (children.get(path), listed.get(path)) {
                if own.is_leaf() { self.reload_leaf(child, own)? } else { self.reload_parent(child, own)? }
            }
        }
        let old_paths = self.queues[parent].children.iter().map(|&child| &self.queues[child].path);
        let kept = in_hash_order(old_paths.chain(new_paths)).into_iter().filter(|&path| listed.contains_key(path));
        self.queues[parent].children = kept.filter_map(|path| children.get(path).copied()).collect();
        Ok(())
    }

    /// A refresh may raise the maximum allocation, but not lower it.
    ///
    /// Hadoop: LeafQueue#reinitialize
    fn reload_leaf(&mut self, leaf: QueueRef, own: &Rc<QueueSettings>) -> Result<(), Problem> {
        let (before, after) = (self.queues[leaf].settings.maximum_allocation, own.maximum_allocation);
        if !before.fits_in(after) && !own.is_in_plan {
            let refusal = Refusal::AllocationLowered { queue: own.path.to_string(), before, after };
            return Err(own.origin.problem(refusal));
        }
        self.reconfigure(leaf, own)
    }

    fn reconfigure(&mut self, queue: QueueRef, own: &Rc<QueueSettings>) -> Result<(), Problem> {
        queue_setup::reconfigure(self.cluster, self.queues, self.apps, self.settings, queue, own)
    }
}
