//! Facts about a whole run as sentences: how an application starts, what is left undone, and what is not simulated.

use super::Explanation;
use crate::engine::config::Problem;
use crate::engine::model::{Message, Name};
use crate::explain::why::{Leftovers, Start};
use crate::message;

const MOST_NAMES: usize = 100;
const MOST_SETTINGS: usize = 8;

pub(super) fn start(start: &Start, app: &str) -> Explanation {
    let headline = match start.task_allocated {
        Some(at) => message!("why-start", app = app, submitted = start.submitted, at = at),
        None => message!("why-no-start", app = app, submitted = start.submitted, end = start.end),
    };
    Explanation::new(headline)
        .with(start.am_allocated.map(|at| message!("why-start-am", at = at)))
        .with(start.tasks_asked.map(|at| message!("why-start-asks", at = at)))
}

pub(super) fn leftovers(left: &Leftovers) -> Explanation {
    let headline = left.warning.clone().unwrap_or_else(|| message!("why-many-rejected", count = left.rejected.len()));
    Explanation::new(headline)
        .with(listed("why-left-not-started", &left.not_started))
        .with(listed("why-left-not-finished", &left.not_finished))
        .with(listed("why-left-not-submitted", &left.not_submitted))
        .with(listed("why-left-rejected", &left.rejected))
}

pub(super) fn unsimulated(problems: &[Problem]) -> Explanation {
    let rest = problems.len().saturating_sub(MOST_SETTINGS);
    Explanation::new(message!("why-unsimulated"))
        .with(problems.iter().take(MOST_SETTINGS).map(|problem| problem.message.clone()))
        .with((rest > 0).then(|| message!("why-unsimulated-more", count = rest)))
}

fn listed(id: &'static str, apps: &[Name]) -> Option<Message> {
    let names = apps.iter().take(MOST_NAMES).map(|name| &**name).chain((apps.len() > MOST_NAMES).then_some("…"));
    (!apps.is_empty()).then(|| message!(id, count = apps.len(), apps = names.collect::<Vec<_>>().join(", ")))
}
