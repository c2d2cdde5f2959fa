//! Queue mappings: choosing an application's queue from its user, a group or its name.

use std::rc::Rc;

use super::placement_rules;
use super::queues::{Queue, Queues};
use crate::engine::config::capacity::{CapacitySettings, Mapping, MappingRules, MappingSource};
use crate::engine::config::{Behaviour, MappingFlaw, Problem, Refusal, User};
use crate::engine::model::{AppId, Name};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::Reason;
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};

/// Where a mapping sends an application. Hadoop 3.3 then looks for the leaf by its short name alone.
///
/// Hadoop: ApplicationPlacementContext
#[derive(Clone, Debug)]
pub(super) struct Placement {
    /// It is empty if the mapping wants a secondary group that the user lacks.
    pub leaf: Name,
    pub parent: Option<Name>,
}

impl Placement {
    pub fn path(&self) -> Name {
        self.parent.as_ref().map_or(self.leaf.clone(), |parent| format!("{parent}.{}", self.leaf).into())
    }
}

/// The rules here are those of Hadoop 3.3. Later releases have those of `placement_rules.rs`.
///
/// Hadoop: UserGroupMappingPlacementRule, AppNameMappingPlacementRule
#[derive(Clone, Debug)]
pub(super) struct Mappings(Rc<MappingRules>);

impl Mappings {
    /// Fails if a mapping can lead nowhere.
    ///
    /// Hadoop: CapacityScheduler#updatePlacementRules
    pub fn new(queues: &Queues, settings: &CapacitySettings) -> Result<Self, Problem> {
        let mappings = settings.mappings.clone()?;
        for mapping in mappings.rules.iter().flatten() {
            if let Some(flaw) = flaw_in(queues, mapping) {
                let (text, queue) = (mapping.text.to_string(), mapping.target());
                return Err(mapping.origin.problem(Refusal::BadMappingTarget { mapping: text, queue, flaw }));
            }
        }
        for rule in &mappings.later {
            if let Some((queue, flaw)) = placement_rules::flaw_in(queues, rule) {
                return Err(rule.origin.problem(Refusal::BadMappingTarget {
                    mapping: rule.text.to_string(),
                    queue: queue.into(),
                    flaw,
                }));
            }
        }
        Ok(Self(Rc::new(mappings)))
    }

    /// A mapping applies if the application asked for `default` or for that same leaf, or if mappings override.
    ///
    /// Hadoop: UserGroupMappingPlacementRule#getPlacementForApp
    pub fn place(&self, cluster: &mut Cluster, queues: &Queues, app: AppId) -> Result<Option<Placement>, Reason> {
        let requested = &cluster[app].asked_queue;
        if !queues.has(Behaviour::MappingsUseFirstEngine) && !requested.is_empty() {
            return placement_rules::place(&self.0, cluster, queues, app);
        }
        if requested.is_empty() {
            return Err(Reason::NoSuchQueue { name: requested.clone() });
        }
        let submission = Submission { queues, user: &cluster[app].user, app_name: cluster.names.app(app) };
        for rule in &self.0.rules {
            let Some(mapping) = rule.iter().find(|mapping| submission.matches(mapping)) else { continue };
            let Some(placement) = submission.resolve(mapping)? else { continue };
            if &**requested == "default" || *requested == placement.leaf || self.0.overrides {
                if !placement.leaf.is_empty() {
                    let queue = placement.leaf.clone();
                    cluster.trace.note(|| CapacityStep::Mapped { app, mapping: mapping.text.clone(), queue }.into());
                }
                return Ok(Some(placement));
            }
        }
        Ok(None)
    }
}

/// What the variables of a mapping are filled in from.
struct Submission<'a> {
    queues: &'a Queues,
    user: &'a User,
    app_name: &'a Name,
}

impl Submission<'_> {
    fn matches(&self, mapping: &Mapping) -> bool {
        match &mapping.source {
            MappingSource::AnyUser | MappingSource::AnyApp => true,
            MappingSource::User(name) => *name == self.user.name,
            MappingSource::Group(name) => self.user.groups.contains(name),
            MappingSource::App(name) => name == self.app_name,
        }
    }

    /// `None` if the mapping names no queue, and none can be created.
    ///
    /// Hadoop: UserGroupMappingPlacementRule#getPlacementForUser
    fn resolve(&self, mapping: &Mapping) -> Result<Option<Placement>, Reason> {
        let Some(leaf) = self.leaf_name(mapping)? else { return Ok(None) };
        if mapping.parent.is_none() && self.queues.is_ambiguous(&leaf) {
            return Err(CapacityReason::AmbiguousQueue { name: leaf }.into());
        }
        if mapping.is_by_app() {
            return Ok(Some(Placement { leaf, parent: mapping.parent.clone() }));
        }
        let Some(parent) = self.parent(mapping, &leaf)? else { return Ok(None) };
        let existing = self.queues.find(&format!("{}.{leaf}", parent.path)).map(|queue| &self.queues[queue]);
        let creates_leaves = parent.settings.auto_creation.is_some();
        if group_as_parent(mapping).is_some() && !creates_leaves && !existing.is_some_and(Queue::is_leaf) {
            return Err(self.failure(mapping));
        }
        Ok((creates_leaves || existing.is_some()).then(|| Placement { leaf, parent: Some(parent.path.clone()) }))
    }

    fn leaf_name(&self, mapping: &Mapping) -> Result<Option<Name>, Reason> {
        Ok(match (&mapping.source, &*mapping.leaf) {
            (MappingSource::AnyUser | MappingSource::Group(_), "%user") => Some(self.user.name.clone()),
            (MappingSource::AnyUser, variable) if is_group(variable) => {
                Some(self.group(mapping, variable)?.cloned().unwrap_or_default())
            }
            (MappingSource::User(_), variable) if is_group(variable) => self.group(mapping, variable)?.cloned(),
            (MappingSource::AnyApp, "%application") => Some(self.app_name.clone()),
            _ => Some(mapping.leaf.clone()),
        })
    }

    fn parent(&self, mapping: &Mapping, leaf: &str) -> Result<Option<&Queue>, Reason> {
        let queues = self.queues;
        let parent = match (group_as_parent(mapping), mapping.parent.as_deref()) {
            (Some(variable), _) => self.group(mapping, variable)?.and_then(|name| queues.find(name)),
            (None, None | Some("")) => queues.find(leaf).and_then(|leaf| queues[leaf].parent),
            (None, Some(name)) => queues.find(name),
        };
        Ok(parent.map(|parent| &queues[parent]))
    }

    /// The secondary group is the first after the primary one that is the name of a queue.
    ///
    /// Hadoop: UserGroupMappingPlacementRule#getPrimaryGroup, UserGroupMappingPlacementRule#getSecondaryGroup
    fn group(&self, mapping: &Mapping, variable: &str) -> Result<Option<&Name>, Reason> {
        match variable {
            "%primary_group" => self.user.groups.first().map(Some).ok_or_else(|| self.failure(mapping)),
            _ => Ok(self.user.groups.iter().skip(1).find(|group| self.queues.find(group).is_some())),
        }
    }

    fn failure(&self, mapping: &Mapping) -> Reason {
        CapacityReason::MappingFails { mapping: mapping.text.clone(), user: self.user.name.clone() }.into()
    }
}

/// The group variable of `u:%user:%primary_group.%user` or `u:%user:%secondary_group.%user`.
fn group_as_parent(mapping: &Mapping) -> Option<&str> {
    let is_by_user = mapping.source == MappingSource::AnyUser && &*mapping.leaf == "%user";
    mapping.parent.as_deref().filter(|parent| is_by_user && is_group(parent))
}

fn is_group(variable: &str) -> bool {
    matches!(variable, "%primary_group" | "%secondary_group")
}

/// A fixed target must be a configured leaf. Any other needs a parent that creates leaves, if it names one.
///
/// Hadoop: UserGroupMappingPlacementRule#initialize
fn flaw_in(queues: &Queues, mapping: &Mapping) -> Option<MappingFlaw> {
    if mapping.is_fixed() {
        let target = mapping.target();
        match queues.find(&target).map(|queue| &queues[queue]) {
            Some(queue) if !queue.is_leaf() => return Some(MappingFlaw::IsParent),
            Some(queue) if !queue.auto_creation.is_auto_created() => return None,
            None if queues.is_ambiguous(&target) => return Some(MappingFlaw::IsAmbiguous),
            _ => {}
        }
    }
    let creates_leaves = |name| queues.find(name).is_some_and(|queue| queues[queue].settings.auto_creation.is_some());
    match mapping.parent.as_deref() {
        None => mapping.is_fixed().then_some(MappingFlaw::DoesNotExist),
        Some(parent) if creates_leaves(parent) || (is_group(parent) && !mapping.is_by_app()) => None,
        Some(_) => Some(MappingFlaw::NeedsManagedParent),
    }
}
