//! One application's turn at a node: limits, then locality, then a grant or a reservation.

use super::Fair;
use super::books::Wish;
use super::queues::Queue;
use crate::engine::model::{AppId, Locality, NodeId, QueueId, RequestKey, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::fair::{FairReason, FairStep, Unreservable};
use crate::engine::trace::{Reason, Step};

/// How an application used a node. Either ends the walk.
#[derive(Clone, Copy, Debug)]
pub(super) enum Answer {
    Granted(Resource),
    Reserved,
}

impl Fair {
    /// A key that cannot use the node gives way to the next. One that can, but finds no room, ends the turn.
    pub(super) fn take_turn(&mut self, cluster: &mut Cluster, app: AppId, node: NodeId) -> Option<Answer> {
        if let Err(reason) = self.check_am_share(cluster, app) {
            cluster.trace.note(|| Step::AppSkipped { app, key: None, reason });
            return None;
        }
        let mut tried = None;
        while let Some(key) = cluster[app].attempt.requests.key_after(tried) {
            tried = Some(key);
            match self.check_key(cluster, app, key, node).and_then(|()| self.choose_locality(cluster, app, key, node)) {
                Ok(wish) => return self.grant_or_reserve(cluster, app, node, wish),
                Err(reason) => cluster.trace.note(|| Step::AppSkipped { app, key: tried, reason }),
            }
        }
        None
    }

    /// Fulfils, keeps or drops the node's reservation. Unless it is dropped, the heartbeat is over.
    pub(super) fn serve_reservation(&mut self, cluster: &mut Cluster, node: NodeId) -> bool {
        let Some(container) = cluster[node].reservation else { return false };
        if cluster.models.all_or_nothing {
            let (needed, free) = (cluster[container].size, cluster[node].free());
            self.unreserve(cluster, node, Reason::WouldReserve { needed, free });
            return false;
        }
        let (app, key, size, free) =
            (container.app, cluster[container].key, cluster[container].size, cluster[node].free());
        if let Err(reason) = self.check_key(cluster, app, key, node).and_then(|()| self.check_am_share(cluster, app)) {
            self.unreserve(cluster, node, reason);
            return false;
        }
        let fit = |size: Resource| if size.fits_in(free) { Ok(()) } else { Err(Reason::DoesNotFit { size, free }) };
        let wish = fit(size).and_then(|()| self.choose_locality(cluster, app, key, node));
        match wish.and_then(|wish| fit(wish.size).map(|()| wish)) {
            Ok(wish) => {
                self.narrow_reach(app, wish);
                // The container keeps the size that was reserved, even if the ask has been rounded anew.
                self.grant(cluster, container, node, Wish { size, ..wish });
            }
            Err(reason) => cluster.trace.note(|| Step::StillReserved { container, node, reason }),
        }
        true
    }

    fn grant_or_reserve(&mut self, cluster: &mut Cluster, app: AppId, node: NodeId, wish: Wish) -> Option<Answer> {
        let (Wish { key, size, .. }, free) = (wish, cluster[node].free());
        if size.fits_in(free) {
            let container = cluster.next_container_id(app);
            self.narrow_reach(app, wish);
            self.grant(cluster, container, node, wish);
            // Hadoop cannot tell a container of no size from none, and walks on.
            return (!size.is_zero()).then_some(Answer::Granted(size));
        }
        if cluster.models.all_or_nothing {
            let reason = Reason::WouldReserve { needed: size, free };
            cluster.trace.note(|| Step::AppSkipped { app, key: Some(key), reason });
            return None;
        }
        if let Err(cause) = self.check_reservable(cluster, app, node, wish) {
            let reason = FairReason::NoRoom { size, free, cause };
            cluster.trace.note(|| Step::AppSkipped { app, key: Some(key), reason: reason.into() });
            return None;
        }
        let container = cluster.next_container_id(app);
        cluster.reserve(container, node, key, size);
        self.apps[app].reservations += 1;
        Some(Answer::Reserved)
    }

    /// Unlike in Capacity, a queue's first ApplicationMaster is not let through regardless.
    pub(super) fn check_am_share(&self, cluster: &Cluster, app: AppId) -> Result<(), Reason> {
        let (id, requests) = (cluster[app].queue, &cluster[app].attempt.requests);
        let queue = &self.queues[id];
        if self.awaits_am(cluster, app)
            && let Some((_, request)) = requests.iter().next()
            && let Some(limit) = queue.am_limit(cluster, self.free_at_heartbeat)
            && !(queue.ams_used + request.size).fits_in(limit)
        {
            let (used, size, fraction) = (queue.ams_used, request.size, queue.terms.am_share);
            return Err(FairReason::AmShare { queue: id, used, size, limit, fraction }.into());
        }
        Ok(())
    }

    /// Whether the key could ever be served on this node, as things stand.
    fn check_key(&self, cluster: &Cluster, app: AppId, key: RequestKey, node: NodeId) -> Result<(), Reason> {
        let (requests, host) = (&cluster[app].attempt.requests, &cluster[node]);
        let anywhere = requests.anywhere(key).ok_or(Reason::NoLongerWanted)?;
        let may_run_here = match requests.at(key, &host.rack).filter(|rack| rack.count > 0) {
            Some(rack) => rack.relax || requests.count_at(key, &host.host) > 0,
            None => anywhere.relax,
        };
        if !may_run_here {
            return Err(Reason::StrictLocality { node });
        } else if !anywhere.size.fits_in(host.total) {
            return Err(Reason::LargerThanNode { size: anywhere.size, total: host.total });
        }
        self.queues.lineage(cluster[app].queue).try_for_each(|queue| self.check_maximum(cluster, queue, anywhere.size))
    }

    pub(super) fn check_maximum(&self, cluster: &Cluster, queue: QueueId, size: Resource) -> Result<(), Reason> {
        let (used, maximum) = (self.queues[queue].used, self.queues[queue].maximum(cluster));
        if (used + size).fits_in(maximum) {
            return Ok(());
        }
        Err(FairReason::WouldExceedMaximum { queue, used, size, maximum }.into())
    }

    /// The nearest level that the key asks for here and has waited long enough for.
    fn choose_locality(
        &mut self,
        cluster: &mut Cluster,
        app: AppId,
        key: RequestKey,
        node: NodeId,
    ) -> Result<Wish, Reason> {
        let reach = self.count_chance(cluster, app, key);
        let (attempt, host) = (&cluster[app].attempt, &cluster[node]);
        let (requests, wish) = (&attempt.requests, |size, locality| Ok(Wish { key, size, locality }));
        let (rack, anywhere) = (requests.at(key, &host.rack), requests.anywhere(key).ok_or(Reason::NoLongerWanted)?);
        let wanted_rack = rack.filter(|rack| rack.count > 0);
        if let Some(here) = wanted_rack.and_then(|_| requests.at(key, &host.host)).filter(|here| here.count > 0) {
            wish(here.size, Locality::Node)
        } else if rack.is_some_and(|rack| !rack.relax) {
            Err(Reason::StrictLocality { node })
        } else if let Some(rack) = wanted_rack.filter(|_| reach >= Locality::Rack) {
            wish(rack.size, Locality::Rack)
        } else if anywhere.relax && (reach == Locality::Any || requests.places(key) <= 1) {
            wish(anywhere.size, Locality::Any)
        } else {
            let missed = attempt.opportunities.get(&key).copied().unwrap_or_default();
            Err(Reason::AwaitsLocality { missed, needed: self.patience(cluster, reach) as u32, next: wider(reach) })
        }
    }

    /// Delay scheduling: counts this offer, and widens the key's reach by one level if enough have gone by.
    fn count_chance(&mut self, cluster: &mut Cluster, app: AppId, key: RequestKey) -> Locality {
        if self.settings.locality_delay.is_none() {
            return Locality::Any;
        }
        let chances = cluster[app].attempt.opportunities.entry(key).or_default();
        *chances = chances.saturating_add(1);
        let missed = *chances;
        let reach = match self.apps[app].reach.get(&key).copied() {
            None => Locality::Node,
            Some(reach) if reach != Locality::Any && f64::from(missed) > self.patience(cluster, reach) => {
                cluster[app].attempt.opportunities.insert(key, 0);
                if cluster[app].attempt.requests.places(key) > 1 {
                    cluster.trace.note(|| FairStep::ReachWidened { app, key, missed, to: wider(reach) }.into());
                }
                wider(reach)
            }
            Some(reach) => return reach,
        };
        self.apps[app].reach.insert(key, reach);
        reach
    }

    /// How many chances a key lets pass at this level.
    fn patience(&self, cluster: &Cluster, reach: Locality) -> f64 {
        let [at_node, at_rack] = self.settings.locality_delay.unwrap_or_default();
        cluster.nodes.count() as f64 * f64::from(if reach == Locality::Node { at_node } else { at_rack })
    }

    /// A nearer grant makes the key choosy again, but does not reset its count.
    fn narrow_reach(&mut self, app: AppId, wish: Wish) {
        if let Some(reach) = self.apps[app].reach.get_mut(&wish.key) {
            *reach = wish.locality.min(*reach);
        }
    }

    /// Only a large ask of an application that is short of its share may hold a node, and only a few nodes.
    fn check_reservable(&self, cluster: &Cluster, app: AppId, node: NodeId, wish: Wish) -> Result<(), Unreservable> {
        let (threshold, policy) = (self.settings.reservation_threshold, self.queues[cluster[app].queue].policy);
        if policy.calculator().compare(cluster.nodes.total(), wish.size, threshold).is_lt() {
            return Err(Unreservable::TooSmall { threshold });
        } else if !self.is_short(cluster, app) {
            return Err(Unreservable::HasShare { used: cluster[app].attempt.used, share: self.apps[app].share });
        } else if self.preemption.has_earmark(cluster, app, node) || cluster[node].reservation.is_some() {
            return Err(Unreservable::Earmarked);
        }
        let rack = &cluster[node].rack;
        let (held, nodes) = match wish.locality {
            Locality::Node => return Ok(()),
            Locality::Rack => {
                let held = cluster[app].attempt.reserved_nodes().filter(|&other| cluster[other].rack == *rack);
                (held.count(), cluster.nodes.in_rack(rack).len())
            }
            Locality::Any => (self.apps[app].reservations, cluster.nodes.count()),
        };
        let limit = (nodes as f32 * self.settings.reservable_nodes).ceil() as usize;
        if held < limit { Ok(()) } else { Err(Unreservable::HoldsEnough { held, limit }) }
    }
}

impl Queue {
    /// What a leaf's ApplicationMasters may use, if there is a limit: a fraction of its share.
    /// Where it has no share, as `fair` never has of vcores, what is free in the cluster stands in.
    pub(super) fn am_limit(&self, cluster: &Cluster, free: Resource) -> Option<Resource> {
        let fraction = self.terms.am_share;
        if f64::from((fraction + 1.0).abs()) < 0.0001 {
            return None;
        }
        let stand_in = free.componentwise_min(self.maximum(cluster));
        let base = self.share.zip(stand_in, |share, stand_in| if share == 0 { stand_in } else { share });
        Some(base.map(|amount| (amount as f64 * f64::from(fraction)).ceil() as i64))
    }
}

fn wider(reach: Locality) -> Locality {
    if reach == Locality::Node { Locality::Rack } else { Locality::Any }
}
