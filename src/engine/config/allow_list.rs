//! The names of Hadoop's settings that bear on scheduling. No other setting goes into a link or a scenario file.

use strsim::osa_distance;

use super::CAPACITY;
use super::capacity::monitors::PREEMPTION;
use super::capacity::{GLOBAL_NAMES, QUEUE_NAMES};
use super::fair::FAIR;
use super::unsimulated::is_warned_of;
use crate::engine::java;

/// What Hadoop 3.3.1 reads after `yarn.scheduler.fair.`.
pub(crate) const FAIR_NAMES: &str = "allocation.file allow-undeclared-pools assignmultiple \
    continuous-scheduling-enabled continuous-scheduling-sleep-ms dynamic.max.assign locality-delay-node-ms \
    locality-delay-rack-ms locality.threshold.node locality.threshold.rack max.assign migration.mode \
    no-terminal-rule.check preemption preemption.cluster-utilization-threshold reservable-nodes sizebasedweight \
    update-interval-ms user-as-default-queue waitTimeBeforeKill waitTimeBeforeNextStarvationCheck";
/// The same, after `yarn.resourcemanager.monitor.capacity.preemption.`.
pub(crate) const PREEMPTION_NAMES: &str = "additional_res_balance_based_on_reserved_containers conservative-drf \
    intra-queue-preemption.conservative-drf intra-queue-preemption.enabled intra-queue-preemption.max-allowable-limit \
    intra-queue-preemption.minimum-threshold intra-queue-preemption.preemption-order-policy max_ignored_over_capacity \
    max_wait_before_kill monitoring_interval natural_termination_factor observe_only \
    preemption-to-balance-queue-after-satisfied.enabled \
    preemption-to-balance-queue-after-satisfied.max-wait-before-kill select_based_on_reserved_containers \
    total_preemption_per_round";
/// Other keys that bear on scheduling, and are often written by hand.
pub(crate) const SITE_KEYS: &str = "yarn.acl.enable yarn.admin.acl yarn.cluster.max-application-priority \
    yarn.nodemanager.resource.cpu-vcores yarn.nodemanager.resource.memory-mb yarn.resourcemanager.scheduler.class \
    yarn.resourcemanager.scheduler.monitor.enable yarn.resourcemanager.scheduler.monitor.policies \
    yarn.resourcemanager.nodemanagers.heartbeat-interval-ms yarn.scheduler.increment-allocation-mb \
    yarn.scheduler.increment-allocation-vcores yarn.scheduler.maximum-allocation-mb \
    yarn.scheduler.maximum-allocation-vcores yarn.scheduler.minimum-allocation-mb \
    yarn.scheduler.minimum-allocation-vcores";
const RARE_SITE_KEYS: [&str; 6] = [
    "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms",
    "yarn.resource-types",
    "yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval",
    "yarn.resourcemanager.rm.container-allocation.expiry-interval-ms",
    "yarn.scheduler.queue-placement-rules",
    "yarn.scheduler.reservation-threshold.increment-multiple",
];
const RESOURCE_TYPE_ENDINGS: [&str; 4] =
    [".increment-allocation", ".maximum-allocation", ".minimum-allocation", ".units"];
/// The Scheduler Load Simulator's sizes and heartbeats, which its traces leave out.
const SLS_ENDINGS: [&str; 4] = [".heartbeat.interval.ms", ".memory", ".memory.mb", ".vcores"];
/// Parts of the names of Capacity properties that came after 3.3.1.
pub(crate) const LATER_NAMES: [&str; 4] =
    ["auto-queue-creation-v2.", "mapping-rule-", "legacy-queue-mode.", "auto-refresh"];

/// The elements that Hadoop reads at the top of an allocation file.
pub(crate) const IN_ALLOCATIONS: &str = "queue pool user queuePlacementPolicy defaultQueueSchedulingPolicy \
    defaultQueueSchedulingMode queueMaxResourcesDefault queueMaxAppsDefault queueMaxAMShareDefault userMaxAppsDefault \
    defaultMinSharePreemptionTimeout defaultFairSharePreemptionTimeout fairSharePreemptionTimeout \
    defaultFairSharePreemptionThreshold reservation-planner reservation-agent reservation-policy";
/// The same, inside a queue.
pub(crate) const IN_QUEUE: &str = "queue pool weight minResources maxResources maxChildResources \
    maxContainerAllocation maxRunningApps maxAMShare schedulingPolicy schedulingMode minSharePreemptionTimeout \
    fairSharePreemptionTimeout fairSharePreemptionThreshold allowPreemptionFrom aclSubmitApps aclAdministerApps \
    aclAdministerReservations aclListReservations aclSubmitReservations reservation";

/// Whether the simulation reads this property or warns of it. A misspelling of such a name is warned of too.
pub fn is_scheduling_property(key: &str) -> bool {
    let key = java::trim(key);
    if let Some(name) = key.strip_prefix(CAPACITY) {
        is_capacity_name(name)
    } else if let Some(name) = key.strip_prefix(FAIR) {
        // The allocation file's path is no setting of the scheduler: its content is given instead.
        let mut known = FAIR_NAMES.split(' ').filter(|known| *known != "allocation.file");
        name.starts_with("am.preemption") || known.any(|known| is_spelling_of(name, known))
    } else if let Some(name) = key.strip_prefix(PREEMPTION) {
        PREEMPTION_NAMES.split(' ').any(|known| is_spelling_of(name, known))
    } else if key.starts_with("yarn.resource-types.") {
        RESOURCE_TYPE_ENDINGS.iter().any(|ending| key.ends_with(ending))
    } else if key.starts_with("yarn.sls.") {
        SLS_ENDINGS.iter().any(|ending| key.ends_with(ending))
    } else {
        is_warned_of(key) || RARE_SITE_KEYS.contains(&key) || SITE_KEYS.split(' ').any(|it| is_spelling_of(key, it))
    }
}

/// The same for an element of an allocation file, wherever it stands.
pub(crate) fn is_scheduling_element(tag: &str) -> bool {
    let mut known = IN_ALLOCATIONS.split(' ').chain(IN_QUEUE.split(' '));
    holds_elements(tag) || known.any(|known| is_spelling_of(tag, known))
}

/// Whether Hadoop reads the elements inside this one, and not its text. It takes any ending of `queue` for `queue`.
pub(crate) fn holds_elements(tag: &str) -> bool {
    matches!(tag, "allocations" | "pool" | "user" | "queuePlacementPolicy")
        || "queue".ends_with(tag)
        || tag.eq_ignore_ascii_case("rule")
}

/// The same for an attribute of such an element.
pub(crate) fn is_scheduling_attribute(name: &str) -> bool {
    matches!(name, "name" | "type" | "create" | "queue")
}

/// `name` follows `yarn.scheduler.capacity.`. A queue's path may have any number of parts, so each ending is tried.
fn is_capacity_name(name: &str) -> bool {
    let is_global = GLOBAL_NAMES.iter().any(|known| is_named(name, known));
    let is_user_weight = name.contains(".user-settings.") && name.ends_with(".weight");
    let is_later = LATER_NAMES.iter().any(|part| name.contains(part));
    let after_dots = name.rmatch_indices('.').map(|(dot, _)| &name[dot + 1..]);
    let mut endings = after_dots.chain([name]);
    is_global
        || is_user_weight
        || is_later
        || endings.any(|ending| QUEUE_NAMES.iter().chain(&GLOBAL_NAMES).any(|known| is_named(ending, known)))
}

/// A final dot or dash in `known` stands for anything that follows.
fn is_named(name: &str, known: &str) -> bool {
    if known.ends_with(['.', '-']) { name.starts_with(known) } else { is_spelling_of(name, known) }
}

/// The shorter a name, the fewer letters may differ before it is another word.
fn is_spelling_of(word: &str, known: &str) -> bool {
    let slips = match known.len() {
        0..6 => 0,
        6..10 => 1,
        _ => 2,
    };
    word == known || (word.len().abs_diff(known.len()) <= slips && osa_distance(word, known) <= slips)
}
