//! The phase of the work that each of Capacity's reasons comes from.

use crate::engine::trace::Phase;
use crate::engine::trace::capacity::CapacityReason;

pub(in crate::explain) fn reason_phase(reason: &CapacityReason) -> Phase {
    use CapacityReason::*;
    match reason {
        TooManyApps { .. }
        | TooManyAppsInQueue { .. }
        | TooManyAppsOfUser { .. }
        | QueueStopped { .. }
        | AmbiguousQueue { .. }
        | MayNotSubmit { .. }
        | PriorityNotAllowed { .. }
        | NeedsMapping { .. }
        | SiblingsLackWeights { .. }
        | MappingFails { .. }
        | NoLeafName { .. }
        | TooManyLeaves { .. }
        | NoCapacityForLeaf { .. }
        | NoSuchLabel { .. } => Phase::Admission,
        NoNodes
        | Detached { .. }
        | AmLimit { .. }
        | UserAmLimit { .. }
        | ParallelApps { .. }
        | UserParallelApps { .. } => Phase::PickApp,
        QueueAtLimit { .. } | NoHeadroom { .. } | UserAtLimit { .. } | UserForgotten { .. } | AboveMaximum { .. } => {
            Phase::Limits
        }
        NodesUnsorted => Phase::Locality,
        EnoughReserved { .. }
        | NothingToSwap { .. }
        | MayNotReserve { .. }
        | RoomNotFreeYet { .. }
        | OffSwitchLimit { .. }
        | HeartbeatLimit { .. }
        | RequestGone
        | LeftToThreads
        | Swapped { .. } => Phase::Allocate,
        NodeReserved { .. } | ClusterFull { .. } => Phase::Reservation,
        NodeResized => Phase::Event,
        AboveIdeal { .. }
        | AmsAboveLimit { .. }
        | InTheWay { .. }
        | AboveAppShare { .. }
        | PreemptionDisabled { .. }
        | DisabledWithinQueue { .. }
        | DeadZone { .. }
        | OverBudget { .. }
        | WouldNotHelp { .. }
        | AmsWithinLimit { .. }
        | UserProtected { .. }
        | BelowThreshold { .. } => Phase::Preemption,
    }
}
