//! What scheduling by hand says about itself: its abilities and its pseudocode.

use crate::engine::scheduler::pseudocode::{CodeLine, line, plain};
use crate::engine::scheduler::{Description, UserInput, single_queue};
use crate::engine::trace::Phase::*;

pub(in crate::engine::scheduler) static DESCRIPTION: Description = Description {
    name: "manual",
    label: "scheduler-manual",
    class: None,
    queue_file: None,
    phases: &[Heartbeat, Allocate],
    heartbeat: HEARTBEAT,
    listings: &[(Preemption, PREEMPTION)],
    rereads_properties: false,
    can_preempt: true,
    has_fair_shares: false,
    counts_reservations: false,
    threads: None,
    deadlines: None,
    user_input: Some(UserInput::Choices),
    start: |cluster, _, properties| single_queue::start(super::Manual::new(properties), cluster, properties),
};

const HEARTBEAT: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(1, "code-free-finished", Heartbeat, &[]),
    line(1, "code-follow-choice", Allocate, &[]),
];

const PREEMPTION: &[CodeLine] = &[line(0, "code-follow-choice", Preemption, &[])];
