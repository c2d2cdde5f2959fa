//! How a student's changes fare against a goal's conditions.

use super::expression::Expression;
use super::{Moment, number};
use crate::engine::expression::{Comparison, Operator};
use crate::engine::model::{Arg, Message};

#[derive(Clone)]
pub struct Verdict {
    /// For each workload, the beat's moment in the changed run.
    pub(super) moments: Vec<Moment>,
    /// For each workload, one for each condition.
    pub readings: Vec<Vec<Reading>>,
    /// A change that is not allowed, or that Hadoop refuses. The readings are then those of the unchanged run.
    pub fault: Option<Message>,
}

/// One condition on one workload.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub holds: bool,
    /// The left side of its comparison.
    pub value: Option<Arg>,
    /// The right side, where the value has to be above or below it.
    pub target: Option<(Comparison, Arg)>,
}

impl Reading {
    /// A scheduler that leaves work undone could otherwise have short waits, or lose no work.
    pub(super) fn of(condition: &Expression, moment: &Moment, needs_all_finished: bool) -> Self {
        let counts = !needs_all_finished || moment.metrics().is_complete();
        let value = |side: &Expression| moment.value(side).ok().flatten();
        let (left, target) = match condition {
            Expression::Binary(left, Operator::Compare(Comparison::Equal | Comparison::Unequal), _) => {
                (Some(left), None)
            }
            Expression::Binary(left, Operator::Compare(how), right) => (Some(left), value(right).map(|it| (*how, it))),
            _ => (None, None),
        };
        let value = left.filter(|_| counts).and_then(|left| value(left));
        Self { holds: counts && moment.holds(condition).unwrap_or(false), value, target }
    }
}

/// What a leaderboard goes by: the first condition's value, averaged over the workloads.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub value: f64,
    /// One of the values, for their unit.
    pub sample: Arg,
    pub lower_is_better: bool,
}

impl Verdict {
    pub fn is_met(&self) -> bool {
        self.fault.is_none() && !self.readings[0].is_empty() && self.readings.iter().flatten().all(|it| it.holds)
    }

    pub fn moment(&self, workload: usize) -> &Moment {
        self.moments.get(workload).unwrap_or(&self.moments[0])
    }

    /// Each condition with its workload: the preferred one, unless it holds there and fails on another.
    pub fn conditions(&self, preferred: usize) -> impl Iterator<Item = (usize, &Reading)> {
        (0..self.readings[0].len()).map(move |condition| {
            let mut order = [preferred].into_iter().chain(0..self.readings.len());
            let workload = order.find(|&workload| !self.readings[workload][condition].holds).unwrap_or(preferred);
            (workload, &self.readings[workload][condition])
        })
    }

    pub fn score(&self) -> Option<Score> {
        let first = self.readings[0].first().filter(|_| self.fault.is_none())?;
        let each = self.readings.iter().map(|readings| number(readings[0].value.as_ref()?));
        Some(Score {
            value: (each.sum::<Option<f64>>()? / self.readings.len() as f64 * 100.0).round() / 100.0,
            sample: first.value.clone()?,
            lower_is_better: !matches!(first.target, Some((Comparison::More | Comparison::AtLeast, _))),
        })
    }
}
