//! Lazy preemption: a selected container is only marked killable, and dies when someone needs its room.

use std::collections::{BTreeMap, BTreeSet};

use super::Capacity;
use super::queue::{QueueRef, ROOT};
use crate::engine::java::HashTable;
use crate::engine::model::{AppId, ContainerId, NodeId, Resource};
use crate::engine::scheduler::{Cluster, Container};
use crate::engine::trace::Ending;
use crate::engine::trace::capacity::CapacityStep;

/// The killable containers of a queue and of those below it.
#[derive(Clone, Debug, Default)]
pub(super) struct KillableInQueue {
    containers: BTreeMap<ContainerId, Resource>,
    total: Resource,
    was_used: bool,
}

impl KillableInQueue {
    pub fn total(&self) -> Resource {
        self.total
    }

    pub fn remove(&mut self, container: ContainerId) {
        self.total -= self.containers.remove(&container).unwrap_or_default();
    }
}

/// On its node a container stays killable until its space is free.
#[derive(Clone, Debug, Default)]
pub(super) struct KillableOnNodes(BTreeMap<NodeId, HashTable<ContainerId>>);

impl KillableOnNodes {
    pub fn on<'a>(&'a self, cluster: &'a Cluster, node: NodeId) -> impl Iterator<Item = &'a Container> {
        self.0.get(&node).into_iter().flat_map(HashTable::iter).filter_map(|&id| cluster.container(id))
    }

    pub fn total(&self, cluster: &Cluster, node: NodeId) -> Resource {
        self.on(cluster, node).map(|container| container.size).sum()
    }

    fn insert(&mut self, cluster: &Cluster, container: &Container) {
        let table = self.0.entry(container.node).or_default();
        let gone: Vec<ContainerId> = table.iter().copied().filter(|&id| cluster.container(id).is_none()).collect();
        for id in gone {
            table.remove(&id);
        }
        table.insert(container.id);
    }
}

/// What the monitor knows. It stops looking when lazy preemption is turned off.
#[derive(Clone, Debug, Default)]
pub(super) struct KillableSeen {
    pub containers: BTreeSet<ContainerId>,
    /// The queues whose totals it follows.
    pub queues: BTreeSet<QueueRef>,
}

impl Capacity {
    pub(super) fn look_at_killable(&self) -> KillableSeen {
        let queues = self.queues.top_down().into_iter().filter(|&queue| self.queues[queue].killable.was_used).collect();
        KillableSeen { containers: self.queues[ROOT].killable.containers.keys().copied().collect(), queues }
    }

    pub(super) fn mark_killable(&mut self, cluster: &mut Cluster, container: &Container) {
        let Container { id, node, size, .. } = *container;
        self.killable.insert(cluster, container);
        let app = &self.apps[id.app];
        if !app.ended && self.queues[app.queue].registered.is_some() {
            self.queues.change_upwards(app.queue, |queue| {
                queue.killable.containers.insert(id, size);
                queue.killable.total += size;
                queue.killable.was_used = true;
            });
        }
        cluster.trace.decide(|| CapacityStep::Killable { container: id, node }.into());
    }

    /// The killable containers that would make room for an ask. Only a leaf below its guarantee may take them.
    pub(super) fn victims_for(
        &self,
        cluster: &Cluster,
        app: AppId,
        node: NodeId,
        size: Resource,
    ) -> Option<Vec<ContainerId>> {
        let leaf = &self.queues[self.apps[app].queue];
        let below_guarantee = match leaf.guarantee.is_zero() {
            true => leaf.cluster_utilisation < leaf.capacities.cluster_share,
            false => self.measure.exceeds(leaf.guarantee, leaf.used),
        };
        let (mut victims, mut room) = (Vec::new(), cluster[node].free());
        for container in self.killable.on(cluster, node).filter(|_| below_guarantee) {
            victims.push(container.id);
            room += container.size;
            if self.measure.fits_in(size, room) {
                return Some(victims);
            }
        }
        None
    }

    /// Unlike any other kill, this does not give the ask of an uncollected container back.
    pub(super) fn kill_lazily(&mut self, cluster: &mut Cluster, victim: ContainerId) {
        cluster.forfeit_request(victim);
        self.take_back(cluster, victim, Ending::Preempted);
    }

    /// Each ancestor that a leaf's growth has taken above its maximum loses killable containers, oldest first.
    pub(super) fn enforce_maximums(&mut self, cluster: &mut Cluster, leaf: QueueRef) {
        let mut queue = leaf;
        while let Some(parent) = self.queues[queue].parent {
            self.enforce_maximum(cluster, parent);
            queue = parent;
        }
    }

    fn enforce_maximum(&mut self, cluster: &mut Cluster, parent: QueueRef) {
        let mut last = None;
        while self.measure.exceeds(self.queues[parent].used, self.queues[parent].maximum) {
            last = self.queues[parent].killable.containers.keys().copied().find(|&id| Some(id) > last);
            let Some(victim) = last else { return };
            if !self.apps[victim.app].ended {
                self.kill_lazily(cluster, victim);
            }
        }
    }
}
