//! What can be learnt from a run's steps.

mod history;
mod navigation;

pub use history::{AppRecord, AppSample, ContainerRecord, History, Mark, MarkKind, Sample};
pub use navigation::{Goal, Pacing, Stride, is_quiet, opening};
