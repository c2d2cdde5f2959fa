//! The scenario format, as `docs/scenario-format.md` defines it.

mod json;
mod read;
mod spec;

pub use json::{line_of, parse_json};
pub use spec::{Action, AppSpec, Event, MasterSpec, NodeSpec, Scenario, TaskGroup, Text};
