//! Preemption that shows on a small cluster. With Hadoop's defaults Fair never preempts, and Capacity barely does.

use serde_json::{Value, json};

use super::queues::merge_queues;
use super::settings::{self, Route};
use super::{QueueFiles, put, text_of};
use crate::engine::config::Settings;
use crate::engine::config::capacity::monitors;
use crate::engine::config::capacity::monitors::{POLICIES, PREEMPTION_POLICY};
use crate::engine::config::fair::FAIR_PREEMPTION;
use crate::engine::scheduler::SchedulerKind;
use crate::scenario::Document;

pub fn is_on(scheduler: SchedulerKind, settings: &Settings) -> bool {
    match scheduler {
        SchedulerKind::Fifo | SchedulerKind::Deadline | SchedulerKind::Constraint => false,
        SchedulerKind::Capacity => settings.written.flag(monitors::ENABLE, false) && lists_policy(settings),
        SchedulerKind::Fair => settings.written.flag(FAIR_PREEMPTION, false),
    }
}

/// Whether turning it on would change nothing.
pub fn is_quick(scheduler: SchedulerKind, settings: &Settings) -> bool {
    let holds = |wanted: Value, found: Value| {
        wanted.as_object().into_iter().flatten().all(|(key, value)| text_of(value) == text_of(&found[key]))
    };
    holds(properties(scheduler, settings), settings::in_force(scheduler, settings))
        && holds(root_settings(scheduler), QueueFiles::new(scheduler, settings).values("root"))
}

/// The properties that turning it on sets.
pub fn properties(scheduler: SchedulerKind, settings: &Settings) -> Value {
    if scheduler == SchedulerKind::Fair {
        return json!({
            FAIR_PREEMPTION: true,
            "yarn.scheduler.fair.waitTimeBeforeKill": 4000,
            "yarn.scheduler.fair.waitTimeBeforeNextStarvationCheck": 1000,
        });
    }
    let mut properties = json!({
        monitors::ENABLE: true,
        "yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval": 1000,
        "yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill": 4000,
        "yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round": 0.5,
        "yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor": 1,
    });
    if !lists_policy(settings) {
        properties[POLICIES] = [settings.written.list(POLICIES), vec![PREEMPTION_POLICY]].concat().join(",").into();
    }
    properties
}

/// The settings that it gives root, which every queue inherits.
pub fn root_settings(scheduler: SchedulerKind) -> Value {
    match scheduler {
        SchedulerKind::Fair => {
            json!({"fairSharePreemptionTimeout": 1, "fairSharePreemptionThreshold": 1})
        }
        _ => json!({}),
    }
}

pub fn turn_on(document: &Document, scheduler: SchedulerKind, settings: &Settings) -> Route {
    let mut route = settings::route(document, scheduler, &properties(scheduler, settings));
    if let Route::Rerun(base) = &mut route {
        let mut queues = base["queues"].clone();
        merge_queues(&mut queues, &json!({"root": root_settings(scheduler)}));
        put(base, "/queues", Some(queues));
    }
    route
}

pub fn turn_off(document: &Document, scheduler: SchedulerKind) -> Route {
    let switch = if scheduler == SchedulerKind::Fair { FAIR_PREEMPTION } else { monitors::ENABLE };
    settings::route(document, scheduler, &json!({switch: false}))
}

fn lists_policy(settings: &Settings) -> bool {
    settings.written.text(POLICIES).is_none() || settings.written.list(POLICIES).contains(&PREEMPTION_POLICY)
}

/// Whether a `configure` event turns Capacity's preemption on or off.
pub(super) fn switched_by(event: &Value) -> Option<bool> {
    text_of(&event["settings"][monitors::ENABLE]).parse().ok()
}
