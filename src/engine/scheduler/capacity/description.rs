//! What Capacity says about itself: its abilities and its pseudocode.

use crate::engine::config::QueueFile;
use crate::engine::scheduler::pseudocode::{CodeLine, line, plain};
use crate::engine::scheduler::{Description, ThreadModel};
use crate::engine::trace::Phase::*;

pub(in crate::engine::scheduler) static DESCRIPTION: Description = Description {
    name: "capacity",
    label: "scheduler-capacity",
    class: Some("org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler"),
    queue_file: Some(QueueFile::Capacity),
    phases: &[Heartbeat, Reservation, SortQueues, PickApp, Limits, Locality, Allocate],
    heartbeat: HEARTBEAT,
    listings: &[(Preemption, MONITOR)],
    rereads_properties: true,
    can_preempt: true,
    has_fair_shares: false,
    counts_reservations: true,
    threads: Some(ThreadModel::Asynchronous),
    deadlines: None,
    user_input: None,
    start: super::start,
};

/// Makes a call path out of a shared start and its own end.
macro_rules! calls {
    (update $(, $call:literal)*) => { &["CapacityScheduler.handle(NODE_UPDATE)", "nodeUpdate" $(, $call)*] };
    (walk $(, $call:literal)*) => {
        calls!(update, "allocateContainersToNode", "allocateContainerOnSingleNode", "allocateOrReserveNewContainers",
            "ParentQueue.assignContainers", "assignContainersToChildQueues" $(, $call)*)
    };
}

const HEARTBEAT: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(
        1,
        "code-free-finished",
        Heartbeat,
        calls!(update, "AbstractYarnScheduler.nodeUpdate", "updateCompletedContainers"),
    ),
    line(
        1,
        "code-try-reservation",
        Reservation,
        calls!(update, "allocateContainersToNode", "allocateContainerOnSingleNode", "allocateFromReservedContainer"),
    ),
    line(1, "code-each-queue-by-utilisation", SortQueues, calls!(walk, "sortAndGetChildrenAllocationIterator")),
    line(2, "code-each-app", PickApp, calls!(walk, "LeafQueue.assignContainers")),
    line(
        3,
        "code-skip-capacity-limits",
        Limits,
        calls!(walk, "LeafQueue.assignContainers", "canAssignToThisQueue, canAssignToUser"),
    ),
    line(
        3,
        "code-skip-for-locality",
        Locality,
        calls!(
            walk,
            "LeafQueue.assignContainers",
            "FiCaSchedulerApp.assignContainers",
            "RegularContainerAllocator.assignContainers",
            "canAssign"
        ),
    ),
    line(
        3,
        "code-grant-or-reserve",
        Allocate,
        calls!(
            walk,
            "LeafQueue.assignContainers",
            "FiCaSchedulerApp.assignContainers",
            "RegularContainerAllocator.assignContainers",
            "assignContainer"
        ),
    ),
];

const MONITOR: &[CodeLine] = &[
    plain(0, "code-on-monitor"),
    plain(1, "code-ideal-shares"),
    plain(1, "code-each-queue-above-ideal"),
    line(
        2,
        "code-warn-then-kill",
        Preemption,
        &[
            "ProportionalCapacityPreemptionPolicy.editSchedule",
            "containerBasedPreemptOrKill",
            "preemptOrkillSelectedContainerAfterWait",
        ],
    ),
];
