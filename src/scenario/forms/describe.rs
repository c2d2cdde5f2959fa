//! Edits and the entries of a scenario, each in a few plain words.

use serde_json::Value;

use super::entries::{items, scheduler_of};
use super::{Kind, QueueFiles, preemption, text_of};
use crate::engine::config::QueueEdit;
use crate::engine::config::fair::DEFAULT_QUEUE;
use crate::engine::model::{Message, Resource};
use crate::engine::scheduler::SchedulerKind;
use crate::engine::spec::Scenario;
use crate::explain::edit_summary;
use crate::message;
use crate::scenario::{Change, Document, LiveEdit};

/// The live edits. Unlike [`describe`], this can tell a new queue from a changed one.
pub fn describe_edits(document: &Document) -> Vec<(LiveEdit, Message)> {
    let json = document.json();
    let declared = QueueFiles::in_file(json, true).paths();
    let is_new = |path: &&String, edit: &LiveEdit| {
        let is_earlier = |(index, event): &(usize, &Value)| {
            (number(&event["at"], 0.0) as i64, *index) < (edit.at.millis(), edit.index)
        };
        let earlier = items(&json["events"]).iter().enumerate().filter(is_earlier);
        let last_mention = earlier.filter_map(|(_, event)| event["queues"].get(path)).next_back();
        last_mention.map_or(!declared.contains(path) && *path != DEFAULT_QUEUE, Value::is_null)
    };
    let described = |edit: LiveEdit| {
        let added = match &edit.change {
            Change::Event(event) => {
                event["queues"].as_object().and_then(|queues| queues.keys().find(|path| is_new(path, &edit)))
            }
            Change::Submit(_) => None,
        };
        let added = added.map(|path| message!("did-add-queue", queue = short(path)));
        let description = added.unwrap_or_else(|| describe(&edit.change, scheduler_of(json)));
        (edit, description)
    };
    document.edits().into_iter().map(described).collect()
}

pub fn describe(change: &Change, scheduler: SchedulerKind) -> Message {
    let event = match change {
        Change::Submit(app) => return message!("did-submit", app = text_of(&app["name"]), queue = queue_of(app)),
        Change::Event(event) => event,
    };
    let (app, node) = (text_of(&event["app"]), text_of(&event["node"]));
    match event["do"].as_str().unwrap_or_default() {
        "configure" => describe_refresh(event, scheduler),
        "add-nodes" => message!("did-add-nodes", count = node_count(&event["nodes"])),
        "lose-node" => message!("did-lose-node", node = node),
        "resize-node" => message!("did-resize-node", node = node, size = size(event, Resource::ZERO)),
        "kill" => message!("did-kill", app = app),
        "move" => message!("did-move", app = app, queue = queue_of(event)),
        "priority" => message!("did-priority", app = app, priority = number(&event["priority"], 0.0)),
        "blacklist" => match [&event["add"], &event["remove"]].map(|places| Kind::Names.show(places)) {
            [add, remove] if remove.is_empty() && !add.is_empty() => message!("did-avoid", app = app, places = add),
            [add, remove] if add.is_empty() && !remove.is_empty() => message!("did-allow", app = app, places = remove),
            _ => message!("did-blacklist", app = app),
        },
        "release" => message!("did-release", app = app, count = number(&event["count"], 0.0)),
        _ => message!("did-unknown"),
    }
}

pub fn describe_app(app: &Value) -> Message {
    let tasks: f64 = items(&app["stages"]).iter().flat_map(items).map(count).sum();
    message!("summary-app", app = text_of(&app["name"]), queue = queue_of(app), tasks = tasks)
}

pub fn describe_nodes(nodes: &Value) -> Message {
    let name = if nodes["name"].is_null() { "n".to_owned() } else { text_of(&nodes["name"]) };
    message!("summary-nodes", name = name, count = count(nodes), size = size(nodes, Resource::new(8192, 8)))
}

/// How many hosts a list of `nodes` stands for.
pub fn node_count(list: &Value) -> usize {
    items(list).iter().map(count).sum::<f64>() as usize
}

fn describe_refresh(event: &Value, scheduler: SchedulerKind) -> Message {
    let Ok(edit) = Scenario::read_edit(event) else { return message!("do-configure") };
    if let [QueueEdit { path, values: Some(values), .. }] = &edit.queues[..]
        && let [(name, Some(state), _)] = &values[..]
        && name == "state"
    {
        let is_stopped = state.eq_ignore_ascii_case("STOPPED");
        return if is_stopped {
            message!("did-stop-queue", queue = short(path))
        } else {
            message!("did-restart-queue", queue = short(path))
        };
    }
    if let Some(removed) = edit.queues.iter().find(|queue| queue.values.is_none()) {
        return message!("did-remove-queue", queue = short(&removed.path));
    }
    match preemption::switched_by(event).filter(|_| scheduler == SchedulerKind::Capacity) {
        Some(true) => message!("did-preemption-on"),
        Some(false) => message!("did-preemption-off"),
        None if edit.properties.is_empty() && edit.queues.is_empty() && edit.models.is_empty() => {
            message!("do-configure")
        }
        None => message!("did-configure", changes = edit_summary(&edit, scheduler)),
    }
}

fn queue_of(holder: &Value) -> &str {
    holder["queue"].as_str().map_or("default", short)
}

fn short(path: &str) -> &str {
    path.strip_prefix("root.").unwrap_or(path)
}

fn count(entry: &Value) -> f64 {
    number(&entry["count"], 1.0)
}

fn size(holder: &Value, default: Resource) -> Resource {
    let amount = |key: &str, default: i64| number(&holder[key], default as f64) as i64;
    Resource::new(amount("memory", default.memory()), amount("vcores", default.vcores()))
}

fn number(value: &Value, default: f64) -> f64 {
    text_of(value).trim().parse().ok().filter(|number: &f64| number.is_finite()).unwrap_or(default)
}
