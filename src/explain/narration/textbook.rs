//! Under textbook timing there is no ApplicationMaster and no heartbeat. What speaks of them is worded otherwise.

use crate::engine::model::{Arg, Message};

const PREFIX: &str = "textbook-";

/// Each stands in for the message whose id follows the prefix, and has the same variables or fewer.
const SENTENCES: &[&str] = &[
    "textbook-accepted-unmanaged",
    "textbook-asked",
    "textbook-asked-rounded",
    "textbook-asked-fewer-vcores",
    "textbook-asked-none",
    "textbook-blacklisted",
    "textbook-blacklist-lifted",
    "textbook-heartbeat",
    "textbook-node-lost",
    "textbook-task-started",
    "textbook-task-started-node",
    "textbook-task-started-rack",
    "textbook-task-started-remote",
    "textbook-task-unlaunched",
    "textbook-configured-fair",
    "textbook-fair-victim",
    "textbook-task-faulted",
    "textbook-retried",
    "textbook-retried-after-fault",
    "textbook-gave-up",
    "textbook-node-blamed",
    "textbook-node-blamed-in-vain",
    "textbook-straggles",
    "textbook-sized",
    "textbook-reason-cannot-promise",
    "textbook-why-served",
    "textbook-why-served-first",
    "textbook-why-between",
    "textbook-why-others-at",
    "textbook-why-no-heartbeat",
    "textbook-why-done",
    "textbook-why-start-asks",
    "textbook-why-starting",
    "textbook-why-just-accepted",
    "textbook-why-finishing",
    "textbook-why-piled",
    "textbook-why-piled-fair",
    "textbook-why-placement",
];

/// The same for the labels of the page.
const LABELS: &[&str] = &[
    "textbook-stage-heartbeat",
    "textbook-stride-heartbeat",
    "textbook-status-waits-master",
    "textbook-status-starting",
    "textbook-container-granted",
    "textbook-phase-heartbeat",
    "textbook-phase-admission",
    "textbook-phase-shares",
    "textbook-phase-preemption",
    "textbook-phase-master",
    "textbook-phase-event",
    "textbook-phase-node",
    "textbook-phase-failure",
    "textbook-phase-speculation",
    "textbook-code-on-heartbeat",
    "textbook-code-on-master-call",
    "textbook-code-nothing-placed",
    "textbook-code-skip-fair-limits",
    "textbook-code-on-failure",
    "textbook-board-matching-none",
    "textbook-board-matching",
    "textbook-board-race-none",
];

/// A sentence about a run, with its clauses.
pub fn textbook_sentence(message: Message) -> Message {
    reworded(message, SENTENCES)
}

/// Sentences are left alone, since a page can also show those of another run.
pub fn textbook_label(message: Message) -> Message {
    reworded(message, LABELS)
}

/// The id that the same sentence has under YARN's timing.
pub(crate) fn usual_id(message: &Message) -> &'static str {
    message.stable_id().strip_prefix(PREFIX).unwrap_or(message.stable_id())
}

fn reworded(message: Message, ids: &[&'static str]) -> Message {
    let id = message.stable_id();
    let id = ids.iter().copied().find(|other| other.strip_prefix(PREFIX) == Some(id)).unwrap_or(id);
    message.args.into_iter().fold(Message::new(id), |whole, (name, arg)| match arg {
        Arg::Message(clause) => whole.with(name, reworded(clause, ids)),
        value => whole.with(name, value),
    })
}
