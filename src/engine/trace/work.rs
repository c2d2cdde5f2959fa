//! The steps of the models in which scheduling takes time: the lock, the background sort and asynchronous threads.

use super::{Ranked, Ranking, Reason, Step};
use crate::engine::model::{AppId, NodeId, QueueId, Resource, Time};

/// Threads count from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum WorkStep {
    // The lock.
    /// A heartbeat finds the lock taken, and `ahead` others waiting. It has not been free for `busy_for`.
    Queued {
        node: NodeId,
        free: Resource,
        holder: NodeId,
        ahead: usize,
        busy_for: Time,
    },
    /// What a heartbeat's work came to. It holds the lock for `sorting` and `granting` together.
    Charged {
        node: NodeId,
        waited: Time,
        comparisons: u64,
        sorting: Time,
        allocations: u64,
        allocating: Time,
    },

    // Fair's background sort. A pass that changes no order is not reported.
    Copied {
        queues: usize,
        apps: usize,
    },
    /// One queue of the walk is done, `after` the copy was made.
    CopySorted {
        queue: QueueId,
        is_last: bool,
        order: Order,
        comparisons: u64,
        after: Time,
    },
    Published {
        comparisons: u64,
        took: Time,
    },
    /// A heartbeat takes the published order, which was copied `age` ago and has `stood` since its sort ended.
    OrderRead {
        age: Time,
        stood: Time,
    },
    /// A fresh sort would have put another first.
    Outdated {
        among: QueueId,
        inversion: Box<Inversion>,
    },

    // Capacity's asynchronous threads.
    Looks {
        thread: usize,
        node: NodeId,
        free: Resource,
    },
    /// `ahead` proposals wait for the committer already.
    Proposed {
        offer: Offered,
        comparisons: u64,
        took: Time,
        ahead: usize,
    },
    /// The committer takes up a proposal whose thread looked at the cluster this long ago.
    Checks {
        offer: Offered,
        age: Time,
    },
    /// `winner` is the proposal that has taken the space since the thread looked.
    Refused {
        offer: Offered,
        reason: Reason,
        winner: Option<Offered>,
    },
}

impl From<WorkStep> for Step {
    fn from(step: WorkStep) -> Self {
        Self::Work(step)
    }
}

/// What one queue holds, sorted.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Queues(Ranking<QueueId>),
    Apps(Ranking<AppId>),
}

/// The one that the published order puts first, and the one that is first by now, each with its present key.
#[derive(Clone, Debug, PartialEq)]
pub enum Inversion {
    Queues { first: Ranked<QueueId>, due: Ranked<QueueId> },
    Apps { first: Ranked<AppId>, due: Ranked<AppId> },
}

/// A proposal: a container, or a reservation for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offered {
    pub thread: usize,
    pub app: AppId,
    pub node: NodeId,
    pub size: Resource,
    pub reserves: bool,
}

/// Where in a thread's work a step falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WorkPhase {
    Lock,
    ReadOrder,
    Unlock,
    Copy,
    SortCopy,
    Publish,
    Look,
    Propose,
    Check,
    Refuse,
}

impl Step {
    /// The node that an event assigns to and what is free on it, if this step begins one that does.
    pub fn offered_node(&self) -> Option<(NodeId, Resource)> {
        match *self {
            Self::Heartbeat { node, free, .. } | Self::Work(WorkStep::Looks { node, free, .. }) => Some((node, free)),
            _ => None,
        }
    }
}
