//! Which of the user's changes to the queues still apply once the queue file has changed.

use std::collections::BTreeSet;

use crate::scenario::file::{Queues, Scalar};
use crate::scenario::forms::{QueueFiles, text_of};

pub(super) enum QueueChange {
    Unchanged,
    /// The new file is for the same scheduler, and has most of the same queues.
    Revised {
        before: Box<QueueFiles>,
        after: Box<QueueFiles>,
    },
    /// It is another cluster's, or there is none any more.
    Replaced,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Applies,
    /// The new file says the same, as one does that was exported with the change in it.
    InFile,
    Conflicts,
}

impl QueueChange {
    pub fn between(before: QueueFiles, after: QueueFiles) -> Self {
        let earlier = before.leaves();
        let later = BTreeSet::from_iter(after.paths());
        let shared = earlier.iter().filter(|path| later.contains(*path)).count();
        if 2 * shared > earlier.len() {
            Self::Revised { before: Box::new(before), after: Box::new(after) }
        } else {
            Self::Replaced
        }
    }

    /// Of entries of `queues`. Where the file itself has changed a value, it has the last word.
    pub fn fit(&self, entries: &Queues) -> Fit {
        let (before, after) = match self {
            Self::Unchanged => return Fit::Applies,
            Self::Replaced => return Fit::Conflicts,
            Self::Revised { before, after } => (before, after),
        };
        let earlier = BTreeSet::from_iter(before.paths());
        let later = BTreeSet::from_iter(after.paths());
        let mut is_in_file = true;
        let mut is_untouched = true;
        for (path, values) in entries {
            is_in_file &= later.contains(path) != values.is_none();
            is_untouched &= later.contains(path) == earlier.contains(path);
            let (then, now) = (before.values(path), after.values(path));
            for (name, value) in values.iter().flatten() {
                is_in_file &= is_same(&value.as_ref().map(Scalar::text).unwrap_or_default(), &text_of(&now[name]));
                is_untouched &= is_same(&text_of(&then[name]), &text_of(&now[name]));
            }
        }
        if is_untouched {
            Fit::Applies
        } else if is_in_file {
            Fit::InFile
        } else {
            Fit::Conflicts
        }
    }
}

/// `40` is `"40.0"`.
fn is_same(first: &str, second: &str) -> bool {
    match (first.trim().parse::<f64>(), second.trim().parse::<f64>()) {
        (Ok(first), Ok(second)) => first == second,
        _ => first.trim() == second.trim(),
    }
}
