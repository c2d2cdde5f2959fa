//! How a run did, in numbers. They count memory, the one resource that all three schedulers count.

use std::rc::Rc;

use super::Effort;
use crate::engine::model::{Locality, Name, Time, VecSet};
use crate::engine::sim::{EndCause, RunEnd};
use crate::engine::spec::AppSpec;
use crate::engine::trace::{Ending, Outcome};
use crate::explain::fairness::Mean;
use crate::explain::{AppOutcome, AppRecord, ContainerRecord, History};

const MB_PER_GB: f64 = 1024.0;

/// Times are in seconds, and parts run from 0 to 1. `None` is a number that the run gives no ground for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metrics {
    /// `None` for a run that goes on.
    pub end: Option<RunEnd>,
    /// Every application of the scenario, by id.
    pub apps: Vec<AppMetrics>,
    pub succeeded: usize,
    /// These four count only as far as the run went. [`Metrics::waits_are_complete`] and [`Metrics::is_complete`] say if that is all.
    pub mean_wait: Option<f64>,
    pub longest_wait: Option<f64>,
    pub mean_finish: Option<f64>,
    /// When the last application succeeded.
    pub last_finish: Option<f64>,
    /// The part of the cluster's memory that containers held, from the first submission to the last application's end.
    pub utilisation: Option<f64>,
    /// Jain's index of how much of its due each application holds, averaged over the time of contest.
    pub fairness: Option<f64>,
    pub locality: Option<f64>,
    pub lost_work: f64,
    /// GB × seconds that stood free on reserved nodes.
    pub idle_held: f64,
    /// From its start to the report of its end, over the tasks that succeeded.
    pub task_time: Option<f64>,
    pub failed_tasks: usize,
    pub copies: usize,
    /// GB × seconds held by attempts that failed or lost their race.
    pub wasted_work: f64,
    /// `None` if no application has a deadline.
    pub deadlines: Option<Deadlines>,
    pub effort: Effort,
}

/// Of the applications with a deadline. One that was admitted and never succeeded is late.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deadlines {
    pub on_time: usize,
    pub late: usize,
    pub refused: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AppMetrics {
    pub name: Name,
    pub outcome: AppOutcome,
    /// Whether the run ended before it had a container for a task.
    pub is_still_waiting: bool,
    /// From submission to its first task's container; without one, to its own end or the run's.
    pub wait: Option<f64>,
    /// From submission to success.
    pub finish: Option<f64>,
    /// The part of the cluster's memory that it held, from its submission to its end.
    pub utilisation: Option<f64>,
    /// How much of its due it held, averaged over the time of contest. Its due is an equal part of the cluster, or
    /// all that it wants if that is less. There is a contest while two or more want memory and one of them waits.
    pub fairness: Option<f64>,
    /// Of the tasks started that say where their data is, the part that ran on such a node.
    pub locality: Option<f64>,
    /// GB × seconds that its containers had held when they, or their ApplicationMaster, were preempted.
    pub lost_work: f64,
    /// `None` unless it is a Spark application.
    pub most_executors: Option<u32>,
}

/// What some containers add up to. Memory over time is in MB × seconds.
#[derive(Clone, Copy, Default)]
struct Tally {
    held: f64,
    lost: f64,
    wasted: f64,
    local: Mean,
    task_time: Mean,
}

impl Metrics {
    pub fn of(history: &History) -> Self {
        debug_assert!(history.recorders.usage);
        let (all, tallies) = tally(history);
        let end_of = |app: &AppRecord| app.finished.map_or(history.end, |(time, _)| time);
        let success = |app: &AppRecord| app.finished.filter(|end| end.1 == Outcome::Succeeded).map(|(time, _)| time);
        let part_of_cluster =
            |held: f64, from, to| Some(room(history, from, to)).filter(|room| *room > 0.0).map(|room| held / room);
        let measure = |app: &AppRecord| {
            let (own, since_submission) = (tallies[app.id.0], |time: Time| (time - app.submitted).seconds());
            AppMetrics {
                name: history.names.app(app.id).clone(),
                outcome: app.outcome(),
                is_still_waiting: !app.outcome().has_ended() && app.task_allocated.is_none(),
                wait: app.queue.map(|_| since_submission(app.task_allocated.unwrap_or(end_of(app)))),
                finish: success(app).map(since_submission),
                utilisation: app.queue.and_then(|_| part_of_cluster(own.held, app.submitted, end_of(app))),
                fairness: history.usage.fairness.part_of(app.id),
                locality: own.local.value(),
                lost_work: own.lost / MB_PER_GB,
                most_executors: app.executors.map(|executors| executors.most),
            }
        };
        let absent = |app: &Rc<AppSpec>| AppMetrics {
            name: app.name.clone(),
            outcome: AppOutcome::NotSubmitted,
            is_still_waiting: true,
            ..AppMetrics::default()
        };
        let apps: Vec<AppMetrics> =
            history.apps.iter().map(measure).chain(history.not_submitted.iter().map(absent)).collect();
        let accepted = || history.apps.iter().filter(|app| app.queue.is_some());
        let span = accepted().map(|app| app.submitted).min().zip(accepted().map(end_of).max());
        Self {
            end: history.run_end,
            succeeded: history.apps.iter().filter_map(success).count(),
            mean_wait: Mean::of(apps.iter().filter_map(|app| app.wait)),
            longest_wait: apps.iter().filter_map(|app| app.wait).reduce(f64::max),
            mean_finish: Mean::of(apps.iter().filter_map(|app| app.finish)),
            last_finish: history.apps.iter().filter_map(success).max().map(Time::seconds),
            utilisation: span.and_then(|(from, to)| part_of_cluster(all.held, from, to)),
            fairness: history.usage.fairness.index(),
            locality: all.local.value(),
            lost_work: all.lost / MB_PER_GB,
            idle_held: history.usage.idle_held / MB_PER_GB,
            task_time: all.task_time.value(),
            failed_tasks: history.containers.iter().filter(|container| has_failed(container)).count(),
            copies: history.containers.iter().filter(|container| container.is_copy).count(),
            wasted_work: all.wasted / MB_PER_GB,
            deadlines: deadlines(history),
            effort: Effort::of(history),
            apps,
        }
    }

    /// How many applications have not ended, those that were never submitted included.
    pub fn unfinished(&self) -> usize {
        self.apps.iter().filter(|app| !app.outcome.has_ended()).count()
    }

    pub fn is_complete(&self) -> bool {
        self.unfinished() == 0
    }

    pub fn waits_are_complete(&self) -> bool {
        self.apps.iter().all(|app| !app.is_still_waiting)
    }

    /// The same, without the waits and finish times that the rest of the run would have changed.
    pub fn without_partial_times(mut self) -> Self {
        if !self.waits_are_complete() {
            (self.mean_wait, self.longest_wait) = (None, None);
        }
        if !self.is_complete() {
            (self.mean_finish, self.last_finish) = (None, None);
        }
        self
    }

    /// Whether both runs are complete, or both were cut at the same time.
    pub(super) fn ends_like(&self, other: &Self) -> bool {
        match (self.end.map(|end| end.cause), other.end.map(|end| end.cause)) {
            (Some(EndCause::Until(own)), Some(EndCause::Until(others))) => own == others,
            _ => self.is_complete() && other.is_complete(),
        }
    }
}

fn has_failed(container: &ContainerRecord) -> bool {
    matches!(container.ended, Some((_, Ending::Failed { .. })))
}

fn deadlines(history: &History) -> Option<Deadlines> {
    let mut counts = None::<Deadlines>;
    for (app, due) in history.apps.iter().filter_map(|app| Some((app, app.due?))) {
        let counts = counts.get_or_insert_default();
        match app.finished {
            _ if app.queue.is_none() => counts.refused += 1,
            Some((time, Outcome::Succeeded)) if time <= due => counts.on_time += 1,
            None if history.end <= due => {}
            _ => counts.late += 1,
        }
    }
    counts
}

/// The whole run's containers, and each application's.
fn tally(history: &History) -> (Tally, Vec<Tally>) {
    let attempt = |container: &ContainerRecord| (container.id.app, container.id.attempt);
    let ending = |container: &ContainerRecord| container.ended.map(|(_, how)| how);
    let preempted = history.containers.iter().filter(|container| ending(container) == Some(Ending::Preempted));
    let lost_attempts: VecSet<_> = preempted.filter(|container| container.is_am).map(attempt).collect();
    let (mut all, mut each) = (Tally::default(), vec![Tally::default(); history.apps.len()]);
    for container in history.containers.iter() {
        let end = container.ended.map_or(history.end, |(time, _)| time);
        let held = container.size.memory() as f64 * (end - container.allocated).seconds();
        let is_lost = match ending(container) {
            Some(Ending::AttemptEnded) => lost_attempts.contains(&attempt(container)),
            how => how == Some(Ending::Preempted),
        };
        for tally in [&mut all, &mut each[container.id.app.0]] {
            tally.held += held;
            tally.lost += if is_lost { held } else { 0.0 };
            tally.wasted += if container.has_lost_race || has_failed(container) { held } else { 0.0 };
            if let (Some((started, _)), Some(Ending::Done)) = (container.task, ending(container)) {
                tally.task_time.add((end - started).seconds(), 1.0);
            }
            if let Some((_, Some(nearness))) = container.task {
                tally.local.add(f64::from(nearness == Locality::Node), 1.0);
            }
        }
    }
    (all, each)
}

/// The MB × seconds that the cluster had between two times.
fn room(history: &History, from: Time, to: Time) -> f64 {
    let ends = history.usage.sizes.iter().skip(1).map(|&(time, _)| time).chain([Time::NEVER]);
    let within = |(&(start, memory), end): (&(Time, i64), Time)| {
        memory as f64 * (end.min(to) - start.max(from)).seconds().max(0.0)
    };
    history.usage.sizes.iter().zip(ends).map(within).sum()
}
