//! A step as a reader of the engine's source sees it: the function that reported it, and its values.

mod excerpt;
mod values;

pub use excerpt::Excerpt;
pub use values::{ValueRow, step_values};
