//! The settings that only a leaf queue has: how it treats users and applications.

use std::cmp::Reverse;

use super::Section;
use crate::engine::config::registry::{capacity, capacity_queue};
use crate::engine::config::{Acl, Behaviour, Problem};
use crate::engine::java;
use crate::engine::model::SharedSort;

const POLICIES: &str = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.";

#[derive(Clone, Debug, Default)]
pub struct LeafSettings {
    pub order: AppOrder,
    pub user_limit_percent: f32,
    pub user_limit_factor: f32,
    /// A factor of -1, where the release knows it: only the queue's maximum caps a user.
    pub has_no_user_cap: bool,
    /// Negative if the queue has no limit of its own.
    pub max_applications: i32,
    pub default_priority: i32,
    /// The highest priority first. With none, anyone may have any priority.
    pub priority_grants: Vec<PriorityGrant>,
    pub node_delay: i32,
    /// Negative if the wait for any node follows from the number of places asked for.
    pub extra_rack_delay: i32,
    pub rack_resets_delay: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AppOrder {
    #[default]
    Fifo,
    Fair,
    /// Like `Fair`, but an application with more demand counts as using less.
    FairBySize,
}

/// Who may submit at up to which priority.
#[derive(Clone, Debug)]
pub struct PriorityGrant {
    pub acl: Acl,
    pub highest: i32,
    pub default: Option<i32>,
}

impl LeafSettings {
    pub(super) fn read(section: &Section, global: &Section, highest_priority: i32) -> Result<Self, Problem> {
        let grants = parse_grants(
            section.text(capacity_queue::ACL_APPLICATION_MAX_PRIORITY).unwrap_or_default(),
            highest_priority,
        );
        let is_old = section.properties.version.has(Behaviour::UserLimitsAreWholeAndPositive);
        let own_or = |own, shared| if section.text(own).is_some() { section.float(own) } else { global.float(shared) };
        let user_limit_factor = own_or(capacity_queue::USER_LIMIT_FACTOR, capacity::USER_LIMIT_FACTOR)?;
        Ok(Self {
            order: read_order(section)?,
            user_limit_percent: match is_old {
                true => section.int(capacity_queue::MINIMUM_USER_LIMIT_PERCENT)? as f32,
                false => own_or(capacity_queue::MINIMUM_USER_LIMIT_PERCENT, capacity::MINIMUM_USER_LIMIT_PERCENT)?,
            },
            user_limit_factor,
            has_no_user_cap: !is_old && user_limit_factor == -1.0,
            max_applications: section.int_or(capacity_queue::MAXIMUM_APPLICATIONS, -1)?,
            default_priority: section.int(capacity_queue::DEFAULT_APPLICATION_PRIORITY)?,
            priority_grants: grants.ok_or_else(|| {
                section.bad_value(capacity_queue::ACL_APPLICATION_MAX_PRIORITY, "capacity-bad-priority-acl")
            })?,
            node_delay: global.int(capacity::NODE_LOCALITY_DELAY)?,
            extra_rack_delay: global.int(capacity::RACK_LOCALITY_ADDITIONAL_DELAY)?,
            rack_resets_delay: global.flag(capacity::RACK_LOCALITY_FULL_RESET),
        })
    }
}

fn read_order(section: &Section) -> Result<AppOrder, Problem> {
    let text = section.text(capacity_queue::ORDERING_POLICY).unwrap_or("fifo");
    let by_size = section.text(capacity_queue::SIZE_BASED_WEIGHT);
    match (java::trim(text), text.strip_prefix(POLICIES).unwrap_or_default()) {
        ("fifo" | "fifo-with-partitions" | "fifo-for-pending-apps", _)
        | (
            _,
            "FifoOrderingPolicy" | "FifoOrderingPolicyWithExclusivePartitions" | "FifoOrderingPolicyForPendingApps",
        ) => Ok(AppOrder::Fifo),
        ("fair", _) | (_, "FairOrderingPolicy") => {
            Ok(if by_size.is_some_and(|flag| flag.eq_ignore_ascii_case("true")) {
                AppOrder::FairBySize
            } else {
                AppOrder::Fair
            })
        }
        _ => Err(section.bad_choice(capacity_queue::ORDERING_POLICY, "capacity-bad-app-order", &["fifo", "fair"])),
    }
}

/// Reads `[user=ann,bob group=ops max_priority=5 default_priority=2] [...]`.
fn parse_grants(text: &str, highest_priority: i32) -> Option<Vec<PriorityGrant>> {
    let entries = text.split(']').filter_map(|part| Some(java::trim(part.split_once('[')?.1)));
    let mut grants = Vec::new();
    for entry in entries.filter(|entry| !entry.is_empty()) {
        let (mut lists, mut highest, mut default) = (Vec::new(), None, None);
        for pair in entry.split(' ') {
            let mut sides = pair.trim_end_matches('=').split('=');
            let (Some(name), Some(value)) = (sides.next(), sides.next()) else { continue };
            match java::trim(name).to_ascii_lowercase().as_str() {
                // Hadoop takes the first list for users, whatever it is called.
                "user" | "group" => lists.push(java::trim(value)),
                "max_priority" => highest = Some(java::parse_int(value)?),
                "default_priority" => default = Some(java::parse_int(value)?.max(0)),
                _ => return None,
            }
        }
        let acl = Acl::parse(&format!("{} {}", lists.first()?, lists.get(1).unwrap_or(&"")));
        grants.push(PriorityGrant { acl, highest: highest?.min(highest_priority), default });
    }
    grants.shared_sort_by_key(|grant| Reverse(grant.highest));
    Some(grants)
}
