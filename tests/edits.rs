//! What the user has chosen holds: typed capacities, live edits against later events, and over a change beneath them.

mod common;

use common::{decisions, example, frame_at};
use serde_json::{Value, json};
use yarnscope::builtin::narrator;
use yarnscope::engine::model::Time;
use yarnscope::explain::Language;
use yarnscope::explain::edits::list_dropped;
use yarnscope::scenario::forms::{QueueFiles, TypedCapacities};
use yarnscope::scenario::{Change, Document};

fn four_queues(scheduler: &str) -> Value {
    let queue = json!({"capacity": 25, "weight": 1});
    json!({
        "scheduler": scheduler,
        "queues": {"root.a": queue, "root.b": queue, "root.c": queue, "root.d": queue},
        "nodes": {"memory": 102_400},
        "apps": {"name": "job", "queue": "root.a", "stages": {"count": 1, "duration": 30_000}},
    })
}

fn with(document: &Document, millis: i64, change: Change) -> Document {
    document.with_edit(Time::from_millis(millis), change)
}

fn capacities(json: &Value) -> String {
    let all = QueueFiles::in_file(json, true).capacities_under("root", &json!({})).unwrap();
    all.iter().map(|(path, percent)| format!("{} {percent}", &path[5..])).collect::<Vec<_>>().join(", ")
}

fn type_capacity(json: &mut Value, typed: &mut TypedCapacities, path: &str, percent: i64) {
    typed.note(path, &percent.into());
    let entries = QueueFiles::in_file(json, true).keeping(typed).change(path, &json!({"capacity": percent}));
    QueueFiles::write_into(json, &entries);
}

#[test]
fn a_typed_capacity_stands_when_a_sibling_is_typed() {
    let (mut json, mut typed) = (four_queues("capacity"), TypedCapacities::default());
    type_capacity(&mut json, &mut typed, "root.a", 40);
    assert_eq!(capacities(&json), "a 40, b 20, c 20, d 20");
    type_capacity(&mut json, &mut typed, "root.d", 40);
    assert_eq!(capacities(&json), "a 40, b 10, c 10, d 40");
    type_capacity(&mut json, &mut typed, "root.b", 30);
    assert_eq!(capacities(&json), "a 40, b 30, c 10, d 40", "too much is left for Hadoop to refuse");
}

#[test]
fn several_capacities_change_in_one_edit() {
    let mut json = four_queues("capacity");
    let changes = json!({"root.a": {"capacity": 40}, "root.b": {"state": "STOPPED"}, "root.c": {"capacity": 50}});
    let entries = QueueFiles::in_file(&json, true).change_all(&changes);
    QueueFiles::write_into(&mut json, &entries);
    assert_eq!(capacities(&json), "a 40, b 5, c 50, d 5");
}

#[test]
fn queues_that_are_added_keep_their_typed_capacities() {
    let (mut json, mut typed) = (json!({}), TypedCapacities::default());
    for (name, percent) in [("a", 70), ("b", 30)] {
        let files = QueueFiles::in_file(&json, true).keeping(&typed);
        let (path, entries) = files.add(&json!({"name": name, "capacity": percent})).unwrap();
        typed.note(&path, &percent.into());
        QueueFiles::write_into(&mut json, &entries);
    }
    assert_eq!(capacities(&json), "default 0, a 70, b 30");
}

#[test]
fn a_removed_queues_capacity_goes_to_those_that_were_not_typed() {
    let (mut json, mut typed) = (four_queues("capacity"), TypedCapacities::default());
    type_capacity(&mut json, &mut typed, "root.a", 40);
    let entries = QueueFiles::in_file(&json, true).keeping(&typed).remove("root.d");
    QueueFiles::write_into(&mut json, &entries);
    assert_eq!(capacities(&json), "a 40, b 30, c 30");
}

#[test]
fn a_choice_of_model_holds_against_the_examples_later_switch_until_it_is_removed() {
    let sorting =
        |document: &Document| frame_at(document, 12_000).after.settings().models.values.text("sorting").to_owned();
    let example = example("background-sort");
    let choice = common::event(json!({"do": "configure", "models": {"sorting": "every-grant"}}));
    assert_eq!(example.undone_at(Time::ZERO, &choice), Some(Time::from_millis(10_000)));
    let chosen = with(&example, 1, choice.clone());
    assert_eq!([&example, &chosen].map(sorting), ["background", "every-grant"]);
    assert_eq!(chosen.undone_at(Time::ZERO, &choice), None);
    assert_eq!(chosen.base(), *example.file());
    assert_eq!(chosen.without_edit(&chosen.edits()[0]), example);

    let other = with(&example, 1, common::event(json!({"do": "configure", "models": {"grant-cost": 1}})));
    assert_eq!(sorting(&other), "background");
}

#[test]
fn a_slider_holds_against_a_later_event_and_the_rest_of_that_event_stays() {
    let mut json = four_queues("fair");
    json["events"] =
        json!([{"at": 5000, "do": "configure", "queues": {"root.a": {"weight": 9}, "root.b": {"weight": 7}}}]);
    let edited = with(&common::document(json), 1, common::configure(json!({"root.a": {"weight": 3}})));
    let files =
        QueueFiles::new(yarnscope::engine::scheduler::SchedulerKind::Fair, frame_at(&edited, 6000).after.settings());
    assert_eq!(["root.a", "root.b"].map(|path| files.values(path)["weight"].clone()), ["3", "7"]);
}

#[test]
fn a_later_event_that_adds_a_capacity_queue_still_adds_up() {
    let mut json = four_queues("capacity");
    let fifths: Value =
        ["a", "b", "c", "d", "e"].map(|name| (format!("root.{name}"), json!({"capacity": 20}))).into_iter().collect();
    json["events"] = json!([{"at": 5000, "do": "configure", "queues": fifths}]);
    let slid = QueueFiles::in_file(&json, true).change("root.a", &json!({"capacity": 40}));
    let log = decisions(&with(&common::document(json), 1, common::configure(slid)));
    assert!(log.contains("5000 share root.e 20480") && !log.contains("refuse"), "{log}");
}

#[test]
fn a_slider_edit_is_carried_over_a_change_of_the_queues_or_dropped_and_named() {
    let add = |files: &QueueFiles| files.add(&json!({"name": "e"})).unwrap().1;
    type Setup<'a> = &'a dyn Fn(&QueueFiles) -> Value;
    let cases: [(&str, Setup, bool); 6] = [
        ("capacity", &add, false),
        ("capacity", &|files| files.remove("root.d"), false),
        ("capacity", &|files| files.change("root.d", &json!({"user-limit-factor": 2})), true),
        ("fair", &add, true),
        ("fair", &|files| files.remove("root.d"), true),
        ("fair", &|files| files.remove("root.b"), false),
    ];
    for (number, (scheduler, change, is_carried)) in cases.into_iter().enumerate() {
        let mut json = four_queues(scheduler);
        let files = QueueFiles::in_file(&json, true);
        let knob = if scheduler == "fair" { "weight" } else { "capacity" };
        let edited =
            with(&common::document(json.clone()), 1, common::configure(files.change("root.b", &json!({knob: 40}))));
        QueueFiles::write_into(&mut json, &change(&files));

        let carried = edited.carry_edits_to(edited.rebased(common::document(json.clone()).base()));
        assert_eq!(
            (carried.document.edits().len() == 1, carried.dropped.is_empty()),
            (is_carried, is_carried),
            "case {number}"
        );
        assert!(!decisions(&carried.document).contains("refuse"), "case {number}");
        let later = QueueFiles::new(files.scheduler(), frame_at(&carried.document, 2).after.settings());
        assert_eq!(later.paths(), QueueFiles::in_file(&json, true).paths(), "case {number}");
    }
}

#[test]
fn removing_an_edit_drops_those_that_were_built_on_it() {
    let plain = common::document(four_queues("fair"));
    let added = with(&plain, 1, common::configure(json!({"root.e": {"weight": 1}})));
    let slid = with(&added, 2, common::configure(json!({"root.e": {"weight": 5}})));
    let submitted = with(&slid, 3, common::submit(json!({"name": "mine"})));
    let killed = with(&submitted, 4, common::event(json!({"do": "kill", "app": "mine"})));
    let dropped_with = |index: usize| {
        let carried = killed.carry_edits_to(killed.without_edit(&killed.edits()[index]));
        list_dropped(&carried.dropped, killed.file().scheduler())
            .map(|list| narrator(Language::English).say(&list))
            .unwrap_or_default()
    };
    assert!(dropped_with(0).contains("e weight → 5"));
    assert_eq!([1, 2, 3].map(dropped_with), ["", "the edit \"Kill mine\"", ""]);
}
