//! What can keep an ask waiting.

use std::cmp::Reverse;
use std::mem::discriminant;

use super::Holdup;
use super::tally::Kinded;
use crate::engine::model::{AppId, NodeId, QueueId, Resource};
use crate::engine::scheduler::UserView;
use crate::engine::sim::{Simulation, Snapshot};
use crate::engine::trace::capacity::CapacityReason;
use crate::engine::trace::fair::FairReason;
use crate::engine::trace::{Criterion, Ranked, Reason};

const HOLDERS_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// It is not kept waiting: the node's next heartbeat serves it.
    Served {
        node: NodeId,
    },
    NoNodes,
    /// The scheduler passes it over, or one of its queues.
    Rule {
        queue: Option<QueueId>,
        reason: Reason,
    },
    /// The queue is at its limit only because reservations count as used. `free` is the cluster's.
    FilledByReservation {
        queue: QueueId,
        holder: AppId,
        reserved: Resource,
        used: Resource,
        limit: Resource,
        free: Resource,
    },
    /// An ask of an application before it ends the whole leaf's turn.
    Behind {
        other: AppId,
        reason: Reason,
    },
    Reserves {
        node: NodeId,
        reason: Reason,
    },
    Outranked {
        rival: AppId,
        contest: Option<Contest>,
        /// The rival's user, if that is another user of the same Capacity queue.
        user: Option<UserView>,
        /// Set if the priority that it asked for would have put it first.
        cap: Option<PriorityCap>,
    },
    OwnRequestFirst,
    /// The node is large enough for the ask, but not beside the application's own ApplicationMaster.
    OwnAm {
        node: NodeId,
        total: Resource,
        am: Resource,
    },
    ReservedForOther {
        node: NodeId,
        holder: AppId,
    },
    /// The node has room, but not for this ask.
    Unsuitable {
        node: NodeId,
        reason: Reason,
    },
    /// The scheduler's own work is in the way.
    Holdup(Holdup),
    NodeFull,
    ClusterFull(Holdings),
    /// No heartbeat says anything of the ask.
    NoHeartbeat,
}

/// A priority that Capacity has cut to `yarn.cluster.max-application-priority`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PriorityCap {
    pub asked: i32,
    pub highest: i32,
}

/// The sort in which the rival's side came before the application's.
#[derive(Clone, Debug, PartialEq)]
pub enum Contest {
    Queues(Rivals<QueueId>),
    Apps(Rivals<AppId>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rivals<Id> {
    pub among: QueueId,
    pub ahead: Ranked<Id>,
    pub behind: Ranked<Id>,
    /// A sort says this only of the first two.
    pub decided_by: Option<Criterion>,
}

/// Who has the cluster.
#[derive(Clone, Debug, PartialEq)]
pub struct Holdings {
    pub total: Resource,
    pub used: Resource,
    /// How many containers there are, if every one is an ApplicationMaster.
    pub only_ams: Option<usize>,
    /// The few that hold most, the largest first.
    pub largest: Vec<(AppId, Resource)>,
}

/// What preemption does for an application that waits for room.
#[derive(Clone, Debug, PartialEq)]
pub enum Preemption {
    /// FIFO has none.
    Absent,
    Off,
    /// Fair does not count it as short of anything.
    HasShare,
    /// Capacity would deal its queue no more than it has.
    QueueHasShare {
        used: Resource,
        ideal: Resource,
    },
    Withheld(Reason),
    /// Capacity leaves alone a queue that holds more than its share.
    QueueSpared {
        queue: QueueId,
        reason: Reason,
    },
    /// Capacity finds that others owe room, but each container is more than one round may take.
    OverBudget,
    UnderWay,
}

impl Cause {
    /// Of the causes on different nodes, the lowest counts. What holds on every node says more than what holds on one.
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Rule { reason, .. } | Self::Behind { reason, .. } if is_lack_of_room(reason) => 3,
            Self::Served { .. } | Self::NoNodes | Self::Rule { .. } | Self::OwnAm { .. } => 0,
            Self::Behind { .. } | Self::Holdup(_) => 1,
            Self::Reserves { .. } => 2,
            Self::FilledByReservation { .. } => 3,
            Self::Outranked { .. } => 4,
            Self::OwnRequestFirst => 5,
            Self::ReservedForOther { .. } => 6,
            Self::Unsuitable { .. } => 7,
            Self::NodeFull | Self::ClusterFull(_) | Self::NoHeartbeat => 8,
        }
    }

    /// Whether all that it says is that the node has too little free.
    pub(super) fn is_no_room_on_node(&self) -> bool {
        matches!(self, Self::NodeFull | Self::Unsuitable { reason: Reason::DoesNotFit { .. }, .. })
    }

    /// Whether the ask would be served if others held less.
    pub(super) fn lacks_room(&self) -> bool {
        match self {
            Self::Rule { reason, .. } | Self::Behind { reason, .. } | Self::Unsuitable { reason, .. } => {
                is_lack_of_room(reason)
            }
            Self::NodeFull
            | Self::ClusterFull(_)
            | Self::FilledByReservation { .. }
            | Self::Outranked { .. }
            | Self::Reserves { .. }
            | Self::ReservedForOther { .. } => true,
            _ => false,
        }
    }
}

impl Kinded for Cause {
    fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Rule { reason: a, .. }, Self::Rule { reason: b, .. })
            | (Self::Unsuitable { reason: a, .. }, Self::Unsuitable { reason: b, .. }) => a.is_same_kind(b),
            (Self::Holdup(a), Self::Holdup(b)) => discriminant(a) == discriminant(b),
            (Self::ClusterFull(a), Self::ClusterFull(b)) => a.only_ams.is_some() == b.only_ams.is_some(),
            _ => discriminant(self) == discriminant(other),
        }
    }
}

impl Kinded for Preemption {
    fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Withheld(a), Self::Withheld(b))
            | (Self::QueueSpared { reason: a, .. }, Self::QueueSpared { reason: b, .. }) => a.is_same_kind(b),
            _ => discriminant(self) == discriminant(other),
        }
    }
}

impl Kinded for Reason {
    fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Capacity(a), Self::Capacity(b)) => {
                discriminant(a) == discriminant(b) && is_lack_of_room(self) == is_lack_of_room(other)
            }
            (Self::Fair(a), Self::Fair(b)) => discriminant(a) == discriminant(b),
            (Self::Model(a), Self::Model(b)) => discriminant(a) == discriminant(b),
            _ => discriminant(self) == discriminant(other),
        }
    }
}

fn is_lack_of_room(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::NodeFull { .. }
            | Reason::DoesNotFit { .. }
            | Reason::WouldReserve { .. }
            | Reason::Fair(FairReason::NoRoom { .. })
            | Reason::Capacity(
                CapacityReason::QueueAtLimit { own_maximum: false, .. }
                    | CapacityReason::NoHeadroom { own_maximum: false, .. }
                    | CapacityReason::ClusterFull { .. }
            )
    )
}

impl PriorityCap {
    pub(super) fn of(run: &Simulation, app: AppId) -> Option<Self> {
        let (asked, highest) = (run.asked_priority(app)?, run.highest_priority()?);
        (asked > highest).then_some(Self { asked, highest })
    }
}

impl Holdings {
    pub(super) fn of(snapshot: &Snapshot) -> Self {
        let containers = || snapshot.live_nodes().flat_map(|node| &node.containers);
        let count = containers().count();
        let are_ams = count > 0 && containers().all(|container| container.is_am);
        let holders = snapshot.apps.iter().filter(|app| !app.used.is_zero());
        let mut largest: Vec<(AppId, Resource)> = holders.map(|app| (app.id, app.used)).collect();
        largest.sort_by_key(|(_, used)| Reverse(used.memory()));
        largest.truncate(HOLDERS_NAMED);
        Self { total: snapshot.total(), used: snapshot.used(), only_ams: are_ams.then_some(count), largest }
    }
}
