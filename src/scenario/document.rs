//! A scenario that is being edited. A live edit is one more timed entry in it, so undo and forks need nothing else.

use std::rc::Rc;

use serde_json::{Value, json};

use super::forms::entries::items;
use super::overrule::{millis_of, overrule};
use crate::engine::config::{Problem, Settings};
use crate::engine::model::Time;
use crate::engine::spec::Scenario;

#[derive(Clone, Debug)]
pub struct Document {
    json: Rc<Value>,
    /// How many of the last events, and of the last applications, were added while it ran.
    pub(crate) live_events: usize,
    pub(crate) live_apps: usize,
    /// What the scheduler switch made this from, as long as it is unchanged.
    pub(crate) switched_from: Option<Rc<Document>>,
    /// The scenario's own events, if a live edit has overruled any. They are back once that edit is removed.
    pub(crate) events_as_written: Option<Rc<Vec<Value>>>,
}

/// A link does not hold the events that are overruled, and still opens the same document.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.json == other.json
            && self.live_events == other.live_events
            && self.live_apps == other.live_apps
            && self.switched_from == other.switched_from
    }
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
        Self { json: Rc::new(json), live_events: 0, live_apps: 0, switched_from: None, events_as_written: None }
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

    /// When the scenario's own events would first undo this edit, if they would. Adding the edit prevents that.
    pub fn undone_at(&self, at: Time, change: &Change) -> Option<Time> {
        let edit = LiveEdit { at, change: change.clone(), index: 0 };
        let is_overruled = |event: &&Value| {
            let mut alone = vec![Value::clone(event)];
            overrule(&mut alone, &edit);
            alone.first() != Some(*event)
        };
        self.own("events", self.live_events).iter().filter(is_overruled).map(millis_of).min().map(Time::from_millis)
    }

    /// The time of the first of the scenario's own events that only one of the two documents has.
    pub fn first_different_event(&self, other: &Self) -> Option<Time> {
        let (own, others) = (self.own("events", self.live_events), other.own("events", other.live_events));
        if own == others {
            return None;
        }
        let different = own.iter().chain(others).filter(|event| !own.contains(event) || !others.contains(event));
        different.map(millis_of).min().map(Time::from_millis)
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
    pub(crate) fn rewritten(&self, json: Value) -> Self {
        Self { json: Rc::new(json), switched_from: None, events_as_written: None, ..*self }
    }

    pub(crate) fn with_edits(&self, edits: impl IntoIterator<Item = LiveEdit>) -> Self {
        let edits: Vec<LiveEdit> = edits.into_iter().collect();
        let as_written =
            self.events_as_written.clone().unwrap_or_else(|| self.own("events", self.live_events).to_vec().into());
        let mut events = as_written.to_vec();
        for edit in &edits {
            overrule(&mut events, edit);
        }
        let events_as_written = Some(as_written).filter(|as_written| **as_written != events);
        let mut apps = self.own("apps", self.live_apps).to_vec();
        let (own_events, own_apps) = (events.len(), apps.len());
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
        Self { live_events, live_apps, events_as_written, ..Self::new(json) }
    }

    /// The entries of a list that come before its live ones.
    fn own(&self, key: &str, live: usize) -> &[Value] {
        let entries = items(&self.json[key]);
        &entries[..entries.len().saturating_sub(live)]
    }

    pub(crate) fn list(&self, key: &str) -> Vec<Value> {
        items(&self.json[key]).to_vec()
    }
}
