//! The sentences for the steps of a Spark application.

use super::Subject;
use crate::engine::model::{AppId, Arg, ContainerId, ContainerMemory, LONGEST_RUN, Message, NodeId, RequestKey};
use crate::engine::sim::Simulation;
use crate::engine::spec::Work;
use crate::engine::spec::spark::SparkSpec;
use crate::engine::trace::spark::{ClientRefusal, ExecutorId, RefusedContainer, SparkStep, TargetCap};
use crate::engine::trace::{Ending, Step};
use crate::message;

/// "3,072 MB + 384 MB overhead, rounded up to 4,096 MB". `rounded` is the container's memory, in MB.
pub fn memory_sum(memory: ContainerMemory, rounded: i64) -> Message {
    let mut terms = message!("spark-sum", heap = megabytes(memory.heap), overhead = megabytes(memory.overhead));
    for (id, size) in [("spark-sum-pyspark", memory.pyspark), ("spark-sum-off-heap", memory.off_heap)] {
        if size > 0 {
            terms = message!(id, terms = terms, size = megabytes(size));
        }
    }
    if rounded > memory.total() {
        message!("spark-sum-rounded", terms = terms, total = megabytes(rounded))
    } else {
        message!("spark-sum-exact", terms = terms, total = megabytes(memory.total()))
    }
}

/// "3,072 MB". A sum in GB would hide the terms that decide it.
pub fn megabytes(size: i64) -> String {
    let mut text = size.to_string();
    let first_digit = usize::from(size < 0);
    for comma in (first_digit + 1..=text.len().saturating_sub(3)).rev().step_by(3) {
        text.insert(comma, ',');
    }
    text + " MB"
}

/// A clause, to follow "etl is rejected: ".
pub(super) fn refusal(refusal: ClientRefusal) -> Message {
    let id = match refusal.container {
        RefusedContainer::Executor => "spark-executor-too-large",
        RefusedContainer::Driver => "spark-driver-too-large",
        RefusedContainer::Am => "spark-am-too-large",
    };
    message!(id, sum = memory_sum(refusal.memory, 0), maximum = megabytes(refusal.maximum))
}

/// What is said instead of the usual sentence, where a step that every application has is a Spark application's.
pub(super) fn shared_step(step: &Step, run: &Simulation) -> Option<Message> {
    let (Step::Asked { app, .. } | Step::Restarted { app, .. }) = *step else { return None };
    let job = job_of(app, run)?;
    let sentence = match *step {
        Step::Asked { key: RequestKey::AM, size, .. } => {
            let id = if job.is_cluster_mode { "spark-asked-driver" } else { "spark-asked-am" };
            message!(id, sum = memory_sum(job.am_memory, size.memory()), size = Arg::Memory(size.memory()))
        }
        Step::Asked { count: 0, .. } => message!("spark-asked-none"),
        Step::Asked { count, asked, size, .. } => message!(
            if size.vcores() < asked.vcores() { "spark-asked-fewer-vcores" } else { "spark-asked" },
            count = count,
            cores = asked.vcores(),
            memory = Arg::Memory(job.executor_memory.heap),
            sum = memory_sum(job.executor_memory, size.memory()),
            size = Arg::Memory(size.memory()),
        ),
        Step::Restarted { attempt, .. } => {
            message!(if job.is_cluster_mode { "spark-lost-driver" } else { "spark-lost-am" }, attempt = attempt)
        }
        _ => return None,
    };
    Some(sentence.with("app", run.names().app(app)))
}

pub(super) fn step(step: &SparkStep, run: &Simulation) -> Message {
    let (app, place) = about(step);
    let job = job_of(app, run);
    let mut sentence = match *step {
        SparkStep::Waits { needed, wanted, wait, .. } => {
            message!("spark-waits", needed = needed, wanted = wanted, wait = wait)
        }
        SparkStep::Ready { executors, needed, wanted, .. } => {
            let id = if executors >= needed { "spark-ready" } else { "spark-waited-enough" };
            message!(id, executors = executors, wanted = wanted)
        }
        SparkStep::ExecutorStarted { executor, slots, executors, wanted } => {
            let number = executor.number;
            message!("spark-executor-started", executor = number, slots = slots, executors = executors, wanted = wanted)
        }
        SparkStep::ContainerUnneeded { wanted, .. } => message!("spark-container-unneeded", wanted = wanted),
        SparkStep::ExecutorLost { executor, how, tasks } => {
            let id = match how {
                Ending::Preempted => "spark-executor-preempted",
                Ending::Released => "spark-executor-killed",
                _ => "spark-executor-lost",
            };
            message!(id, executor = executor.number, tasks = tasks)
        }
        SparkStep::ExecutorTimedOut { executor, timeout } => {
            message!("spark-executor-timed-out", executor = executor.number, timeout = timeout)
        }

        SparkStep::StageStarted { stage, tasks, executors: 0, .. } => {
            message!("spark-stage-without-executors", stage = stage, tasks = tasks)
        }
        SparkStep::StageStarted { stage, tasks, executors, slots, .. } => {
            message!("spark-stage-started", stage = stage, tasks = tasks, executors = executors, slots = slots)
        }
        SparkStep::StageFinished { stage, took, .. } => message!("spark-stage-finished", stage = stage, took = took),
        SparkStep::SessionIdle { lasts, executors, .. } => {
            let how_long =
                if lasts > LONGEST_RUN { message!("spark-for-good") } else { message!("spark-for", lasts = lasts) };
            let is_dynamic = job.is_some_and(|job| job.dynamic.is_some());
            message!(
                if is_dynamic { "spark-idle-dynamic" } else { "spark-idle" },
                long = how_long,
                executors = executors
            )
        }

        SparkStep::TargetRaised { from, to, waiting, cap, .. } => {
            let id = match cap {
                None => "spark-target-raised",
                Some(TargetCap::Need) => "spark-target-raised-to-need",
                Some(TargetCap::Maximum) => "spark-target-raised-to-maximum",
            };
            message!(id, from = from, to = to, waiting = waiting)
        }
        SparkStep::TargetLowered { from, to, tasks, needed, .. } => {
            let id = if to > needed { "spark-target-lowered-to-minimum" } else { "spark-target-lowered" };
            message!(id, from = from, to = to, tasks = tasks)
        }

        SparkStep::DriverRestarted { tasks, .. } => message!("spark-driver-restarted", tasks = tasks),
        SparkStep::DriverSurvived { tasks, .. } => message!("spark-driver-survived", tasks = tasks),
    };
    if let Some((_, node)) = place {
        sentence = sentence.with("node", run.names().node(node));
    }
    sentence.with("app", run.names().app(app))
}

pub(super) fn subject(step: &SparkStep) -> Subject {
    let (app, place) = about(step);
    let (container, node) = place.unzip();
    Subject { app: Some(app), container, node, queue: None }
}

fn about(step: &SparkStep) -> (AppId, Option<(ContainerId, NodeId)>) {
    match *step {
        SparkStep::ExecutorStarted { executor: ExecutorId { container, node, .. }, .. }
        | SparkStep::ExecutorLost { executor: ExecutorId { container, node, .. }, .. }
        | SparkStep::ExecutorTimedOut { executor: ExecutorId { container, node, .. }, .. }
        | SparkStep::ContainerUnneeded { container, node, .. } => (container.app, Some((container, node))),
        SparkStep::Waits { app, .. }
        | SparkStep::Ready { app, .. }
        | SparkStep::StageStarted { app, .. }
        | SparkStep::StageFinished { app, .. }
        | SparkStep::SessionIdle { app, .. }
        | SparkStep::TargetRaised { app, .. }
        | SparkStep::TargetLowered { app, .. }
        | SparkStep::DriverRestarted { app, .. }
        | SparkStep::DriverSurvived { app, .. } => (app, None),
    }
}

fn job_of(app: AppId, run: &Simulation) -> Option<&SparkSpec> {
    if let Work::Spark(job) = &run.scenario().apps[app.0].work { Some(job) } else { None }
}
