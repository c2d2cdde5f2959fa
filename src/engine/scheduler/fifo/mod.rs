//! The FIFO scheduler: one queue, in order of arrival.

mod description;

pub(super) use self::description::DESCRIPTION;
use super::single_queue::{Queue, QueuePolicy, is_full};
use super::{Cluster, Policy};
use crate::engine::model::{AppId, Locality, NodeId, RequestKey};
use crate::engine::trace::{Criterion, Ranked, Ranking, Reason, SortKey, Step};

#[derive(Clone, Debug)]
pub(super) struct Fifo;

impl QueuePolicy for Fifo {
    const POLICY: Policy = Policy::Fifo;

    /// An application that cannot use the node does not block it: later ones slip past.
    ///
    /// Hadoop: `FifoScheduler#assignContainers`
    fn node_heartbeat(&mut self, queue: &Queue, cluster: &mut Cluster, node: NodeId) {
        report_order(queue, cluster, node);
        for &app in &queue.with_requests {
            if cluster[app].attempt.requests.is_empty() {
                continue;
            }
            if cluster[app].attempt.has_blacklisted(&cluster[node]) {
                cluster.trace.note(|| Step::AppSkipped { app, key: None, reason: Reason::Blacklisted { node } });
                continue;
            }
            assign_to_app(cluster, app, node);
            if is_full(cluster, node) {
                return;
            }
        }
    }
}

/// Serves its requests in order of priority. One that gets nothing ends the application's turn.
fn assign_to_app(cluster: &mut Cluster, app: AppId, node: NodeId) {
    let mut previous = None;
    while let Some(key) = cluster[app].attempt.requests.key_after(previous) {
        if let Err(reason) = allocate_all_that_fit(cluster, app, key, node) {
            return cluster.trace.note(|| Step::AppSkipped { app, key: Some(key), reason });
        }
        previous = Some(key);
    }
}

/// Node-local first, then rack-local, then off-switch. Only memory is checked, and `relaxLocality` is ignored.
///
/// Hadoop: `FifoScheduler#assignContainersOnNode`
fn allocate_all_that_fit(cluster: &mut Cluster, app: AppId, key: RequestKey, node: NodeId) -> Result<(), Reason> {
    let Some(size) = cluster[app].attempt.requests.anywhere(key).map(|request| request.size) else { return Ok(()) };
    let fits = |cluster: &Cluster| size.memory() <= cluster[node].free().memory();
    if !fits(cluster) {
        return Err(Reason::DoesNotFit { size, free: cluster[node].free() });
    }
    for locality in [Locality::Node, Locality::Rack, Locality::Any] {
        while fits(cluster) && cluster[app].attempt.requests.wants(key, &cluster[node], locality) {
            let id = cluster.next_container_id(app);
            cluster.allocate(id, node, key, size, locality);
        }
    }
    Ok(())
}

#[track_caller]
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
