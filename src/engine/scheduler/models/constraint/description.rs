//! What the constraint-based scheduler says about itself: its abilities and its pseudocode.

use crate::engine::scheduler::pseudocode::{CodeLine, line, plain};
use crate::engine::scheduler::{DeadlinePolicy, Description, single_queue};
use crate::engine::trace::Phase::*;

pub(in crate::engine::scheduler) static DESCRIPTION: Description = Description {
    name: "constraint",
    label: "scheduler-constraint",
    class: None,
    queue_file: None,
    phases: &[Heartbeat, Limits, Allocate],
    heartbeat: HEARTBEAT,
    listings: &[(Admission, ADMISSION_TEST)],
    rereads_properties: false,
    can_preempt: false,
    has_fair_shares: false,
    counts_reservations: false,
    threads: None,
    deadlines: Some(DeadlinePolicy::AdmissionTest),
    user_input: None,
    start: |cluster, _, properties| single_queue::start(super::Constraint::default(), cluster, properties),
};

const HEARTBEAT: &[CodeLine] = &[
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
