//! The steps and reasons that only the Capacity scheduler has.

#[derive(Clone, Debug, PartialEq)]
pub enum CapacityStep {}

#[derive(Clone, Debug, PartialEq)]
pub enum CapacityReason {}
