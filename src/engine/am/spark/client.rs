//! What is done before an application runs: `spark-submit`'s check of its sizes, and an estimate of its work.

use crate::engine::model::Time;
use crate::engine::scheduler::DeclaredStage;
use crate::engine::spec::spark::{EXECUTOR_KEY, SparkSpec, SparkStage};
use crate::engine::trace::spark::{ClientRefusal, RefusedContainer};

/// It looks only at memory, and at the cluster's `maximum` allocation in MB, not at the queue's.
///
/// Spark: `Client#verifyClusterResources`
pub(crate) fn client_refusal(job: &SparkSpec, maximum: i64) -> Option<ClientRefusal> {
    let am = if job.is_cluster_mode { RefusedContainer::Driver } else { RefusedContainer::Am };
    let containers = [(RefusedContainer::Executor, job.executor_memory), (am, job.am_memory)];
    let (container, memory) = containers.into_iter().find(|(_, memory)| memory.total() > maximum)?;
    Some(ClientRefusal { container, memory, maximum })
}

/// A scheduler sees executors and not tasks: as many as the job wants at most, each for as long as the job then takes.
pub(super) fn declared_executors(job: &SparkSpec) -> DeclaredStage {
    let most_needed = job.stages.iter().map(|stage| job.executors_needed(stage.tasks)).max().unwrap_or(0);
    let executors =
        job.dynamic.map_or(job.executors, |dynamic| most_needed.clamp(job.executors, dynamic.max_executors));
    let slots = u64::from(executors.max(1)) * u64::from(job.slots_per_executor());
    let takes = |stage: &SparkStage| {
        let waves = u64::from(stage.tasks).div_ceil(slots);
        stage.pause + stage.durations.iter().max().map_or(Time::ZERO, |longest| longest.scaled(waves as f64))
    };
    DeclaredStage {
        tasks: executors,
        size: job.executor_size(),
        task_time: job.stages.iter().fold(job.idle, |sum, stage| sum + takes(stage)),
        request_ids: EXECUTOR_KEY.id..EXECUTOR_KEY.id + 1,
    }
}
