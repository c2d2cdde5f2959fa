//! What the page's forms know about Hadoop and the scenario format.

mod draft;

pub use draft::{Draft, pointer_to, put};
