//! What the page's forms know about Hadoop and the scenario format.

mod describe;
mod draft;
pub mod entries;
mod field;
mod pointer;
pub mod preemption;
mod queues;
pub mod settings;

pub use describe::{describe, describe_app, describe_edits, describe_nodes, node_count};
pub use draft::Draft;
pub(crate) use draft::with_full_lists;
pub use field::{Field, Kind, text_of};
pub use pointer::{pointer_to, put};
pub(crate) use queues::merge_queues;
pub use queues::{QueueFiles, TypedCapacities};
