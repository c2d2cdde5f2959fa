//! The sentences for the steps of MapReduce's ApplicationMaster.

use super::Subject;
use crate::engine::model::Message;
use crate::engine::sim::Simulation;
use crate::engine::trace::mapreduce::MapReduceStep;

pub(super) fn step(step: &MapReduceStep, _run: &Simulation) -> Message {
    match *step {}
}

pub(super) fn subject(step: &MapReduceStep) -> Subject {
    match *step {}
}
