//! Taking a container back for the application that goes first, where the policy's condition holds.

use std::ops::ControlFlow;

use super::Written;
use super::formula::{evaluate, written_out};
use super::order::{Key, compare};
use super::values::{Offer, is_task};
use crate::engine::config::policy::Variable;
use crate::engine::model::{AppId, ContainerId, NodeId, Resource};
use crate::engine::scheduler::single_queue::{Queue, is_full};
use crate::engine::scheduler::{Cluster, ContainerState, Node};
use crate::engine::trace::Step;
use crate::engine::trace::models::ModelReason;

/// Between two finished tasks, an application loses at most this many times the most containers that it has held.
/// Otherwise two applications could take the same room from each other for ever.
const LOSSES_PER_CONTAINER: usize = 2;

impl Written {
    /// Breaks if the node has nothing for others: it is full, or the room that was preempted is not all free yet.
    pub(super) fn serve_claim(&mut self, cluster: &mut Cluster, node: NodeId) -> ControlFlow<()> {
        let Some(app) = self.claims.remove(&node) else { return ControlFlow::Continue(()) };
        let Some((_, request)) = cluster[app].attempt.requests.iter().next() else { return ControlFlow::Continue(()) };
        if !request.size.fits_in(cluster[node].free()) && request.size.fits_in(free_soon(cluster, &cluster[node])) {
            self.claims.insert(node, app);
            let reason = ModelReason::RoomPreempted { for_app: app }.into();
            cluster.trace.note(|| Step::AssignmentEnded { node, reason });
            return ControlFlow::Break(());
        }
        self.assign_to_app(cluster, app, node);
        if is_full(cluster, node) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The newest container of the application that ranks last, for whom it is killed, and the condition written out.
    pub(super) fn pick_victim(&self, queue: &Queue, cluster: &Cluster) -> Option<(ContainerId, AppId, String)> {
        let condition = self.policy.preempt.as_ref()?;
        let order = self.offer(cluster, None).sorted(queue, queue.apps.iter().copied());
        // One at a time: until its room has been taken, the keys are those of a half-made change.
        let is_awaited = |node: &Node| {
            !node.lost
                && self.claims.get(&node.id).is_some_and(|&app| {
                    let request = cluster[app].attempt.requests.iter().next();
                    request.is_some_and(|(_, request)| request.size.fits_in(free_soon(cluster, node)))
                })
        };
        if cluster.nodes.all().iter().any(is_awaited) {
            return None;
        }
        let (first, key) = order.iter().find(|(app, _)| !cluster[*app].attempt.requests.is_empty())?;
        let size = cluster[*first].attempt.requests.iter().next()?.1.size;
        let is_open = |node: &&Node| {
            !node.lost && !cluster[*first].attempt.has_blacklisted(node) && !self.skips(cluster, *first, node.id)
        };
        let nodes = || cluster.nodes.all().iter().filter(is_open);
        if nodes().any(|node| size.fits_in(free_soon(cluster, node))) {
            return None;
        }
        let values = |node: NodeId, victim: AppId| {
            let offer: Offer = self.offer(cluster, Some(node));
            move |it: Variable| offer.of_app(if it.is_victims { victim } else { *first }, it.value)
        };
        let behind: Vec<&(AppId, Key)> = order.iter().filter(|(_, other)| compare(key, other).is_lt()).collect();
        let rank = |app: AppId| behind.iter().position(|(other, _)| *other == app);
        let victims_on = |node: &Node| {
            let may_lose = |id: &&ContainerId| {
                cluster.is_live(**id)
                    && is_task(&cluster[**id])
                    && cluster[**id].since < cluster.now
                    && rank(id.app).is_some()
                    && self.records[&id.app].losses < LOSSES_PER_CONTAINER * self.records[&id.app].most_containers
                    && evaluate(condition, &values(node.id, id.app)) != 0.0
            };
            let victims: Vec<ContainerId> = node.containers.iter().filter(may_lose).copied().collect();
            let room = free_soon(cluster, node) + victims.iter().map(|&id| cluster[id].size).sum();
            // Killing is of no use on a node where it cannot make enough room.
            if size.fits_in(room) { victims } else { Vec::new() }
        };
        // A node that is being cleared is finished first.
        let preference = |&id: &ContainerId| {
            (free_soon(cluster, &cluster[cluster[id].node]).memory(), rank(id.app), cluster[id].since, id.number)
        };
        let victim = nodes().flat_map(victims_on).max_by_key(preference)?;
        let sum = written_out(condition, &values(cluster[victim].node, victim.app));
        Some((victim, *first, sum))
    }
}

/// With the room of containers that have been killed, and that the node has yet to report gone.
fn free_soon(cluster: &Cluster, node: &Node) -> Resource {
    let stopping = node.containers.iter().map(|&id| &cluster[id]).filter(|it| it.state == ContainerState::Stopping);
    node.free() + stopping.map(|container| container.size).sum()
}
