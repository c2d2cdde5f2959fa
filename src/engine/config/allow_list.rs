//! Which settings bear on scheduling. No other setting goes into a link or a scenario file.

use strsim::osa_distance;

use super::properties::INCLUDE;
use super::registry::{self, Setting, Type, allocations, capacity, capacity_queue, fair, fair_queue, monitor};
use crate::engine::java;

/// Whether the simulation reads this property or warns of it. A misspelling of such a name is warned of too.
pub fn is_scheduling_property(key: &str) -> bool {
    let key = java::trim(key);
    if let Some(name) = key.strip_prefix(capacity::PREFIX) {
        return is_capacity_name(name);
    }
    // Only what follows a long prefix is compared, since the length of a name decides how far it may be misspelt.
    let prefix = [fair::PREFIX, monitor::PREEMPTION_PREFIX].into_iter().find(|it| key.starts_with(it)).unwrap_or("");
    // The allocation file's path is no setting of the scheduler: its content is given instead.
    let mut rows = registry::properties().filter(|row| *row != fair::ALLOCATION_FILE);
    key == INCLUDE || rows.any(|row| is_named(&key[prefix.len()..], row, prefix))
}

/// The same for an element of an allocation file, wherever it stands.
pub(crate) fn is_scheduling_element(tag: &str) -> bool {
    holds_elements(tag) || allocations::ROWS.iter().chain(fair_queue::ROWS).any(|row| is_spelling_of(tag, row.key))
}

/// Whether Hadoop reads the elements inside this one, and not its text. It takes any ending of `queue` for `queue`.
pub(crate) fn holds_elements(tag: &str) -> bool {
    tag == "allocations"
        || registry::find(allocations::ROWS, tag).is_some_and(|row| row.value_type == Type::Elements)
        || allocations::QUEUE.key.ends_with(tag)
        || tag.eq_ignore_ascii_case("rule")
}

/// The same for an attribute of such an element.
pub(crate) fn is_scheduling_attribute(name: &str) -> bool {
    matches!(name, "name" | "type" | "create" | "queue")
}

/// `name` follows `yarn.scheduler.capacity.`. A queue's path may have any number of parts, so each ending is tried.
fn is_capacity_name(name: &str) -> bool {
    let is_known = |ending: &str| {
        capacity_queue::ROWS.iter().any(|row| is_named(ending, row, ""))
            || capacity::ROWS.iter().any(|row| is_named(ending, row, capacity::PREFIX))
    };
    let after_dots = name.rmatch_indices('.').map(|(dot, _)| &name[dot + 1..]);
    registry::is_later_name(name) || after_dots.chain([name]).any(is_known)
}

/// Whether this is what follows the prefix in the row's key, or a misspelling of that.
fn is_named(name: &str, row: &Setting, prefix: &str) -> bool {
    row.key.strip_prefix(prefix).is_some_and(|known| match known.split_once('*') {
        Some((before, after)) => name.strip_prefix(before).is_some_and(|rest| rest.ends_with(after)),
        None => is_spelling_of(name, known),
    })
}

/// The shorter a name, the fewer letters may differ before it is another word.
fn is_spelling_of(word: &str, known: &str) -> bool {
    let typos = match known.len() {
        0..6 => 0,
        6..10 => 1,
        _ => 2,
    };
    word == known || (word.len().abs_diff(known.len()) <= typos && osa_distance(word, known) <= typos)
}
