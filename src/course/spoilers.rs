//! Which beats could give away the answer to another beat's question.

use super::{Beat, Lesson, Work};
use crate::engine::sim::Position;

impl Beat {
    pub fn is_open_question(&self, work: &Work) -> bool {
        self.question.is_some() && !work.answers.contains_key(self.name())
    }

    /// Whether the question's answer plays out in the run that this other beat shows.
    fn is_answered_in_run_of(&self, other: &Self) -> bool {
        let run = other.scene.moment.document().file();
        self.question.as_ref().is_some_and(|(_, outcome)| outcome.moment.document().file() == run)
    }

    /// Whether the two start from the same scenario, with the same changes.
    pub fn shares_run_with(&self, other: &Self) -> bool {
        self.scene.moment.document().file() == other.scene.moment.document().file()
    }

    /// The last step that the other beat can show without answering this one's question.
    pub fn last_safe_step_in(&self, other: &Self) -> Option<Position> {
        let asked_at = self.scene.moment.position();
        (self.is_answered_in_run_of(other) && other.scene.moment.position() <= asked_at).then_some(asked_at)
    }
}

impl Lesson {
    /// The earlier open question that has to be answered before this beat is shown, since it goes on from the answer.
    pub fn question_to_answer_before(&self, index: usize, work: &Work) -> Option<usize> {
        let is_given_away = |earlier: &usize| {
            let question = &self.beats[*earlier];
            let goes_on = self.beats[earlier + 1..=index].iter().all(|beat| !beat.starts_scenario);
            question.is_open_question(work) && (goes_on || question.is_answered_in_run_of(&self.beats[index]))
        };
        let question = (0..index).find(is_given_away)?;
        self.question_to_answer_before(question, work).or(Some(question))
    }
}
