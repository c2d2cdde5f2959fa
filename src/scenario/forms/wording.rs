//! A scenario's problem in the words and units of the form that can put it right.

use serde_json::Value;

use super::entries::{self, Command, scheduler_of};
use super::jobs::{self, Preview};
use super::{Field, Kind, pointer_to, settings, text_of};
use crate::engine::config::{Origin, Problem, Refusal};
use crate::engine::model::{Arg, Message};
use crate::message;

/// The problem at its field, if a form has one for it.
pub fn in_form_words(problem: &Problem, scenario: &Value) -> Problem {
    let Origin::Scenario(pointer) = &problem.origin else { return problem.clone() };
    let is_missing = problem.message.is_like(&message!("field-missing"));
    // The reader blames a missing field on the entry that lacks it.
    let pointer = match argument(&problem.message, "field").filter(|_| is_missing) {
        Some(key) if !pointer.ends_with(&format!("/{key}")) => pointer_to(pointer, key),
        _ => pointer.to_string(),
    };
    let steps: Vec<&str> = pointer.split('/').skip(1).collect();
    let Some(field) = field_at(scenario, &steps) else { return problem.clone() };
    let mut reworded = Origin::Scenario(pointer.as_str().into()).problem(problem.clone());
    reworded.message = match scenario.pointer(&pointer).and_then(|value| field.misreading(value)) {
        Some(misreading) => misreading,
        None if is_missing => message!("cell-missing", label = message!(field.label)),
        None => reword(problem, &field),
    };
    reworded
}

impl Field {
    /// What is wrong with this value whatever the rest of the scenario says.
    pub fn misreading(&self, value: &Value) -> Option<Message> {
        let is_text = |item: &&Value| item.as_str().is_some_and(|text| text.trim().parse::<f64>().is_err());
        let item = entries::items(value).iter().find(is_text);
        let (id, item) = match self.kind {
            Kind::Memory if value.is_null() || text_of(value).trim().parse().is_ok_and(|mb: f64| mb.fract() == 0.0) => {
                return None;
            }
            Kind::Memory => ("cell-not-size", value),
            Kind::Seconds | Kind::Durations => ("cell-not-seconds", item?),
            Kind::Number => ("cell-not-number", item?),
            _ => return None,
        };
        Some(message!(id, label = message!(self.label), value = text_of(item)))
    }
}

fn reword(problem: &Problem, field: &Field) -> Message {
    let (message, label) = (&problem.message, message!(field.label));
    if let Some(Refusal::BadAmount { value, hint, .. }) = problem.diagnostic() {
        return message!("cell-not-amount", label = label, value = value, hint = hint.clone());
    }
    let number = |name| argument(message, name)?.parse::<f64>().ok();
    let shown = |name| field.kind.show(&argument(message, name).into());
    match (number("value"), number("least"), number("most")) {
        (Some(value), Some(least), _) if value < least => {
            message!("cell-too-small", label = label, limit = shown("least"))
        }
        (Some(value), _, Some(most)) if value > most => {
            message!("cell-too-large", label = label, limit = shown("most"))
        }
        _ => {
            let mut message = message.clone();
            for (name, arg) in &mut message.args {
                let names_field = matches!(arg, Arg::Text(text) if text.trim_end_matches('>').ends_with(field.key));
                if names_field && ["field", "key"].contains(name) {
                    *arg = label.clone().into();
                }
            }
            message
        }
    }
}

fn argument<'a>(message: &'a Message, wanted: &str) -> Option<&'a str> {
    message.args.iter().find_map(|(name, arg)| match arg {
        Arg::Text(text) if *name == wanted => Some(text.as_str()),
        _ => None,
    })
}

/// The field that holds the value at the end of these steps of a pointer.
fn field_at(scenario: &Value, steps: &[&str]) -> Option<Field> {
    let scheduler = scheduler_of(scenario);
    let (fields, key): (Vec<Field>, _) = match *steps {
        ["apps", _, "at"] => return Some(entries::SUBMITTED),
        ["events", _, "at"] => return Some(entries::AT),
        ["events", _, "nodes" | "queues" | "settings", _, ..] => return field_at(scenario, &steps[2..]),
        ["events", index, key, ..] => {
            let command = Command::named(&text_of(&scenario["events"][index.parse::<usize>().ok()?]["do"]))?;
            (command.subject.iter().chain(command.fields).copied().collect(), key)
        }
        ["nodes", _, key] => (entries::NODES.into(), key),
        ["queues", _, key] => (settings::of_queue(scheduler).into(), key),
        ["settings", key] => (settings::of_scheduler(scheduler), key),
        ["apps", _, "am", key] => (entries::AM.into(), key),
        ["apps", _, "stages", _, _, key, ..] => (entries::TASKS.into(), key),
        ["apps", _, "mapreduce", key, ..] => (jobs::MAPREDUCE.into(), key),
        ["apps", _, "spark", "stages", _, key, ..] => (jobs::SPARK_STAGE.into(), key),
        ["apps", _, "spark", key] => (Preview::spark_fields(None), key),
        ["apps", _, key] => (entries::APP.into(), key),
        [key] => (entries::RUN.into(), key),
        _ => return None,
    };
    fields.into_iter().find(|field| field.key == key)
}
