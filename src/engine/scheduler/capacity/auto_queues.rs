//! Auto-created leaves. Each has either its template's whole capacity, or none.

use super::apps::Apps;
use super::monitor::Monitor;
use super::queues::{Queue, QueueRef, Queues};
use super::{Capacity, accounting, app_limits, ordering, queue_setup, shares};
use crate::engine::config::capacity::{
    AutoCreation, Capacities, CapacitySettings, NewQueue, Notation, QueueSettings, StartupSettings, Vector, Written,
};
use crate::engine::config::{Behaviour, Origin, Problem, Refusal};
use crate::engine::model::{AppId, Arg, Name, Resource, SharedSort, Time};
use crate::engine::scheduler::{Cluster, Timer};
use crate::engine::trace::Reason;
use crate::engine::trace::capacity::{CapacityReason, CapacityStep};

/// Lets a leaf take the last of its parent's capacity in spite of rounding.
fn tolerance(queues: &Queues) -> f32 {
    if queues.has(Behaviour::AutoLeafToleranceIsSmall) { 0.0001 } else { 0.001 }
}

/// Hadoop: ManagedParentQueue, AutoCreatedLeafQueue
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AutoCreationState {
    // Of a managed parent.
    template: Capacities,
    /// The fraction of the cluster that its entitled leaves hold.
    handed_out: f32,

    // Of a leaf.
    is_auto_created: bool,
    /// Whether it has its template's capacity.
    is_entitled: bool,
}

impl AutoCreationState {
    pub fn new(settings: &QueueSettings) -> Self {
        let template = settings.auto_creation.as_ref().map(|creation| creation.capacities).unwrap_or_default();
        Self { template, ..Self::default() }
    }

    pub fn is_auto_created(&self) -> bool {
        self.is_auto_created
    }
}

/// For an auto-created leaf without capacity, the guarantee that it would have. Its usage is measured against that.
pub(super) fn withheld_guarantee(queues: &Queues, leaf: QueueRef) -> Option<Resource> {
    if !queues[leaf].auto_creation.is_auto_created || queues[leaf].quota.is_guaranteed() {
        return None;
    }
    Some(queues.math().total.scale(queues.parent_of(leaf)?.auto_creation.template.cluster_share))
}

/// Hadoop: CapacityScheduler#autoCreateLeafQueue, ManagedParentQueue#addChildQueue
pub(super) fn create_leaf(
    scheduler: &mut Capacity,
    cluster: &mut Cluster,
    parent: QueueRef,
    name: &str,
) -> Result<Option<QueueRef>, Reason> {
    let Capacity { startup, settings, queues, apps, .. } = scheduler;
    let (math, above) = (queues.math(), &queues[parent]);
    let Some(creation) = &above.settings.auto_creation else { return Ok(None) };
    let new = NewQueue { parent: &above.settings, name, is_leaf: true, startup, cluster: math.total };
    let template = settings.of_auto_leaf(new).map_err(Reason::BadSettings)?;
    if template.running == Some(true) && !above.is_running() {
        return Err(CapacityReason::QueueStopped { queue: above.id }.into());
    }
    if above.children.len() as i64 >= creation.max_queues.into() {
        return Err(CapacityReason::TooManyLeaves { parent: above.id, limit: creation.max_queues }.into());
    }
    let needed = above.auto_creation.template.cluster_share;
    let parent_share = above.quota.capacities().cluster_share;
    if creation.refuses_when_full && needed + sum_over_children(queues, above, |it| it.cluster_share) > parent_share {
        let guarantee = math.counted(above.quota.guarantee());
        return Err(CapacityReason::NoCapacityForLeaf { parent: above.id, guarantee }.into());
    }
    let is_at_once = queues.has(Behaviour::EntitlementTakesEffectAtOnce);
    if !is_at_once {
        update_template(queues, parent);
    }
    let above = &queues[parent];
    let has_capacity_left =
        parent_share - above.auto_creation.handed_out + tolerance(queues) >= above.auto_creation.template.cluster_share;

    let path = Name::from(format!("{}.{name}", above.path));
    let mut queue = Queue::new(cluster.queue_id(&path), name.into(), path, Some(parent), &template)
        .stopped_if(!template.running.unwrap_or(above.is_running()));
    queue.auto_creation.is_auto_created = true;
    queue.quota.set_capacities(template.capacities.under(above.quota.capacities()));
    queue_setup::set_up_leaf(&mut queue, math, apps, settings);
    let leaf = queues.add(queue);
    queues[parent].children.push(leaf);
    queues[parent].child_order.invalidate_all();
    queues.make_findable(leaf);

    set_entitled(cluster, queues, apps, parent, leaf, has_capacity_left);
    if !is_at_once {
        shares::update_below(cluster, queues, apps, settings, parent);
    }
    let (queue, guarantee) = (queues[leaf].id, math.counted(queues[leaf].quota.guarantee()));
    cluster.trace.note(|| CapacityStep::LeafCreated { queue, guarantee }.into());
    shares::publish(cluster, queues);
    Ok(Some(leaf))
}

/// The monitor that rebalances auto-created leaves from time to time.
///
/// Hadoop: QueueManagementDynamicEditPolicy
#[derive(Clone, Debug, Default)]
pub(super) struct QueueManagement(Monitor);

impl QueueManagement {
    pub fn start_or_stop(&mut self, cluster: &mut Cluster, interval: Option<Time>) {
        self.0.start_or_stop(cluster, interval, Timer::QueueManagement);
    }

    pub fn on_timer(&self, cluster: &mut Cluster, queues: &mut Queues, apps: &mut Apps, run: u32) {
        if !self.0.begin_round(cluster, run, Timer::QueueManagement) {
            return;
        }
        for queue in queues.top_down() {
            if queues[queue].settings.auto_creation.as_ref().is_some_and(|creation| !creation.refuses_when_full) {
                rebalance(cluster, queues, apps, queue);
            }
        }
        shares::publish(cluster, queues);
    }
}

/// Empty leaves give up their capacity. Leaves without any get it, in the order of their oldest applications.
///
/// Hadoop: GuaranteedOrZeroCapacityOverTimePolicy#computeQueueManagementChanges
fn rebalance(cluster: &mut Cluster, queues: &mut Queues, apps: &mut Apps, parent: QueueRef) {
    if !queues.has(Behaviour::EntitlementTakesEffectAtOnce) {
        update_template(queues, parent);
    }
    let above = &queues[parent];
    let mut changing: Vec<QueueRef> = Vec::new();
    let mut waiting: Vec<(AppId, QueueRef)> = Vec::new();
    for &leaf in above.children.iter().filter(|&&leaf| queues[leaf].auto_creation.is_auto_created) {
        let queue = &queues[leaf];
        if !queue.auto_creation.is_entitled {
            let oldest_app = queue.apps.active().iter().chain(queue.apps.pending()).min();
            waiting.extend(oldest_app.map(|&app| (app, leaf)));
        } else if queue.unfinished_apps() == 0 {
            changing.push(leaf);
        }
    }
    let needed = above.auto_creation.template.cluster_share;
    let freed = changing.iter().fold(0.0, |sum, _| sum + needed);
    let available = above.quota.capacities().cluster_share - above.auto_creation.handed_out + freed + tolerance(queues);
    let places = if needed > 0.0 { (available / needed).floor() as usize } else { 0 };
    waiting.shared_sort();
    changing.extend(waiting.into_iter().take(places).map(|(_, leaf)| leaf));

    for leaf in queues.in_hash_order(&changing) {
        set_entitled(cluster, queues, apps, parent, leaf, !queues[leaf].auto_creation.is_entitled);
        let (queue, guarantee) = (queues[leaf].id, queues.math().counted(queues[leaf].quota.guarantee()));
        cluster.trace.note(|| CapacityStep::Rebalanced { queue, guarantee }.into());
    }
}

/// Takes the template as a fraction of the capacity that the parent has now.
///
/// Hadoop: ManagedParentQueue#updateQueueCapacities, GuaranteedOrZeroCapacityOverTimePolicy#updateTemplateAbsoluteCapacities
fn update_template(queues: &mut Queues, parent: QueueRef) {
    let (math, above) = (queues.math(), &mut queues[parent]);
    let (mut template, own) = (above.auto_creation.template, above.quota.capacities());
    let Written { is_bracketed, capacity, .. } = above.settings.written;
    if is_bracketed && capacity.is_none_or(|vector| vector.notation() == Some(Notation::Absolute)) {
        let maximum = if template.maximum.is_zero() { own.maximum } else { math.min(template.maximum, own.maximum) };
        (template.share, template.max_share) =
            (math.divide(template.minimum, own.minimum), math.divide(maximum, own.maximum));
    }
    above.auto_creation.template = template.under(own);
}

/// Hadoop: AutoCreatedLeafQueue#reinitializeFromTemplate
fn set_entitled(
    cluster: &mut Cluster,
    queues: &mut Queues,
    apps: &mut Apps,
    parent: QueueRef,
    leaf: QueueRef,
    is_entitled: bool,
) {
    let was_entitled = queues[leaf].auto_creation.is_entitled;
    let managed = &mut queues[parent].auto_creation;
    managed.handed_out += (f32::from(is_entitled) - f32::from(was_entitled)) * managed.template.cluster_share;
    take_template_capacities(queues, parent, leaf, is_entitled);
    let total = queues.math().total;
    if queues.has(Behaviour::EntitlementTakesEffectAtOnce) {
        queues[leaf].quota.apply_percentages(total);
        accounting::update_utilisation(queues, leaf);
        return app_limits::activate_apps(cluster, queues, apps, leaf);
    }
    let Queue { quota, settings, .. } = &mut queues[leaf];
    quota.written = settings.written;
    quota.written.capacity.get_or_insert(Vector::uniform(Notation::Percent, 0.0));
    if !is_entitled {
        quota.set_capacities(Capacities { max_cluster_share: 0.0, minimum: Resource::ZERO, ..*quota.capacities() });
    }
    quota.apply_percentages(total);
    if settings.written.is_bracketed && quota.is_guaranteed() {
        quota.set_amounts(settings.capacities.minimum, quota.maximum());
    }
}

fn take_template_capacities(queues: &mut Queues, parent: QueueRef, leaf: QueueRef, is_entitled: bool) {
    let template = queues[parent].auto_creation.template;
    let share = if is_entitled { template.share } else { 0.0 };
    let Capacities { minimum, maximum, .. } = *queues[leaf].quota.capacities();
    let capacities = Capacities { share, minimum, maximum, ..template }.under(queues[parent].quota.capacities());
    queues[leaf].quota.set_capacities(capacities);
    queues[leaf].auto_creation.is_entitled = is_entitled;
    ordering::invalidate(queues, leaf);
}

/// A refresh is refused while the leaves hold more than the parent's share of its own parent.
pub(super) fn check_leaves_fit(
    queues: &Queues,
    parent: QueueRef,
    creation: &AutoCreation,
    origin: &Origin,
) -> Result<(), Problem> {
    let above = &queues[parent];
    let (total, limit) = (sum_over_children(queues, above, |child| child.share), above.quota.capacities().share);
    if creation.refuses_when_full && limit < total {
        let [total, limit] = [total, limit].map(|share| Arg::Percent(share.into()));
        return Err(origin.problem(Refusal::ChildrenExceed { queue: above.path.to_string(), total, limit }));
    }
    Ok(())
}

/// The first half of a refresh: the template becomes a fraction of the capacity that the parent has at this moment.
///
/// Hadoop: ManagedParentQueue#reinitialize
pub(super) fn reload_template(
    queues: &mut Queues,
    parent: QueueRef,
    creation: &AutoCreation,
    origin: &Origin,
) -> Result<(), Problem> {
    let above = &queues[parent];
    let template = creation.capacities.under(above.quota.capacities());
    if queues.has(Behaviour::CapacitiesAreOnlyPercentOrAbsolute) {
        template.check_order(&above.path, origin)?;
    }
    queues[parent].auto_creation.template = template;
    Ok(())
}

/// The second half: every leaf takes the new template and loses its capacity, which is then handed out afresh.
pub(super) fn reload_leaves(
    cluster: &mut Cluster,
    queues: &mut Queues,
    apps: &mut Apps,
    settings: &CapacitySettings,
    startup: &StartupSettings,
    parent: QueueRef,
) -> Result<(), Problem> {
    for leaf in queues[parent].children.clone() {
        if !queues[leaf].auto_creation.is_auto_created {
            let refusal = Refusal::ManagedParentWithChildren { queue: queues[parent].path.to_string() };
            return Err(queues[leaf].settings.origin.problem(refusal));
        }
        let new = NewQueue {
            parent: &queues[parent].settings,
            name: &queues[leaf].name,
            is_leaf: true,
            startup,
            cluster: queues.math().total,
        };
        let own = settings.of_auto_leaf(new)?;
        queue_setup::reconfigure(cluster, queues, apps, settings, leaf, &own)?;
        take_template_capacities(queues, parent, leaf, false);
        queues[leaf].quota.written = Written::of_percentages(0.0, own.capacities.max_share);
        accounting::update_utilisation(queues, leaf);
    }
    queues[parent].auto_creation.handed_out = 0.0;
    rebalance(cluster, queues, apps, parent);
    Ok(())
}

fn sum_over_children(queues: &Queues, parent: &Queue, fraction: fn(&Capacities) -> f32) -> f32 {
    parent.children.iter().fold(0.0, |sum, &child| sum + fraction(queues[child].quota.capacities()))
}
