//! A scenario as something to open, edit, convert and share.

mod convert;
mod document;
pub mod forms;
mod link;
mod open;
mod slider;
mod workload;

pub use convert::Switched;
pub use document::{Change, Document, LiveEdit};
pub use link::Link;
pub use open::{Opened, load, locate, open};
pub use slider::{Knob, Slide, Slider, obstacle};
