//! The `yarn.scheduler.fair.` properties. A refresh does not reread them.

use std::collections::BTreeSet;

use super::Rule;
use crate::engine::config::units::{MEBIBYTE, in_multiples_of};
use crate::engine::config::{Problem, Properties, YarnSettings};
use crate::engine::model::{Name, Resource, Time};
use crate::message;

/// The prefix of Fair's own properties.
pub const FAIR: &str = "yarn.scheduler.fair.";
pub const FAIR_PREEMPTION: &str = "yarn.scheduler.fair.preemption";
const UPDATE_MILLIS: i64 = 500;

#[derive(Clone, Debug)]
pub struct FairSettings {
    /// Asks are rounded up to a multiple of this.
    pub increment: Resource,
    pub update_interval: Time,
    pub batch: Batch,
    pub size_based_weight: bool,
    /// The fractions of the nodes to let pass before settling for a rack, and then for any node.
    pub locality_delay: Option<[f32; 2]>,
    /// A smaller ask never reserves a node.
    pub reservation_threshold: Resource,
    /// The fraction of the nodes that one application may reserve.
    pub reservable_nodes: f32,
    pub preemption: Option<PreemptionSettings>,
    /// The placement rules for an allocation file that has none.
    pub default_rules: Vec<Rule>,
    /// Declared resources other than memory and vcores. Files may name them; they are not simulated.
    pub other_resources: Vec<Name>,
}

/// How many containers one heartbeat may hand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Batch {
    One,
    /// Until more than half of the node's free space is given away.
    HalfOfFree,
    UpTo(u32),
    Unlimited,
}

#[derive(Clone, Debug)]
pub struct PreemptionSettings {
    /// The cluster must be fuller than this.
    pub utilization_threshold: f32,
    pub wait_before_kill: Time,
    /// How long an application that was preempted for is not looked at again.
    pub cool_down: Time,
    /// The queues whose ApplicationMasters are never taken.
    pub spared_ams: BTreeSet<Name>,
}

impl FairSettings {
    pub fn read(properties: &Properties, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        YarnSettings::check_allocation_range(properties, "mb", 0)?;
        YarnSettings::check_allocation_range(properties, "vcores", 0)?;
        check_unsimulated(properties, warnings)?;
        let flag = |name, default| properties.flag(&key(name), default);
        let increment = Resource::new(
            increment(properties, "memory-mb", "mb", 1024)?,
            increment(properties, "vcores", "vcores", 1)?,
        );
        let multiple = properties.float("yarn.scheduler.reservation-threshold.increment-multiple", 2.0)?;
        let node_delay = properties.float(&key("locality.threshold.node"), -1.0)?;
        let rack_delay = properties.float(&key("locality.threshold.rack"), -1.0)?;
        let no_delay = node_delay < 0.0 || rack_delay < 0.0;
        Ok(Self {
            increment,
            update_interval: update_interval(properties, warnings)?,
            batch: batch(properties)?,
            size_based_weight: flag("sizebasedweight", false),
            locality_delay: (!no_delay).then(|| [node_delay, rack_delay].map(|delay| delay.clamp(0.0, 1.0))),
            reservation_threshold: increment.scale(multiple),
            reservable_nodes: properties.float(&key("reservable-nodes"), 0.05)?,
            preemption: properties
                .flag(FAIR_PREEMPTION, false)
                .then(|| PreemptionSettings::read(properties))
                .transpose()?,
            default_rules: Rule::defaults(flag("user-as-default-queue", true), flag("allow-undeclared-pools", true)),
            other_resources: properties.list("yarn.resource-types").into_iter().map(Name::from).collect(),
        })
    }
}

impl PreemptionSettings {
    fn read(properties: &Properties) -> Result<Self, Problem> {
        let wait = i64::from(properties.int(&key("waitTimeBeforeKill"), 15_000)?);
        let pause = properties.long(&key("waitTimeBeforeNextStarvationCheck"), 10_000)?;
        let prefix = key("am.preemption.");
        let queues = properties.under(&prefix).map(|(queue, _)| queue);
        Ok(Self {
            utilization_threshold: properties.float(&key("preemption.cluster-utilization-threshold"), 0.8)?,
            wait_before_kill: Time::from_millis(wait.max(0)),
            // Hadoop means to add four heartbeats, but reads their interval before it is set.
            cool_down: Time::from_millis(wait.wrapping_add(pause)),
            spared_ams: queues
                .filter(|queue| !properties.flag(&format!("{prefix}{queue}"), true))
                .map(Name::from)
                .collect(),
        })
    }
}

fn key(name: &str) -> String {
    format!("{FAIR}{name}")
}

fn batch(properties: &Properties) -> Result<Batch, Problem> {
    let most = properties.int(&key("max.assign"), -1)?;
    Ok(if !properties.flag(&key("assignmultiple"), false) {
        Batch::One
    } else if properties.flag(&key("dynamic.max.assign"), true) {
        Batch::HalfOfFree
    } else if most > 0 {
        Batch::UpTo(most.cast_unsigned())
    } else {
        Batch::Unlimited
    })
}

fn update_interval(properties: &Properties, warnings: &mut Vec<Problem>) -> Result<Time, Problem> {
    let key = key("update-interval-ms");
    let millis = properties.long(&key, UPDATE_MILLIS)?;
    if millis == 0 {
        warnings.push(properties.problem(&key, message!("fair-no-updates", key = &key, millis = UPDATE_MILLIS)));
    }
    Ok(Time::from_millis(if millis > 0 { millis } else { UPDATE_MILLIS }))
}

/// Hadoop reads the numbers of continuous scheduling even with it off, and refuses to start if it cannot.
fn check_unsimulated(properties: &Properties, warnings: &mut Vec<Problem>) -> Result<(), Problem> {
    properties.int(&key("continuous-scheduling-sleep-ms"), 5)?;
    properties.long(&key("locality-delay-node-ms"), -1)?;
    properties.long(&key("locality-delay-rack-ms"), -1)?;
    let (continuous, migration) = (key("continuous-scheduling-enabled"), key("migration.mode"));
    if properties.flag(&continuous, false) {
        warnings.push(properties.problem(&continuous, message!("fair-continuous", key = &continuous)));
    }
    if properties.flag(&migration, false) {
        warnings.push(properties.problem(&migration, message!("fair-migration", key = &migration)));
    }
    Ok(())
}

/// The `yarn.resource-types` spelling wins, and may have a unit.
fn increment(properties: &Properties, resource: &str, suffix: &str, default: i32) -> Result<i64, Problem> {
    let mut key = format!("yarn.resource-types.{resource}.increment-allocation");
    let value = if let Some(text) = properties.text(&key) {
        let base = if suffix == "mb" { MEBIBYTE } else { 1 };
        with_unit(base, text)
            .ok_or_else(|| properties.problem(&key, message!("fair-bad-increment", key = &key, value = text)))?
    } else {
        key = format!("yarn.scheduler.increment-allocation-{suffix}");
        if suffix == "mb" { properties.long(&key, default.into())? } else { properties.int(&key, default)?.into() }
    };
    if value > 0 {
        Ok(value)
    } else {
        Err(properties.problem(&key, message!("not-positive", key = &key, value = value)))
    }
}

/// Reads `512`, `1 Gi` or `2G`, in multiples of `base`.
fn with_unit(base: i128, text: &str) -> Option<i64> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    in_multiples_of(base, digits.parse().ok()?, unit.strip_prefix(' ').unwrap_or(unit))
}
