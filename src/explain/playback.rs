//! Play: time flows, and the sentence changes only for what matters.

use std::hash::BuildHasher;
use std::mem::discriminant;

use rustc_hash::FxBuildHasher;

use super::navigation::{is_model_decision, is_narrated};
use super::sentence;
use crate::engine::model::{Arg, Message, NodeId, RequestKey, Time, VecMap};
use crate::engine::sim::{Position, Simulation, Timeline};
use crate::engine::trace::capacity::CapacityStep;
use crate::engine::trace::mapreduce::MapReduceStep;
use crate::engine::trace::models::ModelStep;
use crate::engine::trace::spark::SparkStep;
use crate::engine::trace::work::{Order, WorkStep};
use crate::engine::trace::{Criterion, Ending, Reason, Step};

/// In milliseconds: for any sentence, for each name or number in it, and at most.
const READING: (u32, u32, u32) = (2000, 200, 6000);
/// How often the clock waits for a milestone of one kind. It waits for any other kind of step only once.
const WAITS_FOR_MILESTONE: u32 = 3;
/// Above this speed the clock waits for nothing.
const FASTEST_WAITING: f64 = 2.0;
/// While nothing notable happens, the clock goes twice as fast after so many frames, and again after each so many more.
const FRAMES_PER_DOUBLING: (u32, u32) = (16, 4);
/// The heartbeats of more nodes than this are not listed.
const LISTED_HEARTBEATS: usize = 16;

/// What Play remembers from frame to frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playback {
    times_told: VecMap<StepKind, u32>,
    /// For how many more milliseconds the sentence has to stay.
    unread: u32,
    /// Whether the run stands still meanwhile.
    holds_still: bool,
    quiet_frames: u32,
    /// When the last container that was marked for preemption may be killed.
    countdown_ends: Time,
}

/// One frame of Play.
#[derive(Clone, Debug, PartialEq)]
pub struct Advance {
    /// The last step that has happened.
    pub position: Position,
    /// It runs on between two steps.
    pub clock: Time,
    /// The step whose sentence is shown from now on, if that changes.
    pub headline: Option<Position>,
    pub heartbeats: Vec<(NodeId, Time)>,
}

impl Playback {
    /// The real time between two frames, in milliseconds. At normal speed the clock goes as far.
    pub const FRAME_MILLIS: u32 = 250;

    /// The sentence on the screen is new, and has yet to be read.
    pub fn wait_for_reader(&mut self) {
        self.unread = READING.0;
    }

    /// `None` at the end of the run.
    pub fn next(&mut self, timeline: &Timeline, from: Position, clock: Time, speed: f64) -> Option<Advance> {
        self.unread = self.unread.saturating_sub(Self::FRAME_MILLIS);
        self.holds_still &= self.unread > 0 && speed <= FASTEST_WAITING;
        if self.holds_still {
            return Some(Advance { position: from, clock, headline: None, heartbeats: Vec::new() });
        }
        let hurried = self.quiet_frames.checked_sub(FRAMES_PER_DOUBLING.0).filter(|_| clock >= self.countdown_ends);
        let doublings = hurried.map_or(0, |frames| (1 + frames / FRAMES_PER_DOUBLING.1).min(20));
        let horizon = clock + Time::from_millis(i64::from(Self::FRAME_MILLIS) << doublings).scaled(speed);
        let mut advance = Advance { position: from, clock: horizon, headline: None, heartbeats: Vec::new() };
        let mut best: Option<((bool, bool), StepKind, u32)> = None;
        let mut is_quiet = true;
        let stop = timeline.find_after(from, |run, index| {
            if run.now() > horizon {
                return true;
            }
            let step = &run.steps()[index];
            let is_awaited = speed <= FASTEST_WAITING && self.is_awaited(run, index);
            // A clock that has sped up must not run past what ends the quiet.
            let stops = is_awaited || doublings > 0 && is_notable(step);
            if stops {
                advance.clock = run.now();
            }
            if is_awaited && self.unread > 0 {
                return true;
            }
            advance.position = run.position(index);
            self.follow(step, run.now(), &mut advance);
            is_quiet &= !is_notable(step) && !is_awaited;
            let rank = (is_awaited, is_milestone(step));
            if self.unread == 0 && (is_awaited || is_notable(step)) && best.is_none_or(|(other, ..)| rank >= other) {
                advance.headline = Some(advance.position);
                self.holds_still = is_awaited && quotes_the_stage(step);
                best = Some((rank, kind(step), reading_millis(&sentence(run, index))));
            }
            stops
        });
        if let Some((_, kind, millis)) = best {
            *self.times_told.entry(kind).or_default() += 1;
            self.unread = millis;
        }
        self.quiet_frames = if is_quiet && advance.clock == horizon { self.quiet_frames + 1 } else { 0 };
        if stop.is_none() {
            advance.clock = advance.position.time.max(clock);
        }
        (stop.is_some() || advance.position != from).then_some(advance)
    }

    /// Whether the clock stops short of this step until the sentence before has been read.
    fn is_awaited(&self, run: &Simulation, index: usize) -> bool {
        let step = &run.steps()[index];
        let most = if is_milestone(step) { WAITS_FOR_MILESTONE } else { is_worth_reading(step).into() };
        self.times_told.get(&kind(step)).copied().unwrap_or(0) < most
            && is_narrated(run, index)
            && !is_one_of_many(&run.steps()[index..])
    }

    fn follow(&mut self, step: &Step, now: Time, advance: &mut Advance) {
        match *step {
            Step::Warned { kill_at, .. } => self.countdown_ends = kill_at,
            Step::Heartbeat { node, .. } if advance.heartbeats.len() < LISTED_HEARTBEATS => {
                advance.heartbeats.push((node, now));
            }
            _ => {}
        }
    }
}

fn reading_millis(sentence: &Message) -> u32 {
    fn values(message: &Message) -> u32 {
        message.args.iter().map(|(_, value)| if let Arg::Message(clause) = value { values(clause) } else { 1 }).sum()
    }
    (READING.0 + READING.1 * values(sentence)).min(READING.2)
}

/// Whether a step is worth a headline when it is not the first of its kind.
pub fn is_notable(step: &Step) -> bool {
    is_milestone(step) || matches!(step, Step::Allocated { .. } | Step::Spark(_) | Step::Work(WorkStep::Refused { .. }))
}

/// A turn in the life of an application, or of the cluster.
fn is_milestone(step: &Step) -> bool {
    use Step::*;
    matches!(
        step,
        Accepted { .. }
            | Rejected { .. }
            | Unanswered { .. }
            | Restarted { .. }
            | RequestRefused { .. }
            | Finished { .. }
            | Reserved { .. }
            | Warned { .. }
            | Ended { how: Ending::Preempted, .. }
            | NodeAdded { .. }
            | NodeLost { .. }
            | NodeResized { .. }
            | Moved { .. }
            | Refused { .. }
            | Configured(_)
            | MapReduce(MapReduceStep::ReducePreempted { .. } | MapReduceStep::TooLarge { .. })
            | Spark(SparkStep::Ready { .. })
    ) || is_model_decision(step)
}

/// Whether the sentence has numbers that the stage would contradict a moment later.
fn quotes_the_stage(step: &Step) -> bool {
    use Step::*;
    matches!(step, QueuesSorted { .. } | AppsSorted { .. } | Spark(SparkStep::ExecutorStarted { .. }))
}

/// Routine steps are left to Step.
fn is_worth_reading(step: &Step) -> bool {
    match step {
        Step::QueuesSorted { ranking, .. } => ranking.decided_by != Criterion::Unopposed,
        Step::AppsSorted { ranking, .. } => ranking.decided_by != Criterion::Unopposed,
        Step::Ended { how, .. } => !matches!(how, Ending::Done | Ending::AttemptEnded),
        Step::Asked { key, count, .. } => *key != RequestKey::AM && *count > 0,
        Step::AssignmentEnded { .. } | Step::SpaceFreed { .. } | Step::Shares(_) => false,
        Step::Capacity(CapacityStep::Activated { .. }) => false,
        Step::Spark(SparkStep::Waits { .. } | SparkStep::StageStarted { .. }) => false,
        _ => true,
    }
}

/// Containers that are marked or killed together get one sentence, on the last of them.
fn is_one_of_many(from_here: &[Step]) -> bool {
    let is_preemption = |step: &Step| matches!(step, Step::Warned { .. } | Step::Ended { how: Ending::Preempted, .. });
    is_preemption(&from_here[0])
        && from_here[1..].iter().any(|later| is_preemption(later) && kind(later) == kind(&from_here[0]))
}

/// Steps of one kind read alike: they differ only in their names and numbers. It is a step's variant, and those within.
type StepKind = [u64; 3];

fn kind(step: &Step) -> StepKind {
    let [outer, inner] = match step {
        Step::QueueSkipped { reason, .. } | Step::AppSkipped { reason, .. } => match reason {
            Reason::Capacity(own) => [variant(reason), variant(own)],
            Reason::Fair(own) => [variant(reason), variant(own)],
            Reason::Model(own) => [variant(reason), variant(own)],
            _ => [variant(reason), 0],
        },
        Step::Work(own @ WorkStep::CopySorted { order, is_last, .. }) => {
            [variant(own), 2 * u64::from(matches!(order, Order::Apps(_))) + u64::from(*is_last)]
        }
        Step::Work(own @ WorkStep::Charged { comparisons, .. }) => [variant(own), (*comparisons > 0).into()],
        Step::Work(own) => [variant(own), 0],
        Step::Capacity(own) => [variant(own), 0],
        Step::Fair(own) => [variant(own), 0],
        Step::Model(own @ ModelStep::RaceWon { by_copy, .. }) => [variant(own), (*by_copy).into()],
        Step::Model(own) => [variant(own), 0],
        Step::MapReduce(own) => [variant(own), 0],
        Step::Spark(own) => [variant(own), 0],
        Step::Allocated { key, size, .. } => [(*key == RequestKey::AM).into(), size.memory().cast_unsigned()],
        Step::Asked { key, .. } => [(*key == RequestKey::AM).into(), 0],
        Step::Ended { how: how @ Ending::Failed { exit }, .. } => [variant(how), exit.cast_unsigned().into()],
        Step::Ended { how, .. } => [variant(how), 0],
        _ => [0, 0],
    };
    [variant(step), outer, inner]
}

/// A number that tells an enum's variants apart.
fn variant<T>(value: &T) -> u64 {
    FxBuildHasher.hash_one(discriminant(value))
}
