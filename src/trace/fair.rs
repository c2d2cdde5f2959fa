//! The steps and reasons that only the Fair scheduler has.

#[derive(Clone, Debug, PartialEq)]
pub enum FairStep {}

#[derive(Clone, Debug, PartialEq)]
pub enum FairReason {}
