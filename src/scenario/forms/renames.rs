//! The renamings in a draft. It holds no live edits, so those get the new names when it is applied.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entries::items;
use super::{QueueFiles, Row};
use crate::scenario::Document;
use crate::scenario::file::{Json, ScenarioFile};

/// By the old name, since rows move. A queue goes by its path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Subject {
    Nodes(String),
    Queue(String),
    Job(String),
}

/// They are held as JSON, the way that a tab stores them, so that the player needs no reader for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Renames(pub Rc<str>);

impl Renames {
    fn all(&self) -> Vec<(Subject, String)> {
        serde_json::from_str(&self.0).unwrap_or_default()
    }

    /// `json` is the scenario before the row gets this name.
    pub fn note(&mut self, row: &Row, json: &Value, name: &str) {
        let subject = match row {
            Row::Nodes(_) => Subject::Nodes(row.name(json)),
            Row::Queue(path) => Subject::Queue(path.clone()),
            Row::Job(_) => Subject::Job(row.name(json)),
        };
        let mut all = self.all();
        all.push((subject, name.to_owned()));
        self.0 = serde_json::to_string(&all).unwrap_or_default().into();
    }

    /// The open document with the names of the draft. A name that the draft has all the same stays.
    pub(super) fn apply(&self, document: &Document, draft: &Value) -> Document {
        if self.0.is_empty() || !document.has_edits() {
            return document.clone();
        }
        let mut json = super::with_full_lists(document.json());
        for (subject, name) in self.all().iter().filter(|(subject, _)| subject.row_in(draft).is_none()) {
            if let Some(Ok(renamed)) = subject.row_in(&json).map(|row| row.rename(&json, name)) {
                json = renamed;
            }
        }
        ScenarioFile::from_json(&json).map_or_else(|_| document.clone(), |file| document.rewritten(file))
    }
}

impl Subject {
    fn row_in(&self, json: &Value) -> Option<Row> {
        let find = |list: &str, row: fn(usize) -> Row, name: &str| {
            (0..items(&json[list]).len()).map(row).find(|row| row.name(json) == name)
        };
        match self {
            Self::Nodes(name) => find("nodes", Row::Nodes, name),
            Self::Job(name) => find("apps", Row::Job, name),
            Self::Queue(path) => {
                QueueFiles::in_file(json, true).paths().contains(path).then(|| Row::Queue(path.clone()))
            }
        }
    }
}
