//! Weights and capacity vectors as the percentages that mean the same. This is the fix for a release before 3.4.

use std::collections::{BTreeMap, BTreeSet};

use super::{Note, few};
use crate::engine::config::capacity::LABELS;
use crate::engine::config::registry::{self, capacity_queue};
use crate::engine::config::{CAPACITY, Problem, Properties, Settings};
use crate::message;

/// Lets one user have the whole cluster from a queue with a hundredth of a percent.
const NO_USER_LIMIT: &str = "10000";

#[derive(Clone, Copy)]
enum Share {
    Percent(f64),
    Weight(f64),
    Absolute,
}

/// Says what was changed.
pub(crate) fn as_percentages(settings: &mut Settings) -> Result<Vec<Problem>, Problem> {
    let expanded = settings.scheduling()?;
    let mut notes = weights(&expanded, &mut settings.written)?;
    if !notes.is_empty() {
        notes.extend(unlimited_users(&expanded, &mut settings.written));
    }
    Ok(notes)
}

fn key(name: &str) -> String {
    format!("{CAPACITY}{name}")
}

fn rewrite(written: &mut Properties, key: &str, value: &str) {
    written.set(key, value, &written.origin(key));
}

/// A capacity vector such as `[memory=2w,vcores=2w]` counts by its memory.
fn share(text: &str) -> Share {
    let text = text.trim();
    let memory = text.strip_prefix('[').map(|items| {
        let mut pairs = items.trim_end_matches(']').split(',').filter_map(|item| item.split_once('='));
        pairs.find(|(name, _)| name.trim().starts_with("memory")).map_or("", |(_, amount)| amount.trim())
    });
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| (0.0..=1e9).contains(number));
    match (memory.unwrap_or(text).strip_suffix('w').and_then(number), memory) {
        (Some(weight), _) => Share::Weight(weight),
        (None, Some(amount)) => amount.strip_suffix('%').and_then(number).map_or(Share::Absolute, Share::Percent),
        (None, None) => Share::Percent(number(text).unwrap_or(0.0)),
    }
}

pub(crate) fn is_weight_or_vector(text: &str) -> bool {
    match share(text) {
        Share::Weight(_) => true,
        Share::Percent(_) => text.contains('['),
        Share::Absolute => false,
    }
}

/// Weights divide what their siblings' percentages leave, as they do from Hadoop 3.4 on.
fn weights(expanded: &Properties, written: &mut Properties) -> Result<Vec<Problem>, Problem> {
    // Each parent with such a child, and what follows the child's path. Parents sort before their children.
    let mut families = BTreeSet::new();
    let mut notes = Vec::new();
    for (name, value) in expanded
        .under(CAPACITY)
        .filter(|(name, value)| name.ends_with(capacity_queue::CAPACITY.key) && is_weight_or_vector(value))
    {
        let (path, ending) = name.split_at(name.find(LABELS).or(name.rfind('.')).unwrap_or(0));
        match (path.rsplit_once('.'), share(value)) {
            (_, Share::Percent(percent)) => rewrite(written, &key(name), &percent.to_string()),
            _ if ending.rsplit('.').next() != Some(capacity_queue::CAPACITY.key) => continue,
            (None, _) => rewrite(written, &key(name), "100"),
            (Some((_, capacity_queue::TEMPLATE)), _) => {
                rewrite(written, &key(name), "0");
                notes.push(expanded.problem(&key(name), Note::TemplateWeight { key: key(name) }));
            }
            (Some((parent, _)), _) => drop(families.insert((parent, ending))),
        }
        if value.contains('[') {
            notes.push(expanded.problem(&key(name), Note::CapacityVector { key: key(name) }));
        }
    }
    for (parent, ending) in families {
        notes.extend(divide(expanded, written, parent, ending)?);
    }
    Ok(notes)
}

fn divide(
    expanded: &Properties,
    written: &mut Properties,
    parent: &str,
    ending: &str,
) -> Result<Option<Problem>, Problem> {
    let key_of = |child: &str| key(&format!("{parent}.{child}{ending}"));
    let (mut weights, mut left, mut absolute) = (BTreeMap::new(), 100.0, None);
    let children = expanded.list(&capacity_queue::QUEUES.key_for(parent));
    for (place, child) in children.into_iter().enumerate() {
        match share(expanded.text(&key_of(child)).unwrap_or_default()) {
            Share::Percent(percent) => left -= percent,
            Share::Weight(weight) => drop(weights.insert(place, (child, weight))),
            Share::Absolute => absolute = Some(child),
        }
    }
    let Some(first) = weights.values().next().map(|(child, _)| key_of(child)) else { return Ok(None) };
    if let Some(sibling) = absolute {
        return Err(
            expanded.problem(&first, message!("import-weights-beside-absolute", queue = parent, sibling = sibling))
        );
    }
    // 3.3.1 insists that the children of a queue with nothing have nothing.
    if parent != "root" && written.trimmed(&key(&format!("{parent}{ending}"))).is_some_and(|own| own.parse() == Ok(0.0))
    {
        left = 0.0;
    }
    let total: f64 = weights.values().map(|(_, weight)| weight).sum();
    let convert = |&(child, weight): &(&str, f64)| {
        let part = if total > 0.0 { weight / total } else { 1.0 / weights.len() as f64 };
        let percent = (f64::max(left, 0.0) * part * 1e6).round() / 1e6;
        rewrite(written, &key_of(child), &percent.to_string());
        format!("{child} {weight}w = {}%", (percent * 100.0).round() / 100.0)
    };
    let shares: Vec<String> = weights.values().map(convert).collect();
    Ok(Some(expanded.problem(&first, Note::Weights { queue: parent.into(), shares: few(shares) })))
}

/// In the versions that have weights, a `user-limit-factor` of -1 lifts the limit.
fn unlimited_users(expanded: &Properties, written: &mut Properties) -> Option<Problem> {
    let is_lifted = |(name, value): &(&str, &str)| {
        value.trim().parse() == Ok(-1.0)
            && registry::any_property(&key(name)) == Some(capacity_queue::USER_LIMIT_FACTOR)
    };
    let lifted: Vec<&str> = expanded.under(CAPACITY).filter(is_lifted).map(|(name, _)| name).collect();
    lifted.iter().for_each(|name| rewrite(written, &key(name), NO_USER_LIMIT));
    let note = Note::NoUserLimit { names: few(&lifted), factor: NO_USER_LIMIT };
    lifted.first().map(|first| expanded.problem(&key(first), note))
}
