//! Keeping the totals of queues and users in step with containers, reservations and requests.

use super::apps::{Apps, Owner};
use super::policy::Utilisation;
use super::queues::{QueueRef, Queues};
use super::usage::REQUEST_PARTITION;
use super::user_limit::{self, Among};
use super::{auto_queues, ordering};
use crate::engine::model::{AppId, ContainerId, PartitionId, Request, Resource};
use crate::engine::scheduler::{Cluster, RequestChange};
use crate::engine::trace::Ending;

/// An application has gained a container or a reservation or, if the change is negative, lost one.
///
/// Hadoop: LeafQueue#allocateResource, LeafQueue#releaseResource
pub(super) fn add_used(queues: &mut Queues, apps: &Apps, app: AppId, partition: PartitionId, change: Resource) {
    let state = &apps[app];
    queues[state.queue].apps.usage_changed(app);
    add_used_in(queues, state.queue, &state.owner, partition, change);
}

/// Counts for the user, the leaf and every ancestor.
fn add_used_in(queues: &mut Queues, leaf: QueueRef, owner: &Owner, partition: PartitionId, change: Resource) {
    let math = queues.math();
    queues[leaf].users.add_used(math, owner, partition, change);
    if queues.keeps_user_metrics() {
        user_limit::limit_of(&mut queues[leaf], math, owner.id, Among::ActiveUsers);
    }
    let mut next = Some(leaf);
    while let Some(queue) = next {
        queues[queue].usage.add_used(partition, change);
        update_utilisation(queues, queue);
        next = queues[queue].parent;
    }
}

/// Hadoop: AbstractCSQueue#incReservedResource, AbstractCSQueue#decReservedResource
pub(super) fn add_reserved(queues: &mut Queues, leaf: QueueRef, partition: PartitionId, change: Resource) {
    queues.change_upwards(leaf, |queue| queue.usage.add_reserved(partition, change));
}

/// Hadoop: AbstractCSQueue#incPendingResource, AbstractCSQueue#decPendingResource
pub(super) fn add_pending(queues: &mut Queues, leaf: QueueRef, change: Resource) {
    queues.change_upwards(leaf, |queue| queue.usage.add_pending(REQUEST_PARTITION, change));
}

/// Hadoop: CSQueueUtils#updateQueueStatistics
pub(super) fn update_utilisation(queues: &mut Queues, queue: QueueRef) {
    queues[queue].utilisation = utilisation_with(queues, queue, queues[queue].usage.used(PartitionId::DEFAULT));
    ordering::invalidate(queues, queue);
}

pub(super) fn utilisation_with(queues: &Queues, queue: QueueRef, used: Resource) -> Utilisation {
    let guarantee = auto_queues::withheld_guarantee(queues, queue).unwrap_or(queues[queue].quota.guarantee());
    Utilisation::new(queues.math(), used, guarantee)
}

/// Hadoop: CapacityScheduler#allocate
pub(super) fn store_requests(
    cluster: &mut Cluster,
    queues: &mut Queues,
    apps: &Apps,
    app: AppId,
    requests: &[Request],
) {
    for request in requests {
        let change = cluster[app].attempt.requests.replace(request);
        requests_changed(queues, apps, app, change);
    }
    if !requests.is_empty() {
        queues[apps[app].queue].apps.demand_changed(cluster, app);
    }
}

/// Hadoop: AppSchedulingInfo#updatePendingResources
pub(super) fn requests_changed(queues: &mut Queues, apps: &Apps, app: AppId, change: RequestChange) {
    let state = &apps[app];
    let leaf = &mut queues[state.queue];
    if change.opened {
        leaf.idle.clear();
        leaf.users.start_requesting(&state.owner, app);
    } else if change.emptied {
        leaf.users.stop_requesting(state.owner.id, app);
    }
    add_pending(queues, state.queue, change.pending);
}

/// Ends a container, unless it has ended already.
///
/// Hadoop: LeafQueue#completedContainer
pub(super) fn end_container(cluster: &mut Cluster, queues: &mut Queues, apps: &Apps, id: ContainerId, how: Ending) {
    if let Some((container, returned_request)) = cluster.end_container(id, how) {
        add_used(queues, apps, id.app, cluster[container.node].partition, Resource::ZERO - container.size);
        if let Some(change) = returned_request {
            requests_changed(queues, apps, id.app, change);
        }
    }
    queues.change_upwards(apps[id.app].queue, |queue| queue.killable.remove(id));
}

/// Takes an application's containers, reservations and requests from its leaf's totals to the target's.
///
/// Hadoop: LeafQueue#detachContainer, LeafQueue#attachContainer
pub(super) fn transfer(cluster: &Cluster, queues: &mut Queues, apps: &Apps, app: AppId, target: QueueRef) {
    let (source, owner, attempt) = (apps[app].queue, &apps[app].owner, &cluster[app].attempt);
    let reservations = || attempt.reserved_nodes().filter_map(|node| cluster[node].reservation);
    for container in attempt.live.iter().copied().chain(reservations()).map(|id| &cluster[id]) {
        let partition = cluster[container.node].partition;
        add_used_in(queues, source, owner, partition, Resource::ZERO - container.size);
        add_used_in(queues, target, owner, partition, container.size);
    }
    for reserved in reservations().map(|id| &cluster[id]) {
        let partition = cluster[reserved.node].partition;
        add_reserved(queues, source, partition, Resource::ZERO - reserved.size);
        add_reserved(queues, target, partition, reserved.size);
    }
    add_pending(queues, source, Resource::ZERO - attempt.requests.pending());
    add_pending(queues, target, attempt.requests.pending());
}

/// Checks each queue's totals against the containers, reservations and requests of the applications below it.
pub(super) fn check_invariants(cluster: &Cluster, queues: &Queues, apps: &Apps) -> Result<(), String> {
    let mut expected = vec![[Resource::ZERO; 3]; queues.len()];
    for app in apps.unfinished() {
        let attempt = &cluster[app].attempt;
        for queue in queues.upwards(apps[app].queue) {
            let [used, reserved, pending] = &mut expected[queue.0];
            *used += attempt.used + attempt.reserved;
            *reserved += attempt.reserved;
            *pending += attempt.requests.pending();
        }
    }
    for (index, expected) in expected.into_iter().enumerate() {
        let (queue, partition) = (&queues[QueueRef(index)], PartitionId::DEFAULT);
        let counted = [queue.usage.used(partition), queue.usage.reserved(partition), queue.usage.pending(partition)];
        if counted != expected {
            return Err(format!("{} counts {counted:?} as used, reserved and pending, not {expected:?}", queue.path));
        }
    }
    Ok(())
}
