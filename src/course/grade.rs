//! A student's work against the teacher's copy of the lesson.

use super::{Beat, Goal, Lesson, Work};
use crate::engine::model::Message;

/// One mark for each beat that asks something, with the beat's index.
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

    /// The beats in which a point can still be won: questions that are open, and goals that are not met.
    pub fn open(&self, work: &Work, lesson: &Lesson) -> Vec<usize> {
        let is_open = |(index, mark): &&(usize, Mark)| {
            *mark != Mark::Right && !work.answers.contains_key(lesson.beats[*index].name())
        };
        self.0.iter().filter(is_open).map(|(index, _)| *index).collect()
    }

    /// How many are right, and how many there are, among the goals or among the predictions.
    pub fn score(&self, lesson: &Lesson, of_goals: bool) -> (usize, usize) {
        let marks = || self.0.iter().filter(|(index, _)| lesson.beats[*index].goal.is_some() == of_goals);
        (marks().filter(|(_, mark)| *mark == Mark::Right).count(), marks().count())
    }
}
