//! How long an application takes with so many containers, in whole waves, at worst.

use crate::engine::model::{AppId, SharedSort, Time};
use crate::engine::scheduler::single_queue::rounded;
use crate::engine::scheduler::{Cluster, DeclaredStage};
use crate::engine::trace::models::StagePlan;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub stages: Vec<StagePlan>,
    /// From the start of the promise to the end of the application.
    pub takes: Time,
}

impl Plan {
    fn containers(&self) -> u64 {
        self.stages.iter().map(|stage| u64::from(stage.containers)).sum()
    }
}

/// Every plan that is quicker than all those with fewer containers, the fewest first.
pub(super) fn plans(cluster: &Cluster, app: AppId) -> Vec<Plan> {
    // The ApplicationMaster's container is given back at a heartbeat too.
    let last_report = if cluster.is_textbook { Time::ZERO } else { cluster.settings.node_interval };
    let mut plans = vec![Plan { stages: Vec::new(), takes: time_to_first_request(cluster, app) + last_report }];
    for stage in &cluster[app].declared.stages {
        let choices = choices(cluster, stage);
        let extend = |plan: &Plan, choice: &StagePlan| Plan {
            stages: [&plan.stages[..], &[*choice]].concat(),
            takes: plan.takes + span(cluster, stage, *choice),
        };
        plans = plans.iter().flat_map(|plan| choices.iter().map(|choice| extend(plan, choice))).collect();
        plans.shared_sort_by_key(|plan| (plan.containers(), plan.takes));
        plans.dedup_by(|more, fewer| more.takes >= fewer.takes);
    }
    plans
}

pub(super) fn time_to_first_request(cluster: &Cluster, app: AppId) -> Time {
    cluster[app].am_size.map_or(Time::ZERO, |_| cluster.settings.node_interval + cluster[app].declared.startup)
}

/// A stage waits one heartbeat for its first allocations, and one call of the ApplicationMaster to hear of its end.
pub(super) fn span(cluster: &Cluster, stage: &DeclaredStage, plan: StagePlan) -> Time {
    if plan.waves == 0 { Time::ZERO } else { round_trip(cluster) + wave(cluster, stage).scaled(plan.waves.into()) }
}

pub(super) fn longest_wave(cluster: &Cluster, app: AppId) -> Time {
    cluster[app].declared.stages.iter().map(|stage| wave(cluster, stage)).max().unwrap_or_default()
}

/// The MB that each of the stage's containers takes.
pub(super) fn slot(cluster: &Cluster, stage: &DeclaredStage) -> i64 {
    rounded(cluster, stage.size).memory().max(1)
}

/// A task is collected at the next call, and reported at the next heartbeat after its end.
fn wave(cluster: &Cluster, stage: &DeclaredStage) -> Time {
    stage.task_time + round_trip(cluster)
}

fn round_trip(cluster: &Cluster) -> Time {
    if cluster.is_textbook { Time::ZERO } else { cluster.settings.node_interval + cluster.settings.am_interval }
}

/// The fewest containers for each number of waves, as far as the cluster has room.
fn choices(cluster: &Cluster, stage: &DeclaredStage) -> Vec<StagePlan> {
    if stage.tasks == 0 {
        return vec![StagePlan { containers: 0, waves: 0 }];
    }
    let (tasks, slot) = (stage.tasks, slot(cluster, stage));
    let slots: i64 = cluster.nodes.live().map(|node| node.total.memory() / slot).sum();
    let with = |containers: u32| StagePlan { containers, waves: tasks.div_ceil(containers) };
    let one_wave_fewer = |plan: &StagePlan| (plan.waves > 1).then(|| with(tasks.div_ceil(plan.waves - 1)));
    std::iter::successors(Some(with(1)), one_wave_fewer)
        .take_while(|plan| i64::from(plan.containers) <= slots)
        .collect()
}
