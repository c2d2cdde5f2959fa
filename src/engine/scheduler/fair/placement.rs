//! Which queue a new application goes to: the first rule that names one decides.

use super::queues::QueueTree;
use crate::engine::config::fair::{ROOT, Rule, RuleKind, full_path};
use crate::engine::config::{Behaviour, HadoopVersion, User};
use crate::engine::model::{AppId, Name};
use crate::engine::scheduler::{App, Cluster};
use crate::engine::trace::fair::{FairReason, FairStep, RuleMiss};

/// Why a rule names no queue.
enum Failure {
    /// The next rule is tried.
    Miss(RuleMiss),
    Reject(FairReason),
}

/// The full path of the chosen queue, which may not exist yet.
///
/// Hadoop: PlacementManager#placeApplication
pub(super) fn place(
    cluster: &mut Cluster,
    queues: &QueueTree,
    rules: &[Rule],
    version: HadoopVersion,
    app: AppId,
) -> Result<String, FairReason> {
    let requested = cluster[app].asked_queue.clone();
    if requested.is_empty() {
        return Err(FairReason::BadQueueName { name: requested });
    }
    for rule in rules {
        match apply_rule(queues, rule, version, &cluster[app]) {
            Ok(path) => {
                // Hadoop keeps the spelling that was requested if only the case differs.
                let path = if path.to_lowercase() == requested.to_lowercase() { full_path(&requested) } else { path };
                cluster.trace.note(|| FairStep::Placed { app, rule: rule.clone(), path: path.as_str().into() }.into());
                return Ok(path);
            }
            Err(Failure::Miss(miss)) => {
                cluster.trace.note(|| FairStep::RuleMissed { app, rule: rule.clone(), miss }.into());
            }
            Err(Failure::Reject(reason)) => return Err(reason),
        }
    }
    Err(FairReason::NoRuleApplies)
}

/// Hadoop: getPlacementForApp of UserPlacementRule, PrimaryGroupPlacementRule and the other FSPlacementRules
fn apply_rule(queues: &QueueTree, rule: &Rule, version: HadoopVersion, app: &App) -> Result<String, Failure> {
    let parent = || parent_path(queues, rule, version, app);
    let path = match &rule.kind {
        RuleKind::Reject => return Err(Failure::Reject(FairReason::NoRuleApplies)),
        RuleKind::Default(path) => path.to_string(),
        RuleKind::Specified => specified(app)?,
        RuleKind::User => child_path(parent()?.as_deref(), &app.user.name),
        RuleKind::PrimaryGroup => {
            let no_groups = || Failure::Reject(FairReason::NoGroups { user: app.user.name.clone() });
            let group = app.user.groups.first().ok_or_else(no_groups)?;
            child_path(parent()?.as_deref(), group)
        }
        RuleKind::SecondaryGroup => {
            let parent = parent()?;
            let mut paths = secondary_groups(&app.user, version).map(|group| child_path(parent.as_deref(), group));
            paths.find(|path| is_declared(queues, path)).ok_or(Failure::Miss(RuleMiss::NoGroupQueue))?
        }
    };
    if rule.create || is_declared(queues, &path) {
        Ok(path)
    } else {
        Err(Failure::Miss(RuleMiss::Undeclared { path: path.into() }))
    }
}

/// What the nested rule chooses, if there is one.
fn parent_path(queues: &QueueTree, rule: &Rule, version: HadoopVersion, app: &App) -> Result<Option<String>, Failure> {
    let Some(nested) = &rule.parent else { return Ok(None) };
    let path = apply_rule(queues, nested, version, app)?;
    match queues.find(&path).filter(|&queue| queues[queue].is_leaf) {
        Some(queue) => Err(Failure::Miss(RuleMiss::ParentIsLeaf { queue })),
        None => Ok(Some(path)),
    }
}

/// Hadoop: SpecifiedPlacementRule#getPlacementForApp
fn specified(app: &App) -> Result<String, Failure> {
    match &*app.asked_queue {
        "default" => Err(Failure::Miss(RuleMiss::NoneRequested)),
        name if Rule::is_valid_queue(name) => Ok(full_path(name)),
        name => Err(Failure::Reject(FairReason::BadQueueName { name: name.into() })),
    }
}

/// Hadoop: SecondaryGroupExistingPlacementRule#getPlacementForApp
fn secondary_groups(user: &User, version: HadoopVersion) -> impl Iterator<Item = &Name> {
    let skipped = if version.has(Behaviour::SecondaryGroupRuleSkipsPrimary) { 1 } else { 0 };
    user.groups.iter().skip(skipped)
}

/// Hadoop: FSPlacementRule#configuredQueue
fn is_declared(queues: &QueueTree, path: &str) -> bool {
    queues.find(path).is_some_and(|queue| !queues[queue].is_dynamic)
}

/// The queue named after a user or group. One that is called `root` gets root itself, and so is rejected.
///
/// Hadoop: FairQueuePlacementUtils#cleanName, #assureRoot
fn child_path(parent: Option<&str>, name: &str) -> String {
    let name = name.trim().replace('.', "_dot_");
    match parent {
        Some(parent) => format!("{parent}.{name}"),
        None if name == ROOT => name,
        None => format!("{ROOT}.{name}"),
    }
}
