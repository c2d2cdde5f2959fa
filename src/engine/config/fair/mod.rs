//! The Fair scheduler's settings: its properties, read once, and its allocation file, read at every reload.

mod allocations;
mod amount;
mod element;
mod placement;
mod properties;
mod queue;

pub use allocations::Allocations;
pub use amount::Amount;
pub use placement::{Rule, RuleKind};
pub use properties::{Batch, FairSettings};
pub use queue::{Declared, Policy, QueueSettings};

use super::registry::{self, fair_queue};

pub const ROOT: &str = "root";
pub const DEFAULT_QUEUE: &str = "root.default";

/// The full path of a queue, which may be written without `root.`.
pub fn full_path(name: &str) -> String {
    if name == ROOT || name.starts_with("root.") { name.to_owned() } else { format!("root.{name}") }
}

/// Whether a setting in a scenario's `queues` is Fair's and not Capacity's. Most of Fair's are in camel case.
pub fn is_fairs(name: &str) -> bool {
    registry::find(fair_queue::ROWS, name).is_some()
        || !name.contains(['.', '-', '_']) && name.contains(char::is_uppercase)
}
