//! What Hadoop's recorded decisions do not cover: the research models, each off unless a scenario turns it on.

mod threads;

pub(super) use self::threads::AsyncThreads;
use super::{Capacity, reservations};
use crate::engine::model::{NodeId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::Reason;

/// Lets the models act on a heartbeat first. True if they leave the scheduler nothing to do.
pub(super) fn take_over_heartbeat(scheduler: &mut Capacity, cluster: &mut Cluster, node: NodeId) -> bool {
    if cluster.models.all_or_nothing {
        drop_earlier_reservation(scheduler, cluster, node);
    }
    let is_asynchronous = cluster.models.work.asynchronous.is_some();
    if is_asynchronous {
        threads::report_heartbeat(scheduler, cluster, node);
    }
    is_asynchronous
}

/// Under all-or-nothing, a request gets its container at once or holds nothing.
pub(super) fn check_may_reserve(cluster: &Cluster, needed: Resource, free: Resource) -> Result<(), Reason> {
    if cluster.models.all_or_nothing { Err(Reason::WouldReserve { needed, free }) } else { Ok(()) }
}

/// A node can still be reserved from before all-or-nothing was turned on.
fn drop_earlier_reservation(scheduler: &mut Capacity, cluster: &mut Cluster, node: NodeId) {
    let Some(reservation) = cluster[node].reservation else { return };
    let Capacity { queues, apps, .. } = scheduler;
    let [needed, free] = [cluster[reservation].size, cluster[node].free()].map(|amount| queues.math().counted(amount));
    reservations::unreserve(cluster, queues, apps, node, Reason::WouldReserve { needed, free });
}

pub(super) fn wake_threads(scheduler: &mut Capacity, cluster: &mut Cluster) {
    let mut threads = std::mem::take(&mut scheduler.threads);
    threads.on_timer(scheduler, cluster);
    scheduler.threads = threads;
}
