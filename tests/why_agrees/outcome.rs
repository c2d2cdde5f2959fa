//! Checks what an answer foretells, and the settings that it names, against whole runs.

use serde_json::{Value, json};
use yarnscope::engine::model::{AppId, Message};
use yarnscope::engine::sim::Frame;
use yarnscope::explain::History;
use yarnscope::explain::why::Remedy;
use yarnscope::explain::why::render::offer;
use yarnscope::scenario::Document;

use crate::common;
use crate::stage::{text, time};

/// An allocation that is foretold is in the run.
pub fn check_forecast(sentence: &Message, app: AppId, frame: &Frame, history: &History) -> Result<(), String> {
    if !["why-next", "why-served", "why-served-first", "why-committed"].contains(&sentence.stable_id()) {
        return Ok(());
    }
    let mut allocations = history.containers.iter().filter(|container| container.id.app == app);
    let comes_true = allocations.any(|allocation| {
        Some(allocation.allocated) == time(sentence, "at")
            && allocation.allocated >= frame.position.time
            && Some(&**history.names.node(allocation.node)) == text(sentence, "node")
    });
    if comes_true { Ok(()) } else { Err(format!("the run has no such grant: {sentence:?}")) }
}

pub fn check_hardware_is_last(remedies: &[Remedy]) -> Result<(), String> {
    let adds_a_node = |remedy: &Remedy| offer(remedy).changes[0].stable_id() == "why-add-node";
    if remedies.iter().rev().skip(1).any(adds_a_node) {
        Err("a node is not the last suggestion".into())
    } else {
        Ok(())
    }
}

/// Types the settings in as they are printed, and reruns. True if the remedy has settings that can be typed in.
pub fn check_settings(remedy: &Remedy, document: &Document, before: &History) -> Result<bool, String> {
    let offer = offer(remedy);
    if offer.settings.is_empty() {
        return Ok(false);
    }
    let mut scenario = document.json();
    let mut event = json!({"at": remedy.at.map(|at| at.millis()), "do": "configure"});
    for (change, full_name) in offer.changes.iter().zip(&offer.settings) {
        if full_name.starts_with('-') {
            add_option(full_name, text(change, "app").unwrap(), &mut scenario);
        } else {
            type_in(change, full_name, if remedy.at.is_some() { &mut event } else { &mut scenario });
        }
    }
    if remedy.at.is_some() {
        let mut events = scenario["events"].as_array().cloned().unwrap_or_default();
        events.push(event);
        scenario["events"] = events.into();
    }
    let after = History::of(common::start(&crate::common::document(scenario)), |_| ());
    let app = document.scenario().unwrap().apps.iter().position(|app| app.name == remedy.app).unwrap();
    if outcome(&after, app) == outcome(before, app) {
        return Err(format!("{:?} changes nothing for {}", offer.changes, remedy.app));
    }
    let promised = offer.gains.iter().find(|gain| ["why-gain-starts", "why-gain-served"].contains(&gain.stable_id()));
    let is_allocated_at =
        |at| after.containers.iter().any(|allocation| allocation.id.app.0 == app && allocation.allocated == at);
    match promised.and_then(|gain| time(gain, "at")) {
        Some(at) if !is_allocated_at(at) => Err(format!("{:?} does not give {promised:?}", offer.changes)),
        _ => Ok(true),
    }
}

/// Gives a job the fields that this option adds to a command line.
fn add_option(option: &str, name: &str, scenario: &mut Value) {
    let (part, program) =
        if option.starts_with("-D") { ("mapreduce", "hadoop jar a.jar A") } else { ("spark", "spark-submit") };
    let job = |option: &str| common::files::field(&[&format!("{program} {option} b.jar")], "apps")[0][part].clone();
    let (plain, with_option) = (job(""), job(option));
    let app = scenario["apps"].as_array_mut().unwrap().iter_mut().find(|app| app["name"] == name).unwrap();
    for (key, value) in with_option.as_object().unwrap() {
        if key != "stages" && plain[key] != *value {
            app[part][key] = value.clone();
        }
    }
}

fn type_in(change: &Message, full_name: &str, holder: &mut Value) {
    let (name, value) = (text(change, "name").unwrap(), text(change, "value").unwrap_or(""));
    assert!(full_name.trim_end_matches('>').ends_with(name), "{full_name} is not {name}");
    let is_element = full_name.starts_with('<');
    match (text(change, "queue"), text(change, "user"), name.strip_prefix("models.")) {
        (Some(queue), ..) if is_element || holder["queues"].get(queue).is_some() => {
            holder["queues"][queue][name] = value.into();
        }
        (_, Some(user), _) => {
            let file = holder["allocations"].as_str().unwrap_or("<allocations></allocations>");
            let element = format!("<user name=\"{user}\"><{name}>{value}</{name}></user></allocations>");
            holder["allocations"] = file.replace("</allocations>", &element).into();
        }
        (.., Some(parameter)) => holder["models"][parameter] = value.into(),
        _ => holder["settings"][full_name] = value.into(),
    }
}

/// All that becomes of the application.
fn outcome(history: &History, app: usize) -> String {
    let record = history.apps.get(app);
    let queue = record.and_then(|record| record.queue).map(|queue| history.names.queue_path(queue));
    let containers: Vec<_> = history.containers.iter().filter(|container| container.id.app.0 == app).collect();
    format!("{queue:?} {:?} {containers:?}", record.map(|record| record.finished))
}
