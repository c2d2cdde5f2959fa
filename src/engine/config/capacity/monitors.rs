//! The settings of the two periodic monitors: preemption, and the rebalancing of auto-created leaves.

use super::Section;
use crate::engine::config::{Problem, Properties};
use crate::engine::model::Time;

pub(crate) const ENABLE: &str = "yarn.resourcemanager.scheduler.monitor.enable";
pub(crate) const POLICIES: &str = "yarn.resourcemanager.scheduler.monitor.policies";
pub(crate) const PREEMPTION: &str = "yarn.resourcemanager.monitor.capacity.preemption.";
pub(crate) const PREEMPTION_POLICY: &str =
    "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy";
pub(super) const REBALANCING_POLICY: &str =
    "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy";

#[derive(Clone, Copy, Debug)]
pub struct PreemptionSettings {
    pub interval: Time,
    pub wait_before_kill: Time,
    /// The fraction of the cluster that one round may select.
    pub round_budget: f32,
    /// How far above its guarantee, as a fraction of it, a queue is left alone.
    pub dead_zone: f64,
    /// The fraction of a queue's debt that one round collects.
    pub damping: f64,
    pub observe_only: bool,
    /// Whether a container is taken only while every kind of resource is still owed.
    pub conservative: bool,
    /// Whether reserved space still counts as demand, which also turns damping off.
    pub reservations_are_demand: bool,
    /// Whether room is first made on the nodes that hold a reservation.
    pub clears_reserved_nodes: bool,
    /// The wait of the pass that evens out the surplus, if there is one.
    pub balancing_wait: Option<Time>,
    pub within_queues: Option<WithinQueueSettings>,
}

#[derive(Clone, Copy, Debug)]
pub struct WithinQueueSettings {
    /// The utilisation below which a leaf is left alone.
    pub threshold: f32,
    /// The fraction of a leaf's guarantee that one round may select.
    pub limit: f32,
    /// `userlimit_first`: no user is taken down to their limit. Otherwise priority comes first.
    pub protects_users: bool,
    pub conservative: bool,
}

fn is_on(properties: &Properties, policy: &str) -> bool {
    let listed = match properties.text(POLICIES) {
        Some(_) => properties.list(POLICIES).contains(&policy),
        None => policy == PREEMPTION_POLICY,
    };
    listed && properties.flag(ENABLE, false)
}

pub(super) fn rebalance_interval(properties: &Properties) -> Result<Option<Time>, Problem> {
    let key = "yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval";
    is_on(properties, REBALANCING_POLICY).then(|| properties.interval(key, 1500)).transpose()
}

pub(super) fn preemption(properties: &Properties) -> Result<Option<PreemptionSettings>, Problem> {
    if !is_on(properties, PREEMPTION_POLICY) {
        return Ok(None);
    }
    let section = Section { properties, prefix: PREEMPTION.to_owned() };
    let balancing = section.child("preemption-to-balance-queue-after-satisfied");
    let wait_before_kill = Time::from_millis(section.long("max_wait_before_kill", 15_000)?);
    let balancing_wait = match balancing.long("max-wait-before-kill", 300_000)? {
        millis @ 1.. => Time::from_millis(millis),
        _ => wait_before_kill,
    };
    Ok(Some(PreemptionSettings {
        interval: properties.interval(&section.key("monitoring_interval"), 3000)?,
        wait_before_kill,
        round_budget: section.float("total_preemption_per_round", 0.1)?,
        dead_zone: section.double("max_ignored_over_capacity", 0.1)?,
        damping: section.double("natural_termination_factor", 0.2)?,
        observe_only: section.flag("observe_only", false),
        conservative: section.flag("conservative-drf", false),
        reservations_are_demand: section.flag("additional_res_balance_based_on_reserved_containers", false),
        clears_reserved_nodes: section.flag("select_based_on_reserved_containers", false),
        balancing_wait: balancing.flag("enabled", false).then_some(balancing_wait),
        within_queues: within_queues(&section.child("intra-queue-preemption"))?,
    }))
}

fn within_queues(section: &Section) -> Result<Option<WithinQueueSettings>, Problem> {
    let order = "preemption-order-policy";
    let settings = WithinQueueSettings {
        threshold: section.float("minimum-threshold", 0.5)?,
        limit: section.float("max-allowable-limit", 0.2)?,
        protects_users: match section.text(order).map(str::to_ascii_lowercase).as_deref() {
            None | Some("userlimit_first") => true,
            Some("priority_first") => false,
            Some(_) => return Err(section.bad_value(order, "capacity-bad-preemption-order")),
        },
        conservative: section.flag("conservative-drf", true),
    };
    Ok(section.flag("enabled", false).then_some(settings))
}
