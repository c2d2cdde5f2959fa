//! What the deadline scheduler says about itself: its abilities and its pseudocode.

use crate::engine::scheduler::pseudocode::{CodeLine, line, plain};
use crate::engine::scheduler::{DeadlinePolicy, Description, single_queue};
use crate::engine::trace::Phase::*;

pub(in crate::engine::scheduler) static DESCRIPTION: Description = Description {
    name: "deadline",
    label: "scheduler-deadline",
    class: None,
    queue_file: None,
    phases: &[Heartbeat, PickApp, Allocate],
    heartbeat: HEARTBEAT,
    listings: &[],
    rereads_properties: false,
    can_preempt: false,
    has_fair_shares: false,
    counts_reservations: false,
    threads: None,
    deadlines: Some(DeadlinePolicy::Soft),
    user_input: None,
    start: |cluster, _, properties| single_queue::start(super::Deadline::default(), cluster, properties),
};

const HEARTBEAT: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(1, "code-free-finished", Heartbeat, &[]),
    plain(1, "code-while-room"),
    plain(2, "code-need"),
    line(2, "code-sort-by-need", PickApp, &[]),
    line(2, "code-grant-one", Allocate, &[]),
];
