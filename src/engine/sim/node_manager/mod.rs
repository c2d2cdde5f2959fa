//! What happens on a node between its heartbeats: tasks run at some pace, and may fail or be killed.

mod cpu;
mod execution;
mod memory;

use std::rc::Rc;

pub use execution::Execution;

use super::{SimEvent, Simulation};
use crate::engine::am::{Launch, TaskLaunch};
use crate::engine::model::{ContainerId, Label, Locality, NodeId, Time};
use crate::engine::scheduler::{Cluster, ContainerState};
use crate::engine::spec::{NodeTraits, TaskGroup};
use crate::engine::trace::models::{EXIT_FAULT, ModelStep, TaskAttempt};
use crate::engine::trace::{Ending, Step};

#[derive(Clone, Debug)]
pub(super) struct NodeManager {
    pub traits: NodeTraits,
    /// In the order started.
    pub processes: Vec<Process>,
    /// Before this time a heartbeat has nothing to report. Any change to a process resets it.
    pub quiet_until: Time,
    /// Textbook timing: when its next container ends.
    pub next_report: Time,
    /// Its failures are spread evenly over these.
    tasks_started: u32,
    /// When its monitor next runs. It runs only where a model has something to do.
    next_monitor: Option<Time>,
}

/// What runs in a container.
#[derive(Clone, Debug)]
pub(super) struct Process {
    pub container: ContainerId,
    pub started: Time,
    pub ends: Time,
    /// Whether a heartbeat has reported it running.
    pub is_reported: bool,
    /// Whether its ApplicationMaster has killed it.
    pub is_killed: bool,
    /// Whether it has been marked for preemption.
    pub is_warned: bool,
    pub label: Option<Label>,
    /// `None` for a process whose end its ApplicationMaster decides.
    pub task: Option<Task>,
}

/// Nearly all tasks just take their time, and need no [`Execution`] until something happens to them.
#[derive(Clone, Debug)]
pub(super) enum Task {
    Plain { spec: Rc<TaskGroup>, task: u32, near_data: Option<Locality> },
    Monitored(Box<Execution>),
}

impl Process {
    /// The exit code, if its node has ended it.
    pub fn exit(&self) -> Option<i32> {
        if let Some(Task::Monitored(task)) = &self.task { task.exit() } else { None }
    }

    /// Its task, in full.
    pub fn execution(&self, node: NodeId, cluster: &Cluster) -> Option<Execution> {
        match *self.task.as_ref()? {
            Task::Monitored(ref task) => Some(Execution::clone(task)),
            Task::Plain { ref spec, task, near_data } => {
                let attempt = TaskAttempt { container: self.container, node, task };
                let size = cluster.container(self.container).map_or(spec.size, |container| container.size);
                Some(Execution::new(attempt, spec.clone(), near_data, size, self.started, self.ends - self.started))
            }
        }
    }

    fn monitored(&mut self) -> Option<(&mut Execution, &mut Time)> {
        if let Some(Task::Monitored(task)) = &mut self.task { Some((task, &mut self.ends)) } else { None }
    }
}

impl NodeManager {
    pub fn new(traits: NodeTraits) -> Self {
        Self {
            traits,
            processes: Vec::new(),
            quiet_until: Time::ZERO,
            next_report: Time::NEVER,
            tasks_started: 0,
            next_monitor: None,
        }
    }

    pub fn process(&self, container: ContainerId) -> Option<&Process> {
        self.processes.iter().find(|process| process.container == container)
    }

    fn start(&mut self, container: ContainerId, started: Time, ends: Time, label: Option<Label>, task: Option<Task>) {
        self.processes.push(Process {
            container,
            started,
            ends,
            is_reported: false,
            is_killed: false,
            is_warned: false,
            label,
            task,
        });
        self.quiet_until = Time::ZERO;
    }

    /// The tasks that have not ended by this time, and when each will.
    fn running_tasks(&mut self, now: Time) -> impl Iterator<Item = (&mut Execution, &mut Time)> {
        self.processes.iter_mut().filter(move |process| process.ends > now).filter_map(Process::monitored)
    }

    fn fails_next_task(&mut self) -> bool {
        let failed_of = |tasks: u32| (f64::from(tasks) * self.traits.failures + 1e-9).floor();
        let fails = failed_of(self.tasks_started + 1) > failed_of(self.tasks_started);
        self.tasks_started += 1;
        fails
    }

    fn monitor_every_task(&mut self, node: NodeId, cluster: &Cluster) {
        for process in self.processes.iter_mut().filter(|process| matches!(process.task, Some(Task::Plain { .. }))) {
            process.task = process.execution(node, cluster).map(|task| Task::Monitored(task.into()));
        }
        self.quiet_until = Time::ZERO;
    }
}

impl Simulation {
    pub(super) fn launch(&mut self, launch: Launch) {
        let (container, launch) = match launch {
            Launch::Until(container, label, ends) => return self.run_until(container, label, ends),
            Launch::Stop(container) => return self.kill_process(container),
            Launch::Task(container, launch) => (container, launch),
        };
        let TaskLaunch { task, label, near_data, duration, copy_of, .. } = launch;
        let attempt = TaskAttempt { container, node: self.cluster[container].node, task };
        let (ends, slowed) = match duration {
            Some(usual) => self.start_task(attempt, launch, usual),
            None => {
                self.expiries += 1;
                let expires = self.now() + self.cluster.settings.container_expiry;
                self.schedule(expires, SimEvent::Expiry(self.expiries, container));
                (Time::NEVER, None)
            }
        };
        self.rounds.task_started();
        self.cluster.trace.decide(|| Step::TaskStarted { container, node: attempt.node, task, label, near_data, ends });
        let copied = copy_of.map(|(original, lag)| ModelStep::Copied { copy: attempt, original, lag });
        if let Some(step) = copied.or(slowed) {
            self.cluster.trace.decide(|| Step::Model(step));
        }
    }

    /// A container that was never launched is taken back. Hadoop: `ContainerAllocationExpirer`
    pub(super) fn expire(&mut self, container: ContainerId) {
        if self.cluster.is_live(container) {
            self.scheduler.end_container(&mut self.cluster, container, Ending::Expired);
        }
    }

    /// Gives when the task will end, and what makes it slower or quicker than usual.
    fn start_task(&mut self, attempt: TaskAttempt, launch: TaskLaunch, usual: Time) -> (Time, Option<ModelStep>) {
        let now = self.now();
        let TaskLaunch { label, near_data, .. } = launch;
        let manager = &mut self.node_managers[attempt.node.index()];
        let factor = self.cluster.models.tasks.slowdown(near_data);
        let speed = manager.traits.speed;
        let takes = usual.scaled(factor / speed);
        let mut task =
            Execution::new(attempt, launch.spec, near_data, self.cluster[attempt.container].size, now, takes);
        task.will_fail = manager.fails_next_task();
        let ends = task.ends();
        if task.needs_monitor() {
            manager.start(attempt.container, now, ends, label, Some(Task::Monitored(task.into())));
            self.monitor_at(attempt.node, now);
        } else {
            let plain = Task::Plain { spec: task.spec, task: attempt.task, near_data };
            manager.start(attempt.container, now, ends, label, Some(plain));
        }
        if self.is_textbook() {
            self.cluster.set_state(attempt.container, ContainerState::Running);
            self.report_at(attempt.node, ends);
        }
        let slowed = (takes != usual).then_some(ModelStep::Slowed { attempt, near_data, factor, speed, usual, takes });
        (now + takes, slowed)
    }

    /// Starts a collected container that runs no task, or changes when it ends.
    pub(super) fn run_until(&mut self, container: ContainerId, label: Option<Label>, ends: Time) {
        let Some(node) = self.cluster.container(container).map(|found| found.node) else { return };
        let manager = &mut self.node_managers[node.index()];
        manager.quiet_until = Time::ZERO;
        match manager.processes.iter_mut().find(|process| process.container == container) {
            Some(process) => process.ends = ends,
            None => manager.start(container, self.cluster.now, ends, label, None),
        }
        self.report_at(node, ends);
    }

    pub(super) fn note_warning(&mut self, container: ContainerId) {
        let Some(node) = self.cluster.container(container).map(|found| found.node) else { return };
        let processes = self.node_managers[node.index()].processes.iter_mut();
        processes.filter(|process| process.container == container).for_each(|process| process.is_warned = true);
    }

    fn kill_process(&mut self, container: ContainerId) {
        let Some(node) = self.cluster.container(container).map(|found| found.node) else { return };
        let (now, processes) = (self.now(), &mut self.node_managers[node.index()].processes);
        if let Some(process) = processes.iter_mut().find(|process| process.container == container) {
            process.is_killed |= process.ends > now;
        }
        self.stop_container(container, node);
    }

    /// The ResourceManager has ended a container. Its node stops it, and says so at its next heartbeat.
    pub(super) fn stop_container(&mut self, container: ContainerId, node: NodeId) {
        let (now, manager) = (self.now(), &mut self.node_managers[node.index()]);
        let is_running = |process: &Process| process.container == container && process.ends > now;
        let Some(index) = manager.processes.iter().position(is_running) else { return };
        manager.monitor_every_task(node, &self.cluster);
        let process = &mut manager.processes[index];
        process.ends = now;
        if let Some((task, _)) = process.monitored() {
            task.stop(now, None);
        }
        self.report_at(node, now);
        self.monitor_again(node);
    }

    /// Something has changed for the node's tasks, which its monitor has to look at if it is running.
    pub(super) fn monitor_again(&mut self, node: NodeId) {
        if self.node_managers[node.index()].next_monitor.is_some() {
            self.monitor_at(node, self.now());
        }
    }

    fn monitor_at(&mut self, node: NodeId, time: Time) {
        let next = &mut self.node_managers[node.index()].next_monitor;
        if next.is_none_or(|next| time < next) {
            *next = Some(time);
            self.schedule(time, SimEvent::Watch(node));
        }
    }

    /// Fails the tasks whose time has come, checks memory, and shares out the cores again.
    ///
    /// Hadoop: `ContainersMonitorImpl`, for the memory.
    pub(super) fn monitor_containers(&mut self, node: NodeId) {
        let (now, models) = (self.now(), self.cluster.models.tasks);
        let manager = &mut self.node_managers[node.index()];
        if manager.next_monitor.take_if(|due| *due == now).is_none() {
            return;
        }
        manager.monitor_every_task(node, &self.cluster);
        let mut steps = Vec::new();
        let ended = manager.processes.iter_mut().filter(|process| process.ends <= now);
        for (task, _) in ended.filter_map(Process::monitored).filter(|(task, _)| task.will_fail) {
            task.stop(now, Some(EXIT_FAULT));
            steps.push(ModelStep::Faulted { attempt: task.attempt, after: now - task.started });
        }
        for (task, ends) in manager.running_tasks(now) {
            steps.extend(memory::check(task, models.memory, now));
            *ends = task.ends();
        }
        let cores = self.cluster[node].total.vcores();
        steps.extend(cpu::share(manager.running_tasks(now).map(|(task, _)| task).collect(), cores, models.cpu, now));

        let mut next = Time::NEVER;
        for (task, ends) in manager.running_tasks(now).filter(|(task, _)| task.needs_monitor()) {
            *ends = task.ends();
            next = next.min(*ends).min(memory::next_check(task, models.memory, now));
        }
        let first_end = manager.processes.iter().map(|process| process.ends).min();
        self.report_at(node, first_end.unwrap_or(Time::NEVER));
        if next < Time::NEVER {
            self.monitor_at(node, next);
        }
        steps.into_iter().for_each(|step| self.cluster.trace.decide(|| Step::Model(step)));
    }
}
