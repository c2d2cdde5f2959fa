//! A queue's guarantee and maximum, and the sums that Hadoop insists on.

use super::{Section, amounts, notation};
use crate::engine::config::registry::Setting;
use crate::engine::config::registry::capacity_queue::{CAPACITY, MAXIMUM_CAPACITY};
use crate::engine::config::{Behaviour, Origin, Problem, Refusal};
use crate::engine::model::{Arg, Calculator, Resource};

/// How far from 100% the children of a queue may total.
pub(super) const SUM_TOLERANCE: f32 = 0.0005;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Capacities {
    /// The guarantee as a fraction of the parent's. It is 0 with absolute resources.
    pub share: f32,
    /// The maximum as a fraction of the parent's maximum.
    pub max_share: f32,
    /// The same two as fractions of the cluster.
    pub cluster_share: f32,
    pub max_cluster_share: f32,
    /// The absolute resources, or zero where none are given.
    pub minimum: Resource,
    pub maximum: Resource,
}

/// How absolute resources are compared.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub calculator: Calculator,
    pub cluster: Resource,
}

impl Scale {
    pub fn exceeds(self, a: Resource, b: Resource) -> bool {
        self.calculator.compare(self.cluster, a, b).is_gt()
    }
}

impl Capacities {
    /// What the root queue takes its fractions of.
    pub const CLUSTER: Self = Self {
        share: 1.0,
        max_share: 1.0,
        cluster_share: 1.0,
        max_cluster_share: 1.0,
        minimum: Resource::ZERO,
        maximum: Resource::ZERO,
    };

    pub fn is_absolute(&self) -> bool {
        !self.minimum.is_zero()
    }

    /// The same fractions, taken of this parent.
    pub fn under(self, parent: &Self) -> Self {
        let part = |fraction: f32, whole: f32| if fraction > 0.0 { fraction * whole } else { 0.0 };
        Self {
            cluster_share: part(self.share, parent.cluster_share),
            max_cluster_share: part(self.max_share, parent.max_cluster_share),
            ..self
        }
    }

    /// Reads the percentages, which is all that a template of auto-created leaves has.
    pub(super) fn read_shares(section: &Section, path: &str, parent: &Self, labelled: bool) -> Result<Self, Problem> {
        let is_old = section.properties.version.has(Behaviour::CapacitiesAreOnlyPercentOrAbsolute);
        let percent = |setting: &'static Setting, otherwise| match section.text(setting) {
            Some(text) if amounts::bracketed(text).is_some() => Ok(otherwise),
            Some(text) if !is_old && notation::is_no_percentage(text, setting == CAPACITY) => Ok(otherwise),
            _ => section.float(setting),
        };
        let capacity = if path == "root" && !labelled { 100.0 } else { percent(CAPACITY, 0.0)? };
        let maximum = percent(MAXIMUM_CAPACITY, 100.0)?;
        let maximum = if maximum == -1.0 && !labelled { 100.0 } else { maximum };
        for (setting, value, checked) in [(CAPACITY, capacity, true), (MAXIMUM_CAPACITY, maximum, labelled)] {
            if checked && !(0.0..=100.0).contains(&value) && !value.is_nan() {
                return Err(section.not_a_percentage(setting));
            }
        }
        let own = Self { share: capacity / 100.0, max_share: maximum / 100.0, ..Self::default() }.under(parent);
        let written = if section.text(MAXIMUM_CAPACITY).is_some() { MAXIMUM_CAPACITY } else { CAPACITY };
        if is_old { own.check_order(path, &section.origin(written)).map(|()| own) } else { Ok(own) }
    }

    /// The guarantee must not be a larger part of the cluster than the maximum.
    pub fn check_order(&self, path: &str, origin: &Origin) -> Result<(), Problem> {
        if self.cluster_share > self.max_cluster_share {
            let [guarantee, maximum] =
                [self.cluster_share, self.max_cluster_share].map(|part| Arg::Percent(part.into()));
            return Err(origin.problem(Refusal::AboveMaximum { queue: path.into(), guarantee, maximum }));
        }
        Ok(())
    }

    /// Adds the absolute resources. A queue with a minimum but no maximum takes its parent's.
    pub(super) fn with_amounts(
        self,
        section: &Section,
        path: &str,
        parent: &Self,
        scale: Scale,
    ) -> Result<Self, Problem> {
        let minimum = amounts::absolute(section, CAPACITY)?;
        let mut maximum = amounts::absolute(section, MAXIMUM_CAPACITY)?;
        if !maximum.is_zero() && scale.exceeds(minimum, maximum) {
            let refusal =
                Refusal::AboveMaximum { queue: path.into(), guarantee: minimum.into(), maximum: maximum.into() };
            return Err(section.problem(MAXIMUM_CAPACITY, refusal));
        }
        if scale.exceeds(parent.maximum, Resource::ZERO) {
            if scale.exceeds(maximum, parent.maximum) {
                let refusal = Refusal::MaximumAboveParent { queue: path.into(), maximum, limit: parent.maximum };
                return Err(section.problem(MAXIMUM_CAPACITY, refusal));
            }
            if maximum.is_zero() && !minimum.is_zero() {
                maximum = parent.maximum;
            }
        }
        Ok(Self { minimum, maximum, ..self })
    }

    /// Percentages must total 100, or 0 under a queue that has none. Absolute resources must fit in the parent's.
    pub(super) fn check_children(
        &self,
        path: &str,
        children: impl Iterator<Item = Self> + Clone,
        any_absolute: bool,
        scale: Scale,
        origin: &Origin,
    ) -> Result<(), Problem> {
        let shares = children.clone().fold(0.0, |sum: f32, child| sum + child.share);
        let total = Arg::Percent(shares.into());
        if self.share == 0.0 && shares > 0.0 {
            return Err(origin.problem(Refusal::ChildrenOfNothing { queue: path.into(), total }));
        }
        if !any_absolute && self.share > 0.0 && (1.0 - shares).abs() > SUM_TOLERANCE {
            return Err(origin.problem(Refusal::ChildrenSum { queue: path.into(), total }));
        }
        let total: Resource = children.map(|child| child.minimum).sum();
        if !self.minimum.is_zero() && scale.exceeds(total, self.minimum) {
            let refusal =
                Refusal::ChildrenExceed { queue: path.into(), total: total.into(), limit: self.minimum.into() };
            return Err(origin.problem(refusal));
        }
        Ok(())
    }
}
