//! What Spark's ApplicationMaster decides.

#[derive(Clone, Debug, PartialEq)]
pub enum SparkStep {}
