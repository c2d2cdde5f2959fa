//! The settings that Hadoop reads only when it starts.

use super::{Section, amounts};
use crate::engine::config::{Problem, Properties, YarnSettings};
use crate::engine::java;
use crate::engine::model::{Calculator, Resource, Time};
use crate::message;

pub const MEMORY_CALCULATOR: &str = "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator";
pub const DOMINANT_CALCULATOR: &str = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";
const SORTING: &str = "multi-node-sorting.policy";
const LEAST_USED_FIRST: &str =
    "org.apache.hadoop.yarn.server.resourcemanager.scheduler.placement.ResourceUsageMultiNodeLookupPolicy";

#[derive(Clone, Copy, Debug)]
pub struct StartupSettings {
    pub calculator: Calculator,
    pub minimum_allocation: Resource,
    pub acls_enabled: bool,
    pub highest_priority: i32,
    /// How many containers one heartbeat may place.
    pub max_per_heartbeat: i32,
    /// Whether a heartbeat offers every node, not only its own.
    pub multi_node: bool,
    pub node_sorting: NodeSorting,
    /// Keeping metrics per user recomputes the user limit more often, which an activation can notice.
    pub user_metrics: bool,
    other_resources: usize,
}

/// When the nodes of multi-node placement are put in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeSorting {
    Never,
    AtEachUse,
    Every(Time),
}

impl StartupSettings {
    pub fn read(properties: &Properties, yarn: &YarnSettings) -> Result<Self, Problem> {
        let global = Section::global(properties);
        let max_per_heartbeat = match global.int("per-node-heartbeat.maximum-container-assignments", 100)? {
            _ if !global.flag("per-node-heartbeat.multiple-assignments-enabled", true) => 1,
            -1 => i32::MAX,
            limit => limit,
        };
        for name in ["maximum-threads", "scheduling-interval-ms"] {
            global.child("schedule-asynchronously").long(name, 0)?;
        }
        let multi_node = global.flag("multi-node-placement-enabled", false);
        let node_sorting = read_node_sorting(&global.child(SORTING))?;
        Ok(Self {
            calculator: read_calculator(&global)?,
            minimum_allocation: yarn.minimum_allocation,
            acls_enabled: yarn.acls_enabled,
            highest_priority: yarn.max_application_priority,
            max_per_heartbeat,
            multi_node,
            node_sorting: if multi_node { node_sorting } else { NodeSorting::Never },
            user_metrics: global.flag("user-metrics.enable", false),
            other_resources: amounts::other_resources(properties).len(),
        })
    }

    /// Memory and vcores cannot be declared again, and a refresh cannot bring new resource types.
    pub(super) fn check_resource_types(&self, properties: &Properties) -> Result<(), Problem> {
        let declared = properties.list("yarn.resource-types");
        let built_in = declared.iter().find(|name| matches!(**name, "memory" | "memory-mb" | "vcores"));
        match built_in.or(declared.get(self.other_resources)) {
            Some(&name) => {
                Err(properties.problem("yarn.resource-types", message!("capacity-bad-resource-type", resource = name)))
            }
            None => Ok(()),
        }
    }
}

fn read_calculator(global: &Section) -> Result<Calculator, Problem> {
    let calculator = match global.text("resource-calculator").map(java::trim) {
        None | Some(MEMORY_CALCULATOR) => Calculator::Memory,
        Some(DOMINANT_CALCULATOR) => Calculator::Dominant,
        Some(_) => return Err(global.bad_value("resource-calculator", "capacity-bad-calculator")),
    };
    match amounts::other_resources(global.properties).first() {
        Some(&name) if calculator == Calculator::Memory => Err(global
            .properties
            .problem("yarn.resource-types", message!("capacity-resource-needs-dominant", resource = name))),
        _ => Ok(calculator),
    }
}

fn read_node_sorting(policies: &Section) -> Result<NodeSorting, Problem> {
    let mut sorting = NodeSorting::Never;
    for name in policies.properties.list(&policies.key("names")) {
        let policy = policies.child(name);
        if name != "default" || policy.text("class").is_some() {
            check_sorting_class(policies, name, &policies.key("names"))?;
        }
        sorting = match policy.long("sorting-interval.ms", 1000)? {
            0 => NodeSorting::AtEachUse,
            _ => NodeSorting::Every(policy.properties.interval(&policy.key("sorting-interval.ms"), 1000)?),
        };
    }
    Ok(sorting)
}

fn check_sorting_class(policies: &Section, name: &str, named_at: &str) -> Result<(), Problem> {
    let policy = policies.child(name);
    if policy.text("class").map(java::trim) == Some(LEAST_USED_FIRST) {
        return Ok(());
    }
    Err(policies.properties.problem(named_at, message!("capacity-bad-node-sorting", key = policy.key("class"))))
}

/// Whether a queue has a sorting policy, its own or the cluster's.
pub(super) fn sorts_nodes(queue: &Section) -> Result<bool, Problem> {
    let global = Section::global(queue.properties);
    let named = [queue, &global].into_iter().find_map(|section| Some((section.key(SORTING), section.text(SORTING)?)));
    match named {
        None | Some((_, "")) => Ok(false),
        Some((key, name)) => check_sorting_class(&global.child(SORTING), java::trim(name), &key).map(|()| true),
    }
}
