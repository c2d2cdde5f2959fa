//! The scheduler that runs a user's written policy, a model: each container goes to the application with the lowest key.

mod description;
mod formula;
mod order;
mod preemption;
mod values;

use std::rc::Rc;

pub(in crate::engine::scheduler) use self::description::DESCRIPTION;
use self::formula::{evaluate, largest_constant, written_out};
use self::order::{Key, compare};
use self::values::{Offer, Record, is_task, tasks};
use crate::engine::config::policy::{Formula, Value, Variable, WrittenPolicy};
use crate::engine::config::registry::fair_queue;
use crate::engine::config::{Element, Settings};
use crate::engine::model::{AppId, Calculator, ContainerId, NodeId, Time, VecMap};
use crate::engine::scheduler::single_queue::{Queue, QueuePolicy, allocate_one, first_request, is_full};
use crate::engine::scheduler::{Cluster, Policy};
use crate::engine::trace::models::ModelReason;
use crate::engine::trace::{Criterion, Ending, Ranked, Ranking, Reason, SortKey, Step};

/// How long a condition that goes by the clock may keep everything waiting before the run counts as stuck.
const LONGEST_WAIT: Time = Time::from_millis(600_000);
/// Its largest constant is added to that, as seconds, up to this many.
const LARGEST_WAITED_FOR: f64 = 86_400.0;

#[derive(Clone, Debug)]
struct Written {
    policy: Rc<WrittenPolicy>,
    /// The queues' weights are read from Fair's tree.
    allocations: Rc<Element>,
    records: VecMap<AppId, Record>,
    /// For whom room has been preempted on a node. Killing changes the keys, so the victim might otherwise get it back.
    claims: VecMap<NodeId, AppId>,
}

impl QueuePolicy for Written {
    const POLICY: Policy = Policy::Written;
    const CALCULATOR: Calculator = Calculator::Dominant;

    /// An application that cannot use the node does not block it: later ones slip past.
    fn node_heartbeat(&mut self, queue: &Queue, cluster: &mut Cluster, node: NodeId) {
        if self.serve_claim(cluster, node).is_break() {
            return;
        }
        let mut passed_over: Vec<AppId> = Vec::new();
        loop {
            let wants = |app: &AppId| !cluster[*app].attempt.requests.is_empty() && !passed_over.contains(app);
            let waiting = queue.with_requests.iter().copied().filter(wants);
            let order = self.offer(cluster, Some(node)).sorted(queue, waiting);
            if !order.is_empty() || passed_over.is_empty() {
                self.report_order(queue, cluster, node, &order);
            }
            let served = order.iter().position(|&(app, _)| self.assign_to_app(cluster, app, node));
            let Some(served) = served.filter(|_| !is_full(cluster, node)) else { return };
            passed_over.extend(order[..served].iter().map(|&(app, _)| app));
        }
    }

    fn admit(&mut self, cluster: &mut Cluster, app: AppId) -> Result<(), Reason> {
        let weight = weight_of(&self.allocations, queue_of(cluster, app));
        self.records.insert(app, Record { weight, idle_since: cluster.now, ..Record::default() });
        Ok(())
    }

    fn container_completed(&mut self, cluster: &Cluster, id: ContainerId, how: Ending) {
        let Some(record) = self.records.get_mut(&id.app).filter(|_| is_task(&cluster[id])) else { return };
        record.attained = record.attained + (cluster.now - cluster[id].since);
        record.idle_since = cluster.now;
        match how {
            Ending::Done => (record.tasks_done, record.losses) = (record.tasks_done + 1, 0),
            Ending::Preempted => record.losses += 1,
            _ => {}
        }
    }

    fn app_removed(&mut self, app: AppId) {
        self.records.remove(&app);
    }

    fn refresh(&mut self, queue: &Queue, cluster: &Cluster, settings: &Settings) {
        self.allocations = Rc::new(settings.allocations.clone());
        for app in &queue.apps {
            let weight = weight_of(&self.allocations, queue_of(cluster, *app));
            self.records.entry(*app).or_default().weight = weight;
        }
    }

    fn victim(&mut self, queue: &Queue, cluster: &Cluster) -> Option<(ContainerId, Reason)> {
        let (victim, for_app, sum) = self.pick_victim(queue, cluster)?;
        self.claims.insert(cluster[victim].node, for_app);
        Some((victim, ModelReason::PolicyPreempts { for_app, sum: sum.into() }.into()))
    }

    fn may_preempt(&self) -> bool {
        self.policy.preempt.is_some()
    }

    fn app_keys(&self, queue: &Queue, cluster: &Cluster) -> Vec<(AppId, SortKey)> {
        let offer = self.offer(cluster, None);
        let (members, order) = (offer.members(queue), offer.sorted(queue, queue.apps.iter().copied()));
        order.into_iter().map(|(app, _)| (app, offer.sort_key(&members, app))).collect()
    }

    fn counts_vcores(&self) -> bool {
        mentions(self.policy.formulas(), |value| value == Value::DominantShare)
    }

    fn longest_wait(&self) -> Option<Time> {
        let largest = self.policy.conditions().map(largest_constant).fold(0.0, f64::max).min(LARGEST_WAITED_FOR);
        let wait = LONGEST_WAIT + Time::from_millis(1000).scaled(largest);
        mentions(self.policy.conditions(), Value::changes_by_waiting).then_some(wait)
    }
}

impl Written {
    fn new(settings: &Settings) -> Self {
        let allocations = Rc::new(settings.allocations.clone());
        Self { policy: settings.policy.clone(), allocations, records: VecMap::new(), claims: VecMap::new() }
    }

    fn offer<'a>(&'a self, cluster: &'a Cluster, node: Option<NodeId>) -> Offer<'a> {
        Offer { scheduler: self, cluster, node }
    }

    fn skips(&self, cluster: &Cluster, app: AppId, node: NodeId) -> bool {
        let values = |it: Variable| self.offer(cluster, Some(node)).of_app(app, it.value);
        self.policy.skip.as_ref().is_some_and(|condition| evaluate(condition, &values) != 0.0)
    }

    fn assign_to_app(&mut self, cluster: &mut Cluster, app: AppId, node: NodeId) -> bool {
        let (key, size) = match first_request(cluster, app, node) {
            Ok((_, size)) if !size.fits_in(cluster[node].free()) => {
                let reason = Reason::DoesNotFit { size, free: cluster[node].free() };
                cluster.trace.note(|| Step::AppSkipped { app, key: None, reason });
                return false;
            }
            Ok(request) => request,
            Err(reason) => {
                cluster.trace.note(|| Step::AppSkipped { app, key: None, reason });
                return false;
            }
        };
        if self.skips(cluster, app, node) {
            self.pass_over(cluster, app, node);
            return false;
        }
        allocate_one(cluster, app, node, key, size);
        let record = self.records.entry(app).or_default();
        (record.missed, record.most_containers) = (0, record.most_containers.max(tasks(cluster, app).count()));
        true
    }

    fn pass_over(&mut self, cluster: &mut Cluster, app: AppId, node: NodeId) {
        if let Some(condition) = self.policy.skip.as_ref().filter(|_| cluster.trace.wants_notes()) {
            let sum = written_out(condition, &|it| self.offer(cluster, Some(node)).of_app(app, it.value));
            let reason = ModelReason::PolicySkips { sum: sum.into() }.into();
            cluster.trace.note(|| Step::AppSkipped { app, key: None, reason });
        }
        self.records.entry(app).or_default().missed += 1;
        cluster.awaits_locality |= mentions(self.policy.skip.iter(), |value| value == Value::Missed);
    }

    #[track_caller]
    fn report_order(&self, queue: &Queue, cluster: &mut Cluster, node: NodeId, order: &[(AppId, Key)]) {
        if !cluster.trace.wants_notes() {
            return;
        }
        let decided_by = match order {
            [] => return cluster.trace.note(|| Step::AssignmentEnded { node, reason: Reason::NothingPending }),
            [_] => Criterion::Unopposed,
            [(_, first), (_, second), ..] if compare(first, second).is_eq() => Criterion::Earlier,
            _ => Criterion::Key,
        };
        let offer = self.offer(cluster, Some(node));
        let members = offer.members(queue);
        let entries = order.iter().map(|&(id, _)| Ranked { id, key: offer.sort_key(&members, id), waiting: true });
        let ranking = Ranking { entries: entries.collect(), decided_by };
        cluster.trace.note(|| Step::AppsSorted { queue: queue.id, ranking });
    }
}

fn mentions<'a>(formulas: impl Iterator<Item = &'a Formula>, is_wanted: fn(Value) -> bool) -> bool {
    formulas.flat_map(Formula::own_parts).any(|variable| is_wanted(variable.value))
}

/// The queue that it asked for, without `root.`.
fn queue_of(cluster: &Cluster, app: AppId) -> &str {
    let asked = &cluster[app].asked_queue;
    asked.strip_prefix("root.").unwrap_or(asked)
}

fn weight_of(allocations: &Element, path: &str) -> f64 {
    fn child<'a>(parent: &'a Element, name: &str) -> Option<&'a Element> {
        parent.children.iter().find(|child| child.is_queue() && child.attribute("name") == Some(name))
    }
    let queue = path.split('.').try_fold(child(allocations, "root").unwrap_or(allocations), child);
    let weight = queue.and_then(|queue| queue.children.iter().rfind(|child| child.is(fair_queue::WEIGHT)));
    weight.and_then(|weight| weight.text.trim().parse::<f64>().ok()).filter(|weight| !weight.is_nan()).unwrap_or(1.0)
}
