//! Which queue a new application goes to: the first rule that names one decides.

use super::Fair;
use crate::engine::config::fair::{ROOT, Rule, RuleKind, full_path};
use crate::engine::model::AppId;
use crate::engine::scheduler::{App, Cluster};
use crate::engine::trace::Reason;
use crate::engine::trace::fair::{FairReason, FairStep, RuleMiss};

/// Why a rule names no queue.
enum Failure {
    /// The next rule is tried.
    Miss(RuleMiss),
    Reject(FairReason),
}

impl Fair {
    /// The full path of the chosen queue, which may not exist yet.
    pub(super) fn place(&self, cluster: &mut Cluster, app: AppId) -> Result<String, Reason> {
        let asked = cluster[app].asked_queue.clone();
        if asked.is_empty() {
            return Err(FairReason::BadQueueName { name: asked }.into());
        }
        for rule in self.rules.iter() {
            match self.apply_rule(rule, &cluster[app]) {
                Ok(path) => {
                    // Hadoop keeps the spelling that was asked for if only the case differs.
                    let path = if path.to_lowercase() == asked.to_lowercase() { full_path(&asked) } else { path };
                    cluster
                        .trace
                        .note(|| FairStep::Placed { app, rule: rule.clone(), path: path.as_str().into() }.into());
                    return Ok(path);
                }
                Err(Failure::Miss(miss)) => {
                    cluster.trace.note(|| FairStep::RuleMissed { app, rule: rule.clone(), miss }.into());
                }
                Err(Failure::Reject(reason)) => return Err(reason.into()),
            }
        }
        Err(FairReason::NoRuleApplies.into())
    }

    fn apply_rule(&self, rule: &Rule, app: &App) -> Result<String, Failure> {
        let path = match &rule.kind {
            RuleKind::Reject => return Err(Failure::Reject(FairReason::NoRuleApplies)),
            RuleKind::Default(path) => path.to_string(),
            RuleKind::Specified => specified(app)?,
            RuleKind::User => child_path(&self.parent_path(rule, app)?, &app.user.name),
            RuleKind::PrimaryGroup => {
                let no_groups = || Failure::Reject(FairReason::NoGroups { user: app.user.name.clone() });
                let group = app.user.groups.first().ok_or_else(no_groups)?;
                child_path(&self.parent_path(rule, app)?, group)
            }
            RuleKind::SecondaryGroup => {
                let parent = self.parent_path(rule, app)?;
                let mut paths = app.user.groups.iter().skip(1).map(|group| child_path(&parent, group));
                paths.find(|path| self.is_declared(path)).ok_or(Failure::Miss(RuleMiss::NoGroupQueue))?
            }
        };
        if rule.create || self.is_declared(&path) {
            Ok(path)
        } else {
            Err(Failure::Miss(RuleMiss::Undeclared { path: path.into() }))
        }
    }

    /// What the nested rule chooses, if there is one.
    fn parent_path(&self, rule: &Rule, app: &App) -> Result<Option<String>, Failure> {
        let Some(nested) = &rule.parent else { return Ok(None) };
        let path = self.apply_rule(nested, app)?;
        match self.queues.find(&path).filter(|&queue| self.queues[queue].is_leaf) {
            Some(queue) => Err(Failure::Miss(RuleMiss::ParentIsLeaf { queue })),
            None => Ok(Some(path)),
        }
    }

    fn is_declared(&self, path: &str) -> bool {
        self.queues.find(path).is_some_and(|queue| !self.queues[queue].dynamic)
    }
}

fn specified(app: &App) -> Result<String, Failure> {
    match &*app.asked_queue {
        "default" => Err(Failure::Miss(RuleMiss::NoneAskedFor)),
        name if Rule::is_valid_queue(name) => Ok(full_path(name)),
        name => Err(Failure::Reject(FairReason::BadQueueName { name: name.into() })),
    }
}

/// The queue named after a user or group. One that is called `root` gets root itself, and so is rejected.
fn child_path(parent: &Option<String>, name: &str) -> String {
    let name = name.trim().replace('.', "_dot_");
    match parent {
        Some(parent) => format!("{parent}.{name}"),
        None if name == ROOT => name,
        None => format!("{ROOT}.{name}"),
    }
}
