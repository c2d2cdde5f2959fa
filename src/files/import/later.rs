//! Settings that Hadoop 3.3.1 cannot read, turned into those that mean the same: later versions' weights, decimal commas
//! and the spaces of web pages.

use std::collections::{BTreeMap, BTreeSet};

use super::{Note, few};
use crate::engine::config::capacity::LABELS;
use crate::engine::config::registry::{self, Type, capacity_queue, is_later_name};
use crate::engine::config::{CAPACITY, Problem, Properties, Settings, with_plain_spaces};
use crate::message;

/// Lets one user have the whole cluster from a queue with a hundredth of a percent.
const NO_USER_LIMIT: &str = "10000";

#[derive(Clone, Copy)]
enum Share {
    Percent(f64),
    Weight(f64),
    Absolute,
}

/// Says what was changed, and what else is of a later version.
pub(super) fn translate(settings: &mut Settings) -> Result<Vec<Problem>, Problem> {
    let mut notes = odd_spaces(&mut settings.written);
    notes.extend(decimal_commas(&settings.scheduling()?, &mut settings.written));
    let expanded = settings.scheduling()?;
    let of_weights = weights(&expanded, &mut settings.written)?;
    if !of_weights.is_empty() {
        notes.extend(of_weights);
        notes.extend(unlimited_users(&expanded, &mut settings.written));
    }
    let names = expanded.under(CAPACITY).map(|(name, _)| name);
    let later: Vec<&str> = names.filter(|name| is_later_name(name)).collect();
    if let Some(first) = later.first() {
        notes.push(expanded.problem(&key(first), Note::LaterSettings { names: few(&later) }));
    }
    Ok(notes)
}

fn key(name: &str) -> String {
    format!("{CAPACITY}{name}")
}

fn rewrite(written: &mut Properties, key: &str, value: &str) {
    written.set(key, value, &written.origin(key));
}

fn odd_spaces(written: &mut Properties) -> Vec<Problem> {
    let plain = |(key, value): (&str, &str)| {
        let (plain_key, plain_value) = (with_plain_spaces(key), with_plain_spaces(value));
        let is_odd = (plain_key.is_some() || plain_value.is_some()) && key.contains("yarn.");
        is_odd.then(|| (key.to_owned(), plain_key.unwrap_or(key.to_owned()), plain_value.unwrap_or(value.to_owned())))
    };
    let all: Vec<_> = written.under("").filter_map(plain).collect();
    let fix = |(key, plain_key, value): (String, String, String)| {
        let origin = written.origin(&key);
        written.remove(&key);
        written.set(plain_key.trim(), &value, &origin);
        origin.problem(Note::OddSpace { key: plain_key.trim().into() })
    };
    all.into_iter().map(fix).collect()
}

fn decimal_commas(expanded: &Properties, written: &mut Properties) -> Vec<Problem> {
    let fix = |(key, value): (&str, &str)| {
        let number = match registry::any_property(key)?.value_type {
            Type::Capacity => with_decimal_point(value, true),
            Type::Float | Type::Double | Type::Fraction => with_decimal_point(value, false),
            _ => None,
        }?;
        rewrite(written, key, &number);
        Some(expanded.problem(key, Note::DecimalComma { key: key.into(), value: value.trim().into(), number }))
    };
    expanded.under("").filter_map(fix).collect()
}

/// `1,5` as `1.5`. `1,500` could be either, unless it is a percentage.
pub(super) fn with_decimal_point(text: &str, is_percentage: bool) -> Option<String> {
    let (whole, fraction) = text.trim().split_once(',')?;
    let digits = fraction.strip_suffix('w').unwrap_or(fraction);
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let may_be_thousands = digits.len() == 3 && whole != "0" && !is_percentage;
    (is_digits(whole.trim_start_matches('-')) && is_digits(digits) && !may_be_thousands)
        .then(|| format!("{whole}.{fraction}"))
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

/// Whether 3.3.1 has no way to read it.
fn is_later(text: &str) -> bool {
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
    for (name, value) in
        expanded.under(CAPACITY).filter(|(name, value)| name.ends_with(capacity_queue::CAPACITY.key) && is_later(value))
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
