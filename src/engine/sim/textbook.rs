//! Textbook timing: nothing waits for a heartbeat, and all that follows from a change happens in its millisecond.
//!
//! Within a millisecond come the scenario's events and submissions, the ends of tasks, and the applications' requests.
//! Only then are the nodes offered to the scheduler, round after round until a round changes nothing. The scheduler's
//! timers come last, and so never see room that is about to be used. The scheduler is called as for any heartbeat.

use super::{AppStatus, SimEvent, Simulation};
use crate::engine::model::{AppId, NodeId, Resource, Time};
use crate::engine::scheduler::{Node, QueueView};
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};
use crate::engine::trace::fair::FairReason;
use crate::engine::trace::{Effect, Reason, Step};

/// Why the nodes are offered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Round {
    #[default]
    AfterChange,
    /// Once a heartbeat interval, for the rules that count offers or go by the clock. A why-answer reads these too.
    Periodic,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rounds {
    /// The kind of the one that is under way, or was last.
    kind: Round,
    is_due: bool,
    /// How many there have been in this millisecond since a task last started.
    fruitless: usize,
    last: Time,
}

impl Rounds {
    pub fn task_started(&mut self) {
        self.fruitless = 0;
    }
}

impl Simulation {
    /// Whether the run has textbook timing. It cannot change during a run.
    #[inline]
    pub fn is_textbook(&self) -> bool {
        self.cluster.is_textbook
    }

    /// For how long a request can wait for nothing but a heartbeat.
    pub(crate) fn longest_heartbeat_wait(&self) -> Time {
        if self.is_textbook() { Time::ZERO } else { self.tick() }
    }

    /// Whether the last event offered a node although nothing had changed.
    pub fn is_periodic_offer(&self) -> bool {
        self.rounds.kind == Round::Periodic && matches!(self.work(), Some(SimEvent::Heartbeat(_)))
    }

    /// Without ApplicationMasters there is no limit on them to show.
    pub(super) fn queue_views(&self) -> Vec<QueueView> {
        let mut views = self.scheduler.queues(&self.cluster);
        if self.is_textbook() {
            views.iter_mut().for_each(|view| view.ams = None);
        }
        views
    }

    /// Follows every event.
    pub(super) fn plan_next_round(&mut self, event: SimEvent) {
        self.drop_steps_about_yarn_timing();
        let is_news = matches!(event, SimEvent::Scenario(_) | SimEvent::Submission(_) | SimEvent::TasksEnd(_));
        // Delay scheduling counts offers, and here they take no time.
        let awaits_offers = std::mem::take(&mut self.cluster.awaits_locality);
        if (is_news || awaits_offers || self.cluster.trace.effect >= Some(Effect::Change)) && !self.rounds.is_due {
            self.rounds.is_due = true;
            self.schedule(self.now(), SimEvent::Round(Round::AfterChange));
        }
        if let SimEvent::Submission(app) = event {
            self.plan_rounds_for_promises(app);
        }
    }

    pub(super) fn drop_steps_about_yarn_timing(&mut self) {
        self.cluster.trace.steps.retain(|step| !is_about_yarn_timing(step));
    }

    /// Promised room changes hands by the clock.
    fn plan_rounds_for_promises(&mut self, app: AppId) {
        let now = self.now();
        let promises = self.bookings().into_iter().filter(|booking| booking.app == app);
        for time in promises.flat_map(|booking| [booking.from, booking.to]) {
            if now < time && time < Time::NEVER {
                self.schedule(time, SimEvent::Round(Round::AfterChange));
            }
        }
    }

    pub(super) fn start_round(&mut self, kind: Round) {
        let now = self.now();
        let fruitless = if self.rounds.last == now { self.rounds.fruitless } else { 0 };
        self.rounds = Rounds { kind, is_due: false, fruitless: fruitless + 1, last: now };
        if kind == Round::Periodic {
            self.schedule(now + self.tick(), SimEvent::Round(kind));
            self.wake_speculators();
        }
        if self.scenario.scheduler.takes_choices() {
            self.pass_choices_on();
            return self.scheduler.before_round(&mut self.cluster);
        }
        // That is enough to wait out a locality delay of all the nodes, twice. Any more could go on for ever.
        if fruitless > 2 * self.cluster.nodes.count() + 8 {
            return;
        }
        self.scheduler.before_round(&mut self.cluster);
        let has_requests = self.cluster.apps().any(|(_, app)| !app.attempt.requests.is_empty());
        let is_offered = |node: &&Node| {
            kind == Round::Periodic || node.reservation.is_some() || has_requests && self.may_take_a_container(node.id)
        };
        let offered: Vec<NodeId> =
            self.cluster.nodes.all().iter().filter(|node| !node.lost).filter(is_offered).map(|node| node.id).collect();
        offered.into_iter().for_each(|node| self.schedule(now, SimEvent::Heartbeat(node)));
    }

    /// A full node does not reach the scheduler, which could only reserve it.
    pub(super) fn offer(&mut self, node: NodeId) {
        let (free, minimum) = (self.cluster[node].free(), self.minimum_allocation());
        self.cluster.trace.note(|| Step::Heartbeat { node, free, completed: 0 });
        if self.cluster[node].reservation.is_some() || self.may_take_a_container(node) {
            self.scheduler.node_heartbeat(&mut self.cluster, node);
        } else {
            self.cluster.trace.note(|| Step::AssignmentEnded { node, reason: Reason::NodeFull { free, minimum } });
        }
    }

    /// Capacity's lazy preemption makes room only as it allocates.
    fn may_take_a_container(&self, node: NodeId) -> bool {
        self.cluster[node].free().memory() > 0
            || self.node_managers[node.index()].processes.iter().any(|process| process.is_warned)
    }

    /// The application hears of what has happened, and answers, before anything else is placed.
    pub(super) fn wake(&mut self, app: AppId) {
        if self.is_textbook() && self.apps[app.0].state == AppStatus::Running && !self.apps[app.0].is_woken {
            self.apps[app.0].is_woken = true;
            self.schedule(self.now(), SimEvent::Am(app, self.cluster[app].attempt.number));
        }
    }

    /// They look at their tasks' progress, of which no event tells.
    fn wake_speculators(&mut self) {
        for index in 0..self.apps.len() {
            if !self.apps[index].state.has_ended() && !self.apps[index].is_idle(Resource::ZERO, &self.cluster) {
                self.wake(AppId(index));
            }
        }
    }

    /// A container on the node ends at this time.
    pub(super) fn report_at(&mut self, node: NodeId, time: Time) {
        if self.is_textbook() && time < self.node_managers[node.index()].next_report {
            self.node_managers[node.index()].next_report = time;
            self.schedule(time, SimEvent::TasksEnd(node));
        }
    }

    pub(super) fn end_tasks(&mut self, node: NodeId) {
        if self.node_managers[node.index()].next_report == self.now() {
            self.node_managers[node.index()].next_report = Time::NEVER;
            self.report_containers(node);
            self.report_at(node, self.node_managers[node.index()].quiet_until);
        }
    }
}

/// What is said of ApplicationMasters, and of limits per heartbeat, which the next round makes up for at once.
fn is_about_yarn_timing(step: &Step) -> bool {
    match step {
        Step::Unregistered { .. } | Step::Capacity(CapacityStep::Activated { .. }) => true,
        Step::AssignmentEnded { reason: Reason::Capacity(reason), .. } => {
            matches!(reason, CapacityReason::HeartbeatLimit { .. } | CapacityReason::OffSwitchLimit { .. })
        }
        Step::AssignmentEnded { reason: Reason::Fair(reason), .. } => {
            matches!(
                reason,
                FairReason::OnePerHeartbeat | FairReason::HalfAssigned { .. } | FairReason::BatchFull { .. }
            )
        }
        _ => false,
    }
}
