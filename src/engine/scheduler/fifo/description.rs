//! What FIFO says about itself: its abilities and its pseudocode.

use crate::engine::scheduler::pseudocode::{CodeLine, line, plain};
use crate::engine::scheduler::{Description, single_queue};
use crate::engine::trace::Phase::*;

pub(in crate::engine::scheduler) static DESCRIPTION: Description = Description {
    name: "fifo",
    label: "scheduler-fifo",
    class: Some("org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler"),
    queue_file: None,
    phases: &[Heartbeat, PickApp, Locality, Allocate],
    heartbeat: HEARTBEAT,
    listings: &[],
    rereads_properties: false,
    can_preempt: false,
    has_fair_shares: false,
    counts_reservations: false,
    threads: None,
    deadlines: None,
    user_input: None,
    start: |cluster, _, properties| single_queue::start(super::Fifo, cluster, properties),
};

/// Makes a call path out of a shared start and its own end.
macro_rules! calls {
    (update $(, $call:literal)*) => { &["FifoScheduler.handle(NODE_UPDATE)", "nodeUpdate" $(, $call)*] };
}

const HEARTBEAT: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(
        1,
        "code-free-finished",
        Heartbeat,
        calls!(update, "AbstractYarnScheduler.nodeUpdate", "updateCompletedContainers"),
    ),
    line(1, "code-each-app-by-arrival", PickApp, calls!(update, "assignContainers")),
    line(
        2,
        "code-skip-blacklisted",
        Locality,
        calls!(update, "assignContainers", "SchedulerAppUtils.isPlaceBlacklisted"),
    ),
    line(2, "code-grant-all", Allocate, calls!(update, "assignContainers", "assignContainersOnNode")),
    plain(2, "code-stop-when-full"),
];
