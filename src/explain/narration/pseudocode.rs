//! Each scheduler's work as a few lines of pseudocode, with the way to the same place in Hadoop's source.

use crate::engine::config::SchedulerKind;
use crate::engine::trace::Phase;
use crate::engine::trace::Phase::*;

/// One line. Its text is the Fluent message `id`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeLine {
    pub indent: u8,
    pub id: &'static str,
    /// The phase during which it is highlighted.
    pub phase: Option<Phase>,
    /// Hadoop's calls from the start of the listing down to this line.
    pub calls: &'static [&'static str],
}

const fn line(indent: u8, id: &'static str, phase: Phase, calls: &'static [&'static str]) -> CodeLine {
    CodeLine { indent, id, phase: Some(phase), calls }
}

pub(super) const fn plain(indent: u8, id: &'static str) -> CodeLine {
    CodeLine { indent, id, phase: None, calls: &[] }
}

/// The phases of a heartbeat that this scheduler has.
pub fn phases(scheduler: SchedulerKind) -> &'static [Phase] {
    match scheduler {
        SchedulerKind::Fifo => &[Heartbeat, PickApp, Locality, Allocate],
        SchedulerKind::Deadline => &[Heartbeat, PickApp, Allocate],
        SchedulerKind::Constraint => &[Heartbeat, Limits, Allocate],
        _ => &[Heartbeat, Reservation, SortQueues, PickApp, Limits, Locality, Allocate],
    }
}

/// The listing that a phase belongs to.
pub fn listing(scheduler: SchedulerKind, phase: Phase) -> &'static [CodeLine] {
    match (scheduler, phase) {
        (_, Master) => MASTER,
        (_, Node) => NODE,
        (_, Failure) => FAILURE,
        (_, Speculation) => SPECULATION,
        (SchedulerKind::Constraint, Admission) => ADMISSION_TEST,
        (_, Admission) => ADMISSION,
        (SchedulerKind::Fair, Shares | Preemption) => FAIR_UPDATE,
        (SchedulerKind::Capacity, Preemption) => CAPACITY_MONITOR,
        (_, Event | Shares | Preemption) => EVENT,
        (SchedulerKind::Fifo, _) => FIFO,
        (SchedulerKind::Capacity, _) => CAPACITY,
        (SchedulerKind::Fair, _) => FAIR,
        (SchedulerKind::Deadline, _) => DEADLINE,
        (SchedulerKind::Constraint, _) => CONSTRAINT,
    }
}

/// Makes a call path out of a shared start and its own end.
macro_rules! calls {
    (fifo $(, $call:literal)*) => { &["FifoScheduler.handle(NODE_UPDATE)", "nodeUpdate" $(, $call)*] };
    (capacity $(, $call:literal)*) => { &["CapacityScheduler.handle(NODE_UPDATE)", "nodeUpdate" $(, $call)*] };
    (capacity_walk $(, $call:literal)*) => {
        calls!(capacity, "allocateContainersToNode", "allocateContainerOnSingleNode", "allocateOrReserveNewContainers",
            "ParentQueue.assignContainers", "assignContainersToChildQueues" $(, $call)*)
    };
    (fair $(, $call:literal)*) => { &["FairScheduler.handle(NODE_UPDATE)", "nodeUpdate" $(, $call)*] };
    (fair_walk $(, $call:literal)*) => { calls!(fair, "attemptScheduling", "FSParentQueue.assignContainer" $(, $call)*) };
}

const FIFO: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(
        1,
        "code-free-finished",
        Heartbeat,
        calls!(fifo, "AbstractYarnScheduler.nodeUpdate", "updateCompletedContainers"),
    ),
    line(1, "code-each-app-by-arrival", PickApp, calls!(fifo, "assignContainers")),
    line(
        2,
        "code-skip-blacklisted",
        Locality,
        calls!(fifo, "assignContainers", "SchedulerAppUtils.isPlaceBlacklisted"),
    ),
    line(2, "code-grant-all", Allocate, calls!(fifo, "assignContainers", "assignContainersOnNode")),
    plain(2, "code-stop-when-full"),
];

const CAPACITY: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(
        1,
        "code-free-finished",
        Heartbeat,
        calls!(capacity, "AbstractYarnScheduler.nodeUpdate", "updateCompletedContainers"),
    ),
    line(
        1,
        "code-try-reservation",
        Reservation,
        calls!(capacity, "allocateContainersToNode", "allocateContainerOnSingleNode", "allocateFromReservedContainer"),
    ),
    line(
        1,
        "code-each-queue-by-utilisation",
        SortQueues,
        calls!(capacity_walk, "sortAndGetChildrenAllocationIterator"),
    ),
    line(2, "code-each-app", PickApp, calls!(capacity_walk, "LeafQueue.assignContainers")),
    line(
        3,
        "code-skip-capacity-limits",
        Limits,
        calls!(capacity_walk, "LeafQueue.assignContainers", "canAssignToThisQueue, canAssignToUser"),
    ),
    line(
        3,
        "code-skip-for-locality",
        Locality,
        calls!(
            capacity_walk,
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
            capacity_walk,
            "LeafQueue.assignContainers",
            "FiCaSchedulerApp.assignContainers",
            "RegularContainerAllocator.assignContainers",
            "assignContainer"
        ),
    ),
];

const FAIR: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(
        1,
        "code-free-finished",
        Heartbeat,
        calls!(fair, "AbstractYarnScheduler.nodeUpdate", "updateCompletedContainers"),
    ),
    plain(1, "code-serve-preemptors"),
    line(
        1,
        "code-try-reservation",
        Reservation,
        calls!(fair, "attemptScheduling", "FSAppAttempt.assignReservedContainer"),
    ),
    line(1, "code-each-queue-by-weight", SortQueues, calls!(fair_walk)),
    line(2, "code-each-app", PickApp, calls!(fair_walk, "FSLeafQueue.assignContainer", "fetchAppsWithDemand")),
    line(
        3,
        "code-skip-fair-limits",
        Limits,
        calls!(
            fair_walk,
            "FSLeafQueue.assignContainer",
            "FSAppAttempt.assignContainer",
            "isOverAMShareLimit, hasContainerForNode"
        ),
    ),
    line(
        3,
        "code-skip-for-locality",
        Locality,
        calls!(fair_walk, "FSLeafQueue.assignContainer", "FSAppAttempt.assignContainer", "getAllowedLocalityLevel"),
    ),
    line(
        3,
        "code-grant-or-reserve",
        Allocate,
        calls!(fair_walk, "FSLeafQueue.assignContainer", "FSAppAttempt.assignContainer", "allocate, reserve"),
    ),
];

const FAIR_UPDATE: &[CodeLine] = &[
    plain(0, "code-on-update"),
    line(
        1,
        "code-recompute-shares",
        Shares,
        &["FairScheduler.update", "FSParentQueue.updateInternal", "ComputeFairShares.computeShares"],
    ),
    plain(1, "code-each-starved-app"),
    line(
        2,
        "code-warn-then-kill",
        Preemption,
        &["FSPreemptionThread.run", "identifyContainersToPreempt", "preemptContainers"],
    ),
];

const CAPACITY_MONITOR: &[CodeLine] = &[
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

const MASTER: &[CodeLine] = &[
    plain(0, "code-on-master-call"),
    line(
        1,
        "code-collect-and-ask",
        Master,
        &["ApplicationMasterService.allocate", "DefaultAMSProcessor.allocate", "YarnScheduler.allocate"],
    ),
    plain(1, "code-nothing-placed"),
];

const ADMISSION: &[CodeLine] = &[
    plain(0, "code-on-application"),
    line(1, "code-admit", Admission, &["handle(APP_ADDED, APP_ATTEMPT_ADDED, APP_ATTEMPT_REMOVED, APP_REMOVED)"]),
    plain(1, "code-nothing-placed"),
];

const EVENT: &[CodeLine] = &[
    plain(0, "code-on-event"),
    line(
        1,
        "code-apply-event",
        Event,
        &["handle(NODE_ADDED, NODE_REMOVED, NODE_RESOURCE_UPDATE, CONTAINER_EXPIRED), reinitialize, moveApplication"],
    ),
    line(
        1,
        "code-recompute-guarantees",
        Shares,
        &["ParentQueue.updateClusterResource", "calculateEffectiveResourcesAndCapacity"],
    ),
    plain(1, "code-nothing-placed"),
];

// The models. Most have no counterpart in Hadoop 3.3.1 to point to.

const DEADLINE: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(1, "code-free-finished", Heartbeat, &[]),
    plain(1, "code-while-room"),
    plain(2, "code-need"),
    line(2, "code-sort-by-need", PickApp, &[]),
    line(2, "code-grant-one", Allocate, &[]),
];

const CONSTRAINT: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(1, "code-free-finished", Heartbeat, &[]),
    plain(1, "code-each-app-by-arrival"),
    line(2, "code-skip-unpromised", Limits, &[]),
    line(2, "code-grant-promised", Allocate, &[]),
];

const ADMISSION_TEST: &[CodeLine] = &[
    plain(0, "code-on-application"),
    plain(1, "code-fewest-containers"),
    line(1, "code-promise-or-refuse", Admission, &[]),
    plain(1, "code-nothing-placed"),
];

const NODE: &[CodeLine] = &[
    plain(0, "code-on-node"),
    line(1, "code-watch-tasks", Node, &["ContainersMonitorImpl.MonitoringThread.run", "checkLimit"]),
    plain(1, "code-scheduler-unaware"),
];

const FAILURE: &[CodeLine] = &[
    plain(0, "code-on-failure"),
    line(1, "code-retry-or-blacklist", Failure, &["RMContainerAllocator.handleEvent", "containerFailedOnHost"]),
    plain(1, "code-give-up"),
];

const SPECULATION: &[CodeLine] = &[
    plain(0, "code-on-master-call"),
    plain(1, "code-if-none-waits"),
    line(2, "code-copy-stragglers", Speculation, &[]),
    plain(1, "code-first-wins"),
];
