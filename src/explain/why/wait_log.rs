//! How long each application of a run waits: for its first task, and between its later containers.

use super::{Leftovers, Start};
use crate::engine::model::{AppId, RequestKey, Time, VecMap};
use crate::engine::sim::{RunEnd, Simulation};
use crate::engine::trace::Step;

/// A time in which an application asks and is allocated nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub since: Time,
    pub length: Time,
}

pub(super) struct AppLog {
    pub start: Start,
    /// The longest before its first task's container, and the longest after it.
    pub early_gap: Gap,
    pub later_gap: Gap,
    pub has_ended: bool,
    requests: VecMap<RequestKey, u32>,
    asking_since: Option<Time>,
}

/// The applications that were accepted.
#[derive(Default)]
pub(super) struct WaitLog(VecMap<AppId, AppLog>);

impl WaitLog {
    pub fn apps(&self) -> impl Iterator<Item = &AppLog> {
        self.0.values()
    }

    pub fn see(&mut self, step: &Step, now: Time) {
        let app = match *step {
            Step::Accepted { app, .. } => {
                self.0.insert(app, AppLog::new(app, now));
                return;
            }
            Step::Asked { app, .. } | Step::Finished { app, .. } | Step::Restarted { app, .. } => app,
            Step::RequestReturned { container, .. } | Step::Allocated { container, .. } => container.app,
            _ => return,
        };
        if let Some(log) = self.0.get_mut(&app) {
            log.see(step, now);
        }
    }

    /// The run has ended.
    pub fn close(&mut self, end: Time) {
        for log in self.0.values_mut().filter(|log| !log.has_ended) {
            log.end_gap(end);
            log.start.end = log.start.task_allocated.unwrap_or(end);
        }
    }

    /// `run` has ended.
    pub fn leftovers(&self, run: &Simulation) -> Leftovers {
        let mut left = Leftovers { warning: run.end().and_then(RunEnd::warning), ..Leftovers::default() };
        for (index, spec) in run.scenario().apps.iter().enumerate() {
            let list = match self.0.get(&AppId(index)) {
                None if index >= run.names().apps.len() => &mut left.not_submitted,
                None => &mut left.rejected,
                Some(log) if log.has_ended => continue,
                Some(log) if log.start.task_allocated.is_none() => &mut left.not_started,
                Some(_) => &mut left.not_finished,
            };
            list.push(spec.name.clone());
        }
        left
    }
}

impl AppLog {
    fn new(app: AppId, submitted: Time) -> Self {
        Self {
            start: Start {
                app,
                submitted,
                am_allocated: None,
                tasks_asked: None,
                task_allocated: None,
                end: submitted,
            },
            early_gap: Gap::default(),
            later_gap: Gap::default(),
            has_ended: false,
            requests: VecMap::new(),
            asking_since: None,
        }
    }

    /// The wait of the results table: from submission to the first task's container.
    pub fn first_wait(&self) -> Time {
        self.start.end - self.start.submitted
    }

    fn see(&mut self, step: &Step, now: Time) {
        match *step {
            Step::Asked { key, count, .. } => {
                if key != RequestKey::AM && count > 0 {
                    self.start.tasks_asked.get_or_insert(now);
                }
                self.requests.insert(key, count);
            }
            Step::RequestReturned { key, .. } => *self.requests.entry(key).or_default() += 1,
            Step::Allocated { key, .. } => {
                self.end_gap(now);
                if key == RequestKey::AM {
                    self.start.am_allocated.get_or_insert(now);
                } else {
                    self.start.end = *self.start.task_allocated.get_or_insert(now);
                }
                if let Some(count) = self.requests.get_mut(&key) {
                    *count = count.saturating_sub(1);
                }
            }
            Step::Restarted { .. } => self.requests.clear(),
            Step::Finished { .. } => {
                self.requests.clear();
                self.has_ended = true;
                self.start.end = self.start.task_allocated.unwrap_or(now);
            }
            _ => {}
        }
        self.requests.retain(|_, count| *count > 0);
        if self.requests.is_empty() {
            self.end_gap(now);
        } else {
            self.asking_since.get_or_insert(now);
        }
    }

    fn end_gap(&mut self, now: Time) {
        let Some(since) = self.asking_since.take() else { return };
        let longest = if self.start.task_allocated.is_none() { &mut self.early_gap } else { &mut self.later_gap };
        if now - since > longest.length {
            *longest = Gap { since, length: now - since };
        }
    }
}
