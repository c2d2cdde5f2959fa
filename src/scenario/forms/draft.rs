//! A scenario file that is being rewritten, through forms or as text, and may be wrong meanwhile.

use std::rc::Rc;

use serde_json::Value;

use super::{Renames, Row};
use crate::engine::config::{File, Origin, Problem};
use crate::engine::model::Message;
use crate::engine::sim::Simulation;
use crate::message;
use crate::scenario::file::{Json, ScenarioFile};
use crate::scenario::{Document, locate, parse_json};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// The file that it started as.
    start: Rc<Value>,
    /// While the text is not a JSON object, this is the last one that it was.
    json: Rc<Value>,
    /// As typed, until a form changes the draft.
    text: Option<Rc<str>>,
    pub renames: Renames,
}

impl Draft {
    pub const FILE_NAME: &str = "scenario.json";

    pub fn of(document: &Document) -> Self {
        let json = Rc::new(with_full_lists(document.base().to_json()));
        Self { start: json.clone(), json, text: None, renames: Renames::default() }
    }

    pub fn json(&self) -> &Rc<Value> {
        &self.json
    }

    pub fn text(&self) -> String {
        self.text.as_deref().map_or_else(|| format!("{:#}\n", self.json), str::to_owned)
    }

    pub fn with_json(&self, json: Value) -> Self {
        Self { json: Rc::new(json), text: None, ..self.clone() }
    }

    pub fn with_text(&self, text: &str) -> Self {
        let json = parse(text).map_or_else(|_| self.json.clone(), |json| Rc::new(with_full_lists(json)));
        Self { json, text: Some(text.into()), ..self.clone() }
    }

    /// With the renamings as they were stored.
    pub fn with_renames(self, stored: &str) -> Self {
        Self { renames: Renames(stored.into()), ..self }
    }

    pub fn with_name(&self, row: &Row, name: &str) -> Result<Self, Message> {
        let mut renamed = self.with_json(row.rename(&self.json, name)?);
        renamed.renames.note(row, &self.json, name);
        Ok(renamed)
    }

    /// The open document, whose live edits have followed the draft's renamings.
    pub fn with_new_names(&self, document: &Document) -> Document {
        self.renames.apply(document, &self.json)
    }

    pub fn is_changed(&self) -> bool {
        !is_same(&self.json, &self.start) || self.text_problem().is_some()
    }

    pub fn has_same_start(&self, other: &Self) -> bool {
        self.start == other.start
    }

    /// The same draft, known to have begun from some other scenario than the one that is open.
    pub fn stale(self) -> Self {
        Self { start: Rc::default(), ..self }
    }

    /// Passwords can be taken out only of a text that is JSON, and whose fields are all known.
    pub fn can_be_saved(&self) -> bool {
        let is_known = |name: &String| ScenarioFile::has_field(name);
        self.text_problem().is_none() && self.json().as_object().is_some_and(|fields| fields.keys().all(is_known))
    }

    pub fn file(&self) -> Result<ScenarioFile, Problem> {
        ScenarioFile::from_json(&self.json)
    }

    /// Why the forms cannot show what was typed, if they cannot.
    pub fn text_problem(&self) -> Option<Problem> {
        parse(self.text.as_deref()?).err()
    }

    /// Why it would not start under the document's live edits.
    pub fn problem(&self, document: &Document) -> Option<Problem> {
        let start = |document: Document| document.scenario().and_then(Simulation::new).err();
        let file = match self.text_problem().map_or_else(|| self.file(), Err) {
            Ok(file) => file,
            Err(problem) => return Some(problem),
        };
        let problem = start(self.with_new_names(document).rebased(file.clone()))?;
        let in_live_edit = || Origin::Nowhere.problem(message!("draft-breaks-edit", reason = problem.message));
        Some(start(Document::new(file)).unwrap_or_else(in_live_edit))
    }

    /// The problem with its line in [`Draft::text`], if it has a place.
    pub fn locate(&self, problem: Problem) -> Problem {
        match problem.origin {
            Origin::Scenario(_) => locate(problem, &File::new(Self::FILE_NAME, &self.text())),
            _ => problem,
        }
    }
}

/// The order of the queues counts, and `==` would overlook it.
fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        _ if std::ptr::eq(a, b) => true,
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && is_same(a.1, b.1))
        }
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        _ => a == b,
    }
}

fn parse(text: &str) -> Result<Value, Problem> {
    let not_object = || Origin::File { name: Draft::FILE_NAME.into(), line: 1 }.problem(message!("draft-not-object"));
    Some(parse_json(Draft::FILE_NAME, text)?).filter(Value::is_object).ok_or_else(not_object)
}

/// One value may stand for a list of one, but a form needs the list.
pub(crate) fn with_full_lists(mut json: Value) -> Value {
    items(json.get_mut("nodes")).for_each(drop);
    items(json.get_mut("events")).flat_map(|event| items(event.get_mut("nodes"))).for_each(drop);
    items(json.get_mut("apps")).for_each(|app| *app = with_full_app_lists(app.take()));
    json
}

/// The same for one entry of `apps`.
pub fn with_full_app_lists(mut app: Value) -> Value {
    items(app.get_mut("stages")).flat_map(|stage| items(Some(stage))).for_each(drop);
    items(app.pointer_mut("/spark/stages")).for_each(drop);
    app
}

fn items(list: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    let list = list.filter(|list| !list.is_null()).and_then(|list| {
        if !list.is_array() {
            *list = vec![list.take()].into();
        }
        list.as_array_mut()
    });
    list.into_iter().flatten()
}
