//! How a scheduler comes by the order of its queues and applications.

mod cache;

pub(super) use cache::*;
