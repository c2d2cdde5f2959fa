//! The sentences for the steps of Spark's ApplicationMaster.

use super::Subject;
use crate::engine::model::Message;
use crate::engine::sim::Simulation;
use crate::engine::trace::spark::SparkStep;

pub(super) fn step(step: &SparkStep, _run: &Simulation) -> Message {
    match *step {}
}

pub(super) fn subject(step: &SparkStep) -> Subject {
    match *step {}
}
