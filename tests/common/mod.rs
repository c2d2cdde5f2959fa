//! What the test files share. Each uses only a part of it.
#![allow(dead_code)]

pub mod command;
pub mod files;
pub mod models;
pub mod rules;
pub mod seeded;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use yarnscope::File;
use yarnscope::engine::model::Time;
use yarnscope::engine::sim::{Frame, Position, Simulation, Timeline};
use yarnscope::engine::trace::Step;
use yarnscope::explain::{Advance, Playback, opening};
use yarnscope::scenario::file::{Json, ScenarioFile};
use yarnscope::scenario::{Change, Document, Link};

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The files with this extension in a folder and below it, in order of name.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let below = entries.flat_map(|entry| if entry.is_dir() { files(&entry, extension) } else { vec![entry] });
    let mut found: Vec<PathBuf> = below.filter(|file| file.extension().is_some_and(|own| own == extension)).collect();
    found.sort();
    found
}

pub fn read(path: &Path) -> File {
    File::new(&path.display().to_string(), &fs::read_to_string(path).unwrap())
}

pub fn json(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// The scenarios in a folder of `tests/hadoop/recorded/`.
pub fn recorded(folder: &str) -> Vec<PathBuf> {
    files(&path("tests/hadoop/recorded").join(folder), "json")
}

pub fn examples() -> Vec<PathBuf> {
    files(&path("static/examples"), "json")
}

pub fn document(scenario: Value) -> Document {
    Document::new(ScenarioFile::from_json(&scenario).unwrap())
}

pub fn event(event: Value) -> Change {
    Change::event_from_json(&event).unwrap()
}

pub fn configure(queues: Value) -> Change {
    yarnscope::scenario::forms::entries::configure(queues).unwrap()
}

pub fn submit(app: Value) -> Change {
    Change::submit_from_json(&app).unwrap()
}

pub fn example(name: &str) -> Document {
    document(json(&path(&format!("static/examples/{name}.json"))))
}

pub fn start(document: &Document) -> Simulation {
    Simulation::new(document.scenario().unwrap()).unwrap()
}

pub fn decisions(document: &Document) -> String {
    start(document).decisions(|_| ())
}

pub fn load(path: &Path) -> Simulation {
    yarnscope::files::load(&read(path), &[]).unwrap()
}

/// A timeline with all its checkpoints.
pub fn timeline(document: &Document) -> Timeline {
    let mut timeline = Timeline::new(document.scenario().unwrap()).unwrap();
    timeline.advance(usize::MAX, |_| ());
    timeline
}

pub fn frame_at(document: &Document, millis: i64) -> Frame {
    timeline(document).frame(Position::end_of(Time::from_millis(millis)))
}

pub fn with(mut scenario: Value, key: &str, value: Value) -> Value {
    scenario[key] = value;
    scenario
}

/// What Play shows in this many seconds, from a sentence that is new on the screen.
pub fn watch(timeline: &Timeline, playback: &mut Playback, from: Position, seconds: u32) -> Vec<Advance> {
    playback.wait_for_reader();
    let first = Advance { position: from, clock: from.time, headline: Some(from), heartbeats: Vec::new() };
    let frames = std::iter::successors(Some(first), |last| playback.next(timeline, last.position, last.clock, 1.0));
    frames.take((seconds * 1000 / Playback::FRAME_MILLIS) as usize).collect()
}

/// The steps whose sentences Play shows in this many seconds, from the scenario's opening.
pub fn headlines(timeline: &Timeline, seconds: u32) -> Vec<Step> {
    let frames = watch(timeline, &mut Playback::default(), opening(timeline), seconds);
    frames.iter().filter_map(|frame| timeline.frame(frame.headline?).step().cloned()).collect()
}

pub fn link(document: &Document) -> Link {
    Link { document: document.clone(), branches: Vec::new(), position: Default::default(), view: Default::default() }
}
