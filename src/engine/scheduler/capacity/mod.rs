//! The Capacity scheduler: each queue is guaranteed a part of the cluster, and the least served goes first.
//!
//! Start reading at `heartbeat.rs`. A heartbeat walks down the queues to one proposal (`placement.rs`), which is
//! checked once more and booked (`commit.rs`).

mod activation;
mod admission;
mod apps;
mod auto_leaves;
mod commands;
mod commit;
mod description;
mod guarantees;
mod heartbeat;
mod killable;
mod mappings;
mod measure;
mod monitors;
mod multi_node;
mod order;
mod parallel;
mod placement;
mod preemption;
mod queue;
mod refresh;
mod shortcuts;
mod threads;
mod usage;
mod user_check;
mod users;
mod view;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::apps::Apps;
pub(super) use self::description::DESCRIPTION;
use self::killable::KillableOnNodes;
use self::measure::Measure;
use self::monitors::Monitors;
use self::multi_node::NodeOrders;
use self::queue::{QueueRef, Queues};
use self::threads::Pipeline;
use super::{Cluster, QueueView, Scheduler, Threads, Timer};
use crate::engine::config::capacity::{CapacitySettings, MappingRules, StartupSettings};
use crate::engine::config::{Problem, Properties, Settings, User, capacity};
use crate::engine::model::{AppId, ContainerId, NodeId, QueueId, Request, Resource};
use crate::engine::trace::capacity::CapacityReason;
use crate::engine::trace::{Ending, Reason};

#[derive(Clone, Debug)]
struct Capacity {
    startup: StartupSettings,
    settings: Rc<CapacitySettings>,
    mappings: Rc<MappingRules>,
    warnings: Rc<[Problem]>,
    measure: Measure,
    queues: Queues,
    apps: Apps,
    monitors: Monitors,
    killable: KillableOnNodes,
    node_orders: NodeOrders,
    pipeline: Pipeline,
    /// The sorted children of each queue that the current walk is in. Kept only to save allocations.
    walk: Vec<QueueRef>,
}

pub(super) fn start(
    cluster: &mut Cluster,
    _: &Settings,
    properties: &Properties,
) -> Result<Box<dyn Scheduler>, Problem> {
    let startup = StartupSettings::read(properties, &cluster.settings)?;
    let settings = Rc::new(CapacitySettings::read(properties, &startup, Resource::ZERO)?);
    let mut scheduler = Capacity {
        startup,
        settings: settings.clone(),
        mappings: Rc::default(),
        warnings: capacity::warnings(properties, &settings.root).into(),
        measure: Measure { calculator: startup.calculator, whole: Resource::ZERO },
        queues: Queues::default(),
        apps: Apps::default(),
        monitors: Monitors::default(),
        killable: KillableOnNodes::default(),
        node_orders: NodeOrders::default(),
        pipeline: Pipeline::default(),
        walk: Vec::new(),
    };
    scheduler.add_subtree(cluster, None, &settings.root, &settings);
    scheduler.queues.top_down().into_iter().for_each(|queue| scheduler.queues.index_name(queue));
    scheduler.register_queues();
    scheduler.adopt_mappings(&settings)?;
    scheduler.start_or_stop_monitors(cluster);
    scheduler.start_node_sorter(cluster);
    Ok(Box::new(scheduler))
}

impl Scheduler for Capacity {
    fn node_heartbeat(&mut self, cluster: &mut Cluster, node: NodeId) {
        self.heartbeat(cluster, node);
    }

    fn add_app(&mut self, cluster: &mut Cluster, app: AppId) -> Result<QueueId, Reason> {
        self.admit(cluster, app)
    }

    fn add_attempt(&mut self, cluster: &mut Cluster, app: AppId) {
        self.start_attempt(cluster, app);
    }

    fn check_am(&self, app: AppId) -> Result<(), Reason> {
        let state = &self.apps[app];
        if state.made_its_queue { self.find_leaf(&state.queue_name).map(drop) } else { Ok(()) }
    }

    fn remove_attempt(&mut self, cluster: &mut Cluster, app: AppId) {
        self.end_attempt(cluster, app);
    }

    fn remove_app(&mut self, cluster: &mut Cluster, app: AppId) {
        self.apps[app].ended = true;
        self.forget_app(cluster, self.apps[app].queue, app);
    }

    fn check_request(&self, cluster: &Cluster, app: AppId, size: Resource) -> Result<(), Reason> {
        self.check_request(cluster, &self.apps[app].queue_name, size)
    }

    fn round_request(&self, cluster: &Cluster, _: AppId, size: Resource) -> Resource {
        self.round(size, cluster.nodes.cap_to_largest(self.settings.maximum_allocation))
    }

    fn store_requests(&mut self, cluster: &mut Cluster, app: AppId, requests: &[Request]) {
        for request in requests {
            let change = cluster[app].attempt.requests.replace(request);
            self.book_requests(app, change);
        }
        if !requests.is_empty() {
            self.demand_changed(cluster, app);
        }
    }

    fn headroom(&mut self, _: &mut Cluster, app: AppId) -> Resource {
        self.headroom(app)
    }

    fn end_container(&mut self, cluster: &mut Cluster, container: ContainerId, how: Ending) {
        self.take_back(cluster, container, how);
    }

    fn node_added(&mut self, cluster: &mut Cluster, node: NodeId) {
        self.node_orders.join(node);
        if !cluster.awaits_nodes {
            self.cluster_changed(cluster);
        }
    }

    fn remove_node(&mut self, cluster: &mut Cluster, node: NodeId) {
        let containers: Vec<ContainerId> = cluster[node].containers.iter().copied().collect();
        for container in containers {
            self.take_back(cluster, container, Ending::NodeLost);
        }
        self.drop_reservation(cluster, node, Reason::NodeLost);
        cluster.nodes.remove(node);
        self.node_orders.leave(node);
        self.cluster_changed(cluster);
    }

    fn resize_node(&mut self, cluster: &mut Cluster, node: NodeId, size: Resource) {
        if cluster[node].total != size {
            cluster.nodes.resize(node, size);
            self.node_orders.leave(node);
            self.node_orders.join(node);
            self.cluster_changed(cluster);
            self.drop_reservation(cluster, node, CapacityReason::NodeResized.into());
        }
        self.share_out_cluster(cluster);
    }

    fn administers(&self, _: &Cluster, app: AppId, user: &User) -> bool {
        let name = self.apps.get(app).map_or("", |state| &state.queue_name);
        self.queues.find(name).map_or(!self.queues.is_ambiguous(name), |queue| self.may_administer(queue, user))
    }

    fn move_app(&mut self, cluster: &mut Cluster, app: AppId, target: &str, by: &User) -> Result<QueueId, Reason> {
        self.move_to(cluster, app, target, by)
    }

    fn set_priority(&mut self, cluster: &mut Cluster, app: AppId, priority: i32, by: &User) -> Result<i32, Reason> {
        let given = self.reprioritise(app, priority, by)?;
        cluster[app].asked_priority = Some(priority);
        Ok(given)
    }

    fn highest_priority(&self) -> Option<i32> {
        Some(self.startup.highest_priority)
    }

    fn refresh(&mut self, cluster: &mut Cluster, _: &Settings, properties: &Properties) -> Result<(), Problem> {
        self.queues.forget_walks();
        self.refresh_queues(cluster, properties)
    }

    fn wake(&mut self, cluster: &mut Cluster, timer: Timer) {
        match timer {
            Timer::Preemption(number) => self.wake_preemption(cluster, number),
            Timer::QueueManagement(number) => self.wake_rebalancing(cluster, number),
            Timer::SortNodes(_) => self.wake_node_sorter(cluster),
            Timer::Threads => self.wake_threads(cluster),
            _ => {}
        }
    }

    fn stir(&mut self, cluster: &mut Cluster) {
        self.stir_threads(cluster);
    }

    fn threads(&self, cluster: &Cluster) -> Threads {
        self.view_threads(cluster)
    }

    fn queues(&self, _: &Cluster) -> Vec<QueueView> {
        self.queues.top_down().into_iter().map(|queue| self.view(queue)).collect()
    }

    fn queue_orders(&self, _: &Cluster) -> BTreeMap<QueueId, Vec<QueueId>> {
        let parents = self.queues.top_down().into_iter().filter(|&queue| !self.queues[queue].is_leaf());
        let ids = |parent| self.sorted_children(parent).iter().map(|child| child.id).collect();
        parents.map(|parent| (self.queues[parent].id, ids(parent))).collect()
    }

    fn warnings(&self) -> Vec<Problem> {
        self.warnings.to_vec()
    }

    fn check_invariants(&self, cluster: &Cluster) -> Result<(), String> {
        self.audit(cluster)
    }
}
