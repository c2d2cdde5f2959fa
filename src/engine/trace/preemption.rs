//! What a scheduler's preemption pass does for those who wait, or why it does nothing.

use super::Reason;
use crate::engine::model::{AppId, QueueId, Resource};

/// Whom a [`PreemptionStatus`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claimant {
    Everyone,
    /// Every application of this leaf.
    Queue(QueueId),
    App(AppId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum PreemptionStatus {
    /// The scheduler has no preemption.
    Unsupported,
    Off,
    /// The application is not starved of anything.
    HasShare,
    /// The queue's ideal share is no more than it has.
    QueueHasShare {
        used: Resource,
        ideal: Resource,
    },
    Withheld(Reason),
    /// A queue that holds more than its share is left alone.
    QueueSpared {
        queue: QueueId,
        reason: Reason,
    },
    /// Others owe resources, but each of their containers is more than one round may take.
    OverBudget,
    UnderWay,
    /// The pass skipped it because an earlier one has just looked, or no pass reports. That says nothing of what was found.
    Paused,
}
