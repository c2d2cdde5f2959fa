//! Settings outside the schedulers' own that would change what a real cluster decides.

use super::properties::INCLUDE;
use super::{Problem, Settings};
use crate::message;

/// Switches that are off by default, and the message that says what each would do.
const SWITCHES: [(&str, &str); 7] = [
    ("yarn.node-labels.enabled", "unsimulated-node-labels"),
    ("yarn.resourcemanager.reservation-system.enable", "unsimulated-reservation-system"),
    ("yarn.resourcemanager.opportunistic-container-allocation.enabled", "unsimulated-opportunistic"),
    ("yarn.resourcemanager.application-tag-based-placement.enable", "unsimulated-tag-placement"),
    ("yarn.resourcemanager.nodemanagers.heartbeat-interval-scaling-enable", "unsimulated-heartbeat-scaling"),
    ("yarn.scheduler.include-port-in-node-name", "unsimulated-port-in-name"),
    ("yarn.federation.enabled", "unsimulated-federation"),
];

/// Choices, the values that change nothing, and the message for any other.
const CHOICES: [(&str, &[&str], &str); 5] = [
    (INCLUDE, &[], "unsimulated-include"),
    ("yarn.resource-types", &[""], "unsimulated-resource-types"),
    ("yarn.resourcemanager.placement-constraints.handler", &["disabled"], "unsimulated-constraints"),
    ("yarn.scheduler.configuration.store.class", &["file"], "unsimulated-store"),
    (
        "yarn.authorization-provider",
        &["org.apache.hadoop.yarn.security.ConfiguredYarnAuthorizer"],
        "unsimulated-authorizer",
    ),
];

pub(super) fn is_warned_of(key: &str) -> bool {
    SWITCHES.iter().any(|(known, _)| *known == key) || CHOICES.iter().any(|(known, ..)| *known == key)
}

/// A warning for each such setting that is in force.
pub fn unsimulated(settings: &Settings) -> Vec<Problem> {
    let written = &settings.written;
    let switched_on = SWITCHES.into_iter().filter(|(key, _)| written.flag(key, false));
    let chosen =
        CHOICES.into_iter().filter(|(key, plain, _)| written.trimmed(key).is_some_and(|value| !plain.contains(&value)));
    let in_force = switched_on.chain(chosen.map(|(key, _, id)| (key, id)));
    in_force.map(|(key, id)| written.problem(key, message!("unsimulated", key = key, effect = message!(id)))).collect()
}
