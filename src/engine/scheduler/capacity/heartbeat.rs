//! One heartbeat: walk down the queues, least served first, to one proposal at a time.

use super::Capacity;
use super::commit::Refusals;
use super::order::{compare_queues, insert_sorted, search_cost};
use super::placement::{Limits, Proposal};
use super::queue::{QueueRef, ROOT};
use crate::engine::model::{ContainerId, Locality, NodeId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::capacity::CapacityReason;
use crate::engine::trace::{Reason, Step};

/// The nodes on offer: the one that beat or, under multi-node placement, all of them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Offer {
    Node(NodeId),
    AllNodes,
}

/// Why a queue or an application proposed nothing.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pass {
    Nothing,
    /// An ask was larger than this headroom, which is kept from the siblings that follow.
    Blocked(Resource),
}

impl Capacity {
    pub(super) fn heartbeat(&mut self, cluster: &mut Cluster, node: NodeId) {
        self.remind(cluster, node);
        if let Some(held) = cluster[node].reservation.filter(|_| cluster.models.all_or_nothing) {
            let [needed, free] = [cluster[held].size, cluster[node].free()].map(|amount| self.measure.counted(amount));
            self.drop_reservation(cluster, node, Reason::WouldReserve { needed, free });
        }
        if cluster.models.work.asynchronous.is_some() {
            return self.leave_to_threads(cluster, node);
        }
        let (mut proposals, mut off_switch) = (0, 0);
        let mut refusals = Refusals::default();
        while let Some(proposal) = self.next_proposal(cluster, node) {
            let is_booked = self.commit(cluster, &proposal);
            refusals.follow(cluster, &proposal, is_booked);
            proposals += 1;
            off_switch += i32::from(proposal.locality == Locality::Any);
            let reason = if proposal.reserves || refusals.are_endless() {
                return;
            } else if proposals >= self.startup.max_per_heartbeat {
                CapacityReason::HeartbeatLimit { limit: proposals }
            } else if off_switch >= self.settings.max_off_switch_per_heartbeat {
                CapacityReason::OffSwitchLimit { limit: off_switch }
            } else {
                continue;
            };
            return cluster.trace.note(|| Step::AssignmentEnded { node, reason: reason.into() });
        }
    }

    fn next_proposal(&mut self, cluster: &mut Cluster, node: NodeId) -> Option<Proposal> {
        let offer = if self.startup.multi_node {
            self.offer_all_nodes(cluster, node)?
        } else {
            self.offer_node(cluster, node)?
        };
        if !self.queues[ROOT].has_pending() {
            cluster.trace.note(|| Step::AssignmentEnded { node, reason: Reason::NothingPending });
            return None;
        }
        self.offer_to_parent(cluster, ROOT, offer, self.measure.whole).ok()
    }

    /// A reserved node serves its reservation and nothing else. A full node is not offered.
    pub(super) fn offer_node(&mut self, cluster: &mut Cluster, node: NodeId) -> Option<Offer> {
        if let Some(reservation) = cluster[node].reservation {
            self.revisit_reservation(cluster, reservation);
            return None;
        }
        if !self.has_room(cluster, node) {
            let (free, minimum) = (cluster[node].free(), self.startup.minimum_allocation);
            cluster.trace.note(|| Step::AssignmentEnded { node, reason: Reason::NodeFull { free, minimum } });
            return None;
        }
        Some(Offer::Node(node))
    }

    pub(super) fn has_room(&self, cluster: &Cluster, node: NodeId) -> bool {
        let room = cluster[node].free() + self.killable.total(cluster, node);
        self.measure.containers_in(room, self.startup.minimum_allocation) > 0
    }

    pub(super) fn offer_to_parent(
        &mut self,
        cluster: &mut Cluster,
        parent: QueueRef,
        offer: Offer,
        limit: Resource,
    ) -> Result<Proposal, Pass> {
        self.queue_headroom(cluster, parent, limit, self.queues[parent].reserved)?;
        let first = self.walk.len();
        self.sort_asking_children(cluster, parent);
        let (mut outcome, mut blocked) = (Err(Pass::Nothing), Resource::ZERO);
        for position in first..self.walk.len() {
            let child = self.walk[position];
            if self.is_shut_out(cluster, parent, child, limit - blocked) {
                continue;
            }
            let limit = self.child_limit(parent, child, limit - blocked);
            let answer = match self.queues[child].is_leaf() {
                true => self.offer_to_leaf(cluster, child, offer, limit),
                false => self.offer_to_parent(cluster, child, offer, limit),
            };
            match answer {
                Err(Pass::Nothing) => {}
                Err(Pass::Blocked(headroom)) => {
                    blocked += self.measure.max(headroom, Resource::ZERO);
                    outcome = Err(Pass::Blocked(blocked));
                }
                proposal => {
                    outcome = proposal;
                    break;
                }
            }
        }
        self.walk.truncate(first);
        outcome
    }

    /// Appends them to the walk.
    fn sort_asking_children(&mut self, cluster: &mut Cluster, parent: QueueRef) {
        if self.has_kept_order(cluster, parent) {
            return self.walk_in_kept_order(parent);
        }
        let (queues, first) = (&self.queues, self.walk.len());
        let by_priority = queues[parent].settings.orders_by_priority;
        for &child in queues[parent].children.iter().filter(|&&child| queues[child].has_pending()) {
            insert_sorted(&mut self.walk, first, child, |a, b| compare_queues(&queues[a], &queues[b], by_priority).0);
        }
        cluster.meter.comparisons += (0..self.walk.len() - first).map(search_cost).sum::<u64>();
        self.report_queue_order(cluster, parent);
    }

    fn offer_to_leaf(
        &mut self,
        cluster: &mut Cluster,
        leaf: QueueRef,
        offer: Offer,
        limit: Resource,
    ) -> Result<Proposal, Pass> {
        cluster.meter.comparisons += self.reorder_apps(cluster, leaf);
        if self.passes_as_before(cluster, leaf, limit) {
            return Err(Pass::Nothing);
        }
        self.report_app_order(cluster, leaf);
        let (mut headroom, mut has_room) = (Resource::ZERO, false);
        for position in 0..self.queues[leaf].leaf.active.len() {
            let app = self.queues[leaf].leaf.active[position];
            // Room that hangs on one application's reservations says nothing about the next.
            if !has_room {
                let reserved = cluster[app].attempt.reserved;
                headroom = self.queue_headroom(cluster, leaf, limit, reserved)?;
                has_room = reserved.is_zero() || !self.queues[leaf].settings.swaps_reservations;
            }
            let Some(user_excess) = self.user_excess(cluster, leaf, app, limit) else { continue };
            match self.offer_to_app(cluster, app, offer, Limits { limit, headroom, user_excess }) {
                Err(Pass::Nothing) => {}
                outcome => return outcome,
            }
        }
        self.remember_if_idle(cluster, leaf);
        Err(Pass::Nothing)
    }

    /// What a queue may still take. One at its limit goes on only if giving up reservations would bring it below.
    fn queue_headroom(
        &self,
        cluster: &mut Cluster,
        queue: QueueRef,
        limit: Resource,
        reserved: Resource,
    ) -> Result<Resource, Pass> {
        let (measure, this) = (self.measure, &self.queues[queue]);
        let limit = measure.min(this.maximum, limit);
        let used = if this.is_leaf() { this.used } else { this.used - this.killable.total() };
        let could_swap = this.settings.swaps_reservations && measure.exceeds(limit, used - reserved);
        if measure.exceeds(limit, used) || could_swap {
            return Ok(limit - used);
        }
        cluster.trace.note(|| {
            let own_maximum = self.is_own_maximum(queue, limit);
            let (queue, used, limit) = (this.id, measure.counted(used), measure.counted(limit));
            Step::QueueSkipped {
                queue,
                reason: CapacityReason::QueueAtLimit { queue, used, limit, own_maximum }.into(),
            }
        });
        Err(Pass::Nothing)
    }

    /// Whether a limit comes from the queue's own setting, and not from what others have left.
    pub(super) fn is_own_maximum(&self, queue: QueueRef, limit: Resource) -> bool {
        let this = &self.queues[queue];
        let is_set = this.parent.is_some_and(|parent| self.measure.exceeds(self.queues[parent].maximum, this.maximum));
        is_set && !self.measure.exceeds(self.round_down(this.maximum), limit)
    }

    /// Fulfils a reservation, renews it, or drops it if nobody wants it. No queue or user limit is checked.
    pub(super) fn revisit_reservation(&mut self, cluster: &mut Cluster, container: ContainerId) {
        if let Some(proposal) = self.propose_for_reservation(cluster, container) {
            self.commit(cluster, &proposal);
        }
    }

    /// `None` if the reservation is renewed or dropped instead.
    pub(super) fn propose_for_reservation(
        &mut self,
        cluster: &mut Cluster,
        container: ContainerId,
    ) -> Option<Proposal> {
        let held = cluster[container];
        let (app, node) = (container.app, held.node);
        if cluster[app].attempt.requests.anywhere(held.key).is_none() {
            self.drop_reservation(cluster, node, Reason::NoLongerWanted);
            return None;
        }
        let reason = match self.offer_to_reservation(cluster, &held) {
            Ok(proposal) if proposal.reserves => {
                *self.apps[app].renewals.entry(held.key).or_default() += 1;
                Reason::DoesNotFit { size: proposal.size, free: cluster[node].free() }
            }
            Ok(proposal) => return Some(proposal),
            Err(reason) => reason,
        };
        cluster.trace.note(|| Step::StillReserved { container, node, reason });
        None
    }
}
