//! What New… starts from.

use crate::engine::config::{File, Problem};
use crate::scenario::{Document, open};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template {
    /// The id of its name, whose `.about` says what it holds.
    pub label: &'static str,
    text: &'static str,
}

/// The first is blank.
pub const TEMPLATES: [Template; 4] = [
    Template { label: "template-blank", text: include_str!("templates/blank.json") },
    Template { label: "template-mapreduce", text: include_str!("templates/mapreduce.json") },
    Template { label: "template-spark", text: include_str!("templates/spark.json") },
    Template { label: "template-teams", text: include_str!("templates/teams.json") },
];

impl Template {
    pub fn document(self) -> Result<Document, Problem> {
        open(&File::new(self.label, self.text))
    }
}
