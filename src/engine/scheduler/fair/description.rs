//! What Fair says about itself: its abilities and its pseudocode.

use crate::engine::config::QueueFile;
use crate::engine::scheduler::pseudocode::{CodeLine, line, plain};
use crate::engine::scheduler::{Description, ThreadModel};
use crate::engine::trace::Phase::*;

pub(in crate::engine::scheduler) static DESCRIPTION: Description = Description {
    name: "fair",
    label: "scheduler-fair",
    class: Some("org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"),
    queue_file: Some(QueueFile::Allocations),
    phases: &[Heartbeat, Reservation, SortQueues, PickApp, Limits, Locality, Allocate],
    heartbeat: HEARTBEAT,
    listings: &[(Shares, UPDATE), (Preemption, UPDATE)],
    rereads_properties: false,
    can_preempt: true,
    has_fair_shares: true,
    counts_reservations: false,
    threads: Some(ThreadModel::BackgroundSort),
    deadlines: None,
    user_input: None,
    start: super::start,
};

/// Makes a call path out of a shared start and its own end.
macro_rules! calls {
    (update $(, $call:literal)*) => { &["FairScheduler.handle(NODE_UPDATE)", "nodeUpdate" $(, $call)*] };
    (walk $(, $call:literal)*) => {
        calls!(update, "attemptScheduling", "FSParentQueue.assignContainer" $(, $call)*)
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
    plain(1, "code-serve-preemptors"),
    line(
        1,
        "code-try-reservation",
        Reservation,
        calls!(update, "attemptScheduling", "FSAppAttempt.assignReservedContainer"),
    ),
    line(1, "code-each-queue-by-weight", SortQueues, calls!(walk)),
    line(2, "code-each-app", PickApp, calls!(walk, "FSLeafQueue.assignContainer", "fetchAppsWithDemand")),
    line(
        3,
        "code-skip-fair-limits",
        Limits,
        calls!(
            walk,
            "FSLeafQueue.assignContainer",
            "FSAppAttempt.assignContainer",
            "isOverAMShareLimit, hasContainerForNode"
        ),
    ),
    line(
        3,
        "code-skip-for-locality",
        Locality,
        calls!(walk, "FSLeafQueue.assignContainer", "FSAppAttempt.assignContainer", "getAllowedLocalityLevel"),
    ),
    line(
        3,
        "code-grant-or-reserve",
        Allocate,
        calls!(walk, "FSLeafQueue.assignContainer", "FSAppAttempt.assignContainer", "allocate, reserve"),
    ),
];

const UPDATE: &[CodeLine] = &[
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
