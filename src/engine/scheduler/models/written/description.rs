//! What the scheduler of a written policy says about itself: its abilities and its pseudocode.

use crate::engine::scheduler::pseudocode::{CodeLine, line, plain};
use crate::engine::scheduler::{Description, UserInput, single_queue};
use crate::engine::trace::Phase::*;

pub(in crate::engine::scheduler) static DESCRIPTION: Description = Description {
    name: "policy",
    label: "scheduler-policy",
    class: None,
    queue_file: None,
    phases: &[Heartbeat, PickApp, Limits, Allocate],
    heartbeat: HEARTBEAT,
    listings: &[(Preemption, PREEMPTION)],
    rereads_properties: false,
    can_preempt: true,
    has_fair_shares: false,
    counts_reservations: false,
    threads: None,
    deadlines: None,
    user_input: Some(UserInput::Policy),
    start: |cluster, settings, properties| single_queue::start(super::Written::new(settings), cluster, properties),
};

const HEARTBEAT: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(1, "code-free-finished", Heartbeat, &[]),
    plain(1, "code-while-room"),
    line(2, "code-sort-by-policy", PickApp, &[]),
    line(2, "code-skip-by-policy", Limits, &[]),
    line(2, "code-grant-one", Allocate, &[]),
];

const PREEMPTION: &[CodeLine] =
    &[plain(0, "code-if-no-room-for-first"), line(1, "code-preempt-by-policy", Preemption, &[])];
