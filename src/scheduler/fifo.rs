//! The FIFO scheduler: one queue, in order of arrival. It has no limits, delays, reservations or preemption.

use super::{Cluster, Entitlement, Policy, QueueState, QueueView, Scheduler, check_size};
use crate::config::{Problem, Properties, Settings, User, YarnSettings};
use crate::model::{AppId, Calculator, ContainerId, Locality, NodeId, QueueId, RequestKey, Resource};
use crate::trace::{Criterion, Ending, Ranked, Ranking, Reason, SortKey, Step};

#[derive(Clone, Debug)]
struct Fifo {
    queue: QueueId,
    /// In order of arrival.
    apps: Vec<AppId>,
}

pub(super) fn start(cluster: &mut Cluster, properties: &Properties) -> Result<Box<dyn Scheduler>, Problem> {
    YarnSettings::check_allocation_range(properties, "mb", 1)?;
    Ok(Box::new(Fifo { queue: cluster.queue_id("default"), apps: Vec::new() }))
}

impl Scheduler for Fifo {
    fn offer(&mut self, cluster: &mut Cluster, node: NodeId) {
        if is_full(cluster, node) {
            return;
        }
        self.report_order(cluster, node);
        for &app in &self.apps {
            // An application that cannot use the node does not block it: later ones slip past.
            if !cluster[app].attempt.asks.is_empty() {
                offer_to_app(cluster, app, node);
                if is_full(cluster, node) {
                    return;
                }
            }
        }
    }

    fn add_app(&mut self, cluster: &mut Cluster, app: AppId) -> Result<QueueId, Reason> {
        if cluster[app].asked_queue.is_empty() {
            return Err(Reason::NoSuchQueue { name: cluster[app].asked_queue.clone() });
        }
        if let Some(size) = cluster[app].master_size {
            self.check_ask(cluster, app, size)?;
            cluster[app].master_size = Some(self.round_ask(cluster, app, size));
        }
        self.apps.push(app);
        Ok(self.queue)
    }

    fn remove_attempt(&mut self, cluster: &mut Cluster, app: AppId) {
        let live: Vec<ContainerId> = cluster[app].attempt.live.iter().copied().collect();
        for container in live {
            cluster.end_container(container, Ending::AttemptEnded);
        }
        cluster.drop_asks(app);
    }

    fn remove_app(&mut self, _: &mut Cluster, app: AppId) {
        self.apps.retain(|&other| other != app);
    }

    fn check_ask(&self, cluster: &Cluster, _: AppId, size: Resource) -> Result<(), Reason> {
        check_size(size, maximum_allocation(cluster))
    }

    fn round_ask(&self, cluster: &Cluster, _: AppId, size: Resource) -> Resource {
        let minimum = cluster.settings.minimum_allocation;
        Calculator::Memory.normalize(size, minimum, minimum, maximum_allocation(cluster))
    }

    fn answer_master(&mut self, cluster: &mut Cluster, _: AppId) -> Resource {
        (cluster.nodes.total() - cluster.used).non_negative()
    }

    fn remove_node(&mut self, cluster: &mut Cluster, node: NodeId) {
        let containers: Vec<ContainerId> = cluster[node].containers.iter().copied().collect();
        for container in containers {
            cluster.end_container(container, Ending::NodeLost);
        }
        cluster.nodes.remove(node);
    }

    fn move_app(&mut self, _: &mut Cluster, _: AppId, _: &str, _: &User) -> Result<QueueId, Reason> {
        Err(Reason::OneQueue)
    }

    fn set_priority(&mut self, _: &mut Cluster, _: AppId, _: i32, _: &User) -> Result<i32, Reason> {
        Ok(0)
    }

    fn refresh(&mut self, _: &mut Cluster, _: &Settings, _: &Properties) -> Result<(), Problem> {
        Ok(())
    }

    fn queues(&self, _: &Cluster) -> Vec<QueueView> {
        vec![QueueView {
            id: self.queue,
            parent: None,
            is_leaf: true,
            dynamic: false,
            state: QueueState::Running,
            policy: Policy::Fifo,
            entitlement: Entitlement::Everything,
            ceiling: None,
            key: None,
            masters: None,
            users: Vec::new(),
            apps: self.apps.clone(),
            held_back: 0,
            starves_at: None,
        }]
    }
}

impl Fifo {
    fn report_order(&self, cluster: &mut Cluster, node: NodeId) {
        if !cluster.trace.wants_notes() {
            return;
        }
        let rank = |&id: &AppId| {
            let key = SortKey::Arrival { at: cluster[id].submitted, priority: None };
            Ranked { id, key, waiting: !cluster[id].attempt.asks.is_empty() }
        };
        let ranking = Ranking { entries: self.apps.iter().map(rank).collect(), decided_by: Criterion::Key };
        let waiting = ranking.waiting().count();
        cluster.trace.note(|| match waiting {
            0 => Step::OfferEnded { node, reason: Reason::NothingAsked },
            1 => {
                Step::AppsSorted { queue: self.queue, ranking: Ranking { decided_by: Criterion::Unopposed, ..ranking } }
            }
            _ => Step::AppsSorted { queue: self.queue, ranking },
        });
    }
}

fn maximum_allocation(cluster: &Cluster) -> Resource {
    cluster.nodes.cap_to_largest(cluster.settings.maximum_allocation)
}

fn is_full(cluster: &mut Cluster, node: NodeId) -> bool {
    let (free, minimum) = (cluster[node].free(), cluster.settings.minimum_allocation);
    let full = free.memory < minimum.memory;
    if full {
        cluster.trace.note(|| Step::OfferEnded { node, reason: Reason::NodeFull { free, minimum } });
    }
    full
}

/// A key that wants containers and gets none ends the application's turn.
fn offer_to_app(cluster: &mut Cluster, app: AppId, node: NodeId) {
    if cluster[app].attempt.has_blacklisted(&cluster[node]) {
        return cluster.trace.note(|| Step::AppSkipped { app, key: None, reason: Reason::Blacklisted { node } });
    }
    let mut key = None;
    while let Some(next) = cluster[app].attempt.asks.key_after(key) {
        key = Some(next);
        if let Err(reason) = grant_all_that_fit(cluster, app, next, node) {
            return cluster.trace.note(|| Step::AppSkipped { app, key, reason });
        }
    }
}

/// Grants at the nearest level first. Only memory is checked, and `relaxLocality` is ignored.
fn grant_all_that_fit(cluster: &mut Cluster, app: AppId, key: RequestKey, node: NodeId) -> Result<(), Reason> {
    let Some(size) = cluster[app].attempt.asks.anywhere(key).map(|ask| ask.size) else { return Ok(()) };
    let fits = |cluster: &Cluster| size.memory <= cluster[node].free().memory;
    if !fits(cluster) {
        return Err(Reason::DoesNotFit { size, free: cluster[node].free() });
    }
    for locality in [Locality::Node, Locality::Rack, Locality::Any] {
        while fits(cluster) && cluster[app].attempt.asks.wants(key, &cluster[node], locality) {
            let id = cluster.next_container_id(app);
            cluster.grant(id, node, key, size, locality);
        }
    }
    Ok(())
}
