//! The containers that have been warned, and wait to be killed.

use crate::engine::model::{AppId, ContainerId, Resource, Time, VecMap, VecSet};
use crate::engine::scheduler::fair::apps::PerApp;
use crate::engine::scheduler::{Cluster, Container, Timer};

#[derive(Clone, Debug, Default)]
pub(super) struct Warnings {
    /// Those that are still live.
    containers: VecSet<ContainerId>,
    totals: PerApp<Resource>,
    /// Those that were warned for one application in one pass die together. Each batch has its timer's number.
    batches: VecMap<u32, Vec<ContainerId>>,
    last_batch: u32,
}

impl Warnings {
    pub fn reset_app(&mut self, app: AppId) {
        self.totals.reset(app);
    }

    pub fn includes(&self, container: ContainerId) -> bool {
        self.containers.contains(&container)
    }

    /// What the application is about to lose.
    pub fn total(&self, app: AppId) -> Resource {
        self.totals[app]
    }

    /// Hadoop: FSAppAttempt#trackContainerForPreemption
    pub fn add(&mut self, container: &Container) {
        self.containers.insert(container.id);
        self.totals[container.id.app] += container.size;
    }

    /// Hadoop: FSAppAttempt#untrackContainerForPreemption
    pub fn remove(&mut self, container: &Container) {
        if self.containers.remove(&container.id) {
            self.totals[container.id.app] -= container.size;
        }
    }

    /// Hadoop: FSPreemptionThread#preemptContainers
    pub fn schedule_kill(&mut self, cluster: &mut Cluster, containers: Vec<ContainerId>, kill_at: Time) {
        if !containers.is_empty() {
            self.last_batch += 1;
            self.batches.insert(self.last_batch, containers);
            cluster.set_timer(kill_at, Timer::Kill(self.last_batch));
        }
    }

    pub fn take_batch(&mut self, batch: u32) -> Vec<ContainerId> {
        self.batches.remove(&batch).unwrap_or_default()
    }
}
