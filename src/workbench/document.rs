//! A scenario that is being edited. A live edit is one more timed entry in it, so undo and forks need nothing else.

use std::rc::Rc;

use serde_json::{Value, json};

use super::forms::entries::items;
use crate::config::{Problem, Settings};
use crate::model::Time;
use crate::scenario::Scenario;

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    json: Rc<Value>,
    /// How many of the last events, and of the last applications, were added while it ran.
    pub(super) live_events: usize,
    pub(super) live_apps: usize,
    /// What the scheduler switch made this from, as long as it is unchanged.
    pub(super) switched_from: Option<Rc<Document>>,
}

/// What a live edit does: an entry of the scenario's `events` or `apps`, without its `at`.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Event(Value),
    Submit(Value),
}

#[derive(Clone, Debug, PartialEq)]
pub struct LiveEdit {
    pub at: Time,
    pub change: Change,
    /// Its place in the scenario's `events` or `apps`, from 0.
    pub index: usize,
}

impl Document {
    pub fn new(json: Value) -> Self {
        Self { json: Rc::new(json), live_events: 0, live_apps: 0, switched_from: None }
    }

    /// The scenario file, live edits included.
    pub fn json(&self) -> &Value {
        &self.json
    }

    pub fn scenario(&self) -> Result<Rc<Scenario>, Problem> {
        Scenario::read(&self.json, &Settings::default()).map(Rc::new)
    }

    /// The live edits, in order of time.
    pub fn edits(&self) -> Vec<LiveEdit> {
        let trailing = |key: &str, count: usize, change: fn(Value) -> Change| {
            let entries = self.list(key);
            let first = entries.len().saturating_sub(count);
            entries.into_iter().enumerate().skip(first).map(move |(index, mut entry)| {
                let at = entry.as_object_mut().and_then(|entry| entry.shift_remove("at")?.as_i64());
                LiveEdit { at: Time::from_millis(at.unwrap_or(0)), change: change(entry), index }
            })
        };
        let events = trailing("events", self.live_events, Change::Event);
        let mut edits: Vec<LiveEdit> = events.chain(trailing("apps", self.live_apps, Change::Submit)).collect();
        edits.sort_by_key(|edit| edit.at);
        edits
    }

    /// Adds a live edit. Later ones belong to a future that no longer follows, and are dropped.
    pub fn with_edit(&self, at: Time, change: Change) -> Self {
        let earlier = self.edits().into_iter().filter(|edit| edit.at <= at);
        self.with_edits(earlier.chain([LiveEdit { at, change, index: 0 }]))
    }

    pub fn without_edit(&self, unwanted: &LiveEdit) -> Self {
        self.with_edits(self.edits().into_iter().filter(|edit| edit != unwanted))
    }

    /// The scenario file as it was before any live edit.
    pub fn base(&self) -> Value {
        Value::clone(&self.with_edits([]).json)
    }

    /// Another scenario file under the same live edits.
    pub fn rebased(&self, base: Value) -> Self {
        Self::new(base).with_edits(self.edits())
    }

    /// The same live edits, in a file that holds them already.
    pub(super) fn rewritten(&self, json: Value) -> Self {
        Self { json: Rc::new(json), switched_from: None, ..*self }
    }

    fn with_edits(&self, edits: impl IntoIterator<Item = LiveEdit>) -> Self {
        let own = |key, live: usize| {
            let mut entries = self.list(key);
            entries.truncate(entries.len().saturating_sub(live));
            (entries.len(), entries)
        };
        let ((own_events, mut events), (own_apps, mut apps)) =
            (own("events", self.live_events), own("apps", self.live_apps));
        for LiveEdit { at, change, .. } in edits {
            let (list, fields) = match change {
                Change::Event(fields) => (&mut events, fields),
                Change::Submit(fields) => (&mut apps, fields),
            };
            let mut entry = json!({"at": at.millis()});
            fields.as_object().into_iter().flatten().for_each(|(name, value)| entry[name] = value.clone());
            list.push(entry);
        }
        let (live_events, live_apps) = (events.len() - own_events, apps.len() - own_apps);
        let mut json = Value::clone(&self.json);
        if let Some(fields) = json.as_object_mut() {
            for (key, list) in [("apps", apps), ("events", events)] {
                if list.is_empty() {
                    fields.shift_remove(key)
                } else {
                    fields.insert(key.to_owned(), list.into())
                };
            }
        }
        Self { live_events, live_apps, ..Self::new(json) }
    }

    pub(super) fn list(&self, key: &str) -> Vec<Value> {
        items(&self.json[key]).to_vec()
    }
}
