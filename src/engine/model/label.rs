//! What a container of a MapReduce or Spark job is for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Map,
    Reduce,
    /// Spark's, in cluster mode. It shares the ApplicationMaster's container.
    Driver,
    Executor,
}

/// Such as map 3. Numbers start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub role: Role,
    pub number: u32,
}
