//! What the page's forms know about Hadoop and the scenario format. A form edits JSON, which may be wrong
//! while it is being typed, and is read into the file's types when it is applied.

mod draft;
pub mod entries;
mod field;
pub mod jobs;
mod pointer;
pub mod preemption;
mod queues;
pub mod settings;
mod summary;

pub use draft::{Draft, with_full_app_lists};
pub(crate) use draft::with_full_lists;
pub use field::{Field, Kind, text_of};
pub use pointer::put;
pub use queues::{QueueFiles, TypedCapacities};
pub use summary::{describe_app, describe_nodes, node_count};

pub use super::pointer_to;
