//! What MapReduce's ApplicationMaster decides.

#[derive(Clone, Debug, PartialEq)]
pub enum MapReduceStep {}
