//! The lock, the background sort and the asynchronous threads, as sentences.

mod script;

pub use script::{Script, label, script};

use super::steps::{memory, short_name};
use super::{Subject, formula, reasons};
use crate::engine::model::{Arg, Message, Time};
use crate::engine::trace::work::{Inversion, Offered, Order, WorkPhase, WorkStep};
use crate::engine::trace::{Names, Phase, Ranking};
use crate::message;

/// How many of an order a sentence names.
const NAMED: usize = 3;

/// A stretch of time in the unit that suits it, from microseconds to seconds.
pub fn duration(time: Time) -> Arg {
    match time.micros() {
        0 => "0 ms".into(),
        micros @ ..1000 => format!("{micros} µs").into(),
        micros @ ..10_000 => format!("{} ms", (micros as f64 / 100.0).round() / 10.0).into(),
        micros @ ..999_500 => format!("{} ms", (micros + 500) / 1000).into(),
        _ => Time::from_millis((time.millis() + 5) / 10 * 10).into(),
    }
}

pub(super) fn step(step: &WorkStep, names: &Names) -> Message {
    match *step {
        WorkStep::Queued { node, holder, ahead, .. } => {
            message!("work-queued", node = names.node(node), holder = names.node(holder), ahead = ahead)
        }
        WorkStep::Charged { node, waited, comparisons, sorting, allocations, allocating } => {
            let id = match (comparisons, allocations) {
                (0, _) => "work-charged-grants",
                (_, 0) => "work-charged-sorts",
                _ => "work-charged",
            };
            message!(
                id,
                node = names.node(node),
                held = duration(sorting + allocating),
                comparisons = comparisons,
                sorting = duration(sorting),
                grants = allocations,
                waited = duration(waited),
            )
        }
        WorkStep::Copied { queues, apps } => message!("work-copied", queues = queues, apps = apps),
        WorkStep::CopySorted { queue, ref order, comparisons, .. } => {
            let (id, order) = match order {
                Order::Apps(ranking) => ("work-sorted-leaf", listed(ranking, |app| names.app(app))),
                Order::Queues(ranking) => ("work-sorted-parent", listed(ranking, |queue| short_name(names, queue))),
            };
            message!(id, queue = short_name(names, queue), order = order, comparisons = comparisons)
        }
        WorkStep::Published { comparisons, took } => {
            message!("work-published", comparisons = comparisons, took = duration(took))
        }
        WorkStep::OrderRead { age, stood } => message!("work-order-read", age = duration(age), since = duration(stood)),
        WorkStep::Outdated { ref inversion, .. } => outdated("work-outdated", inversion, names),
        WorkStep::Looks { thread, node, free } => {
            message!("work-looks", thread = thread + 1, node = names.node(node), free = memory(free))
        }
        WorkStep::Proposed { offer, comparisons, took, ahead } => {
            let mut said = about(if offer.reserves { "work-proposed-hold" } else { "work-proposed" }, offer, names);
            said.args.extend([("comparisons", comparisons.into()), ("took", duration(took)), ("ahead", ahead.into())]);
            said
        }
        WorkStep::Checks { offer, age } => {
            let mut said = about("work-checks", offer, names);
            said.args.push(("age", duration(age)));
            said
        }
        WorkStep::Refused { offer, ref reason, winner } => {
            // How many threads went for the same space, if that is the reason.
            let clash = winner.map_or(0_usize, |winner| if winner.thread == offer.thread { 1 } else { 2 });
            let mut said = about("work-refused", offer, names);
            said.args.extend([("reason", reasons::reason(reason, names).into()), ("clash", clash.into())]);
            if let Some(winner) = winner {
                said.args.extend([("rival", (winner.thread + 1).into()), ("winner", names.app(winner.app).into())]);
            }
            said
        }
    }
}

fn about(id: &'static str, Offered { thread, app, node, size, .. }: Offered, names: &Names) -> Message {
    message!(id, thread = thread + 1, app = names.app(app), node = names.node(node), size = memory(size))
}

/// A message about who is `first` and who is `due`, with their present keys.
pub(crate) fn outdated(id: &'static str, inversion: &Inversion, names: &Names) -> Message {
    let (first, first_key, due, due_key) = match inversion {
        Inversion::Queues { first, due } => {
            (short_name(names, first.id), &first.key, short_name(names, due.id), &due.key)
        }
        Inversion::Apps { first, due } => (&**names.app(first.id), &first.key, &**names.app(due.id), &due.key),
    };
    message!(id, first = first, first_key = formula(first_key).1, due = due, due_key = formula(due_key).1)
}

fn listed<'a, Id: Copy>(ranking: &Ranking<Id>, name: impl Fn(Id) -> &'a str) -> Message {
    let rest = ranking.waiting().count().saturating_sub(NAMED);
    let named = ranking.waiting().take(NAMED).map(|entry| message!("work-name", name = name(entry.id)));
    let items = named.chain((rest > 0).then(|| message!("list-more", count = rest)));
    items.reduce(|all, next| message!("work-then", all = all, next = next)).unwrap_or(message!("work-nobody"))
}

pub(super) fn subject(step: &WorkStep) -> Subject {
    let none = Subject::default();
    match *step {
        WorkStep::Queued { node, .. } | WorkStep::Charged { node, .. } | WorkStep::Looks { node, .. } => {
            Subject { node: Some(node), ..none }
        }
        WorkStep::Copied { .. } | WorkStep::Published { .. } | WorkStep::OrderRead { .. } => none,
        WorkStep::CopySorted { queue, .. } => Subject { queue: Some(queue), ..none },
        WorkStep::Outdated { among, ref inversion } => match &**inversion {
            Inversion::Queues { due, .. } => Subject { queue: Some(due.id), ..none },
            Inversion::Apps { due, .. } => Subject { queue: Some(among), app: Some(due.id), ..none },
        },
        WorkStep::Proposed { offer, .. } | WorkStep::Checks { offer, .. } | WorkStep::Refused { offer, .. } => {
            Subject { node: Some(offer.node), app: Some(offer.app), ..none }
        }
    }
}

pub(super) fn step_phase(step: &WorkStep) -> Phase {
    Phase::Work(match step {
        WorkStep::Queued { .. } => WorkPhase::Lock,
        WorkStep::Charged { .. } => WorkPhase::Unlock,
        WorkStep::Copied { .. } => WorkPhase::Copy,
        WorkStep::CopySorted { .. } => WorkPhase::SortCopy,
        WorkStep::Published { .. } => WorkPhase::Publish,
        WorkStep::OrderRead { .. } | WorkStep::Outdated { .. } => WorkPhase::ReadOrder,
        WorkStep::Looks { .. } => WorkPhase::Look,
        WorkStep::Proposed { .. } => WorkPhase::Propose,
        WorkStep::Checks { .. } => WorkPhase::Check,
        WorkStep::Refused { .. } => WorkPhase::Refuse,
    })
}
