//! Which schedulers there are, and how files spell them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SchedulerKind {
    Fifo,
    Capacity,
    Fair,
    /// Two models from research, which Hadoop does not have.
    Deadline,
    Constraint,
}

impl SchedulerKind {
    /// Those of Hadoop.
    pub const STOCK: [Self; 3] = [Self::Fifo, Self::Capacity, Self::Fair];
    pub const ALL: [Self; 5] = [Self::Fifo, Self::Capacity, Self::Fair, Self::Deadline, Self::Constraint];

    /// The others keep every application in one queue.
    pub fn has_queues(self) -> bool {
        matches!(self, Self::Capacity | Self::Fair)
    }

    /// As a scenario spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fifo => "fifo",
            Self::Capacity => "capacity",
            Self::Fair => "fair",
            Self::Deadline => "deadline",
            Self::Constraint => "constraint",
        }
    }

    /// As `yarn-site.xml` spells it, if Hadoop has it.
    pub fn class(self) -> Option<&'static str> {
        Some(match self {
            Self::Fifo => "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler",
            Self::Capacity => "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler",
            Self::Fair => "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler",
            _ => return None,
        })
    }

    /// Hadoop's three, and this one if it is not among them.
    pub fn with_stock(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |kind| Self::STOCK.contains(kind) || *kind == self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}
