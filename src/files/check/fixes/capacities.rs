//! Makes Capacity's percentages add up.

use super::properties::{inner, set};
use crate::engine::config::capacity::LABELS;
use crate::engine::config::{CAPACITY, Problem, Properties};
use crate::engine::model::Message;
use crate::files::check::spelling::within;
use crate::files::import::few;
use crate::message;
use crate::scenario::apportion;

pub(super) fn is_about_them(message: &Message) -> bool {
    matches!(inner(message).id, "capacity-children-sum" | "capacity-children-of-nothing" | "capacity-above-maximum")
}

pub(super) fn mend(written: &mut Properties, expanded: &Properties, problem: &Problem) -> Option<Message> {
    let queue = inner(&problem.message).text("queue")?;
    let label = problem.message.text("label");
    let ending = label.map_or(".capacity".to_owned(), |label| format!("{LABELS}{label}.capacity"));
    let mut family = Family { written, expanded, ending };
    match inner(&problem.message).id {
        "capacity-children-sum" => family.share_out(queue, None),
        "capacity-children-of-nothing" => match queue.rsplit_once('.') {
            Some((parent, name)) => family.respell(parent).or_else(|| family.share_out(parent, Some(name))),
            None => Some(set(family.written, &format!("{CAPACITY}{queue}{}", family.ending), "100")),
        },
        _ => raise_maximum(written, expanded, queue, problem),
    }
}

/// Ambari wrote -1 for a label that a queue has no share of.
pub(super) fn drop_label(written: &mut Properties, key: &str) -> Message {
    let prefix = &key[..=key.rfind('.').unwrap_or_default()];
    let negative = written.under(prefix).filter(|(_, value)| value.trim().starts_with('-'));
    let keys: Vec<String> = negative.map(|(name, _)| format!("{prefix}{name}")).chain([key.to_owned()]).collect();
    keys.iter().for_each(|key| written.remove(key));
    message!("fix-drop-label", prefix = prefix)
}

fn raise_maximum(written: &mut Properties, expanded: &Properties, queue: &str, problem: &Problem) -> Option<Message> {
    let prefix = format!("{CAPACITY}{queue}");
    let stems = expanded.under(&prefix).filter_map(|(name, _)| name.strip_suffix(".maximum-capacity"));
    let mut own =
        stems.filter(|stem| stem.is_empty() || stem.starts_with(LABELS)).map(|stem| format!("{prefix}{stem}"));
    let stem = own.find(|stem| expanded.origin(&format!("{stem}.maximum-capacity")) == problem.origin)?;
    let guarantee = expanded.trimmed(&format!("{stem}.capacity")).filter(|_| queue != "root").unwrap_or("100");
    Some(set(written, &format!("{stem}.maximum-capacity"), guarantee))
}

/// The capacities of siblings, for one node label or for none.
struct Family<'a> {
    written: &'a mut Properties,
    expanded: &'a Properties,
    /// What follows a queue's path in the key.
    ending: String,
}

impl Family<'_> {
    fn key(&self, parent: &str, child: &str) -> String {
        format!("{CAPACITY}{parent}.{child}{}", self.ending)
    }

    /// A capacity that is missing may only be misspelt.
    fn respell(&mut self, parent: &str) -> Option<Message> {
        let children = self.expanded.list(&format!("{CAPACITY}{parent}.queues"));
        let keys: Vec<String> = children.iter().map(|child| self.key(parent, child)).collect();
        let prefix = format!("{CAPACITY}{parent}.");
        let depth = self.ending.matches('.').count();
        let names =
            self.expanded.under(&prefix).map(|(name, _)| name).filter(|name| name.matches('.').count() == depth);
        let strays: Vec<&str> = names.filter(|name| !keys.contains(&format!("{prefix}{name}"))).collect();
        let mut missing = keys.iter().filter(|key| self.expanded.text(key).is_none());
        let (key, stray) = missing.find_map(|key| Some((key, within(&key[prefix.len()..], strays.clone(), 2)?)))?;
        let old = format!("{prefix}{stray}");
        let (value, origin) = (self.written.text(&old)?.to_owned(), self.written.origin(&old));
        self.written.remove(&old);
        self.written.set(key, &value, &origin);
        Some(message!("fix-rename", name = key))
    }

    /// What is left over goes to the queues that have no capacity. Otherwise all are scaled, after the `newcomer`
    /// has been given an even share.
    fn share_out(&mut self, parent: &str, newcomer: Option<&str>) -> Option<Message> {
        if let Some(fix) = self.respell(parent) {
            return Some(fix);
        }
        let (expanded, list) = (self.expanded, format!("{CAPACITY}{parent}.queues"));
        let children = expanded.list(&list);
        if expanded.text(&list)?.split(',').filter(|name| !name.is_empty()).count() != children.len() {
            return Some(set(self.written, &list, &children.join(",")));
        }
        let percent = |child: &&str| expanded.trimmed(&self.key(parent, child))?.parse::<f64>().ok();
        let old: Vec<Option<f64>> = children.iter().map(percent).collect();
        let (total, missing) = (old.iter().flatten().sum::<f64>(), old.iter().filter(|it| it.is_none()).count());
        let has_room = total < 100.0 && missing > 0 && self.ending == ".capacity";
        let proportion = |(child, old): (&&str, &Option<f64>)| match old {
            None if has_room => (100.0 - total) / missing as f64,
            _ if newcomer == Some(child) => total.max(1.0) / (children.len() - 1).max(1) as f64,
            _ => old.unwrap_or(0.0),
        };
        let new = apportion(100.0, &children.iter().zip(&old).map(proportion).collect::<Vec<_>>(), 100.0);
        let mut shares = Vec::new();
        for ((child, old), new) in children.iter().zip(old).zip(new) {
            if old.unwrap_or(0.0) != new {
                let key = self.key(parent, child);
                set(self.written, &key, &new.to_string());
                // A maximum that the guarantee has just outgrown goes up with it.
                let maximum = format!("{}maximum-capacity", &key[..key.len() - "capacity".len()]);
                if expanded
                    .trimmed(&maximum)
                    .map_or(Some(100.0), crate::engine::java::parse_double)
                    .is_some_and(|most| (old.unwrap_or(0.0)..new).contains(&most))
                {
                    set(self.written, &maximum, &new.to_string());
                }
                shares.push(format!("{child} {new}%"));
            }
        }
        Some(message!("fix-shares", queue = parent, shares = few(shares)))
    }
}
