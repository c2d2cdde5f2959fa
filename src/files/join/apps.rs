//! The applications that the user added, changed or removed, on top of those that the files give.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::inputs::Supplied;
use crate::scenario::forms::text_of;

/// `remade` are the jobs that `supplied` describes, read or made up again.
pub(super) fn merge(own: &[Value], supplied: &Supplied, remade: Vec<Value>) -> Vec<Value> {
    let by_name: BTreeMap<String, &Value> = own.iter().map(|app| (name_of(app), app)).collect();
    let mut merged = Vec::new();
    for mut app in remade {
        let name = name_of(&app);
        match (by_name.get(&name), supplied.apps.get(&name)) {
            (Some(&own), _) if supplied.is_typed_app(own) => app = own.clone(),
            (Some(&own), Some(then)) if text_of(&own["queue"]) != then.queue => app["queue"] = own["queue"].clone(),
            (None, Some(_)) => continue,
            _ => {}
        }
        merged.push(app);
    }
    let taken: BTreeSet<String> = merged.iter().map(name_of).collect();
    merged.extend(own.iter().filter(|app| !taken.contains(&name_of(app)) && supplied.is_typed_app(app)).cloned());
    merged
}

/// `others` are different jobs from those that `supplied` describes, even where a name is the same.
pub(super) fn add_typed(own: &[Value], supplied: &Supplied, mut others: Vec<Value>) -> Vec<Value> {
    let mut taken: BTreeSet<String> = others.iter().map(name_of).collect();
    for app in own.iter().filter(|app| supplied.is_typed_app(app)) {
        let mut app = app.clone();
        let wanted = name_of(&app);
        let mut number = 1;
        while !taken.insert(name_of(&app)) {
            number += 1;
            app["name"] = format!("{wanted}-{number}").into();
        }
        others.push(app);
    }
    others
}

fn name_of(app: &Value) -> String {
    text_of(&app["name"])
}
