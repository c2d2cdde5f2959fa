//! What the user typed or edited, sorted into what goes with a new set of files and what does not.

use serde_json::{Map, Value, json};

use super::file_set::FileSet;
use super::inputs::{Inputs, JobSource, OF_THE_JOBS};
use super::queues::{Fit, QueueChange};
use crate::engine::config::CAPACITY;
use crate::engine::model::{Message, Time};
use crate::message;
use crate::scenario::carry::dropped_edit;
use crate::scenario::forms::entries::{items, scheduler_of};
use crate::scenario::forms::{merge_queues, text_of};
use crate::scenario::{Change, LiveEdit};

/// The open work, and how its files change.
pub(super) struct Situation<'a> {
    /// The scenario, without its live edits.
    pub own: &'a Value,
    pub edits: Vec<LiveEdit>,
    pub inputs: &'a Inputs,
    pub old: &'a FileSet<'a>,
    pub new: &'a FileSet<'a>,
    pub queues: QueueChange,
    /// Whether the first queue file arrives, and so takes the place of the queues that are written in the scenario.
    pub gets_first_queue_file: bool,
}

pub(super) struct Kept {
    /// Fields of the new scenario.
    pub fields: Value,
    /// The scenario's own.
    pub events: Vec<Value>,
    pub edits: Vec<LiveEdit>,
    /// What each change that is left out did.
    pub dropped: Vec<Message>,
}

impl Kept {
    pub fn sort(situation: &Situation) -> Self {
        let mut kept = Self { fields: json!({}), events: Vec::new(), edits: Vec::new(), dropped: Vec::new() };
        for field in ["title", "about", "until", "models"] {
            if situation.inputs.supplied.is_typed(situation.own, field) {
                kept.fields[field] = situation.own[field].clone();
            }
        }
        for (user, groups) in situation.own["groups"].as_object().into_iter().flatten() {
            if situation.inputs.supplied.is_typed_member("groups", user, groups) {
                kept.fields["groups"][user] = groups.clone();
            }
        }
        if matches!(situation.queues, QueueChange::Unchanged) && !situation.own["fingerprints"].is_null() {
            kept.fields["fingerprints"] = situation.own["fingerprints"].clone();
        }
        kept.sort_settings(situation);
        kept.sort_queues(situation);
        kept.sort_events(situation);
        kept.sort_scheduler(situation);
        kept.sort_jobs(situation);
        kept.sort_nodes(situation);
        kept
    }

    /// What to build on. Made-up jobs have to get into the queues as the edits leave them, so it has those too.
    pub fn start(&self) -> Value {
        let mut start = self.fields.clone();
        let changes = self.edits.iter().filter_map(|edit| match &edit.change {
            Change::Event(event) if event["do"] == "configure" => Some(event.clone()),
            _ => None,
        });
        let mut events: Vec<Value> = changes.collect();
        events.iter_mut().for_each(|event| event["at"] = 0.into());
        start["events"] = events.into();
        start
    }

    /// For when Hadoop refuses the new files with them.
    pub fn drop_settings(&mut self) {
        let Some(fields) = self.fields.as_object_mut() else { return };
        let count = fields.len();
        fields.retain(|field, _| !["settings", "allocations", "queues"].contains(&field.as_str()));
        if fields.len() < count {
            self.dropped.push(message!("changes-settings"));
        }
    }

    /// Another queue file chooses the scheduler, and so does a site file that names another.
    fn sort_scheduler(&mut self, situation: &Situation) {
        let named = situation.new.named_scheduler();
        let is_named_anew = named.is_some() && named != situation.old.named_scheduler();
        if !is_named_anew && !matches!(situation.queues, QueueChange::Replaced) {
            self.fields["scheduler"] = scheduler_of(situation.own).name().into();
        }
    }

    /// Where no file has jobs, none are made up in place of those that the document has.
    fn sort_jobs(&mut self, situation: &Situation) {
        let Situation { own, inputs, new, .. } = situation;
        if !new.job_files().is_empty() {
            return;
        }
        let apps = items(&own["apps"]);
        match inputs.jobs {
            JobSource::Document
                if matches!(situation.queues, QueueChange::Replaced) && !is_any_queue_named(apps, new) =>
            {
                if !inputs.supplied.apps.is_empty() {
                    self.dropped.push(message!("changes-jobs"));
                }
            }
            JobSource::Document => {
                for field in OF_THE_JOBS.into_iter().chain(["apps"]).filter(|field| !own[field].is_null()) {
                    self.fields[field] = own[field].clone();
                }
            }
            JobSource::Trace => {
                let typed: Vec<Value> = apps.iter().filter(|app| inputs.supplied.is_typed_app(app)).cloned().collect();
                if !typed.is_empty() {
                    self.fields["apps"] = typed.into();
                }
            }
            JobSource::Example | JobSource::MadeUp => {}
        }
    }

    /// Typed nodes stay until a node file comes.
    fn sort_nodes(&mut self, situation: &Situation) {
        if !situation.inputs.supplied.is_typed(situation.own, "nodes") {
            return;
        }
        let earlier = situation.old.node_files();
        if situation.new.node_files().iter().all(|file| earlier.contains(file)) {
            self.fields["nodes"] = situation.own["nodes"].clone();
        } else {
            self.dropped.push(message!("changes-nodes"));
        }
    }

    fn sort_settings(&mut self, situation: &Situation) {
        let (before, after) = (&situation.old.settings, &situation.new.settings);
        let mut written: Map<String, Value> = situation.own["settings"].as_object().cloned().unwrap_or_default();
        for (key, _) in before.written.under("") {
            // A null takes a file's setting away.
            written.entry(key).or_insert(Value::Null);
        }
        for (key, value) in written {
            let text = Some(text_of(&value)).filter(|_| !value.is_null());
            let (then, now) = (before.written.text(&key), after.written.text(&key));
            let is_typed =
                text.as_deref() != then && situation.inputs.supplied.is_typed_member("settings", &key, &value);
            let is_of_queues = key.starts_with(CAPACITY);
            if !is_typed || text.as_deref() == now || is_of_queues && situation.gets_first_queue_file {
                continue;
            }
            let is_overwritten = now.is_some() && now != then;
            if is_overwritten || is_of_queues && matches!(situation.queues, QueueChange::Replaced) {
                self.dropped.push(message!("changes-setting", key = key.trim_start_matches(CAPACITY)));
            } else {
                self.fields["settings"][key] = value;
            }
        }
    }

    fn sort_queues(&mut self, situation: &Situation) {
        let (own, supplied) = (situation.own, &situation.inputs.supplied);
        if situation.gets_first_queue_file {
            return;
        }
        if supplied.is_typed(own, "allocations") && own["allocations"].as_str() != situation.old.parts.allocations() {
            match situation.queues {
                QueueChange::Unchanged => self.fields["allocations"] = own["allocations"].clone(),
                _ => self.dropped.push(message!("changes-allocations")),
            }
        }
        if supplied.is_typed(own, "queues") {
            match situation.queues.fit(&own["queues"]) {
                Fit::Applies => self.fields["queues"] = own["queues"].clone(),
                Fit::InFile => {}
                Fit::Conflicts => self.dropped.push(message!("changes-queues")),
            }
        }
    }

    /// A live change of the settings holds from time 0 of the new run, whose jobs may end before it was made.
    fn sort_events(&mut self, situation: &Situation) {
        let mut in_the_end = json!({});
        for edit in &situation.edits {
            if let Change::Event(event) = &edit.change {
                merge_queues(&mut in_the_end, &event["queues"]);
            }
        }
        let are_exported = situation.queues.fit(&in_the_end) == Fit::InFile;
        if situation.inputs.supplied.is_typed(situation.own, "events") {
            for event in items(&situation.own["events"]) {
                if self.admits(event, situation) {
                    self.events.push(event.clone());
                }
            }
        }
        for edit in &situation.edits {
            match &edit.change {
                Change::Event(event) if are_exported && !event["queues"].is_null() => {}
                Change::Event(event) if event["do"] == "configure" => {
                    if self.admits(event, situation) {
                        self.edits.push(LiveEdit { at: Time::ZERO, ..edit.clone() });
                    }
                }
                _ => self.edits.push(edit.clone()),
            }
        }
        self.edits.sort_by_key(|edit| edit.at);
    }

    /// Notes an event that it turns away.
    fn admits(&mut self, event: &Value, situation: &Situation) -> bool {
        let fit = match situation.queues {
            QueueChange::Unchanged => Fit::Applies,
            _ if !event["allocations"].is_null() => Fit::Conflicts,
            _ if event["queues"].is_null() && event["settings"].is_null() => Fit::Applies,
            _ => situation.queues.fit(&event["queues"]),
        };
        if fit == Fit::Conflicts {
            self.dropped.push(dropped_edit(&Change::Event(event.clone()), situation.own));
        }
        fit == Fit::Applies
    }
}

/// Whether any job asks for a queue that the files declare, or leaves the choice to them.
fn is_any_queue_named(apps: &[Value], files: &FileSet) -> bool {
    let leaves = files.leaf_queues();
    apps.iter().any(|app| match app["queue"].as_str() {
        Some(asked) => leaves.iter().any(|leaf| leaf == asked || leaf.ends_with(&format!(".{asked}"))),
        None => true,
    })
}
