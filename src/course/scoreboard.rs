//! A student's scheduling beside that of Hadoop's three schedulers, on one workload.

use super::expression::{Expression, Query};
use super::{Goal, Moment};
use crate::engine::expression::Operator;
use crate::engine::model::{Arg, Message};
use crate::engine::scheduler::SchedulerKind;
use crate::explain::compare::scheduler_label;
use crate::message;

/// What is compared where no goal says.
const USUAL_VALUES: [&str; 2] = ["run.mean-finish", "run.longest-wait"];
const MOST_COLUMNS: usize = 3;

pub struct Scoreboard {
    pub columns: Vec<Message>,
    /// The student's comes first.
    pub rows: Vec<ScoreRow>,
}

pub struct ScoreRow {
    pub name: Message,
    pub moment: Moment,
    /// None of them is known while a job is unfinished.
    pub values: Vec<Option<Arg>>,
}

impl Scoreboard {
    /// Its columns are the values that the goal compares. `best` is the run of the lesson's own solution.
    pub fn new(own: &Moment, goal: Option<&Goal>, best: Option<&Moment>) -> Self {
        let rivals = SchedulerKind::STOCK.into_iter().filter_map(|it| Some((scheduler_label(it), own.under(it).ok()?)));
        let mut runs = vec![(message!("score-you"), own.clone())];
        runs.extend(rivals.chain(best.map(|best| (message!("score-best"), best.clone()))));

        let mut compared: Vec<Expression> = Vec::new();
        for condition in goal.iter().flat_map(|goal| &goal.conditions) {
            if let Expression::Binary(left, Operator::Compare(_), _) = condition
                && !compared.contains(left)
            {
                compared.push(Expression::clone(left));
            }
        }
        if compared.is_empty() {
            compared = USUAL_VALUES.map(|name| Expression::Own(Query::Name(name.to_owned()))).into();
        }
        compared.truncate(MOST_COLUMNS);

        let label = |(index, value): (usize, &Expression)| {
            let label = runs.iter().find_map(|(_, moment)| moment.label(value));
            label.unwrap_or(message!("score-condition", number = index + 1))
        };
        let columns = compared.iter().enumerate().map(label).collect();
        let row = |(name, moment): (Message, Moment)| {
            let read = |value| moment.value(value).ok().flatten().filter(|_| moment.metrics().is_complete());
            ScoreRow { values: compared.iter().map(read).collect(), name, moment }
        };
        Self { columns, rows: runs.into_iter().map(row).collect() }
    }
}
