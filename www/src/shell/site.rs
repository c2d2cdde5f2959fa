//! The app as a document of its own: its address, and its place in the history.

use gloo::events::EventListener;
use gloo::utils::{document_element, history, window};
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, UrlSearchParams};
use yarnscope::course::Source;

use super::{crash, pinned, session, storage, teaching};
use crate::page::Page;
use crate::program::HAS_STUDIO;

/// The parameters that no longer hold once another scenario is open.
const OF_ONE_SCENARIO: [&str; 7] = ["example", "lesson", "seed", "beat", "scenario", "start", "end"];

/// Running out of memory or stack stops the program without a panic.
pub fn watch_for_crash() -> EventListener {
    EventListener::new(&window(), "error", |event| {
        let is_own = |error: &&ErrorEvent| ["yarnscope", "wasm"].iter().any(|name| error.filename().contains(name));
        if let Some(error) = event.dyn_ref::<ErrorEvent>().filter(is_own) {
            crash::show(&error.message());
        }
    })
}

pub fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}

/// Keeps the stored preferences, the stored work and the address in step with the app.
pub fn follow(before: Option<&Page>, page: &Page) {
    let _ = document_element().set_attribute("lang", page.narrator.language().tag());
    let Some(before) = before else { return };
    if before.preferences != page.preferences && !page.is_embedded {
        storage::save_preferences(before.preferences, page.preferences);
    }
    if HAS_STUDIO && !before.has_same_pin(page) && !page.is_embedded {
        pinned::save(page);
    }
    if HAS_STUDIO && !page.is_embedded {
        teaching::save(&before.teaching, &page.teaching);
    }
    if session::has_arrived() {
        session::note_address();
        return session::save_soon();
    }
    let lesson = |page: &Page| page.course.lesson().map(|player| player.work.key());
    let has_other_lesson = lesson(before) != lesson(page);
    // A draft is another lesson with each letter of its title.
    let is_preview = |page: &Page| page.course.lesson().is_some_and(|player| player.is_preview);
    let opens_lesson = has_other_lesson && lesson(page).is_some() && !(is_preview(before) && is_preview(page));
    let is_replaced = before.work().openings != page.work().openings || opens_lesson;
    // Only New… opens a scenario in Set-up. Back returns from there even to a plain example.
    let is_new = page.view == crate::state::View::Setup;
    let starts_demonstration = before.checking.lint_demo.is_none() && page.checking.lint_demo.is_some();
    if !page.is_embedded && (starts_demonstration || is_replaced && (is_new || before.work().has_own_work())) {
        session::leave_behind(before.work());
    }
    if !before.work().has_same_work(page.work()) {
        session::save_soon();
    }
    if before.work().example != page.work().example || has_other_lesson {
        rewrite_address(|parameters| {
            OF_ONE_SCENARIO.iter().for_each(|name| parameters.delete(name));
            page.work().example.iter().for_each(|name| parameters.set("example", name));
            if let Some(Source::Shipped(name)) = page.course.lesson().map(|player| &player.work.source) {
                parameters.set("lesson", name);
            }
        });
    }
    if before.preferences.language != page.preferences.language && parameters().has("lang") {
        rewrite_address(|parameters| parameters.set("lang", page.preferences.language.tag()));
    }
}

fn rewrite_address(change: impl FnOnce(&UrlSearchParams)) {
    let parameters = parameters();
    change(&parameters);
    let address = format!("?{}", parameters.to_string());
    let _ = history().replace_state_with_url(&history().state().unwrap_or_default(), "", Some(&address));
    session::note_address();
}

fn parameters() -> UrlSearchParams {
    let search = window().location().search().unwrap_or_default();
    UrlSearchParams::new_with_str(&search).expect("any text is a query string")
}
