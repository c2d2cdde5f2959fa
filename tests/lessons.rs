//! Every lesson that ships plays through, in both languages.

mod common;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use yarnscope::course::{Lesson, check, scenario_names, transcript};
use yarnscope::explain::Language;
use yarnscope::{File, builtin};

fn shipped() -> Vec<PathBuf> {
    common::files(&common::path("static/lessons"), "md")
}

fn with_scenarios(path: &Path) -> Vec<File> {
    let lesson = common::read(path);
    let scenarios = scenario_names(&lesson).unwrap().into_iter().map(|name| common::read(&path.with_file_name(name)));
    scenarios.chain([lesson.clone()]).collect()
}

/// `check` proves that each goal fails at the start and passes with its solution, and that each question has one answer.
#[test]
fn every_lesson_plays_in_both_languages_with_its_goals_solved() {
    std::thread::scope(|scope| shipped().into_iter().for_each(|path| drop(scope.spawn(move || plays(&path)))));
}

fn plays(path: &Path) {
    let narrators = Language::ALL.map(builtin::narrator);
    let files = with_scenarios(path);
    let report = check(&files, &narrators[0]).unwrap_or_else(|problem| panic!("{}", narrators[0].problem(&problem)));
    let warnings: Vec<String> = report.warnings.iter().map(|warning| narrators[0].problem(warning)).collect();
    assert!(warnings.is_empty(), "{warnings:#?}");

    let lesson = Lesson::read(&files, "").unwrap();
    assert_eq!(lesson.cover.all().count(), Language::ALL.len(), "{path:?} lacks a language");
    assert!(lesson.beats.iter().any(|beat| beat.is_exercise()), "{path:?} asks nothing");
    let [english, chinese] = narrators.each_ref().map(|narrator| transcript(&lesson, narrator));
    let is_chinese = |text: &str| text.chars().any(|c| ('\u{4e00}'..='\u{9fff}').contains(&c));
    assert!(!is_chinese(&english), "{path:?}");
    assert!(
        lesson.beats.iter().all(|beat| is_chinese(&beat.prose.get(Language::Chinese).title) || beat.name().len() < 12)
    );
    // Markdown does not close emphasis between Chinese punctuation and a letter.
    assert!(!english.contains("**") && !chinese.contains("**"), "{path:?} has emphasis that is not closed");
}

#[test]
fn the_index_lists_every_lesson_under_its_own_title() {
    let index = common::json(&common::path("static/lessons/index.json"));
    let mut listed = BTreeSet::new();
    for entry in index["parts"].as_array().unwrap().iter().flat_map(|part| part["lessons"].as_array().unwrap()) {
        let path = common::path(&format!("static/lessons/{}.md", entry["name"].as_str().unwrap()));
        let lesson = Lesson::read(&with_scenarios(&path), "").unwrap();
        for language in Language::ALL {
            assert_eq!(entry["title"][language.tag()], lesson.cover.get(language).title);
        }
        assert!(listed.insert(path));
    }
    assert_eq!(listed, shipped().into_iter().collect());
}

#[test]
fn the_manuals_example_plays() {
    let manual = std::fs::read_to_string(common::path("docs/lesson-format.md")).unwrap();
    let example = manual.split("````").nth(1).unwrap().trim_start_matches("markdown");
    let narrator = builtin::narrator(Language::English);
    let report = check(&[File::new("example.md", example)], &narrator);
    let summary = narrator.say(&report.unwrap_or_else(|problem| panic!("{}", narrator.problem(&problem))).summary);
    assert_eq!(summary, "The lesson plays through. Beats: 2, predictions: 1, goals: 1, variants: 3.");
}
