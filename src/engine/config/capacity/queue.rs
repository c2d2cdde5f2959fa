//! The tree of queues, each with what it sets and what it inherits.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::capacities::Scale;
use super::labels::Labels;
use super::{AutoCreation, Capacities, LeafSettings, Section, StartupSettings, amounts, monitors, startup};
use crate::engine::config::{Acl, MAX_QUEUES, Origin, Problem, Properties};
use crate::engine::java;
use crate::engine::model::{Name, Resource};
use crate::message;

const MAX_DEPTH: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct QueueSettings {
    pub name: Name,
    pub path: Name,
    /// Where the queue is listed.
    pub origin: Origin,
    pub capacities: Capacities,
    pub am_fraction: f32,
    pub maximum_allocation: Resource,
    pub max_parallel_apps: i32,
    /// `RUNNING` or `STOPPED`, if either is written.
    pub running: Option<bool>,
    pub submitters: Acl,
    pub administrators: Acl,
    pub priority: i32,
    /// Whether an application at a limit may give up a reservation to take room elsewhere.
    pub swaps_reservations: bool,
    pub preemptable: bool,
    pub preemptable_within: bool,
    pub sorts_nodes: bool,
    pub user_weights: Rc<BTreeMap<Name, f32>>,
    /// Unused unless this is a leaf.
    pub leaf: LeafSettings,
    pub children: Vec<Rc<QueueSettings>>,
    /// `priority-utilization`: whether the children's priorities count.
    pub orders_by_priority: bool,
    pub auto_creation: Option<AutoCreation>,
    /// `reservable`: a parent of one leaf, `NAME-default`, which takes the applications that have booked nothing.
    pub is_plan: bool,
    pub is_in_plan: bool,
    pub(super) labels: Labels,
    /// In seconds; negative if not set. It is only checked.
    max_lifetime: i64,
    /// Whether it is stopped when new, as written or as inherited.
    pub starts_stopped: bool,
}

impl QueueSettings {
    pub fn is_leaf(&self) -> bool {
        self.children.is_empty() && self.auto_creation.is_none()
    }

    /// The fraction that the AM limits are taken with.
    pub fn am_limit_fraction(&self) -> f32 {
        if self.is_in_plan { 0.0 } else { self.am_fraction }
    }

    /// The node label that every request in this queue asks for.
    pub fn default_label(&self) -> Option<&Name> {
        self.labels.default_expression.as_ref().filter(|label| !label.is_empty())
    }
}

pub(super) fn read_tree(
    properties: &Properties,
    startup: &StartupSettings,
    cluster: Resource,
    largest_container: Resource,
) -> Result<Rc<QueueSettings>, Problem> {
    let scale = Scale { calculator: startup.calculator, cluster };
    let mut reader = Reader { properties, startup, scale, largest_container, count: 0 };
    reader.queue("root", None, &Origin::Nowhere, 0)
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub properties: &'a Properties,
    startup: &'a StartupSettings,
    scale: Scale,
    pub largest_container: Resource,
    count: usize,
}

impl Reader<'_> {
    fn queue(
        &mut self,
        name: &str,
        parent: Option<&QueueSettings>,
        origin: &Origin,
        depth: usize,
    ) -> Result<Rc<QueueSettings>, Problem> {
        self.count += 1;
        if depth > MAX_DEPTH || self.count > 1 + MAX_QUEUES {
            return Err(origin.problem(message!("capacity-tree-too-large", depth = MAX_DEPTH, count = MAX_QUEUES)));
        }
        let path = parent.map_or_else(|| name.to_owned(), |parent| format!("{}.{name}", parent.path));
        let section = Section::global(self.properties).child(&path);
        let mut queue = self.common(&section, name, &path, parent)?;
        queue.origin = origin.clone();
        let listed = section.text("queues").unwrap_or_default();
        let names: Vec<&str> = listed.split(',').filter(|name| !name.is_empty()).map(java::trim).collect();
        queue.is_plan = section.flag("reservable", false);
        let creates_leaves = section.flag("auto-create-child-queue.enabled", false) && !queue.is_plan;
        if names.is_empty() && parent.is_none() {
            return Err(section.problem("queues", message!("capacity-root-without-children")));
        } else if names.is_empty() && !creates_leaves && !queue.is_plan {
            return self.leaf(&section, queue);
        } else if !names.is_empty() && queue.is_plan {
            return Err(section.problem("reservable", message!("capacity-reservable-parent", queue = path)));
        }
        queue.orders_by_priority = match section.text("ordering-policy").map(java::trim) {
            None => parent.is_some_and(|parent| parent.orders_by_priority),
            Some("utilization") => false,
            Some("priority-utilization") => true,
            Some(_) => return Err(section.bad_value("ordering-policy", "capacity-bad-queue-order")),
        };
        if creates_leaves {
            queue.auto_creation = Some(self.auto_creation(&section, &queue)?);
        }
        let listing = self.properties.origin(&section.key("queues"));
        let children = names.iter().map(|name| self.queue(name, Some(&queue), &listing, depth + 1));
        queue.children = children.collect::<Result<_, _>>()?;
        if queue.is_plan {
            queue.children.push(self.default_of_plan(&section, &queue)?);
        }
        if !queue.children.is_empty() {
            self.check_children(&section, &queue, &listing)?;
        }
        Ok(Rc::new(queue))
    }

    /// What leaves and parents both have.
    pub(super) fn common(
        &self,
        section: &Section,
        name: &str,
        path: &str,
        parent: Option<&QueueSettings>,
    ) -> Result<QueueSettings, Problem> {
        let global = Section::global(section.properties);
        let above = parent.map_or(Capacities::CLUSTER, |parent| parent.capacities);
        let capacities =
            Capacities::read_shares(section, path, &above, false)?.with_amounts(section, path, &above, self.scale)?;
        let running = read_state(section, path, parent)?;
        let acl = |name| Acl::parse(section.text(name).unwrap_or(if parent.is_none() { "*" } else { " " }));
        let preemptable =
            |name, inherited: fn(&QueueSettings) -> bool| !section.flag(name, !parent.is_none_or(inherited));
        let within = format!("{}intra-queue-preemption.enabled", monitors::PREEMPTION);
        let parallel = global.int("max-parallel-apps", i32::MAX)?;
        Ok(QueueSettings {
            name: name.into(),
            path: path.into(),
            capacities,
            labels: Labels::read(section, path, &capacities, parent.map(|parent| &parent.labels), self.scale)?,
            am_fraction: section
                .float("maximum-am-resource-percent", global.float("maximum-am-resource-percent", 0.1)?)?,
            maximum_allocation: self.maximum_allocation(section, path, parent)?,
            max_parallel_apps: section
                .text("max-parallel-apps")
                .map_or(Some(parallel), java::parse_int)
                .ok_or_else(|| section.bad_value("max-parallel-apps", "not-a-whole-number"))?,
            running,
            starts_stopped: running.map_or(parent.is_some_and(|parent| parent.starts_stopped), |running| !running),
            submitters: acl("acl_submit_applications"),
            administrators: acl("acl_administer_queue"),
            priority: section.int("priority", 0)?,
            swaps_reservations: Section::global(self.properties).flag("reservations-continue-look-all-nodes", true),
            preemptable: self.properties.flag(monitors::ENABLE, false)
                && preemptable("disable_preemption", |parent| parent.preemptable),
            preemptable_within: self.properties.flag(&within, false)
                && preemptable("intra-queue-preemption.disable_preemption", |parent| parent.preemptable_within),
            sorts_nodes: startup::sorts_nodes(section)?,
            user_weights: read_user_weights(section, parent)?,
            max_lifetime: read_max_lifetime(section, path, parent)?,
            ..QueueSettings::default()
        })
    }

    pub(super) fn leaf(&self, section: &Section, mut queue: QueueSettings) -> Result<Rc<QueueSettings>, Problem> {
        queue.leaf = LeafSettings::read(section, &Section::global(self.properties), self.startup.highest_priority)?;
        queue.labels.check_default(section, &queue.path)?;
        let heaviest = 100.0 / queue.leaf.user_limit_percent.min(100) as f32;
        match queue.user_weights.iter().find(|(_, weight)| **weight < 0.0 || **weight > heaviest) {
            Some((user, &weight)) => {
                let message = message!(
                    "capacity-user-weight",
                    user = user,
                    queue = &queue.path,
                    weight = weight,
                    limit = heaviest
                );
                let origin = section.properties.origin(&section.key(&format!("user-settings.{user}.weight")));
                Err(if origin == Origin::Nowhere { queue.origin } else { origin }.problem(message))
            }
            None => Ok(Rc::new(queue)),
        }
    }

    fn maximum_allocation(
        &self,
        section: &Section,
        path: &str,
        parent: Option<&QueueSettings>,
    ) -> Result<Resource, Problem> {
        let within_cluster = |name: &str, size: Resource| match size.fits_in(self.largest_container) {
            true => Ok(size),
            false => Err(section.problem(
                name,
                message!(
                    "capacity-allocation-too-large",
                    key = section.key(name),
                    queue = path,
                    limit = self.largest_container
                ),
            )),
        };
        if let Some(text) = section.text("maximum-allocation").filter(|text| !text.is_empty()) {
            let size = amounts::listed(text, &amounts::other_resources(self.properties));
            let size = size.ok_or_else(|| section.bad_value("maximum-allocation", "capacity-bad-allocation"))?;
            return within_cluster("maximum-allocation", size);
        }
        let own = Resource::new(
            section.int("maximum-allocation-mb", -1)?.into(),
            section.int("maximum-allocation-vcores", -1)?.into(),
        );
        within_cluster("maximum-allocation-mb", Resource::new(own.memory(), 0))?;
        within_cluster("maximum-allocation-vcores", Resource::new(0, own.vcores()))?;
        let inherited = parent.map_or(self.largest_container, |parent| parent.maximum_allocation);
        Ok(own.zip(inherited, |own, inherited| if own == -1 { inherited } else { own }))
    }

    fn check_children(&self, section: &Section, queue: &QueueSettings, listing: &Origin) -> Result<(), Problem> {
        let is_absolute = |queue: &QueueSettings| queue.capacities.is_absolute();
        let other_style = queue.children.iter().find(|child| is_absolute(child) != is_absolute(queue));
        if let Some(child) = other_style.filter(|_| &*queue.name != "root") {
            return Err(listing.problem(message!("capacity-mixed-styles", parent = &queue.path, child = &child.path)));
        }
        let any_absolute = queue.children.iter().any(|child| is_absolute(child));
        let capacities = queue.children.iter().map(|child| child.capacities);
        queue.capacities.check_children(&queue.path, capacities, any_absolute, self.scale, listing)?;
        let labels: Vec<&Labels> = queue.children.iter().map(|child| &child.labels).collect();
        queue.labels.check_children(section, &queue.path, &labels, any_absolute, self.scale)
    }
}

fn read_state(section: &Section, path: &str, parent: Option<&QueueSettings>) -> Result<Option<bool>, Problem> {
    match (section.text("state").map(str::to_ascii_uppercase).as_deref(), parent) {
        (None, _) => Ok(None),
        (Some("STOPPED"), _) => Ok(Some(false)),
        (Some("RUNNING"), Some(parent)) if parent.starts_stopped => {
            Err(section
                .problem("state", message!("capacity-running-under-stopped", queue = path, parent = &parent.path)))
        }
        (Some("RUNNING"), _) => Ok(Some(true)),
        _ => Err(section.bad_value("state", "capacity-bad-state")),
    }
}

/// Hadoop finds only the users whose names are all letters, digits and `_`.
fn read_user_weights(section: &Section, parent: Option<&QueueSettings>) -> Result<Rc<BTreeMap<Name, f32>>, Problem> {
    let mut weights = parent.map(|parent| parent.user_weights.clone()).unwrap_or_default();
    let users = section.child("user-settings");
    for (key, _) in users.entries() {
        if let Some(user) = key.strip_suffix(".weight").filter(|user| is_word(user)) {
            Rc::make_mut(&mut weights).insert(user.into(), users.float(key, 1.0)?);
        }
    }
    Ok(weights)
}

pub(super) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn read_max_lifetime(section: &Section, path: &str, parent: Option<&QueueSettings>) -> Result<i64, Problem> {
    let maximum = match (section.long("maximum-application-lifetime", -1)?, parent) {
        (..0, Some(parent)) => parent.max_lifetime,
        (own, _) => own,
    };
    let default = section.long("default-application-lifetime", -1)?;
    if maximum > 0 && default > maximum {
        let message = message!("capacity-lifetime", queue = path, lifetime = default, limit = maximum);
        return Err(section.problem("default-application-lifetime", message));
    }
    Ok(maximum)
}
