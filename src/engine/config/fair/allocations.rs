//! `fair-scheduler.xml` as a whole. Elements that Hadoop does not know are skipped, as it skips them.

use super::queue::{Declared, QueueReader};
use super::{Amount, FairSettings, Policy, QueueSettings, ROOT, Rule, element};
use crate::engine::config::registry::{self, Setting, Type, allocations, fair_queue};
use crate::engine::config::{Element, Problem, Refusal};
use crate::engine::java;
use crate::engine::model::{LookupMap, Name, Time};

#[derive(Clone, Debug)]
pub struct Allocations {
    pub queues: Declared,
    /// `None` keeps the rules in force: the file has a placement policy with no rule in it.
    pub rules: Option<Vec<Rule>>,
    default_policy: Policy,
    pub default_maximum: Amount,
    pub default_max_running_apps: i32,
    pub default_am_share: f32,
    /// The preemption settings of root, which every other queue inherits.
    pub min_share_timeout: Time,
    pub fair_share_timeout: Time,
    pub fair_share_threshold: f32,
    user_limits: LookupMap<Name, i32>,
    default_user_limit: i32,
}

#[derive(Clone, Debug)]
pub struct RefusedFile {
    pub problem: Problem,
    /// Hadoop installs the placement rules before it reads the file's defaults, so they can outlive a refusal.
    pub rules: Option<Vec<Rule>>,
}

impl Default for Allocations {
    fn default() -> Self {
        let count = |row: &Setting| java::parse_int(row.default).unwrap_or_default();
        let fraction = |row: &Setting| java::parse_float(row.default).unwrap_or_default();
        Self {
            queues: Declared::default(),
            rules: None,
            default_policy: Policy::Fair,
            default_maximum: Amount::UNLIMITED,
            default_max_running_apps: count(allocations::QUEUE_MAX_APPS_DEFAULT),
            default_am_share: fraction(allocations::QUEUE_MAX_AM_SHARE_DEFAULT),
            min_share_timeout: Time::NEVER,
            fair_share_timeout: Time::NEVER,
            fair_share_threshold: fraction(allocations::DEFAULT_FAIR_SHARE_THRESHOLD),
            user_limits: LookupMap::default(),
            default_user_limit: count(allocations::USER_MAX_APPS_DEFAULT),
        }
    }
}

impl Allocations {
    pub fn read(top: &Element, settings: &FairSettings, warnings: &mut Vec<Problem>) -> Result<Self, RefusedFile> {
        let mut file = Self::default();
        match file.fill(top, settings, warnings) {
            Ok(()) => Ok(file),
            Err(problem) => Err(RefusedFile { problem, rules: file.rules }),
        }
    }

    pub fn queue(&self, path: &str) -> Option<&QueueSettings> {
        self.queues.settings.get(path)
    }

    pub fn policy(&self, path: &str) -> Policy {
        self.queue(path).and_then(|queue| queue.policy).unwrap_or(self.default_policy)
    }

    /// How many applications of this user may run at once.
    pub fn user_limit(&self, user: &str) -> i32 {
        self.user_limits.get(user).copied().unwrap_or(self.default_user_limit)
    }

    fn fill(&mut self, top: &Element, settings: &FairSettings, warnings: &mut Vec<Problem>) -> Result<(), Problem> {
        if top.tag != "allocations" {
            return Err(top.origin.problem(Refusal::NotAllocations { tag: top.tag.clone() }));
        }
        top.children.iter().try_for_each(|field| self.read_top_level(field))?;
        let mut reader =
            QueueReader { other_resources: &settings.other_resources, warnings, declared: Declared::default() };
        reader.read_top_level(top)?;
        self.rules = match last(top, allocations::QUEUE_PLACEMENT_POLICY) {
            Some(policy) => Rule::read_policy(policy)?,
            None => Some(settings.default_rules.clone()),
        };
        self.read_preemption_defaults(top, &reader.declared.settings.get(ROOT).cloned().unwrap_or_default())?;
        overwrite(&mut self.default_user_limit, last(top, allocations::USER_MAX_APPS_DEFAULT), element::count)?;
        overwrite(&mut self.default_maximum, last(top, allocations::QUEUE_MAX_RESOURCES_DEFAULT), |field| {
            reader.maximum(field)
        })?;
        overwrite(&mut self.default_max_running_apps, last(top, allocations::QUEUE_MAX_APPS_DEFAULT), element::count)?;
        overwrite(&mut self.default_am_share, last(top, allocations::QUEUE_MAX_AM_SHARE_DEFAULT), element::am_share)?;
        self.queues = reader.declared;
        Ok(())
    }

    fn read_top_level(&mut self, field: &Element) -> Result<(), Problem> {
        if field.is(allocations::DEFAULT_SCHEDULING_POLICY) || field.is(allocations::DEFAULT_SCHEDULING_MODE) {
            if element::text(field)?.eq_ignore_ascii_case(Policy::Fifo.name()) {
                return Err(field.origin.problem(Refusal::DefaultFifo { tag: field.tag.clone() }));
            }
            self.default_policy = Policy::read(field)?;
        } else if field.is(allocations::USER) {
            for limit in field.children_named(fair_queue::MAX_RUNNING_APPS.key) {
                self.user_limits.insert(element::name(field).into(), element::count(limit)?);
            }
        } else if registry::find(allocations::ROWS, &field.tag).is_some_and(|row| row.value_type != Type::Elements) {
            // Each value must have text, although only the last of a kind is read.
            element::raw_text(field)?;
        }
        Ok(())
    }

    /// A default that root overrides is never read, and so cannot be wrong.
    fn read_preemption_defaults(&mut self, top: &Element, root: &QueueSettings) -> Result<(), Problem> {
        let min_share = last(top, allocations::DEFAULT_MIN_SHARE_TIMEOUT).filter(|_| root.min_share_timeout.is_none());
        let fair_share = last(top, allocations::DEFAULT_FAIR_SHARE_TIMEOUT)
            .or(last(top, allocations::FAIR_SHARE_TIMEOUT))
            .filter(|_| root.fair_share_timeout.is_none());
        let threshold =
            last(top, allocations::DEFAULT_FAIR_SHARE_THRESHOLD).filter(|_| root.fair_share_threshold.is_none());
        overwrite(&mut self.min_share_timeout, min_share, element::seconds)?;
        overwrite(&mut self.fair_share_timeout, fair_share, element::seconds)?;
        overwrite(&mut self.fair_share_threshold, threshold, element::fraction)
    }
}

fn last<'a>(top: &'a Element, setting: &Setting) -> Option<&'a Element> {
    top.children_named(setting.key).next_back()
}

fn overwrite<T>(
    value: &mut T,
    field: Option<&Element>,
    read: impl FnOnce(&Element) -> Result<T, Problem>,
) -> Result<(), Problem> {
    if let Some(field) = field {
        *value = read(field)?;
    }
    Ok(())
}
