//! What an ApplicationMaster shows of its tasks.

use super::mapreduce::MapReduceStatus;
use super::spark::SparkStatus;
use crate::engine::model::{Name, NodeId, Time};
use crate::engine::trace::models::{Lag, TaskAttempt};

#[derive(Clone, Debug, PartialEq)]
pub enum JobStatus {
    MapReduce(MapReduceStatus),
    Spark(SparkStatus),
}

/// How many tasks an executor runs, and can run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slots {
    pub busy: u32,
    pub total: u32,
}

/// The waiting tasks of one group whose data is in the same places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backlog {
    pub near: Vec<Name>,
    pub waiting: u32,
}

/// The running tasks as the speculator sees them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpeculationView {
    /// By group and task, each original before its copy.
    pub gauges: Vec<AttemptProgress>,
    /// How many copies may run at once in the whole cluster, under LATE.
    pub cap: Option<u32>,
    /// The copies of other applications, which count against that cap.
    pub other_copies: u32,
    /// The nodes that get no copy, with their total progress; and the threshold that they are below.
    pub slow_nodes: (Vec<(NodeId, f64)>, f64),
}

/// The progress of one running attempt at a task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttemptProgress {
    pub attempt: TaskAttempt,
    pub group: usize,
    pub is_copy: bool,
    /// Whether another attempt at the same task is running.
    pub has_twin: bool,
    pub has_phases: bool,
    pub score: f64,
    pub elapsed: Time,
    /// The threshold below which it lags: a score under classic, and a rate under LATE.
    pub bar: Option<f64>,
    /// Set if it deserves a copy.
    pub lag: Option<Lag>,
}

impl AttemptProgress {
    /// In score per second.
    pub fn rate(&self) -> Option<f64> {
        (self.elapsed > Time::ZERO).then(|| self.score / self.elapsed.seconds())
    }

    pub fn time_left(&self) -> Option<Time> {
        (self.score > 0.0).then(|| self.elapsed.scaled((1.0 - self.score) / self.score))
    }
}

impl SpeculationView {
    /// Under a cap, those of all applications.
    pub fn copies(&self) -> u32 {
        let own = self.gauges.iter().filter(|task| task.is_copy && task.has_twin).count() as u32;
        own + self.other_copies
    }
}
