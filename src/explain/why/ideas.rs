//! The changes that might help with a fact. They are guesses: only a trial makes one an offer.

use super::suggestion::MODELS;
use super::{Cause, Contest, Fact, Holdings, Preemption, Rivals, Scope, Setting, Suggestion, Wait};
use crate::engine::config::capacity::monitors::PREEMPTION;
use crate::engine::config::capacity::{DOMINANT_CALCULATOR, monitors};
use crate::engine::config::fair::{FAIR, FAIR_PREEMPTION};
use crate::engine::config::models::ALLOCATION;
use crate::engine::config::{CAPACITY, delay_settings};
use crate::engine::model::{AppId, QueueId, Resource};
use crate::engine::scheduler::SchedulerKind;
use crate::engine::sim::Frame;
use crate::engine::trace::capacity::CapacityReason;
use crate::engine::trace::fair::{FairReason, Share};
use crate::engine::trace::models::ModelStep;
use crate::engine::trace::{Names, Reason, SortKey, Step};
use crate::explain::model_setting;

const SMALLEST_STEP_MB: i64 = 256;
const MAX_PRIORITY: &str = "yarn.cluster.max-application-priority";

/// Each list holds ever larger steps of one idea, of which the first that helps is offered.
pub(super) fn ideas(fact: &Fact, frame: &Frame, names: &Names) -> Vec<Vec<Suggestion>> {
    let guess = Guess { frame, names };
    let scheduler = frame.snapshot.scheduler;
    let ideas = match fact {
        Fact::Waits(wait) => guess.for_wait(wait),
        Fact::Rejected { app, reason, .. } | Fact::RequestRefused { app, reason, .. } => match *reason {
            Reason::BadSize { size, maximum } => vec![
                vec![
                    property("yarn.scheduler.maximum-allocation-mb", size.memory()),
                    property("yarn.scheduler.maximum-allocation-vcores", size.vcores()),
                ],
                vec![match fact {
                    Fact::Rejected { .. } => guess.smaller_am(*app, maximum.memory()),
                    _ => guess.smaller_tasks(*app, maximum.memory()),
                }],
            ],
            _ => vec![guess.for_reason(reason)],
        },
        Fact::Placed { .. } if scheduler == SchedulerKind::Fair => {
            vec![vec![property(format!("{FAIR}user-as-default-queue"), false)]]
        }
        Fact::Placed { .. } if scheduler == SchedulerKind::Capacity => vec![vec![
            property(format!("{CAPACITY}queue-mappings-override.enable"), false),
            property(format!("{CAPACITY}queue-mappings"), ""),
        ]],
        Fact::PriorityCapped { cap, .. } => vec![vec![property(MAX_PRIORITY, cap.asked)]],
        Fact::Rounded { .. } => vec![vec![
            property("yarn.scheduler.minimum-allocation-mb", SMALLEST_STEP_MB),
            property("yarn.scheduler.increment-allocation-mb", SMALLEST_STEP_MB),
        ]],
        Fact::VcoresIgnored { .. } if scheduler == SchedulerKind::Capacity => {
            vec![vec![property(format!("{CAPACITY}resource-calculator"), DOMINANT_CALCULATOR)]]
        }
        Fact::Piled { .. } if scheduler == SchedulerKind::Fair => {
            vec![vec![property(format!("{FAIR}assignmultiple"), false)]]
        }
        Fact::Piled { .. } if scheduler == SchedulerKind::Capacity => {
            vec![vec![property(format!("{CAPACITY}per-node-heartbeat.multiple-assignments-enabled"), false)]]
        }
        Fact::Preempted { container, .. } | Fact::Marked { container, .. } => {
            let (name, value) = if scheduler == SchedulerKind::Fair {
                ("allowPreemptionFrom", false)
            } else {
                ("disable_preemption", true)
            };
            let queue = frame.snapshot.apps.get(container.app.0).and_then(|app| app.queue);
            queue.map(|queue| guess.steps(queue, name, [value])).into_iter().collect()
        }
        Fact::Model { step: Step::Model(step), .. } => vec![for_model(step, scheduler)],
        _ => Vec::new(),
    };
    ideas.into_iter().filter(|idea| !idea.is_empty()).collect()
}

/// What to try if no setting among the [`ideas`] helps. Hardware comes last.
pub(super) fn fallbacks(fact: &Fact, frame: &Frame, names: &Names) -> Vec<Vec<Suggestion>> {
    match *fact {
        Fact::Waits(ref wait) => Guess { frame, names }.fallbacks(wait),
        Fact::Rejected { reason: Reason::BadSize { size, .. }, largest_node, .. }
        | Fact::RequestRefused { reason: Reason::BadSize { size, .. }, largest_node, .. } => {
            vec![vec![Suggestion::AddNode((size * 2).componentwise_max(largest_node))]]
        }
        _ => Vec::new(),
    }
}

fn for_model(step: &ModelStep, scheduler: SchedulerKind) -> Vec<Suggestion> {
    let choose = |name: &str, choices: &[&str]| {
        choices.iter().map(|choice| property(format!("{MODELS}{name}"), choice)).collect()
    };
    let own = |choices: &[&str]| {
        model_setting(step)
            .into_iter()
            .flat_map(|name| choices.iter().map(move |choice| property(name, choice)))
            .collect()
    };
    match step {
        ModelStep::Slowed { factor, .. } if *factor > 1.0 && scheduler.has_queues() => {
            let settings = scheduler.queue_file().into_iter().flat_map(|file| delay_settings(file, true));
            vec![Suggestion::Set(settings.map(|(name, value)| setting(name, value)).collect())]
        }
        ModelStep::Slowed { .. } | ModelStep::Straggles { .. } => choose("speculation", &["late", "classic"]),
        ModelStep::CoresShared { .. } => own(&["cgroups", "none"]),
        ModelStep::Killed { .. } => own(&["polling"]),
        ModelStep::Faulted { .. } | ModelStep::GaveUp { .. } => {
            [choose("blacklist", &["on"]), choose("blacklist-after", &["1"])].concat()
        }
        _ => Vec::new(),
    }
}

struct Guess<'a> {
    frame: &'a Frame,
    names: &'a Names,
}

impl Guess<'_> {
    fn for_wait(&self, wait: &Wait) -> Vec<Vec<Suggestion>> {
        let cause = &wait.cause.state;
        let mut ideas = match cause {
            Cause::Served { .. } | Cause::NoHeartbeat => return Vec::new(),
            Cause::Rule { reason, .. } if !cause.lacks_room() => return vec![self.for_reason(reason)],
            Cause::OwnAm { total, am, .. } => self.for_own_am(wait, *total, *am),
            Cause::ClusterFull(Holdings { only_ams: Some(_), .. }) => {
                vec![self.steps(wait.queue, self.either("maximum-am-resource-percent", "maxAMShare"), [0.5, 0.25])]
            }
            _ => vec![self.for_cause(&wait.obstacle().state, wait)],
        };
        ideas.extend(wait.preemption.as_ref().map(|seen| self.for_preemption(&seen.state, wait.queue)));
        ideas
    }

    fn fallbacks(&self, wait: &Wait) -> Vec<Vec<Suggestion>> {
        let largest = self.frame.snapshot.live_nodes().map(|node| node.total).max_by_key(|total| total.memory());
        let node = vec![Suggestion::AddNode(largest.unwrap_or(Resource::new(8192, 8)).componentwise_max(wait.size))];
        match &wait.cause.state {
            cause if cause.lacks_room() => vec![self.limit_largest_holder(wait), node],
            Cause::Served { .. } | Cause::NoHeartbeat | Cause::Rule { .. } => Vec::new(),
            _ => vec![node],
        }
    }

    fn for_cause(&self, cause: &Cause, wait: &Wait) -> Vec<Suggestion> {
        match cause {
            Cause::Rule { reason, .. } | Cause::Behind { reason, .. } | Cause::Unsuitable { reason, .. } => {
                self.for_reason(reason)
            }
            Cause::Reserves { .. } | Cause::ReservedForOther { .. } if self.may_stop_reserving() => {
                vec![property(format!("{MODELS}allocation"), "all-or-nothing")]
            }
            Cause::Holdup(holdup) => {
                let set = |values: Vec<(&str, &str)>| {
                    Suggestion::Set(
                        values.iter().map(|(name, value)| setting(format!("{MODELS}{name}"), value)).collect(),
                    )
                };
                holdup.ideas(self.frame.snapshot.scheduler == SchedulerKind::Fair).into_iter().map(set).collect()
            }
            Cause::Outranked { cap: Some(cap), .. } => vec![property(MAX_PRIORITY, cap.asked)],
            Cause::Outranked { user: Some(_), .. } => self.steps(wait.queue, "minimum-user-limit-percent", [50, 25]),
            Cause::Outranked { contest: Some(Contest::Queues(Rivals { behind, .. })), .. } => match behind.key {
                SortKey::PerWeight { weight, .. } | SortKey::Dominant { weight, .. } => {
                    self.steps(behind.id, "weight", [2.0, 4.0].map(|factor| (weight * factor).ceil().max(1.0)))
                }
                _ => Vec::new(),
            },
            Cause::Outranked { contest: Some(Contest::Apps(_)), .. } => {
                self.steps(wait.queue, self.either("ordering-policy", "schedulingPolicy"), ["fair"])
            }
            _ => Vec::new(),
        }
    }

    /// Either the tasks or the ApplicationMaster can shrink until both fit on the node.
    fn for_own_am(&self, wait: &Wait, total: Resource, am: Resource) -> Vec<Vec<Suggestion>> {
        let step = self.frame.after.minimum_allocation().memory().max(1);
        let left_beside = |other: Resource| Some((total - other).memory() / step * step).filter(|&memory| memory > 0);
        let tasks = left_beside(am).map(|memory| self.smaller_tasks(wait.app, memory));
        let am = left_beside(wait.size).map(|memory| self.smaller_am(wait.app, memory));
        let finer = property("yarn.scheduler.minimum-allocation-mb", SMALLEST_STEP_MB);
        vec![tasks.into_iter().chain(am).collect(), vec![finer]]
    }

    fn smaller_tasks(&self, app: AppId, memory: i64) -> Suggestion {
        Suggestion::SmallerTasks { app: self.names.app(app).clone(), memory }
    }

    fn smaller_am(&self, app: AppId, memory: i64) -> Suggestion {
        Suggestion::SmallerAm { app: self.names.app(app).clone(), memory }
    }

    /// A limit on another queue, or on each user of its own, keeps room free without preemption.
    fn limit_largest_holder(&self, wait: &Wait) -> Vec<Suggestion> {
        let apps = &self.frame.snapshot.apps;
        let Some(holder) = wait.holdings.largest.iter().map(|(app, _)| &apps[app.0]).find(|app| app.id != wait.app)
        else {
            return Vec::new();
        };
        let is_fair = self.frame.snapshot.scheduler == SchedulerKind::Fair;
        match holder.queue {
            Some(queue) if queue != wait.queue && is_fair => self.steps(queue, "maxResources", ["75%"]),
            Some(queue) if queue != wait.queue => self.steps(queue, "maximum-capacity", [75]),
            Some(queue) if !is_fair && holder.user != apps[wait.app.0].user => {
                self.steps(queue, "user-limit-factor", [0.5])
            }
            _ => Vec::new(),
        }
    }

    fn for_preemption(&self, state: &Preemption, leaf: QueueId) -> Vec<Suggestion> {
        let within = setting(format!("{PREEMPTION}intra-queue-preemption.enabled"), true);
        let between_users = vec![within.clone(), self.on(leaf, "minimum-user-limit-percent", 50)];
        let between_apps = vec![within, self.on(leaf, "ordering-policy", "fair")];
        // On a small cluster a round's default budget can be less than one container.
        let larger_rounds = vec![setting(format!("{PREEMPTION}total_preemption_per_round"), 0.25)];
        let with_monitor = |on: Vec<Setting>| {
            let kinds =
                [Vec::new(), between_users.clone(), between_apps.clone()].map(|kind| [on.clone(), kind].concat());
            let larger = kinds.clone().map(|kind| [kind, larger_rounds.clone()].concat());
            kinds.into_iter().chain(larger).filter(|settings| !settings.is_empty()).map(Suggestion::Set).collect()
        };
        match state {
            Preemption::Off if self.frame.snapshot.scheduler == SchedulerKind::Fair => {
                let on = setting(FAIR_PREEMPTION, true);
                vec![
                    Suggestion::Set(vec![on.clone()]),
                    Suggestion::Set(vec![on, self.on(leaf, "fairSharePreemptionTimeout", 5)]),
                ]
            }
            Preemption::Off => with_monitor(vec![setting(monitors::ENABLE, true)]),
            Preemption::QueueHasShare { .. } | Preemption::OverBudget => with_monitor(Vec::new()),
            Preemption::Withheld(reason) | Preemption::QueueSpared { reason, .. } => self.for_reason(reason),
            _ => Vec::new(),
        }
    }

    fn for_reason(&self, reason: &Reason) -> Vec<Suggestion> {
        match reason {
            Reason::Capacity(reason) => self.for_capacity(reason),
            Reason::Fair(reason) => self.for_fair(reason),
            Reason::WouldReserve { .. } => vec![property(format!("{MODELS}allocation"), "reserve")],
            Reason::AwaitsLocality { .. } if self.frame.snapshot.scheduler == SchedulerKind::Fair => {
                vec![Suggestion::Set(
                    ["node", "rack"].map(|level| setting(format!("{FAIR}locality.threshold.{level}"), -1)).into(),
                )]
            }
            Reason::AwaitsLocality { .. } => vec![property(format!("{CAPACITY}node-locality-delay"), 0)],
            _ => Vec::new(),
        }
    }

    fn for_capacity(&self, reason: &CapacityReason) -> Vec<Suggestion> {
        use CapacityReason::*;
        match *reason {
            AmLimit { queue, .. } => self.steps(queue, "maximum-am-resource-percent", [0.5, 0.8, 1.0]),
            UserAmLimit { queue, .. } => [
                self.steps(queue, "maximum-am-resource-percent", [0.5, 0.8]),
                self.steps(queue, "user-limit-factor", [2]),
            ]
            .concat(),
            UserAtLimit { queue, by_factor: true, .. } => self.steps(queue, "user-limit-factor", [2, 4, 10, 100]),
            UserAtLimit { queue, .. } => self.steps(queue, "minimum-user-limit-percent", [100]),
            QueueAtLimit { queue, own_maximum: true, .. }
            | NoHeadroom { queue, own_maximum: true, .. }
            | AboveMaximum { queue, .. } => self.steps(queue, "maximum-capacity", [100]),
            ParallelApps { queue, limit, .. } => self.steps(queue, "max-parallel-apps", more_than(limit)),
            UserParallelApps { ref user, limit, .. } => {
                more_than(limit).map(|limit| property(format!("{CAPACITY}user.{user}.max-parallel-apps"), limit)).into()
            }
            TooManyApps { limit } => {
                more_than(limit).map(|limit| property(format!("{CAPACITY}maximum-applications"), limit)).into()
            }
            TooManyAppsInQueue { queue, limit, .. } | TooManyAppsOfUser { queue, limit, .. } => {
                self.steps(queue, "maximum-applications", more_than(limit))
            }
            MayNotSubmit { queue, .. } => self.steps(queue, "acl_submit_applications", ["*"]),
            PriorityNotAllowed { queue, .. } => self.steps(queue, "acl_application_max_priority", ["*"]),
            NoSuchLabel { queue, .. } => self.steps(queue, "default-node-label-expression", [""]),
            MappingFails { .. } | NoLeafName { .. } => vec![property(format!("{CAPACITY}queue-mappings"), "")],
            TooManyLeaves { parent, limit } => {
                self.steps(parent, "auto-create-child-queue.max-queues", more_than(limit))
            }
            QueueStopped { queue } => self.steps(queue, "state", ["RUNNING"]),
            PreemptionDisabled { queue } => self.steps(queue, "disable_preemption", [false]),
            DeadZone { .. } => vec![property(format!("{PREEMPTION}max_ignored_over_capacity"), 0)],
            _ => Vec::new(),
        }
    }

    fn for_fair(&self, reason: &FairReason) -> Vec<Suggestion> {
        use FairReason::*;
        match *reason {
            AmShare { queue, .. } => self.steps(queue, "maxAMShare", [0.8, 1.0, -1.0]),
            QueueAppLimit { queue, limit, .. } => self.steps(queue, "maxRunningApps", more_than(limit)),
            UserAppLimit { ref user, limit, .. } => {
                let on_user =
                    |limit| Setting { scope: Scope::FairUser(user.clone()), ..setting("maxRunningApps", limit) };
                more_than(limit).map(|limit| Suggestion::Set(vec![on_user(limit)])).into()
            }
            NoAccess { queue, .. } => self.steps(queue, "aclSubmitApps", ["*"]),
            Protected { queue } => self.steps(queue, "allowPreemptionFrom", [true]),
            OverMaximum { queue, .. } | WouldExceedMaximum { queue, .. } | ZeroMaximum { queue, .. } => {
                self.steps(queue, "maxResources", ["100%"])
            }
            NoTimeout { queue, of: Share::Fair } | TimeoutRunning { queue, of: Share::Fair, .. } => {
                self.steps(queue, "fairSharePreemptionTimeout", [30, 5])
            }
            NoTimeout { queue, .. } | TimeoutRunning { queue, .. } => {
                self.steps(queue, "minSharePreemptionTimeout", [30, 5])
            }
            AboveThreshold { queue, .. } => self.steps(queue, "fairSharePreemptionThreshold", ["1.0"]),
            ClusterNotFull { .. } => vec![property(format!("{FAIR}preemption.cluster-utilization-threshold"), 0)],
            _ => Vec::new(),
        }
    }

    /// A model is offered only to a scenario that is about it.
    fn may_stop_reserving(&self) -> bool {
        self.frame.after.settings().models.values.mentions(&ALLOCATION)
    }

    fn either(&self, capacity: &'static str, fair: &'static str) -> &'static str {
        if self.frame.snapshot.scheduler == SchedulerKind::Fair { fair } else { capacity }
    }

    /// FIFO reads no setting of a queue.
    fn steps(&self, queue: QueueId, name: &str, values: impl IntoIterator<Item: ToString>) -> Vec<Suggestion> {
        let values = values.into_iter().filter(|_| self.frame.snapshot.scheduler.has_queues());
        values.map(|value| Suggestion::Set(vec![self.on(queue, name, value)])).collect()
    }

    fn on(&self, queue: QueueId, name: &str, value: impl ToString) -> Setting {
        Setting { scope: Scope::Queue(self.names.queue_path(queue).clone()), ..setting(name, value) }
    }
}

fn more_than(limit: i32) -> [i32; 2] {
    [limit.saturating_add(1), limit.saturating_add(10)]
}

fn setting(name: impl Into<String>, value: impl ToString) -> Setting {
    Setting { scope: Scope::Cluster, name: name.into(), value: value.to_string() }
}

fn property(name: impl Into<String>, value: impl ToString) -> Suggestion {
    Suggestion::Set(vec![setting(name, value)])
}
