//! Work as a few lines of pseudocode, with the way to the same place in Hadoop's source.

use crate::engine::trace::Phase::{self, *};

/// One line. Its text is the message `id`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeLine {
    pub indent: u8,
    pub id: &'static str,
    /// The phase during which it is highlighted.
    pub phase: Option<Phase>,
    /// Hadoop's calls from the start of the listing down to this line.
    pub calls: &'static [&'static str],
}

pub(super) const fn line(indent: u8, id: &'static str, phase: Phase, calls: &'static [&'static str]) -> CodeLine {
    CodeLine { indent, id, phase: Some(phase), calls }
}

pub(crate) const fn plain(indent: u8, id: &'static str) -> CodeLine {
    CodeLine { indent, id, phase: None, calls: &[] }
}

/// The listing of a phase that is alike under every scheduler. `None` for the phases of a heartbeat.
pub(super) fn shared_listing(phase: Phase) -> Option<&'static [CodeLine]> {
    match phase {
        Am => Some(AM),
        Node => Some(NODE),
        Failure => Some(FAILURE),
        Speculation => Some(SPECULATION),
        Admission => Some(ADMISSION),
        Event | Shares | Preemption => Some(EVENT),
        Heartbeat | Reservation | SortQueues | PickApp | Limits | Locality | Allocate | Work(_) => None,
    }
}

const AM: &[CodeLine] = &[
    plain(0, "code-on-master-call"),
    line(
        1,
        "code-collect-and-ask",
        Am,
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
