//! The soft deadline scheduler, a model: each container goes to the application that lacks most to be on time.

mod description;

use std::cmp::Ordering;

pub(in crate::engine::scheduler) use self::description::DESCRIPTION;
use crate::engine::model::{AppId, ContainerId, NodeId, SharedSort, Time, VecMap};
use crate::engine::scheduler::single_queue::{Queue, QueuePolicy, allocate_one, first_request, is_full};
use crate::engine::scheduler::{Cluster, Policy};
use crate::engine::trace::models::Urgency;
use crate::engine::trace::{Criterion, Ending, Ranked, Ranking, Reason, SortKey, Step};

#[derive(Clone, Debug, Default)]
struct Deadline {
    /// How many tasks each application has finished, and for how long they held their containers in all.
    finished: VecMap<AppId, (u64, Time)>,
}

impl QueuePolicy for Deadline {
    const POLICY: Policy = Policy::Deadline;

    fn node_heartbeat(&mut self, queue: &Queue, cluster: &mut Cluster, node: NodeId) {
        loop {
            let mut order = self.urgencies(queue, cluster);
            order.retain(|&(app, _)| !cluster[app].attempt.requests.is_empty());
            report_order(queue, cluster, node, &order);
            let is_allocated = order.iter().any(|&(app, _)| assign_to_app(cluster, app, node));
            if !is_allocated || is_full(cluster, node) {
                return;
            }
        }
    }

    fn container_completed(&mut self, cluster: &Cluster, container: ContainerId, how: Ending) {
        if how == Ending::Done && !cluster[container].is_am {
            let (count, total) = self.finished.entry(container.app).or_default();
            (*count, *total) = (*count + 1, *total + (cluster.now - cluster[container].since));
        }
    }

    fn app_removed(&mut self, app: AppId) {
        self.finished.remove(&app);
    }

    fn app_keys(&self, queue: &Queue, cluster: &Cluster) -> Vec<(AppId, SortKey)> {
        self.urgencies(queue, cluster).into_iter().map(|(app, urgency)| (app, SortKey::Urgency(urgency))).collect()
    }
}

impl Deadline {
    fn urgencies(&self, queue: &Queue, cluster: &Cluster) -> Vec<(AppId, Urgency)> {
        let mut order: Vec<_> = queue.apps.iter().map(|&app| (app, self.urgency(cluster, app))).collect();
        order.shared_sort_by(|(_, a), (_, b)| compare(*a, *b));
        order
    }

    fn urgency(&self, cluster: &Cluster, app: AppId) -> Urgency {
        let Some(deadline) = cluster[app].declared.deadline else { return Urgency::NoDeadline };
        if deadline <= cluster.now {
            return Urgency::Overdue { by: cluster.now - deadline };
        }
        let running = || cluster[app].attempt.live.iter().map(|&id| &cluster[id]).filter(|one| !one.is_am);
        let held = running().count() as u32;
        let Some(&(finished, total)) = self.finished.get(&app) else { return Urgency::Unknown { held } };
        let mean = total.scaled(1.0 / finished as f64);
        let waiting = cluster[app].declared.tasks().saturating_sub(finished + u64::from(held));
        let left_of_running = running().map(|one| (mean - (cluster.now - one.since)).max(Time::ZERO));
        let work = left_of_running.fold(mean.scaled(waiting as f64), |all, left| all + left);
        Urgency::Need { work, left: deadline - cluster.now, held }
    }
}

/// The overdue go first, then those with no estimate, then the largest need. A tie goes to the earlier arrival.
fn compare(a: Urgency, b: Urgency) -> Ordering {
    let rank = |urgency: Urgency| match urgency {
        Urgency::Overdue { by } => (0, -by.seconds()),
        Urgency::Unknown { held } => (1, f64::from(held)),
        Urgency::Need { .. } => (2, -urgency.need().unwrap_or_default()),
        Urgency::NoDeadline => (3, 0.0),
    };
    rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal)
}

fn assign_to_app(cluster: &mut Cluster, app: AppId, node: NodeId) -> bool {
    match first_request(cluster, app, node) {
        Ok((key, size)) => {
            allocate_one(cluster, app, node, key, size);
            true
        }
        Err(reason) => {
            cluster.trace.note(|| Step::AppSkipped { app, key: None, reason });
            false
        }
    }
}

#[track_caller]
fn report_order(queue: &Queue, cluster: &mut Cluster, node: NodeId, order: &[(AppId, Urgency)]) {
    cluster.trace.note(|| {
        let decided_by = match *order {
            [] => return Step::AssignmentEnded { node, reason: Reason::NothingPending },
            [_] => Criterion::Unopposed,
            [(_, first), (_, second), ..] if compare(first, second).is_eq() => Criterion::Earlier,
            _ => Criterion::Key,
        };
        let entries = order.iter().map(|&(id, urgency)| Ranked { id, key: SortKey::Urgency(urgency), waiting: true });
        Step::AppsSorted { queue: queue.id, ranking: Ranking { entries: entries.collect(), decided_by } }
    });
}
