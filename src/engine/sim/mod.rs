//! The ResourceManager around a scheduler, on simulated time; and the timeline that moves about in a run.

mod agenda;
mod ams;
mod apps;
mod cursor;
mod deadlines;
mod end;
mod events;
mod frame;
mod inspection;
mod invariants;
mod lock;
mod nodes;
mod replay;
mod simulation;
mod snapshot;
mod timeline;
mod timers;
mod watchdog;
mod worker;

pub use apps::Life;
pub use cursor::SeekCursor;
pub use end::{EndCause, RunEnd};
pub use frame::Frame;
pub use lock::WorkView;
pub use simulation::{SimEvent, Simulation};
pub use snapshot::{AppView, ContainerView, NodeView, RequestView, Snapshot};
pub use timeline::{Position, Timeline};
pub use worker::Execution;

pub use crate::engine::am::{Backlog, Gauge, Survey};
