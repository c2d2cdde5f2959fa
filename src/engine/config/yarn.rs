//! The settings that every scheduler shares. Hadoop reads them only when it starts.

use super::{Acl, Problem, Properties};
use crate::engine::model::{Resource, Time};
use crate::message;

pub(crate) const ACLS_ENABLED: &str = "yarn.acl.enable";

#[derive(Clone, Debug)]
pub struct YarnSettings {
    pub minimum_allocation: Resource,
    pub maximum_allocation: Resource,
    pub node_interval: Time,
    pub am_interval: Time,
    /// How long a collected container may stay unlaunched.
    pub container_expiry: Time,
    pub acls_enabled: bool,
    pub admins: Acl,
    pub max_application_priority: i32,
}

impl YarnSettings {
    pub fn read(properties: &Properties) -> Result<Self, Problem> {
        let (least_memory, most_memory) = allocation_range(properties, "memory-mb", "mb", 1024, 8192)?;
        let (least_vcores, most_vcores) = allocation_range(properties, "vcores", "vcores", 1, 4)?;
        Ok(Self {
            minimum_allocation: Resource::new(least_memory, least_vcores),
            maximum_allocation: Resource::new(most_memory, most_vcores),
            node_interval: properties.interval("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 1000)?,
            am_interval: properties.interval("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 1000)?,
            container_expiry: Time::from_millis(
                properties.long("yarn.resourcemanager.rm.container-allocation.expiry-interval-ms", 600_000)?.max(0),
            ),
            acls_enabled: properties.flag(ACLS_ENABLED, false),
            admins: Acl::parse(properties.text("yarn.admin.acl").unwrap_or("*")),
            max_application_priority: properties.int("yarn.cluster.max-application-priority", 0)?,
        })
    }

    /// Refuses a minimum allocation that is below `lowest` or above the maximum. Each scheduler has its own floor.
    pub fn check_allocation_range(properties: &Properties, unit: &str, lowest: i32) -> Result<(), Problem> {
        let (least, most) = if unit == "mb" { (1024, 8192) } else { (1, 4) };
        let [least_key, most_key] = ["minimum", "maximum"].map(|end| format!("yarn.scheduler.{end}-allocation-{unit}"));
        let (least, most) = (properties.int(&least_key, least)?, properties.int(&most_key, most)?);
        if (lowest..=most).contains(&least) {
            return Ok(());
        }
        let written = if properties.text(&least_key).is_some() { &least_key } else { &most_key };
        let message = message!("allocation-range", key = &least_key, value = least, lowest = lowest, most = most);
        Err(properties.problem(written, message))
    }
}

/// The least and most of one resource that a container may have. The `yarn.resource-types` spelling wins.
fn allocation_range(
    properties: &Properties,
    resource: &str,
    unit: &str,
    least: i64,
    most: i64,
) -> Result<(i64, i64), Problem> {
    let bound = |end: &str, default: i64| match properties
        .long(&format!("yarn.resource-types.{resource}.{end}-allocation"), -1)?
    {
        -1 => properties.long(&format!("yarn.scheduler.{end}-allocation-{unit}"), default),
        value => Ok(value),
    };
    Ok((bound("minimum", least)?, bound("maximum", most)?))
}
