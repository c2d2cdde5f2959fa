//! The containers that a round has selected, and the budget that all its passes share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::engine::java::in_hash_order;
use crate::engine::model::{AppId, ContainerId, Resource, Time};
use crate::engine::scheduler::capacity::Capacity;
use crate::engine::scheduler::capacity::measure::Measure;
use crate::engine::scheduler::{Cluster, Container};
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};

#[derive(Clone, Debug)]
pub(super) struct Victim {
    pub container: Container,
    pub reason: CapacityReason,
}

pub(super) struct Selection {
    measure: Measure,
    pub budget: Resource,
    victims: BTreeMap<ContainerId, Victim>,
    /// Each pass's wait before a kill, and what it selected, in order.
    passes: Vec<(Time, Vec<ContainerId>)>,
}

/// What a queue has yet to give up in this pass.
pub(super) struct Debt {
    /// `None` once it is paid.
    pub owed: Option<Resource>,
    /// Whether a container is taken only while every kind of resource is still owed.
    conservative: bool,
    /// The last reason to spare a container. A run of containers with the same one is reported once.
    spared_for: Option<CapacityReason>,
}

impl Debt {
    pub fn new(owed: Option<Resource>, conservative: bool) -> Self {
        Self { owed, conservative, spared_for: None }
    }
}

impl Selection {
    pub fn new(measure: Measure, budget: Resource) -> Self {
        Self { measure, budget, victims: BTreeMap::new(), passes: Vec::new() }
    }

    pub fn begin_pass(&mut self, wait: Time) {
        self.passes.push((wait, Vec::new()));
    }

    pub fn contains(&self, container: ContainerId) -> bool {
        self.victims.contains_key(&container)
    }

    pub fn containers(&self) -> impl Iterator<Item = ContainerId> {
        self.victims.keys().copied()
    }

    pub fn add(&mut self, container: Container, reason: CapacityReason) {
        self.victims.insert(container.id, Victim { container, reason });
        if let Some((_, selected)) = self.passes.last_mut() {
            selected.push(container.id);
        }
    }

    /// Selects a container if it fits in the budget and lowers the debt. Any debt at all costs a whole container.
    pub fn collect(
        &mut self,
        cluster: &mut Cluster,
        debt: &mut Debt,
        container: Container,
        reason: &CapacityReason,
    ) -> bool {
        let (measure, size) = (self.measure, container.size);
        let Some(owed) = &mut debt.owed else { return false };
        *owed = owed.map(|amount| if amount == 0 { -1 } else { amount });
        let helps = match debt.conservative {
            true => measure.all_positive(*owed),
            false => measure.exceeds(owed.non_negative(), (*owed - size).non_negative()),
        };
        let refusal = if !helps {
            CapacityReason::WouldNotHelp { owed: measure.counted(owed.non_negative()) }
        } else if !measure.fits_in(size, self.budget) {
            CapacityReason::OverBudget {
                size: measure.counted(size),
                budget: measure.counted(self.budget.non_negative()),
            }
        } else {
            debt.owed = Some(*owed - size).filter(|&owed| measure.is_positive(owed));
            self.budget -= size;
            self.add(container, reason.clone());
            return true;
        };
        if debt.spared_for.replace(refusal.clone()).as_ref() != Some(&refusal) {
            spare(cluster, container.id, refusal);
        }
        false
    }

    /// Everything selected so far, in Hadoop's order.
    pub fn so_far(&self) -> impl Iterator<Item = &Container> {
        let all: Vec<ContainerId> = self.passes.iter().flat_map(|(_, selected)| selected).copied().collect();
        by_attempt(&all).into_iter().map(|id| &self.victims[&id].container)
    }

    pub fn total_of(&self, app: AppId) -> Resource {
        let from = ContainerId { app, attempt: 0, number: 0 };
        self.victims.range(from..).take_while(|(id, _)| id.app == app).map(|(_, victim)| victim.container.size).sum()
    }

    /// Each victim, with the wait of the pass that selected it.
    pub fn into_victims(self) -> impl Iterator<Item = (Time, Victim)> {
        let Self { passes, mut victims, .. } = self;
        let ordered =
            passes.into_iter().flat_map(|(wait, selected)| by_attempt(&selected).into_iter().map(move |id| (wait, id)));
        ordered.filter_map(move |(wait, id)| Some((wait, victims.remove(&id)?)))
    }
}

/// In hash order of attempt, and then of container.
fn by_attempt(containers: &[ContainerId]) -> Vec<ContainerId> {
    let attempt_of = |id: &ContainerId| ContainerId::for_attempt(id.app, id.attempt);
    let mut groups: BTreeMap<ContainerId, Vec<ContainerId>> = BTreeMap::new();
    containers.iter().for_each(|id| groups.entry(attempt_of(id)).or_default().push(*id));
    let attempts = in_hash_order(containers.iter().map(attempt_of));
    attempts.iter().flat_map(|attempt| in_hash_order(groups[attempt].iter().copied())).collect()
}

pub(super) fn spare(cluster: &mut Cluster, container: ContainerId, reason: CapacityReason) {
    cluster.trace.note(|| CapacityStep::ContainerSpared { container, reason: reason.into() }.into());
}

impl Capacity {
    /// The containers of an application that are not yet selected or killable: least urgent key first, then newest.
    pub(super) fn candidates(&self, cluster: &Cluster, selection: &Selection, app: AppId) -> Vec<Container> {
        let is_free = |&&id: &&ContainerId| !selection.contains(id) && !self.monitors.killable.containers.contains(&id);
        let mut containers: Vec<Container> =
            cluster[app].attempt.live.iter().filter(is_free).map(|&id| cluster[id]).collect();
        containers.sort_unstable_by_key(|container| Reverse((container.key, container.id)));
        containers
    }
}
