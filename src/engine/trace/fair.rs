//! The steps and reasons that only the Fair scheduler has.

use super::Step;
use crate::engine::config::fair::{Policy, Rule};
use crate::engine::model::{AppId, ContainerId, Locality, Name, NodeId, QueueId, RequestKey, Resource, Time};

#[derive(Clone, Debug, PartialEq)]
pub enum FairStep {
    // Submission.
    RuleMissed {
        app: AppId,
        rule: Rule,
        miss: RuleMiss,
    },
    /// The queue at `path` may not exist yet.
    Placed {
        app: AppId,
        rule: Rule,
        path: Name,
    },
    /// Accepted, but a limit on running applications is reached. As a reminder, also the limit on ApplicationMasters.
    NonRunnable {
        app: AppId,
        reason: FairReason,
    },
    MadeRunnable {
        app: AppId,
    },

    // The tree.
    QueueCreated {
        queue: QueueId,
    },
    /// An empty dynamic queue is removed, with all below it.
    QueueRemoved {
        queue: QueueId,
    },
    /// The file makes a parent of this leaf, or the reverse, but it still has applications.
    ConversionWaits {
        queue: QueueId,
    },
    Converted {
        queue: QueueId,
    },

    // A heartbeat.
    LocalityRelaxed {
        app: AppId,
        key: RequestKey,
        missed: u32,
        to: Locality,
    },
    /// The application goes first on a node where this much was preempted for it.
    PreemptorServed {
        app: AppId,
        node: NodeId,
        amount: Resource,
    },
    PreemptorDropped {
        app: AppId,
        node: NodeId,
        amount: Resource,
    },

    // The update pass.
    /// Of the minimum share, `used` and `due` are those of the queue.
    Starved {
        app: AppId,
        of: Share,
        used: Resource,
        due: Resource,
        waited: Time,
        owed: Resource,
    },
    /// It waits below its share, but nothing is preempted for it. Every pass says so again.
    NotYetStarved {
        app: AppId,
        reason: FairReason,
    },
    Spared {
        container: ContainerId,
        starved: AppId,
        reason: FairReason,
    },
    NothingToPreempt {
        app: AppId,
        reason: FairReason,
    },
}

impl FairStep {
    /// Whether it only restates how things stand. It answers "why is this waiting?", but is no news to narrate.
    pub fn is_reminder(&self) -> bool {
        matches!(self, Self::NotYetStarved { .. })
    }
}

impl From<FairStep> for Step {
    fn from(step: FairStep) -> Self {
        Self::Fair(step)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum FairReason {
    // Submissions, moves and requests that are refused.
    NoRuleApplies,
    BadQueueName {
        name: Name,
    },
    NoGroups {
        user: Name,
    },
    UnderLeaf {
        leaf: QueueId,
    },
    PolicyClash {
        queue: Name,
        policy: Policy,
        parent_policy: Policy,
    },
    FifoParent {
        queue: Name,
    },
    NoAccess {
        user: Name,
        queue: QueueId,
    },
    ZeroMaximum {
        queue: QueueId,
        size: Resource,
        maximum: Resource,
    },
    NoPriorities,

    // Passed over in a heartbeat.
    UserAppLimit {
        user: Name,
        running: i32,
        limit: i32,
    },
    QueueAppLimit {
        queue: QueueId,
        running: i32,
        limit: i32,
    },
    /// No limit applies to it any more, but Hadoop has not looked again.
    AwaitsRecheck,
    /// No update pass has seen its requests yet.
    AwaitsUpdate {
        interval: Time,
    },
    /// The background sort has published no order that it is in.
    NotYetSorted,
    OverMaximum {
        queue: QueueId,
        used: Resource,
        maximum: Resource,
    },
    WouldExceedMaximum {
        queue: QueueId,
        used: Resource,
        size: Resource,
        maximum: Resource,
    },
    AmShare {
        queue: QueueId,
        used: Resource,
        size: Resource,
        limit: Resource,
        fraction: f32,
    },
    /// The request does not fit now, and may not reserve the node.
    NoRoom {
        size: Resource,
        free: Resource,
        cause: Unreservable,
    },

    // The end of a heartbeat.
    NothingAssigned {
        free: Resource,
    },
    OnePerHeartbeat,
    HalfAssigned {
        assigned: Resource,
        free: Resource,
    },
    BatchFull {
        limit: u32,
    },

    // Below its share, but not starved.
    PreemptionOff,
    ClusterNotFull {
        utilisation: f32,
        threshold: f32,
    },
    /// It has `due`: the fraction `threshold` of its share, or all that it wants.
    AboveThreshold {
        queue: QueueId,
        used: Resource,
        due: Resource,
        threshold: f32,
    },
    NoTimeout {
        queue: QueueId,
        of: Share,
    },
    TimeoutRunning {
        queue: QueueId,
        of: Share,
        waited: Time,
        timeout: Time,
    },
    CoolingDown {
        left: Time,
    },
    /// The scan of its queue ended at an application that is not starved.
    ScanStopped {
        at: AppId,
    },
    /// What its queue lacks of its minimum went to the applications before it.
    MinShareClaimed {
        queue: QueueId,
        first: AppId,
    },

    // Starved, but nothing is taken.
    LessThanAContainer {
        owed: Resource,
        size: Resource,
    },
    /// Entries for hosts or racks whose count is 0 came first, and hid the rest.
    RequestsOverlooked,
    NoVictim {
        size: Resource,
    },
    RoomAlready {
        size: Resource,
        node: NodeId,
    },

    // Why a container is spared, or is not. `keeps` is what its owner would have without it.
    Protected {
        queue: QueueId,
    },
    AmSpared {
        queue: QueueId,
    },
    KeepsShare {
        owner: AppId,
        keeps: Resource,
        share: Resource,
    },
    Victim {
        starved: AppId,
        owner: AppId,
        keeps: Resource,
        share: Resource,
    },
}

/// Why a placement rule leaves an application to the next.
#[derive(Clone, Debug, PartialEq)]
pub enum RuleMiss {
    /// Requesting `default` counts as requesting no queue.
    NoneRequested,
    Undeclared {
        path: Name,
    },
    ParentIsLeaf {
        queue: QueueId,
    },
    NoGroupQueue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreservable {
    TooSmall {
        threshold: Resource,
    },
    HasShare {
        used: Resource,
        share: Resource,
    },
    /// Containers are being preempted for it on this node already.
    PreemptedFor,
    TooManyReserved {
        held: usize,
        limit: usize,
    },
}

/// The two shares that preemption defends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    Fair,
    Minimum,
}
