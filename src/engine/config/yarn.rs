//! The settings that every scheduler shares. Hadoop reads them only when it starts.

use super::registry::{Setting, yarn};
use super::{Acl, Problem, Properties, Refusal};
use crate::engine::model::{Resource, Time};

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

/// The settings that bound one resource of a container.
struct AllocationRange {
    /// As `yarn.resource-types` names it.
    resource: &'static str,
    minimum: &'static Setting,
    maximum: &'static Setting,
}

const MEMORY: AllocationRange = AllocationRange {
    resource: "memory-mb",
    minimum: yarn::MINIMUM_ALLOCATION_MB,
    maximum: yarn::MAXIMUM_ALLOCATION_MB,
};
const VCORES: AllocationRange = AllocationRange {
    resource: "vcores",
    minimum: yarn::MINIMUM_ALLOCATION_VCORES,
    maximum: yarn::MAXIMUM_ALLOCATION_VCORES,
};

impl YarnSettings {
    pub fn read(properties: &Properties) -> Result<Self, Problem> {
        let global = properties.global();
        Ok(Self {
            minimum_allocation: Resource::new(MEMORY.least(properties)?, VCORES.least(properties)?),
            maximum_allocation: Self::maximum(properties)?,
            node_interval: global.interval(yarn::NODE_HEARTBEAT_INTERVAL)?,
            am_interval: global.interval(yarn::AM_HEARTBEAT_INTERVAL)?,
            container_expiry: Time::from_millis(global.long(yarn::CONTAINER_EXPIRY_INTERVAL)?.max(0)),
            acls_enabled: global.flag(yarn::ACL_ENABLE),
            admins: Acl::parse(global.text(yarn::ADMIN_ACL).unwrap_or(yarn::ADMIN_ACL.default)),
            max_application_priority: global.int(yarn::MAX_APPLICATION_PRIORITY)?,
        })
    }

    /// The largest container of the cluster.
    pub(super) fn maximum(properties: &Properties) -> Result<Resource, Problem> {
        Ok(Resource::new(MEMORY.most(properties, properties)?, VCORES.most(properties, properties)?))
    }

    /// The same for Capacity's auto-created leaves, which do not see the `yarn.scheduler` spelling.
    pub(super) fn maximum_by_resource_type(properties: &Properties) -> Result<Resource, Problem> {
        let defaults = properties.emptied();
        Ok(Resource::new(MEMORY.most(properties, &defaults)?, VCORES.most(properties, &defaults)?))
    }

    /// Refuses a minimum allocation that is below `lowest` or above the maximum. Each scheduler has its own floor.
    pub fn check_allocation_ranges(properties: &Properties, lowest: i32) -> Result<(), Problem> {
        MEMORY.check(properties, lowest)?;
        VCORES.check(properties, lowest)
    }

    /// The same for memory alone, which is all that FIFO checks.
    pub fn check_memory_range(properties: &Properties, lowest: i32) -> Result<(), Problem> {
        MEMORY.check(properties, lowest)
    }
}

impl AllocationRange {
    /// The `yarn.resource-types` spelling wins.
    fn least(&self, properties: &Properties) -> Result<i64, Problem> {
        match properties.global().named(self.resource).long(yarn::RESOURCE_MINIMUM)? {
            -1 => properties.global().long(self.minimum),
            value => Ok(value),
        }
    }

    /// The `yarn.scheduler` spelling is looked up in `otherwise`.
    fn most(&self, properties: &Properties, otherwise: &Properties) -> Result<i64, Problem> {
        match properties.global().named(self.resource).long(yarn::RESOURCE_MAXIMUM)? {
            -1 => otherwise.global().long(self.maximum),
            value => Ok(value),
        }
    }

    fn check(&self, properties: &Properties, lowest: i32) -> Result<(), Problem> {
        let global = properties.global();
        let (least, most) = (global.int(self.minimum)?, global.int(self.maximum)?);
        if (lowest..=most).contains(&least) {
            return Ok(());
        }
        let written = if global.text(self.minimum).is_some() { self.minimum } else { self.maximum };
        let refusal = Refusal::AllocationRange { key: self.minimum.key.into(), value: least, lowest, most };
        Err(global.problem(written, refusal))
    }
}
