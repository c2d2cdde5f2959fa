//! Something for the student to change, and the conditions by which the engine judges the result.

use serde_json::Value;

use super::beat::then;
use super::cue::{Cue, Direction};
use super::expression::Expression;
use super::markdown::Fault;
use super::{Allowance, Moment, Move, Scene, Values};
use crate::engine::expression::Operator;
use crate::engine::model::{Arg, Message};
use crate::engine::sim::{Position, SimEvent};
use crate::engine::trace::Step;
use crate::explain::sentence;
use crate::message;
use crate::scenario::Document;

/// A link can hold any number, and each costs a copy of the scenario.
const MOST_MOVES: usize = 200;

/// With no conditions it is only something to try.
pub struct Goal {
    pub allowed: Vec<Allowance>,
    pub solution: Vec<Move>,
    start: Moment,
    conditions: Vec<Expression>,
    afterwards: Vec<Direction>,
}

#[derive(Clone)]
pub struct Verdict {
    /// The beat's moment in the changed run.
    pub moment: Moment,
    /// For each condition, whether it holds, and the value that it compares.
    pub conditions: Vec<(bool, Option<Arg>)>,
    /// A change that is not allowed, or that Hadoop refuses. The conditions are then those of the unchanged run.
    pub fault: Option<Message>,
}

impl Verdict {
    pub fn is_met(&self) -> bool {
        self.fault.is_none() && !self.conditions.is_empty() && self.conditions.iter().all(|(holds, _)| *holds)
    }
}

impl Goal {
    /// The lesson's own live edits become part of the scene's scenario, so that only the student's are live.
    pub(super) fn of(cues: &[(usize, Cue)], scene: &mut Scene) -> Result<Option<Self>, Fault> {
        let Some((line, _)) = cues.iter().find(|(_, cue)| matches!(cue, Cue::Allow(_) | Cue::Goal(_))) else {
            return Ok(None);
        };
        let settled = Document::new(scene.moment.document().file().clone());
        let start = scene.moment.in_run_of(settled).map_err(|message| (*line, message))?;
        scene.moment = start.clone();
        let afterwards = cues.iter().filter_map(|(_, cue)| then(cue).cloned()).collect();
        let mut goal = Self { allowed: Vec::new(), solution: Vec::new(), start, conditions: Vec::new(), afterwards };
        for (line, cue) in cues {
            match cue {
                Cue::Allow(allowance) => goal.allowed.push(allowance.clone()),
                Cue::Goal(condition) => {
                    goal.start.holds(condition).map_err(|message| (*line, message))?;
                    goal.conditions.push(condition.clone());
                }
                Cue::Solution(Direction::Set(change)) => goal.solution.push(change.clone()),
                Cue::Solution(Direction::Edit(change)) => {
                    goal.solution.push(Move::Live(goal.start.next_millisecond(), change.clone()))
                }
                _ => {}
            }
        }
        Ok(Some(goal))
    }

    pub fn has_conditions(&self) -> bool {
        !self.conditions.is_empty()
    }

    /// What the student has changed to get this document.
    pub fn moves_to(&self, edited: &Document) -> Vec<Move> {
        Move::between(self.start.document(), edited)
    }

    /// Whether it lets the student make all of these changes.
    pub fn allows(&self, moves: &[Move]) -> bool {
        self.forbidden(moves).is_none()
    }

    /// The first of these changes that it does not allow.
    fn forbidden(&self, moves: &[Move]) -> Option<Message> {
        let scenario = self.start.document().json();
        moves.iter().find_map(|change| change.forbidden(&self.allowed, &scenario))
    }

    /// The lesson's scenario with these changes, allowed or not.
    pub fn document(&self, moves: &[Move]) -> Result<Document, Message> {
        Move::apply_all(&moves[..moves.len().min(MOST_MOVES)], self.start.document())
    }

    pub fn judge(&self, moves: &[Move]) -> Verdict {
        let (moment, fault) = match self.run(moves) {
            Ok(moment) => (moment, None),
            Err(fault) => (self.start.clone(), Some(fault)),
        };
        let measure = |condition: &Expression| {
            let compared = match condition {
                Expression::Binary(left, Operator::Compare(_), _) => moment.value(left).ok().flatten(),
                _ => None,
            };
            (moment.holds(condition).unwrap_or(false), compared)
        };
        Verdict { conditions: self.conditions.iter().map(measure).collect(), moment, fault }
    }

    /// For each control, the values that meet the goal while the rest of the solution stays.
    pub(super) fn passing_values(&self) -> Vec<(String, Vec<String>)> {
        let of = |allowed: &Allowance| {
            let meets = |value: &Value| {
                let moves = [&self.solution[..], &[Move::Set(allowed.path.clone(), value.clone())]].concat();
                self.judge(&moves).is_met()
            };
            Some((
                allowed.path.join("/"),
                allowed.values.all()?.into_iter().filter(meets).map(|it| Values::text(&it)).collect(),
            ))
        };
        self.allowed.iter().filter(|allowed| allowed.has_control()).filter_map(of).collect()
    }

    fn run(&self, moves: &[Move]) -> Result<Moment, Message> {
        if moves.is_empty() {
            return Ok(self.start.clone());
        }
        if moves.len() > MOST_MOVES {
            return Err(message!("goal-too-many", limit = MOST_MOVES));
        }
        self.forbidden(moves).map_or(Ok(()), Err)?;
        let moment = self.start.in_run_of(self.document(moves)?)?;
        self.refusal(&moment).map_or(Ok(moment), Err)
    }

    /// Why Hadoop refuses one of the student's live edits, if it does.
    fn refusal(&self, moment: &Moment) -> Option<Message> {
        let (own_events, mut refusal) = (self.start.timeline().scenario().events.len(), None);
        moment.document().edits().first()?;
        moment.timeline().find_from(Position::default(), |run, step| {
            let is_refused = matches!(run.steps()[step], Step::Refused { event, .. } if event > own_events);
            refusal = (is_refused && matches!(run.work(), Some(SimEvent::Scenario(_)))).then(|| sentence(run, step));
            refusal.is_some()
        });
        refusal.map(|reason| message!("goal-refused", reason = reason))
    }

    /// What plays out in the changed run. A student's solution may lack a step that the lesson's own has.
    pub fn outcome(&self, verdict: &Verdict) -> (Scene, Option<Message>) {
        let mut scene = Scene::of(verdict.moment.clone());
        let fault = self.afterwards.iter().try_for_each(|direction| scene.follow(direction)).err();
        (scene, fault)
    }
}
