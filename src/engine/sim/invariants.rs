//! An audit of the accounting, for tests to run after every event.

use super::Simulation;
use crate::engine::model::Resource;
use crate::engine::scheduler::{Container, ContainerState};

impl Simulation {
    /// Checks that every total is the sum of its containers, and says what is not.
    pub fn check_invariants(&self) -> Result<(), String> {
        let cluster = &self.cluster;
        let total = |counts: &dyn Fn(&Container) -> bool| -> Resource {
            cluster.containers().filter(|container| counts(container)).map(|container| container.size).sum()
        };
        let is_reserved = |container: &Container| container.state == ContainerState::Reserved;
        for container in cluster.containers() {
            let (node, name) = (&cluster[container.node], self.names().container(container.id));
            let on_node = node.containers.contains(&container.id) || node.reservation == Some(container.id);
            let is_live = !is_reserved(container) && container.state != ContainerState::Stopping;
            ensure(Resource::ZERO.fits_in(container.size), || format!("{name} has a negative size"))?;
            ensure(on_node && !node.lost, || format!("{name} is on no live node"))?;
            ensure(cluster.is_live(container.id) == is_live, || format!("{name} is {:?}", container.state))?;
        }
        for node in cluster.nodes.all() {
            let held = total(&|container| container.node == node.id && !is_reserved(container));
            same(node.allocated, held, || format!("what is allocated on {}", node.host))?;
        }
        for (id, app) in cluster.apps() {
            let (attempt, name) = (&app.attempt, self.names().app(id));
            let used = total(&|container| container.id.app == id && cluster.is_live(container.id));
            let reserved = total(&|container| container.id.app == id && is_reserved(container));
            let pending = attempt.requests.iter().map(|(_, request)| request.size * request.count).sum();
            same(attempt.used, used, || format!("what {name} uses"))?;
            same(attempt.reserved, reserved, || format!("what {name} has reserved"))?;
            same(attempt.requests.pending(), pending, || format!("what {name} asks for"))?;
            let holds_nothing = (used + reserved + pending).is_zero();
            ensure(holds_nothing || !self.apps[id.0].state.has_ended(), || format!("{name} has ended but holds on"))?;
        }
        let live_nodes = cluster.nodes.live();
        same(cluster.nodes.total(), live_nodes.map(|node| node.total).sum(), || "the cluster's size".to_owned())?;
        same(cluster.used(), total(&|container| cluster.is_live(container.id)), || "the cluster's usage".to_owned())?;
        self.scheduler.check_invariants(cluster)
    }
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn same(booked: Resource, summed: Resource, what: impl FnOnce() -> String) -> Result<(), String> {
    ensure(booked == summed, || format!("{} is booked as {booked:?} but adds up to {summed:?}", what()))
}
