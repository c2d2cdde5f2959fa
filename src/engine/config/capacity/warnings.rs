//! The settings that do less here than their author expects.

use std::collections::BTreeSet;

use super::queue::is_word;
use super::{QueueSettings, Section, monitors};
use crate::engine::config::fair::is_fairs;
use crate::engine::config::{Origin, Problem, Properties};
use crate::engine::java;
use crate::message;

const UNDERUTILIZED: &str = "ordering-policy.priority-utilization.underutilized-preemption.";

/// What Hadoop 3.3.1 reads after `yarn.scheduler.capacity.`. A final dot or dash stands for anything that follows.
pub(crate) const GLOBAL_NAMES: [&str; 22] = [
    "application.fail-fast",
    "global-queue-max-application",
    "lazy-preemption-enabled",
    "max-parallel-apps",
    "maximum-am-resource-percent",
    "maximum-applications",
    "multi-node-placement-enabled",
    "multi-node-sorting.",
    "node-locality-delay",
    "per-node-heartbeat.maximum-container-assignments",
    "per-node-heartbeat.maximum-offswitch-assignments",
    "per-node-heartbeat.multiple-assignments-enabled",
    "queue-mappings",
    "queue-mappings-override.enable",
    "rack-locality-additional-delay",
    "rack-locality-full-reset",
    "reservations-continue-look-all-nodes",
    "resource-calculator",
    "schedule-asynchronously.",
    "user-metrics.enable",
    "workflow-priority-mappings",
    "workflow-priority-mappings-override.enable",
];

/// The same, after a queue's path.
pub(crate) const QUEUE_NAMES: [&str; 35] = [
    "accessible-node-labels",
    "acl_administer_queue",
    "acl_administer_reservations",
    "acl_application_max_priority",
    "acl_list_reservations",
    "acl_submit_applications",
    "acl_submit_reservations",
    "auto-create-child-queue.",
    "average-capacity",
    "capacity",
    "default-application-lifetime",
    "default-application-priority",
    "default-node-label-expression",
    "disable_preemption",
    "instantaneous-max-capacity",
    "intra-queue-preemption.disable_preemption",
    "max-parallel-apps",
    "maximum-allocation",
    "maximum-allocation-mb",
    "maximum-allocation-vcores",
    "maximum-am-resource-percent",
    "maximum-application-lifetime",
    "maximum-applications",
    "maximum-capacity",
    "minimum-user-limit-percent",
    "multi-node-sorting.policy",
    "ordering-policy",
    "ordering-policy.",
    "priority",
    "queues",
    "reservable",
    "reservation-",
    "show-reservations-as-queues",
    "state",
    "user-limit-factor",
];

/// One warning for each setting that Hadoop acts on and the simulation does not, and for each that Hadoop skips.
pub fn warnings(properties: &Properties, root: &QueueSettings) -> Vec<Problem> {
    let global = Section::global(properties);
    let mut paths = BTreeSet::new();
    collect_paths(root, &mut paths);
    let mut warnings = Vec::new();
    for (key, value) in global.entries() {
        // The longest path that the key starts with names its queue.
        let mut splits = key.rmatch_indices('.').map(|(dot, _)| (&key[..dot], &key[dot + 1..]));
        let id = match splits.find(|(path, _)| paths.contains(*path)) {
            Some((_, name)) => about_queue_setting(name, value, &global, key),
            None => about_global_setting(key, value, &global),
        };
        warnings.extend(id.map(|id| global.problem(key, message!(id, key = global.key(key)))));
    }
    let is_simulated = |policy: &&str| [monitors::PREEMPTION_POLICY, monitors::REBALANCING_POLICY].contains(policy);
    let others = properties.list(monitors::POLICIES).into_iter().filter(|policy| !is_simulated(policy));
    for policy in others.filter(|_| properties.flag(monitors::ENABLE, false)) {
        warnings
            .push(properties.problem(monitors::POLICIES, message!("capacity-unsimulated-monitor", policy = policy)));
    }
    warnings
}

fn collect_paths(queue: &QueueSettings, paths: &mut BTreeSet<String>) {
    paths.insert(queue.path.to_string());
    if queue.auto_creation.is_some() {
        paths.insert(format!("{}.leaf-queue-template", queue.path));
    }
    queue.children.iter().for_each(|child| collect_paths(child, paths));
}

fn about_global_setting(name: &str, value: &str, global: &Section) -> Option<&'static str> {
    let is_on = global.flag(name, false);
    match name {
        "schedule-asynchronously.enable" if is_on => Some("capacity-unsimulated-asynchronous"),
        "workflow-priority-mappings-override.enable" if is_on => Some("capacity-unsimulated-workflows"),
        _ if name.starts_with(UNDERUTILIZED) => {
            (is_on && name.ends_with(".enabled")).then_some("capacity-unsimulated-priority-preemption")
        }
        _ if name.starts_with("user.") && name.ends_with(".max-parallel-apps") => (name != "user.max-parallel-apps"
            && java::parse_int(value).is_none())
        .then_some("capacity-unreadable-user-limit"),
        _ => (!is_among(name, &GLOBAL_NAMES)).then_some("capacity-ignored-setting"),
    }
}

fn about_queue_setting(name: &str, value: &str, global: &Section, key: &str) -> Option<&'static str> {
    let value = java::trim(value);
    match name {
        "accessible-node-labels" if !matches!(value, "" | "*") => Some("capacity-unsimulated-labels"),
        "default-node-label-expression" if !value.is_empty() => Some("capacity-unsimulated-labels"),
        "reservable" if global.flag(key, false) => Some("capacity-unsimulated-plan"),
        "default-application-lifetime" | "maximum-application-lifetime" => {
            global.long(key, -1).is_ok_and(|seconds| seconds > 0).then_some("capacity-unsimulated-lifetime")
        }
        _ if name.starts_with("accessible-node-labels.") => {
            name.ends_with(".capacity").then_some("capacity-unsimulated-labels")
        }
        _ if name.starts_with("user-settings.") => {
            let user = name.strip_prefix("user-settings.").and_then(|rest| rest.strip_suffix(".weight"));
            (!user.is_some_and(is_word)).then_some("capacity-ignored-setting")
        }
        // A scenario's `queues` speak to Fair too.
        _ if is_fairs(name) => matches!(global.properties.origin(&global.key(key)), Origin::File { .. })
            .then_some("capacity-ignored-setting"),
        _ => (!is_among(name, &QUEUE_NAMES)).then_some("capacity-ignored-setting"),
    }
}

fn is_among(name: &str, known: &[&str]) -> bool {
    known.iter().any(|known| name == *known || (known.ends_with(['.', '-']) && name.starts_with(known)))
}
