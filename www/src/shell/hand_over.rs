//! All that a player passes on to the studio: its state, what it keeps in memory, and the tasks that wait.

use js_sys::Array;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;
use yarnscope::engine::sim::Position;
use yarnscope::scenario::{Document, Link};

use super::opening::Opened;
use super::{entry, loader, session, storage};
use crate::page::Page;
use crate::state::{State, StudioTask};

pub fn write(page: &Page) -> String {
    json!({
        "state": page.hand_over(&page.narrator),
        "preferences": storage::write_preferences(page.preferences),
        "unstored": storage::write_unstored(),
        "entries": loader().owns_document().then(entry::write_in_memory),
        "fetched": session::fetched().map(write_document),
    })
    .to_string()
}

pub fn read(text: &str) -> Option<Opened> {
    let written: Value = serde_json::from_str(text).ok()?;
    storage::read_unstored(&written["unstored"]);
    entry::read_in_memory(&written["entries"]);
    Some(Opened {
        state: State::take_over(&written["state"], storage::read_preferences(&written["preferences"]))?,
        fetched: written["fetched"].as_str().and_then(|link| Some(Link::decode(link).ok()?.document)),
    })
}

fn write_document(document: Document) -> String {
    Link { document, branches: Vec::new(), position: Position::default(), view: Default::default() }.encode_whole()
}

/// A name and a value of the script's, since a `File` cannot be written as text.
pub fn write_task(task: &StudioTask) -> Array {
    let (name, value) = match task {
        StudioTask::OpenFiles(files) => ("open-files", files.into()),
        StudioTask::OpenText(text) => ("open-text", text.into()),
        StudioTask::OpenLesson(url) => ("open-lesson", url.into()),
        StudioTask::ShowTemplates => ("show-templates", JsValue::NULL),
        StudioTask::ShowFiles => ("show-files", JsValue::NULL),
        StudioTask::ShowEmbed => ("show-embed", JsValue::NULL),
        StudioTask::ShowPictures => ("show-pictures", JsValue::NULL),
        StudioTask::ShowEditor => ("show-editor", JsValue::NULL),
        StudioTask::ShowMarks => ("show-marks", JsValue::NULL),
        StudioTask::ScheduleByHand => ("schedule-by-hand", JsValue::NULL),
        StudioTask::ShowFairShare => ("show-fair-share", JsValue::NULL),
    };
    Array::of2(&name.into(), &value)
}

pub fn read_task(written: &Array) -> Option<StudioTask> {
    let value = written.get(1);
    Some(match written.get(0).as_string()?.as_str() {
        "open-files" => StudioTask::OpenFiles(value.into()),
        "open-text" => StudioTask::OpenText(value.as_string()?),
        "open-lesson" => StudioTask::OpenLesson(value.as_string()?),
        "show-templates" => StudioTask::ShowTemplates,
        "show-files" => StudioTask::ShowFiles,
        "show-embed" => StudioTask::ShowEmbed,
        "show-pictures" => StudioTask::ShowPictures,
        "show-editor" => StudioTask::ShowEditor,
        "show-marks" => StudioTask::ShowMarks,
        "schedule-by-hand" => StudioTask::ScheduleByHand,
        "show-fair-share" => StudioTask::ShowFairShare,
        _ => return None,
    })
}
