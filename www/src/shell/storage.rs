//! The browser's storage. A sandboxed frame has none, and then nothing outlasts the page.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo::utils::window;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;
use web_sys::Storage;
use yarnscope::explain::Language;

use crate::state::{Named, Preferences, Theme};

const PREFERENCES: &str = "yarnscope.preferences";
const PREFERENCES_VERSION: u64 = 1;

/// Why the browser did not store a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The page is in a sandboxed frame, or the reader has turned storage off.
    Unavailable,
    Full,
}

thread_local! {
    /// What the browser would not take.
    static UNSTORED: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn read(key: &str) -> Option<String> {
    let unstored = UNSTORED.with_borrow(|unstored| unstored.get(key).cloned());
    unstored.or_else(|| window().local_storage().ok()??.get_item(key).ok()?)
}

/// A text that could not be stored can still be read until the page is closed.
pub fn write(key: &str, text: &str) -> Result<(), Failure> {
    let outcome = set_item(window().local_storage(), key, text);
    UNSTORED.with_borrow_mut(|unstored| match outcome {
        Ok(()) => unstored.remove(key),
        Err(_) => unstored.insert(key.to_owned(), text.to_owned()),
    });
    outcome
}

pub(super) fn set_item(storage: Result<Option<Storage>, JsValue>, key: &str, text: &str) -> Result<(), Failure> {
    let Ok(Some(storage)) = storage else { return Err(Failure::Unavailable) };
    storage.set_item(key, text).map_err(|_| Failure::Full)
}

/// For the studio, when it takes over.
pub(super) fn write_unstored() -> Value {
    UNSTORED.with_borrow(|unstored| json!(unstored))
}

pub(super) fn read_unstored(written: &Value) {
    for (key, text) in written.as_object().into_iter().flatten() {
        let _ = write(key, text.as_str().unwrap_or_default());
    }
}

pub fn preferences() -> Preferences {
    read_preferences(&read(PREFERENCES).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
}

/// A language that only the address has set is not the reader's choice, and is not stored as one.
pub fn save_preferences(before: Preferences, preferences: Preferences) {
    let language =
        if before.language == preferences.language { self::preferences().language } else { preferences.language };
    // They are quickly chosen again, so a failure is not worth a notice.
    let _ = write(PREFERENCES, &write_preferences(Preferences { language, ..preferences }).to_string());
}

pub(super) fn read_preferences(stored: &Value) -> Preferences {
    let language = stored["language"].as_str().map(str::to_owned).or(window().navigator().language());
    Preferences {
        language: Language::nearest(&language.unwrap_or_default()),
        theme: Theme::named(stored["theme"].as_str().unwrap_or_default()),
        large_type: stored["large_type"] == true,
        has_seen_hint: stored["has_seen_hint"] == true,
        shows_panel: stored["shows_panel"] == true,
        shows_tools: stored["shows_tools"] == true,
    }
}

pub(super) fn write_preferences(preferences: Preferences) -> Value {
    json!({
        "version": PREFERENCES_VERSION,
        "language": preferences.language.tag(),
        "theme": preferences.theme.name(),
        "large_type": preferences.large_type,
        "has_seen_hint": preferences.has_seen_hint,
        "shows_panel": preferences.shows_panel,
        "shows_tools": preferences.shows_tools,
    })
}
