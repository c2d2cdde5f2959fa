//! Opening files, as the page and `yarnscope import` do.

use std::fs;

use serde_json::Value;
use yarnscope::engine::config::Problem;
use yarnscope::explain::{Language, Narrator};
use yarnscope::files::Opened;
use yarnscope::files::import::decode_file;
use yarnscope::{File, builtin, files};

thread_local! {
    static ENGLISH: Narrator = builtin::narrator(Language::English);
}

pub fn sample(name: &str) -> String {
    fs::read_to_string(super::path("tests/samples").join(name)).unwrap()
}

pub fn said(problem: &Problem) -> String {
    ENGLISH.with(|narrator| narrator.problem(problem))
}

/// The files are named a, b, c, since a name must not matter.
pub fn named(texts: &[&str]) -> Vec<File> {
    let file = |(name, text): (char, &&str)| decode_file(&name.to_string(), text.as_bytes());
    ('a'..).zip(texts).map(file).collect::<Result<_, _>>().unwrap()
}

pub fn open(texts: &[&str]) -> Opened {
    files::open(&named(texts)).unwrap_or_else(|problem| panic!("{}\n{texts:?}", said(&problem)))
}

pub fn field(texts: &[&str], name: &str) -> Value {
    open(texts).document.json()[name].clone()
}

pub fn refusal(text: &str) -> String {
    said(&files::open(&named(&[text])).err().expect("it was opened"))
}

/// Every note, one a line.
pub fn notes(opened: &Opened) -> String {
    opened.report.sections().flat_map(|(_, notes)| notes).map(|note| said(note) + "\n").collect()
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in {text:?}");
}
