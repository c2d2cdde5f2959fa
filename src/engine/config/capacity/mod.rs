//! The Capacity scheduler's settings.

mod amounts;
mod capacities;
mod labels;
mod leaf;
mod made_leaves;
mod mappings;
pub(crate) mod monitors;
mod queue;
mod startup;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use capacities::Capacities;
pub use labels::LABELS;
pub use leaf::{AppOrder, LeafSettings};
pub use made_leaves::AutoCreation;
pub use mappings::{Mapping, MappingRules, MappingSource};
pub use monitors::{PreemptionSettings, WithinQueueSettings};
pub use queue::QueueSettings;
pub use startup::{DOMINANT_CALCULATOR, MEMORY_CALCULATOR, NodeSorting, StartupSettings};
pub use warnings::warnings;
pub(crate) use warnings::{GLOBAL_NAMES, QUEUE_NAMES};

use super::{CAPACITY, Problem, Properties, YarnSettings};
use crate::engine::java;
use crate::engine::model::{Name, Resource, Time};

/// Everything that Hadoop reads again at each refresh.
#[derive(Clone, Debug)]
pub struct CapacitySettings {
    pub root: Rc<QueueSettings>,
    pub maximum_allocation: Resource,
    pub max_applications: i32,
    /// The limit of each leaf that has none of its own, if positive.
    pub max_applications_per_queue: i32,
    pub max_off_switch_per_heartbeat: i32,
    pub lazy_preemption: bool,
    pub preemption: Option<PreemptionSettings>,
    /// How often auto-created leaves are rebalanced, if ever.
    pub rebalance_interval: Option<Time>,
    /// Hadoop reads these last, so a bad one fails a refresh only after the queues have changed.
    pub mappings: Result<MappingRules, Problem>,
    /// The paths marked `STOPPED`, whether or not they are still listed.
    pub stopped_paths: BTreeSet<Name>,
    parallel_apps_per_user: i32,
    parallel_apps_by_user: BTreeMap<Name, i32>,
}

impl CapacitySettings {
    /// Absolute resources are compared as shares of the `cluster`, which is empty at the start.
    pub fn read(properties: &Properties, startup: &StartupSettings, cluster: Resource) -> Result<Self, Problem> {
        YarnSettings::check_allocation_range(properties, "mb", 1)?;
        YarnSettings::check_allocation_range(properties, "vcores", 1)?;
        startup.check_resource_types(properties)?;
        let maximum_allocation = amounts::cluster_maximum(properties, true)?;
        let global = Section::global(properties);
        let stopped = properties.under(CAPACITY).filter(|(_, value)| *value == "STOPPED");
        let users = global.child("user");
        let user_limit = |(key, value): (&str, &str)| {
            Some((Name::from(key.strip_suffix(".max-parallel-apps")?), java::parse_int(value)?))
        };
        Ok(Self {
            root: queue::read_tree(properties, startup, cluster, maximum_allocation)?,
            maximum_allocation,
            max_applications: global.int("maximum-applications", 10_000)?,
            max_applications_per_queue: global.int("global-queue-max-application", -1)?,
            max_off_switch_per_heartbeat: global.int("per-node-heartbeat.maximum-offswitch-assignments", 1)?.max(1),
            lazy_preemption: global.flag("lazy-preemption-enabled", false),
            preemption: monitors::preemption(properties)?,
            rebalance_interval: monitors::rebalance_interval(properties)?,
            mappings: MappingRules::read(properties),
            stopped_paths: stopped.filter_map(|(key, _)| key.strip_suffix(".state")).map(Name::from).collect(),
            parallel_apps_per_user: users.int("max-parallel-apps", i32::MAX)?,
            parallel_apps_by_user: users.entries().filter_map(user_limit).collect(),
        })
    }

    pub fn max_parallel_apps_of(&self, user: &str) -> i32 {
        self.parallel_apps_by_user.get(user).copied().unwrap_or(self.parallel_apps_per_user)
    }
}

/// The properties under one prefix, read by the rest of their names.
#[derive(Clone)]
struct Section<'a> {
    properties: &'a Properties,
    prefix: String,
}

impl<'a> Section<'a> {
    fn global(properties: &'a Properties) -> Self {
        Self { properties, prefix: CAPACITY.to_owned() }
    }

    fn child(&self, name: &str) -> Self {
        Self { properties: self.properties, prefix: format!("{}{name}.", self.prefix) }
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.properties.under(&self.prefix)
    }

    fn text(&self, name: &str) -> Option<&'a str> {
        self.properties.text(&self.key(name))
    }

    fn flag(&self, name: &str, default: bool) -> bool {
        self.properties.flag(&self.key(name), default)
    }

    fn int(&self, name: &str, default: i32) -> Result<i32, Problem> {
        self.properties.int(&self.key(name), default)
    }

    fn long(&self, name: &str, default: i64) -> Result<i64, Problem> {
        self.properties.long(&self.key(name), default)
    }

    fn float(&self, name: &str, default: f32) -> Result<f32, Problem> {
        self.properties.float(&self.key(name), default)
    }

    fn double(&self, name: &str, default: f64) -> Result<f64, Problem> {
        self.properties.double(&self.key(name), default)
    }

    fn problem(&self, name: &str, message: crate::engine::model::Message) -> Problem {
        self.properties.problem(&self.key(name), message)
    }

    /// The value of `name` is not one that Hadoop accepts. The message says what would be.
    fn bad_value(&self, name: &str, id: &'static str) -> Problem {
        self.problem(name, crate::message!(id, key = self.key(name), value = self.text(name).unwrap_or_default()))
    }
}
