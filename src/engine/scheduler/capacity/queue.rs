//! The tree of queues, and the names that they are found by.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::auto_leaves::Managed;
use super::killable::KillableInQueue;
use super::users::Users;
use crate::engine::config::capacity::{Capacities, QueueSettings};
use crate::engine::java;
use crate::engine::model::{AppId, Name, QueueId, Resource};
use crate::engine::scheduler::ordering::OrderCache;
use crate::engine::scheduler::{Cluster, QueueState};
use crate::engine::trace::capacity::CapacityStep;

/// One queue. Unlike a [`QueueId`] it is not reused: a removed queue keeps its running applications apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct QueueRef(pub usize);

pub(super) const ROOT: QueueRef = QueueRef(0);

#[derive(Clone, Debug)]
pub(super) struct Queue {
    pub id: QueueId,
    pub name: Name,
    pub path: Name,
    pub parent: Option<QueueRef>,
    pub children: Vec<QueueRef>,
    /// Places in `children`, the least served first.
    pub order_cache: OrderCache,
    /// For an auto-created leaf, its parent's template.
    pub settings: Rc<QueueSettings>,
    /// The settings as ACLs and lazy preemption know them. They learn of an auto-created leaf only at a refresh.
    pub registered: Option<Rc<QueueSettings>>,
    pub auto_created: bool,
    pub state: QueueState,

    /// As in the settings, with the fractions of absolute resources and of auto-created leaves filled in.
    pub capacities: Capacities,
    pub guarantee: Resource,
    pub maximum: Resource,

    /// Containers and reservations, here and below.
    pub used: Resource,
    pub reserved: Resource,
    pub pending: Resource,
    /// `used` over the guarantee, and over the cluster.
    pub utilisation: f32,
    pub cluster_utilisation: f32,
    pub killable: KillableInQueue,

    /// The unfinished applications below a parent.
    pub apps_below: i32,
    /// The applications, here and below, that `max-parallel-apps` has let through.
    pub parallel_apps: i32,
    pub leaf: Leaf,
    pub managed: Managed,
}

/// What only a leaf has. It is empty on a parent.
#[derive(Clone, Debug, Default)]
pub(super) struct Leaf {
    /// The applications that are offered nodes, in order.
    pub active: Vec<AppId>,
    /// Those that wait for room under the AM limits, in order.
    pub pending: Vec<AppId>,
    /// Those that `max-parallel-apps` holds back, in order of arrival.
    pub held: Vec<AppId>,
    /// `fair` ordering: those whose usage has changed since the last sort.
    pub to_reorder: Vec<AppId>,
    pub users: Users,
    /// The ApplicationMasters of the active applications, whether or not they have a container yet.
    pub ams: Resource,
    pub am_limit: Resource,
    /// What the parent last allowed this leaf. The AM limit is a fraction of it.
    pub recorded_limit: Resource,
    pub max_apps: i32,
    pub max_apps_per_user: i32,
    /// Whether an auto-created leaf has its template's capacity.
    pub entitled: bool,
}

impl Queue {
    pub fn new(id: QueueId, name: Name, path: Name, parent: Option<QueueRef>, settings: &Rc<QueueSettings>) -> Self {
        Self {
            id,
            name,
            path,
            parent,
            children: Vec::new(),
            order_cache: OrderCache::default(),
            settings: settings.clone(),
            registered: None,
            auto_created: false,
            state: if settings.starts_stopped { QueueState::Stopped } else { QueueState::Running },
            capacities: settings.capacities,
            guarantee: Resource::ZERO,
            maximum: Resource::ZERO,
            used: Resource::ZERO,
            reserved: Resource::ZERO,
            pending: Resource::ZERO,
            utilisation: 0.0,
            cluster_utilisation: 0.0,
            killable: KillableInQueue::default(),
            apps_below: 0,
            parallel_apps: 0,
            leaf: Leaf::default(),
            managed: Managed::default(),
        }
    }

    pub fn is_leaf(&self) -> bool {
        self.settings.is_leaf()
    }

    /// Whether anything below has an outstanding ask, be its application active or not.
    pub fn has_pending(&self) -> bool {
        self.pending.memory() > 0
    }

    pub fn set_state(&mut self, cluster: &mut Cluster, state: QueueState) {
        if std::mem::replace(&mut self.state, state) != state {
            let queue = self.id;
            cluster.trace.note(|| match state {
                QueueState::Running => CapacityStep::Restarted { queue }.into(),
                QueueState::Draining => CapacityStep::Draining { queue, apps: self.app_count() }.into(),
                QueueState::Stopped => CapacityStep::Stopped { queue }.into(),
            });
        }
    }

    pub fn app_count(&self) -> i32 {
        let Leaf { active, pending, held, .. } = &self.leaf;
        if self.is_leaf() { (active.len() + pending.len() + held.len()) as i32 } else { self.apps_below }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Queues {
    all: Vec<Queue>,
    by_path: Rc<BTreeMap<Name, QueueRef>>,
    /// `None` where several queues share the name.
    by_name: Rc<BTreeMap<Name, Option<QueueRef>>>,
}

impl Queues {
    /// The queue is not yet among its parent's children, nor can it be found.
    pub fn add(&mut self, queue: Queue) -> QueueRef {
        self.all.push(queue);
        QueueRef(self.all.len() - 1)
    }

    /// How many there have ever been.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// By its full path, or by a name that only one queue has.
    pub fn find(&self, name: &str) -> Option<QueueRef> {
        self.at_path(name).or_else(|| *self.by_name.get(name)?)
    }

    pub fn is_ambiguous(&self, name: &str) -> bool {
        self.by_name.get(name) == Some(&None)
    }

    /// Lets the queue be found.
    pub fn index_name(&mut self, queue: QueueRef) {
        let Queue { name, path, .. } = &self.all[queue.0];
        let same_path = Rc::make_mut(&mut self.by_path).insert(path.clone(), queue);
        let entry = Rc::make_mut(&mut self.by_name).entry(name.clone());
        entry
            .and_modify(|other| *other = other.filter(|&other| Some(other) == same_path).and(Some(queue)))
            .or_insert(Some(queue));
    }

    /// Forgets the names of the queues that are not to be kept.
    pub fn retain_names(&mut self, keep: impl Fn(&Queue) -> bool) {
        let kept: Vec<QueueRef> = self.findable().filter(|&queue| keep(&self[queue])).collect();
        (self.by_path, self.by_name) = Default::default();
        kept.into_iter().for_each(|queue| self.index_name(queue));
    }

    /// The queues that can be found. They are those of the tree, unless a refresh was refused halfway.
    pub fn findable(&self) -> impl Iterator<Item = QueueRef> {
        self.by_path.values().copied()
    }

    pub fn at_path(&self, path: &str) -> Option<QueueRef> {
        self.by_path.get(path).copied()
    }

    pub fn is_in_tree(&self, queue: QueueRef) -> bool {
        self.upwards(queue).all(|queue| self[queue].parent.is_none_or(|parent| self[parent].children.contains(&queue)))
    }

    /// The queues of the tree, each before its children.
    pub fn top_down(&self) -> Vec<QueueRef> {
        self.subtree(ROOT)
    }

    pub fn subtree(&self, top: QueueRef) -> Vec<QueueRef> {
        let (mut found, mut stack) = (Vec::new(), vec![top]);
        while let Some(queue) = stack.pop() {
            found.push(queue);
            stack.extend(self[queue].children.iter().rev());
        }
        found
    }

    /// In hash order of their paths. Of two with the same path, the later stands for both.
    pub fn in_hash_order(&self, queues: impl IntoIterator<Item = QueueRef>) -> Vec<QueueRef> {
        let mut by_path = BTreeMap::new();
        let paths = queues.into_iter().map(|queue| {
            by_path.insert(&self[queue].path, queue);
            &self[queue].path
        });
        java::in_hash_order(paths).into_iter().map(|path| by_path[path]).collect()
    }

    /// The queue, then its parent, and so on up to root.
    pub fn upwards(&self, queue: QueueRef) -> impl Iterator<Item = QueueRef> {
        std::iter::successors(Some(queue), |&queue| self[queue].parent)
    }

    /// The queue's place among its siblings has to be looked at again.
    pub fn invalidate(&mut self, queue: QueueRef) {
        let Some(parent) = self[queue].parent.map(|parent| &mut self[parent]) else { return };
        if let Some(place) = parent.children.iter().position(|&child| child == queue) {
            parent.order_cache.invalidate(place);
        }
    }

    /// Forgets all that earlier heartbeats have found out.
    pub fn forget_walks(&mut self) {
        for queue in &mut self.all {
            queue.order_cache.invalidate_all();
            queue.leaf.users.are_idle = false;
        }
    }

    /// Changes a queue and each of its ancestors. Nothing happens if there is no queue.
    pub fn change_upwards(&mut self, from: impl Into<Option<QueueRef>>, mut change: impl FnMut(&mut Queue)) {
        let mut next = from.into();
        while let Some(queue) = next {
            change(&mut self[queue]);
            next = self[queue].parent;
        }
    }
}

impl Index<QueueRef> for Queues {
    type Output = Queue;

    fn index(&self, queue: QueueRef) -> &Queue {
        &self.all[queue.0]
    }
}

impl IndexMut<QueueRef> for Queues {
    fn index_mut(&mut self, queue: QueueRef) -> &mut Queue {
        &mut self.all[queue.0]
    }
}
