//! The release of Hadoop that is simulated, and the rules in which releases differ.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum HadoopVersion {
    #[default]
    V3_3_1,
}

/// A rule that a later release has changed. Code asks [`HadoopVersion::has`] for one, and never compares versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Capacity: an auto-created leaf does not see the cluster's `maximum-am-resource-percent`. Changed in 3.4.
    AutoLeafIgnoresGlobalAmLimit,
    /// Capacity: a refresh activates pending applications under the old capacities too. Changed in 3.4.
    RefreshActivatesUnderOldCapacities,
    /// Capacity: a refresh counts auto-created leaves against their parent's old capacity. Changed in 3.4.
    AutoLeavesCountAgainstOldCapacity,
    /// Capacity: a parent cuts a child's limit to the child's maximum, rounded down. Changed in 3.4.
    ParentCutsLimitToChildMaximum,
    /// Capacity: an auto-created leaf keeps to its limits on the number of applications. Changed in 3.4.
    AutoLeafLimitsApplications,
    /// Fair: `drf` tests one queue's usage against the other's minimum. Changed in 3.3.6 (YARN-11482).
    DrfTestsOtherQueuesMinimum,
    /// Fair: `secondaryGroupExistingQueue` passes over the primary group. Changed in 3.4.
    SecondaryGroupRuleSkipsPrimary,
    /// Fair: `root.default` exists from the start. Changed in 3.4 (YARN-7769).
    DefaultQueueExistsAtStart,
}

impl HadoopVersion {
    pub const OLDEST: Self = Self::V3_3_1;

    pub fn name(self) -> &'static str {
        match self {
            Self::V3_3_1 => "3.3.1",
        }
    }

    pub fn has(self, behaviour: Behaviour) -> bool {
        match (self, behaviour) {
            (Self::V3_3_1, _) => true,
        }
    }
}
