//! The ResourceManager around a scheduler, on simulated time; and the timeline that moves about in a run.

mod apps;
mod events;
mod frame;
mod invariants;
mod masters;
mod nodes;
mod picture;
mod replay;
mod simulation;
mod timeline;

pub use apps::Life;
pub use frame::Frame;
pub use picture::{AppView, AskView, ContainerView, NodeView, Picture};
pub use simulation::{Simulation, Work};
pub use timeline::{Position, Timeline};
