//! A student's work against the teacher's copy of the lesson.

use super::{Beat, Goal, Lesson, Score, Work};
use crate::engine::model::Message;

/// One mark for each beat with a question or a goal, with the beat's index. Answers in words are for the teacher.
#[derive(Clone, Debug, PartialEq)]
pub struct Grade(pub Vec<(usize, Mark)>);

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Untried,
    Right,
    Wrong,
    /// The change was not allowed, or Hadoop refused it.
    Void(Message),
}

impl Beat {
    pub fn is_exercise(&self) -> bool {
        self.question.is_some() || self.goal.as_ref().is_some_and(Goal::has_conditions)
    }

    /// Whether its solutions can be ranked.
    pub fn has_score(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.has_conditions() && goal.is_scheduling())
    }

    /// Whether the student has had the goal's solution shown.
    pub fn shows_solution_in(&self, work: &Work) -> bool {
        self.goal.is_some() && work.answers.contains_key(self.name())
    }

    pub fn asks_for_policy(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| !goal.policy_parts().is_empty())
    }

    pub(super) fn score(&self, work: &Work) -> Option<Score> {
        let moves = Some(work.moves_in(self.name())).filter(|moves| self.has_score() && !moves.is_empty())?;
        self.goal.as_ref()?.judge(moves).score()
    }

    fn mark(&self, work: &Work) -> Mark {
        let of = |is_right| if is_right { Mark::Right } else { Mark::Wrong };
        match (&self.question, &self.goal, work.answers.get(self.name()), work.moves.get(self.name())) {
            (Some((question, _)), _, Some(Some(answer)), _) => of(question.is_right(*answer)),
            (_, Some(goal), _, Some(moves)) if !moves.is_empty() => {
                let verdict = goal.judge(moves);
                verdict.fault.clone().map_or(of(verdict.is_met()), Mark::Void)
            }
            _ => Mark::Untried,
        }
    }
}

impl Grade {
    /// Takes nothing from the work but its answers and changes.
    pub fn of(work: &Work, lesson: &Lesson) -> Self {
        let exercises = lesson.beats.iter().enumerate().filter(|(_, beat)| beat.is_exercise());
        Self(exercises.map(|(index, beat)| (index, beat.mark(work))).collect())
    }

    pub fn mark(&self, beat: usize) -> Option<&Mark> {
        self.0.iter().find(|(index, _)| *index == beat).map(|(_, mark)| mark)
    }

    /// The beats in which a point can still be won: open questions, goals that are not met, and words not written.
    pub fn open(&self, work: &Work, lesson: &Lesson) -> Vec<usize> {
        let is_open = |(index, beat): &(usize, &Beat)| match self.mark(*index) {
            Some(mark) => *mark != Mark::Right && (beat.goal.is_some() || !work.answers.contains_key(beat.name())),
            None => beat.asks_for_text && work.text_in(beat.name()).trim().is_empty(),
        };
        lesson.beats.iter().enumerate().filter(is_open).map(|(index, _)| index).collect()
    }

    /// How many are right, and how many there are, among the goals or among the predictions.
    pub fn score(&self, lesson: &Lesson, of_goals: bool) -> (usize, usize) {
        let marks = || self.0.iter().filter(|(index, _)| lesson.beats[*index].goal.is_some() == of_goals);
        (marks().filter(|(_, mark)| *mark == Mark::Right).count(), marks().count())
    }
}
