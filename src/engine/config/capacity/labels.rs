//! Node labels. No simulated node has one, but Hadoop refuses a file whose labels do not add up.

use super::capacities::Scale;
use super::{Capacities, Section};
use crate::engine::config::registry::capacity;
use crate::engine::config::registry::capacity_queue::{
    ACCESSIBLE_NODE_LABELS, CAPACITY, DEFAULT_NODE_LABEL_EXPRESSION, LABEL_CAPACITY, LABEL_OPTIONS,
    MAXIMUM_AM_RESOURCE_PERCENT,
};
use crate::engine::config::{Behaviour, Problem, Refusal};
use crate::engine::java;
use crate::engine::model::{Name, Resource, SharedSort, VecMap, VecSet};

/// What stands between a queue's path and a label in a key.
pub const LABELS: &str = ".accessible-node-labels.";

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// `None` is every label.
    accessible: Option<VecSet<Name>>,
    pub default_expression: Option<Name>,
    capacities: VecMap<Name, Capacities>,
    /// Those whose capacity is a weight.
    weighted: VecSet<Name>,
}

impl Labels {
    /// The root queue has no `parent`.
    pub fn read(
        section: &Section,
        path: &str,
        own: &Capacities,
        parent: Option<&Self>,
        scale: Scale,
    ) -> Result<Self, Problem> {
        let mut labels = Self {
            default_expression: section.text(DEFAULT_NODE_LABEL_EXPRESSION).map(|text| java::trim(text).into()),
            ..Self::default()
        };
        if let Some(parent) = parent {
            labels.accessible =
                section.text(ACCESSIBLE_NODE_LABELS).map_or_else(|| parent.accessible.clone(), parse_list);
            if !parent.includes(&labels) {
                return Err(section.problem(ACCESSIBLE_NODE_LABELS, Refusal::LabelsBeyondParent { queue: path.into() }));
            }
            let sees_all_of_parents =
                labels.accessible.is_some() == parent.accessible.is_some() && labels.includes(parent);
            if labels.default_expression.is_none() && sees_all_of_parents {
                labels.default_expression.clone_from(&parent.default_expression);
            }
        }
        let by_label = section.child(ACCESSIBLE_NODE_LABELS.key);
        for (rest, _) in section.names(LABEL_OPTIONS) {
            let written = section.named(rest);
            let (label, _) = rest
                .split_once('.')
                .ok_or_else(|| written.bad_value(LABEL_OPTIONS, "capacity-label-without-setting"))?;
            let section = by_label.child(label);
            let above = parent.map_or(Capacities::CLUSTER, |parent| parent.of(label));
            let capacities =
                Capacities::read_shares(&section, path, &above, true)?.with_amounts(&section, path, &above, scale)?;
            section.float(MAXIMUM_AM_RESOURCE_PERCENT)?;
            if parent.is_some()
                && section.properties.global().flag(capacity::LEGACY_QUEUE_MODE)
                && capacities.is_absolute() != own.is_absolute()
            {
                return Err(written
                    .problem(LABEL_OPTIONS, Refusal::LabelMixedStyles { queue: path.into(), label: label.into() }));
            }
            labels.capacities.insert(label.into(), capacities);
            if section.text(CAPACITY).is_some_and(|text| text.ends_with('w')) {
                labels.weighted.insert(label.into());
            }
        }
        if parent.is_none() && !section.properties.version.has(Behaviour::CapacitiesAreOnlyPercentOrAbsolute) {
            // Root has the whole of every label that any key names.
            let keys = section.properties.under(capacity::PREFIX);
            for (label, _) in keys.filter_map(|(name, _)| name.split_once(LABELS)?.1.split_once('.')) {
                labels.capacities.insert(label.into(), Capacities::CLUSTER);
            }
        }
        Ok(labels)
    }

    /// A leaf must have access to the labels that its requests default to.
    pub fn check_default(&self, section: &Section, path: &str) -> Result<(), Problem> {
        let mut wanted = self.default_expression.as_deref().unwrap_or_default().split("&&").map(java::trim);
        match wanted.find(|label| !label.is_empty() && !self.allows(label)) {
            Some(label) => Err(section.problem(
                DEFAULT_NODE_LABEL_EXPRESSION,
                Refusal::LabelOutOfReach { queue: path.into(), label: label.into() },
            )),
            None => Ok(()),
        }
    }

    /// A template of auto-created leaves may only name labels that its parent has.
    pub fn check_template(&self, template: &Section, path: &str) -> Result<(), Problem> {
        let by_label = template.child(ACCESSIBLE_NODE_LABELS.key);
        for (rest, _) in template.names(LABEL_OPTIONS) {
            let written = template.named(rest);
            let (label, _) = rest
                .split_once('.')
                .ok_or_else(|| written.bad_value(LABEL_OPTIONS, "capacity-label-without-setting"))?;
            Capacities::read_shares(&by_label.child(label), path, &self.of(label), true)?;
            if !self.accessible.as_ref().map_or(self.capacities.contains_key(label), |own| own.contains(&label.into()))
            {
                return Err(written
                    .problem(LABEL_OPTIONS, Refusal::LabelOutOfReach { queue: path.into(), label: label.into() }));
            }
        }
        Ok(())
    }

    pub fn check_children(
        &self,
        section: &Section,
        path: &str,
        children: &[&Self],
        any_absolute: bool,
        scale: Scale,
    ) -> Result<(), Problem> {
        for (label, capacities) in self.capacities.iter() {
            let origin = section.named(label).origin(LABEL_CAPACITY);
            let children = children.iter().map(|child| child.of(label));
            let unlabelled = Scale { cluster: Resource::ZERO, ..scale };
            capacities
                .check_children(path, children, any_absolute, unlabelled, &origin)
                .map_err(|problem| origin.problem(Refusal::ForLabel { label: label.to_string(), problem }))?;
        }
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.capacities.iter().map(|(label, _)| label)
    }

    pub fn is_weighted(&self, label: &Name) -> bool {
        self.weighted.contains(label)
    }

    pub fn of(&self, label: &str) -> Capacities {
        self.capacities.get(label).copied().unwrap_or_default()
    }

    fn allows(&self, label: &str) -> bool {
        self.accessible.as_ref().is_none_or(|labels| labels.contains(&label.into()))
    }

    fn includes(&self, other: &Self) -> bool {
        self.accessible.is_none()
            || other.accessible.as_ref().is_some_and(|all| all.iter().all(|label| self.allows(label)))
    }
}

fn parse_list(text: &str) -> Option<VecSet<Name>> {
    let mut labels: Vec<&str> = text.split(',').map(java::trim).filter(|label| !label.is_empty()).collect();
    // Only in order does a long list go into the set quickly.
    labels.shared_sort();
    (!labels.contains(&"*")).then(|| labels.into_iter().map(Name::from).collect())
}
