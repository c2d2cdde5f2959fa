//! An entry of the tab's history, and the work that is kept for it.

use std::cell::RefCell;
use std::collections::VecDeque;

use gloo::utils::{history, window};
use yarnscope::engine::config::Problem;
use yarnscope::files::SavedWork;

use super::storage::{self, Failure};

const MOST_IN_MEMORY: usize = 10;

thread_local! {
    /// The work of the latest entries, with all of its Undo. It is there even if the browser has stored nothing.
    static IN_MEMORY: RefCell<VecDeque<(Entry, SavedWork)>> = const { RefCell::new(VecDeque::new()) };
}

/// Its key in `sessionStorage`. The browser holds that as the entry's state, and so keeps it over a reload.
#[derive(Clone, PartialEq, Eq)]
pub struct Entry(String);

impl Entry {
    /// A link that is followed afresh has none, so it opens what it says and not what became of it last time.
    pub fn shown() -> Option<Self> {
        history().state().ok()?.as_string().map(Self)
    }

    pub fn shown_or_new() -> Self {
        Self::shown().unwrap_or_else(|| {
            let entry = Self::new();
            entry.mark_as_shown();
            entry
        })
    }

    fn new() -> Self {
        Self(format!("yarnscope.work.{}", js_sys::Math::random()))
    }

    pub fn mark_as_shown(&self) {
        let _ = history().replace_state(&self.0.as_str().into(), "");
    }

    /// Adds an entry after this one. The browser forgets those that Forward led to, so their room is freed.
    pub fn push_next(&self) -> Self {
        let next = Self::new();
        if history().push_state(&next.0.as_str().into(), "").is_err() {
            return self.clone();
        }
        let mut forgotten = self.take_next();
        while let Some(entry) = forgotten {
            entry.clear();
            forgotten = entry.take_next();
        }
        let _ = storage::set_item(window().session_storage(), &self.key_of_next(), &next.0);
        next
    }

    pub fn work(&self) -> Option<Result<SavedWork, Problem>> {
        let own = |all: &VecDeque<(Self, SavedWork)>| {
            all.iter().find(|(entry, _)| entry == self).map(|(_, work)| work.clone())
        };
        IN_MEMORY.with_borrow(own).map(Ok).or_else(|| Some(SavedWork::decode(&stored(&self.0)?)))
    }

    /// If the browser refuses it, what was stored before stays.
    pub fn save(&self, work: SavedWork) -> Result<(), Failure> {
        let outcome = storage::set_item(window().session_storage(), &self.0, &work.encode());
        IN_MEMORY.with_borrow_mut(|all| {
            all.retain(|(entry, _)| entry != self);
            all.push_front((self.clone(), work));
            all.truncate(MOST_IN_MEMORY);
        });
        outcome
    }

    pub fn clear(&self) {
        IN_MEMORY.with_borrow_mut(|all| all.retain(|(entry, _)| entry != self));
        remove(&self.0);
    }

    fn take_next(&self) -> Option<Self> {
        let next = stored(&self.key_of_next())?;
        remove(&self.key_of_next());
        Some(Self(next))
    }

    fn key_of_next(&self) -> String {
        format!("{}.next", self.0)
    }
}

fn stored(key: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(key).ok()?
}

fn remove(key: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = storage.remove_item(key);
    }
}
