//! Live edits over a change of what lies beneath them. One that no longer does what it did is dropped, and named.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::forms::entries::{items, scheduler_of};
use super::forms::{QueueFiles, describe};
use super::overrule::millis_of;
use super::{Change, Document, LiveEdit};
use crate::engine::config::{Origin, Problem};
use crate::engine::model::Message;
use crate::engine::sim::{SimEvent, Simulation};
use crate::engine::trace::{Detail, Step};
use crate::message;

const MOST_LISTED: usize = 3;

pub struct Carried {
    pub document: Document,
    /// What each edit that was dropped did.
    pub dropped: Vec<Message>,
}

/// How an event fares, as far as the settings decide.
#[derive(Default)]
struct Trial {
    is_refused: bool,
    /// The queues that it names, and that are not declared until then.
    undeclared: BTreeSet<String>,
}

impl Document {
    /// `next` has this document's live edits, or some of them, on top of anything.
    pub fn carry_edits_to(&self, next: Self) -> Carried {
        let mut carried = Carried { document: next, dropped: Vec::new() };
        if carried.document.live_events + carried.document.live_apps == 0 {
            return carried;
        }
        let before = trials(self);
        while let Some(edit) = unreadable_edit(&carried.document).or_else(|| spoilt_edit(&carried.document, &before)) {
            carried.dropped.push(dropped_edit(&edit.change, self.json()));
            carried.document = carried.document.without_edit(&edit);
        }
        carried
    }
}

/// How an edit of this scenario is named in a list of what was dropped.
pub(crate) fn dropped_edit(change: &Change, scenario: &Value) -> Message {
    message!("changes-edit", edit = describe(change, scheduler_of(scenario)))
}

/// The first few of some changes in one phrase. `None` if there are none.
pub fn list_changes(changes: &[Message]) -> Option<Message> {
    let shown = changes.iter().take(MOST_LISTED).cloned();
    let list = shown.reduce(|first, second| message!("changes-pair", first = first, second = second))?;
    if changes.len() <= MOST_LISTED {
        return Some(list);
    }
    Some(message!("changes-more", list = list, count = changes.len() - MOST_LISTED))
}

/// The place in one of the scenario's lists that a problem lies in.
pub(crate) fn place_in(list: &str, problem: &Problem) -> Option<usize> {
    let Origin::Scenario(pointer) = &problem.origin else { return None };
    let mut steps = pointer.split('/').skip(1);
    if steps.next() != Some(list) {
        return None;
    }
    steps.next()?.parse().ok()
}

/// One that names a node or an application that is gone, or takes a name that is in use.
fn unreadable_edit(document: &Document) -> Option<LiveEdit> {
    let problem = document.scenario().err()?;
    document.edits().into_iter().find(|edit| {
        let list = match edit.change {
            Change::Event(_) => "events",
            Change::Submit(_) => "apps",
        };
        place_in(list, &problem) == Some(edit.index)
    })
}

/// The first that Hadoop has come to refuse, or that names a queue which is gone and would bring it back.
fn spoilt_edit(document: &Document, before: &[(LiveEdit, Trial)]) -> Option<LiveEdit> {
    let is_spoilt = |(edit, now): &(LiveEdit, Trial)| {
        let is_no_better =
            |then: &Trial| (then.is_refused || !now.is_refused) && now.undeclared.is_subset(&then.undeclared);
        let mut same_edits = before.iter().filter(|(earlier, _)| earlier.change == edit.change).peekable();
        same_edits.peek().is_some() && !same_edits.any(|(_, then)| is_no_better(then))
    };
    trials(document).into_iter().find(is_spoilt).map(|(edit, _)| edit)
}

fn trials(document: &Document) -> Vec<(LiveEdit, Trial)> {
    let mut by_place = try_events(document.json()).unwrap_or_default();
    let events = document.edits().into_iter().filter(|edit| matches!(edit.change, Change::Event(_)));
    events.filter_map(|edit| by_place.remove(&edit.index).map(|trial| (edit, trial))).collect()
}

/// Makes the changes of settings in their order, on an idle cluster, which takes no time however long the run is.
fn try_events(scenario: &Value) -> Result<BTreeMap<usize, Trial>, Problem> {
    let mut events: Vec<(usize, &Value)> = items(&scenario["events"]).iter().enumerate().collect();
    events.sort_by_key(|(_, event)| millis_of(event));
    let at_once = |event: &Value| {
        let mut event = event.clone();
        event["at"] = 0.into();
        event
    };
    let fields = ["scheduler", "settings", "allocations", "queues", "models", "nodes"];
    let mut idle = Value::from(Map::from_iter(fields.map(|field| (field.to_owned(), scenario[field].clone()))));
    let changes = events.iter().filter(|(_, event)| event["do"] == "configure");
    idle["events"] = changes.map(|(_, event)| at_once(event)).collect();
    if idle["nodes"].is_null() {
        idle["nodes"] = json!({});
    }
    let mut run = Simulation::new(Document::new(idle).scenario()?)?;

    let mut trials = BTreeMap::new();
    for (place, event) in events {
        let mut trial = Trial { undeclared: queues_named(event), ..Trial::default() };
        if !trial.undeclared.is_empty() {
            for path in QueueFiles::new(run.scenario().scheduler, run.settings()).paths() {
                trial.undeclared.remove(&path);
            }
        }
        if event["do"] == "configure" {
            while run.advance(Detail::Decisions).is_some_and(|work| !matches!(work, SimEvent::Scenario(_))) {}
            trial.is_refused = run.steps().iter().any(|step| matches!(step, Step::Refused { .. }));
        }
        trials.insert(place, trial);
    }
    Ok(trials)
}

fn queues_named(event: &Value) -> BTreeSet<String> {
    let configured = event["queues"].as_object().into_iter().flat_map(Map::keys).cloned();
    configured.chain(event["queue"].as_str().map(str::to_owned)).collect()
}
