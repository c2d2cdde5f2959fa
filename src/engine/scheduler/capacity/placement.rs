//! Offering a node to one application: its keys in order, each as near to its data as the delay demands.

use super::Capacity;
use super::heartbeat::{Offer, Pass};
use crate::engine::model::{AppId, ContainerId, Locality, LocalizedRequest, NodeId, RequestKey, Resource};
use crate::engine::scheduler::{Cluster, Container};
use crate::engine::trace::capacity::CapacityReason;
use crate::engine::trace::{Reason, Step};

/// A grant or a reservation that has yet to pass the last check.
#[derive(Clone, Debug)]
pub(super) struct Proposal {
    pub app: AppId,
    pub key: RequestKey,
    pub node: NodeId,
    pub size: Resource,
    pub locality: Locality,
    /// The ask does not fit yet, so the node is to be held.
    pub reserves: bool,
    /// The reservation that is being fulfilled or renewed.
    pub reservation: Option<ContainerId>,
    /// The node whose reservation is given up in exchange.
    pub swap: Option<NodeId>,
    /// Lazy preemption: the killable containers that make room.
    pub victims: Vec<ContainerId>,
}

/// What the walk down the queues found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The most that the leaf may hold, and how much of that is left.
    pub limit: Resource,
    pub headroom: Resource,
    /// How far the user is above the user limit.
    pub user_excess: Resource,
}

/// One key's ask, being offered one node.
#[derive(Clone, Copy)]
struct Chance {
    app: AppId,
    key: RequestKey,
    request: LocalizedRequest,
    node: NodeId,
    limits: Limits,
    reservation: Option<ContainerId>,
}

impl Capacity {
    pub(super) fn offer_to_app(
        &mut self,
        cluster: &mut Cluster,
        app: AppId,
        offer: Offer,
        limits: Limits,
    ) -> Result<Proposal, Pass> {
        let mut key = None;
        while let Some(next) = cluster[app].attempt.requests.key_after(key) {
            key = Some(next);
            let reason = match self.offer_to_key(cluster, app, next, offer, limits) {
                Ok(proposal) => return Ok(proposal),
                Err(reason) => reason,
            };
            let pass = match &reason {
                Reason::StrictLocality { .. } | Reason::Capacity(CapacityReason::NodesUnsorted) => None,
                Reason::Capacity(CapacityReason::EnoughReserved { .. }) if !self.swaps_reservations(app) => None,
                Reason::Capacity(CapacityReason::NoHeadroom { .. }) => Some(Pass::Blocked(limits.headroom)),
                // An application that waits for locality or for room does not try its later keys.
                _ => Some(Pass::Nothing),
            };
            cluster.trace.note(|| Step::AppSkipped { app, key, reason });
            pass.map_or(Ok(()), Err)?;
        }
        Err(Pass::Nothing)
    }

    /// Among several nodes the first that can grant wins. Otherwise the last one's answer stands.
    fn offer_to_key(
        &mut self,
        cluster: &mut Cluster,
        app: AppId,
        key: RequestKey,
        offer: Offer,
        limits: Limits,
    ) -> Result<Proposal, Reason> {
        let request = cluster[app].attempt.requests.anywhere(key).ok_or(Reason::NothingPending)?;
        let several;
        let nodes = match &offer {
            Offer::Node(node) => std::slice::from_ref(node),
            Offer::AllNodes => {
                several = self.nodes_for(cluster, app);
                &several[..]
            }
        };
        let mut answer = Err(CapacityReason::NodesUnsorted.into());
        for &node in nodes {
            let chance = Chance { app, key, request, node, limits, reservation: None };
            self.check_limits(cluster, chance)?;
            answer = self.take_chance(cluster, chance);
            if answer.as_ref().is_ok_and(|proposal| !proposal.reserves) {
                break;
            }
        }
        let proposal = answer?;
        let rack_resets = self.queues[self.apps[app].queue].settings.leaf.rack_resets_delay;
        if proposal.locality == Locality::Node || (proposal.locality == Locality::Rack && rack_resets) {
            cluster[app].attempt.opportunities.remove(&key);
        }
        Ok(proposal)
    }

    pub(super) fn offer_to_reservation(&self, cluster: &mut Cluster, held: &Container) -> Result<Proposal, Reason> {
        let (app, whole) = (held.id.app, self.measure.whole);
        let request = cluster[app].attempt.requests.anywhere(held.key).ok_or(Reason::NoLongerWanted)?;
        let limits = Limits { limit: whole, headroom: whole, user_excess: Resource::ZERO };
        let request = LocalizedRequest { size: held.size, ..request };
        self.take_chance(
            cluster,
            Chance { app, key: held.key, request, node: held.node, limits, reservation: Some(held.id) },
        )
    }

    fn check_limits(&self, cluster: &Cluster, chance: Chance) -> Result<(), Reason> {
        let Chance { app, request, limits, .. } = chance;
        let (measure, leaf) = (self.measure, self.apps[app].queue);
        let swappable = if self.swaps_reservations(app) {
            cluster[app].attempt.reserved
        } else {
            self.check_reservation_quota(cluster, chance)?;
            Resource::ZERO
        };
        if measure.exceeds(request.size, limits.headroom + swappable) {
            let (size, headroom) = (measure.counted(request.size), measure.counted(limits.headroom.non_negative()));
            let (queue, own_maximum) = (self.queues[leaf].id, self.is_own_maximum(leaf, limits.limit));
            return Err(CapacityReason::NoHeadroom { queue, size, headroom, own_maximum }.into());
        }
        Ok(())
    }

    /// Each offer counts as a chance, unless the node is blacklisted or strict locality rules it out.
    fn take_chance(&self, cluster: &mut Cluster, chance: Chance) -> Result<Proposal, Reason> {
        let Chance { app, key, node, .. } = chance;
        if cluster[app].attempt.has_blacklisted(&cluster[node]) {
            return Err(Reason::Blacklisted { node });
        }
        let count = cluster[app].attempt.opportunities.entry(key).or_default();
        let before = std::mem::replace(count, count.saturating_add(1));
        let answer = self.place_nearest(cluster, chance, before.saturating_add(1));
        if chance.reservation.is_none() && matches!(answer, Err(Reason::StrictLocality { .. })) {
            cluster[app].attempt.opportunities.insert(key, before);
        }
        answer
    }

    /// Delay scheduling: on the host at once, on its rack after some missed chances, and anywhere after others.
    fn place_nearest(&self, cluster: &Cluster, chance: Chance, missed: u32) -> Result<Proposal, Reason> {
        let Chance { app, key, request, node, .. } = chance;
        let requests = &cluster[app].attempt.requests;
        let mut nearer_refusal = None;
        if let Some(on_rack) = requests.at(key, &cluster[node].rack).filter(|request| request.count > 0) {
            if requests.count_at(key, &cluster[node].host) > 0 {
                match self.fit(cluster, chance, Locality::Node) {
                    Err(reason) => nearer_refusal = Some(reason),
                    proposal => return proposal,
                }
            }
            if !on_rack.relax {
                return Err(Reason::StrictLocality { node });
            }
            match self
                .wait_for(cluster, chance, Locality::Rack, missed)
                .and_then(|()| self.fit(cluster, chance, Locality::Rack))
            {
                Err(reason) => nearer_refusal = nearer_refusal.or(Some(reason)),
                proposal => return proposal,
            }
        }
        if !request.relax {
            return Err(Reason::StrictLocality { node });
        }
        self.wait_for(cluster, chance, Locality::Any, missed).map_err(|reason| nearer_refusal.unwrap_or(reason))?;
        self.fit(cluster, chance, Locality::Any)
    }

    fn wait_for(&self, cluster: &Cluster, chance: Chance, next: Locality, missed: u32) -> Result<(), Reason> {
        let settings = &self.queues[self.apps[chance.app].queue].settings.leaf;
        let (nodes, places) = (cluster.nodes.count() as i32, cluster[chance.app].attempt.requests.places(chance.key));
        let delay = match next {
            Locality::Rack => settings.node_delay,
            _ if chance.reservation.is_some() || places == 1 => return Ok(()),
            _ if settings.extra_rack_delay >= 0 => settings.node_delay.wrapping_add(settings.extra_rack_delay),
            _ => (chance.request.count as f32 * ((places - 1) as f32 / nodes as f32).min(1.0)) as i32,
        };
        let needed = delay.min(nodes).max(0).cast_unsigned();
        if missed > needed { Ok(()) } else { Err(Reason::AwaitsLocality { missed, needed, next }) }
    }

    /// Grants if the ask fits, and otherwise reserves. At a limit, a grant costs one of the key's reservations.
    fn fit(&self, cluster: &Cluster, chance: Chance, locality: Locality) -> Result<Proposal, Reason> {
        let Chance { app, key, request: LocalizedRequest { size, .. }, node, limits, reservation } = chance;
        let (measure, total, free) = (self.measure, cluster[node].total, cluster[node].free());
        if !measure.fits_in(size, total) {
            return Err(Reason::LargerThanNode { size, total });
        }
        let victims = match measure.containers_in(free, size) {
            1.. => Some(Vec::new()),
            0 => self.victims_for(cluster, app, node, size),
            _ => None,
        };
        let reserves = victims.is_none();
        if reserves && reservation.is_none() && cluster.models.all_or_nothing {
            return Err(Reason::WouldReserve { needed: measure.counted(size), free: measure.counted(free) });
        }
        let victims = victims.unwrap_or_default();
        let proposal = Proposal { app, key, node, size, locality, reserves, reservation, swap: None, victims };
        if reservation.is_some() {
            return Ok(proposal);
        }
        let shortfall = measure.max(size - limits.headroom, limits.user_excess);
        let at_limit = self.swaps_reservations(app) && measure.any_positive(shortfall);
        let quota = self.check_reservation_quota(cluster, chance);
        if reserves {
            quota?;
            let refusal = CapacityReason::MayNotReserve {
                size: measure.counted(size),
                free: measure.counted(free.non_negative()),
            };
            return if at_limit { Err(refusal.into()) } else { Ok(proposal) };
        }
        if !at_limit && (quota.is_ok() || !self.swaps_reservations(app)) {
            return Ok(proposal);
        }
        let shortfall = if at_limit { shortfall } else { size };
        let covers =
            |&held: &NodeId| cluster[held].reservation.is_some_and(|id| measure.fits_in(shortfall, cluster[id].size));
        match cluster[app].attempt.nodes_reserved_for(key).find(covers) {
            None => Err(CapacityReason::NothingToSwap { shortfall: measure.counted(shortfall.non_negative()) }.into()),
            swap => Ok(Proposal { swap, ..proposal }),
        }
    }

    /// A key may hold one reservation for each container that it wants, and more the longer they stay unfulfilled.
    fn check_reservation_quota(&self, cluster: &Cluster, chance: Chance) -> Result<(), Reason> {
        let Chance { app, key, request, .. } = chance;
        let reserved = cluster[app].attempt.reservations_for(key) as u32;
        if reserved < request.count {
            return Ok(());
        }
        let (calculator, largest) =
            (self.measure.calculator, self.queues[self.apps[app].queue].settings.maximum_allocation);
        let bulk = calculator
            .ratio(request.size, largest)
            .min(calculator.ratio(largest - self.startup.minimum_allocation, largest));
        let renewals = self.apps[app].renewals.get(&key).copied().unwrap_or(0);
        let starvation = (renewals as f32 / reserved as f32 * (1.0 - bulk)) as u32;
        match starvation.saturating_add(request.count) > reserved {
            true => Ok(()),
            false => Err(CapacityReason::EnoughReserved { reserved, wanted: request.count }.into()),
        }
    }

    fn swaps_reservations(&self, app: AppId) -> bool {
        self.queues[self.apps[app].queue].settings.swaps_reservations
    }
}
