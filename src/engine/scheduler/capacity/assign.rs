//! One application's turn: does it get a container on this node, reserve the node, or wait?

use super::apps::{AppState, Apps};
use super::math::ResourceMath;
use super::multi_node::NodeSorter;
use super::nodes::Candidates;
use super::preemption::KillableOnNodes;
use super::queue_limit::{self, QueueLimit};
use super::queues::{Queue, Queues};
use super::{locality, models, reservations};
use crate::engine::config::Behaviour;
use crate::engine::model::{AppId, ContainerId, Locality, LocalizedRequest, NodeId, RequestKey, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::capacity::CapacityReason;
use crate::engine::trace::{Reason, Step};

/// Decides for one application. It only proposes: `commit.rs` makes the container or the reservation.
///
/// Hadoop: RegularContainerAllocator
pub(super) struct Allocator<'a> {
    queues: &'a Queues,
    apps: &'a Apps,
    killable: &'a KillableOnNodes,
    app: AppId,
    allowance: Allowance,
}

impl<'a> Allocator<'a> {
    pub fn new(
        queues: &'a Queues,
        apps: &'a Apps,
        killable: &'a KillableOnNodes,
        app: AppId,
        allowance: Allowance,
    ) -> Self {
        Self { queues, apps, killable, app, allowance }
    }

    /// Tries the application's requests in order of priority, until one is proposed or ends the turn.
    ///
    /// Hadoop: RegularContainerAllocator#assignContainers
    pub fn assign_to_app(
        &self,
        cluster: &mut Cluster,
        candidates: Candidates,
        node_sorter: &mut NodeSorter,
    ) -> Result<Proposal, Skip> {
        let mut last_key = None;
        while let Some(key) = cluster[self.app].attempt.requests.key_after(last_key) {
            last_key = Some(key);
            let nodes = candidates.for_app(cluster, node_sorter, self.state());
            let reason = match self.assign_request(cluster, key, nodes) {
                Ok(proposal) => return Ok(proposal),
                Err(reason) => reason,
            };
            let skip = self.skip_for(&reason);
            cluster.trace.note(|| Step::AppSkipped { app: self.app, key: Some(key), reason });
            if let Some(skip) = skip {
                return Err(skip);
            }
        }
        Err(Skip::App)
    }

    /// What a refused request costs. With `None`, the application goes on to its next request.
    fn skip_for(&self, reason: &Reason) -> Option<Skip> {
        match reason {
            Reason::Capacity(CapacityReason::NoHeadroom { .. }) => Some(Skip::Leaf),
            Reason::StrictLocality { .. } | Reason::Capacity(CapacityReason::NodesUnsorted) => None,
            Reason::Capacity(CapacityReason::EnoughReserved { .. }) if !self.swaps_reservations() => None,
            // An application that waits for locality or for room does not try its later requests.
            _ => Some(Skip::App),
        }
    }

    /// There is one node, except under multi-node placement. Then the first that has room wins, or else the last.
    ///
    /// Hadoop: RegularContainerAllocator#allocate
    fn assign_request(&self, cluster: &mut Cluster, key: RequestKey, nodes: &[NodeId]) -> Result<Proposal, Reason> {
        let request = cluster[self.app].attempt.requests.anywhere(key).ok_or(Reason::NothingPending)?;
        let mut outcome = Err(CapacityReason::NodesUnsorted.into());
        if nodes.is_empty() && !self.queues.has(Behaviour::LimitsAreCheckedForEachNode) {
            self.check_headroom(cluster, request.size)?;
        }
        let tries_lost = self.queues.has(Behaviour::MultiNodeTriesLostNodes);
        for &node in nodes {
            if cluster[node].lost && !tries_lost {
                continue;
            }
            let opportunity = Opportunity { app: self.app, key, request, node, reservation: None };
            if !self.swaps_reservations() {
                self.check_reservation_count(cluster, opportunity)?;
            }
            self.check_headroom(cluster, request.size)?;
            outcome = self.assign_on_node(cluster, opportunity);
            if outcome.as_ref().is_ok_and(|proposal| !proposal.reserves) {
                break;
            }
        }
        outcome.inspect(|proposal| locality::reset_delay(cluster, &self.leaf().settings.leaf, proposal))
    }

    /// The request must be no larger than what the leaf may still take, plus the reservations that could be swapped.
    ///
    /// Hadoop: RegularContainerAllocator#checkHeadroom
    fn check_headroom(&self, cluster: &Cluster, size: Resource) -> Result<(), Reason> {
        let (math, headroom) = (self.math(), self.allowance.headroom);
        let swappable = if self.swaps_reservations() { cluster[self.app].attempt.reserved } else { Resource::ZERO };
        let fits = match self.queues.has(Behaviour::HeadroomGoesByDominantShare) {
            true => !math.exceeds(size, headroom + swappable),
            false => math.fits_in(size, headroom + swappable),
        };
        if fits {
            return Ok(());
        }
        Err(Reason::from(CapacityReason::NoHeadroom {
            queue: self.leaf().id,
            size: math.counted(size),
            headroom: math.counted(headroom.non_negative()),
            own_maximum: queue_limit::is_own_maximum(self.queues, self.leaf(), self.allowance.queue_limit),
        }))
    }

    /// Hadoop: RegularContainerAllocator#tryAllocateOnNode
    pub fn assign_on_node(&self, cluster: &mut Cluster, opportunity: Opportunity) -> Result<Proposal, Reason> {
        if cluster[self.app].attempt.has_blacklisted(&cluster[opportunity.node]) {
            return Err(Reason::Blacklisted { node: opportunity.node });
        }
        locality::assign_with_delay(cluster, &self.leaf().settings.leaf, opportunity, |cluster, locality| {
            self.allocate_or_reserve(cluster, opportunity, locality)
        })
    }

    /// Allocates if the request fits in the node's free space. If it would fit once more is free, reserves the node.
    ///
    /// Hadoop: RegularContainerAllocator#assignContainer
    fn allocate_or_reserve(
        &self,
        cluster: &Cluster,
        opportunity: Opportunity,
        locality: Locality,
    ) -> Result<Proposal, Reason> {
        let (size, node) = (opportunity.request.size, &cluster[opportunity.node]);
        if !self.math().fits_in(size, node.total) {
            return Err(Reason::LargerThanNode { size, total: node.total });
        }
        let proposal = Proposal::new(opportunity, locality);
        let containers_that_fit = self.math().containers_in(node.free(), size);
        if containers_that_fit > 0 {
            self.allocate(cluster, opportunity, proposal)
        } else if containers_that_fit == 0
            && let Some(victims) = self.killable.to_make_room(cluster, self.math(), self.leaf(), node, size)
        {
            self.allocate(cluster, opportunity, Proposal { victims, ..proposal })
        } else {
            self.reserve(cluster, opportunity, proposal)
        }
    }

    /// An application that is at a limit, or has reserved all that it may, pays with one of its reservations.
    fn allocate(&self, cluster: &Cluster, opportunity: Opportunity, proposal: Proposal) -> Result<Proposal, Reason> {
        if opportunity.reservation.is_some() || !self.swaps_reservations() {
            return Ok(proposal);
        }
        let to_release = match self.amount_over_limit(proposal.size) {
            Some(amount) => amount,
            None if self.check_reservation_count(cluster, opportunity).is_err() => proposal.size,
            None => return Ok(proposal),
        };
        let swap = reservations::find_to_swap(cluster, self.math(), opportunity, to_release)?;
        Ok(Proposal { swap: Some(swap), ..proposal })
    }

    /// A reservation is renewed without a check. A new one needs an application that is within its limits.
    fn reserve(&self, cluster: &Cluster, opportunity: Opportunity, proposal: Proposal) -> Result<Proposal, Reason> {
        if opportunity.reservation.is_none() {
            let (size, free) = (self.math().counted(proposal.size), self.math().counted(cluster[proposal.node].free()));
            models::check_may_reserve(cluster, size, free)?;
            self.check_reservation_count(cluster, opportunity)?;
            if self.swaps_reservations() && self.amount_over_limit(proposal.size).is_some() {
                return Err(CapacityReason::MayNotReserve { size, free: free.non_negative() }.into());
            }
        }
        Ok(Proposal { reserves: true, ..proposal })
    }

    /// How far the container would take the leaf past its limit, or the user is past theirs, whichever is more.
    fn amount_over_limit(&self, size: Resource) -> Option<Resource> {
        let amount = self.math().max(size - self.allowance.headroom, self.allowance.user_excess);
        self.math().any_positive(amount).then_some(amount)
    }

    fn check_reservation_count(&self, cluster: &Cluster, opportunity: Opportunity) -> Result<(), Reason> {
        reservations::check_count(cluster, self.math(), self.leaf(), self.state(), opportunity)
    }

    /// `reservations-continue-look-all-nodes`, which is on by default.
    fn swaps_reservations(&self) -> bool {
        self.leaf().settings.swaps_reservations
    }

    fn math(&self) -> ResourceMath {
        self.queues.math()
    }

    fn state(&self) -> &AppState {
        &self.apps[self.app]
    }

    fn leaf(&self) -> &Queue {
        &self.queues[self.state().queue]
    }
}

/// What the checks of the queue and user limits have left an application.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    /// The most that the leaf may hold, and how much of that is left.
    queue_limit: Resource,
    headroom: Resource,
    /// How far the user is above the user limit.
    user_excess: Resource,
}

impl Allowance {
    pub fn new(limit: QueueLimit, user_excess: Resource) -> Self {
        Self { queue_limit: limit.allowed_by_parent(), headroom: limit.headroom(), user_excess }
    }

    pub fn whole_cluster(math: ResourceMath) -> Self {
        Self { queue_limit: math.total, headroom: math.total, user_excess: Resource::ZERO }
    }
}

/// Whose turn is over when an application proposes nothing.
///
/// Hadoop: AllocationState
#[derive(Clone, Copy, Debug)]
pub(super) enum Skip {
    App,
    /// The request is larger than the leaf's headroom. The applications behind it wait too, even with smaller ones.
    Leaf,
}

/// A scheduling opportunity: one request, considered for one node.
#[derive(Clone, Copy)]
pub(super) struct Opportunity {
    pub app: AppId,
    pub key: RequestKey,
    pub request: LocalizedRequest,
    pub node: NodeId,
    /// The reservation that the request holds on this node.
    pub reservation: Option<ContainerId>,
}

/// An allocation or a reservation that has yet to be committed.
///
/// Hadoop: ContainerAllocationProposal
#[derive(Clone, Debug)]
pub(super) struct Proposal {
    pub app: AppId,
    pub key: RequestKey,
    pub node: NodeId,
    pub size: Resource,
    pub locality: Locality,
    /// The request does not fit yet, so the node is to be reserved.
    pub reserves: bool,
    /// The reservation that is being fulfilled or renewed.
    pub reservation: Option<ContainerId>,
    /// The node whose reservation is given up in exchange.
    pub swap: Option<NodeId>,
    /// Lazy preemption: the killable containers that make room.
    pub victims: Vec<ContainerId>,
}

impl Proposal {
    fn new(opportunity: Opportunity, locality: Locality) -> Self {
        let Opportunity { app, key, request, node, reservation } = opportunity;
        let size = request.size;
        Self { app, key, node, size, locality, reserves: false, reservation, swap: None, victims: Vec::new() }
    }
}
