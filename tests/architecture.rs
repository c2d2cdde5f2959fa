//! The engine's folders import one another in the order that `docs/architecture.md` lists them.

mod common;

use std::fs;

/// The folders of the table, from the top down, as in `engine/model`.
fn listed_folders() -> Vec<String> {
    let map = fs::read_to_string(common::path("docs/architecture.md")).unwrap();
    let rows = map.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/` |")?.0));
    rows.map(str::to_owned).collect()
}

/// Each source file of the folder with its text, without the unit tests at its end.
fn sources(folder: &str) -> impl Iterator<Item = (String, String)> {
    let is_only_tests = |name: &String| name.ends_with("/schema.rs");
    let names = common::files(&common::path(folder), "rs").into_iter().map(|file| file.display().to_string());
    names.filter(move |name| !is_only_tests(name)).map(|name| {
        let text = fs::read_to_string(&name).unwrap();
        (name, text.split("#[cfg(test)]\nmod tests").next().unwrap().to_owned())
    })
}

/// The start of each path after `crate::`, as in `crate::a::B` and `crate::{a::B, c}`, with slashes.
fn imported(source: &str) -> impl Iterator<Item = String> {
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    let path = |text: &str| {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).next().unwrap().replace("::", "/")
            + "/"
    };
    paths.map(path)
}

#[test]
fn each_folder_imports_only_those_above_it() {
    let (listed, mut wrong) = (listed_folders(), Vec::new());
    let place = |path: &str| listed.iter().position(|folder| path.starts_with(&format!("{folder}/")));
    for (name, source) in sources("src") {
        let path = name.rsplit_once("/src/").unwrap().1;
        if path.contains('/') && path != "engine/mod.rs" {
            assert!(place(path).is_some(), "{path} is not in the table");
            let below = imported(&source).filter(|import| place(import) > place(path));
            wrong.extend(below.map(|import| format!("{path} imports {import}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_engine_has_no_json_and_no_texts() {
    let uses = |(_, source): &(String, String)| ["serde", "fluent_"].iter().any(|library| source.contains(library));
    // One of Hadoop's own settings holds JSON.
    let others = sources("src/engine").filter(|(name, _)| !name.ends_with("/config/capacity/rules.rs"));
    assert_eq!(others.filter(uses).map(|(name, _)| name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn only_the_schedulers_ask_for_the_kind_of_scheduler() {
    let asks = |line: &&str| {
        let is_test = ["== SchedulerKind::", "!= SchedulerKind::"].iter().any(|test| line.contains(test));
        let pattern = line.split_once(" =>").map_or("", |(pattern, _)| pattern);
        let is_arm = ["Fifo", "Capacity", "Fair", "Deadline", "Constraint"]
            .iter()
            .any(|kind| pattern.contains(&format!("SchedulerKind::{kind}")));
        is_test || is_arm || line.contains("SchedulerKind::{") || line.contains("SchedulerKind::*")
    };
    let outside = sources("src").chain(sources("www/src")).filter(|(name, _)| !name.contains("/engine/scheduler/"));
    let found: Vec<String> =
        outside.filter_map(|(name, source)| Some(format!("{name}: {}", source.lines().find(asks)?))).collect();
    assert!(found.is_empty(), "{found:#?}");
}
