//! Mends the property that Hadoop objects to.

use super::{capacities, values};
use crate::engine::config::capacity::{DOMINANT_CALCULATOR, LABELS, MEMORY_CALCULATOR};
use crate::engine::config::{CAPACITY, Origin, Problem, Properties, Settings};
use crate::engine::model::{Arg, Message};
use crate::engine::scheduler::SchedulerKind;
use crate::files::check::spelling::{nearest, within};
use crate::files::import::SCHEDULER_CLASS;
use crate::message;

/// If the value at fault is of a later version, all such values are rewritten, since weights count only together.
pub(super) fn translate(
    present: &mut Properties,
    problem: &Problem,
    written: &Properties,
    translated: &Properties,
) -> Option<Message> {
    let key = problem.message.text("key")?;
    let value = translated.text(key).filter(|value| written.text(key) != Some(value))?;
    if present.text(key) != written.text(key) {
        return None;
    }
    let changed: Vec<_> = translated.under("").filter(|(key, value)| written.text(key) != Some(value)).collect();
    changed.iter().for_each(|(key, value)| drop(set(present, key, value)));
    Some(match changed.len() - 1 {
        0 => message!("fix-set", key = key, value = value),
        more => message!("fix-translate", key = key, value = value, more = more),
    })
}

/// Where the meaning cannot be told, the property goes, and Hadoop takes its default.
pub(super) fn mend(settings: &mut Settings, problem: &Problem) -> Option<Message> {
    let expanded = settings.scheduling().unwrap_or_else(|_| settings.written.clone());
    let (written, message) = (&mut settings.written, &problem.message);
    if capacities::is_about_them(message) {
        return capacities::mend(written, &expanded, problem);
    }
    if let Some(entry) = message.text("mapping") {
        return drop_entry(written, &expanded, entry);
    }
    let key = key_at_fault(written, problem)?;
    let value = expanded.text(&key).or(written.text(&key)).unwrap_or_default().to_owned();
    let among = |names: &[&str]| nearest(&value, names.iter().copied()).map(str::to_owned);
    let is_fraction = key.ends_with("resource-percent") || key.contains("threshold") || key.ends_with("per_round");
    let meant = match message.id {
        "not-a-number" if is_fraction => values::fraction(&value),
        "not-a-number" => values::number(&value, false, false),
        "not-a-whole-number" => values::number(&value, true, key.ends_with("-mb")),
        "capacity-not-a-percentage" if key.contains(LABELS) && value.trim().starts_with('-') => {
            return Some(capacities::drop_label(written, &key));
        }
        "capacity-not-a-percentage" => Some(if value.trim().starts_with('-') { "0" } else { "100" }.to_owned()),
        "capacity-bad-state" => among(&["RUNNING", "STOPPED"]),
        "capacity-bad-app-order" => among(&["fifo", "fair"]),
        "capacity-bad-queue-order" => among(&["utilization", "priority-utilization"]),
        "capacity-bad-preemption-order" => among(&["userlimit_first", "priority_first"]),
        "capacity-bad-calculator" => class_meant(&value, [MEMORY_CALCULATOR, DOMINANT_CALCULATOR]),
        "file-unknown-scheduler" => {
            class_meant(&value, SchedulerKind::STOCK.map(|kind| kind.class().unwrap_or_default()))
        }
        "capacity-resource-needs-dominant" => {
            return Some(set(written, &format!("{CAPACITY}resource-calculator"), DOMINANT_CALCULATOR));
        }
        "capacity-allocation-too-large" if key.ends_with("-mb") || key.ends_with("-vcores") => {
            let unit = key.rsplit('-').next()?;
            let ceiling = format!("yarn.scheduler.maximum-allocation-{unit}");
            written.remove(&key);
            return Some(message!("fix-remove-or-raise", key = &key, ceiling = ceiling));
        }
        _ => None,
    };
    match meant.filter(|meant| *meant != value) {
        Some(meant) => Some(set(written, &key, &meant)),
        None => {
            written.remove(&key);
            written.remove(&format!("{key}.fair.enable-size-based-weight"));
            Some(message!("fix-remove", key = key))
        }
    }
}

/// The property keeps its line, for any later objection to it.
pub(super) fn set(written: &mut Properties, key: &str, value: &str) -> Message {
    written.set(key, value, &written.origin(key));
    message!("fix-set", key = key, value = value)
}

/// The one that the message names, or else the only one of the queue on that line. A list of queues is never at fault.
fn key_at_fault(written: &Properties, problem: &Problem) -> Option<String> {
    let named = match problem.message.id {
        "file-unknown-scheduler" => Some(SCHEDULER_CLASS),
        _ => problem.message.text("key"),
    };
    if let Some(key) = named.filter(|key| written.text(key).is_some()) {
        return Some(key.to_owned());
    }
    let prefix = problem.message.text("queue").map(|path| format!("{CAPACITY}{path}.")).unwrap_or_default();
    let keys = written.under(&prefix).map(|(name, _)| format!("{prefix}{name}"));
    let is_there = |key: &String| written.origin(key) == problem.origin && problem.origin != Origin::Nowhere;
    let mut there = keys.filter(is_there).filter(|key| !key.ends_with(".queues"));
    there.next().filter(|_| there.next().is_none())
}

fn class_meant<const N: usize>(value: &str, classes: [&'static str; N]) -> Option<String> {
    let short = |class: &str| class.rsplit('.').next().unwrap_or_default().to_owned();
    let names = classes.map(short);
    let name = within(&short(value), names.iter().map(String::as_str), 3)?;
    classes.into_iter().find(|class| class.ends_with(name)).map(str::to_owned)
}

fn drop_entry(written: &mut Properties, expanded: &Properties, entry: &str) -> Option<Message> {
    let lists =
        expanded.under("").map(|(key, _)| key).filter(|key| key.ends_with("-mappings") || key.ends_with("app-name"));
    let key = lists.into_iter().find(|key| expanded.list(key).contains(&entry))?;
    let rest: Vec<&str> = expanded.list(key).into_iter().filter(|other| *other != entry).collect();
    set(written, key, &rest.join(","));
    Some(message!("fix-drop-mapping", mapping = entry))
}

/// The objection inside one that says which node label it is about.
pub(super) fn inner(message: &Message) -> &Message {
    let nested =
        message.args.iter().find_map(|(_, arg)| if let Arg::Message(inner) = arg { Some(inner) } else { None });
    nested.filter(|_| message.id == "capacity-for-label").unwrap_or(message)
}
