//! The phases and the pseudocode of each thread. They stand in for the scheduler's own while a model is on.

use crate::engine::model::Message;
use crate::engine::scheduler::ThreadModel;
use crate::engine::scheduler::pseudocode::{CodeLine, plain};
use crate::engine::sim::{Frame, SimEvent};
use crate::engine::trace::Phase::*;
use crate::engine::trace::work::WorkPhase::*;
use crate::engine::trace::work::{WorkPhase, WorkStep};
use crate::engine::trace::{Phase, Step};
use crate::explain::phase;
use crate::message;

/// What the thread of the shown step does, and where in that it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub phases: Vec<Phase>,
    pub now: Phase,
    pub code: &'static [CodeLine],
}

/// `None` for a step that no model has a part in.
pub fn script(frame: &Frame) -> Option<Script> {
    let models = frame.after.settings().models.work;
    let threads = frame.snapshot.scheduler.description().threads;
    let now = frame.step().map(phase).filter(|_| models.is_on)?;
    let reads_order = frame.steps().iter().any(|step| matches!(step, Step::Work(WorkStep::OrderRead { .. })));
    let can_sort_in_background = threads == Some(ThreadModel::BackgroundSort);
    let (code, now) = match (frame.steps().first().map(phase), now) {
        (_, Work(Copy | SortCopy | Publish)) => (SORTER, now),
        (Some(Work(Look)), _) => (PROPOSER, now),
        (Some(Work(Check)), Work(_)) => (COMMITTER, now),
        (Some(Work(Check)), _) => (COMMITTER, Allocate),
        _ if !matches!(frame.work(), Some(SimEvent::Heartbeat(_))) => return None,
        (_, SortQueues) if reads_order => (READER, Work(ReadOrder)),
        (_, Work(Lock)) if can_sort_in_background && models.background.is_some() => (READER, now),
        _ if reads_order => (READER, now),
        _ if can_sort_in_background => (LOCKED_FAIR, now),
        _ if threads.is_none() => (LOCKED, now),
        _ if models.asynchronous.is_some() => (REPORTER, now),
        _ => (LOCKED_CAPACITY, now),
    };
    // Two phases that most heartbeats pass straight through make way for the lock's, and a refusal allocates nothing.
    let is_passed = |phase: &Phase| matches!((phase, now), (Reservation | Locality, _) | (Allocate, Work(Refuse)));
    let is_shown = |phase: &Phase| *phase == now || !is_passed(phase);
    Some(Script { phases: code.iter().filter_map(|line| line.phase).filter(is_shown).collect(), now, code })
}

/// With the term that explains it.
pub fn label(phase: WorkPhase) -> (Message, &'static str) {
    match phase {
        Lock => (message!("phase-lock"), "lock"),
        ReadOrder => (message!("phase-read-order"), "background-sort"),
        Unlock => (message!("phase-unlock"), "lock"),
        Copy => (message!("phase-copy"), "background-sort"),
        SortCopy => (message!("phase-sort-copy"), "background-sort"),
        Publish => (message!("phase-publish"), "background-sort"),
        Look => (message!("phase-look"), "proposal"),
        Propose => (message!("phase-propose"), "proposal"),
        Check => (message!("phase-check"), "proposal"),
        Refuse => (message!("phase-refuse"), "proposal"),
    }
}

/// A model is no part of Hadoop 3.3.1 as it is checked here, so its lines name no calls.
const fn line(indent: u8, id: &'static str, phase: Phase) -> CodeLine {
    CodeLine { indent, id, phase: Some(phase), calls: &[] }
}

/// A heartbeat that takes a lock, goes through the queues in some order, and checks some limits.
macro_rules! heartbeat {
    ($lock:literal, $order:literal in $ordering:expr, $limits:literal) => {
        &[
            plain(0, "code-on-heartbeat"),
            line(1, $lock, Work(Lock)),
            line(1, "code-free-finished", Heartbeat),
            line(1, "code-try-reservation", Reservation),
            line(1, $order, $ordering),
            line(2, "code-each-app", PickApp),
            line(3, $limits, Limits),
            line(3, "code-skip-for-locality", Locality),
            line(3, "code-grant-or-reserve", Allocate),
            line(1, "code-unlock", Work(Unlock)),
        ]
    };
}

const LOCKED_FAIR: &[CodeLine] =
    heartbeat!("code-lock", "code-each-queue-by-weight" in SortQueues, "code-skip-fair-limits");
const LOCKED_CAPACITY: &[CodeLine] =
    heartbeat!("code-lock", "code-each-queue-by-utilisation" in SortQueues, "code-skip-capacity-limits");
const READER: &[CodeLine] =
    heartbeat!("code-read-lock", "code-each-queue-as-published" in Work(ReadOrder), "code-skip-fair-limits");

const LOCKED: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(1, "code-lock", Work(Lock)),
    line(1, "code-free-finished", Heartbeat),
    line(1, "code-each-app-by-arrival", PickApp),
    line(2, "code-skip-blacklisted", Locality),
    line(2, "code-grant-all", Allocate),
    line(1, "code-unlock", Work(Unlock)),
];

const SORTER: &[CodeLine] = &[
    plain(0, "code-on-sorter"),
    line(1, "code-copy-tree", Work(Copy)),
    plain(1, "code-visit"),
    plain(2, "code-visit-children"),
    line(2, "code-sort-copy", Work(SortCopy)),
    line(1, "code-publish", Work(Publish)),
];

const REPORTER: &[CodeLine] = &[
    plain(0, "code-on-heartbeat"),
    line(1, "code-free-finished", Heartbeat),
    line(1, "code-leave-to-threads", Allocate),
];

const PROPOSER: &[CodeLine] = &[
    plain(0, "code-on-proposer"),
    line(1, "code-each-node", Work(Look)),
    line(2, "code-try-reservation", Reservation),
    line(2, "code-each-queue-by-utilisation", SortQueues),
    line(3, "code-each-app", PickApp),
    line(4, "code-skip-capacity-limits", Limits),
    line(4, "code-skip-for-locality", Locality),
    line(4, "code-propose", Work(Propose)),
];

const COMMITTER: &[CodeLine] = &[
    plain(0, "code-on-committer"),
    line(1, "code-check-proposal", Work(Check)),
    line(1, "code-book-proposal", Allocate),
    line(1, "code-refuse-proposal", Work(Refuse)),
];
