//! What a run has to say at a time on another run's clock.

use super::{Decision, Side};
use crate::engine::model::Time;
use crate::engine::sim::{Position, Timeline};
use crate::engine::trace::Step;
use crate::explain::{is_narrated, sentence};

/// The last decision or finish of the past tick; else its last step that is narrated; else the last step of all.
pub fn latest_word(timeline: &Timeline, time: Time, tick: Time) -> Option<Side> {
    let (end, mut best) = (Position::end_of(time), None);
    timeline.find_after(Position::end_of(time - tick), |run, index| {
        let step = &run.steps()[index];
        let weight = (Decision::of(step).is_some() || matches!(step, Step::Finished { .. }), is_narrated(run, index));
        if run.now() <= time && best.is_none_or(|(heaviest, _)| weight >= heaviest) {
            best = Some((weight, run.position(index)));
        }
        run.now() > time
    });
    let frame = timeline.frame(best.map_or(end, |(_, position)| position));
    frame.step().map(|_| Side { position: frame.position, sentence: sentence(&frame.after, frame.position.step) })
}
