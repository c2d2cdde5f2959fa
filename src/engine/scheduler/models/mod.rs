//! Schedulers that Hadoop does not have: two from research papers, and two that do as a user says.

pub(super) mod constraint;
pub(super) mod deadline;
pub(super) mod manual;
pub(super) mod written;
