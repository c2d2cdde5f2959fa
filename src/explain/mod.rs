//! Steps into sentences.

mod capacity;
mod fair;
