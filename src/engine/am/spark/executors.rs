//! The executors that a driver has, and the tasks that run in their slots.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::model::{ContainerId, Time, VecMap};
use crate::engine::spec::spark::DynamicAllocation;
use crate::engine::trace::spark::ExecutorId;

#[derive(Clone, Copy, Debug)]
pub(super) struct Executor {
    pub id: ExecutorId,
    /// Its node's.
    pub speed: f64,
    pub busy_slots: u32,
    /// When it started, or its last task ended.
    pub last_active: Time,
    pub has_cached_data: bool,
}

impl Executor {
    /// Spark: `ExecutorMonitor.Tracker#updateTimeout`
    pub fn idle_timeout(&self, dynamic: &DynamicAllocation) -> Time {
        dynamic.idle_timeout.max(if self.has_cached_data { dynamic.cached_idle_timeout } else { Time::ZERO })
    }

    pub fn times_out_at(&self, dynamic: &DynamicAllocation) -> Time {
        if self.busy_slots > 0 { Time::NEVER } else { self.last_active + self.idle_timeout(dynamic) }
    }
}

/// They are ordered by when they end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct RunningTask {
    ends: Time,
    /// Its number within the stage, from 0.
    task: u32,
    started: Time,
    executor: ContainerId,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Executors {
    all: VecMap<ContainerId, Executor>,
    tasks: BinaryHeap<Reverse<RunningTask>>,
}

impl Executors {
    pub fn count(&self) -> u32 {
        self.all.len() as u32
    }

    pub fn get(&self, container: ContainerId) -> Option<&Executor> {
        self.all.get(&container)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Executor> + Clone {
        self.all.values()
    }

    pub fn idle(&self) -> impl Iterator<Item = &Executor> + Clone {
        self.iter().filter(|executor| executor.busy_slots == 0)
    }

    pub fn add(&mut self, id: ExecutorId, speed: f64, now: Time) {
        self.all.insert(id.container, Executor { id, speed, busy_slots: 0, last_active: now, has_cached_data: false });
    }

    /// Gives the tasks that were running in them.
    pub fn remove(&mut self, containers: impl Iterator<Item = ContainerId>) -> Vec<u32> {
        let busy = containers.filter_map(|container| self.all.remove(&container)).filter(|gone| gone.busy_slots > 0);
        if busy.count() == 0 {
            return Vec::new();
        }
        let mut lost = Vec::new();
        self.tasks.retain(|Reverse(running)| {
            let survives = self.all.contains_key(&running.executor);
            lost.extend((!survives).then_some(running.task));
            survives
        });
        lost
    }

    pub fn running_tasks(&self) -> u32 {
        self.tasks.len() as u32
    }

    pub fn next_task_end(&self) -> Time {
        self.tasks.peek().map_or(Time::NEVER, |Reverse(task)| task.ends)
    }

    pub fn oldest_task_start(&self) -> Option<Time> {
        self.tasks.iter().map(|Reverse(task)| task.started).min()
    }

    /// `duration` is its time on a usual node.
    pub fn start_task(&mut self, container: ContainerId, task: u32, duration: Time, now: Time) {
        if let Some(executor) = self.all.get_mut(&container) {
            executor.busy_slots += 1;
            let ends = now + duration.scaled(1.0 / executor.speed);
            self.tasks.push(Reverse(RunningTask { ends, task, started: now, executor: container }));
        }
    }

    /// Ends the task that is next to end, and gives the executor in which that frees a slot.
    pub fn finish_task(&mut self, leaves_cached_data: bool) -> Option<ContainerId> {
        let Reverse(task) = self.tasks.pop()?;
        let executor = self.all.get_mut(&task.executor)?;
        executor.busy_slots -= 1;
        executor.last_active = task.ends;
        executor.has_cached_data |= leaves_cached_data;
        Some(task.executor)
    }
}
