//! What an ApplicationMaster does about tasks that fail: it tries again, avoids a bad node, and at last gives up.

use super::blacklist::Blacklist;
use crate::engine::am::AmContext;
use crate::engine::model::{NodeId, VecMap, VecSet};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::Step;
use crate::engine::trace::models::{ModelStep, TaskAttempt};

/// Hadoop: `MRJobConfig#DEFAULT_MR_AM_IGNORE_BLACKLISTING_BLACKLISTED_NODE_PERCENT`
const IGNORE_THRESHOLD_PERCENT: usize = 33;

#[derive(Clone, Debug, Default)]
pub(crate) struct Failures {
    /// By group and task.
    of_task: VecMap<(usize, u32), u32>,
    on_node: VecMap<NodeId, u32>,
    /// The nodes with too many failures.
    bad_nodes: VecSet<NodeId>,
    /// Those of them that the scheduler has been told to avoid: all, or none.
    blacklisted: VecSet<NodeId>,
    pub has_given_up: bool,
}

impl Failures {
    pub fn by_node(&self) -> Vec<(NodeId, u32)> {
        self.on_node.clone().into_iter().collect()
    }

    /// Hadoop: `TaskImpl.AttemptFailedTransition` and `RMContainerRequestor#containerFailedOnHost`
    pub fn task_failed(&mut self, group: usize, attempt: TaskAttempt, context: &mut AmContext) {
        let models = context.cluster.models.tasks;
        let failures = increment(self.of_task.entry((group, attempt.task)).or_default());
        if failures >= models.max_attempts {
            self.has_given_up = true;
            return context.steps.push(Step::Model(ModelStep::GaveUp { attempt, failures }));
        }

        let node = attempt.node;
        let node_failures = increment(self.on_node.entry(node).or_default());
        let on_node = models.blacklist_after.map(|_| node_failures);
        context.steps.push(Step::Model(ModelStep::Retried {
            attempt,
            failures,
            allowed: models.max_attempts,
            on_node,
        }));
        if models.blacklist_after.is_some_and(|limit| node_failures >= limit) && self.bad_nodes.insert(node) {
            let app = attempt.container.app;
            let is_barred = !self.ignores_blacklist(context.cluster);
            context.steps.push(Step::Model(ModelStep::Blamed { app, node, failures: node_failures, is_barred }));
        }
    }

    /// Whether new failures, or nodes that have come or gone, change what the scheduler has to avoid.
    pub fn has_outdated_blacklist(&self, cluster: &Cluster) -> bool {
        self.blacklisted.len() != if self.ignores_blacklist(cluster) { 0 } else { self.bad_nodes.len() }
    }

    pub fn update_blacklist(&mut self, blacklist: &mut Blacklist, cluster: &Cluster) {
        let barred = !self.ignores_blacklist(cluster);
        for &node in self.bad_nodes.iter() {
            let is_change = if barred { self.blacklisted.insert(node) } else { self.blacklisted.remove(&node) };
            if is_change {
                blacklist.set(cluster[node].host.clone(), barred);
            }
        }
    }

    /// Hadoop: `RMContainerRequestor#computeIgnoreBlacklisting`
    fn ignores_blacklist(&self, cluster: &Cluster) -> bool {
        100 * self.bad_nodes.len() >= IGNORE_THRESHOLD_PERCENT * cluster.nodes.count()
    }
}

fn increment(count: &mut u32) -> u32 {
    *count += 1;
    *count
}
