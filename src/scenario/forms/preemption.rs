//! Preemption that shows on a small cluster. With Hadoop's defaults Fair never preempts, and Capacity barely does.

use serde_json::Value;

use super::settings::{self, Route};
use super::{QueueFiles, text_of};
use crate::engine::config::capacity::monitors::PREEMPTION_POLICY;
use crate::engine::config::registry::{fair, fair_queue, monitor};
use crate::engine::config::{QueueFile, Settings};
use crate::engine::scheduler::SchedulerKind;
use crate::scenario::Document;
use crate::scenario::file::{Scalar, Values, values};

pub fn is_on(scheduler: SchedulerKind, settings: &Settings) -> bool {
    match scheduler.queue_file() {
        None => false,
        Some(QueueFile::Capacity) => settings.written.global().flag(monitor::ENABLE) && lists_policy(settings),
        Some(QueueFile::Allocations) => settings.written.global().flag(fair::PREEMPTION),
    }
}

/// Whether turning it on would change nothing.
pub fn is_quick(scheduler: SchedulerKind, settings: &Settings) -> bool {
    let holds = |wanted: Values, found: Value| {
        wanted.iter().all(|(key, value)| value.as_ref().map(Scalar::text) == Some(text_of(&found[key])))
    };
    holds(properties(scheduler, settings), settings::in_force(scheduler, settings))
        && holds(root_settings(scheduler), QueueFiles::new(scheduler, settings).values("root"))
}

/// The properties that turning it on sets.
pub fn properties(scheduler: SchedulerKind, settings: &Settings) -> Values {
    if is_fairs(scheduler) {
        return values([
            (fair::PREEMPTION.key, Scalar::from(true)),
            (fair::WAIT_BEFORE_KILL.key, 4000.into()),
            (fair::WAIT_BEFORE_STARVATION_CHECK.key, 1000.into()),
        ]);
    }
    let mut properties = values([
        (monitor::ENABLE.key, Scalar::from(true)),
        (monitor::INTERVAL.key, 1000.into()),
        (monitor::MAX_WAIT_BEFORE_KILL.key, 4000.into()),
        (monitor::TOTAL_PREEMPTION_PER_ROUND.key, 0.5.into()),
        (monitor::NATURAL_TERMINATION_FACTOR.key, 1.into()),
    ]);
    if !lists_policy(settings) {
        let policies = [settings.written.list(monitor::POLICIES.key), vec![PREEMPTION_POLICY]].concat();
        properties.extend(values([(monitor::POLICIES.key, policies.join(","))]));
    }
    properties
}

/// The settings that it gives root, which every queue inherits.
pub fn root_settings(scheduler: SchedulerKind) -> Values {
    match is_fairs(scheduler) {
        true => values([(fair_queue::FAIR_SHARE_TIMEOUT.key, 1), (fair_queue::FAIR_SHARE_THRESHOLD.key, 1)]),
        false => Values::new(),
    }
}

pub fn turn_on(document: &Document, scheduler: SchedulerKind, settings: &Settings) -> Route {
    let mut route = settings::route(document, scheduler, properties(scheduler, settings));
    let of_root = root_settings(scheduler);
    if let Route::Rerun(base) = &mut route
        && !of_root.is_empty()
    {
        base.queues.entry("root".to_owned()).or_default().get_or_insert_default().extend(of_root);
    }
    route
}

pub fn turn_off(document: &Document, scheduler: SchedulerKind) -> Route {
    let switch = if is_fairs(scheduler) { fair::PREEMPTION.key } else { monitor::ENABLE.key };
    settings::route(document, scheduler, values([(switch, false)]))
}

fn is_fairs(scheduler: SchedulerKind) -> bool {
    scheduler.queue_file() == Some(QueueFile::Allocations)
}

fn lists_policy(settings: &Settings) -> bool {
    settings.written.text(monitor::POLICIES.key).is_none()
        || settings.written.list(monitor::POLICIES.key).contains(&PREEMPTION_POLICY)
}
