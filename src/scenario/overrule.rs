//! A live edit holds against the scenario's own later changes of the same settings.

use serde_json::{Map, Value};

use super::{Change, LiveEdit};

/// Takes out of the scenario's own events whatever would undo this edit. An event with nothing left in it goes.
pub(super) fn overrule(events: &mut Vec<Value>, edit: &LiveEdit) {
    let Change::Event(chosen) = &edit.change else { return };
    if chosen["do"] != "configure" {
        return;
    }
    events.retain_mut(|event| {
        if event["do"] != "configure" || millis_of(event) <= edit.at.millis() {
            return true;
        }
        let before = event.clone();
        for section in ["models", "settings"] {
            remove_from(event, section, |values| values.retain(|name, _| chosen[section].get(name).is_none()));
        }
        remove_from(event, "queues", |queues| overrule_queues(queues, &chosen["queues"]));
        let has_changes = ["models", "settings", "queues", "allocations"].iter().any(|part| !event[part].is_null());
        has_changes || *event == before
    });
}

/// A time may be written as text.
pub(super) fn millis_of(event: &Value) -> i64 {
    let written = super::forms::text_of(&event["at"]);
    written.trim().parse::<f64>().unwrap_or(0.0) as i64
}

/// A member that `remove` empties goes too.
fn remove_from(holder: &mut Value, member: &str, remove: impl FnOnce(&mut Map<String, Value>)) {
    let Some(holder) = holder.as_object_mut() else { return };
    let Some(Value::Object(values)) = holder.get_mut(member) else { return };
    let had_values = !values.is_empty();
    remove(values);
    if had_values && values.is_empty() {
        holder.shift_remove(member);
    }
}

fn overrule_queues(queues: &mut Map<String, Value>, chosen: &Value) {
    // Capacities have to add up, so those of siblings go together or not at all.
    let moves_capacity = |values: &Value| values.is_null() || values.get("capacity").is_some();
    let others =
        queues.iter().filter(|(path, values)| moves_capacity(values) && chosen[path].get("capacity").is_none());
    let removed = queues.iter().filter(|(_, values)| values.is_null());
    let fixed_parents: Vec<String> = others.chain(removed).map(|(path, _)| parent(path).to_owned()).collect();

    queues.retain(|path, values| {
        let Some(values) = values.as_object_mut().filter(|values| !values.is_empty()) else { return true };
        let keeps_capacity = fixed_parents.iter().any(|fixed| fixed == parent(path));
        values.retain(|name, _| chosen[path].get(name).is_none() || name == "capacity" && keeps_capacity);
        !values.is_empty()
    });
}

fn parent(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(parent, _)| parent)
}
