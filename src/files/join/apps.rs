//! The applications that the user added, changed or removed, on top of those that the files give.

use std::collections::{BTreeMap, BTreeSet};

use super::inputs::Supplied;
use crate::scenario::file::AppEntry;

/// `remade` are the jobs that `supplied` describes, read or made up again.
pub(super) fn merge(own: &[AppEntry], supplied: &Supplied, remade: Vec<AppEntry>) -> Vec<AppEntry> {
    let by_name: BTreeMap<&str, &AppEntry> = own.iter().map(|app| (app.name.as_str(), app)).collect();
    let mut merged = Vec::new();
    for mut app in remade {
        match (by_name.get(app.name.as_str()), supplied.apps.get(&app.name)) {
            (Some(&own), _) if supplied.is_typed_app(own) => app = own.clone(),
            (Some(&own), Some(then)) if own.queue.as_deref().unwrap_or_default() != then.queue => {
                app.queue.clone_from(&own.queue)
            }
            (None, Some(_)) => continue,
            _ => {}
        }
        merged.push(app);
    }
    let taken: BTreeSet<String> = merged.iter().map(|app| app.name.clone()).collect();
    merged.extend(own.iter().filter(|app| !taken.contains(&app.name) && supplied.is_typed_app(app)).cloned());
    merged
}

/// `others` are different jobs from those that `supplied` describes, even where a name is the same.
pub(super) fn add_typed(own: &[AppEntry], supplied: &Supplied, mut others: Vec<AppEntry>) -> Vec<AppEntry> {
    let mut taken: BTreeSet<String> = others.iter().map(|app| app.name.clone()).collect();
    for app in own.iter().filter(|app| supplied.is_typed_app(app)) {
        let mut app = app.clone();
        let wanted = app.name.clone();
        let mut number = 1;
        while !taken.insert(app.name.clone()) {
            number += 1;
            app.name = format!("{wanted}-{number}");
        }
        others.push(app);
    }
    others
}
