//! Turning percentages and absolute resources into each queue's guarantee and maximum.

use super::apps::Apps;
use super::queue_limit::QueueLimit;
use super::queues::{QueueRef, Queues, ROOT};
use super::user_limit::{self, Among};
use super::{accounting, admission, app_limits};
use crate::engine::config::capacity::{Capacities, CapacitySettings};
use crate::engine::model::{PartitionId, Resource};
use crate::engine::scheduler::Cluster;

/// What a queue is entitled to.
///
/// Hadoop: QueueCapacities, QueueResourceQuotas
#[derive(Clone, Copy, Debug)]
pub(super) struct Quota {
    capacities: Capacities,
    guarantee: Resource,
    maximum: Resource,
}

impl Quota {
    pub fn new(capacities: Capacities) -> Self {
        Self { capacities, guarantee: Resource::ZERO, maximum: Resource::ZERO }
    }

    /// As in the settings, with the fractions of absolute resources and of auto-created leaves filled in.
    pub fn capacities(&self) -> &Capacities {
        &self.capacities
    }

    /// What `capacity` comes to. Hadoop: AbstractCSQueue#getEffectiveCapacity
    pub fn guarantee(&self) -> Resource {
        self.guarantee
    }

    /// What `maximum-capacity` comes to. Hadoop: AbstractCSQueue#getEffectiveMaxCapacity
    pub fn maximum(&self) -> Resource {
        self.maximum
    }

    pub fn is_guaranteed(&self) -> bool {
        self.capacities.cluster_share != 0.0
    }

    /// The guarantee and the maximum stay as they are until they are next worked out.
    pub fn set_capacities(&mut self, capacities: Capacities) {
        self.capacities = capacities;
    }

    pub fn apply_percentages(&mut self, cluster: Resource) {
        self.guarantee = cluster.scale(self.capacities.cluster_share);
        self.maximum = cluster.scale(self.capacities.max_cluster_share);
    }
}

/// Works out every queue's guarantee and maximum from the size of the cluster, and all that hangs on them.
///
/// Hadoop: ParentQueue#updateClusterResource
pub(super) fn update(cluster: &mut Cluster, queues: &mut Queues, apps: &mut Apps, settings: &CapacitySettings) {
    let total = cluster.nodes.total();
    queues.set_cluster_size(total);
    queues.invalidate_orders();
    let capacities = Capacities { minimum: total, maximum: total, ..queues[ROOT].quota.capacities };
    queues[ROOT].quota = Quota { capacities, guarantee: total, maximum: total };
    update_parent(cluster, queues, apps, settings, QueueLimit::of_root(queues, PartitionId::DEFAULT));
    publish(cluster, queues);
}

pub(super) fn publish(cluster: &mut Cluster, queues: &Queues) {
    let all = queues.top_down().into_iter().map(|queue| &queues[queue]);
    cluster.publish_shares(all.map(|queue| (queue.id, queue.quota.guarantee)));
}

/// Hadoop: ParentQueue#calculateEffectiveResourcesAndCapacity
fn update_parent(
    cluster: &mut Cluster,
    queues: &mut Queues,
    apps: &mut Apps,
    settings: &CapacitySettings,
    limit: QueueLimit,
) {
    let (math, parent) = (queues.math(), limit.queue);
    let shortage = Shortage::of(queues, parent);
    for child in queues[parent].children.clone() {
        if queues[child].quota.capacities.is_absolute() {
            queues[child].quota = from_absolute_resources(queues, parent, child, shortage);
            admission::set_max_apps(&mut queues[child], settings, admission::GlobalDefault::Scaled);
        } else {
            queues[child].quota.apply_percentages(math.total);
        }
        let child_limit = limit.of_child(queues, child, Resource::ZERO);
        if queues[child].is_leaf() {
            update_leaf(cluster, queues, apps, child_limit);
        } else {
            update_parent(cluster, queues, apps, settings, child_limit);
        }
    }
    accounting::update_utilisation(queues, parent);
}

/// Hadoop: LeafQueue#updateClusterResource
fn update_leaf(cluster: &mut Cluster, queues: &mut Queues, apps: &mut Apps, limit: QueueLimit) {
    let (math, leaf) = (queues.math(), limit.queue);
    limit.record(queues);
    queues[leaf].users.update_cluster_share(math);
    accounting::update_utilisation(queues, leaf);
    app_limits::activate_apps(cluster, queues, apps, leaf);
    queues[leaf].users.invalidate_limits();
    for app in queues[leaf].apps.sorted() {
        let user = apps[app].owner.id;
        if queues[leaf].users.get(user).is_some() {
            user_limit::limit_of(&mut queues[leaf], math, user, Among::ActiveUsers);
            apps[app].attempt.headroom_from = Some(leaf);
        }
    }
}

/// The maximum is capped by the parent's, and the percentages follow from the amounts.
///
/// Hadoop: ParentQueue#deriveCapacityFromAbsoluteConfigurations
fn from_absolute_resources(queues: &Queues, parent: QueueRef, child: QueueRef, shortage: Option<Shortage>) -> Quota {
    let math = queues.math();
    let (above, configured) = (queues[parent].quota, queues[child].quota.capacities);
    let guarantee = shortage.map_or(configured.minimum, |shortage| shortage.scale(configured.minimum));
    let parent_maximum = match queues.parent_of(parent) {
        Some(grandparent) if above.capacities.maximum.is_zero() => grandparent.quota.maximum,
        _ => above.capacities.maximum,
    };
    let maximum =
        if configured.maximum.is_zero() { parent_maximum } else { math.min(configured.maximum, parent_maximum) };
    let share = math.divide(guarantee, above.guarantee);
    let max_share = math.divide(maximum, above.maximum);
    let capacities = Capacities {
        share,
        max_share,
        cluster_share: share * above.capacities.cluster_share,
        max_cluster_share: max_share * above.capacities.max_cluster_share,
        ..configured
    };
    Quota { capacities, guarantee, maximum }
}

/// A parent whose children are promised more, in absolute resources, than it has.
#[derive(Clone, Copy)]
struct Shortage {
    available: Resource,
    promised: Resource,
}

impl Shortage {
    fn of(queues: &Queues, parent: QueueRef) -> Option<Self> {
        let available = queues[parent].quota.guarantee;
        let promised = queues[parent].children.iter().map(|&child| queues[child].quota.capacities.minimum).sum();
        let cluster_is_empty = parent == ROOT && available.is_zero();
        (queues.math().exceeds(promised, available) && !cluster_is_empty).then_some(Self { available, promised })
    }

    /// Each resource is scaled by its own ratio, so one that was not short can grow.
    ///
    /// Hadoop: ParentQueue#getMinResourceNormalized
    fn scale(self, minimum: Resource) -> Resource {
        Resource::from_fn(|kind| match self.promised[kind] {
            0 => minimum[kind],
            promised => (minimum[kind] as f32 * (self.available[kind] as f32 / promised as f32)) as i64,
        })
    }
}
