//! The elements inside a `<queue>` of the Fair scheduler's allocation file.

use super::Trigger::OtherThan;
use super::Type::*;
use super::allocations::{DEFAULT_SCHEDULING_POLICY, QUEUE_MAX_AM_SHARE_DEFAULT};

const POLICIES: &[&str] = &["fair", "drf", "fifo"];

rows! {
    FairQueue, OnRefresh;
    WEIGHT = ("weight", Double, "1").common("setting-weight");
    /// Resources are read in all three notations.
    MIN_RESOURCES = ("minResources", Resources, "").common("setting-min-resources");
    MAX_RESOURCES = ("maxResources", Resources, "").common("setting-max-resources");
    /// `fair`, `drf` and `fifo`, by name or class. Any other class is refused.
    SCHEDULING_POLICY = ("schedulingPolicy", Choice(POLICIES), DEFAULT_SCHEDULING_POLICY.default)
        .rare("setting-policy");
    /// An older name for it.
    SCHEDULING_MODE = ("schedulingMode", Choice(POLICIES), "");
    MAX_RUNNING_APPS = ("maxRunningApps", Int, "").rare("setting-running-apps");
    MAX_AM_SHARE = ("maxAMShare", Fraction, QUEUE_MAX_AM_SHARE_DEFAULT.default).rare("setting-am-share");
    MAX_CHILD_RESOURCES = ("maxChildResources", Resources, "").rare("setting-child-resources");
    MAX_CONTAINER_ALLOCATION = ("maxContainerAllocation", Resources, "").rare("setting-container-allocation");
    MIN_SHARE_TIMEOUT = ("minSharePreemptionTimeout", Long, "").rare("setting-min-timeout");
    FAIR_SHARE_TIMEOUT = ("fairSharePreemptionTimeout", Long, "").rare("setting-fair-timeout");
    FAIR_SHARE_THRESHOLD = ("fairSharePreemptionThreshold", Fraction, "").rare("setting-fair-threshold");
    ALLOW_PREEMPTION_FROM = ("allowPreemptionFrom", Flag, "true").rare("setting-preemptable");
    ACL_SUBMIT_APPS = ("aclSubmitApps", Acl, "").rare("setting-submitters");
    ACL_ADMINISTER_APPS = ("aclAdministerApps", Acl, "").rare("setting-administrators");

    /// There is only the `NAME-default` child, which takes the applications that have booked nothing.
    RESERVATION = ("reservation", Text, "").warned(OtherThan(&[]), "fair-plan-queue");
    ACL_ADMINISTER_RESERVATIONS = ("aclAdministerReservations", Acl, "").accepted();
    ACL_LIST_RESERVATIONS = ("aclListReservations", Acl, "").accepted();
    ACL_SUBMIT_RESERVATIONS = ("aclSubmitReservations", Acl, "").accepted();
}
