//! The teacher's tools in the tab's storage, so that a reload finds the open draft and the class's links.

use std::rc::Rc;

use gloo::utils::window;
use serde_json::{Value, json};
use yarnscope::File;

use super::storage;
use crate::state::{Class, Editing, Teaching};

const TOOLS: &str = "yarnscope.teaching";
const CLASS: &str = "yarnscope.class";
const VERSION: u64 = 1;

/// Whether the editor, the marks or a student's work from them were open.
pub fn was_open() -> bool {
    let tools = stored(TOOLS);
    tools["draft"].is_string() || tools["replayed"].is_string() || tools["shows_marks"] == true
}

/// A link that is followed afresh opens no tool, but the class is still there.
pub fn read(is_reloaded: bool) -> Teaching {
    let (tools, class) = (if is_reloaded { stored(TOOLS) } else { Value::Null }, stored(CLASS));
    let file = |pair: &Value| Some(File::new(pair[0].as_str()?, pair[1].as_str()?));
    let lesson = class["lesson"].as_array().into_iter().flatten().filter_map(file).collect();
    Teaching {
        editing: tools["draft"].as_str().map(|id| Editing::Draft(id.to_owned())),
        class: Rc::new(Class { list: class["list"].as_str().unwrap_or_default().to_owned(), lesson }),
        shows_marks: tools["shows_marks"] == true,
        replayed: tools["replayed"].as_str().map(str::to_owned),
    }
}

pub fn save(before: &Teaching, teaching: &Teaching) {
    if !Rc::ptr_eq(&before.class, &teaching.class) {
        let lesson: Value = teaching.class.lesson.iter().map(|file| json!([file.name(), file.text()])).collect();
        store(CLASS, json!({"version": VERSION, "list": teaching.class.list, "lesson": lesson}));
    }
    if before != teaching {
        let draft = if let Some(Editing::Draft(id)) = &teaching.editing { Some(id) } else { None };
        let Teaching { shows_marks, replayed, .. } = teaching;
        store(TOOLS, json!({"version": VERSION, "draft": draft, "shows_marks": shows_marks, "replayed": replayed}));
    }
}

fn stored(key: &str) -> Value {
    let text = window().session_storage().ok().flatten().and_then(|storage| storage.get_item(key).ok()?);
    text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

/// If the browser refuses it, what it replaces must not come back after a reload.
fn store(key: &str, value: Value) {
    if storage::set_item(window().session_storage(), key, &value.to_string()).is_err() {
        let _ = storage::set_item(window().session_storage(), key, "");
    }
}
