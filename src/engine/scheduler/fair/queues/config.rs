//! A queue's settings, with the allocation file's defaults and inheritance worked out.

use crate::engine::config::fair::{Allocations, Amount, QueueSettings};
use crate::engine::model::{QueueId, Resource, Time};

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine::scheduler::fair) struct QueueConfig {
    pub weight: f32,
    pub min_share: Resource,
    pub max_share: Amount,
    /// The maximum share of each child that the file does not declare.
    pub child_max_share: Option<Amount>,
    pub max_allocation: Option<Resource>,
    pub max_running_apps: i32,
    pub max_am_share: f32,
    pub min_share_timeout: Time,
    pub fair_share_timeout: Time,
    pub fair_share_threshold: f32,
    /// The queue, this one or an ancestor, that forbids preempting from it.
    pub protected_by: Option<QueueId>,
}

impl QueueConfig {
    /// Hadoop: AllocationConfiguration#initFSQueue, FSQueue#updatePreemptionVariables
    pub(super) fn resolve(file: &Allocations, queue: QueueId, path: &str, parent: Option<Self>) -> Self {
        let undeclared = QueueSettings::default();
        let own = file.queue(path).unwrap_or(&undeclared);
        let inherited = parent.unwrap_or(Self {
            min_share_timeout: file.min_share_timeout,
            fair_share_timeout: file.fair_share_timeout,
            fair_share_threshold: file.fair_share_threshold,
            ..Self::default()
        });
        Self {
            weight: own.weight.unwrap_or(1.0),
            min_share: own.minimum.unwrap_or_default(),
            max_share: own.maximum.unwrap_or(file.default_maximum),
            child_max_share: own.child_maximum,
            max_allocation: own.largest_container.or(inherited.max_allocation),
            max_running_apps: own.max_running_apps.unwrap_or(file.default_max_running_apps),
            max_am_share: own.am_share.unwrap_or(file.default_am_share),
            min_share_timeout: own.min_share_timeout.unwrap_or(inherited.min_share_timeout),
            fair_share_timeout: own.fair_share_timeout.unwrap_or(inherited.fair_share_timeout),
            fair_share_threshold: own.fair_share_threshold.unwrap_or(inherited.fair_share_threshold),
            protected_by: inherited.protected_by.or(own.protected.then_some(queue)),
        }
    }
}
