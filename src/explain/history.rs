//! A whole run at a glance: what each container and application went through, and each queue's usage over time.

use std::rc::Rc;

use super::Fate;
use super::compare::Decision;
use super::fairness::Fairness;
use crate::engine::model::{
    AppId, ContainerId, ContainerMap, CowVec, Locality, Message, NodeId, QueueId, RequestKey, Resource, Time,
};
use crate::engine::scheduler::{Timer, WorkTotals};
use crate::engine::sim::{RunEnd, SimEvent, Simulation};
use crate::engine::spec::AppSpec;
use crate::engine::trace::models::ModelStep;
use crate::engine::trace::{Detail, Ending, Names, Outcome, Reason, Step};

/// Past this many samples, neighbours are merged.
const MOST_SAMPLES: usize = 2000;
/// A sample lists every application, so a run with more than this many keeps fewer samples, down to a tenth.
const MANY_APPS: usize = 250;

#[derive(Clone, Debug, Default)]
pub struct History {
    pub names: Names,
    /// The time of the last piece of work that was seen.
    pub end: Time,
    /// How the run ended. `None` until it has.
    pub run_end: Option<RunEnd>,
    /// Those that were submitted, by id.
    pub apps: Vec<AppRecord>,
    /// Those that were still to come when the run ended.
    pub not_submitted: Vec<Rc<AppSpec>>,
    /// In order of granting.
    pub containers: CowVec<ContainerRecord>,
    pub samples: Vec<Sample>,
    pub marks: Vec<Mark>,
    /// The cluster's memory in MB, from each time at which it changed.
    pub(super) sizes: Vec<(Time, i64)>,
    pub(super) decisions: CowVec<(Time, Decision)>,
    /// MB × seconds that stood free on reserved nodes.
    pub(super) idle_held: f64,
    pub(super) work: WorkTotals,
    pub(super) fairness: Fairness,
    /// By node, the MB that stand free on each of them now; and their sum.
    reserved: Vec<Option<i64>>,
    idle: i64,
    live: ContainerMap<usize>,
    /// The least time between two samples.
    resolution: Time,
    /// Whether something has changed since the last sample.
    is_stale: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AppRecord {
    pub id: AppId,
    pub submitted: Time,
    /// The last queue that it was in; `None` if it was rejected.
    pub queue: Option<QueueId>,
    /// When it was first granted a container for its ApplicationMaster, and for a task.
    pub am_granted: Option<Time>,
    pub task_granted: Option<Time>,
    pub finished: Option<(Time, Outcome)>,
    /// When its deadline falls.
    pub due: Option<Time>,
    /// If it was refused a promise: the earliest deadline that it could have had.
    pub could_finish: Option<Time>,
}

impl AppRecord {
    pub fn outcome(&self) -> Fate {
        match self.finished {
            _ if self.queue.is_none() => Fate::Rejected,
            Some((_, Outcome::Succeeded)) => Fate::Succeeded,
            Some((_, Outcome::Failed)) => Fate::Failed,
            Some((_, Outcome::Killed)) => Fate::Killed,
            None => Fate::Unfinished,
        }
    }

    /// What became of it, in a word.
    pub fn fate(&self) -> Message {
        self.outcome().label()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ContainerRecord {
    pub id: ContainerId,
    pub node: NodeId,
    pub size: Resource,
    pub is_am: bool,
    pub granted: Time,
    /// When its task started, and how near its data. The second is `None` for a task without data.
    pub task: Option<(Time, Option<Locality>)>,
    pub ended: Option<(Time, Ending)>,
    /// Whether it ran a speculative copy.
    pub is_copy: bool,
    /// Whether another attempt at its task finished first.
    pub has_lost_race: bool,
}

/// The state from `time` until the next sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub time: Time,
    pub total: Resource,
    /// The applications that use or ask for anything.
    pub apps: Vec<AppSample>,
    /// Fair's instantaneous shares or Capacity's guarantees, by queue id.
    pub shares: Vec<Resource>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AppSample {
    pub id: AppId,
    pub queue: QueueId,
    pub used: Resource,
    pub pending: Resource,
}

/// Something worth a flag on the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub time: Time,
    pub kind: MarkKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MarkKind {
    Submitted(AppId),
    Finished(AppId),
    /// An index into the scenario's events.
    Event(usize),
    Preemption,
    Reservation,
}

impl History {
    /// Runs a simulation to its end. `on_progress` sees the state after each piece of work.
    pub fn of(mut run: Simulation, mut on_progress: impl FnMut(&Simulation)) -> Self {
        let mut history = Self::default();
        while run.advance(Detail::Decisions).is_some() {
            history.record(&run);
            on_progress(&run);
        }
        history.close(&run);
        history
    }

    /// Notes how the run has ended, if it has. [`History::record`] does so too, but a run can end before any work.
    pub fn close(&mut self, run: &Simulation) {
        self.run_end = run.end();
        if self.run_end.is_some() {
            self.not_submitted = run.scenario().apps[self.apps.len()..].to_vec();
        }
    }

    /// What has to be said beside any result, if the run has left applications unfinished.
    pub fn warning(&self) -> Option<Message> {
        self.run_end?.warning()
    }

    /// Takes in the piece of work that the run has just done. It has to see every one, with its decisions.
    pub fn record(&mut self, run: &Simulation) {
        self.idle_held += self.idle as f64 * (run.now() - self.end).seconds();
        self.fairness.pass(run.now() - self.end, self.sizes.last().map_or(0, |&(_, memory)| memory));
        self.end = run.now();
        self.work = run.work_totals();
        self.names.catch_up_with(run.names());
        match run.work() {
            Some(SimEvent::Scenario(index)) => self.mark(MarkKind::Event(index)),
            // A stopped container's space comes free at a heartbeat, with no step that is a decision.
            Some(SimEvent::Heartbeat(node)) => self.measure_idle(run, node),
            // Fair's kill can bring back a request with no step.
            Some(SimEvent::Timer(Timer::Kill(_))) => run.demands().for_each(|(app, ..)| self.measure_demand(run, app)),
            _ => {}
        }
        for step in run.steps() {
            changed_app(step).into_iter().for_each(|app| self.measure_demand(run, app));
            self.follow(run, step);
            changed_node(step).into_iter().for_each(|node| self.measure_idle(run, node));
            self.is_stale |= changes_sample(step);
        }
        if self.sizes.last().is_none_or(|&(_, memory)| memory != run.total().memory()) {
            self.sizes.push((self.end, run.total().memory()));
        }
        let is_too_soon = |last: &Sample| last.time < self.end && self.end < last.time + self.resolution;
        let is_over = run.next().is_none();
        if self.samples.last().is_none_or(|last| self.is_stale && (!is_too_soon(last) || is_over)) {
            self.sample(run);
        }
        if is_over {
            self.close(run);
        }
    }

    fn measure_demand(&mut self, run: &Simulation, app: AppId) {
        let (used, pending) = run.demand(app);
        self.fairness.set(app, used.memory(), pending.memory());
    }

    fn measure_idle(&mut self, run: &Simulation, node: NodeId) {
        if let Some(Some(free)) = self.reserved.get_mut(node.index()) {
            self.idle += run.free_memory(node) - std::mem::replace(free, run.free_memory(node));
        }
    }

    fn follow(&mut self, run: &Simulation, step: &Step) {
        let now = self.end;
        if let Some(decision) = Decision::of(step) {
            self.decisions.push((now, decision));
        }
        match *step {
            Step::Accepted { app, queue } => self.submit(run, app, Some(queue)),
            // One that got no answer is rejected later, if it is killed.
            Step::Rejected { app, .. } | Step::Unanswered { app, .. } if app.0 == self.apps.len() => {
                self.submit(run, app, None);
                if let Step::Rejected { reason: Reason::Model(reason), .. } = step {
                    self.apps[app.0].could_finish = reason.earliest().map(|earliest| now + earliest);
                }
            }
            Step::Moved { app, to, .. } => self.apps[app.0].queue = Some(to),
            Step::Finished { app, outcome } => {
                self.apps[app.0].finished = Some((now, outcome));
                self.mark(MarkKind::Finished(app));
            }
            Step::Granted { container: id, node, key, size, .. } => {
                let (app, is_am) = (&mut self.apps[id.app.0], key == RequestKey::AM);
                if is_am { &mut app.am_granted } else { &mut app.task_granted }.get_or_insert(now);
                self.live.insert(id, self.containers.len());
                self.containers.push(ContainerRecord {
                    id,
                    node,
                    size,
                    is_am,
                    granted: now,
                    task: None,
                    ended: None,
                    is_copy: false,
                    has_lost_race: false,
                });
            }
            Step::TaskStarted { container, near_data, .. } => {
                self.containers[self.live[&container]].task = Some((now, near_data));
            }
            Step::Ended { container, how, .. } => {
                if let Some(index) = self.live.remove(&container) {
                    self.containers[index].ended = Some((now, how));
                }
                if how == Ending::Preempted {
                    self.mark(MarkKind::Preemption);
                }
            }
            Step::Reserved { node, .. } => {
                self.reserved.resize(self.names.hosts.len(), None);
                self.reserved[node.index()] = Some(0);
                self.mark(MarkKind::Reservation);
            }
            Step::Unreserved { node, .. } => {
                self.idle -= self.reserved[node.index()].take().unwrap_or_default();
            }
            Step::Model(ModelStep::Copied { copy, .. }) => self.containers[self.live[&copy.container]].is_copy = true,
            Step::Model(ModelStep::RaceWon { loser, .. }) => {
                // The loser may have ended too, before its ApplicationMaster heard of either.
                let found = (0..self.containers.len()).rfind(|&index| self.containers[index].id == loser.container);
                found.into_iter().for_each(|index| self.containers[index].has_lost_race = true);
            }
            _ => {}
        }
    }

    fn submit(&mut self, run: &Simulation, id: AppId, queue: Option<QueueId>) {
        self.apps.push(AppRecord {
            id,
            submitted: self.end,
            queue,
            am_granted: None,
            task_granted: None,
            finished: None,
            due: run.scenario().apps[id.0].due(),
            could_finish: None,
        });
        self.mark(MarkKind::Submitted(id));
    }

    fn mark(&mut self, kind: MarkKind) {
        let mark = Mark { time: self.end, kind };
        if mark.kind != MarkKind::Preemption || self.marks.last() != Some(&mark) {
            self.marks.push(mark);
        }
    }

    fn sample(&mut self, run: &Simulation) {
        self.samples.pop_if(|last| last.time == self.end);
        self.is_stale = false;
        let apps = run.demands().map(|(id, queue, used, pending)| AppSample { id, queue, used, pending });
        self.samples.push(Sample { time: self.end, total: run.total(), apps: apps.collect(), shares: run.shares() });
        let most = MOST_SAMPLES / run.scenario().apps.len().div_ceil(MANY_APPS).clamp(1, 10);
        if self.samples.len() > most {
            self.resolution = Time::from_millis(2 * self.end.millis() / most as i64 + 1);
            // The later state is the one that lasts until the next sample.
            self.samples.dedup_by(|later, kept| {
                let is_near = later.time < kept.time + self.resolution;
                if is_near {
                    later.time = kept.time;
                    std::mem::swap(kept, later);
                }
                is_near
            });
        }
    }
}

fn changed_app(step: &Step) -> Option<AppId> {
    match *step {
        Step::Granted { container, .. } | Step::Ended { container, .. } => Some(container.app),
        Step::Asked { app, .. } | Step::Restarted { app, .. } | Step::Finished { app, .. } => Some(app),
        _ => None,
    }
}

fn changed_node(step: &Step) -> Option<NodeId> {
    use Step::*;
    match *step {
        Granted { node, .. } | Ended { node, .. } | Reserved { node, .. } | NodeResized { node, .. } => Some(node),
        _ => None,
    }
}

fn changes_sample(step: &Step) -> bool {
    use Step::*;
    matches!(
        step,
        Granted { .. }
            | Ended { .. }
            | Asked { .. }
            | Shares(_)
            | Moved { .. }
            | Finished { .. }
            | NodeAdded { .. }
            | NodeLost { .. }
            | NodeResized { .. }
    )
}
