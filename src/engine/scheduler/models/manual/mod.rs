//! Scheduling by hand, a model: the scenario's `choose` events say who gets the room.
//!
//! It does one thing in each round of textbook timing. So a choice is made in the very state in which it was asked for.

mod description;
mod question;

use std::collections::VecDeque;

pub(in crate::engine::scheduler) use self::description::DESCRIPTION;
use self::question::{fits, newest, request_on};
use crate::engine::config::Properties;
use crate::engine::config::registry::monitor;
use crate::engine::model::{AppId, Calculator, ContainerId, NodeId, Time, VecMap};
use crate::engine::scheduler::single_queue::{Queue, QueuePolicy, allocate_one, nearest_level};
use crate::engine::scheduler::{Choice, Cluster, Occasion, Policy, Question};
use crate::engine::trace::models::ModelReason;
use crate::engine::trace::{Command, Ending, Reason, Step};

#[derive(Clone, Debug, Default)]
struct Manual {
    offers_preemption: bool,
    /// Those of this millisecond that are still to be made, each with the number of its event.
    choices: VecDeque<(usize, Choice)>,
    /// The nodes that have been left idle, and when.
    idle: VecMap<NodeId, Time>,
    /// For whom preempting is offered, and in which millisecond.
    urgent: VecMap<AppId, Time>,
    /// The container that is about to be killed.
    victim: Option<(ContainerId, Reason)>,
    /// Who gets the room that has just been preempted.
    claim: Option<(AppId, NodeId)>,
}

impl QueuePolicy for Manual {
    const POLICY: Policy = Policy::Manual;
    const CALCULATOR: Calculator = Calculator::Dominant;

    fn before_round(&mut self, queue: &Queue, cluster: &mut Cluster) {
        // With nothing running, no task's end would ever bring the question back.
        self.idle.retain(|_, since| *since == cluster.now || !cluster.used().is_zero());
        self.urgent.retain(|_, since| *since == cluster.now);
        if self.serve_claim(cluster) || serve_reservation(cluster) {
            return;
        }
        loop {
            if let Some(Choice::Assign { app, node }) = self.uncontested(queue, cluster) {
                self.urgent.remove(&app);
                place(cluster, app, node);
                return;
            }
            let Some((event, choice)) = self.choices.pop_front() else { return };
            match self.make(queue, cluster, choice) {
                Ok(()) if choice.app().is_some() => return,
                Ok(()) => {}
                Err(reason) => cluster.trace.decide(|| Step::Refused { event, command: Command::Choose, reason }),
            }
        }
    }

    /// Only a why-answer offers a node.
    fn node_heartbeat(&mut self, _: &Queue, cluster: &mut Cluster, node: NodeId) {
        cluster.trace.note(|| Step::AssignmentEnded { node, reason: ModelReason::LeftIdle.into() });
    }

    fn choose(&mut self, event: usize, choice: Choice) {
        self.choices.push_back((event, choice));
    }

    fn question(&self, queue: &Queue, cluster: &Cluster) -> Option<Question> {
        self.open_question(queue, cluster)
    }

    fn admit(&mut self, cluster: &mut Cluster, app: AppId) -> Result<(), Reason> {
        self.urgent.insert(app, cluster.now);
        self.idle = VecMap::new();
        Ok(())
    }

    /// An idle node is asked about again, unless it is as it was and still has room for nobody.
    fn container_completed(&mut self, cluster: &Cluster, id: ContainerId, _: Ending) {
        let is_wanted = |node: NodeId| cluster.apps().any(|(app, _)| fits(cluster, app, &cluster[node]));
        self.idle.retain(|&node, _| node != cluster[id].node && !is_wanted(node));
    }

    fn victim(&mut self, _: &Queue, _: &Cluster) -> Option<(ContainerId, Reason)> {
        self.victim.take()
    }

    fn may_preempt(&self) -> bool {
        true
    }
}

impl Manual {
    /// The property is off by default in Hadoop. Here only a written "false" takes the choice away.
    fn new(properties: &Properties) -> Self {
        let is_off = properties.trimmed(monitor::ENABLE.key).is_some_and(|text| text.eq_ignore_ascii_case("false"));
        Self { offers_preemption: !is_off, ..Self::default() }
    }

    fn make(&mut self, queue: &Queue, cluster: &mut Cluster, choice: Choice) -> Result<(), Reason> {
        match choice {
            Choice::Assign { app, node } | Choice::Reserve { app, node } => {
                let is_free = cluster[node].reservation.is_none();
                let (_, size) =
                    request_on(cluster, app, &cluster[node]).filter(|_| is_free).ok_or(ModelReason::NoSuchChoice)?;
                if matches!(choice, Choice::Assign { .. }) && !size.fits_in(cluster[node].free()) {
                    return Err(Reason::DoesNotFit { size, free: cluster[node].free() });
                }
                self.urgent.remove(&app);
                place(cluster, app, node);
            }
            Choice::Preempt { app, node, victim } => {
                let is_offered =
                    self.offers_preemption && app != victim && request_on(cluster, app, &cluster[node]).is_some();
                let container =
                    newest(cluster, victim, node).filter(|_| is_offered).ok_or(ModelReason::NoSuchChoice)?;
                cluster.unreserve(node, ModelReason::RoomPreempted { for_app: app }.into());
                self.victim = Some((container, ModelReason::PreemptedByHand { for_app: app }.into()));
                self.claim = Some((app, node));
                self.urgent.insert(app, cluster.now);
            }
            Choice::Idle { node } => {
                self.idle.insert(node, cluster.now);
                self.urgent = VecMap::new();
                cluster.trace.note(|| Step::AssignmentEnded { node, reason: ModelReason::LeftIdle.into() });
            }
            Choice::Wait => {
                if let Some(Question { occasion: Occasion::NoRoom(app), .. }) = self.open_question(queue, cluster) {
                    self.urgent.remove(&app);
                }
            }
        }
        Ok(())
    }

    fn serve_claim(&mut self, cluster: &mut Cluster) -> bool {
        self.claim.take().is_some_and(|(app, node)| place(cluster, app, node))
    }
}

/// Allocates a container if it fits, and else reserves the node. False if the application wants none there.
fn place(cluster: &mut Cluster, app: AppId, node: NodeId) -> bool {
    let Some((key, size)) = request_on(cluster, app, &cluster[node]) else { return false };
    if size.fits_in(cluster[node].free()) {
        allocate_one(cluster, app, node, key, size);
    } else {
        let id = cluster.next_container_id(app);
        cluster.reserve(id, node, key, size);
    }
    true
}

/// Fulfils or drops one reservation. False if all of them have to stay.
fn serve_reservation(cluster: &mut Cluster) -> bool {
    let reserved: Vec<ContainerId> = cluster.nodes.all().iter().filter_map(|node| node.reservation).collect();
    for id in reserved {
        let (node, key, size) = (cluster[id].node, cluster[id].key, cluster[id].size);
        if cluster[id.app].attempt.requests.anywhere(key).is_none() {
            cluster.unreserve(node, Reason::NoLongerWanted);
            return true;
        }
        if size.fits_in(cluster[node].free()) {
            cluster.allocate(id, node, key, size, nearest_level(cluster, id.app, node, key));
            return true;
        }
    }
    false
}
