//! The tree of queues. Submissions grow it, and it is pruned again when they are gone.

use std::collections::BTreeMap;
use std::iter::successors;
use std::ops::{Index, IndexMut};

use super::access::path_and_ancestors;
use super::shares::Division;
use crate::engine::config::fair::{Allocations, Amount, DEFAULT_QUEUE, Policy, QueueSettings, ROOT};
use crate::engine::model::{AppId, Name, QueueId, Resource, Time};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::ordering::OrderCache;
use crate::engine::trace::Reason;
use crate::engine::trace::fair::FairReason;

/// The tree is walked by recursion, and a submission can name a queue at any depth.
const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    pub path: Name,
    pub parent: Option<QueueId>,
    /// In order of creation.
    pub children: Vec<QueueId>,
    pub is_leaf: bool,
    /// Not declared in the file, and so removed once it is empty.
    pub dynamic: bool,
    /// Orders it among its siblings as its name does.
    pub name_rank: u64,
    pub policy: Policy,
    pub terms: Terms,
    pub used: Resource,
    /// Usage plus asks, as of the last update pass.
    pub demand: Resource,
    /// The instantaneous fair share, as of the last update pass.
    pub share: Resource,
    /// How many applications at or below it are allowed to run.
    pub running_apps: i32,
    pub asking: Asking,
    pub runnable: Vec<AppId>,
    pub non_runnable: Vec<AppId>,
    /// Its children, or its runnable applications, in the order of its policy.
    pub order_cache: OrderCache,
    /// The last division of its share.
    pub division: Division,
    pub ams_used: Resource,
    pub last_at_minimum: Time,
}

/// How many applications at or below a queue want a container.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Asking {
    pub apps: i32,
    /// Those among them whose asks may be large enough to reserve a node.
    pub large: i32,
}

impl Asking {
    /// Counts one application as `after` instead of as `before`.
    pub fn replace(&mut self, before: Self, after: Self) {
        self.apps += after.apps - before.apps;
        self.large += after.large - before.large;
    }
}

/// A queue's settings, with defaults and inheritance worked out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Terms {
    pub weight: f32,
    pub minimum: Resource,
    pub maximum: Amount,
    pub child_maximum: Option<Amount>,
    pub largest_container: Option<Resource>,
    pub max_running_apps: i32,
    pub am_share: f32,
    pub min_share_timeout: Time,
    pub fair_share_timeout: Time,
    pub fair_share_threshold: f32,
    /// The queue, this one or an ancestor, that forbids preempting from it.
    pub protected_by: Option<QueueId>,
}

impl Queue {
    /// A maximum below the minimum is raised to it.
    pub fn maximum(&self, cluster: &Cluster) -> Resource {
        self.terms.maximum.of(cluster.nodes.total()).componentwise_max(self.terms.minimum)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Queues {
    pub root: QueueId,
    /// In order of creation.
    pub leaves: Vec<QueueId>,
    /// By id. Those that were removed stay here, but are not in `by_path`.
    all: Vec<Queue>,
    by_path: BTreeMap<Name, QueueId>,
}

impl Queues {
    /// Root and `root.default` exist before any file is read.
    pub fn new(cluster: &mut Cluster, file: &Allocations) -> Self {
        let root = cluster.queue_id(ROOT);
        let mut queues = Self { root, leaves: Vec::new(), all: Vec::new(), by_path: BTreeMap::new() };
        queues.add(cluster, file, ROOT, None, false);
        let default = queues.add(cluster, file, DEFAULT_QUEUE, Some(root), true);
        queues[root].dynamic = false;
        queues[default].dynamic = false;
        queues
    }

    pub fn find(&self, path: &str) -> Option<QueueId> {
        self.by_path.get(path).copied()
    }

    /// The queue at this path, or else its nearest ancestor that exists.
    pub fn nearest(&self, path: &str) -> QueueId {
        path_and_ancestors(path).find_map(|path| self.find(path)).unwrap_or(self.root)
    }

    /// Every queue, each parent before its children.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = QueueId> {
        self.by_path.values().copied()
    }

    /// The queue itself, then its ancestors up to root.
    pub fn lineage(&self, queue: QueueId) -> impl Iterator<Item = QueueId> {
        successors(Some(queue), |&queue| self[queue].parent)
    }

    pub fn change_lineage(&mut self, queue: QueueId, change: impl Fn(&mut Queue)) {
        let mut next = Some(queue);
        while let Some(queue) = next {
            change(&mut self[queue]);
            next = self[queue].parent;
        }
    }

    /// Adds to the usage of an application's leaf and its ancestors, which can move each in its order.
    pub fn charge(&mut self, app: AppId, leaf: QueueId, change: Resource) {
        let (mut next, mut member) = (Some(leaf), app.0);
        while let Some(queue) = next {
            self[queue].used += change;
            self[queue].order_cache.invalidate(member);
            (next, member) = (self[queue].parent, queue.0);
        }
    }

    pub fn forget_orders(&mut self) {
        self.all.iter_mut().for_each(|queue| queue.order_cache.invalidate_all());
    }

    /// Whether no application is at or below it.
    pub fn is_empty(&self, queue: QueueId) -> bool {
        let queue = &self[queue];
        queue.running_apps == 0
            && queue.non_runnable.is_empty()
            && queue.children.iter().all(|&child| self.is_empty(child))
    }

    /// Finds a queue, or creates it with its missing ancestors. Those made before a failure stay.
    pub fn ensure(
        &mut self,
        cluster: &mut Cluster,
        file: &Allocations,
        path: &str,
        as_leaf: bool,
    ) -> Result<QueueId, Reason> {
        if path.split('.').nth(MAX_DEPTH).is_some()
            || path.split('.').any(|name| name.is_empty() || name != name.trim())
        {
            return Err(FairReason::BadQueueName { name: path.into() }.into());
        }
        let mut queue = self.nearest(path);
        let missing: Vec<&str> = path_and_ancestors(path).take_while(|path| **path != *self[queue].path).collect();
        for &next in missing.iter().rev() {
            let (policy, parent_policy, is_leaf) = (file.policy(next), self[queue].policy, as_leaf && next == path);
            if self[queue].is_leaf {
                return Err(FairReason::UnderLeaf { leaf: queue }.into());
            } else if !parent_policy.allows_child(policy) {
                return Err(FairReason::PolicyClash { queue: next.into(), policy, parent_policy }.into());
            } else if policy == Policy::Fifo && !is_leaf {
                return Err(FairReason::FifoParent { queue: next.into() }.into());
            }
            queue = self.add(cluster, file, next, Some(queue), is_leaf);
            self.apply_child_maximum(file, queue);
        }
        Ok(queue)
    }

    /// Removes a queue and all below it.
    pub fn remove(&mut self, queue: QueueId) {
        for child in std::mem::take(&mut self[queue].children) {
            self.remove(child);
        }
        self.by_path.remove(&self.all[queue.0].path);
        self.leaves.retain(|&leaf| leaf != queue);
        if let Some(parent) = self[queue].parent {
            self[parent].children.retain(|&child| child != queue);
            self[parent].order_cache.invalidate_all();
        }
    }

    /// Gives every queue its settings from the file. Policies are set apart from this.
    pub fn apply(&mut self, file: &Allocations) {
        for queue in self.ids().collect::<Vec<_>>() {
            self[queue].terms = self.terms(file, queue);
        }
    }

    /// A queue that the file does not declare gets its parent's `maxChildResources`.
    pub fn apply_child_maximum(&mut self, file: &Allocations, queue: QueueId) {
        let maximum = self[queue].parent.and_then(|parent| self[parent].terms.child_maximum);
        if let Some(maximum) = maximum.filter(|_| file.queue(&self[queue].path).is_none()) {
            self[queue].terms.maximum = maximum;
        }
    }

    fn add(
        &mut self,
        cluster: &mut Cluster,
        file: &Allocations,
        path: &str,
        parent: Option<QueueId>,
        is_leaf: bool,
    ) -> QueueId {
        let id = cluster.queue_id(path);
        self.all.resize_with(self.all.len().max(id.0 + 1), Queue::default);
        let (policy, last_at_minimum) = (file.policy(path), cluster.now);
        let path = Name::from(path);
        self.by_path.insert(path.clone(), id);
        self[id] = Queue { path, parent, is_leaf, dynamic: true, policy, last_at_minimum, ..Queue::default() };
        self[id].terms = self.terms(file, id);
        if let Some(parent) = parent {
            self.rank_among_siblings(id, parent);
            self[parent].children.push(id);
            self[parent].order_cache.invalidate_all();
        }
        if is_leaf {
            self.leaves.push(id);
        }
        id
    }

    fn rank_among_siblings(&mut self, new: QueueId, parent: QueueId) {
        for sibling in self[parent].children.clone() {
            if self[sibling].path.encode_utf16().lt(self[new].path.encode_utf16()) {
                self[new].name_rank = self[new].name_rank.max(self[sibling].name_rank + 1);
            } else {
                self[sibling].name_rank += 1;
            }
        }
    }

    fn terms(&self, file: &Allocations, queue: QueueId) -> Terms {
        let unset = QueueSettings::default();
        let own = file.queue(&self[queue].path).unwrap_or(&unset);
        let above_root = Terms {
            min_share_timeout: file.min_share_timeout,
            fair_share_timeout: file.fair_share_timeout,
            fair_share_threshold: file.fair_share_threshold,
            ..Terms::default()
        };
        let parent = self[queue].parent.map_or(above_root, |parent| self[parent].terms);
        Terms {
            weight: own.weight.unwrap_or(1.0),
            minimum: own.minimum.unwrap_or_default(),
            maximum: own.maximum.unwrap_or(file.default_maximum),
            child_maximum: own.child_maximum,
            largest_container: own.largest_container.or(parent.largest_container),
            max_running_apps: own.max_running_apps.unwrap_or(file.default_max_running_apps),
            am_share: own.am_share.unwrap_or(file.default_am_share),
            min_share_timeout: own.min_share_timeout.unwrap_or(parent.min_share_timeout),
            fair_share_timeout: own.fair_share_timeout.unwrap_or(parent.fair_share_timeout),
            fair_share_threshold: own.fair_share_threshold.unwrap_or(parent.fair_share_threshold),
            protected_by: parent.protected_by.or(own.protected.then_some(queue)),
        }
    }
}

impl Index<QueueId> for Queues {
    type Output = Queue;

    fn index(&self, id: QueueId) -> &Queue {
        &self.all[id.0]
    }
}

impl IndexMut<QueueId> for Queues {
    fn index_mut(&mut self, id: QueueId) -> &mut Queue {
        &mut self.all[id.0]
    }
}
