//! Simulates Hadoop YARN's FIFO, Capacity and Fair schedulers, and explains each decision.

pub mod analysis;
pub mod appmaster;
pub mod config;
pub mod explain;
pub mod java;
pub mod model;
pub mod scenario;
pub mod scheduler;
pub mod sim;
pub mod trace;
