//! The line of the engine's source that is shown for a step is the one that reported it.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::json;
use yarnscope::engine::sim::Simulation;
use yarnscope::engine::trace::{Detail, SourceLocation, Step};
use yarnscope::explain::source::{Excerpt, step_values};

fn text_of(file: &str) -> String {
    fs::read_to_string(common::path(file)).unwrap()
}

/// Each kind of step in the examples and in the scenarios that were recorded from Hadoop, with each of its places.
fn reported() -> BTreeSet<(String, SourceLocation)> {
    let mut found = BTreeMap::new();
    let scenarios = [common::examples(), common::recorded("")].concat();
    for mut run in scenarios.iter().map(|path| common::load(path)).chain([leaf_becomes_parent()]) {
        while run.advance(Detail::Reminders).is_some() {
            assert_eq!(run.steps().len(), run.step_locations().len());
            for (step, &location) in run.steps().iter().zip(run.step_locations()) {
                found.entry((kind(step), location)).or_insert_with(|| step_values(step, run.names()).0);
            }
        }
    }
    found.into_iter().map(|((_, location), variant)| (variant, location)).collect()
}

/// Quicker than the variant's name, which takes formatting.
fn kind(step: &Step) -> String {
    match step {
        Step::Capacity(inner) => format!("{:?}", std::mem::discriminant(inner)),
        Step::Fair(inner) => format!("{:?}", std::mem::discriminant(inner)),
        _ => format!("{:?}", std::mem::discriminant(step)),
    }
}

/// No recorded scenario has a conversion that waits for its queue to empty, and then happens.
fn leaf_becomes_parent() -> Simulation {
    let app =
        |name, queue, at| json!({"name": name, "queue": queue, "at": at, "stages": {"count": 1, "duration": 3000}});
    common::start(&common::document(json!({
        "scheduler": "fair",
        "nodes": {"count": 1},
        "queues": {"root.a": {}, "root.b": {}},
        "apps": [app("first", "a", 0), app("late", "b", 30_000)],
        "events": [{"at": 2000, "do": "configure", "queues": {"root.a.child": {}}}],
    })))
}

fn variants(file: &str, name: &str) -> Vec<String> {
    let text = text_of(file);
    let body = text.split_once(&format!("pub enum {name} {{")).unwrap().1.split("\n}").next().unwrap();
    let named = body.lines().filter_map(|line| line.strip_prefix("    ")?.split([' ', ',', '(']).next());
    named.filter(|name| name.starts_with(char::is_uppercase)).map(str::to_owned).collect()
}

/// The functions that pass their caller's place on, with their text.
fn helpers() -> Vec<(String, String)> {
    let mut helpers = Vec::new();
    for file in common::files(&common::path("src/engine"), "rs") {
        let text = fs::read_to_string(file).unwrap();
        for (index, _) in text.lines().enumerate().filter(|(_, line)| line.trim() == "#[track_caller]") {
            let excerpt = Excerpt::around(&text, index + 3).unwrap();
            helpers.push((excerpt.function.to_owned(), whole(&excerpt)));
        }
    }
    helpers
}

/// The text of the helpers of this name, and of those that they call in turn.
fn reached_from(called: &str, helpers: &[(String, String)]) -> String {
    let (mut text, mut left) = (format!("{called}("), helpers.to_vec());
    while let Some(next) = left.iter().position(|(name, _)| text.contains(&format!("{name}("))) {
        text += &left.remove(next).1;
    }
    text
}

fn whole(excerpt: &Excerpt) -> String {
    excerpt.lines.iter().map(|(_, line)| format!("{line}\n")).collect()
}

#[test]
fn every_kind_of_step_is_shown_at_a_call_that_reports_it() {
    let (reported, helpers) = (reported(), helpers());
    let mut wrong = Vec::new();
    for (variant, location) in &reported {
        let (text, line) = (text_of(location.file()), location.line() as usize);
        let excerpt = Excerpt::around(&text, line).unwrap_or_else(|| panic!("{location} is in no function"));
        let from_column = &text.lines().nth(line - 1).unwrap()[location.column() as usize - 1..];
        let called = from_column.split('(').next().unwrap().rsplit("::").next().unwrap();
        let callees = reached_from(called, &helpers);
        // A few steps are built by another function of the file.
        let is_built_here = [&text, &callees].iter().any(|text| text.contains(&format!("Step::{variant}")));
        if !callees.contains("Location::caller()") || !is_built_here && !from_column.contains("step") {
            wrong.push(format!("{variant} at {location} in {}: {from_column}", excerpt.function));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");

    let kinds = [("step", "Step"), ("capacity", "CapacityStep"), ("fair", "FairStep")];
    let all = kinds.into_iter().flat_map(|(file, name)| variants(&format!("src/engine/trace/{file}.rs"), name));
    let wrappers = ["Work", "Capacity", "Fair", "Model", "MapReduce", "Spark"];
    let is_seen = |kind: &String| wrappers.contains(&&**kind) || reported.iter().any(|(variant, _)| variant == kind);
    assert_eq!(all.filter(|kind| !is_seen(kind)).collect::<Vec<_>>(), [""; 0], "no scenario has these steps");
}

#[test]
fn an_allocation_is_shown_in_its_schedulers_own_code_with_names_for_ids() {
    for scheduler in ["fifo", "capacity", "fair"] {
        let app = json!({"name": "etl", "am": null, "stages": {"count": 1, "duration": 1000}});
        let scenario = json!({"scheduler": scheduler, "nodes": {"name": "host-", "count": 1}, "apps": [app]});
        let mut run = common::start(&common::document(scenario));
        let index = loop {
            run.advance(Detail::Everything).unwrap();
            if let Some(index) = run.steps().iter().position(|step| matches!(step, Step::Allocated { .. })) {
                break index;
            }
        };
        let location = run.step_locations()[index];
        assert!(location.file().starts_with(&format!("src/engine/scheduler/{scheduler}/")), "{location}");
        let (variant, rows) = step_values(&run.steps()[index], run.names());
        let value = |field: &str| &rows.iter().find(|row| row.field == field).unwrap().value;
        assert_eq!(variant, "Allocated");
        assert_eq!(["container", "node", "size"].map(value), ["etl#1", "host-1", "<memory:1024, vCores:1>"]);
    }
}

#[test]
fn an_excerpt_is_the_enclosing_function_with_its_doc_comment_and_the_whole_call() {
    let source = "impl A {
    fn before() {
    }

    /// Doc.
    #[inline]
    pub(super) fn outer<T>(
        a: T,
    ) {
        fn inner() {
        }
        note(|| {
            step(a)
        });
    }
}";
    let excerpt = Excerpt::around(source, 12).unwrap();
    assert_eq!((excerpt.function, excerpt.call), ("outer", 12..=14));
    assert_eq!((excerpt.lines[0], excerpt.lines.last()), ((5, "/// Doc."), Some(&(15, "}"))));
    assert_eq!([0, 4, 16, 17].map(|line| Excerpt::around(source, line)), [None, None, None, None]);
}
