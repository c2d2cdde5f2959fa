//! Turning percentages and absolute resources into each queue's guarantee and maximum.

use super::apps::Apps;
use super::math::ResourceMath;
use super::queue_limit::QueueLimit;
use super::queues::{QueueRef, Queues, ROOT};
use super::user_limit::{self, Among};
use super::{accounting, admission, app_limits, vectors};
use crate::engine::config::Behaviour;
use crate::engine::config::capacity::{
    Capacities, CapacitySettings, Notation, QueueSettings, Written, shared_notation,
};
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
    /// As in the settings, unless it is an auto-created leaf that has yet to get its template's.
    pub written: Written,
    /// Its weight as a fraction of its siblings' and its own. As in Hadoop, it outlasts an edit that takes the weight away.
    weight_share: f32,
}

impl Quota {
    pub fn new(settings: &QueueSettings) -> Self {
        let QueueSettings { capacities, written, .. } = *settings;
        Self { capacities, guarantee: Resource::ZERO, maximum: Resource::ZERO, written, weight_share: 0.0 }
    }

    /// What a percentage or a weight comes to, as a fraction of the parent's guarantee.
    pub fn share(&self) -> f32 {
        self.capacities.share.max(self.weight_share)
    }

    pub fn set_amounts(&mut self, guarantee: Resource, maximum: Resource) {
        (self.guarantee, self.maximum) = (guarantee, maximum);
    }

    /// A share of 0 leaves the fraction as it was. So a refresh to `0w` takes no guarantee away until the next.
    ///
    /// Hadoop: AbstractCSQueue#updateAbsoluteCapacities
    pub fn take_fractions_of(&mut self, parent: &Capacities) {
        if self.share() > 0.0 {
            self.capacities.cluster_share = self.share() * parent.cluster_share;
        }
        self.capacities.max_cluster_share = self.capacities.under(parent).max_cluster_share;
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
    queues[ROOT].quota.set_amounts(total, total);
    if queues.has(Behaviour::AbsoluteMaximumComesFromGrandparent) {
        let root = &mut queues[ROOT].quota.capacities;
        (root.minimum, root.maximum) = (total, total);
    }
    update_parent(cluster, queues, apps, settings, QueueLimit::of_root(queues, PartitionId::DEFAULT));
    publish(cluster, queues);
}

/// The same for the queues below a parent that has gained one. Its own limit is then taken to be the whole cluster.
pub(super) fn update_below(
    cluster: &mut Cluster,
    queues: &mut Queues,
    apps: &mut Apps,
    settings: &CapacitySettings,
    parent: QueueRef,
) {
    let top = if settings.is_legacy_mode { parent } else { queues[parent].parent.unwrap_or(ROOT) };
    queues.invalidate_orders();
    let limit = QueueLimit::of_whole_cluster(queues, top, PartitionId::DEFAULT);
    update_parent(cluster, queues, apps, settings, limit);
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
    let parent = limit.queue;
    let shortage = Shortage::of(queues, parent);
    if settings.is_legacy_mode {
        divide_by_weight(queues, parent);
    } else {
        vectors::divide_among_children(queues, parent);
    }
    for child in queues[parent].children.clone() {
        update_quota(queues, settings, parent, child, shortage);
        let child_limit = limit.of_child(queues, child, Resource::ZERO);
        if queues[child].is_leaf() {
            update_leaf(cluster, queues, apps, child_limit);
        } else {
            update_parent(cluster, queues, apps, settings, child_limit);
        }
    }
    accounting::update_utilisation(queues, parent);
}

/// Each weight counts as its part of the siblings' sum.
fn divide_by_weight(queues: &mut Queues, parent: QueueRef) {
    let children = queues[parent].children.clone();
    let weight = |queue: &Quota| queue.written.weight.unwrap_or(-1.0);
    let sum = children.iter().fold(0.0, |sum: f32, &child| sum + weight(&queues[child].quota).max(0.0));
    if sum > 1e-6 && shared_notation(children.iter().map(|&child| &*queues[child].settings)) == Some(Notation::Weight) {
        for child in children {
            queues[child].quota.weight_share = weight(&queues[child].quota) / sum;
        }
    }
}

/// Hadoop: AbstractCSQueue#updateEffectiveResources
fn update_quota(
    queues: &mut Queues,
    settings: &CapacitySettings,
    parent: QueueRef,
    child: QueueRef,
    shortage: Option<Shortage>,
) {
    let (math, above, mut quota) = (queues.math(), queues[parent].quota, queues[child].quota);
    let is_old = queues.has(Behaviour::CapacitiesAreOnlyPercentOrAbsolute);
    let is_absolute = match quota.written.capacity {
        _ if is_old => quota.capacities.is_absolute(),
        Some(vector) if !settings.is_legacy_mode => vector.notation() == Some(Notation::Absolute),
        _ => queues[child].settings.written.is_bracketed,
    };
    if !settings.is_legacy_mode {
        quota.capacities = fractions_of_amounts(math, &quota, &above).under(&above.capacities);
    } else if is_absolute {
        quota = from_absolute_resources(queues, parent, child, shortage);
    } else {
        if !is_old {
            quota.take_fractions_of(&above.capacities);
        }
        quota.apply_percentages(math.total);
    }
    queues[child].quota = quota;
    if is_absolute || !is_old {
        admission::set_max_apps(&mut queues[child], math, settings, is_absolute);
    }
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
        _ if !above.capacities.maximum.is_zero() => above.capacities.maximum,
        Some(grandparent) if queues.has(Behaviour::AbsoluteMaximumComesFromGrandparent) => grandparent.quota.maximum,
        _ => above.maximum,
    };
    let maximum =
        if configured.maximum.is_zero() { parent_maximum } else { math.min(configured.maximum, parent_maximum) };
    let quota = Quota { guarantee, maximum, ..queues[child].quota };
    Quota { capacities: fractions_of_amounts(math, &quota, &above), ..quota }
}

fn fractions_of_amounts(math: ResourceMath, quota: &Quota, above: &Quota) -> Capacities {
    let keeps_infinite = math.version.has(Behaviour::CapacitiesAreOnlyPercentOrAbsolute);
    let fraction =
        |part, whole| Some(math.divide(part, whole)).filter(|it| keeps_infinite || !it.is_infinite()).unwrap_or(0.0);
    let (share, max_share) = (fraction(quota.guarantee, above.guarantee), fraction(quota.maximum, above.maximum));
    Capacities {
        share,
        max_share,
        cluster_share: share * above.capacities.cluster_share,
        max_cluster_share: max_share * above.capacities.max_cluster_share,
        ..quota.capacities
    }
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
