//! What a run's steps mean: sentences, why-answers, metrics and comparisons.

pub mod compare;
pub mod csv;
pub mod edits;
pub mod executor_fit;
pub mod fair_share;
mod fairness;
mod fate;
mod headline;
mod history;
pub mod load;
mod narration;
mod navigation;
mod playback;
pub mod protocol;
pub mod source;
pub mod tasks;
mod what_if;
pub mod why;

pub use fate::AppOutcome;
pub use headline::Headline;
pub use history::*;
pub use narration::*;
pub use navigation::{Goal, Stride, is_narrated, next_narrated, opening};
pub use playback::{Advance, Playback, is_notable};
pub use what_if::WhatIf;
