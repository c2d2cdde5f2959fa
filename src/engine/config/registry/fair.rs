//! The Fair scheduler's properties.

use super::Trigger::On;
use super::Type::*;

pub const PREFIX: &str = "yarn.scheduler.fair.";

rows! {
    Property, AtStart;
    ASSIGN_MULTIPLE = ("yarn.scheduler.fair.assignmultiple", Flag, "false").common("setting-assign-multiple");
    LOCALITY_THRESHOLD_NODE = ("yarn.scheduler.fair.locality.threshold.node", Fraction, "-1")
        .common("setting-node-threshold");
    LOCALITY_THRESHOLD_RACK = ("yarn.scheduler.fair.locality.threshold.rack", Fraction, "-1")
        .common("setting-rack-threshold");
    DYNAMIC_MAX_ASSIGN = ("yarn.scheduler.fair.dynamic.max.assign", Flag, "true").rare("setting-dynamic-assign");
    MAX_ASSIGN = ("yarn.scheduler.fair.max.assign", Int, "-1").rare("setting-max-assign");

    PREEMPTION = ("yarn.scheduler.fair.preemption", Flag, "false").rare("setting-preemption");
    UTILIZATION_THRESHOLD = ("yarn.scheduler.fair.preemption.cluster-utilization-threshold", Fraction, "0.8")
        .rare("setting-full-threshold");
    WAIT_BEFORE_KILL = ("yarn.scheduler.fair.waitTimeBeforeKill", Int, "15000").rare("setting-kill-wait");
    WAIT_BEFORE_STARVATION_CHECK = ("yarn.scheduler.fair.waitTimeBeforeNextStarvationCheck", Long, "10000")
        .rare("setting-starvation-pause");
    /// For one queue.
    AM_PREEMPTION = ("yarn.scheduler.fair.am.preemption.*", Flag, "true");

    SIZE_BASED_WEIGHT = ("yarn.scheduler.fair.sizebasedweight", Flag, "false").rare("setting-size-weight");
    USER_AS_DEFAULT_QUEUE = ("yarn.scheduler.fair.user-as-default-queue", Flag, "true").rare("setting-user-queue");
    ALLOW_UNDECLARED_POOLS = ("yarn.scheduler.fair.allow-undeclared-pools", Flag, "true").rare("setting-undeclared");
    RESERVABLE_NODES = ("yarn.scheduler.fair.reservable-nodes", Fraction, "0.05").rare("setting-reservable");
    RESERVATION_THRESHOLD = ("yarn.scheduler.reservation-threshold.increment-multiple", Float, "2");
    UPDATE_INTERVAL = ("yarn.scheduler.fair.update-interval-ms", Long, "500").rare("setting-update-interval");
    INCREMENT_ALLOCATION_MB = ("yarn.scheduler.increment-allocation-mb", Long, "1024").rare("setting-increment");
    INCREMENT_ALLOCATION_VCORES = ("yarn.scheduler.increment-allocation-vcores", Int, "1");
    /// For `memory-mb` and `vcores`. It wins over the `yarn.scheduler.` spelling, and may have a unit.
    RESOURCE_INCREMENT = ("yarn.resource-types.*.increment-allocation", Text, "");

    /// Containers are placed at heartbeats.
    CONTINUOUS_SCHEDULING = ("yarn.scheduler.fair.continuous-scheduling-enabled", Flag, "false")
        .warned(On, "fair-continuous");
    CONTINUOUS_SCHEDULING_SLEEP = ("yarn.scheduler.fair.continuous-scheduling-sleep-ms", Int, "5").accepted();
    LOCALITY_DELAY_NODE = ("yarn.scheduler.fair.locality-delay-node-ms", Long, "-1").accepted();
    LOCALITY_DELAY_RACK = ("yarn.scheduler.fair.locality-delay-rack-ms", Long, "-1").accepted();
    MIGRATION_MODE = ("yarn.scheduler.fair.migration.mode", Flag, "false").warned(On, "fair-migration");
    NO_TERMINAL_RULE_CHECK = ("yarn.scheduler.fair.no-terminal-rule.check", Flag, "false").accepted();
    /// The file is the one given. A `configure` event stands for Hadoop's check for a changed file, every 10 s.
    ALLOCATION_FILE = ("yarn.scheduler.fair.allocation.file", Text, "fair-scheduler.xml").accepted();
}
