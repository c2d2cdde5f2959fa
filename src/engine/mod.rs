//! The simulation: a checked scenario in, typed steps out. It has no JSON, no texts, no clock and no files.

pub mod am;
pub mod config;
pub mod expression;
pub(crate) mod java;
pub mod model;
pub mod scheduler;
pub mod sim;
pub mod spec;
pub mod trace;
