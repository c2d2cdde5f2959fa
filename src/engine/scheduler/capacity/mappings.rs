//! Mappings: choosing a queue from the user, a group or the application's name.

use std::rc::Rc;

use super::Capacity;
use crate::engine::config::capacity::{CapacitySettings, Mapping, MappingSource};
use crate::engine::config::{Problem, User};
use crate::engine::model::{AppId, Name};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::Reason;
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};
use crate::message;

/// Where a mapping sends an application. Hadoop then looks for the leaf by its short name alone.
#[derive(Clone, Debug)]
pub(super) struct Placement {
    /// It is empty if the mapping wants a secondary group that the user lacks.
    pub leaf: Name,
    pub parent: Option<Name>,
}

impl Capacity {
    /// A mapping applies if the application asked for `default` or for that same leaf, or if mappings override.
    pub(super) fn apply_mappings(&self, cluster: &mut Cluster, app: AppId) -> Result<Option<Placement>, Reason> {
        let (user, asked, name) = (&cluster[app].user, &cluster[app].asked_queue, cluster.names.app(app));
        let matches = |mapping: &&Mapping| match &mapping.source {
            MappingSource::AnyUser | MappingSource::AnyApp => true,
            MappingSource::User(wanted) => *wanted == user.name,
            MappingSource::Group(wanted) => user.groups.contains(wanted),
            MappingSource::App(wanted) => wanted == name,
        };
        if asked.is_empty() {
            return Err(Reason::NoSuchQueue { name: asked.clone() });
        }
        for mapping in self.mappings.rules.iter().filter_map(|rule| rule.iter().find(matches)) {
            let Some(placement) = self.resolve(mapping, user, name)? else { continue };
            if &**asked == "default" || *asked == placement.leaf || self.mappings.overrides {
                if !placement.leaf.is_empty() {
                    cluster.trace.note(|| {
                        CapacityStep::Mapped { app, mapping: mapping.text.clone(), queue: placement.leaf.clone() }
                            .into()
                    });
                }
                return Ok(Some(placement));
            }
        }
        Ok(None)
    }

    /// Fills in the variables. `None` if that names no queue, and none can be created.
    fn resolve(&self, mapping: &Mapping, user: &User, app_name: &Name) -> Result<Option<Placement>, Reason> {
        let fails =
            || Reason::from(CapacityReason::MappingFails { mapping: mapping.text.clone(), user: user.name.clone() });
        let group = |variable: &str| match variable {
            "%primary_group" => user.groups.first().map(Some).ok_or_else(fails),
            _ => Ok(user.groups.iter().skip(1).find(|group| self.queues.find(group).is_some())),
        };
        let leaf = match (&mapping.source, &*mapping.leaf) {
            (MappingSource::AnyUser | MappingSource::Group(_), "%user") => Some(&user.name),
            (MappingSource::AnyUser | MappingSource::User(_), variable) if is_group(variable) => group(variable)?,
            (MappingSource::AnyApp, "%application") => Some(app_name),
            _ => Some(&mapping.leaf),
        };
        let Some(leaf) = leaf.cloned().or((mapping.source == MappingSource::AnyUser).then(Name::default)) else {
            return Ok(None);
        };
        if mapping.parent.is_none() && self.queues.is_ambiguous(&leaf) {
            return Err(CapacityReason::AmbiguousQueue { name: leaf }.into());
        }
        if mapping.is_by_app() {
            return Ok(Some(Placement { leaf, parent: mapping.parent.clone() }));
        }
        let under_group = mapping.source == MappingSource::AnyUser && &*mapping.leaf == "%user";
        let (parent, must_exist) = match mapping.parent.as_deref() {
            None | Some("") => (self.queues.find(&leaf).and_then(|queue| self.queues[queue].parent), false),
            Some(variable) if under_group && is_group(variable) => {
                (group(variable)?.and_then(|name| self.queues.find(name)), true)
            }
            Some(name) => (self.queues.find(name), false),
        };
        let Some(parent) = parent.map(|parent| &self.queues[parent]) else { return Ok(None) };
        let existing = self.queues.find(&format!("{}.{leaf}", parent.path));
        let is_managed = parent.settings.auto_creation.is_some();
        if must_exist && !is_managed && !existing.is_some_and(|queue| self.queues[queue].is_leaf()) {
            return Err(fails());
        }
        Ok((is_managed || existing.is_some()).then(|| Placement { leaf, parent: Some(parent.path.clone()) }))
    }

    /// Takes the new mappings, unless one of them can lead nowhere.
    pub(super) fn adopt_mappings(&mut self, settings: &CapacitySettings) -> Result<(), Problem> {
        let mappings = settings.mappings.clone()?;
        for mapping in mappings.rules.iter().flatten() {
            if let Some(id) = self.flaw_in(mapping) {
                return Err(mapping.origin.problem(message!(id, mapping = &mapping.text, queue = mapping.target())));
            }
        }
        self.mappings = Rc::new(mappings);
        Ok(())
    }

    /// A fixed target must be a configured leaf. Any other needs a parent that creates leaves, if it names one.
    fn flaw_in(&self, mapping: &Mapping) -> Option<&'static str> {
        let target = mapping.target();
        match self.queues.find(&target).map(|queue| &self.queues[queue]) {
            _ if !mapping.is_fixed() => {}
            Some(queue) if !queue.is_leaf() => return Some("capacity-mapping-to-parent"),
            Some(queue) if !queue.auto_created => return None,
            None if self.queues.is_ambiguous(&target) => return Some("capacity-mapping-ambiguous"),
            _ => {}
        }
        let creates_leaves =
            |name| self.queues.find(name).is_some_and(|queue| self.queues[queue].settings.auto_creation.is_some());
        match mapping.parent.as_deref() {
            None => mapping.is_fixed().then_some("capacity-mapping-to-nowhere"),
            Some(parent) if creates_leaves(parent) || (is_group(parent) && !mapping.is_by_app()) => None,
            Some(_) => Some("capacity-mapping-needs-managed-parent"),
        }
    }
}

fn is_group(variable: &str) -> bool {
    matches!(variable, "%primary_group" | "%secondary_group")
}
