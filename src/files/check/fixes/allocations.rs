//! Fixes the element of an allocation file that Hadoop refuses.

use super::values;
use crate::engine::config::registry::{self, Type, allocations, fair_queue};
use crate::engine::config::{Element, Origin, Refusal};
use crate::engine::model::Message;
use crate::files::check::spelling::nearest;
use crate::files::check::tree;
use crate::files::check::tree::Place;
use crate::message;

const RULES: [&str; 7] =
    ["specified", "user", "primaryGroup", "secondaryGroupExistingQueue", "nestedUserQueue", "default", "reject"];
/// Stands for no limit in a maximum, which has to name vcores.
const ANY_VCORES: i32 = 1_000_000;

/// Where the meaning cannot be told, the element goes, and Hadoop takes its default.
pub(super) fn fix(top: &mut Element, refusal: &Refusal, origin: &Origin) -> Option<Message> {
    if *refusal == Refusal::RootHasSiblings {
        tree::root(top);
        return Some(message!("fix-move-into-root"));
    }
    let is_it = |place: &Place| place.element.origin == *origin && is_at_fault(place, refusal);
    let address = tree::places(top).into_iter().find(is_it)?.address;
    let element = address.get(top);
    let (tag, text) = (element.tag.clone(), element.text.clone());
    let name = element.attribute("name").unwrap_or_default().to_owned();
    let meant = match refusal {
        Refusal::BadAmount { .. } => {
            values::amount(&text, if element.is(fair_queue::MIN_RESOURCES) { 0 } else { ANY_VCORES })
        }
        Refusal::NotANumber { setting, .. } => values::number_for(setting, &text),
        Refusal::UnknownPolicy { .. } => values::choice(&text, fair_queue::SCHEDULING_POLICY.value_type.choices()),
        Refusal::EmptyElement { .. } if registry::element(&tag).is_some_and(|row| row.value_type == Type::Acl) => {
            element.text = " ".to_owned();
            return Some(message!("fix-nobody", tag = tag));
        }
        Refusal::BadQueueName { .. } if name.contains('.') => return Some(rename(element, &name.replace('.', "_"))),
        Refusal::UnknownRule { .. } if nearest(&name, RULES).is_some() => {
            return Some(rename(element, nearest(&name, RULES)?));
        }
        Refusal::RuleNeedsParent => return Some(rename(element, "user")),
        Refusal::RulesUnreachable { .. } => {
            let (rules, index) = address.siblings(top);
            rules.truncate(index + 1);
            return Some(message!("fix-drop-rules"));
        }
        Refusal::RulesOpenEnded { .. } => {
            let rule = if name == "default" { "reject" } else { "default" };
            let mut last = Element::new("rule", &Origin::Nowhere);
            rename(&mut last, rule);
            address.siblings(top).0.push(last);
            return Some(message!("fix-add-rule", rule = rule));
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

/// A whole file may be on one line, so everything else that the refusal says has to fit too.
fn is_at_fault(place: &Place, refusal: &Refusal) -> bool {
    let element = place.element;
    let own_name = element.attribute("name").unwrap_or_default().trim();
    let is_rule = |element: &Element| element.tag.eq_ignore_ascii_case("rule");
    let holds = |value: &str| value.trim() == element.text.trim();
    match refusal {
        Refusal::RulesUnreachable { number, .. } | Refusal::RulesOpenEnded { number, .. } => {
            let numbered = place.parent.children.iter().filter(|child| is_rule(child)).nth(number - 1);
            place.parent.is(allocations::QUEUE_PLACEMENT_POLICY)
                && numbered.is_some_and(|rule| std::ptr::eq(rule, element))
        }
        Refusal::UnknownRule { name } => is_rule(element) && name.trim() == own_name,
        Refusal::RuleNeedsParent => is_rule(element) && own_name == "nestedUserQueue" && element.children.is_empty(),
        Refusal::RuleNesting { rule, .. } => is_rule(element) && place.parent.attribute("name") == Some(rule),
        Refusal::BadQueueName { name } => element.is_queue() && name == own_name,
        Refusal::UnknownPolicy { value } => {
            registry::element(&element.tag).is_some_and(|row| !row.value_type.choices().is_empty()) && holds(value)
        }
        Refusal::LeafOnly { queue, tag } => *tag == element.tag && place.queue.as_ref() == Some(queue),
        Refusal::EmptyElement { tag } => *tag == element.tag && element.text.is_empty(),
        Refusal::DefaultFifo { tag } => *tag == element.tag,
        Refusal::BadAmount { tag, value, .. } => *tag == element.tag && holds(value),
        Refusal::NotANumber { setting, value, .. } => registry::element(&element.tag) == Some(setting) && holds(value),
        _ => false,
    }
}

fn rename(element: &mut Element, name: &str) -> Message {
    element.attributes.retain(|(key, _)| key != "name");
    element.attributes.insert(0, ("name".to_owned(), name.to_owned()));
    message!("fix-rename", name = name)
}
