//! A written policy's texts into formulas.

use super::Place;
use crate::engine::config::Problem;
use crate::engine::config::policy::{Formula, Part, Value, Variable, WrittenPolicy};
use crate::message;
use crate::scenario::file::PolicyEntry;

pub(super) fn check(entry: &PolicyEntry, place: &Place) -> Result<WrittenPolicy, Problem> {
    let parse = |part: Part| {
        let text = entry.text(part);
        part.parse(text).map_err(|error| {
            let (name, column) = (part.name(), text.char_indices().take_while(|(at, _)| *at < error.at).count() + 1);
            place.at(name).problem(message!("policy-error", part = name, column = column, error = error.message))
        })
    };
    let (queues, mut apps) = (parse(Part::Queues)?, parse(Part::Apps)?);
    if apps.is_empty() {
        apps.push(Formula::Own(Variable { value: Value::Arrival, is_victims: false }));
    }
    Ok(WrittenPolicy { queues, apps, skip: parse(Part::Skip)?.pop(), preempt: parse(Part::Preempt)?.pop() })
}
