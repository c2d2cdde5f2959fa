//! The last check of a proposal, and its booking.

use super::Capacity;
use super::placement::Proposal;
use super::users::Among;
use crate::engine::model::{AppId, ContainerId, NodeId, RequestKey, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::Reason;
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};

/// With no limit per heartbeat, Hadoop would repeat a refused proposal for ever.
const MAX_REFUSALS: u32 = 1000;

/// The refused proposals of one heartbeat. Each counts against its limits, and is usually made again at once.
#[derive(Default)]
pub(super) struct Refusals {
    count: u32,
    last: Option<(AppId, RequestKey, NodeId)>,
    steps_so_far: usize,
}

impl Refusals {
    /// Counts a refusal, and takes back the steps of a walk that only repeated the one before.
    pub fn follow(&mut self, cluster: &mut Cluster, proposal: &Proposal, is_booked: bool) {
        let refused = (!is_booked).then_some((proposal.app, proposal.key, proposal.node));
        self.count += u32::from(!is_booked);
        // A refused swap can still drop its reservation, which has to be told.
        if std::mem::replace(&mut self.last, refused) == refused
            && !is_booked
            && proposal.swap.is_none()
            && proposal.victims.is_empty()
        {
            cluster.trace.steps.truncate(self.steps_so_far);
        }
        self.steps_so_far = cluster.trace.steps.len();
    }

    pub fn are_endless(&self) -> bool {
        self.count >= MAX_REFUSALS
    }
}

impl Capacity {
    /// False if the proposal is refused.
    pub(super) fn commit(&mut self, cluster: &mut Cluster, proposal: &Proposal) -> bool {
        let Err(reason) = self.try_commit(cluster, proposal) else { return true };
        cluster.trace.note(|| CapacityStep::ProposalRefused { app: proposal.app, node: proposal.node, reason }.into());
        false
    }

    pub(super) fn try_commit(&mut self, cluster: &mut Cluster, proposal: &Proposal) -> Result<(), Reason> {
        let proposed = proposal.node;
        // Multi-node placement can propose a lost node, which stands for the live one of the same name.
        let live = match &cluster[proposed] {
            lost if lost.lost => cluster.nodes.named(&lost.host).filter(|node| !node.lost).map(|node| node.id),
            _ => Some(proposed),
        };
        let checked = live.ok_or(Reason::NodeLost).and_then(|node| self.check(cluster, proposal, node).map(|()| node));
        if checked.is_ok() || live.is_none() {
            self.make_room(cluster, proposal);
        }
        checked.map(|node| self.book(cluster, proposal, node))
    }

    fn check(&mut self, cluster: &Cluster, proposal: &Proposal, node: NodeId) -> Result<(), Reason> {
        let mut freed = Resource::ZERO;
        for container in self.known_victims(proposal) {
            if !cluster.is_live(container) {
                return Err(CapacityReason::RoomNotFreeYet { container }.into());
            }
            freed += cluster[container].size;
        }
        if let Some(container) = cluster[node].reservation.filter(|&held| Some(held) != proposal.reservation) {
            return Err(CapacityReason::NodeReserved { container }.into());
        }
        let (size, free) = (proposal.size, cluster[node].free());
        if !proposal.reserves && !self.measure.fits_in(size, free + freed) {
            return Err(Reason::DoesNotFit { size, free });
        }
        if !proposal.reserves
            && !cluster[proposal.app].attempt.requests.wants(proposal.key, &cluster[node], proposal.locality)
        {
            return Err(Reason::NodeLost);
        }
        if proposal.reservation.is_some() {
            return Ok(());
        }
        let swapped = proposal.swap.and_then(|other| cluster[other].reservation);
        self.check_queues(proposal, freed + swapped.map_or(Resource::ZERO, |held| cluster[held].size))
    }

    /// Unlike the walk, this holds every component that counts to each maximum.
    fn check_queues(&mut self, proposal: &Proposal, released: Resource) -> Result<(), Reason> {
        let (measure, app) = (self.measure, proposal.app);
        let (leaf, user) = (self.apps[app].queue, self.apps[app].user);
        let limit = self.user_limit(leaf, user, Among::Active);
        if measure.exceeds(self.queues[leaf].leaf.users.used_by(user) - released, limit) {
            return Err(self.user_at_limit(leaf, app));
        }
        let mut queues = self.queues.upwards(leaf).map(|queue| &self.queues[queue]);
        match queues.find(|queue| !measure.fits_in(queue.used + proposal.size - released, queue.maximum)) {
            None => Ok(()),
            Some(queue) => {
                let [used, size, maximum] =
                    [queue.used, proposal.size, queue.maximum].map(|amount| measure.counted(amount));
                Err(CapacityReason::AboveMaximum { queue: queue.id, used, size, maximum }.into())
            }
        }
    }

    /// Hadoop loses sight of a victim once its application has ended.
    fn known_victims(&self, proposal: &Proposal) -> impl Iterator<Item = ContainerId> {
        proposal.victims.iter().copied().filter(|victim| !self.apps[victim.app].ended)
    }

    /// As in Hadoop, a victim in the proposer's own leaf lives on, though its room is given away.
    fn make_room(&mut self, cluster: &mut Cluster, proposal: &Proposal) {
        for &victim in &proposal.victims {
            if self.apps[victim.app].queue != self.apps[proposal.app].queue {
                self.kill_lazily(cluster, victim);
            }
        }
        if let Some(other) = proposal.swap {
            self.drop_reservation(cluster, other, CapacityReason::Swapped { node: proposal.node }.into());
        }
    }

    /// A reservation counts as usage from the start, so fulfilling it charges nothing more.
    fn book(&mut self, cluster: &mut Cluster, proposal: &Proposal, node: NodeId) {
        let Proposal { app, key, size, locality, reserves, reservation, .. } = *proposal;
        let leaf = self.apps[app].queue;
        let id = reservation.unwrap_or_else(|| cluster.next_container_id(app));
        if reserves {
            cluster.reserve(id, node, key, size);
            self.queues.change_upwards(leaf, |queue| queue.reserved += size);
        } else {
            let change = cluster.grant(id, node, key, size, locality);
            self.book_requests(app, change);
        }
        if reserves || reservation.is_some() {
            self.apps[app].renewals.remove(&key);
        }
        if reservation.is_some() {
            self.queues.change_upwards(leaf, |queue| queue.reserved -= size);
        } else {
            self.usage_changed(app);
            self.charge(leaf, app, size);
            self.enforce_maximums(cluster, leaf);
        }
    }
}
