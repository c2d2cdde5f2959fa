//! The FIFO scheduler: one queue, in order of arrival.

mod description;

pub(super) use self::description::DESCRIPTION;
use super::one_queue::{Discipline, Queue, is_full};
use super::{Cluster, Policy};
use crate::engine::model::{AppId, Locality, NodeId, RequestKey};
use crate::engine::trace::{Criterion, Ranked, Ranking, Reason, SortKey, Step};

#[derive(Clone, Debug)]
pub(super) struct Fifo;

impl Discipline for Fifo {
    const POLICY: Policy = Policy::Fifo;

    fn node_heartbeat(&mut self, queue: &Queue, cluster: &mut Cluster, node: NodeId) {
        report_order(queue, cluster, node);
        for &app in &queue.asking {
            // An application that cannot use the node does not block it: later ones slip past.
            if !cluster[app].attempt.requests.is_empty() {
                assign_to_app(cluster, app, node);
                if is_full(cluster, node) {
                    return;
                }
            }
        }
    }
}

fn report_order(queue: &Queue, cluster: &mut Cluster, node: NodeId) {
    if !cluster.trace.wants_notes() {
        return;
    }
    let rank = |&id: &AppId| {
        let key = SortKey::Arrival { at: cluster[id].submitted, priority: None };
        Ranked { id, key, waiting: !cluster[id].attempt.requests.is_empty() }
    };
    let ranking = Ranking { entries: queue.apps.iter().map(rank).collect(), decided_by: Criterion::Key };
    let waiting = ranking.waiting().count();
    cluster.trace.note(|| match waiting {
        0 => Step::AssignmentEnded { node, reason: Reason::NothingPending },
        1 => Step::AppsSorted { queue: queue.id, ranking: Ranking { decided_by: Criterion::Unopposed, ..ranking } },
        _ => Step::AppsSorted { queue: queue.id, ranking },
    });
}

/// A key that wants containers and gets none ends the application's turn.
fn assign_to_app(cluster: &mut Cluster, app: AppId, node: NodeId) {
    if cluster[app].attempt.has_blacklisted(&cluster[node]) {
        return cluster.trace.note(|| Step::AppSkipped { app, key: None, reason: Reason::Blacklisted { node } });
    }
    let mut key = None;
    while let Some(next) = cluster[app].attempt.requests.key_after(key) {
        key = Some(next);
        if let Err(reason) = grant_all_that_fit(cluster, app, next, node) {
            return cluster.trace.note(|| Step::AppSkipped { app, key, reason });
        }
    }
}

/// Grants at the nearest level first. Only memory is checked, and `relaxLocality` is ignored.
fn grant_all_that_fit(cluster: &mut Cluster, app: AppId, key: RequestKey, node: NodeId) -> Result<(), Reason> {
    let Some(size) = cluster[app].attempt.requests.anywhere(key).map(|request| request.size) else { return Ok(()) };
    let fits = |cluster: &Cluster| size.memory() <= cluster[node].free().memory();
    if !fits(cluster) {
        return Err(Reason::DoesNotFit { size, free: cluster[node].free() });
    }
    for locality in [Locality::Node, Locality::Rack, Locality::Any] {
        while fits(cluster) && cluster[app].attempt.requests.wants(key, &cluster[node], locality) {
            let id = cluster.next_container_id(app);
            cluster.grant(id, node, key, size, locality);
        }
    }
    Ok(())
}
