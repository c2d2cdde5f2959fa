//! The change in Hadoop that makes two releases decide differently.

use std::rc::Rc;

use super::Difference;
use super::difference::Decision;
use crate::engine::config::{HadoopVersion, Settings};
use crate::engine::model::Message;
use crate::engine::sim::Simulation;
use crate::engine::spec::Scenario;
use crate::engine::trace::Detail;
use crate::message;

/// The scenario runs again about six times, as far as the difference. A longer way there is not searched.
const MOST_EVENTS: usize = 100_000;

/// `releases` are those of the runs that differ. Their changes are made one after another, and the answer is one that
/// alters a decision up to the first different one.
pub fn change_behind(scenario: &Scenario, releases: &[HadoopVersion], difference: &Difference) -> Option<Message> {
    let (oldest, newest) = (*releases.iter().min()?, *releases.iter().max()?);
    let decisions = |version| {
        let mut settings = Settings::clone(&scenario.settings);
        settings.written.version = version;
        let mut run = Simulation::new(Rc::new(Scenario { settings: settings.into(), ..scenario.clone() })).ok()?;
        let mut made = Vec::new();
        for _ in 0..MOST_EVENTS {
            if run.advance(Detail::Decisions).is_none() || run.now() > difference.time {
                made.truncate(difference.agreed + 1);
                return Some(made);
            }
            made.extend(run.steps().iter().filter_map(Decision::of).map(|decision| (run.now(), decision)));
        }
        None
    };
    let (before, versions) = (decisions(oldest)?, oldest.steps_to(newest));
    let first = *versions.get(versions.partition_point(|&version| decisions(version).as_ref() == Some(&before)))?;
    let release = HadoopVersion::ALL.into_iter().find(|release| *release >= first)?;
    let change = message!(CHANGES[usize::from(first.changes()) - 1]);
    Some(message!("upgrade-cause", hadoop = release.name(), change = change))
}

/// In the order of [`Behaviour`](crate::engine::config::Behaviour).
const CHANGES: [&str; HadoopVersion::NEWEST.changes() as usize] = [
    "change-drf-minimum",
    "change-am-limit",
    "change-heartbeat-limit",
    "change-move",
    "change-intra-queue",
    "change-auto-leaf-allocation",
    "change-headroom",
    "change-multi-node-reservations",
    "change-multi-node-lost",
    "change-limits-once",
    "change-lone-node",
    "change-departed-app",
    "change-refresh-activates",
    "change-rollback",
    "change-stopped-leaf",
    "change-mappings",
    "change-queue-path",
    "change-zero-guarantee",
    "change-user-limits",
    "change-user-weight",
    "change-weights",
    "change-absolute-maximum",
    "change-absolute-tie",
    "change-max-apps",
    "change-parent-limit",
    "change-ideal-shares",
    "change-auto-leaf-settings",
    "change-auto-leaf-refresh",
    "change-auto-leaf-apps",
    "change-auto-leaf-tolerance",
    "change-entitlement",
    "change-secondary-group",
    "change-default-queue",
    "change-settings",
];
