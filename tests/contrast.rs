//! Runs of two scenarios are compared only as far as the scenarios allow.

mod common;

use common::with;
use serde_json::{Value, json};
use yarnscope::explain::compare::{Contrast, Input, Metrics};
use yarnscope::explain::{History, Language};
use yarnscope::{builtin, message};

fn app(name: &str, queue: &str, tasks: u32) -> Value {
    json!({"name": name, "queue": queue, "am": null, "stages": {"count": tasks, "duration": 4000}})
}

fn base() -> Value {
    json!({
        "scheduler": "fair",
        "nodes": {"count": 1, "memory": 4096, "vcores": 4},
        "queues": {"root.a": {"weight": 1}, "root.b": {"weight": 1}},
        "apps": [app("etl", "a", 12), app("query", "b", 8)],
    })
}

struct Compared {
    contrast: Contrast,
    /// Each difference as a line of text.
    lines: Vec<String>,
    marks_best: bool,
    apps_with_rows: Vec<String>,
}

fn against_base(scenario: Value) -> Compared {
    let documents = [scenario, base()].map(common::document);
    let scenarios = documents.each_ref().map(|document| document.scenario().unwrap());
    let inputs = [0, 1].map(|side| Input { file: documents[side].file(), scenario: &scenarios[side] });
    let contrast = Contrast::of(inputs, |_, _| message!("did-unknown"));
    let metrics = documents.each_ref().map(|document| Metrics::of(&History::of(common::start(document), |_| ())));
    let narrator = builtin::narrator(Language::English);
    let lines = contrast.differences.iter().map(|difference| {
        let sides = difference.sides.iter().flatten();
        let cells = sides.map(|items| items.iter().map(|item| narrator.value(item)).collect::<Vec<_>>().join(", "));
        [narrator.value(&difference.subject)].into_iter().chain(cells).collect::<Vec<_>>().join(" | ")
    });
    Compared {
        lines: lines.collect(),
        marks_best: contrast.overall_rows(&metrics.each_ref()).iter().flat_map(|row| &row.cells).any(|it| it.is_best),
        apps_with_rows: contrast.app_rows(&metrics.each_ref()).iter().map(|(name, _)| name.to_string()).collect(),
        contrast,
    }
}

#[test]
fn another_title_is_no_difference() {
    assert_eq!(against_base(with(base(), "title", json!("Mine"))).lines, [""; 0]);
}

#[test]
fn other_settings_leave_every_comparison() {
    let compared = against_base(with(base(), "queues", json!({"root.a": {"weight": 1}, "root.b": {"weight": 3}})));
    assert_eq!(compared.lines, ["root.b weight | 3 | 1"]);
    assert!(compared.contrast.has_comparable_decisions() && compared.marks_best);
    assert_eq!(compared.apps_with_rows, ["etl", "query"]);
}

#[test]
fn other_nodes_leave_the_results_but_not_the_decisions() {
    let compared = against_base(with(base(), "nodes", json!({"count": 2, "memory": 4096, "vcores": 4})));
    assert_eq!(compared.lines, ["Nodes | 2, with 8 GB and 8 vcores in all | 1, with 4 GB and 4 vcores in all"]);
    assert!(!compared.contrast.has_comparable_decisions() && compared.marks_best);

    let split = against_base(with(base(), "nodes", json!({"count": 2, "memory": 2048, "vcores": 2})));
    assert_eq!(split.lines, ["Nodes | 2, with 4 GB and 4 vcores in all | 1, with 4 GB and 4 vcores in all"]);
    let renamed = against_base(with(base(), "nodes", json!({"name": "x", "memory": 4096, "vcores": 4})));
    assert!(renamed.lines[0].starts_with("The nodes add up to the same"), "{:?}", renamed.lines);
}

#[test]
fn an_application_that_shares_only_its_name_has_no_row_and_less_work_wins_nothing() {
    let compared =
        against_base(with(base(), "apps", json!([app("etl", "a", 1), app("query", "b", 8), app("new", "b", 1)])));
    assert_eq!(compared.lines[0], "Applications in one run only | new | ");
    assert!(compared.lines[1].starts_with("Both runs have an application named etl"), "{:?}", compared.lines);
    assert!(!compared.contrast.has_comparable_decisions() && !compared.marks_best);
    assert_eq!(compared.apps_with_rows, ["query"]);
}

#[test]
fn every_part_of_a_scenario_that_a_run_reads_is_told() {
    let changes = [
        ("scheduler", json!("fifo"), "Scheduler"),
        ("settings", json!({"yarn.scheduler.fair.assignmultiple": true}), "assignmultiple | true | not set"),
        ("allocations", json!("<allocations/>"), "fair-scheduler.xml"),
        ("queues", json!({"root.a": {"weight": 1}, "root.b": {"weight": 1}, "root.c": {}}), "root.c"),
        ("groups", json!({"ann": ["staff"]}), "groups"),
        ("apps", json!([app("etl", "b", 12), app("query", "b", 8)]), "etl (queue b"),
        ("apps", json!([app("query", "b", 8), app("etl", "a", 12)]), "another order"),
        ("events", json!([{"at": 3000, "do": "kill", "app": "etl"}]), "at 3 s"),
        ("until", json!(5000), "Stops at | 5 s | not set"),
    ];
    for (field, value, told) in changes {
        let lines = against_base(with(base(), field, value)).lines;
        assert!(lines.len() == 1 && lines[0].contains(told), "{field}: {lines:?}");
    }
}
