//! The rules that choose a queue from the user, a group or the application's name.

use super::rules::{self, Rule};
use crate::engine::config::registry::{Setting, capacity};
use crate::engine::config::{Behaviour, Origin, Problem, Properties, Refusal};
use crate::engine::java;
use crate::engine::model::Name;

const RULE_CLASSES: &str = "org.apache.hadoop.yarn.server.resourcemanager.placement.";

#[derive(Clone, Debug, Default)]
pub struct MappingRules {
    /// Each rule is a list of mappings, of which only the first that matches is tried.
    pub rules: Vec<Vec<Mapping>>,
    /// A release with the later engine has these instead.
    pub later: Vec<Rule>,
    /// Whether a mapping beats the queue that an application names.
    pub overrides: bool,
}

#[derive(Clone, Debug)]
pub struct Mapping {
    pub source: MappingSource,
    /// A name or a variable such as `%primary_group`, as is `leaf`.
    pub parent: Option<Name>,
    pub leaf: Name,
    /// As written.
    pub text: Name,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MappingSource {
    AnyUser,
    User(Name),
    Group(Name),
    AnyApp,
    App(Name),
}

impl MappingRules {
    pub(crate) fn read(properties: &Properties) -> Result<Self, Problem> {
        let global = properties.global();
        let overrides = global.flag(capacity::QUEUE_MAPPINGS_OVERRIDE);
        if !properties.version.has(Behaviour::MappingsUseFirstEngine) {
            let later = rules::read(properties)?;
            return check_workflow_mappings(properties).map(|()| Self { rules: Vec::new(), later, overrides });
        }
        let mut names: Vec<&str> = global
            .text(capacity::PLACEMENT_RULES)
            .unwrap_or_default()
            .split(',')
            .filter(|name| !name.is_empty())
            .collect();
        if names.is_empty() {
            names.push(capacity::PLACEMENT_RULES.default);
        }
        let mut rules = Vec::new();
        for (position, &name) in names.iter().enumerate() {
            let bad_rule =
                || global.problem(capacity::PLACEMENT_RULES, Refusal::BadPlacementRule { rule: name.into() });
            rules.push(match (name, name.strip_prefix(RULE_CLASSES)) {
                _ if names[..position].contains(&name) => return Err(bad_rule()),
                ("user-group", _) | (_, Some("UserGroupMappingPlacementRule")) => {
                    read_mappings(properties, capacity::QUEUE_MAPPINGS, user_or_group)?
                }
                ("app-name", _) | (_, Some("AppNameMappingPlacementRule")) => {
                    read_mappings(properties, capacity::APP_NAME_MAPPINGS, app_name)?
                }
                _ => return Err(bad_rule()),
            });
        }
        check_workflow_mappings(properties)?;
        Ok(Self { rules, later: Vec::new(), overrides })
    }
}

impl Mapping {
    /// The target as written, with its parent.
    pub fn target(&self) -> String {
        self.parent.as_ref().map_or_else(|| self.leaf.to_string(), |parent| format!("{parent}.{}", self.leaf))
    }

    /// Whether the leaf is named outright.
    pub fn is_fixed(&self) -> bool {
        !["%user", "%primary_group", "%secondary_group"].iter().any(|variable| self.leaf.contains(variable))
    }

    pub fn is_by_app(&self) -> bool {
        matches!(self.source, MappingSource::AnyApp | MappingSource::App(_))
    }
}

/// From 3.4 on the two names stand for one engine, and their classes are gone.
pub(super) fn check_rule_classes(properties: &Properties) -> Result<(), Problem> {
    let global = properties.global();
    let names: Vec<&str> =
        global.text(capacity::PLACEMENT_RULES).unwrap_or_default().split(',').filter(|it| !it.is_empty()).collect();
    let is_bad = |(position, name): &(usize, &&str)| {
        names[..*position].contains(name) || !["user-group", "app-name"].contains(name)
    };
    match names.iter().enumerate().find(is_bad) {
        Some((_, &name)) => {
            Err(global.problem(capacity::PLACEMENT_RULES, Refusal::BadPlacementRule { rule: name.into() }))
        }
        None => Ok(()),
    }
}

pub(super) fn fields(entry: &str) -> Vec<&str> {
    entry.split(':').map(java::trim).filter(|field| !field.is_empty()).collect()
}

fn user_or_group(fields: &[&str]) -> Option<MappingSource> {
    match *fields {
        ["u", "%user"] => Some(MappingSource::AnyUser),
        ["u", user] => Some(MappingSource::User(user.into())),
        ["g", group] => Some(MappingSource::Group(group.into())),
        _ => None,
    }
}

fn app_name(fields: &[&str]) -> Option<MappingSource> {
    match *fields {
        ["%application"] => Some(MappingSource::AnyApp),
        [name] => Some(MappingSource::App(name.into())),
        _ => None,
    }
}

fn read_mappings(
    properties: &Properties,
    setting: &Setting,
    source: fn(&[&str]) -> Option<MappingSource>,
) -> Result<Vec<Mapping>, Problem> {
    let key = setting.key;
    let parse = |entry: &str| {
        let fields = fields(entry);
        let (&target, rest) = fields.split_last()?;
        let (parent, leaf) = target.rsplit_once('.').map_or((None, target), |(parent, leaf)| (Some(parent), leaf));
        let parent = parent.map(|parent| java::trim(parent).into());
        Some(Mapping {
            source: source(rest)?,
            parent,
            leaf: java::trim(leaf).into(),
            text: entry.into(),
            origin: properties.origin(key),
        })
    };
    let bad = |entry: &str| properties.problem(key, Refusal::BadMapping { mapping: entry.into() });
    properties.list(key).into_iter().map(|entry| parse(entry).ok_or_else(|| bad(entry))).collect()
}

/// No simulated application belongs to a workflow, so only the spelling matters.
fn check_workflow_mappings(properties: &Properties) -> Result<(), Problem> {
    let key = capacity::WORKFLOW_MAPPINGS.key;
    let is_sound = |entry: &str| matches!(fields(entry)[..], [_, _, priority] if java::parse_int(priority).is_some());
    match properties.list(key).into_iter().find(|entry| !is_sound(entry)) {
        Some(entry) => Err(properties.problem(key, Refusal::BadWorkflowMapping { mapping: entry.into() })),
        None => Ok(()),
    }
}
