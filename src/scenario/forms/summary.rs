//! The entries of a draft, each in a few plain words. An entry that cannot be read yet goes by its name.

use serde_json::Value;

use super::entries::items;
use super::text_of;
use crate::engine::model::Message;
use crate::message;
use crate::scenario::file::{Json, NodeEntry};

/// How many stages and tasks an application has.
pub fn describe_stages(app: &Value) -> Message {
    let stages = items(&app["stages"]);
    let count = |group: &Value| text_of(&group["count"]).parse::<f64>().unwrap_or(1.0);
    message!("summary-stages", stages = stages.len(), tasks = stages.iter().flat_map(items).map(count).sum::<f64>())
}

/// How many hosts a list of `nodes` stands for.
pub fn node_count(list: &Value) -> usize {
    items(list).iter().map(|typed| read_nodes(typed).host_count() as f64).sum::<f64>() as usize
}

pub(super) fn read_nodes(typed: &Value) -> NodeEntry {
    let by_name = |_| NodeEntry { name: typed["name"].as_str().map(str::to_owned), ..NodeEntry::default() };
    NodeEntry::from_json(typed).unwrap_or_else(by_name)
}
