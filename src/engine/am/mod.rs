//! What an application does with its containers: the second level of scheduling.

mod failures;
mod speculation;
mod tasks;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::failures::Failures;
use self::speculation::Record;
pub use self::speculation::{Gauge, Survey};
pub use self::tasks::Backlog;
use self::tasks::Tasks;
use crate::engine::model::{ContainerId, ContainerMap, Locality, Name, NodeId, Request, Time};
use crate::engine::scheduler::{Cluster, Container, Nodes};
use crate::engine::spec::{AppSpec, TaskGroup};
use crate::engine::trace::Ending;
use crate::engine::trace::models::TaskAttempt;

/// An ApplicationMaster. What it knows to be finished outlives an attempt.
#[derive(Clone, Debug)]
pub(crate) struct Am {
    /// Each stage's groups in turn. A group's index is its allocation request id; those for copies follow.
    groups: Vec<Tasks>,
    running: ContainerMap<Running>,
    /// Containers that have ended since its last call.
    news: Vec<(ContainerId, Ending)>,
    /// Containers to give back at this call.
    unwanted: Vec<ContainerId>,
    /// As of its last call.
    wants_copies: bool,
    failures: Failures,
    record: Record,
    pub orders: Orders,
}

/// What the scenario has told the ApplicationMaster to do at its next call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Orders {
    pub blacklist: BTreeMap<Name, bool>,
    pub releases: u32,
}

#[derive(Clone, Copy, Debug)]
struct Running {
    attempt: TaskAttempt,
    group: usize,
    /// Its place among all the tasks that were started.
    serial: usize,
    started: Time,
    is_copy: bool,
    /// The other attempt at the same task.
    twin: Option<ContainerId>,
    /// Whether it has been told of as a straggler.
    is_suspect: bool,
}

/// The task that was picked for a container.
#[derive(Clone, Copy)]
pub(crate) struct Assignment {
    pub group: usize,
    pub task: u32,
    /// `None` for a task without data.
    pub near_data: Option<Locality>,
    /// `None` if the container is never launched.
    pub duration: Option<Time>,
}

impl Am {
    pub fn new(spec: &AppSpec, orders: Orders) -> Self {
        let staged =
            spec.stages.iter().enumerate().flat_map(|(stage, groups)| groups.iter().map(move |group| (stage, group)));
        Self {
            groups: staged.enumerate().map(|(id, (stage, group))| Tasks::new(group.clone(), stage, id)).collect(),
            running: ContainerMap::default(),
            news: Vec::new(),
            unwanted: Vec::new(),
            wants_copies: false,
            failures: Failures::default(),
            record: Record::default(),
            orders,
        }
    }

    /// A new attempt runs again whatever the last one had not seen finish.
    pub fn register(&mut self) {
        self.news.clear();
        self.failures = Failures::default();
        for lost in std::mem::take(&mut self.running).into_values() {
            self.groups[lost.group].retry(lost.attempt.task);
        }
        self.groups.iter_mut().for_each(Tasks::request_again);
    }

    /// The application has ended. Its emptied tables would otherwise weigh on every checkpoint.
    pub fn retire(&mut self) {
        self.running.shrink_to_fit();
        self.news = Vec::new();
    }

    pub fn hear_of_end(&mut self, container: ContainerId, how: Ending) {
        self.news.push((container, how));
    }

    pub fn read_news(&mut self, cluster: &mut Cluster) {
        let mut news = std::mem::take(&mut self.news);
        for (container, how) in news.drain(..) {
            let Some(ended) = self.running.remove(&container) else { continue };
            if how == Ending::Done {
                self.finish(ended, cluster);
                continue;
            }
            match ended.twin {
                Some(twin) => self.pair(twin, None),
                None => self.groups[ended.group].retry(ended.attempt.task),
            }
            if let Ending::Failed { .. } = how {
                self.task_failed(ended, cluster);
            }
        }
        self.news = news;
        self.update_blacklist(cluster);
    }

    fn finish(&mut self, ended: Running, cluster: &mut Cluster) {
        self.groups[ended.group].finish();
        self.task_won(ended, cluster);
    }

    /// Whether a call would find it with nothing to hear and nothing to say.
    pub fn is_idle(&self) -> bool {
        self.news.is_empty() && !self.wants_copies && self.orders.releases == 0 && self.orders.blacklist.is_empty()
    }

    /// Whether a task has failed too often.
    pub fn has_given_up(&self) -> bool {
        self.failures.has_given_up
    }

    /// Picks a waiting task of the container's group, as near its data as possible.
    pub fn assign(&mut self, container: &Container, cluster: &Cluster) -> Option<Assignment> {
        let group = usize::try_from(container.key.id).ok()?;
        let assignment = self.groups[group].start(&cluster[container.node], &cluster.nodes)?;
        self.running.insert(container.id, self.start(container, &assignment, cluster.now));
        Some(assignment)
    }

    fn start(&self, container: &Container, assignment: &Assignment, started: Time) -> Running {
        let attempt = TaskAttempt { container: container.id, node: container.node, task: assignment.task };
        let serial = self.groups.iter().map(Tasks::started).sum();
        Running { attempt, group: assignment.group, serial, started, is_copy: false, twin: None, is_suspect: false }
    }

    /// The containers that it has no use for, and the newest tasks that it was told to give up and count as finished.
    pub fn take_releases(&mut self) -> Vec<ContainerId> {
        let count = std::mem::take(&mut self.orders.releases) as usize;
        if count > 0 {
            let mut started: Vec<ContainerId> = self.running.keys().copied().collect();
            started.sort_by_key(|container| self.running[container].serial);
            for container in started.split_off(started.len().saturating_sub(count)) {
                let Some(released) = self.running.remove(&container) else { continue };
                match released.twin {
                    Some(twin) => self.pair(twin, None),
                    None => self.groups[released.group].finish(),
                }
                self.unwanted.push(container);
            }
        }
        std::mem::take(&mut self.unwanted)
    }

    /// The tables that have changed in the first unfinished stage. `None` if every stage is done.
    pub fn changed_requests(&mut self, nodes: &Nodes) -> Option<Vec<Request>> {
        let stage = self.stage()?;
        let groups = self.groups.iter_mut().filter(|group| group.stage == stage);
        Some(groups.filter_map(|group| group.changed_request(nodes)).collect())
    }

    /// The first stage that is not done.
    pub fn stage(&self) -> Option<usize> {
        self.groups.iter().find(|group| group.unfinished() > 0).map(|group| group.stage)
    }

    /// The tasks of the present stage that have no container, by where their data is.
    pub fn backlogs(&self) -> impl Iterator<Item = Backlog> {
        let stage = self.stage();
        self.groups.iter().filter(move |group| Some(group.stage) == stage).flat_map(Tasks::backlogs)
    }

    fn has_waiting_tasks(&self) -> bool {
        self.backlogs().any(|backlog| backlog.waiting > 0)
    }

    pub fn group(&self, index: usize) -> &Rc<TaskGroup> {
        self.groups[index].spec()
    }

    /// How many of its tasks each node has failed.
    pub fn faults(&self) -> impl Iterator<Item = (NodeId, u32)> {
        self.failures.by_node()
    }

    /// How many tasks are finished, and how many there are.
    pub fn progress(&self) -> (u64, u64) {
        let total: u64 = self.groups.iter().map(|group| u64::from(group.count())).sum();
        (total - self.groups.iter().map(|group| u64::from(group.unfinished())).sum::<u64>(), total)
    }
}
