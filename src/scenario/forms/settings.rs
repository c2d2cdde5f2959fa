//! The catalogue of Hadoop's settings that get a field of their own. Any other can be given by name.

use serde_json::{Map, Value, json};

use super::Kind::{Choice, Flag, Line, Number, Word};
use super::{Field, pointer_to, put};
use crate::engine::config::capacity::{DOMINANT_CALCULATOR, MEMORY_CALCULATOR};
use crate::engine::config::fair::FAIR;
use crate::engine::config::{CAPACITY, Settings};
use crate::engine::scheduler::SchedulerKind;
use crate::scenario::{Change, Document};

/// How some new settings reach a run.
#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Live(Change),
    /// Hadoop reads them only when it starts, so this file has to run from time 0.
    Rerun(Value),
}

pub fn of_queue(scheduler: SchedulerKind) -> &'static [Field] {
    match scheduler {
        SchedulerKind::Fifo | SchedulerKind::Deadline | SchedulerKind::Constraint => &[],
        SchedulerKind::Capacity => CAPACITY_QUEUE,
        SchedulerKind::Fair => FAIR_QUEUE,
    }
}

pub fn of_scheduler(scheduler: SchedulerKind) -> Vec<Field> {
    match scheduler {
        SchedulerKind::Fifo | SchedulerKind::Deadline | SchedulerKind::Constraint => {
            SHARED.iter().zip(0..).map(|(field, place)| Field { is_common: place < 2, ..*field }).collect()
        }
        SchedulerKind::Capacity => [CAPACITY_WIDE, SHARED].concat(),
        SchedulerKind::Fair => [FAIR_WIDE, SHARED].concat(),
    }
}

/// The properties in force, but for those of a queue or of another scheduler.
pub fn in_force(scheduler: SchedulerKind, settings: &Settings) -> Value {
    let (of_queues, monitors) = (format!("{CAPACITY}root."), "yarn.resourcemanager.monitor.");
    let hidden: &[&str] = match scheduler {
        SchedulerKind::Fifo | SchedulerKind::Deadline | SchedulerKind::Constraint => &[CAPACITY, monitors, FAIR],
        SchedulerKind::Capacity => &[&of_queues, FAIR],
        SchedulerKind::Fair => &[CAPACITY, monitors],
    };
    let properties = settings.scheduling().unwrap_or_default();
    let own = properties.under("").filter(|(key, _)| !hidden.iter().any(|prefix| key.starts_with(prefix)));
    own.map(|(key, value)| (key.to_owned(), value.into())).collect::<Map<_, _>>().into()
}

/// Only Capacity rereads properties at a refresh, and not all of them.
pub fn is_read_at_start(scheduler: SchedulerKind, key: &str) -> bool {
    const REREAD: [&str; 5] = [
        CAPACITY,
        "yarn.scheduler.queue-placement-rules",
        "yarn.scheduler.maximum-allocation-",
        "yarn.resourcemanager.monitor.",
        "yarn.resourcemanager.scheduler.monitor.",
    ];
    const EXCEPT: [&str; 6] = [
        "resource-calculator",
        "per-node-heartbeat.multiple-assignments-enabled",
        "per-node-heartbeat.maximum-container-assignments",
        "multi-node-placement-enabled",
        "multi-node-sorting.policy.",
        "user-metrics.enable",
    ];
    let is_exception =
        key.strip_prefix(CAPACITY).is_some_and(|name| EXCEPT.iter().any(|start| name.starts_with(start)));
    scheduler != SchedulerKind::Capacity || is_exception || !REREAD.iter().any(|prefix| key.starts_with(prefix))
}

/// `changes` maps properties to their new values. One that is read at the start takes the others with it.
pub fn route(document: &Document, scheduler: SchedulerKind, changes: &Value) -> Route {
    let each = || changes.as_object().into_iter().flatten();
    if !each().any(|(key, _)| is_read_at_start(scheduler, key)) {
        return Route::Live(Change::Event(json!({"do": "configure", "settings": changes})));
    }
    let mut base = document.base();
    for (key, value) in each() {
        put(&mut base, &pointer_to("/settings", key), Some(value.clone()).filter(|value| !value.is_null()));
    }
    Route::Rerun(base)
}

const FAIR_QUEUE: &[Field] = &[
    Field::common("weight", "setting-weight", Number, "1"),
    Field::common("minResources", "setting-min-resources", Line, ""),
    Field::common("maxResources", "setting-max-resources", Line, ""),
    Field::rare("schedulingPolicy", "setting-policy", Choice(&["fair", "drf", "fifo"]), "fair"),
    Field::rare("maxRunningApps", "setting-running-apps", Number, ""),
    Field::rare("maxAMShare", "setting-am-share", Number, "0.5"),
    Field::rare("maxChildResources", "setting-child-resources", Line, ""),
    Field::rare("maxContainerAllocation", "setting-container-allocation", Line, ""),
    Field::rare("minSharePreemptionTimeout", "setting-min-timeout", Number, ""),
    Field::rare("fairSharePreemptionTimeout", "setting-fair-timeout", Number, ""),
    Field::rare("fairSharePreemptionThreshold", "setting-fair-threshold", Number, ""),
    Field::rare("allowPreemptionFrom", "setting-preemptable", Flag, "true"),
    Field::rare("aclSubmitApps", "setting-submitters", Line, ""),
    Field::rare("aclAdministerApps", "setting-administrators", Line, ""),
];

const CAPACITY_QUEUE: &[Field] = &[
    Field::common("capacity", "setting-capacity", Word, "0"),
    Field::common("maximum-capacity", "setting-max-capacity", Word, "100"),
    Field::common("user-limit-factor", "setting-user-factor", Number, "1"),
    Field::rare("minimum-user-limit-percent", "setting-user-percent", Number, "100"),
    Field::rare("maximum-am-resource-percent", "setting-am-percent", Number, ""),
    Field::rare(
        "ordering-policy",
        "setting-ordering",
        Choice(&["fifo", "fair", "utilization", "priority-utilization"]),
        "",
    ),
    Field::rare("priority", "setting-queue-priority", Number, "0"),
    Field::rare("maximum-applications", "setting-max-apps", Number, ""),
    Field::rare("max-parallel-apps", "setting-running-apps", Number, ""),
    Field::rare("maximum-allocation-mb", "setting-max-mb", Number, ""),
    Field::rare("maximum-allocation-vcores", "setting-max-vcores", Number, ""),
    Field::rare("default-application-priority", "setting-default-priority", Number, "0"),
    Field::rare("disable_preemption", "setting-protected", Flag, ""),
    Field::rare("intra-queue-preemption.disable_preemption", "setting-protected-within", Flag, ""),
    Field::rare("state", "setting-state", Choice(&["RUNNING", "STOPPED"]), ""),
    Field::rare("acl_submit_applications", "setting-submitters", Line, ""),
    Field::rare("acl_administer_queue", "setting-administrators", Line, ""),
    Field::rare("acl_application_max_priority", "setting-priority-acl", Line, ""),
    Field::rare("auto-create-child-queue.enabled", "setting-auto-create", Flag, "false"),
    Field::rare("leaf-queue-template.capacity", "setting-template-capacity", Word, "0"),
];

const FAIR_WIDE: &[Field] = &[
    Field::common("yarn.scheduler.fair.assignmultiple", "setting-assign-multiple", Flag, "false"),
    Field::common("yarn.scheduler.fair.locality.threshold.node", "setting-node-threshold", Number, "-1"),
    Field::common("yarn.scheduler.fair.locality.threshold.rack", "setting-rack-threshold", Number, "-1"),
    Field::rare("yarn.scheduler.fair.dynamic.max.assign", "setting-dynamic-assign", Flag, "true"),
    Field::rare("yarn.scheduler.fair.max.assign", "setting-max-assign", Number, "-1"),
    Field::rare("yarn.scheduler.fair.preemption", "setting-preemption", Flag, "false"),
    Field::rare(
        "yarn.scheduler.fair.preemption.cluster-utilization-threshold",
        "setting-full-threshold",
        Number,
        "0.8",
    ),
    Field::rare("yarn.scheduler.fair.waitTimeBeforeKill", "setting-kill-wait", Number, "15000"),
    Field::rare("yarn.scheduler.fair.waitTimeBeforeNextStarvationCheck", "setting-starvation-pause", Number, "10000"),
    Field::rare("yarn.scheduler.fair.sizebasedweight", "setting-size-weight", Flag, "false"),
    Field::rare("yarn.scheduler.fair.user-as-default-queue", "setting-user-queue", Flag, "true"),
    Field::rare("yarn.scheduler.fair.allow-undeclared-pools", "setting-undeclared", Flag, "true"),
    Field::rare("yarn.scheduler.fair.reservable-nodes", "setting-reservable", Number, "0.05"),
    Field::rare("yarn.scheduler.fair.update-interval-ms", "setting-update-interval", Number, "500"),
    Field::rare("yarn.scheduler.increment-allocation-mb", "setting-increment", Number, "1024"),
];

const CAPACITY_WIDE: &[Field] = &[
    Field::common("yarn.scheduler.capacity.maximum-am-resource-percent", "setting-all-am-percent", Number, "0.1"),
    Field::common("yarn.scheduler.capacity.node-locality-delay", "setting-node-delay", Number, "40"),
    Field::common(
        "yarn.scheduler.capacity.resource-calculator",
        "setting-calculator",
        Choice(&[MEMORY_CALCULATOR, DOMINANT_CALCULATOR]),
        MEMORY_CALCULATOR,
    ),
    Field::rare("yarn.scheduler.capacity.rack-locality-additional-delay", "setting-rack-delay", Number, "-1"),
    Field::rare("yarn.scheduler.capacity.maximum-applications", "setting-all-max-apps", Number, "10000"),
    Field::rare("yarn.scheduler.capacity.queue-mappings", "setting-mappings", Line, ""),
    Field::rare("yarn.scheduler.capacity.queue-mappings-override.enable", "setting-mappings-override", Flag, "false"),
    Field::rare(
        "yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled",
        "setting-assign-multiple",
        Flag,
        "true",
    ),
    Field::rare(
        "yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments",
        "setting-off-switch",
        Number,
        "1",
    ),
    Field::rare(
        "yarn.scheduler.capacity.reservations-continue-look-all-nodes",
        "setting-swap-reservations",
        Flag,
        "true",
    ),
    Field::rare("yarn.resourcemanager.scheduler.monitor.enable", "setting-preemption", Flag, "false"),
    Field::rare(
        "yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval",
        "setting-monitor-interval",
        Number,
        "3000",
    ),
    Field::rare(
        "yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill",
        "setting-kill-wait",
        Number,
        "15000",
    ),
    Field::rare(
        "yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round",
        "setting-round-budget",
        Number,
        "0.1",
    ),
    Field::rare(
        "yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor",
        "setting-damping",
        Number,
        "0.2",
    ),
    Field::rare(
        "yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity",
        "setting-dead-zone",
        Number,
        "0.1",
    ),
    Field::rare(
        "yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled",
        "setting-preemption-within",
        Flag,
        "false",
    ),
];

const SHARED: &[Field] = &[
    Field::rare("yarn.scheduler.minimum-allocation-mb", "setting-min-mb", Number, "1024"),
    Field::rare("yarn.scheduler.maximum-allocation-mb", "setting-all-max-mb", Number, "8192"),
    Field::rare("yarn.scheduler.maximum-allocation-vcores", "setting-all-max-vcores", Number, "4"),
    Field::rare("yarn.cluster.max-application-priority", "setting-max-priority", Number, "0"),
    Field::rare("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "setting-heartbeat", Number, "1000"),
    Field::rare("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "setting-am-heartbeat", Number, "1000"),
    Field::rare("yarn.resourcemanager.rm.container-allocation.expiry-interval-ms", "setting-expiry", Number, "600000"),
    Field::rare("yarn.acl.enable", "setting-acls", Flag, "false"),
    Field::rare("yarn.admin.acl", "setting-admins", Line, "*"),
];
