//! One attempt at a task, as it progresses on its node.

use std::rc::Rc;

use crate::engine::model::{Locality, Name, Resource, Time};
use crate::engine::spec::TaskGroup;
use crate::engine::trace::models::TaskAttempt;

/// The part of its work after which a faulty node fails a task.
const FAILS_AT: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Execution {
    pub attempt: TaskAttempt,
    pub spec: Rc<TaskGroup>,
    /// `None` for a task without data.
    pub near_data: Option<Locality>,
    /// Of its container.
    pub size: Resource,
    pub started: Time,
    /// How long it takes here with all the CPU that it wants.
    pub takes: Time,
    /// The part of that CPU that it gets.
    pub pace: f64,
    /// When it was stopped before its end; and with what exit code, if its node did that.
    pub stopped: Option<(Time, Option<i32>)>,
    /// Whether its faulty node is going to fail it.
    pub(super) will_fail: bool,
    /// When the memory monitor last looked at it.
    pub(super) polled: Option<Time>,
    /// Since when it has been over its memory limit without a poll seeing that.
    pub(super) over_since: Option<Time>,
    /// The part of its work that was done when its pace last changed, and when that was.
    pace_changed: (f64, Time),
}

impl Execution {
    pub(super) fn new(
        attempt: TaskAttempt,
        spec: Rc<TaskGroup>,
        near_data: Option<Locality>,
        size: Resource,
        started: Time,
        takes: Time,
    ) -> Self {
        Self {
            attempt,
            spec,
            near_data,
            size,
            started,
            takes,
            pace: 1.0,
            stopped: None,
            will_fail: false,
            polled: None,
            over_since: None,
            pace_changed: (0.0, started),
        }
    }

    /// The part of its work that is done, from 0 to 1.
    pub fn done(&self, now: Time) -> f64 {
        let (done, since) = self.pace_changed;
        match self.stopped {
            Some(_) => done,
            None if now >= self.ends() => self.goal(),
            None => done + (now - since).seconds() * self.pace / self.takes.seconds(),
        }
    }

    /// When it ends if its pace stays as it is.
    pub fn ends(&self) -> Time {
        let (done, since) = self.pace_changed;
        self.stopped.map_or_else(|| since + self.takes.scaled((self.goal() - done) / self.pace), |(time, _)| time)
    }

    /// The hosts and racks that have its data.
    pub fn data(&self) -> &[Name] {
        let near = &self.spec.near;
        near.get(self.attempt.task as usize % near.len().max(1)).map_or(&[], Vec::as_slice)
    }

    /// The exit code, if its node has ended it.
    pub fn exit(&self) -> Option<i32> {
        self.stopped?.1
    }

    /// Whether anything but time can happen to it.
    pub(super) fn needs_monitor(&self) -> bool {
        self.will_fail || self.spec.traits.cores.is_some() || !self.spec.traits.uses.is_empty()
    }

    pub(super) fn set_pace(&mut self, now: Time, pace: f64) {
        (self.pace_changed, self.pace) = ((self.done(now), now), pace);
    }

    pub(super) fn stop(&mut self, now: Time, exit: Option<i32>) {
        self.pace_changed = (self.done(now), now);
        (self.stopped, self.will_fail) = (Some((now, exit)), false);
    }

    fn goal(&self) -> f64 {
        if self.will_fail { FAILS_AT } else { 1.0 }
    }
}
