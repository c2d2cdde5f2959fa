//! Multi-node placement, which is off by default: any heartbeat may place containers on any node.

use std::rc::Rc;

use super::apps::AppState;
use super::math::ResourceMath;
use super::nodes::{self, Candidates};
use super::queues::ROOT;
use super::{Capacity, reservations};
use crate::engine::config::Behaviour;
use crate::engine::config::capacity::NodeSorting;
use crate::engine::java::in_hash_order;
use crate::engine::model::{NodeId, SharedSort};
use crate::engine::scheduler::{Cluster, Timer};
use crate::engine::trace::Reason;
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};

/// Reservations are revisited first.
///
/// Hadoop: CapacityScheduler#allocateContainersOnMultiNodes
pub(super) fn candidates(scheduler: &mut Capacity, cluster: &mut Cluster, node: NodeId) -> Result<Candidates, Reason> {
    let (math, root) = (scheduler.queues.math(), &scheduler.queues[ROOT]);
    if !scheduler.queues.has(Behaviour::MultiNodeRevisitsOnlyWhenFull) {
        revisit_reservations(scheduler, cluster);
    } else if root.utilisation.of_guarantee >= 1.0 && root.killable.total().is_zero() {
        let used = math.counted(root.usage.used(cluster[node].partition));
        revisit_reservations(scheduler, cluster);
        return Err(CapacityReason::ClusterFull { used, total: math.counted(math.total) }.into());
    }
    if cluster.nodes.count() > 1 {
        return Ok(Candidates::All);
    }
    if let Some(container) = cluster[node].reservation {
        return Err(CapacityReason::NodeReserved { container }.into());
    }
    let (room, minimum) = (nodes::room_on(scheduler, cluster, node), math.minimum_allocation);
    let has_room = match scheduler.queues.has(Behaviour::LoneNodeGoesByDominantShare) {
        true => !math.exceeds(minimum, room),
        false => math.fits_in(minimum, room),
    };
    if has_room { Ok(Candidates::One(node)) } else { Err(Reason::NodeFull { free: cluster[node].free(), minimum }) }
}

fn revisit_reservations(scheduler: &mut Capacity, cluster: &mut Cluster) {
    for &node in scheduler.node_sorter.in_hash_order().clone().iter() {
        if let Some(reservation) = cluster[node].reservation {
            reservations::revisit(scheduler, cluster, reservation);
        }
    }
}

/// Hadoop: MultiNodeSorter
#[derive(Clone, Debug)]
pub(super) struct NodeSorter {
    sorting: NodeSorting,
    /// The live nodes, in the order in which they joined or were last resized.
    joined: Vec<NodeId>,
    /// The same in hash order and by name, once each has been needed.
    hashed: Option<Rc<[NodeId]>>,
    by_host: Option<Rc<[NodeId]>>,
    /// As of the last sort. It can hold lost nodes, and lack new ones.
    sorted: Rc<[NodeId]>,
}

impl NodeSorter {
    pub fn new(sorting: NodeSorting) -> Self {
        Self { sorting, joined: Vec::new(), hashed: None, by_host: None, sorted: Rc::default() }
    }

    pub fn start(&self, cluster: &mut Cluster) {
        if let NodeSorting::Every(_) = self.sorting {
            cluster.set_timer(cluster.now, Timer::SortNodes(0));
        }
    }

    pub fn add(&mut self, node: NodeId) {
        self.joined.push(node);
        (self.hashed, self.by_host) = (None, None);
    }

    pub fn remove(&mut self, node: NodeId) {
        self.joined.retain(|&other| other != node);
        (self.hashed, self.by_host) = (None, None);
    }

    /// The nodes that each request of an application is tried on. Without a sorting policy that is just one.
    ///
    /// Hadoop: MultiNodeSortingManager#getMultiNodeSortIterator
    pub fn nodes_for(&mut self, cluster: &Cluster, app: &AppState) -> &[NodeId] {
        match if app.attempt.sorts_nodes { self.sorting } else { NodeSorting::Never } {
            NodeSorting::Never => return self.in_hash_order().get(..1).unwrap_or_default(),
            NodeSorting::AtEachUse => self.sort(cluster),
            NodeSorting::Every(_) => {}
        }
        &self.sorted
    }

    /// Hadoop: MultiNodeSorter#reSortClusterNodes
    pub fn on_timer(&mut self, cluster: &mut Cluster, math: ResourceMath) {
        let NodeSorting::Every(interval) = self.sorting else { return };
        cluster.set_timer(cluster.now + interval, Timer::SortNodes(0));
        let first_before = self.sorted.first().copied();
        self.sort(cluster);
        if let Some(&first) = self.sorted.first().filter(|&&first| Some(first) != first_before) {
            let allocated = math.counted(cluster[first].allocated);
            cluster.trace.note(|| CapacityStep::NodesSorted { first, allocated }.into());
        }
    }

    fn in_hash_order(&mut self) -> &Rc<[NodeId]> {
        self.hashed.get_or_insert_with(|| in_hash_order(self.joined.iter().copied()).into())
    }

    /// The least allocated first, and then by name.
    ///
    /// Hadoop: ResourceUsageMultiNodeLookupPolicy
    fn sort(&mut self, cluster: &Cluster) {
        let by_host = self.by_host.get_or_insert_with(|| {
            let mut nodes = self.joined.clone();
            nodes.shared_sort_by(|&a, &b| cluster[a].host.encode_utf16().cmp(cluster[b].host.encode_utf16()));
            nodes.into()
        });
        if !by_host.is_empty() {
            let mut nodes = by_host.to_vec();
            nodes.shared_sort_by_key(|&node| cluster[node].allocated.amounts());
            self.sorted = nodes.into();
        }
    }
}
