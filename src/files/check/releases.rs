//! Whether another release of Hadoop would give another verdict.

use super::group::{SettingsFile, layered};
use super::verdict::start;
use super::{Checked, Verdict};
use crate::engine::config::HadoopVersion;

/// `group` has `own` in it.
pub(super) fn that_disagree(checked: &Checked, own: &SettingsFile, group: &[&SettingsFile]) -> Vec<HadoopVersion> {
    let queues_for = group.iter().find_map(|given| given.scheduler_of_queues());
    let start_as = |release| start(&layered(group.iter().map(|given| &given.config), release), queues_for);
    let disagrees = |&release: &HadoopVersion| match (checked.verdict, start_as(release)) {
        (Verdict::Refused, Ok(_)) => own.unreadable.is_none(),
        (Verdict::Starts, Err(problem)) => !own.is_elsewhere(&problem) && start_as(checked.hadoop).is_ok(),
        _ => false,
    };
    HadoopVersion::ALL.into_iter().filter(|release| *release != checked.hadoop).filter(disagrees).collect()
}
