//! What is wrong with some input, and where it was written.

use crate::engine::model::{Message, Name};

/// Where a value was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Nowhere: it is a default, or missing.
    #[default]
    Nowhere,
    File {
        name: Name,
        line: usize,
    },
    /// In the scenario, at this JSON pointer.
    Scenario(Name),
}

/// What is wrong with some input, and where. Whether it is an error or a warning depends on how it is returned.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub origin: Origin,
    pub message: Message,
}

impl Origin {
    pub fn problem(&self, message: Message) -> Problem {
        Problem { origin: self.clone(), message }
    }

    /// `None` unless it is in a file.
    pub(crate) fn line(&self) -> Option<usize> {
        if let Self::File { line, .. } = self { Some(*line) } else { None }
    }

    /// The given line of the same file. Text inside a scenario is all on the line of its field.
    pub(crate) fn at_line(&self, line: usize) -> Self {
        match self {
            Self::File { name, .. } => Self::File { name: name.clone(), line },
            other => other.clone(),
        }
    }
}
