//! The entries of a draft, each in a few plain words. An entry that cannot be read yet goes by its name.

use serde_json::Value;

use super::entries::items;
use super::text_of;
use crate::engine::model::Message;
use crate::message;
use crate::scenario::file::{AppEntry, Json, NodeEntry};
use crate::scenario::short_path;

pub fn describe_app(typed: &Value) -> Message {
    let app = AppEntry::from_json(typed).unwrap_or_else(|_| AppEntry {
        queue: typed["queue"].as_str().map(str::to_owned),
        ..AppEntry::named(text_of(&typed["name"]))
    });
    let tasks: f64 = app.stages.iter().flat_map(|stage| stage.iter()).map(|group| group.count.get() as f64).sum();
    let id = match (&app.mapreduce, &app.spark) {
        (Some(_), _) => "summary-mapreduce",
        (_, Some(_)) => "summary-spark",
        _ => "summary-app",
    };
    message!(id, app = &app.name, queue = short_path(app.queue()), tasks = tasks)
}

pub fn describe_nodes(typed: &Value) -> Message {
    let nodes = read_nodes(typed);
    message!("summary-nodes", name = nodes.name(), count = nodes.host_count(), size = nodes.size())
}

/// How many hosts a list of `nodes` stands for.
pub fn node_count(list: &Value) -> usize {
    items(list).iter().map(|typed| read_nodes(typed).host_count() as f64).sum::<f64>() as usize
}

pub(super) fn read_nodes(typed: &Value) -> NodeEntry {
    let by_name = |_| NodeEntry { name: typed["name"].as_str().map(str::to_owned), ..NodeEntry::default() };
    NodeEntry::from_json(typed).unwrap_or_else(by_name)
}
