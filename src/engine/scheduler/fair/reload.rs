//! Applying a new allocation file to the queues that exist, and tidying up after it.

use std::rc::Rc;

use super::Fair;
use crate::engine::config::fair::{Allocations, DEFAULT_QUEUE, Declared, ROOT, full_path};
use crate::engine::config::{Element, Problem};
use crate::engine::java::HashTable;
use crate::engine::model::{Message, Name, QueueId};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::fair::{FairReason, FairStep};
use crate::engine::trace::{Reason, Step};
use crate::message;

/// A declared queue that cannot exist until a queue of the other kind is out of its way.
#[derive(Clone, Debug)]
pub(super) struct Conversion {
    path: Name,
    as_leaf: bool,
}

impl Fair {
    /// New settings apply at once. Shares follow at the next update pass.
    pub(super) fn reload(&mut self, cluster: &mut Cluster, allocations: &Element) -> Result<(), Problem> {
        let mut warnings = Vec::new();
        let read = Allocations::read(allocations, &self.settings, &mut warnings);
        if let Some(rules) = read.as_ref().map_or_else(|refused| &refused.rules, |file| &file.rules) {
            self.rules = rules.as_slice().into();
        }
        let file = Rc::new(read.map_err(|refused| refused.problem)?);
        let previous = std::mem::replace(&mut self.file, file.clone());
        self.file_warnings = warnings;
        Rc::make_mut(&mut self.access).load(&file);

        if let Err(child) = self.set_policies(self.queues.root) {
            let path = self.queues[child].path.clone();
            self.warn_about(&path, message!("fair-policies-kept", queue = &path, policy = file.policy(&path).name()));
        }
        self.declare_queues(cluster, &file.queues);
        self.queues.apply(&file);
        self.publish_shares(cluster);
        // Hadoop fails here on a queue that is gone, with all of the above done and none of the rest.
        self.undeclare_queues(&previous.queues, &file.queues)
            .map_err(|queue| allocations.origin.problem(message!("fair-reload-broke-off", queue = queue)))?;
        for queue in self.queues.ids().collect::<Vec<_>>() {
            self.queues.apply_child_maximum(&file, queue);
        }
        self.release_after_reload(cluster);
        Ok(())
    }

    /// Removes the dynamic queues that are empty, and makes the changes of kind that had to wait.
    pub(super) fn clean_up(&mut self, cluster: &mut Cluster) {
        let childless = self.queues.ids().filter(|&queue| self.queues[queue].children.is_empty());
        for queue in childless.collect::<Vec<_>>() {
            let unused = |&queue: &QueueId| {
                queue != self.queues.root && self.queues[queue].dynamic && self.queues.is_empty(queue)
            };
            if self.queues.find(&self.queues[queue].path).is_some()
                && let Some(highest) = self.queues.lineage(queue).take_while(unused).last()
            {
                self.queues.remove(highest);
                cluster.trace.note(|| FairStep::QueueRemoved { queue: highest }.into());
            }
        }
        for conversion in std::mem::take(&mut self.conversions) {
            match self.obstacle(&conversion) {
                Some(obstacle) if self.queues.is_empty(obstacle) => self.convert(cluster, obstacle, &conversion),
                Some(_) => self.conversions.push(conversion),
                None => {}
            }
        }
        self.publish_shares(cluster);
    }

    /// Sets policies from the leaves up, and stops at the first child whose policy its parent's does not allow.
    fn set_policies(&mut self, queue: QueueId) -> Result<(), QueueId> {
        let policy = self.file.policy(&self.queues[queue].path);
        for child in self.queues[queue].children.clone() {
            if !policy.allows_child(self.file.policy(&self.queues[child].path)) {
                return Err(child);
            }
            self.set_policies(child)?;
        }
        self.queues[queue].policy = policy;
        Ok(())
    }

    fn declare_queues(&mut self, cluster: &mut Cluster, declared: &Declared) {
        let leaves = declared.leaves.iter().map(|path| (path, true));
        for (path, as_leaf) in leaves.chain(declared.parents.iter().map(|path| (path, false))) {
            let wanted = Conversion { path: path.clone(), as_leaf };
            match self.obstacle(&wanted) {
                Some(queue) if !self.queues.is_empty(queue) => {
                    cluster.trace.note(|| FairStep::ConversionWaits { queue }.into());
                    self.conversions.push(wanted);
                    continue;
                }
                Some(queue) => self.queues.remove(queue),
                None => {}
            }
            match self.queues.ensure(cluster, &self.file, &full_path(path), as_leaf) {
                Ok(queue) => self.queues[queue].dynamic = false,
                Err(reason) => self.warn_about(path, not_created(path, &reason)),
            }
        }
    }

    /// A queue that the file no longer declares becomes dynamic, even root. Fails with the name of one that is gone.
    fn undeclare_queues(&mut self, before: &Declared, after: &Declared) -> Result<(), Name> {
        let mut declared_before = HashTable::new();
        for path in before.leaves.iter().chain(before.parents.iter()) {
            declared_before.insert(path);
        }
        for &path in declared_before.iter().filter(|&&path| !after.settings.contains_key(path)) {
            let queue = self.queues.find(path).ok_or_else(|| path.clone())?;
            self.queues[queue].dynamic = true;
        }
        Ok(())
    }

    /// The queue of the wrong kind at this path, or the leaf above it.
    fn obstacle(&self, wanted: &Conversion) -> Option<QueueId> {
        let path = full_path(&wanted.path);
        if path == ROOT || path.strip_prefix(DEFAULT_QUEUE).is_some_and(|rest| rest.starts_with('.')) {
            return None;
        }
        let nearest = self.queues.nearest(&path);
        let must_be_leaf = wanted.as_leaf && *self.queues[nearest].path == *path;
        (self.queues[nearest].is_leaf != must_be_leaf).then_some(nearest)
    }

    fn convert(&mut self, cluster: &mut Cluster, obstacle: QueueId, wanted: &Conversion) {
        self.queues.remove(obstacle);
        if let Ok(queue) = self.queues.ensure(cluster, &self.file, &full_path(&wanted.path), wanted.as_leaf) {
            self.queues[queue].dynamic = self.file.queue(&wanted.path).is_none();
            cluster.trace.note(|| Step::Fair(FairStep::Converted { queue }));
        }
    }

    fn warn_about(&mut self, path: &str, message: Message) {
        let origin = self.file.queue(path).map(|queue| queue.origin.clone()).unwrap_or_default();
        self.file_warnings.push(origin.problem(message));
    }
}

fn not_created(path: &Name, reason: &Reason) -> Message {
    match reason {
        Reason::Fair(FairReason::PolicyClash { queue, policy, parent_policy }) => {
            message!(
                "fair-lost-to-policy",
                path = path,
                queue = queue,
                policy = policy.name(),
                parent = parent_policy.name()
            )
        }
        Reason::Fair(FairReason::FifoParent { queue }) => message!("fair-lost-to-fifo", path = path, queue = queue),
        _ => message!("fair-lost-under-default", path = path),
    }
}
