//! Where Fair departs from Hadoop while a research model is on. The background sort is in `scheduler/ordering/`.

use crate::engine::model::{NodeId, Resource};
use crate::engine::scheduler::Cluster;
use crate::engine::trace::Reason;

/// Under all-or-nothing allocation a request gets its whole container at once, and no node is held for it.
pub(super) fn check_reservations_allowed(cluster: &Cluster, needed: Resource, node: NodeId) -> Result<(), Reason> {
    if cluster.models.all_or_nothing {
        return Err(Reason::WouldReserve { needed, free: cluster[node].free() });
    }
    Ok(())
}
