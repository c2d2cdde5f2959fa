//! The elements at the top of the Fair scheduler's allocation file.

use super::Type::*;
use super::fair_queue;

rows! {
    Allocations, OnRefresh;
    /// It nests, and may have `type="parent"`.
    QUEUE = ("queue", Elements, "");
    /// An older name for `<queue>`.
    POOL = ("pool", Elements, "");
    /// It holds `<maxRunningApps>`.
    USER = ("user", Elements, "");
    /// All seven rules, with `create` and nesting.
    QUEUE_PLACEMENT_POLICY = ("queuePlacementPolicy", Elements, "");
    DEFAULT_SCHEDULING_POLICY = ("defaultQueueSchedulingPolicy", Choice(&["fair", "drf"]), "fair");
    /// An older name for it.
    DEFAULT_SCHEDULING_MODE = ("defaultQueueSchedulingMode", Choice(&["fair", "drf"]), "");
    QUEUE_MAX_RESOURCES_DEFAULT = ("queueMaxResourcesDefault", Resources, "");
    QUEUE_MAX_APPS_DEFAULT = ("queueMaxAppsDefault", Int, "2147483647");
    QUEUE_MAX_AM_SHARE_DEFAULT = ("queueMaxAMShareDefault", Fraction, "0.5");
    USER_MAX_APPS_DEFAULT = ("userMaxAppsDefault", Int, "2147483647");
    DEFAULT_MIN_SHARE_TIMEOUT = ("defaultMinSharePreemptionTimeout", Long, "");
    DEFAULT_FAIR_SHARE_TIMEOUT = ("defaultFairSharePreemptionTimeout", Long, "");
    /// An older name for it.
    FAIR_SHARE_TIMEOUT = ("fairSharePreemptionTimeout", Long, "");
    DEFAULT_FAIR_SHARE_THRESHOLD = ("defaultFairSharePreemptionThreshold", Fraction, "0.5");
    RESERVATION_PLANNER = ("reservation-planner", Text, "").accepted();
    RESERVATION_AGENT = ("reservation-agent", Text, "").accepted();
    RESERVATION_POLICY = ("reservation-policy", Text, "").accepted();
}

/// Whether this element holds a preemption timeout, here or in a queue.
pub fn is_preemption_timeout(tag: &str) -> bool {
    let of_file = [DEFAULT_MIN_SHARE_TIMEOUT, DEFAULT_FAIR_SHARE_TIMEOUT, FAIR_SHARE_TIMEOUT];
    let of_queue = [fair_queue::MIN_SHARE_TIMEOUT, fair_queue::FAIR_SHARE_TIMEOUT];
    of_file.iter().chain(&of_queue).any(|row| row.key == tag)
}
