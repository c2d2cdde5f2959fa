//! Multi-node placement: any heartbeat may place containers on any node.

use std::rc::Rc;

use super::Capacity;
use super::heartbeat::Offer;
use super::queue::ROOT;
use crate::engine::config::capacity::NodeSorting;
use crate::engine::java::in_hash_order;
use crate::engine::model::{AppId, NodeId};
use crate::engine::scheduler::{Cluster, Timer};
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};
use crate::engine::trace::{Reason, Step};

#[derive(Clone, Debug, Default)]
pub(super) struct NodeOrders {
    /// The live nodes, in the order in which they joined or were last resized.
    joined: Vec<NodeId>,
    /// The same in hash order and by name, once each has been needed.
    hashed: Option<Rc<[NodeId]>>,
    by_host: Option<Rc<[NodeId]>>,
    /// Least allocated first, as of the last sort. It can hold lost nodes, and lack new ones.
    sorted: Rc<[NodeId]>,
}

impl NodeOrders {
    pub fn join(&mut self, node: NodeId) {
        self.joined.push(node);
        (self.hashed, self.by_host) = (None, None);
    }

    pub fn leave(&mut self, node: NodeId) {
        self.joined.retain(|&other| other != node);
        (self.hashed, self.by_host) = (None, None);
    }

    fn hashed(&mut self) -> Rc<[NodeId]> {
        self.hashed.get_or_insert_with(|| in_hash_order(self.joined.iter().copied()).into()).clone()
    }

    fn sort(&mut self, cluster: &Cluster) {
        let load = |node: &NodeId| (cluster[*node].allocated.memory(), cluster[*node].allocated.vcores());
        let by_host = self.by_host.get_or_insert_with(|| {
            let mut nodes = self.joined.clone();
            nodes.sort_by(|&a, &b| cluster[a].host.encode_utf16().cmp(cluster[b].host.encode_utf16()));
            nodes.into()
        });
        if !by_host.is_empty() {
            let mut nodes = by_host.to_vec();
            nodes.sort_by_key(load);
            self.sorted = nodes.into();
        }
    }
}

impl Capacity {
    /// Reservations are revisited only while the cluster is full, and then nothing new is placed.
    pub(super) fn offer_all_nodes(&mut self, cluster: &mut Cluster, node: NodeId) -> Option<Offer> {
        let (measure, root) = (self.measure, &self.queues[ROOT]);
        let (free, minimum) = (cluster[node].free(), self.startup.minimum_allocation);
        let reason = if root.utilisation >= 1.0 && root.killable.total().is_zero() {
            let (used, total) = (measure.counted(root.used), measure.counted(measure.whole));
            for &other in self.node_orders.hashed().iter() {
                if let Some(reservation) = cluster[other].reservation {
                    self.revisit_reservation(cluster, reservation);
                }
            }
            CapacityReason::ClusterFull { used, total }.into()
        } else if cluster.nodes.count() > 1 {
            return Some(Offer::AllNodes);
        } else if let Some(container) = cluster[node].reservation {
            CapacityReason::NodeReserved { container }.into()
        } else if measure.exceeds(minimum, free + self.killable.total(cluster, node)) {
            Reason::NodeFull { free, minimum }
        } else {
            return Some(Offer::Node(node));
        };
        cluster.trace.note(|| Step::AssignmentEnded { node, reason });
        None
    }

    /// The nodes that each key of an application is offered. Without a sorting policy that is just one.
    pub(super) fn nodes_for(&mut self, cluster: &Cluster, app: AppId) -> Rc<[NodeId]> {
        let sorting = if self.apps[app].sorts_nodes { self.startup.node_sorting } else { NodeSorting::Never };
        match sorting {
            NodeSorting::Never => return self.node_orders.hashed().iter().copied().take(1).collect(),
            NodeSorting::AtEachUse => self.node_orders.sort(cluster),
            NodeSorting::Every(_) => {}
        }
        self.node_orders.sorted.clone()
    }

    pub(super) fn start_node_sorter(&self, cluster: &mut Cluster) {
        if let NodeSorting::Every(_) = self.startup.node_sorting {
            cluster.wake_at(cluster.now, Timer::SortNodes(0));
        }
    }

    pub(super) fn wake_node_sorter(&mut self, cluster: &mut Cluster) {
        let NodeSorting::Every(interval) = self.startup.node_sorting else { return };
        cluster.wake_at(cluster.now + interval, Timer::SortNodes(0));
        let before = self.node_orders.sorted.first().copied();
        self.node_orders.sort(cluster);
        if let Some(&first) = self.node_orders.sorted.first().filter(|&&first| Some(first) != before) {
            let allocated = self.measure.counted(cluster[first].allocated);
            cluster.trace.note(|| CapacityStep::NodesSorted { first, allocated }.into());
        }
    }
}
