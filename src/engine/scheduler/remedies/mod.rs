//! The settings behind each scheduler's reasons, with the values that are worth a try.

mod capacity;
mod fair;

use super::SchedulerKind;
use crate::engine::config::QueueFile;
use crate::engine::config::registry::Setting;
use crate::engine::model::{Name, QueueId};
use crate::engine::trace::{PreemptionStatus, Reason, SortKey};

/// Something that a run does to an application, and that a setting might change.
#[derive(Clone, Copy)]
pub(crate) enum Symptom<'a> {
    Reported(&'a Reason),
    /// It waits in this leaf, and preemption does not help.
    NoPreemption(QueueId, &'a PreemptionStatus),
    /// It loses containers in this leaf.
    Preempted(QueueId),
    PlacedElsewhere,
    Rounded,
    VcoresIgnored,
    AllOnOneNode,
    /// It waits in this leaf while ApplicationMasters fill the cluster.
    FullOfAms(QueueId),
    /// This queue of its loses a sort with this key.
    QueueOutranked(QueueId, &'a SortKey),
    /// Another application of this leaf goes first.
    AppOutranked(QueueId),
    /// Another user of this leaf goes first.
    UserOutranked(QueueId),
    /// This other queue holds most of the cluster.
    HeldByQueue(QueueId),
    /// Another user of this leaf holds most of the cluster.
    HeldByUser(QueueId),
}

#[derive(Clone)]
pub(crate) struct SettingChange {
    pub setting: &'static Setting,
    pub target: Target,
    pub value: String,
}

#[derive(Clone)]
pub(crate) enum Target {
    Cluster,
    Queue(QueueId),
    User(Name),
}

/// Changes that go together.
pub(crate) type Remedy = Vec<SettingChange>;

impl SchedulerKind {
    /// The mildest first. They are guesses: only a trial run shows that one helps.
    pub(crate) fn remedies(self, symptom: Symptom) -> Vec<Remedy> {
        match self.queue_file() {
            Some(QueueFile::Capacity) => capacity::remedies(symptom),
            Some(QueueFile::Allocations) => fair::remedies(symptom),
            None => Vec::new(),
        }
    }
}

fn change(setting: &'static Setting, target: Target, value: &str) -> SettingChange {
    SettingChange { setting, target, value: value.to_owned() }
}

/// One remedy for each value.
fn try_values(setting: &'static Setting, target: Target, values: &[&str]) -> Vec<Remedy> {
    values.iter().map(|value| vec![change(setting, target.clone(), value)]).collect()
}

fn try_above(setting: &'static Setting, target: Target, limit: i32) -> Vec<Remedy> {
    try_values(setting, target, &[&limit.saturating_add(1).to_string(), &limit.saturating_add(10).to_string()])
}
