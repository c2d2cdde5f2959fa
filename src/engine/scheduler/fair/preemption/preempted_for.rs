//! For whom room is being made on each node, so that it goes to them and not back to its old owners.

use crate::engine::model::{AppId, ContainerId, NodeId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::scheduler::fair::apps::Apps;
use crate::engine::trace::fair::FairStep;

/// By node, each in order of arrival.
///
/// Hadoop: FSSchedulerNode#resourcesPreemptedForApp
#[derive(Clone, Debug, Default)]
pub(super) struct PreemptedFor(Vec<Vec<Preemptor>>);

#[derive(Clone, Copy, Debug)]
struct Preemptor {
    app: AppId,
    attempt: u32,
    /// What was preempted for it here, less what it has been allocated here since. Never zero.
    amount: Resource,
}

impl Preemptor {
    fn is_current_attempt_of(&self, cluster: &Cluster, app: AppId) -> bool {
        self.app == app && self.attempt == cluster[app].attempt.number
    }
}

impl PreemptedFor {
    pub fn total(&self, node: NodeId) -> Resource {
        self.on(node).iter().map(|preemptor| preemptor.amount).sum()
    }

    pub fn includes(&self, cluster: &Cluster, node: NodeId, app: AppId) -> bool {
        self.on(node).iter().any(|preemptor| preemptor.is_current_attempt_of(cluster, app))
    }

    /// Hadoop: FSSchedulerNode#addContainersForPreemption
    pub fn add(&mut self, cluster: &Cluster, node: NodeId, app: AppId, amount: Resource) {
        self.0.resize_with(self.0.len().max(node.index() + 1), Vec::new);
        let preemptors = &mut self.0[node.index()];
        match preemptors.iter_mut().find(|preemptor| preemptor.is_current_attempt_of(cluster, app)) {
            Some(preemptor) => preemptor.amount += amount,
            None if amount.is_zero() => {}
            None => preemptors.push(Preemptor { app, attempt: cluster[app].attempt.number, amount }),
        }
    }

    /// Any allocation to the application on this node counts against what was preempted for it.
    ///
    /// Hadoop: FSSchedulerNode#allocateContainer
    pub fn subtract(&mut self, node: NodeId, allocated: ContainerId, size: Resource) {
        let Some(preemptors) = self.0.get_mut(node.index()) else { return };
        preemptors.retain_mut(|preemptor| {
            if preemptor.app == allocated.app && preemptor.attempt == allocated.attempt {
                preemptor.amount = (preemptor.amount - size).non_negative();
            }
            !preemptor.amount.is_zero()
        });
    }

    /// Drops the attempts that have ended or need nothing any more, and lists the others with their amounts.
    ///
    /// Hadoop: FSSchedulerNode#cleanupPreemptionList, #getPreemptionList
    pub fn clean_up_and_list(
        &mut self,
        cluster: &mut Cluster,
        apps: &Apps,
        node: NodeId,
        still_needs: impl Fn(&Cluster, AppId) -> bool,
    ) -> Vec<(AppId, Resource)> {
        let Some(preemptors) = self.0.get_mut(node.index()) else { return Vec::new() };
        preemptors.retain(|preemptor| {
            let Preemptor { app, amount, .. } = *preemptor;
            if !apps[app].has_attempt || !preemptor.is_current_attempt_of(cluster, app) {
                return false;
            }
            let is_kept = still_needs(cluster, app);
            if !is_kept {
                cluster.trace.note(|| FairStep::PreemptorDropped { app, node, amount }.into());
            }
            is_kept
        });
        preemptors.iter().map(|preemptor| (preemptor.app, preemptor.amount)).collect()
    }

    pub fn clear(&mut self, node: NodeId) {
        if let Some(preemptors) = self.0.get_mut(node.index()) {
            preemptors.clear();
        }
    }

    fn on(&self, node: NodeId) -> &[Preemptor] {
        self.0.get(node.index()).map_or(&[], Vec::as_slice)
    }
}
