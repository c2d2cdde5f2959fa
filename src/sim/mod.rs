//! The ResourceManager around a scheduler, on simulated time.

mod apps;
mod events;
mod masters;
mod nodes;
mod simulation;

pub use simulation::{Simulation, Work};
