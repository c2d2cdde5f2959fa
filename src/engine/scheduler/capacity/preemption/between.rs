//! Preemption between queues: a leaf above its ideal share gives up the containers of its last applications.

use super::Round;
use super::ideal::Pass;
use super::selection::{Debt, spare};
use crate::engine::model::Resource;
use crate::engine::scheduler::capacity::Capacity;
use crate::engine::scheduler::capacity::queue::{QueueRef, ROOT};
use crate::engine::scheduler::{Cluster, Container};
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};

impl Capacity {
    pub(super) fn select_between_queues(&mut self, cluster: &mut Cluster, round: &mut Round, pass: Pass) {
        self.deal_out_cluster(round, pass);
        for container in round.selection.so_far() {
            let due = &mut round.shares[self.apps[container.id.app].queue].due;
            *due = self.measure.max(self.credited(*due, container.size), Resource::ZERO);
        }
        self.report_shares(cluster, round);
        for leaf in round.shares.leaves.clone() {
            if self.queues[leaf].settings.preemptable {
                self.reorder_apps(cluster, leaf);
                self.select_from_leaf(cluster, round, leaf);
            }
        }
    }

    /// A debt after a container that an earlier pass selected. Hadoop credits it only if something is still left.
    pub(super) fn credited(&self, due: Resource, size: Resource) -> Resource {
        if self.measure.exceeds(due, size) { due - size } else { due }
    }

    /// Each application loses its reservations first and then its tasks. ApplicationMasters go last of all.
    fn select_from_leaf(&self, cluster: &mut Cluster, round: &mut Round, leaf: QueueRef) {
        let (measure, queue, share) = (self.measure, &self.queues[leaf], round.shares[leaf]);
        let mut debt = Debt::new(Some(share.due).filter(|&due| measure.is_positive(due)), round.settings.conservative);
        let reason = CapacityReason::AboveIdeal {
            queue: queue.id,
            used: measure.counted(share.used),
            ideal: measure.counted(share.ideal),
        };
        let mut ams = Vec::new();
        for &app in queue.leaf.active.iter().rev().filter(|&&app| self.is_in(app, leaf)) {
            if debt.owed.is_none() {
                return;
            }
            let reservations = cluster[app].attempt.reserved_nodes().filter_map(|node| cluster[node].reservation);
            let reservations: Vec<Container> =
                reservations.filter(|&id| !round.selection.contains(id)).map(|id| cluster[id]).collect();
            for reservation in reservations {
                if debt.owed.is_some() {
                    round.selection.collect(cluster, &mut debt, reservation, &reason);
                    round.doomed_reservations.push((reservation.node, reason.clone().into()));
                }
            }
            for container in self.candidates(cluster, &round.selection, app) {
                if container.is_am {
                    ams.push(container);
                } else {
                    round.selection.collect(cluster, &mut debt, container, &reason);
                }
            }
        }
        self.select_ams(cluster, round, leaf, &mut debt, &ams);
    }

    fn select_ams(&self, cluster: &mut Cluster, round: &mut Round, leaf: QueueRef, debt: &mut Debt, ams: &[Container]) {
        let (measure, this) = (self.measure, &self.queues[leaf]);
        let allowed = this.guarantee.scale(this.settings.am_fraction);
        let mut total: Resource = ams.iter().map(|am| am.size).sum();
        for &am in ams {
            let (queue, used, limit) = (this.id, measure.counted(total), measure.counted(allowed));
            if debt.owed.is_none() {
                return;
            }
            if !measure.exceeds(total, allowed) {
                return spare(cluster, am.id, CapacityReason::AmsWithinLimit { queue, used, limit });
            }
            if round.selection.collect(cluster, debt, am, &CapacityReason::AmsAboveLimit { queue, used, limit }) {
                total -= am.size;
            }
        }
    }

    fn report_shares(&self, cluster: &mut Cluster, round: &Round) {
        let measure = self.measure;
        if !cluster.trace.wants_notes() || !self.queues[ROOT].has_pending() {
            return;
        }
        let mut leaves = self.queues.top_down();
        leaves.retain(|&leaf| {
            self.queues[leaf].is_leaf() && (self.queues[leaf].has_pending() || !self.queues[leaf].used.is_zero())
        });
        for &leaf in &leaves {
            let (queue, share) = (self.queues[leaf].id, round.shares[leaf]);
            let [used, demand, guarantee, ideal] =
                [share.used, share.demand, share.guarantee, share.ideal].map(|amount| measure.counted(amount));
            cluster.trace.note(|| CapacityStep::IdealShare { queue, used, demand, guarantee, ideal }.into());
        }
        for leaf in leaves {
            let (queue, share) = (self.queues[leaf].id, round.shares[leaf]);
            let tolerated = share.tolerated(round.settings.dead_zone);
            let spared = |reason: CapacityReason| CapacityStep::QueueSpared { queue, reason: reason.into() };
            let step = if measure.is_positive(share.due) {
                CapacityStep::Owes {
                    queue,
                    excess: measure.counted((share.used - share.ideal).non_negative()),
                    due: measure.counted(share.due.non_negative()),
                }
            } else if !self.queues[leaf].settings.preemptable && measure.exceeds(share.used, share.guarantee) {
                spared(CapacityReason::PreemptionDisabled { queue })
            } else if measure.exceeds(share.used, share.ideal) && !measure.exceeds(share.used, tolerated) {
                spared(CapacityReason::DeadZone {
                    used: measure.counted(share.used),
                    limit: measure.counted(tolerated),
                })
            } else {
                continue;
            };
            cluster.trace.note(|| step.into());
        }
    }
}
