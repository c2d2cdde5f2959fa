//! Mends the element of an allocation file that Hadoop objects to.

use super::values;
use crate::engine::config::{Element, Origin, Problem};
use crate::engine::model::{Arg, Message};
use crate::files::check::spelling::nearest;
use crate::files::check::tree;
use crate::files::check::tree::Place;
use crate::message;

const RULES: [&str; 7] =
    ["specified", "user", "primaryGroup", "secondaryGroupExistingQueue", "nestedUserQueue", "default", "reject"];
/// Stands for no limit in a maximum, which has to name vcores.
const ANY_VCORES: i32 = 1_000_000;

/// Where the meaning cannot be told, the element goes, and Hadoop takes its default.
pub(super) fn mend(top: &mut Element, problem: &Problem) -> Option<Message> {
    let message = &problem.message;
    if message.id == "fair-root-has-siblings" {
        tree::root(top);
        return Some(message!("fix-move-into-root"));
    }
    let address = tree::places(top).into_iter().find(|place| is_at_fault(place, problem))?.address;
    let element = address.get(top);
    let (tag, text) = (element.tag.clone(), element.text.clone());
    let name = element.attribute("name").unwrap_or_default().to_owned();
    let meant = match message.id {
        "fair-bad-amount" => values::amount(&text, if tag == "minResources" { 0 } else { ANY_VCORES }),
        "not-a-whole-number" => values::number(&text, true, false),
        "not-a-number" if tag == "weight" => values::number(&text, false, false),
        "not-a-number" => values::fraction(&text),
        "fair-unknown-policy" => nearest(&text, ["fair", "drf", "fifo"]).map(str::to_owned),
        "fair-empty-element" if tag.starts_with("acl") => {
            element.text = " ".to_owned();
            return Some(message!("fix-nobody", tag = tag));
        }
        "fair-bad-queue-name" if name.contains('.') => return Some(rename(element, &name.replace('.', "_"))),
        "fair-unknown-rule" if nearest(&name, RULES).is_some() => return Some(rename(element, nearest(&name, RULES)?)),
        "fair-rule-needs-parent" => return Some(rename(element, "user")),
        "fair-rules-unreachable" => {
            let (rules, index) = address.siblings(top);
            rules.truncate(index + 1);
            return Some(message!("fix-drop-rules"));
        }
        "fair-rules-open-ended" => {
            let mut last = Element::new("rule", &Origin::Nowhere);
            rename(&mut last, if name == "default" { "reject" } else { "default" });
            let fix = message!("fix-add-rule", rule = last.attribute("name")?);
            address.siblings(top).0.push(last);
            return Some(fix);
        }
        _ => None,
    };
    match meant.filter(|meant| meant != text.trim()) {
        Some(meant) => {
            element.text.clone_from(&meant);
            Some(message!("fix-element", tag = tag, value = meant))
        }
        None => {
            address.remove(top);
            Some(message!("fix-remove-element", tag = tag))
        }
    }
}

/// A whole file may be on one line, so everything else that the message says has to fit too.
fn is_at_fault(place: &Place, Problem { origin, message, .. }: &Problem) -> bool {
    let (element, said) = (place.element, |name| message.text(name));
    let tag = said("tag").or(said("key").and_then(|key| key.strip_prefix('<')?.strip_suffix('>')));
    let name = element.attribute("name").unwrap_or_default().trim();
    let is_rule = element.tag.eq_ignore_ascii_case("rule");
    let is_numbered = |(name, number): &(&str, Arg)| {
        let mut rules = place.parent.children.iter().filter(|rule| rule.tag.eq_ignore_ascii_case("rule"));
        *name == "number"
            && rules.position(|rule| std::ptr::eq(rule, element)).map(|at| Arg::from(at + 1)).as_ref() == Some(number)
    };
    let fits = match message.id {
        "fair-rules-unreachable" | "fair-rules-open-ended" => {
            place.parent.tag == "queuePlacementPolicy" && message.args.iter().any(is_numbered)
        }
        "fair-unknown-rule" => is_rule && said("name").map(str::trim) == Some(name),
        "fair-rule-needs-parent" => is_rule && name == "nestedUserQueue" && element.children.is_empty(),
        "fair-rule-nesting" => is_rule && place.parent.attribute("name") == said("rule"),
        "fair-bad-queue-name" => element.is_queue() && said("name") == Some(name),
        "fair-unknown-policy" => element.tag.to_ascii_lowercase().contains("scheduling"),
        "fair-leaf-only" => tag == Some(&element.tag) && place.queue.as_deref() == said("queue"),
        "fair-empty-element" => tag == Some(&element.tag) && element.text.is_empty(),
        _ => tag == Some(&element.tag),
    };
    fits && element.origin == *origin && said("value").is_none_or(|value| value.trim() == element.text.trim())
}

fn rename(element: &mut Element, name: &str) -> Message {
    element.attributes.retain(|(key, _)| key != "name");
    element.attributes.insert(0, ("name".to_owned(), name.to_owned()));
    message!("fix-rename", name = name)
}
