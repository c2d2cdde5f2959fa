//! The choices by hand that a policy would make. They are how a game's solution is written.

use super::{Moment, Move};
use crate::engine::model::{AppId, Message, NodeId, Time};
use crate::engine::scheduler::{Choice, Occasion, Question, SchedulerKind};
use crate::engine::sim::Simulation;
use crate::engine::trace::Ending;
use crate::explain::{History, Recorders};
use crate::scenario::file::ScenarioFile;
use crate::scenario::{Change, Document};

/// `policy` are the changes that write the policy into the game's scenario.
pub(super) fn choices_of_policy(game: &Moment, policy: &[Move], limit: usize) -> Result<Vec<Move>, Message> {
    let written = Move::apply_all(policy, game.document())?;
    let model =
        game.starting(Document::new(ScenarioFile { scheduler: Some(SchedulerKind::Policy), ..written.base() }))?;
    let (mut document, mut moves) = (game.document().clone(), Vec::new());
    while moves.len() < limit {
        let run = document.scenario().and_then(Simulation::new).map_err(|problem| problem.message)?;
        let mut stopped = None;
        let so_far = History::with(Recorders::NONE, run, |run| {
            stopped = run.question().map(|question| (run.now(), question));
        });
        let Some((now, question)) = stopped else { break };
        let change = Change::of_choice(answer(&question, now, model.history(), &so_far), &so_far.names);
        document = document.with_edit(now, change.clone());
        moves.push(Move::Live(now, change));
    }
    Ok(moves)
}

/// The first choice that the policy has made more often at this time than the game has so far.
fn answer(question: &Question, now: Time, model: &History, so_far: &History) -> Choice {
    let allocated = |history: &History, app: AppId, node: NodeId| {
        history.containers.iter().filter(|it| it.id.app == app && it.node == node && it.allocated == now).count()
    };
    let preempted = |history: &History, app: AppId, node: NodeId| {
        let ending = Some((now, Ending::Preempted));
        history.containers.iter().filter(|it| it.id.app == app && it.node == node && it.ended == ending).count()
    };
    let is_due = |choice: &&Choice| match **choice {
        Choice::Assign { app, node } => allocated(model, app, node) > allocated(so_far, app, node),
        Choice::Preempt { app, node, victim } => {
            let is_for_it = question.occasion == Occasion::NoRoom(app) || allocated(model, app, node) > 0;
            is_for_it && preempted(model, victim, node) > preempted(so_far, victim, node)
        }
        _ => false,
    };
    *question.choices.iter().find(is_due).or(question.choices.last()).unwrap_or(&Choice::Wait)
}
