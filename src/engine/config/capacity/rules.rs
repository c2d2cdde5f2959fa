//! The mapping rules of Hadoop 3.4 and later, which may be written in the older syntax or as JSON.

use serde_json::Value;

use super::mappings::{check_rule_classes, fields};
use crate::engine::config::registry::capacity::{APP_NAME_MAPPINGS, MAPPING_FORMAT, MAPPING_JSON, QUEUE_MAPPINGS};
use crate::engine::config::{Origin, Problem, Properties, Refusal};
use crate::engine::model::Name;

/// Hadoop: MappingRule
#[derive(Clone, Debug)]
pub struct Rule {
    pub matcher: Matcher,
    pub action: Action,
    /// What is done where the action names no queue that can be used.
    pub fallback: Fallback,
    /// As a sentence quotes it.
    pub text: Name,
    pub origin: Origin,
}

/// A name may hold variables, such as `%user`.
#[derive(Clone, Debug)]
pub enum Matcher {
    Anyone,
    User(Name),
    Group(Name),
    App(Name),
}

#[derive(Clone, Debug)]
pub enum Action {
    Place { path: Name, may_create: bool },
    Reject,
    SetDefault(Name),
}

#[derive(Clone, Copy, Debug)]
pub enum Fallback {
    Skip,
    Default,
    Reject,
}

/// Hadoop: CapacitySchedulerConfiguration#getMappingRules
pub(super) fn read(properties: &Properties) -> Result<Vec<Rule>, Problem> {
    check_rule_classes(properties)?;
    let global = properties.global();
    match global.text(MAPPING_FORMAT) {
        None | Some("legacy") => read_older_syntax(properties),
        Some("json") => read_json(global.text(MAPPING_JSON).unwrap_or_default(), &global.origin(MAPPING_JSON)),
        Some(_) => Err(global.bad_value(MAPPING_FORMAT, "capacity-bad-rule-format")),
    }
}

/// Those by user and group come first, whatever the order of the placement rules.
fn read_older_syntax(properties: &Properties) -> Result<Vec<Rule>, Problem> {
    let mut rules = Vec::new();
    for setting in [QUEUE_MAPPINGS, APP_NAME_MAPPINGS] {
        let origin = properties.origin(setting.key);
        for entry in properties.list(setting.key) {
            let fields = fields(entry);
            let (matcher, path) = match (setting == QUEUE_MAPPINGS, &fields[..]) {
                (true, &["u", "%user", path]) => (Matcher::Anyone, path),
                (true, &["u", user, path]) => (Matcher::User(user.into()), path),
                (true, &["g", group, path]) => (Matcher::Group(group.into()), path),
                (false, &[app, path]) => (Matcher::App(app.into()), path),
                _ => return Err(origin.problem(Refusal::BadMapping { mapping: entry.into() })),
            };
            let action = Action::Place { path: path.into(), may_create: true };
            rules.push(Rule {
                matcher,
                action,
                fallback: Fallback::Default,
                text: entry.into(),
                origin: origin.clone(),
            });
        }
    }
    Ok(rules)
}

/// Hadoop: MappingRuleCreator#getMappingRules
fn read_json(text: &str, origin: &Origin) -> Result<Vec<Rule>, Problem> {
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let json: Value = serde_json::from_str(text)
        .map_err(|error| origin.problem(Refusal::RulesNotJson { error: error.to_string() }))?;
    let rule = |(number, written): (usize, &Value)| {
        read_rule(written, origin).map_err(|field| origin.problem(Refusal::BadRule { number, field: field.into() }))
    };
    (1..).zip(json["rules"].as_array().into_iter().flatten()).map(rule).collect()
}

/// The error is the field that is missing or wrong.
fn read_rule(written: &Value, origin: &Origin) -> Result<Rule, &'static str> {
    let text = |field: &'static str| written[field].as_str().ok_or(field);
    let (kind, matches, policy) = (text("type")?, text("matches")?, text("policy")?);
    let matcher = match (kind, matches) {
        (_, "") | ("group", "*") => return Err("matches"),
        ("user", "*") => Matcher::Anyone,
        ("user", user) => Matcher::User(user.into()),
        ("group", group) => Matcher::Group(group.into()),
        ("application", app) => Matcher::App(app.into()),
        _ => return Err("type"),
    };
    let may_create = written["create"] != false && written["create"] != "false";
    let place = |path: &str| Action::Place { path: path.into(), may_create };
    let under_parent =
        |path: &str| text("parentQueue").map_or(place(path), |parent| place(&format!("{parent}.{path}")));
    let action = match policy {
        "defaultQueue" => Action::Place { path: "%default".into(), may_create: false },
        "reject" => Action::Reject,
        "setDefaultQueue" => Action::SetDefault(text("value")?.into()),
        "specified" => place("%specified"),
        "custom" => place(text("customPlacement")?),
        "user" => under_parent("%user"),
        "applicationName" => under_parent("%application"),
        "primaryGroup" => under_parent("%primary_group"),
        "secondaryGroup" => under_parent("%secondary_group"),
        "primaryGroupUser" => under_parent("%primary_group.%user"),
        "secondaryGroupUser" => under_parent("%secondary_group.%user"),
        _ => return Err("policy"),
    };
    let fallback = match text("fallbackResult") {
        Err(_) | Ok("skip") => Fallback::Skip,
        Ok("placeDefault") => Fallback::Default,
        Ok("reject") => Fallback::Reject,
        Ok(_) => return Err("fallbackResult"),
    };
    Ok(Rule { matcher, action, fallback, text: format!("{kind}:{matches}:{policy}").into(), origin: origin.clone() })
}
