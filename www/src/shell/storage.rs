//! The browser's storage. A sandboxed frame has none, and then nothing is kept.

use gloo::utils::window;
use serde_json::{Value, json};
use yarnscope::explain::Language;

use crate::state::{Named, Preferences, Theme};

const PREFERENCES: &str = "yarnscope.preferences";
const PREFERENCES_VERSION: u64 = 1;

pub fn preferences() -> Preferences {
    let stored = window().local_storage().ok().flatten().and_then(|storage| storage.get_item(PREFERENCES).ok()?);
    let stored: Value = stored.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
    let language = stored["language"].as_str().map(str::to_owned).or(window().navigator().language());
    Preferences {
        language: Language::nearest(&language.unwrap_or_default()),
        theme: Theme::named(stored["theme"].as_str().unwrap_or_default()),
        large_type: stored["large_type"] == true,
        has_seen_hint: stored["has_seen_hint"] == true,
    }
}

pub fn save_preferences(preferences: Preferences) {
    let record = json!({
        "version": PREFERENCES_VERSION,
        "language": preferences.language.tag(),
        "theme": preferences.theme.name(),
        "large_type": preferences.large_type,
        "has_seen_hint": preferences.has_seen_hint,
    });
    if let Ok(Some(storage)) = window().local_storage() {
        let _ = storage.set_item(PREFERENCES, &record.to_string());
    }
}

/// Keeps a link's payload, which carries its own version, for this tab and this address.
pub fn save_work(payload: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        // If it is too large to keep, an older one must not come back in its place.
        let _ = storage.set_item(&work_key(), payload).or_else(|_| storage.remove_item(&work_key()));
    }
}

/// Following a link afresh opens what the link says, not what became of it last time.
pub fn work_before_reload() -> Option<String> {
    let navigation = window().performance()?.get_entries_by_type("navigation").get(0);
    let kind = js_sys::Reflect::get(&navigation, &"type".into()).ok()?.as_string()?;
    let payload = window().session_storage().ok()??.get_item(&work_key()).ok()??;
    (kind != "navigate" && !payload.is_empty()).then_some(payload)
}

fn work_key() -> String {
    let location = window().location();
    format!("yarnscope.work {}{}", location.pathname().unwrap_or_default(), location.search().unwrap_or_default())
}
