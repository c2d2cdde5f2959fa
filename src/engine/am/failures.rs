//! What an ApplicationMaster does about tasks that fail: it tries again, avoids a bad node, and at last gives up.

use std::collections::{BTreeMap, BTreeSet};

use super::{Am, Running};
use crate::engine::model::NodeId;
use crate::engine::scheduler::Cluster;
use crate::engine::trace::Step;
use crate::engine::trace::models::ModelStep;

/// Hadoop: `yarn.app.mapreduce.am.job.node-blacklisting.ignore-threshold-node-percent`
const IGNORE_THRESHOLD_PERCENT: usize = 33;

#[derive(Clone, Debug, Default)]
pub(super) struct Failures {
    /// By group and task.
    of_task: BTreeMap<(usize, u32), u32>,
    on_node: BTreeMap<NodeId, u32>,
    /// The nodes with too many failures.
    blamed: BTreeSet<NodeId>,
    /// Those of them that the scheduler has been told to avoid: all, or none.
    blacklisted: BTreeSet<NodeId>,
    pub has_given_up: bool,
}

impl Failures {
    pub fn by_node(&self) -> impl Iterator<Item = (NodeId, u32)> {
        self.on_node.iter().map(|(&node, &count)| (node, count))
    }

    /// Hadoop: RMContainerRequestor#computeIgnoreBlacklisting
    fn ignores_blacklist(&self, cluster: &Cluster) -> bool {
        100 * self.blamed.len() >= IGNORE_THRESHOLD_PERCENT * cluster.nodes.count()
    }
}

impl Am {
    /// Hadoop: TaskImpl.AttemptFailedTransition and RMContainerRequestor#containerFailedOnHost
    pub(super) fn task_failed(&mut self, failed: Running, cluster: &mut Cluster) {
        let attempt = failed.attempt;
        let allowed = cluster.models.tasks.max_attempts;
        let failures = bump(self.failures.of_task.entry((failed.group, attempt.task)).or_default());
        if failures >= allowed {
            self.failures.has_given_up = true;
            return cluster.trace.decide(|| Step::Model(ModelStep::GaveUp { attempt, failures }));
        }

        let node = attempt.node;
        let node_failures = bump(self.failures.on_node.entry(node).or_default());
        let node_limit = cluster.models.tasks.blacklist_after;
        let on_node = node_limit.is_some().then_some(node_failures);
        cluster.trace.decide(|| Step::Model(ModelStep::Retried { attempt, failures, allowed, on_node }));
        if node_limit.is_some_and(|limit| node_failures >= limit) && self.failures.blamed.insert(node) {
            let app = attempt.container.app;
            let is_barred = !self.failures.ignores_blacklist(cluster);
            cluster.trace.decide(|| Step::Model(ModelStep::Blamed { app, node, failures: node_failures, is_barred }));
        }
    }

    /// Whether new failures, or nodes that have come or gone, change what the scheduler has to avoid.
    pub fn has_outdated_blacklist(&self, cluster: &Cluster) -> bool {
        if self.failures.ignores_blacklist(cluster) {
            !self.failures.blacklisted.is_empty()
        } else {
            self.failures.blacklisted != self.failures.blamed
        }
    }

    pub(super) fn update_blacklist(&mut self, cluster: &Cluster) {
        if !self.has_outdated_blacklist(cluster) {
            return;
        }
        let wanted =
            if self.failures.ignores_blacklist(cluster) { BTreeSet::new() } else { self.failures.blamed.clone() };
        for node in wanted.symmetric_difference(&self.failures.blacklisted) {
            self.orders.blacklist.insert(cluster[*node].host.clone(), wanted.contains(node));
        }
        self.failures.blacklisted = wanted;
    }
}

fn bump(count: &mut u32) -> u32 {
    *count += 1;
    *count
}
