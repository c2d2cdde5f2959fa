//! What happens on a node between its heartbeats: tasks run at some pace, and may fail or be killed.

mod cpu;
mod execution;
mod memory;

pub use execution::Execution;

use super::{SimEvent, Simulation};
use crate::engine::am::Assignment;
use crate::engine::model::{ContainerId, Locality, NodeId, Time};
use crate::engine::scheduler::Container;
use crate::engine::spec::NodeTraits;
use crate::engine::trace::Step;
use crate::engine::trace::models::{EXIT_FAULT, ModelStep, TaskAttempt};

#[derive(Clone, Debug)]
pub(super) struct Worker {
    pub traits: NodeTraits,
    /// In the order started.
    pub runs: Vec<Run>,
    /// Before this time a heartbeat has nothing to report. Any change to a run resets it.
    pub quiet_until: Time,
    /// How many tasks it has started. Its failures are spread evenly over them.
    started: u32,
    /// When it is next looked at. Only a node on which a model has something to do ever is.
    next_watch: Option<Time>,
}

/// A container on its node.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub container: ContainerId,
    pub started: Time,
    pub ends: Time,
    /// Whether a heartbeat has reported it running.
    pub is_reported: bool,
    /// `None` for an ApplicationMaster.
    pub task: Option<Task>,
}

/// Nearly all tasks just take their time, and need no more than this until something happens to them.
#[derive(Clone, Debug)]
pub(super) enum Task {
    Plain { group: u32, task: u32, near_data: Option<Locality> },
    Followed(Box<Execution>),
}

impl Run {
    /// The exit code, if its node has ended it.
    pub fn exit(&self) -> Option<i32> {
        if let Some(Task::Followed(task)) = &self.task { task.exit() } else { None }
    }

    fn followed(&mut self) -> Option<(&mut Execution, &mut Time)> {
        if let Some(Task::Followed(task)) = &mut self.task { Some((task, &mut self.ends)) } else { None }
    }
}

impl Worker {
    pub fn new(traits: NodeTraits) -> Self {
        Self { traits, runs: Vec::new(), quiet_until: Time::ZERO, started: 0, next_watch: None }
    }

    pub fn run(&self, container: ContainerId) -> Option<&Run> {
        self.runs.iter().find(|run| run.container == container)
    }

    /// The tasks that have not ended by this time, and when each will.
    fn at_work(&mut self, now: Time) -> impl Iterator<Item = (&mut Execution, &mut Time)> {
        self.runs.iter_mut().filter(move |run| run.ends > now).filter_map(Run::followed)
    }

    fn fails_next_task(&mut self) -> bool {
        let failed_of = |tasks: u32| (f64::from(tasks) * self.traits.failures + 1e-9).floor();
        let fails = failed_of(self.started + 1) > failed_of(self.started);
        self.started += 1;
        fails
    }
}

impl Simulation {
    /// Runs a task in a collected container. Gives when it will end, and what makes it slower or quicker than usual.
    pub(super) fn start_task(
        &mut self,
        container: &Container,
        assignment: &Assignment,
        usual: Time,
    ) -> (Time, Option<ModelStep>) {
        let (now, node, near_data) = (self.now(), container.node, assignment.near_data);
        let (worker, factor) = (&mut self.workers[node.index()], self.cluster.models.tasks.slowdown(near_data));
        let (attempt, speed) =
            (TaskAttempt { container: container.id, node, task: assignment.task }, worker.traits.speed);
        let (takes, spec) = (usual.scaled(factor / speed), self.apps[container.id.app.0].am.group(assignment.group));
        let mut task = Execution::new(attempt, spec.clone(), container.size, now, takes, worker.fails_next_task());
        task.near_data = near_data;
        let (ends, is_watched) = (task.ends(), task.is_watched());
        let task = match is_watched {
            true => Task::Followed(task.into()),
            false => Task::Plain { group: assignment.group as u32, task: assignment.task, near_data },
        };
        worker.runs.push(Run { container: container.id, started: now, ends, is_reported: false, task: Some(task) });
        worker.quiet_until = Time::ZERO;
        if is_watched {
            self.watch_at(node, now);
        }
        let slowed = (takes != usual).then_some(ModelStep::Slowed { attempt, near_data, factor, speed, usual, takes });
        (now + takes, slowed)
    }

    /// The task of a run on this node, in full.
    pub(super) fn execution(&self, node: NodeId, run: &Run) -> Option<Execution> {
        let (group, task, near_data) = match *run.task.as_ref()? {
            Task::Followed(ref task) => return Some(Execution::clone(task)),
            Task::Plain { group, task, near_data } => (group as usize, task, near_data),
        };
        let Run { container, started, ends, .. } = *run;
        let (attempt, spec) = (TaskAttempt { container, node, task }, self.apps[container.app.0].am.group(group));
        let size = self.cluster.container(container).map_or(spec.size, |container| container.size);
        let mut execution = Execution::new(attempt, spec.clone(), size, started, ends - started, false);
        execution.near_data = near_data;
        Some(execution)
    }

    fn follow_tasks(&mut self, node: NodeId) {
        for place in 0..self.workers[node.index()].runs.len() {
            let run = &self.workers[node.index()].runs[place];
            if matches!(run.task, Some(Task::Plain { .. })) {
                self.workers[node.index()].runs[place].task =
                    self.execution(node, run).map(Box::new).map(Task::Followed);
            }
        }
    }

    /// Starts a collected container that runs no task, or changes when it ends.
    pub(super) fn run_until(&mut self, container: ContainerId, ends: Time) {
        let Some(node) = self.cluster.container(container).map(|found| found.node) else { return };
        let Worker { runs, quiet_until, .. } = &mut self.workers[node.index()];
        *quiet_until = Time::ZERO;
        match runs.iter_mut().find(|run| run.container == container) {
            Some(run) => run.ends = ends,
            None => runs.push(Run { container, started: self.cluster.now, ends, is_reported: false, task: None }),
        }
    }

    /// The ResourceManager has ended a container. Its node stops it, and says so at its next heartbeat.
    pub(super) fn stop_run(&mut self, container: ContainerId, node: NodeId) {
        let (now, runs) = (self.now(), &self.workers[node.index()].runs);
        let Some(place) = runs.iter().position(|run| run.container == container && run.ends > now) else { return };
        self.follow_tasks(node);
        let worker = &mut self.workers[node.index()];
        worker.runs[place].ends = now;
        worker.runs[place].followed().into_iter().for_each(|(task, _)| task.stop(now, None));
        worker.quiet_until = Time::ZERO;
        self.watch_again(node);
    }

    /// Something has changed for the tasks of a node that is being watched.
    pub(super) fn watch_again(&mut self, node: NodeId) {
        if self.workers[node.index()].next_watch.is_some() {
            self.watch_at(node, self.now());
        }
    }

    fn watch_at(&mut self, node: NodeId, time: Time) {
        let next = &mut self.workers[node.index()].next_watch;
        if next.is_none_or(|next| time < next) {
            *next = Some(time);
            self.plan(time, SimEvent::Watch(node));
        }
    }

    /// Fails the tasks whose time has come, checks memory, and shares out the cores again.
    pub(super) fn watch(&mut self, node: NodeId) {
        let (now, models, cores) = (self.now(), self.cluster.models.tasks, self.cluster[node].total.vcores());
        if self.workers[node.index()].next_watch.take_if(|due| *due == now).is_none() {
            return;
        }
        self.follow_tasks(node);
        let worker = &mut self.workers[node.index()];
        worker.quiet_until = Time::ZERO;
        let mut steps = Vec::new();
        for (task, _) in worker.runs.iter_mut().filter(|run| run.ends <= now).filter_map(Run::followed) {
            if task.is_doomed {
                task.stop(now, Some(EXIT_FAULT));
                steps.push(ModelStep::Faulted { attempt: task.attempt, after: now - task.started });
            }
        }
        for (task, ends) in worker.at_work(now) {
            steps.extend(memory::check(task, models.memory, now));
            *ends = task.ends();
        }
        steps.extend(cpu::share(worker.at_work(now).map(|(task, _)| task).collect(), cores, models.cpu, now));

        let mut next = Time::NEVER;
        for (task, ends) in worker.at_work(now).filter(|(task, _)| task.is_watched()) {
            *ends = task.ends();
            next = next.min(*ends).min(memory::next_check(task, models.memory, now));
        }
        if next < Time::NEVER {
            self.watch_at(node, next);
        }
        steps.into_iter().for_each(|step| self.cluster.trace.decide(|| Step::Model(step)));
    }
}
