//! The NodeManagers: they run containers for a set time, and report on them in heartbeats.

use super::{Simulation, Work};
use crate::model::{ContainerId, Name, NodeId, Resource, Time};
use crate::scenario::NodeSpec;
use crate::scheduler::ContainerState;
use crate::trace::{Ending, Step};

/// A container on its node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub container: ContainerId,
    pub started: Time,
    pub ends: Time,
    /// Whether a heartbeat has reported it running.
    reported: bool,
}

impl Simulation {
    /// Registers nodes, and spreads their first heartbeats evenly over one interval.
    pub(super) fn add_nodes(&mut self, specs: &[NodeSpec]) {
        let interval = self.cluster.settings.node_interval.millis();
        for (position, spec) in (0..).zip(specs) {
            let node = self.cluster.add_node(&spec.host, &spec.rack, spec.size);
            self.runs.push(Vec::new());
            self.scheduler.node_added(&mut self.cluster, node);
            let delay = Time::from_millis(interval.saturating_mul(position) / specs.len() as i64);
            self.plan(self.now() + delay, Work::Heartbeat(node));
        }
    }

    pub(super) fn lose_node(&mut self, host: &Name) {
        let Some(node) = self.live_node(host) else { return };
        self.cluster.trace.decide(|| Step::NodeLost { node });
        self.scheduler.remove_node(&mut self.cluster, node);
        for run in std::mem::take(&mut self.runs[node.index()]) {
            self.cluster.free_space(run.container);
        }
    }

    pub(super) fn resize_node(&mut self, host: &Name, after: Resource) {
        let Some(node) = self.live_node(host) else { return };
        let before = self.cluster[node].total;
        self.cluster.trace.decide(|| Step::NodeResized { node, before, after });
        self.scheduler.resize_node(&mut self.cluster, node, after);
    }

    fn live_node(&self, host: &Name) -> Option<NodeId> {
        self.cluster.nodes.named(host).filter(|node| !node.lost).map(|node| node.id)
    }

    /// Starts a collected container, or changes when a running one ends.
    pub(super) fn run_until(&mut self, container: ContainerId, ends: Time) {
        let Some(node) = self.cluster.container(container).map(|found| found.node) else { return };
        let runs = &mut self.runs[node.index()];
        match runs.iter_mut().find(|run| run.container == container) {
            Some(run) => run.ends = ends,
            None => runs.push(Run { container, started: self.cluster.now, ends, reported: false }),
        }
    }

    /// The ResourceManager has ended a container. Its node stops it, and says so at its next heartbeat.
    pub(super) fn stop_run(&mut self, container: ContainerId, node: NodeId) {
        for run in self.runs[node.index()].iter_mut().filter(|run| run.container == container) {
            run.ends = run.ends.min(self.cluster.now);
        }
    }

    /// Reports the containers that have started and ended; then the scheduler offers the node.
    pub(super) fn heartbeat(&mut self, node: NodeId) {
        if self.cluster[node].lost {
            return;
        }
        let (cluster, runs) = (&mut self.cluster, &mut self.runs[node.index()]);
        let complete: Vec<Run> = runs.extract_if(.., |run| run.ends <= cluster.now).collect();
        for run in runs.iter_mut().filter(|run| !run.reported) {
            run.reported = true;
            cluster.set_state(run.container, ContainerState::Running);
        }
        if cluster.trace.wants_notes() {
            let freed = complete.iter().filter_map(|run| Some(cluster.container(run.container)?.size));
            let (completed, free) = (freed.clone().count() as u32, cluster[node].free() + freed.sum());
            cluster.trace.note(|| Step::Heartbeat { node, free, completed });
        }
        for Run { container, .. } in complete {
            if cluster.is_live(container) {
                self.scheduler.end_container(cluster, container, Ending::Done);
            } else if let Some(stopped) = cluster.free_space(container) {
                cluster.trace.note(|| Step::SpaceFreed { container, node, size: stopped.size });
            }
        }
        self.scheduler.offer(cluster, node);
        self.plan(self.now() + self.cluster.settings.node_interval, Work::Heartbeat(node));
    }
}
