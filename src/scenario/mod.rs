//! The scenario file, as `docs/scenario-format.md` defines it, and as something to edit, convert and share.

mod apportion;
pub(crate) mod carry;
mod convert;
mod document;
pub mod forms;
mod json;
pub(crate) mod link;
mod model_control;
mod models;
mod overrule;
mod read;
pub(crate) mod redact;
mod redact_view;
mod slider;
mod study;

pub(crate) use apportion::apportion;
pub use carry::{Carried, list_changes};
pub use convert::Switched;
pub use document::{Change, Document, LiveEdit};
pub use json::parse_json;
pub(crate) use json::{check_json_size, line_of, malformed_json};
pub use link::Link;
pub use model_control::ModelControl;
pub(crate) use read::{FIELDS, MAX_APPS, MAX_NODES};
pub use slider::{Knob, Slide, Slider, obstacle};
pub use study::{Study, Variant};
