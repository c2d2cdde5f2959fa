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
pub(super) struct AllocationRange {
    /// As `yarn.resource-types` names it.
    pub resource: &'static str,
    pub minimum: &'static Setting,
    pub maximum: &'static Setting,
}

pub(super) const MEMORY: AllocationRange = AllocationRange {
    resource: "memory-mb",
    minimum: yarn::MINIMUM_ALLOCATION_MB,
    maximum: yarn::MAXIMUM_ALLOCATION_MB,
};
pub(super) const VCORES: AllocationRange = AllocationRange {
    resource: "vcores",
    minimum: yarn::MINIMUM_ALLOCATION_VCORES,
    maximum: yarn::MAXIMUM_ALLOCATION_VCORES,
};

impl YarnSettings {
    pub fn read(properties: &Properties) -> Result<Self, Problem> {
        let global = properties.global();
        Ok(Self {
            minimum_allocation: Resource::new(MEMORY.least(properties)?, VCORES.least(properties)?),
            maximum_allocation: Resource::new(MEMORY.most(properties)?, VCORES.most(properties)?),
            node_interval: global.interval(yarn::NODE_HEARTBEAT_INTERVAL)?,
            am_interval: global.interval(yarn::AM_HEARTBEAT_INTERVAL)?,
            container_expiry: Time::from_millis(global.long(yarn::CONTAINER_EXPIRY_INTERVAL)?.max(0)),
            acls_enabled: global.flag(yarn::ACL_ENABLE),
            admins: Acl::parse(global.text(yarn::ADMIN_ACL).unwrap_or(yarn::ADMIN_ACL.default)),
            max_application_priority: global.int(yarn::MAX_APPLICATION_PRIORITY)?,
        })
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
    fn least(&self, properties: &Properties) -> Result<i64, Problem> {
        self.bound(properties, yarn::RESOURCE_MINIMUM, self.minimum)
    }

    pub fn most(&self, properties: &Properties) -> Result<i64, Problem> {
        self.bound(properties, yarn::RESOURCE_MAXIMUM, self.maximum)
    }

    /// The `yarn.resource-types` spelling wins.
    fn bound(
        &self,
        properties: &Properties,
        of_type: &'static Setting,
        of_scheduler: &'static Setting,
    ) -> Result<i64, Problem> {
        match properties.global().named(self.resource).long(of_type)? {
            -1 => properties.global().long(of_scheduler),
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
