//! The Fair scheduler: each free container goes to whoever uses least for its weight.
//!
//! Heartbeats ([`offer`]) sort by live usage. Demand, shares and starvation are worked out apart from them,
//! in a periodic [`update`] pass, so a heartbeat always sees those a little late.

mod access;
mod admission;
mod background;
mod books;
mod description;
mod line;
mod lost_grants;
mod offer;
mod order;
mod placement;
mod preemption;
mod queues;
mod reload;
mod request_order;
mod running;
mod shares;
mod shortcuts;
mod stale;
mod starvation;
mod turn;
mod update;
mod victims;
mod view;

use std::collections::BTreeMap;
use std::rc::Rc;

use access::Access;
use background::Sorter;
use books::Apps;
use line::Line;
use preemption::Preemption;
use queues::Queues;
use reload::Conversion;
use running::Users;

pub(super) use self::description::DESCRIPTION;
use super::{Cluster, QueueView, Scheduler, Threads, Timer};
use crate::engine::config::fair::{Allocations, FairSettings, Rule};
use crate::engine::config::{Problem, Properties, Settings, User};
use crate::engine::model::{AppId, ContainerId, NodeId, QueueId, Request, Resource, Time};
use crate::engine::trace::fair::FairReason;
use crate::engine::trace::{Ending, Reason};

const CLEAN_UP_INTERVAL: Time = Time::from_millis(10_000);

#[derive(Clone, Debug)]
struct Fair {
    settings: Rc<FairSettings>,
    file: Rc<Allocations>,
    rules: Rc<[Rule]>,
    access: Rc<Access>,
    queues: Queues,
    /// Changes from leaf to parent, or back, that wait for a queue to empty.
    conversions: Vec<Conversion>,
    apps: Apps,
    users: Users,
    preemption: Preemption,
    sorter: Sorter,
    /// What was free in the cluster as this heartbeat began. The AM share goes by it until the next.
    free_at_heartbeat: Resource,
    /// No ask so far was smaller, in either component.
    smallest_request: Resource,
    /// The size of the cluster that the queues' kept orders hold for.
    sorted_for: Resource,
    /// Kept to save allocating in every heartbeat.
    spare_lines: Vec<Line>,
    property_warnings: Vec<Problem>,
    file_warnings: Vec<Problem>,
}

pub(super) fn start(
    cluster: &mut Cluster,
    settings: &Settings,
    properties: &Properties,
) -> Result<Box<dyn Scheduler>, Problem> {
    let mut property_warnings = Vec::new();
    let fair_settings = FairSettings::read(properties, &mut property_warnings)?;
    let file = Allocations::default();
    let mut fair = Fair {
        rules: fair_settings.default_rules.as_slice().into(),
        settings: Rc::new(fair_settings),
        queues: Queues::new(cluster, &file),
        file: Rc::new(file),
        access: Rc::default(),
        conversions: Vec::new(),
        apps: Apps::default(),
        users: Users::default(),
        preemption: Preemption::default(),
        sorter: Sorter::default(),
        free_at_heartbeat: Resource::ZERO,
        smallest_request: Resource::UNLIMITED,
        sorted_for: Resource::ZERO,
        spare_lines: Vec::new(),
        property_warnings,
        file_warnings: Vec::new(),
    };
    fair.reload(cluster, &settings.allocations)?;
    cluster.wake_at(Time::ZERO, Timer::Update);
    cluster.wake_at(CLEAN_UP_INTERVAL, Timer::CleanUp);
    Ok(Box::new(fair))
}

impl Scheduler for Fair {
    fn node_heartbeat(&mut self, cluster: &mut Cluster, node: NodeId) {
        self.heartbeat(cluster, node);
    }

    fn wake(&mut self, cluster: &mut Cluster, timer: Timer) {
        match timer {
            Timer::Update => {
                self.update(cluster);
                cluster.wake_at(cluster.now + self.settings.update_interval, timer);
            }
            Timer::CleanUp => {
                self.clean_up(cluster);
                cluster.wake_at(cluster.now + CLEAN_UP_INTERVAL, timer);
            }
            Timer::Kill(warning) => self.kill_warned(cluster, warning),
            Timer::Threads => self.wake_sorter(cluster),
            _ => {}
        }
    }

    fn stir(&mut self, cluster: &mut Cluster) {
        self.stir_sorter(cluster);
    }

    fn threads(&self, cluster: &Cluster) -> Threads {
        self.view_sorter(cluster)
    }

    fn after_node_event(&mut self, cluster: &mut Cluster) {
        self.update(cluster);
    }

    fn add_app(&mut self, cluster: &mut Cluster, app: AppId) -> Result<QueueId, Reason> {
        self.admit(cluster, app)
    }

    fn add_attempt(&mut self, cluster: &mut Cluster, app: AppId) {
        self.open_attempt(cluster, app);
    }

    fn remove_attempt(&mut self, cluster: &mut Cluster, app: AppId) {
        self.close_attempt(cluster, app);
    }

    fn check_request(&self, cluster: &Cluster, app: AppId, size: Resource) -> Result<(), Reason> {
        let queue = cluster[app].queue;
        super::check_size(size, self.largest_container(cluster, Some(queue)))?;
        self.check_resources_offered(cluster, queue, size)
    }

    fn round_request(&self, cluster: &Cluster, app: AppId, size: Resource) -> Resource {
        self.round(cluster, size, Some(cluster[app].queue))
    }

    fn store_requests(&mut self, cluster: &mut Cluster, app: AppId, requests: &[Request]) {
        requests.iter().for_each(|request| self.store(cluster, app, request));
    }

    fn headroom(&mut self, cluster: &mut Cluster, app: AppId) -> Resource {
        self.compute_headroom(cluster, app)
    }

    fn end_container(&mut self, cluster: &mut Cluster, container: ContainerId, how: Ending) {
        self.take_back(cluster, container, how);
    }

    fn remove_node(&mut self, cluster: &mut Cluster, node: NodeId) {
        let containers: Vec<ContainerId> = cluster[node].containers.iter().copied().collect();
        for container in containers {
            self.take_back(cluster, container, Ending::NodeLost);
        }
        self.unreserve(cluster, node, Reason::NodeLost);
        self.preemption.earmarks.remove(&node);
        cluster.nodes.remove(node);
    }

    fn administers(&self, cluster: &Cluster, app: AppId, user: &User) -> bool {
        self.access.administers(&self.queues[cluster[app].queue].path, user)
    }

    fn move_app(&mut self, cluster: &mut Cluster, app: AppId, target: &str, by: &User) -> Result<QueueId, Reason> {
        self.transfer(cluster, app, target, by)
    }

    fn set_priority(&mut self, _: &mut Cluster, _: AppId, _: i32, _: &User) -> Result<i32, Reason> {
        Err(FairReason::NoPriorities.into())
    }

    fn refresh(&mut self, cluster: &mut Cluster, settings: &Settings, _: &Properties) -> Result<(), Problem> {
        self.queues.forget_orders();
        self.reload(cluster, &settings.allocations)
    }

    fn queues(&self, cluster: &Cluster) -> Vec<QueueView> {
        self.view(cluster)
    }

    fn queue_orders(&self, cluster: &Cluster) -> BTreeMap<QueueId, Vec<QueueId>> {
        let parents = self.queues.ids().filter(|&queue| !self.queues[queue].is_leaf);
        parents.map(|parent| (parent, self.sorted_children(cluster, parent))).collect()
    }

    fn warnings(&self) -> Vec<Problem> {
        [self.property_warnings.as_slice(), &self.file_warnings].concat()
    }

    fn check_invariants(&self, cluster: &Cluster) -> Result<(), String> {
        self.audit(cluster)
    }
}
