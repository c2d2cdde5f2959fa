//! Hadoop's two formats for declaring queues.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum QueueFile {
    /// The `yarn.scheduler.capacity.` properties.
    Capacity,
    /// The Fair scheduler's allocation file.
    Allocations,
}

impl QueueFile {
    pub fn usual_name(self) -> &'static str {
        match self {
            Self::Capacity => "capacity-scheduler.xml",
            Self::Allocations => "fair-scheduler.xml",
        }
    }
}
