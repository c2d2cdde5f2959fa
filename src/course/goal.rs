//! Something for the student to change, and the conditions by which the engine judges the result.

use std::cell::{OnceCell, RefCell};

use serde_json::Value;

use super::beat::then;
use super::by_hand::choices_of_policy;
use super::cue::{Cue, Direction};
use super::expression::{Expression, Query};
use super::markdown::Fault;
use super::{Allowance, Moment, Move, Reading, Scene, Values, Verdict};
use crate::engine::config::policy::Part;
use crate::engine::expression::{Comparison, Operator};
use crate::engine::model::Message;
use crate::engine::sim::Position;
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
    /// One for each workload. The first is the scenario as it is written.
    starts: Vec<Moment>,
    pub(super) conditions: Vec<Expression>,
    afterwards: Vec<Direction>,
    /// The page and the stored progress both ask about the same changes.
    last: RefCell<Option<(Vec<Move>, Verdict)>>,
    solved: OnceCell<Verdict>,
}

impl Goal {
    /// The lesson's own live edits become part of the scene's scenario, so that only the student's are live.
    pub(super) fn of(cues: &[(usize, Cue)], scene: &mut Scene) -> Result<Option<Self>, Fault> {
        let Some((line, _)) = cues.iter().find(|(_, cue)| matches!(cue, Cue::Allow(_) | Cue::Goal(_))) else {
            return Ok(None);
        };
        let settled = Document::new(scene.moment.document().file().clone());
        let mut start = scene.moment.in_run_of(settled).map_err(|message| (*line, message))?;
        if start.document().file().scheduler().description().user_input.is_some() {
            start = start.light();
        }
        scene.moment = start.clone();
        let mut goal = Self {
            allowed: Vec::new(),
            solution: Vec::new(),
            starts: vec![start.clone()],
            conditions: Vec::new(),
            afterwards: cues.iter().filter_map(|(_, cue)| then(cue).cloned()).collect(),
            last: RefCell::default(),
            solved: OnceCell::new(),
        };
        for (line, cue) in cues {
            goal.follow(cue, &start).map_err(|message| (*line, message))?;
        }
        if goal.is_by_hand() && !goal.solution.is_empty() {
            goal.solution =
                choices_of_policy(&start, &goal.solution, MOST_MOVES).map_err(|message| (*line, message))?;
        }
        Ok(Some(goal))
    }

    fn follow(&mut self, cue: &Cue, start: &Moment) -> Result<(), Message> {
        match cue {
            Cue::Allow(allowance)
                if allowance.is_of_policy() && !start.document().file().scheduler().takes_policy() =>
            {
                return Err(message!("lesson-policy-unused"));
            }
            Cue::Allow(allowance) => self.allowed.push(allowance.clone()),
            Cue::Goal(condition) => {
                start.holds(condition)?;
                self.conditions.push(with_target_on_right(condition.clone()));
            }
            Cue::Workloads(_) if self.is_by_hand() => return Err(message!("lesson-one-game")),
            Cue::Workloads(workloads) => {
                self.starts.truncate(1);
                for file in workloads.others(start.document().file()) {
                    self.starts.push(start.clone().light().in_run_of(Document::new(file))?);
                }
            }
            Cue::Solution(Direction::Set(change)) => self.solution.push(change.clone()),
            Cue::Solution(Direction::Edit(change)) => {
                self.solution.push(Move::Live(start.next_millisecond(), change.clone()))
            }
            _ => {}
        }
        Ok(())
    }

    pub fn has_conditions(&self) -> bool {
        !self.conditions.is_empty()
    }

    pub fn workloads(&self) -> usize {
        self.starts.len()
    }

    pub fn is_by_hand(&self) -> bool {
        self.starts[0].document().file().scheduler().takes_choices()
    }

    /// The parts of the policy that the student may write.
    pub fn policy_parts(&self) -> Vec<Part> {
        let is_allowed = |part: &Part| self.allowed.iter().any(|allowance| allowance.covers_policy(*part));
        Part::ALL.into_iter().filter(is_allowed).collect()
    }

    /// Whether the student is the scheduler, by hand or by a policy.
    pub fn is_scheduling(&self) -> bool {
        self.is_by_hand() || !self.policy_parts().is_empty()
    }

    /// What the student has changed to get this document from that workload's.
    pub fn moves_to(&self, edited: &Document, workload: usize) -> Vec<Move> {
        Move::between(self.start(workload).document(), edited)
    }

    fn start(&self, workload: usize) -> &Moment {
        self.starts.get(workload).unwrap_or(&self.starts[0])
    }

    /// Whether it lets the student make all of these changes.
    pub fn allows(&self, moves: &[Move]) -> bool {
        self.forbidden(moves).is_none()
    }

    /// The first of these changes that it does not allow.
    fn forbidden(&self, moves: &[Move]) -> Option<Message> {
        let scenario = self.starts[0].document().json();
        moves.iter().find_map(|change| change.forbidden(&self.allowed, &scenario))
    }

    /// The workload's scenario with these changes, allowed or not.
    pub fn document(&self, moves: &[Move], workload: usize) -> Result<Document, Message> {
        Move::apply_all(&moves[..moves.len().min(MOST_MOVES)], self.start(workload).document())
    }

    pub fn judge(&self, moves: &[Move]) -> Verdict {
        if let Some((_, verdict)) = self.last.borrow().as_ref().filter(|(last, _)| last == moves) {
            return verdict.clone();
        }
        let (moments, fault) = match self.run(moves) {
            Ok(moments) => (moments, None),
            Err(fault) => (self.starts.clone(), Some(fault)),
        };
        let read = |moment: &Moment| {
            self.conditions.iter().map(|condition| Reading::of(condition, moment, self.is_scheduling())).collect()
        };
        let verdict = Verdict { readings: moments.iter().map(read).collect(), moments, fault };
        self.last.replace(Some((moves.to_vec(), verdict.clone())));
        verdict
    }

    /// That on the lesson's own solution, if it has one.
    pub fn solved(&self) -> Option<&Verdict> {
        (!self.solution.is_empty()).then(|| self.solved.get_or_init(|| self.judge(&self.solution)))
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

    fn run(&self, moves: &[Move]) -> Result<Vec<Moment>, Message> {
        if moves.len() > MOST_MOVES {
            return Err(message!("goal-too-many", limit = MOST_MOVES));
        }
        self.forbidden(moves).map_or(Ok(()), Err)?;
        let run_on = |(workload, start): (usize, &Moment)| {
            let mut moment = start.clone();
            if !moves.is_empty() {
                moment = start.in_run_of(self.document(moves, workload)?)?;
                refusal(start, &moment).map_or(Ok(()), Err)?;
            }
            // A game goes on from its last choice.
            Ok(if self.is_by_hand() { moment.at(Position::end_of(moment.history().end)) } else { moment })
        };
        self.starts.iter().enumerate().map(run_on).collect()
    }

    /// What plays out in the changed run. A student's solution may lack a step that the lesson's own has.
    pub fn outcome(&self, verdict: &Verdict, workload: usize) -> (Scene, Option<Message>) {
        let mut scene = Scene::of(verdict.moment(workload).clone());
        let fault = self.afterwards.iter().try_for_each(|direction| scene.follow(direction)).err();
        (scene, fault)
    }
}

/// The left side is shown and ranked, so it has to be the one that the student can change.
fn with_target_on_right(condition: Expression) -> Expression {
    use Comparison::*;
    let is_fixed = |side: &Expression| side.own_parts().into_iter().all(|part| matches!(part, Query::Under(..)));
    match condition {
        Expression::Binary(left, Operator::Compare(how), right) if is_fixed(&left) && !is_fixed(&right) => {
            let mirrored = match how {
                Less => More,
                AtMost => AtLeast,
                More => Less,
                AtLeast => AtMost,
                Equal | Unequal => how,
            };
            Expression::Binary(right, Operator::Compare(mirrored), left)
        }
        other => other,
    }
}

/// Why one of the student's live edits is refused, if it is.
fn refusal(start: &Moment, moment: &Moment) -> Option<Message> {
    let (own_events, mut refusal) = (start.timeline().scenario().events.len(), None);
    moment.document().edits().first()?;
    moment.timeline().find_from(Position::default(), |run, step| {
        let is_refused = matches!(run.steps()[step], Step::Refused { event, .. } if event > own_events);
        refusal = is_refused.then(|| sentence(run, step));
        refusal.is_some()
    });
    refusal.map(|reason| message!("goal-refused", reason = reason))
}
