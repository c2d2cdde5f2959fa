//! Preemption. Each round works out what everyone should have, selects containers, and warns or kills them.

mod between;
mod ideal;
mod reserved;
mod selection;
mod within;

use self::ideal::{Pass, Shares};
use self::selection::{Selection, Victim};
use super::Capacity;
use super::queue::ROOT;
use crate::engine::config::capacity::PreemptionSettings;
use crate::engine::model::{NodeId, Time};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::capacity::CapacityStep;
use crate::engine::trace::{Detail, Ending, Reason};

/// The working state of one round.
struct Round {
    settings: PreemptionSettings,
    shares: Shares,
    selection: Selection,
    /// The reservations that stand in the way, which are dropped without a warning's wait.
    doomed_reservations: Vec<(NodeId, Reason)>,
}

impl Capacity {
    pub(super) fn preemption_round(&mut self, cluster: &mut Cluster, settings: PreemptionSettings) {
        let (budget, first_step) = (self.measure.whole.scale(settings.round_budget), cluster.trace.steps.len());
        if self.queues[ROOT].has_pending() {
            cluster.trace.note(|| CapacityStep::PreemptionRound { budget: self.measure.counted(budget) }.into());
        }
        if self.settings.lazy_preemption {
            self.monitors.killable = self.look_at_killable();
        }
        let shares = self.take_stock(cluster);
        let mut round = Round {
            settings,
            shares,
            selection: Selection::new(self.measure, budget),
            doomed_reservations: Vec::new(),
        };
        let wait = settings.wait_before_kill;
        if settings.clears_reserved_nodes {
            round.selection.begin_pass(wait);
            self.clear_reserved_nodes(cluster, &mut round);
        }
        round.selection.begin_pass(wait);
        self.select_between_queues(
            cluster,
            &mut round,
            Pass { balances: false, counts_reserved: settings.reservations_are_demand },
        );
        if let Some(wait) = settings.balancing_wait {
            round.selection.begin_pass(wait);
            self.select_between_queues(cluster, &mut round, Pass { balances: true, counts_reserved: false });
        }
        if let Some(within) = settings.within_queues {
            round.selection.begin_pass(wait);
            self.select_within_queues(cluster, &mut round, within);
        }
        if cluster.trace.detail != Detail::Reminders && !self.brings_news(&round) {
            cluster.trace.steps.truncate(first_step);
        }
        self.act_on(cluster, round);
    }

    /// The reasoning of a round that selects nothing new is only a reminder of how things stand.
    fn brings_news(&self, round: &Round) -> bool {
        !round.doomed_reservations.is_empty()
            || round.selection.containers().any(|id| !self.monitors.warned.contains_key(&id))
    }

    fn act_on(&mut self, cluster: &mut Cluster, round: Round) {
        let settings = round.settings;
        if settings.observe_only {
            for (_, Victim { container, reason }) in round.selection.into_victims() {
                cluster
                    .trace
                    .note(|| CapacityStep::WouldWarn { container: container.id, reason: reason.into() }.into());
            }
            return;
        }
        for (node, reason) in round.doomed_reservations {
            self.drop_reservation(cluster, node, reason);
        }
        for (wait, victim) in round.selection.into_victims() {
            self.warn_or_kill(cluster, victim, wait, settings.interval);
        }
        let lapse = settings.wait_before_kill + settings.wait_before_kill;
        self.monitors.warned.retain(|&container, &mut since| {
            let has_lapsed = since + lapse < cluster.now;
            if has_lapsed && cluster.is_live(container) {
                cluster.trace.decide(|| CapacityStep::Reprieved { container }.into());
            }
            !has_lapsed
        });
    }

    /// The first selection warns. Only a container that is selected again after the wait is killed.
    fn warn_or_kill(&mut self, cluster: &mut Cluster, victim: Victim, wait: Time, interval: Time) {
        let Victim { container, reason } = victim;
        match self.monitors.warned.get(&container.id) {
            None => {
                let rounds = (wait.millis().saturating_sub(1) / interval.millis()).max(0) + 1;
                let kill_at = cluster.now + Time::from_millis(rounds.saturating_mul(interval.millis()));
                self.monitors.warned.insert(container.id, cluster.now);
                cluster.warn(container.id, container.node, kill_at, reason.into());
            }
            Some(&since) if since + wait <= cluster.now => {
                self.monitors.warned.remove(&container.id);
                if self.settings.lazy_preemption {
                    self.mark_killable(cluster, &container);
                } else {
                    self.take_back(cluster, container.id, Ending::Preempted);
                }
            }
            Some(_) => {}
        }
    }
}
