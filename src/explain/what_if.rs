//! What one of Hadoop's schedulers would do with the room that a person is asked about, and why.

use super::headline::causes;
use super::sentence;
use crate::engine::model::{Message, NodeId};
use crate::engine::scheduler::SchedulerKind;
use crate::engine::sim::Simulation;
use crate::engine::trace::Step;
use crate::message;
use crate::scenario::Document;

#[derive(Clone, Debug, PartialEq)]
pub struct WhatIf {
    pub scheduler: SchedulerKind,
    pub decision: Message,
    pub causes: Vec<Message>,
}

impl WhatIf {
    /// `run` is that of the document, stopped at its question about the node.
    pub fn all(document: &Document, run: &Simulation, node: NodeId) -> Vec<Self> {
        let under = |scheduler: SchedulerKind| {
            let switched = document.without_user_input().switched_to(scheduler).ok();
            let scenario = switched.and_then(|switched| switched.document.scenario().ok());
            let told = scenario.and_then(|scenario| run.offered_under(scenario, node)).map(|other| tell(&other, node));
            let (decision, causes) = told.unwrap_or((message!("what-if-unreachable"), Vec::new()));
            Self { scheduler, decision, causes }
        };
        SchedulerKind::STOCK.map(under).into()
    }
}

/// Its first decision. It may go on to fill the node, but a person is asked again by then.
fn tell(run: &Simulation, node: NodeId) -> (Message, Vec<Message>) {
    let steps = run.steps();
    if let Some(index) = steps.iter().position(|step| matches!(step, Step::Allocated { .. } | Step::Reserved { .. })) {
        return (sentence(run, index), causes(run, index));
    }
    let refusal = steps.iter().position(|step| matches!(step, Step::AppSkipped { .. } | Step::QueueSkipped { .. }));
    let last = refusal.or(steps.len().checked_sub(1));
    (message!("what-if-nothing", node = run.names().node(node)), Vec::from_iter(last.map(|index| sentence(run, index))))
}
