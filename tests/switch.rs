//! A switch of scheduler keeps the values that were given, and says what it adds.

mod common;

use common::with;
use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::config::{CAPACITY, Settings};
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::engine::scheduler::SchedulerKind::{Capacity, Fair};
use yarnscope::explain::Language;

fn fair() -> Value {
    json!({
        "scheduler": "fair", "nodes": {"count": 2}, "queues": {"root.a": {"weight": 3}, "root.b": {}},
        "apps": [{"name": "x", "queue": "a"}, {"name": "y", "queue": "b", "at": 9000}],
    })
}

/// The settings at the end of the switched run, and what the switch says.
fn switch(scenario: Value, target: SchedulerKind) -> (Settings, String) {
    let switched = common::document(scenario).switched_to(target).unwrap();
    let notice = switched.notice().map(|notice| builtin::narrator(Language::English).say(&notice));
    (common::timeline(&switched.document).head().settings().clone(), notice.unwrap_or_default())
}

fn value<'a>(settings: &'a Settings, name: &str) -> &'a str {
    settings.written.text(&format!("{CAPACITY}{name}")).unwrap()
}

#[test]
fn all_that_is_added_is_named() {
    assert_eq!(
        switch(fair(), Capacity).1,
        "Added for this scheduler: capacity = 75 (a), 25 (b); user-limit-factor = 100 (a), 100 (b); \
         maximum-am-resource-percent = 0.5."
    );
}

#[test]
fn given_values_stand_through_later_edits() {
    let given = [("maximum-am-resource-percent", "0.2"), ("root.a.user-limit-factor", "2")];
    let mut scenario = fair();
    given.iter().for_each(|(name, value)| scenario["settings"][format!("{CAPACITY}{name}")] = (*value).into());
    scenario["queues"]["root.b"]["user-limit-factor"] = 3.into();
    scenario["events"] = json!([{"at": 5000, "do": "configure", "queues": {"root.a": {"weight": 1}}}]);
    let (settings, notice) = switch(scenario, Capacity);
    for (name, expected) in given.into_iter().chain([("root.b.user-limit-factor", "3"), ("root.a.capacity", "50")]) {
        assert_eq!(value(&settings, name), expected);
    }
    assert_eq!(notice, "Added for this scheduler: capacity = 75 (a), 25 (b); capacity = 50 (a), 50 (b) from 5 s.");
}

#[test]
fn the_other_queues_share_what_a_given_capacity_leaves() {
    let (settings, _) = switch(with(fair(), "settings", json!({format!("{CAPACITY}root.a.capacity"): 10})), Capacity);
    assert_eq!([value(&settings, "root.a.capacity"), value(&settings, "root.b.capacity")], ["10", "90"]);
}

#[test]
fn a_maximum_in_fairs_own_file_stands() {
    let mut scenario = with(fair(), "scheduler", json!("capacity"));
    scenario["queues"] = json!({"root.a": {"capacity": 40, "maximum-capacity": 50}, "root.b": {"capacity": 60}});
    scenario["allocations"] =
        "<allocations><queue name='a'><maxResources>25%</maxResources></queue></allocations>".into();
    let (settings, notice) = switch(scenario, Fair);
    let maximums = settings.allocations.descendants().into_iter().filter(|element| element.tag == "maxResources");
    assert_eq!(maximums.map(|element| element.text.as_str()).collect::<Vec<_>>(), ["25%"]);
    assert_eq!(notice, "Added for this scheduler: weight = 40 (a), 60 (b).");
}

#[test]
fn an_application_that_is_sent_to_another_queue_is_named() {
    let (_, notice) = switch(with(fair(), "apps", json!({"name": "x", "user": "ann"})), Capacity);
    assert!(notice.ends_with("the queue of x (root.ann)."), "{notice}");
}

#[test]
fn the_command_line_says_what_was_added() {
    let (_, output, _) = common::command::yarnscope(&common::path("tests/faults"), &["compare", "cut-off.json"]);
    assert!(
        output.contains("Capacity: Added for this scheduler: ") && output.contains("user-limit-factor = 100"),
        "{output}"
    );
}

#[test]
fn an_edit_with_no_equivalent_is_listed() {
    let document = common::document(json!({
        "scheduler": "capacity",
        "queues": {"root.a": {"capacity": 100}},
        "nodes": {"count": 1},
        "apps": [{"name": "job", "queue": "a", "stages": {"count": 1, "duration": 5000}}],
        "events": [{"at": 1000, "do": "configure", "queues": {"root.a": {"user-limit-factor": 2}}}],
    }));
    assert_eq!(
        document.switched_to(yarnscope::engine::scheduler::SchedulerKind::Fair).unwrap().left_behind,
        ["user-limit-factor"]
    );
}
