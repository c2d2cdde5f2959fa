//! The ResourceManager around a scheduler, on simulated time; and the timeline that moves about in a run.

mod agenda;
mod apps;
mod deadlines;
mod end;
mod events;
mod frame;
mod inspection;
mod invariants;
mod lock;
mod masters;
mod nodes;
mod picture;
mod replay;
mod scout;
mod simulation;
mod timeline;
mod timers;
mod watchdog;
mod worker;

pub use apps::Life;
pub use end::{EndCause, RunEnd};
pub use frame::Frame;
pub use lock::WorkView;
pub use picture::{AppView, AskView, ContainerView, NodeView, Picture};
pub use scout::Scout;
pub use simulation::{Simulation, Work};
pub use timeline::{Position, Timeline};
pub use worker::Execution;

pub use crate::engine::am::{Backlog, Gauge, Survey};
