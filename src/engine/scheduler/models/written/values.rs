//! The named values of a policy, for an application or for its queue.

use super::Written;
use crate::engine::config::policy::Value;
use crate::engine::model::{AppId, NodeId, RequestKey, Resource, Time};
use crate::engine::scheduler::{Cluster, Container};

const MB_PER_GB: f64 = 1024.0;

/// What the scheduler remembers of an application.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub weight: f64,
    pub tasks_done: u64,
    /// For how long it held the containers that it no longer has.
    pub attained: Time,
    /// When its last task's container ended, or else when it arrived.
    pub idle_since: Time,
    /// The nodes that `skip` has passed over since it last got a container.
    pub missed: u32,
    /// The containers that it has lost to preemption since it last finished a task.
    pub losses: usize,
    pub most_containers: usize,
}

/// The moment at which values are read. Between two heartbeats there is no node.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    pub scheduler: &'a Written,
    pub cluster: &'a Cluster,
    pub node: Option<NodeId>,
}

impl Offer<'_> {
    pub fn of_app(self, id: AppId, value: Value) -> f64 {
        let Self { cluster, node, .. } = self;
        let (app, record) = (&cluster[id], &self.scheduler.records[&id]);
        let request = app.attempt.requests.iter().next();
        let size = request.map_or(Resource::ZERO, |(_, request)| request.size);
        let free = node.map_or(Resource::ZERO, |node| cluster[node].free());
        let age = |container: &Container| (cluster.now - container.since).seconds();
        match value {
            Value::Arrival => app.submitted.seconds(),
            Value::Waited if tasks(cluster, id).next().is_some() => 0.0,
            Value::Waited => (cluster.now - record.idle_since).seconds(),
            Value::Remaining => self.remaining(id),
            Value::Work => app.declared.stages.iter().map(|it| f64::from(it.tasks) * it.task_time.seconds()).sum(),
            Value::Attained => record.attained.seconds() + tasks(cluster, id).map(age).sum::<f64>(),
            Value::Deadline => app.declared.deadline.map_or(f64::INFINITY, Time::seconds),
            Value::Used => gigabytes(app.attempt.used),
            Value::Containers => tasks(cluster, id).count() as f64,
            Value::DominantShare => dominant_share(cluster, app.attempt.used),
            Value::Weight => record.weight,
            Value::Priority => app.asked_priority.unwrap_or(0).into(),
            Value::Pending => app.attempt.requests.iter().map(|(_, request)| f64::from(request.count)).sum(),
            Value::Size => gigabytes(size),
            Value::Cores => size.vcores() as f64,
            Value::IsLocal => f64::from(
                request.is_none_or(|(key, _)| app.attempt.requests.is_local(key, node.map(|node| &cluster[node]))),
            ),
            Value::Missed => record.missed.into(),
            Value::Free => gigabytes(free),
            Value::FreeCores => free.vcores() as f64,
            Value::Now => cluster.now.seconds(),
        }
    }

    /// Amounts add up over the queue's applications. Of anything else the queue has the lowest.
    pub fn of_queue(self, apps: &[AppId], value: Value) -> f64 {
        use Value::*;
        let each = apps.iter().map(|&app| self.of_app(app, value));
        match value {
            DominantShare => dominant_share(self.cluster, apps.iter().map(|&app| self.cluster[app].attempt.used).sum()),
            Remaining | Work | Attained | Used | Containers | Pending => each.sum(),
            _ => each.fold(f64::INFINITY, f64::min),
        }
    }

    /// Tasks are taken to finish stage by stage.
    fn remaining(self, id: AppId) -> f64 {
        let mut done = self.scheduler.records[&id].tasks_done;
        let (mut work, mut present) = (0.0, None);
        for stage in &self.cluster[id].declared.stages {
            let left = u64::from(stage.tasks).saturating_sub(done);
            done = done.saturating_sub(stage.tasks.into());
            work += left as f64 * stage.task_time.seconds();
            present = present.or((left > 0).then_some(stage.task_time));
        }
        let progress = |task: &Container| (self.cluster.now - task.since).min(present.unwrap_or_default()).seconds();
        (work - tasks(self.cluster, id).map(progress).sum::<f64>()).max(0.0)
    }
}

/// Its containers, but for that of its ApplicationMaster.
pub(super) fn tasks(cluster: &Cluster, app: AppId) -> impl Iterator<Item = &Container> {
    cluster[app].attempt.live.iter().map(|&id| &cluster[id]).filter(|container| is_task(container))
}

pub(super) fn is_task(container: &Container) -> bool {
    !container.is_am && container.key != RequestKey::AM
}

fn gigabytes(amount: Resource) -> f64 {
    amount.memory() as f64 / MB_PER_GB
}

fn dominant_share(cluster: &Cluster, used: Resource) -> f64 {
    let total = cluster.nodes.total();
    let share = |used: i64, total: i64| used as f64 / total.max(1) as f64;
    share(used.memory(), total.memory()).max(share(used.vcores(), total.vcores()))
}
