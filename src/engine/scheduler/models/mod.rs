//! Schedulers from research papers, which Hadoop does not have.

pub(super) mod constraint;
pub(super) mod deadline;
pub(super) mod written;
