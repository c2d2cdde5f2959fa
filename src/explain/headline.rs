//! All that the page tells of one step.

use super::protocol::{Rpc, rpcs};
use super::{Subject, is_notable, phase, sentence, subject};
use crate::engine::model::Message;
use crate::engine::sim::{Frame, Position, Simulation};
use crate::engine::trace::{Criterion, Phase, Step};
use crate::message;

const MOST_CAUSES: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub position: Position,
    pub sentence: Message,
    /// For an allocation or a reservation, the contests and refusals that led to it.
    pub causes: Vec<Message>,
    pub about: Subject,
    pub phase: Phase,
    pub rpcs: Vec<Rpc>,
}

impl Headline {
    pub fn of(frame: &Frame) -> Self {
        Self::of_step(frame, frame.position.step)
    }

    /// The last notable step of the frame's event so far.
    pub fn last_notable(frame: &Frame) -> Option<Self> {
        frame.steps_so_far().iter().rposition(is_notable).map(|index| Self::of_step(frame, index))
    }

    fn of_step(frame: &Frame, index: usize) -> Self {
        let (run, position) = (&frame.after, Position { step: index, ..frame.position });
        let Some(step) = frame.steps().get(index) else {
            let sentence = message!("nothing-happens");
            return Self {
                position,
                sentence,
                causes: Vec::new(),
                about: Subject::default(),
                phase: Phase::Event,
                rpcs: Vec::new(),
            };
        };
        let mut about = subject(step);
        about.node = about.node.or(frame.offered_node());
        about.queue = about.queue.or_else(|| frame.snapshot.apps.get(about.app?.0)?.queue);
        Self {
            position,
            sentence: sentence(run, index),
            causes: causes(run, index),
            about,
            phase: phase(step),
            rpcs: rpcs(run, index),
        }
    }
}

/// Play skips them once they are familiar, so the allocation repeats them.
pub(super) fn causes(run: &Simulation, index: usize) -> Vec<Message> {
    let Some((Step::Allocated { .. } | Step::Reserved { .. }, earlier)) = run.steps()[..=index].split_last() else {
        return Vec::new();
    };
    let since_last_allocation =
        earlier.iter().enumerate().rev().take_while(|(_, step)| !matches!(step, Step::Allocated { .. }));
    let is_cause = |step: &Step| match step {
        Step::QueuesSorted { ranking, .. } => ranking.decided_by != Criterion::Unopposed,
        Step::AppsSorted { ranking, .. } => ranking.decided_by != Criterion::Unopposed,
        step => matches!(step, Step::QueueSkipped { .. } | Step::AppSkipped { .. }),
    };
    let latest = since_last_allocation.filter(|(_, step)| is_cause(step)).take(MOST_CAUSES);
    let mut causes: Vec<Message> = latest.map(|(index, _)| sentence(run, index)).collect();
    causes.reverse();
    causes
}
