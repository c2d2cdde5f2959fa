//! Where a MapReduce or Spark job stands, in a few sentences.

use super::mapreduce;
use crate::engine::model::{Message, Time};
use crate::engine::sim::{JobStatus, MapReduceStatus, SparkPhase, SparkStatus, WhyKept, WhyNoMore};
use crate::engine::spec::Work;
use crate::engine::spec::mapreduce::MapReduceSpec;
use crate::message;

/// The first sums it up. All are as its ApplicationMaster knew it at its last heartbeat.
pub fn job_status(app: &str, status: &JobStatus, work: &Work) -> Vec<Message> {
    match (status, work) {
        (JobStatus::MapReduce(status), Work::MapReduce(job)) => of_mapreduce(app, status, job),
        (JobStatus::Spark(status), _) => of_spark(app, status),
        _ => Vec::new(),
    }
}

fn of_mapreduce(app: &str, status: &MapReduceStatus, job: &MapReduceSpec) -> Vec<Message> {
    let MapReduceStatus { maps, reduces, .. } = status;
    let mut lines = vec![message!(
        "job-status-tasks",
        app = app,
        maps = maps.done,
        all_maps = maps.total,
        reduces = reduces.done,
        all_reduces = reduces.total
    )];
    let held_back = |hold| message!("job-status-held-back", count = reduces.held_back, reason = mapreduce::hold(hold, job));
    lines.extend(status.hold.map(held_back));
    if status.waiting_reducers > 0 {
        lines.push(message!("job-status-waiting-reduces", count = status.waiting_reducers));
    }
    lines
}

fn of_spark(app: &str, status: &SparkStatus) -> Vec<Message> {
    let mut lines = vec![message!("job-status-executors", app = app, has = status.running, wanted = status.wanted)];
    lines.extend(match status.phase {
        SparkPhase::AwaitsExecutors { needed, until } => Some(message!("job-status-awaits", needed = needed, until = until)),
        SparkPhase::Paused { stage, until } => Some(message!("job-status-paused", stage = stage, until = until)),
        SparkPhase::Stage(stage) => {
            Some(message!("job-status-stage", stage = stage, running = status.tasks_running, waiting = status.tasks_waiting))
        }
        SparkPhase::Idle { .. } => Some(message!("job-status-idle")),
        SparkPhase::AwaitsAm | SparkPhase::Finished => None,
    });
    if status.tasks_waiting > 0 {
        lines.extend(match status.why_no_more {
            WhyNoMore::Fixed => Some(message!("job-no-more-fixed")),
            WhyNoMore::Need => Some(message!("job-no-more-need")),
            WhyNoMore::Maximum => Some(message!("job-no-more-maximum")),
            WhyNoMore::RampingUp { next } => Some(message!("job-no-more-yet", at = next)),
            WhyNoMore::NoBacklog => None,
        });
    }
    let has_begun = !matches!(status.phase, SparkPhase::AwaitsExecutors { .. });
    let kept = status.why_kept.filter(|_| has_begun).map(why_kept);
    lines.extend(kept.map(|reason| message!("job-status-kept", count = status.idle, reason = reason)));
    lines
}

/// A clause.
pub(crate) fn why_kept(why: WhyKept) -> Message {
    match why {
        WhyKept::Fixed => message!("job-kept-fixed"),
        WhyKept::Minimum { executors } => message!("job-kept-minimum", count = executors),
        WhyKept::Need => message!("job-kept-need"),
        WhyKept::CachedData { timeout: Time::NEVER, .. } => message!("job-kept-cached"),
        WhyKept::Timeout { timeout, .. } | WhyKept::CachedData { timeout, .. } => {
            message!("job-kept-timeout", timeout = timeout)
        }
    }
}
