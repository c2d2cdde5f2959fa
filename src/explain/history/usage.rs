//! The integrals over time that the metrics need. They are brought up to date at every change, so they are exact.

use crate::engine::model::{AppId, NodeId, Time};
use crate::engine::scheduler::Timer;
use crate::engine::sim::{SimEvent, Simulation};
use crate::engine::trace::Step;
use crate::explain::fairness::Fairness;

#[derive(Clone, Debug, Default)]
pub(in crate::explain) struct Usage {
    /// The cluster's memory in MB, from each time at which it changed.
    pub sizes: Vec<(Time, i64)>,
    /// MB × seconds that stood free on reserved nodes.
    pub idle_held: f64,
    pub fairness: Fairness,
    /// By node, the MB that stand free on it if it is reserved; and their sum.
    reserved: Vec<Option<i64>>,
    idle: i64,
}

impl Usage {
    /// `elapsed` is the time since the event before.
    pub(super) fn record(&mut self, run: &Simulation, elapsed: Time) {
        self.idle_held += self.idle as f64 * elapsed.seconds();
        self.fairness.pass(elapsed, self.sizes.last().map_or(0, |&(_, memory)| memory));
        match run.work() {
            // A stopped container's space comes free at a heartbeat, with no step that is a decision.
            Some(SimEvent::Heartbeat(node) | SimEvent::TasksEnd(node)) => self.measure_idle(run, node),
            // Fair's kill can bring back a request with no step.
            Some(SimEvent::Timer(Timer::Kill(_))) => run.demands().for_each(|(app, ..)| self.measure_demand(run, app)),
            _ => {}
        }
        for step in run.steps() {
            match *step {
                Step::Allocated { container, node, .. } | Step::Ended { container, node, .. } => {
                    self.measure_demand(run, container.app);
                    self.measure_idle(run, node);
                }
                Step::Asked { app, .. } | Step::Restarted { app, .. } | Step::Finished { app, .. } => {
                    self.measure_demand(run, app);
                }
                Step::Reserved { node, .. } => {
                    self.reserved.resize(run.names().hosts.len(), None);
                    self.reserved[node.index()] = Some(0);
                    self.measure_idle(run, node);
                }
                Step::Unreserved { node, .. } => self.idle -= self.reserved[node.index()].take().unwrap_or_default(),
                Step::NodeResized { node, .. } => self.measure_idle(run, node),
                _ => {}
            }
        }
        if self.sizes.last().is_none_or(|&(_, memory)| memory != run.total().memory()) {
            self.sizes.push((run.now(), run.total().memory()));
        }
    }

    fn measure_demand(&mut self, run: &Simulation, app: AppId) {
        let (used, pending) = run.demand(app);
        self.fairness.set(app, used.memory(), pending.memory());
    }

    fn measure_idle(&mut self, run: &Simulation, node: NodeId) {
        if let Some(Some(free)) = self.reserved.get_mut(node.index()) {
            self.idle += run.free_memory(node) - std::mem::replace(free, run.free_memory(node));
        }
    }
}
