//! What a run's steps mean: sentences, why-answers, metrics and comparisons.

pub mod compare;
pub mod csv;
pub mod edits;
pub mod executor_fit;
mod fairness;
mod fate;
mod history;
pub mod load;
mod narration;
mod navigation;
pub mod source;
pub mod why;

pub use fate::AppOutcome;
pub use history::*;
pub use narration::*;
pub use navigation::{Goal, Pacing, Stride, is_narrated, next_narrated, opening};
