//! Simulates Hadoop YARN's FIFO, Capacity and Fair schedulers, and explains each decision.

pub mod config;
pub mod java;
pub mod model;
