//! The tasks that run and that have finished, and what follows when one ends. Hadoop: `JobImpl` and `TaskImpl`

use std::collections::VecDeque;

use super::{MapReduceAm, report};
use crate::engine::am::{AmContext, AmTimer, Launch};
use crate::engine::model::{ContainerId, ContainerMap, CowVec, Label, NodeId, Role, SharedSort, Time, VecMap};
use crate::engine::scheduler::{Cluster, Container};
use crate::engine::trace::Ending;
use crate::engine::trace::mapreduce::MapReduceStep;
use crate::engine::trace::models::TaskAttempt;

/// The tasks whose containers it has not heard to have ended. Hadoop: `RMContainerAllocator.AssignedRequests`
#[derive(Clone, Debug, Default)]
pub(super) struct Running {
    tasks: ContainerMap<RunningTask>,
    pub maps: u32,
    pub reduces: u32,
    /// The reducers that cannot go on until the maps are done.
    pub waiting_reducers: u32,
    started: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct RunningTask {
    pub label: Label,
    pub node: NodeId,
    serial: u64,
    /// When a reducer could begin to reduce, and when it will end. That is never for a map and for one that waits.
    work: AmTimer,
    /// It has been told to stop, and is asked for again already.
    pub is_killed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Finished {
    pub maps: u32,
    /// Each finished map, with the node that has its output. `None` once that is lost.
    outputs: CowVec<Option<(u32, NodeId)>>,
    pub reduces: u32,
    reduce_numbers: CowVec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Retry {
    label: Label,
    is_after_lost_node: bool,
}

impl RunningTask {
    fn waits_for_maps(&self) -> bool {
        self.label.role == Role::Reduce && self.work.due == Time::NEVER && !self.is_killed
    }
}

impl Running {
    pub fn start(&mut self, container: &Container, label: Label, now: Time, ends: Time) {
        self.started += 1;
        let work = AmTimer { began: now, due: ends };
        let task = RunningTask { label, node: container.node, serial: self.started, work, is_killed: false };
        *self.count_of(label.role) += 1;
        self.waiting_reducers += u32::from(task.waits_for_maps());
        self.tasks.insert(container.id, task);
    }

    pub fn newest_first(&self, is_wanted: impl Fn(&RunningTask) -> bool) -> Vec<(ContainerId, RunningTask)> {
        let mut tasks: Vec<_> =
            self.tasks.iter().map(|(&id, &task)| (id, task)).filter(|it| is_wanted(&it.1)).collect();
        tasks.shared_sort_by_key(|(_, task)| u64::MAX - task.serial);
        tasks
    }

    /// The reducers that will end by themselves.
    pub fn reducer_timers(&self) -> impl Iterator<Item = AmTimer> {
        self.tasks.values().filter(|task| !task.is_killed && task.work.due < Time::NEVER).map(|task| task.work)
    }

    fn remove(&mut self, container: ContainerId) -> Option<RunningTask> {
        let task = self.tasks.remove(&container)?;
        *self.count_of(task.label.role) -= 1;
        self.waiting_reducers -= u32::from(task.waits_for_maps());
        Some(task)
    }

    fn count_of(&mut self, role: Role) -> &mut u32 {
        if role == Role::Map { &mut self.maps } else { &mut self.reduces }
    }
}

impl Finished {
    /// For each map, whether it has yet to finish.
    pub fn unfinished_maps(&self, total: u32) -> Vec<bool> {
        unfinished(total, self.outputs.iter().flatten().map(|&(map, _)| map))
    }

    pub fn unfinished_reduces(&self, total: u32) -> VecDeque<u32> {
        let is_unfinished = unfinished(total, self.reduce_numbers.iter().copied());
        (0..total).filter(|&reduce| is_unfinished[reduce as usize]).collect()
    }

    /// Keeps only the counts.
    pub fn shrink(&mut self) {
        (self.outputs, self.reduce_numbers) = Default::default();
    }

    fn add(&mut self, task: RunningTask) {
        if task.label.role == Role::Map {
            self.maps += 1;
            self.outputs.push(Some((task.label.number - 1, task.node)));
        } else {
            self.reduces += 1;
            self.reduce_numbers.push(task.label.number - 1);
        }
    }
}

fn unfinished(total: u32, finished: impl Iterator<Item = u32>) -> Vec<bool> {
    let mut is_unfinished = vec![true; total as usize];
    finished.for_each(|task| is_unfinished[task as usize] = false);
    is_unfinished
}

pub(super) fn lost_nodes(cluster: &Cluster) -> usize {
    cluster.nodes.all().len() - cluster.nodes.count()
}

impl MapReduceAm {
    /// A task that is preempted or lost runs again, however often. Only failures count against it.
    ///
    /// Hadoop: `RMContainerAllocator#processFinishedContainer` and `#handleUpdatedNodes`
    pub(super) fn note_endings(&mut self, completed: &[(ContainerId, Ending)], context: &mut AmContext) {
        for &(container, how) in completed {
            let Some(task) = self.attempt.running.remove(container).filter(|task| !task.is_killed) else { continue };
            if how == Ending::Done {
                self.finished.add(task);
                continue;
            }
            if let Ending::Failed { .. } = how {
                let attempt = TaskAttempt { container, node: task.node, task: task.label.number - 1 };
                self.attempt.failed_maps.insert(attempt.task);
                self.attempt.failures.task_failed(0, attempt, context);
            }
            self.attempt.retries.push(Retry { label: task.label, is_after_lost_node: context.cluster[task.node].lost });
        }
        self.attempt.failures.update_blacklist(&mut self.blacklist, context.cluster);
        let lost_nodes = lost_nodes(context.cluster);
        if std::mem::replace(&mut self.lost_nodes, lost_nodes) < lost_nodes && self.finished.reduces < self.spec.reduces
        {
            self.rerun_lost_maps(context);
        }
    }

    /// A map's output is on its node's disk, and not in HDFS. Hadoop: `JobImpl#actOnUnusableNode`
    fn rerun_lost_maps(&mut self, context: &mut AmContext) {
        let mut by_node: VecMap<NodeId, u32> = VecMap::new();
        for index in 0..self.finished.outputs.len() {
            if let Some((map, node)) = self.finished.outputs[index].filter(|&(_, node)| context.cluster[node].lost) {
                self.finished.outputs[index] = None;
                self.finished.maps -= 1;
                *by_node.entry(node).or_default() += 1;
                let label = Label { role: Role::Map, number: map + 1 };
                self.attempt.retries.push(Retry { label, is_after_lost_node: true });
            }
        }
        for (node, maps) in by_node {
            report(context, MapReduceStep::OutputLost { app: self.app, node, maps });
        }
    }

    /// With the last map's output, the reducers that have waited can do their work.
    pub(super) fn continue_reducers(&mut self, context: &mut AmContext) -> Vec<Launch> {
        let waiting_reducers = self.attempt.running.waiting_reducers;
        if self.maps_left() > 0 || waiting_reducers == 0 {
            return Vec::new();
        }
        report(context, MapReduceStep::MapsDone { app: self.app, waiting_reducers });
        let (now, running) = (context.cluster.now, &mut self.attempt.running);
        running.waiting_reducers = 0;
        let waiting = running.newest_first(RunningTask::waits_for_maps);
        let go_on = |(container, task): (ContainerId, RunningTask)| {
            let work = AmTimer { began: now, due: now + self.spec.reduce_duration(task.label.number - 1) };
            running.tasks.insert(container, RunningTask { work, ..task });
            Launch::Until(container, Some(task.label), work.due)
        };
        waiting.into_iter().map(go_on).collect()
    }

    /// What the scenario's `release` does. Hadoop: `mapred job -kill-task`
    pub(super) fn kill_newest_tasks(&mut self, context: &mut AmContext) -> Vec<Launch> {
        let count = std::mem::take(&mut self.tasks_to_kill) as usize;
        if count == 0 {
            return Vec::new();
        }
        let newest = self.attempt.running.newest_first(|task| !task.is_killed);
        let kill = |(container, task): (ContainerId, RunningTask)| {
            report(context, MapReduceStep::TaskKilled { container, node: task.node, label: task.label });
            self.kill(container)
        };
        newest.into_iter().take(count).map(kill).collect()
    }

    pub(super) fn kill(&mut self, container: ContainerId) -> Launch {
        let running = &mut self.attempt.running;
        if let Some(task) = running.tasks.get_mut(&container) {
            running.waiting_reducers -= u32::from(task.waits_for_maps());
            task.is_killed = true;
            self.attempt.retries.push(Retry { label: task.label, is_after_lost_node: false });
        }
        Launch::Stop(container)
    }

    /// Hadoop: `TaskImpl#addAndScheduleAttempt`
    pub(super) fn request_retries(&mut self, context: &mut AmContext) {
        let mut retries = std::mem::take(&mut self.attempt.retries);
        self.attempt.has_retried = !retries.is_empty();
        retries.shared_sort_by_key(|retry| retry.label.number);
        for Retry { label, is_after_lost_node } in retries {
            let task = label.number - 1;
            if label.role == Role::Reduce {
                self.attempt.pending_reduces.push_back(task);
            } else if self.accepts(Role::Map, context) {
                let is_rerun = is_after_lost_node || self.attempt.failed_maps.contains(&task);
                self.waiting_maps.request_again(task, is_rerun, context.cluster.now, &mut self.attempt.table);
            }
        }
    }
}
