//! What an application does with its containers: the second level of scheduling.

mod tasks;

use std::collections::BTreeMap;

use self::tasks::Tasks;
use crate::model::{ContainerId, Locality, Name, Request, Time};
use crate::scenario::AppSpec;
use crate::scheduler::{Container, Nodes};

/// An ApplicationMaster. What it knows to be finished outlives an attempt.
#[derive(Clone, Debug)]
pub(crate) struct Master {
    /// Each stage's groups in turn. A group's index is its allocation request id.
    groups: Vec<Tasks>,
    running: BTreeMap<ContainerId, Running>,
    /// Containers that have ended since its last call, and whether each ended well.
    news: Vec<(ContainerId, bool)>,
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
    group: usize,
    task: u32,
    /// Its place among all the tasks that were started.
    serial: usize,
}

/// The task that was picked for a container.
pub(crate) struct Assignment {
    pub task: u32,
    /// `None` for a task without data.
    pub near_data: Option<Locality>,
    /// `None` if the container is never launched.
    pub duration: Option<Time>,
}

impl Master {
    pub fn new(spec: &AppSpec, orders: Orders) -> Self {
        let staged =
            spec.stages.iter().enumerate().flat_map(|(stage, groups)| groups.iter().map(move |group| (stage, group)));
        let groups = staged.enumerate().map(|(id, (stage, group))| Tasks::new(group.clone(), stage, id)).collect();
        Self { groups, running: BTreeMap::new(), news: Vec::new(), orders }
    }

    /// A new attempt runs again whatever the last one had not seen finish.
    pub fn register(&mut self) {
        self.news.clear();
        for lost in std::mem::take(&mut self.running).into_values() {
            self.groups[lost.group].retry(lost.task);
        }
        self.groups.iter_mut().for_each(Tasks::ask_again);
    }

    pub fn hear_of_end(&mut self, container: ContainerId, ended_well: bool) {
        self.news.push((container, ended_well));
    }

    pub fn read_news(&mut self) {
        for (container, ended_well) in self.news.drain(..) {
            match self.running.remove(&container) {
                Some(ended) if ended_well => self.groups[ended.group].finish(),
                Some(ended) => self.groups[ended.group].retry(ended.task),
                None => {}
            }
        }
    }

    /// Picks a waiting task of the container's group, as near its data as possible.
    pub fn assign(&mut self, container: &Container, nodes: &Nodes) -> Option<Assignment> {
        let serial = self.groups.iter().map(Tasks::started).sum();
        let group = usize::try_from(container.key.id).ok()?;
        let assignment = self.groups[group].start(&nodes[container.node], nodes)?;
        self.running.insert(container.id, Running { group, task: assignment.task, serial });
        Some(assignment)
    }

    /// Gives up the newest tasks that it was told to, and counts them as finished.
    pub fn take_releases(&mut self) -> Vec<ContainerId> {
        let count = std::mem::take(&mut self.orders.releases) as usize;
        if count == 0 {
            return Vec::new();
        }
        let mut started: Vec<ContainerId> = self.running.keys().copied().collect();
        started.sort_by_key(|container| self.running[container].serial);
        let newest = started.split_off(started.len().saturating_sub(count));
        for released in newest.iter().filter_map(|container| self.running.remove(container)) {
            self.groups[released.group].finish();
        }
        newest
    }

    /// The tables that have changed in the first unfinished stage. `None` if every stage is done.
    pub fn changed_requests(&mut self, nodes: &Nodes) -> Option<Vec<Request>> {
        let stage = self.groups.iter().find(|group| group.unfinished() > 0)?.stage;
        let groups = self.groups.iter_mut().filter(|group| group.stage == stage);
        Some(groups.filter_map(|group| group.changed_request(nodes)).collect())
    }

    /// How many tasks are finished, and how many there are.
    pub fn progress(&self) -> (u64, u64) {
        let total: u64 = self.groups.iter().map(|group| u64::from(group.count())).sum();
        (total - self.groups.iter().map(|group| u64::from(group.unfinished())).sum::<u64>(), total)
    }
}
