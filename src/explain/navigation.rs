//! Where Step, Back and "run to" go next.

use crate::engine::config::fair::{Rule, RuleKind};
use crate::engine::model::{AppId, RequestKey, Time};
use crate::engine::sim::{Position, SimEvent, Simulation, Timeline};
use crate::engine::trace::fair::{FairReason, FairStep};
use crate::engine::trace::models::{ModelStep, Urgency};
use crate::engine::trace::work::WorkStep;
use crate::engine::trace::{Criterion, Ending, Ranked, Reason, SortKey, Step};
use crate::explain::subject;
use crate::scenario::Study;

/// A scenario that has shown nothing contested within this many events opens at its start.
const EVENTS_SEARCHED: usize = 3000;

/// How far one press of Step or Back goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stride {
    /// To the next sentence, past heartbeats in which nothing can happen.
    #[default]
    Decision,
    /// To the end of a heartbeat.
    Heartbeat,
    /// One heartbeat interval, in which every node reports once.
    Tick,
}

impl Stride {
    pub fn forward(self, timeline: &Timeline, from: Position, tick: Time) -> Option<Position> {
        match self {
            Self::Decision => timeline.find_after(from, is_narrated),
            Self::Heartbeat => timeline.find_after(from, ends_heartbeat),
            Self::Tick => {
                let next = timeline.find_after(from, is_last_narrated)?;
                timeline.find_before(Position::end_of(next.time.max(from.time + tick)), is_last_narrated)
            }
        }
    }

    pub fn back(self, timeline: &Timeline, from: Position, tick: Time) -> Option<Position> {
        match self {
            Self::Decision => timeline.find_before(from, is_narrated),
            Self::Heartbeat => timeline.find_before(from, ends_heartbeat),
            Self::Tick => timeline.find_before(Position::end_of(from.time - tick), is_last_narrated),
        }
    }
}

/// Whether the event is a heartbeat that changes nothing, of a node that is full or that nobody wants.
fn is_quiet(steps: &[Step]) -> bool {
    let Some(Step::Heartbeat { completed: 0, free, .. }) = steps.first() else { return false };
    let is_pointless = |step: &Step| {
        matches!(step, Step::AssignmentEnded { reason: Reason::NodeFull { .. } | Reason::NothingPending, .. })
    };
    (free.memory() <= 0 || steps.iter().any(is_pointless)) && !steps.iter().any(changes_containers)
}

fn changes_containers(step: &Step) -> bool {
    matches!(step, Step::Allocated { .. } | Step::Reserved { .. } | Step::Unreserved { .. } | Step::Ended { .. })
}

/// Whether Step stops here.
pub fn is_narrated(run: &Simulation, step: usize) -> bool {
    let (earlier, steps) = (&run.steps()[..step], run.steps());
    match steps[step] {
        // Its allocation tells of it.
        Step::Unreserved { reason: Reason::Fulfilled, .. } => false,
        // That an application gets the queue it names goes without saying.
        Step::Fair(FairStep::Placed { rule: Rule { kind: RuleKind::Specified, .. }, .. }) => false,
        Step::AssignmentEnded { .. } if has_filled_node(earlier) => false,
        Step::TaskStarted { .. } if matches!(steps.get(step + 1), Some(Step::Model(ModelStep::Copied { .. }))) => false,
        _ if run.is_periodic_offer() => steps.iter().any(changes_containers),
        _ => !is_quiet(steps),
    }
}

fn has_filled_node(steps: &[Step]) -> bool {
    let allocated =
        steps.iter().map(|step| if let Step::Allocated { size, .. } = step { size.memory() } else { 0 }).sum();
    matches!(steps.first(), Some(Step::Heartbeat { free, .. }) if (1..=allocated).contains(&free.memory()))
}

/// Whether it is the last step of its event that is narrated, or the very last if none is.
fn is_last_narrated(run: &Simulation, step: usize) -> bool {
    let last = run.steps().len() - 1;
    step == (0..=last).rfind(|&other| is_narrated(run, other)).unwrap_or(last)
}

fn ends_heartbeat(run: &Simulation, step: usize) -> bool {
    matches!(run.work(), Some(SimEvent::Heartbeat(_))) && is_last_narrated(run, step)
}

/// What a run can be sent on to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Allocation,
    Reservation,
    Preemption,
    Finish,
    /// The next step at which a model makes a difference.
    Model,
}

impl Goal {
    pub const ALL: [Self; 5] = [Self::Allocation, Self::Reservation, Self::Preemption, Self::Finish, Self::Model];

    /// The next such step, of one application or of any.
    pub fn next(self, timeline: &Timeline, from: Position, only: Option<AppId>) -> Option<Position> {
        timeline.find_after(from, |run, step| self.is_met(&run.steps()[step], only))
    }

    pub fn is_met(self, step: &Step, only: Option<AppId>) -> bool {
        match self {
            Self::Model => is_model_moment(step) && only.is_none_or(|only| subject(step).app == Some(only)),
            _ => self.reached_by(step).is_some_and(|app| only.is_none_or(|only| only == app)),
        }
    }

    fn reached_by(self, step: &Step) -> Option<AppId> {
        match (self, step) {
            (Self::Allocation, Step::Allocated { container, .. })
            | (Self::Reservation, Step::Reserved { container, .. })
            | (
                Self::Preemption,
                Step::Warned { container, .. } | Step::Ended { container, how: Ending::Preempted, .. },
            ) => Some(container.app),
            (Self::Finish, Step::Finished { app, .. }) => Some(*app),
            _ => None,
        }
    }
}

/// Where a scenario gets interesting: where its model first acts, or else where the scheduler has a hard choice.
pub fn opening(timeline: &Timeline) -> Position {
    let has_models = !Study::in_use(timeline.scenario()).is_empty();
    let found = has_models.then(|| first_event(timeline, is_model_at_work)).flatten();
    let found = found.or_else(|| first_event(timeline, is_hard_choice));
    next_narrated(timeline, found.unwrap_or_default()).unwrap_or_default()
}

fn is_model_at_work(run: &Simulation) -> bool {
    run.steps().iter().any(|step| match step {
        Step::Model(ModelStep::Slowed { factor, .. }) => *factor > 1.0,
        Step::Model(step) => !matches!(step, ModelStep::DeadlineJudged { .. }),
        Step::AppSkipped { reason: Reason::WouldReserve { free, .. }, .. } => free.memory() > 0,
        Step::Work(WorkStep::Queued { ahead: 1.., .. } | WorkStep::CopySorted { comparisons: 1.., .. }) => true,
        Step::Work(WorkStep::Proposed { .. }) => is_won_outright(run.steps()),
        Step::AppsSorted { ranking, .. } => {
            let has_need = |key: &SortKey| matches!(key, SortKey::Urgency(Urgency::Need { .. }));
            ranking.entries.len() > 1 && ranking.entries.iter().all(|entry| has_need(&entry.key))
        }
        _ => false,
    })
}

/// A reservation, a limit, an arrival at a busy cluster, or a contest for its last space.
fn is_hard_choice(run: &Simulation) -> bool {
    let fullness = run.used().memory() as f64 / run.total().memory() as f64;
    run.steps().iter().any(|step| match step {
        Step::Reserved { .. } => true,
        Step::AppSkipped { reason, .. } | Step::QueueSkipped { reason, .. } => {
            matches!(reason, Reason::Capacity(_) | Reason::Fair(FairReason::AmShare { .. }))
        }
        Step::Accepted { .. } => fullness >= 0.75,
        Step::Allocated { key, .. } => *key != RequestKey::AM && fullness >= 0.95 && is_won_outright(run.steps()),
        _ => false,
    })
}

fn first_event(timeline: &Timeline, is_interesting: fn(&Simulation) -> bool) -> Option<Position> {
    let mut events = 0;
    let found = timeline.find_from(Position::default(), |run, step| {
        events += usize::from(step == 0);
        events > EVENTS_SEARCHED || step == 0 && is_interesting(run)
    });
    found.filter(|_| events <= EVENTS_SEARCHED)
}

/// The first narrated step from here on, or the step at which the search gives up in a long idle stretch.
pub fn next_narrated(timeline: &Timeline, from: Position) -> Option<Position> {
    let mut events = 0;
    timeline.find_from(from, |run, step| {
        events += usize::from(step == 0);
        events > EVENTS_SEARCHED || is_narrated(run, step)
    })
}

/// Whether there was a contest, and no tie in it.
fn is_won_outright(steps: &[Step]) -> bool {
    let criteria = steps.iter().filter_map(|step| match step {
        Step::QueuesSorted { ranking, .. } => Some(ranking.decided_by),
        Step::AppsSorted { ranking, .. } => Some(ranking.decided_by),
        _ => None,
    });
    let mut contests = criteria.filter(|criterion| *criterion != Criterion::Unopposed).peekable();
    contests.peek().is_some() && contests.all(|criterion| criterion == Criterion::Key)
}

fn is_model_moment(step: &Step) -> bool {
    match step {
        Step::TaskStarted { near_data, .. } => near_data.is_some(),
        Step::AppSkipped { reason: Reason::WouldReserve { free, .. }, .. } => free.memory() > 0,
        Step::AppsSorted { ranking, .. } => {
            matches!(ranking.entries[..], [Ranked { key: SortKey::Urgency(_), .. }, _, ..])
        }
        Step::Work(step) => {
            matches!(step, WorkStep::Copied { .. } | WorkStep::Outdated { .. } | WorkStep::Refused { .. })
        }
        step => is_model_decision(step),
    }
}

pub(super) fn is_model_decision(step: &Step) -> bool {
    use ModelStep::*;
    matches!(
        step,
        Step::Rejected { reason: Reason::Model(_), .. }
            | Step::Model(
                Faulted { .. }
                    | Killed { .. }
                    | Blamed { .. }
                    | Copied { .. }
                    | RaceWon { .. }
                    | Promised { .. }
                    | DeadlinePassed { .. }
            )
    )
}
