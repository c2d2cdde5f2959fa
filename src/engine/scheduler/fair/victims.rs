//! Which asks of a starved application are preempted for, and which containers pay for them.

use std::collections::BTreeSet;

use super::Fair;
use crate::engine::java::in_hash_order;
use crate::engine::model::{ANY, AppId, Calculator, ContainerId, LocalizedRequest, Name, NodeId, Resource};
use crate::engine::scheduler::{Cluster, Container, Node};
use crate::engine::trace::fair::{FairReason, FairStep};

/// The containers whose end would make room for one ask on one node.
struct Clearing {
    node: NodeId,
    victims: Vec<Container>,
    ams: usize,
}

impl Fair {
    /// As many containers as the memory that it is owed pays for in full.
    pub(super) fn starved_requests(&self, cluster: &Cluster, app: AppId) -> Vec<(Name, LocalizedRequest)> {
        let (mut owed, mut wanted, mut seen) = (self.owed(app), Vec::new(), Vec::<Levels>::new());
        for (key, place, request) in self.apps[app].request_order.iter(&cluster[app].attempt.requests) {
            if owed.is_zero() {
                break;
            }
            let kind = (key.priority, request.size);
            let position = seen.iter().position(|levels| levels.kind == kind).unwrap_or_else(|| {
                seen.push(Levels { kind, ..Levels::default() });
                seen.len() - 1
            });
            let affordable = Calculator::Memory.ratio(owed, request.size).floor() as u32;
            if seen[position].admit(cluster, place) && affordable > 0 && request.count > 0 {
                // Hadoop copies an ask to lower its count, and the copy is never strict.
                let request = if affordable < request.count {
                    LocalizedRequest { count: affordable, relax: true, ..request }
                } else {
                    request
                };
                owed = (owed - request.size * request.count).non_negative();
                wanted.push((place.clone(), request));
            }
        }
        wanted
    }

    /// A place that would cost an ApplicationMaster is given up for a cheaper node elsewhere, if the ask allows.
    pub(super) fn find_victims(
        &self,
        cluster: &Cluster,
        place: &str,
        request: LocalizedRequest,
        spared: &mut Spared,
    ) -> Option<(NodeId, Vec<ContainerId>)> {
        let everywhere = cluster.nodes.in_hash_order();
        let best = if place == ANY {
            self.cheapest_clearing(cluster, everywhere, request.size, spared)?
        } else {
            let near =
                live_host(cluster, place).map_or(cluster.nodes.in_rack(place), |node| std::slice::from_ref(&node.id));
            let best = self.cheapest_clearing(cluster, near.iter().copied(), request.size, spared)?;
            let elsewhere = everywhere.filter(|node| !near.contains(node));
            let other = (request.relax && best.ams > 0)
                .then(|| self.cheapest_clearing(cluster, elsewhere, request.size, spared));
            other.flatten().filter(|other| other.ams < best.ams).unwrap_or(best)
        };
        let owners = in_hash_order(best.victims.iter().map(|victim| victim.id.app));
        let ids = best.victims.iter().map(|victim| victim.id);
        Some((best.node, owners.into_iter().flat_map(|owner| ids.clone().filter(move |id| id.app == owner)).collect()))
    }

    /// The first node that costs no ApplicationMaster, or else the first that costs the fewest.
    fn cheapest_clearing(
        &self,
        cluster: &Cluster,
        nodes: impl Iterator<Item = NodeId>,
        size: Resource,
        spared: &mut Spared,
    ) -> Option<Clearing> {
        let mut best: Option<Clearing> = None;
        for clearing in nodes.filter_map(|node| self.clear(cluster, node, size, spared)) {
            if clearing.ams == 0 {
                return Some(clearing);
            } else if best.as_ref().is_none_or(|best| clearing.ams < best.ams) {
                best = Some(clearing);
            }
        }
        best
    }

    /// Goes by the hash of the ids, not by age or priority. The fit is tested only after each container,
    /// so a node that has room already still loses one.
    fn clear(&self, cluster: &Cluster, node: NodeId, size: Resource, spared: &mut Spared) -> Option<Clearing> {
        let host = &cluster[node];
        let reserved = host.reservation.map_or(Resource::ZERO, |held| cluster[held].size);
        let mut room = (host.free() - reserved - self.preemption.earmarked(node)).non_negative();
        let is_candidate = |id: &&ContainerId| self.apps[id.app].is_open && !self.preemption.marked.contains(id);
        let candidates = host.containers.iter().filter(is_candidate).map(|&id| &cluster[id]);
        let tasks = candidates.clone().rev().filter(|container| !container.is_am);
        let mut clearing = Clearing { node, victims: Vec::new(), ams: 0 };
        for container in tasks.chain(candidates.filter(|container| container.is_am)) {
            if cluster.is_live(container.id) {
                match self.check_preemptable(cluster, container, &clearing.victims) {
                    Ok(()) => {
                        clearing.victims.push(*container);
                        clearing.ams += usize::from(container.is_am);
                        room += container.size;
                    }
                    Err(reason) => spared.add(container.id, reason),
                }
            }
            if size.fits_in(room) {
                return Some(clearing);
            }
        }
        None
    }

    /// Its owner must keep its whole fair share, counting all else that it is about to lose.
    fn check_preemptable(
        &self,
        cluster: &Cluster,
        container: &Container,
        chosen: &[Container],
    ) -> Result<(), FairReason> {
        let owner = container.id.app;
        let (queue, books) = (cluster[owner].queue, &self.apps[owner]);
        if let Some(queue) = self.queues[queue].terms.protected_by {
            return Err(FairReason::Protected { queue });
        } else if container.is_am && books.spares_am {
            return Err(FairReason::AmSpared { queue });
        }
        let chosen = chosen.iter().filter(|other| other.id.app == owner).map(|other| other.size).sum();
        let (keeps, share) = (cluster[owner].attempt.used - books.marked - chosen - container.size, books.share);
        if self.is_below(cluster, owner, keeps, share) {
            Err(FairReason::KeepsShare { owner, keeps, share })
        } else {
            Ok(())
        }
    }
}

/// One task is asked for at its host, at its rack and anywhere. Only the level that comes first may count.
#[derive(Default)]
struct Levels {
    /// The priority and size of the asks.
    kind: (i32, Resource),
    anywhere: bool,
    racks: BTreeSet<Name>,
    racks_of_hosts: BTreeSet<Name>,
}

impl Levels {
    fn admit(&mut self, cluster: &Cluster, place: &Name) -> bool {
        if &**place == ANY {
            self.anywhere |= self.racks.is_empty() && self.racks_of_hosts.is_empty();
            return self.anywhere;
        }
        let (rack, own_level, other_level) = match live_host(cluster, place) {
            Some(node) => (&node.rack, &mut self.racks_of_hosts, &self.racks),
            None if cluster.nodes.in_rack(place).is_empty() => return false,
            None => (place, &mut self.racks, &self.racks_of_hosts),
        };
        let counts = !self.anywhere && !other_level.contains(rack);
        own_level.extend(counts.then(|| rack.clone()));
        counts
    }
}

fn live_host<'a>(cluster: &'a Cluster, name: &str) -> Option<&'a Node> {
    cluster.nodes.named(name).filter(|node| !node.lost)
}

/// The containers that a search had to leave alone. One is reported for each owner.
pub(super) struct Spared {
    is_wanted: bool,
    owners: BTreeSet<AppId>,
    unreported: Vec<(ContainerId, FairReason)>,
}

impl Spared {
    pub fn new(cluster: &Cluster) -> Self {
        Self { is_wanted: cluster.trace.wants_notes(), owners: BTreeSet::new(), unreported: Vec::new() }
    }

    pub fn report(&mut self, cluster: &mut Cluster, starved: AppId) {
        for (container, reason) in self.unreported.drain(..).filter(|(container, _)| container.app != starved) {
            cluster.trace.note(|| FairStep::Spared { container, starved, reason }.into());
        }
    }

    fn add(&mut self, container: ContainerId, reason: FairReason) {
        if self.is_wanted && self.owners.insert(container.app) {
            self.unreported.push((container, reason));
        }
    }
}
