//! The leaves that no file lists: those made from a template, and the one under a `reservable` queue.

use std::rc::Rc;

use super::queue::Reader;
use super::{Capacities, QueueSettings, Section, amounts};
use crate::engine::config::{Problem, Properties};

const TEMPLATE: &str = "leaf-queue-template";
const MANAGEMENT_POLICY: &str = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.queuemanagement.\
                                 GuaranteedOrZeroCapacityOverTimePolicy";

#[derive(Clone, Debug)]
pub struct AutoCreation {
    pub max_queues: i32,
    /// Whether a leaf that would find no capacity is refused, rather than made with none.
    pub refuses_when_full: bool,
    pub capacities: Capacities,
    /// Hadoop reads the rest of the template only when it makes a leaf.
    pub template: Result<Rc<QueueSettings>, Problem>,
}

impl Reader<'_> {
    pub(super) fn auto_creation(&self, section: &Section, parent: &QueueSettings) -> Result<AutoCreation, Problem> {
        let (options, template) = (section.child("auto-create-child-queue"), section.child(TEMPLATE));
        if options.text("management-policy").is_some_and(|class| class != MANAGEMENT_POLICY) {
            return Err(options.bad_value("management-policy", "capacity-bad-management-policy"));
        }
        let path = format!("{}.{TEMPLATE}", parent.path);
        let capacities = Capacities::read_shares(&template, &path, &parent.capacities, false)?;
        parent.labels.check_template(&template, &parent.path)?;
        Ok(AutoCreation {
            max_queues: options.int("max-queues", 1000)?,
            refuses_when_full: options.flag("fail-on-exceeding-parent-capacity", false),
            capacities,
            template: self.template(&template, &path, parent),
        })
    }

    /// An auto-created leaf sees its template alone, so the defaults for all queues do not reach it.
    fn template(&self, template: &Section, path: &str, parent: &QueueSettings) -> Result<Rc<QueueSettings>, Problem> {
        let mut alone = Properties::default();
        for (name, value) in template.entries() {
            let is_absolute = name.ends_with("capacity") && amounts::bracketed(value).is_some();
            if !is_absolute {
                alone.set(&template.key(name), value, &self.properties.origin(&template.key(name)));
            }
        }
        let section = Section { properties: &alone, prefix: template.prefix.clone() };
        let mut reader = *self;
        reader.largest_container = amounts::cluster_maximum(self.properties, false)?;
        let leaf = reader.leaf(&section, reader.common(&section, TEMPLATE, path, Some(parent))?)?;
        if leaf.capacities.max_share > 1.0 {
            return Err(section.bad_value("maximum-capacity", "capacity-not-a-percentage"));
        }
        Ok(leaf)
    }

    /// It has all of the plan's capacity, and the plan's limits. Hadoop leaves its AM limit at 0.
    pub(super) fn default_of_plan(
        &self,
        section: &Section,
        plan: &QueueSettings,
    ) -> Result<Rc<QueueSettings>, Problem> {
        let name = format!("{}-default", plan.name);
        let own = section.child(&name);
        let common = self.common(&own, &name, &format!("{}.{name}", plan.path), Some(plan))?;
        let mut queue = Rc::unwrap_or_clone(self.leaf(&own, common)?);
        (queue.origin, queue.capacities) = (plan.origin.clone(), Capacities::CLUSTER.under(&plan.capacities));
        queue.is_in_plan = true;
        queue.leaf.user_limit_percent = section.int("minimum-user-limit-percent", 100)?;
        queue.leaf.user_limit_factor = section.float("user-limit-factor", 1.0)?;
        queue.leaf.max_applications = match section.int("maximum-applications", -1)? {
            ..0 => (10_000.0 * plan.capacities.cluster_share) as i32,
            limit => limit,
        };
        Ok(Rc::new(queue))
    }
}
