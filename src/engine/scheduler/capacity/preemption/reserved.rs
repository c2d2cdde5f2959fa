//! `select_based_on_reserved_containers`: victims are first taken where they let a reservation be fulfilled.

use std::cmp::Reverse;

use super::Round;
use super::ideal::Pass;
use crate::engine::model::{NodeId, Resource};
use crate::engine::scheduler::capacity::Capacity;
use crate::engine::scheduler::capacity::measure::compare_floats;
use crate::engine::scheduler::{Cluster, Container};
use crate::engine::trace::capacity::CapacityReason;

impl Capacity {
    /// The nodes that cost least for the size of their reservation go first.
    pub(super) fn clear_reserved_nodes(&self, cluster: &Cluster, round: &mut Round) {
        self.deal_out_cluster(round, Pass { balances: false, counts_reserved: true });
        let due = |&leaf: &_| Some(round.shares[leaf].due).filter(|&due| self.measure.is_positive(due));
        let mut debts = vec![None; self.queues.len()];
        round.shares.leaves.iter().for_each(|leaf| debts[leaf.0] = due(leaf));

        let mut reservations = Vec::new();
        for held in cluster.nodes.in_hash_order().filter_map(|node| cluster[node].reservation).map(|id| cluster[id]) {
            if let (victims, true) = self.make_way(cluster, &held, |container| self.may_take(&debts, round, container))
            {
                let cost = self.measure.calculator.ratio(victims.iter().map(|victim| victim.size).sum(), held.size);
                reservations.push((cost, held));
            }
        }
        reservations.sort_by(|(a, _), (b, _)| compare_floats(*a, *b));

        for (_, held) in reservations {
            let leaf_of = |container: &Container| self.apps[container.id.app].queue;
            let (victims, is_enough) = self.make_way(cluster, &held, |container| {
                let allowed = self.may_take(&debts, round, container);
                if let Some(debt) = debts[leaf_of(container).0].as_mut().filter(|_| allowed) {
                    *debt -= container.size;
                    round.selection.budget -= container.size;
                }
                allowed
            });
            for victim in victims {
                if is_enough {
                    round.selection.add(
                        victim,
                        CapacityReason::InTheWay { queue: self.queues[leaf_of(&victim)].id, reservation: held.id },
                    );
                } else if let Some(debt) = &mut debts[leaf_of(&victim).0] {
                    // As in Hadoop, the budget is not given back.
                    *debt += victim.size;
                }
            }
        }
    }

    /// Hadoop looks for the container's leaf by its short name, and so misses one that shares it.
    fn may_take(&self, debts: &[Option<Resource>], round: &Round, container: &Container) -> bool {
        let leaf = self.apps[container.id.app].queue;
        let fits = |room| self.measure.fits_in(container.size, room);
        debts[leaf.0].is_some_and(fits)
            && fits(round.selection.budget)
            && !self.queues.is_ambiguous(&self.queues[leaf].name)
    }

    /// The newest tasks on the reserved node that `take` allows, and whether they make enough room.
    fn make_way(
        &self,
        cluster: &Cluster,
        held: &Container,
        mut take: impl FnMut(&Container) -> bool,
    ) -> (Vec<Container>, bool) {
        let mut room = cluster[held.node].free() + self.killable.total(cluster, held.node);
        let mut victims = Vec::new();
        if self.measure.fits_in(held.size, room) {
            return (victims, false);
        }
        for container in self.tasks_newest_first(cluster, held.node).into_iter().filter(|container| take(container)) {
            room += container.size;
            victims.push(container);
            if self.measure.fits_in(held.size, room) {
                return (victims, true);
            }
        }
        (victims, false)
    }

    fn tasks_newest_first(&self, cluster: &Cluster, node: NodeId) -> Vec<Container> {
        let is_killable = |container: &Container| self.killable.on(cluster, node).any(|other| other.id == container.id);
        let containers = cluster[node].containers.iter().map(|&id| cluster[id]);
        let mut tasks: Vec<Container> =
            containers.filter(|container| !container.is_am && !is_killable(container)).collect();
        tasks.sort_unstable_by_key(|container| Reverse(container.id));
        tasks
    }
}
