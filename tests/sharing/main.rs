//! Only what is needed is shared. `SEED` and `ROUNDS` choose other inputs.

#[path = "../common/mod.rs"]
mod common;
mod planted;

use std::fs;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use common::command::{folder_with, yarnscope};
use fastrand::Rng;
use planted::{Planted, REMARK, SECRET, planted};
use serde_json::{Value, json};
use yarnscope::course::{Lesson, Source, Work};
use yarnscope::engine::config::base_name;
use yarnscope::engine::model::Time;
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::engine::sim::Position;
use yarnscope::explain::Language;
use yarnscope::files::export::{scenario_json, scenario_text};
use yarnscope::scenario::file::Table;
use yarnscope::scenario::{Document, Link};
use yarnscope::{File, builtin, course, files};

/// Runs `check` once for each seed, which it prints first so that a failure shows it.
fn for_each_seed(rounds: u64, check: impl Fn(&mut Rng, u64)) {
    for seed in common::seeded::seeds(rounds) {
        println!("SEED={seed} ROUNDS=1");
        check(&mut Rng::with_seed(seed), seed);
    }
}

fn link_of(document: &Document) -> Link {
    Link { document: document.clone(), branches: Vec::new(), position: Position::default(), view: Table::new() }
}

fn inflated(link: &str) -> String {
    let deflated = URL_SAFE_NO_PAD.decode(link).unwrap();
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec(&deflated).unwrap()).unwrap()
}

#[track_caller]
fn assert_lacks(text: &str, mark: &str) {
    if let Some(at) = text.find(mark) {
        panic!(
            "{mark} follows {:?}",
            &text[..at].chars().rev().take(200).collect::<Vec<_>>().iter().rev().collect::<String>()
        );
    }
}

/// The planted files with some jobs, run for a short while.
fn opened(planted: &Planted, rng: &mut Rng) -> Document {
    let files = [planted.files.clone(), vec![planted::jobs(rng)]].concat();
    let document = files::open(&files).unwrap_or_else(|problem| panic!("{}", common::files::said(&problem))).document;
    common::document(common::with(document.json(), "until", 15_000.into()))
}

fn with_edits(document: &Document, rng: &mut Rng) -> Document {
    let mut edited = document.clone();
    for second in 1..=rng.i64(0..3) {
        edited = edited.with_edit(Time::from_millis(second * 2000), common::event(planted::edit(rng)));
    }
    edited
}

/// What the run says it does not simulate.
fn unsimulated(document: &Document) -> Vec<String> {
    let warnings = common::start(document).all_warnings();
    let said = warnings.iter().filter(|it| it.message.stable_id() != "capacity-ignored-setting");
    said.map(|it| common::files::said(&yarnscope::engine::config::Origin::Nowhere.problem(it.message.clone())))
        .collect()
}

#[test]
fn a_link_holds_no_marker_and_runs_the_same() {
    for_each_seed(40, |rng, _| {
        let planted = planted(rng);
        let original = with_edits(&opened(&planted, rng), rng);
        assert!(original.json().to_string().contains(SECRET));
        let switched = original.switched_to(SchedulerKind::Fifo).unwrap().document;
        let mut link = link_of(if rng.bool() { &original } else { &switched });
        link.branches = vec![with_edits(&original, rng)];
        let draft = format!("{:#}", original.json());
        link.view.insert("draft".to_owned(), if rng.bool() { draft } else { draft + "," });

        // A link of an earlier release holds everything, and may be shared again.
        let shared = Link::decode(&link.encode_whole()).unwrap().encode();
        assert_eq!(shared, link.encode());
        for mark in [SECRET, REMARK, "<!--"] {
            assert_lacks(&inflated(&shared), mark);
        }
        let received = Link::decode(&shared).unwrap();
        assert_eq!(received.encode(), shared);
        assert_eq!(received.document.edits().len(), link.document.edits().len());
        assert_eq!(unsimulated(&received.document), unsimulated(&link.document));
        assert!(common::decisions(&received.document) == common::decisions(&link.document));
        assert!(common::decisions(&received.branches[0]) == common::decisions(&link.branches[0]));
    });
}

#[test]
fn a_saved_scenario_holds_no_other_property_and_runs_the_same() {
    for_each_seed(40, |rng, _| {
        let planted = planted(rng);
        let original = with_edits(&opened(&planted, rng), rng);
        let text = scenario_text(&original);
        assert_lacks(&text, SECRET);
        let reopened = files::open(&[File::new("mine.json", &text)]).unwrap().document;
        assert_eq!(scenario_text(&reopened), text);
        assert_eq!(unsimulated(&reopened), unsimulated(&original));
        assert!(common::decisions(&reopened) == common::decisions(&original));
    });
}

#[test]
fn a_lesson_is_shared_without_its_markers_and_plays_the_same() {
    let narrator = builtin::narrator(Language::English);
    for_each_seed(8, |rng, _| {
        let planted = planted(rng);
        let document = opened(&planted, rng);
        let files = planted::lesson(&document.json(), &planted.files[0]);
        let mut link = link_of(&document);
        link.view.insert(Work::KEY.to_owned(), Work::new(Source::Files(files.clone()), "").write().to_string());
        let shared = link.encode();
        for mark in [SECRET, REMARK] {
            assert_lacks(&inflated(&shared), mark);
        }
        let work = Work::in_link(&Link::decode(&shared).unwrap()).unwrap().unwrap();
        let Source::Files(received) = work.source else { panic!("the files are gone") };
        for beat in [1, 2] {
            assert_eq!(course::steps(&received, "", beat, &narrator), course::steps(&files, "", beat, &narrator));
        }
        let transcript = |files| course::transcript(&Lesson::read(files, "ann").unwrap(), &narrator);
        assert_eq!(transcript(&received), transcript(&files));
    });
}

#[test]
fn an_export_onto_the_users_own_files_changes_only_the_edited_value() {
    for_each_seed(30, |rng, seed| {
        let planted = std::iter::repeat_with(|| planted(rng)).find(|planted| planted.is_xml).unwrap();
        let files: Vec<(&str, &str)> = planted.files.iter().map(|file| (base_name(file.name()), file.text())).collect();
        let folder = folder_with(&format!("sharing-{seed}"), &files);
        let names: Vec<&str> = files.iter().map(|(name, _)| *name).collect();
        let (status, text, told) = yarnscope(&folder, &[&["import"], &names[..]].concat());
        assert_eq!(status, 0, "{told}");
        assert_lacks(&text, SECRET);

        let mut scenario: Value = serde_json::from_str(&text).unwrap();
        let (change, old, new) = match planted.is_fair {
            true => (json!({"root.b": {"weight": 7}}), "<weight>2</weight>", "<weight>7</weight>"),
            false => (json!({}), "0.5", "0.75"),
        };
        let settings = json!({"yarn.scheduler.capacity.maximum-am-resource-percent": "0.75"});
        scenario["events"] = json!([{"at": 0, "do": "configure", "queues": change}]);
        if !planted.is_fair {
            scenario["events"][0]["settings"] = settings;
        }
        fs::write(folder.join("mine.json"), scenario.to_string()).unwrap();
        let (status, _, told) = yarnscope(&folder, &["export", "mine.json", "--output", "."]);
        assert_eq!(status, 0, "{told}");
        for (name, before) in files {
            let after = fs::read_to_string(folder.join(name)).unwrap();
            let is_queue_file = name.ends_with("-scheduler.xml");
            let expected = if is_queue_file { before.replace(old, new) } else { before.to_owned() };
            // A value that was an attribute is written as an element.
            let is_attribute = before.contains("value=\"0.5\"");
            let marks = |text: &str| (text.matches(SECRET).count(), text.matches(REMARK).count());
            assert!(after == expected || (is_attribute && after.contains(new)), "{after}\n{expected}");
            assert_eq!(marks(&after), marks(before));
        }
        fs::remove_dir_all(folder).unwrap();
    });
}

#[test]
fn a_scenario_keeps_the_comments_of_its_queue_file() {
    let text =
        format!("<allocations>\n  <!-- {REMARK} -->\n  <queue name='a'/>\n  <owner>{SECRET}</owner>\n</allocations>\n");
    let saved = scenario_json(&common::files::open(&[&text]).document);
    assert_eq!(saved["sources"]["a"], text.replace(&format!("  <owner>{SECRET}</owner>\n"), ""));
}

#[test]
fn a_site_files_password_host_and_comment_stay_behind() {
    let document = files::open(&[common::read(&common::path("tests/faults/yarn-site-secret.xml"))]).unwrap().document;
    for text in [inflated(&link_of(&document).encode()), scenario_text(&document)] {
        assert_lacks(&text, "-MARK");
        assert_lacks(&text, "faults/");
        assert!(text.contains("yarn.scheduler.minimum-allocation-mb"));
    }
}

/// Hadoop's recorded scenarios use every setting that the simulation reads.
#[test]
fn the_allow_list_drops_nothing_that_changes_a_decision() {
    for path in common::recorded("") {
        let document = common::document(common::json(&path));
        let shared = Link::decode(&link_of(&document).encode()).unwrap().document;
        let decisions = |it: &Document| yarnscope::decisions(&File::new("run.json", &it.json().to_string()), &[]).ok();
        assert!(shared == document || decisions(&shared) == decisions(&document), "{path:?}");
    }
}

/// A lesson compares a link's scenario with its own, to find what the student has changed.
#[test]
fn a_shipped_scenario_is_shared_as_it_is() {
    let lessons = common::files(&common::path("static/lessons"), "json");
    for path in common::examples().into_iter().chain(lessons).filter(|path| !path.ends_with("index.json")) {
        // A lesson fills in its `$variables` before the scenario is read.
        let text = common::read(&path).text().to_owned();
        let mut parts = text.split('$');
        let start = parts.next().unwrap().to_owned();
        let filled = parts
            .fold(start, |text, rest| text + "1" + rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_'));
        let document = common::document(serde_json::from_str(&filled).unwrap());
        assert!(Link::decode(&link_of(&document).encode()).unwrap().document == document, "{path:?}");
    }
}

#[test]
fn an_edit_that_loses_all_its_settings_still_refreshes_the_queues() {
    let event = json!({"do": "configure", "settings": {"vendor.key": SECRET}, "models": {"speculation": null}});
    let document = common::document(json!({"events": [event]}));
    let shared = Link::decode(&link_of(&document).encode()).unwrap().document;
    assert!(!shared.file().events[0].action.configuration().unwrap().check().unwrap().is_only_of_models());
}
