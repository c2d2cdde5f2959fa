//! An entry of the tab's history, and the work that is kept for it.

use std::cell::RefCell;
use std::collections::VecDeque;

use gloo::utils::{history, window};
use serde_json::{Value, json};
use yarnscope::files::{SavedVersion, SavedWork};

use super::storage::{self, Failure};
use crate::program::{HAS_STUDIO, NotOpened};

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

    pub fn work(&self) -> Option<Result<SavedWork, NotOpened>> {
        let own = |all: &VecDeque<(Self, SavedWork)>| {
            all.iter().find(|(entry, _)| entry == self).map(|(_, work)| work.clone())
        };
        IN_MEMORY.with_borrow(own).map(Ok).or_else(|| Some(decode(&stored(&self.0)?)))
    }

    /// If the browser refuses it, what was stored before stays.
    pub fn save(&self, work: SavedWork) -> Result<(), Failure> {
        let text = if HAS_STUDIO { work.encode() } else { work.encode_with_all_files() };
        let outcome = storage::set_item(window().session_storage(), &self.0, &text);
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

/// For the studio, when it takes over.
pub fn write_in_memory() -> Value {
    let write = |(entry, work): &(Entry, SavedWork)| {
        let versions = work.undo.iter().chain([&work.present]).map(SavedVersion::write);
        json!([entry.0, versions.collect::<Value>()])
    };
    // The studio has the work of the entry that is shown from the state itself.
    let shown = Entry::shown();
    IN_MEMORY.with_borrow(|all| all.iter().filter(|(entry, _)| Some(entry) != shown.as_ref()).map(write).collect())
}

pub fn read_in_memory(written: &Value) {
    let read = |pair: &Value| {
        let mut undo =
            pair[1].as_array()?.iter().map(|version| SavedVersion::read(version).ok()).collect::<Option<Vec<_>>>()?;
        Some((Entry(pair[0].as_str()?.to_owned()), SavedWork { present: undo.pop()?, undo }))
    };
    IN_MEMORY.set(written.as_array().into_iter().flatten().filter_map(read).collect());
}

fn decode(text: &str) -> Result<SavedWork, NotOpened> {
    if HAS_STUDIO {
        Ok(SavedWork::decode(text)?)
    } else {
        SavedWork::decode_unless_imported(text)?.ok_or(NotOpened::NeedsStudio)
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
