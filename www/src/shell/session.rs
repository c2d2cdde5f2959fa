//! Keeps the work for its entry of the tab's history as it changes, and brings it back on Back and Forward.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use web_sys::Event;
use yarnscope::scenario::Document;
use yarnscope::scenario::forms::Draft;

use super::entry::Entry;
use super::{latest, opening};
use crate::page::Page;
use crate::state::{Action, State};

/// Changes that come sooner after one another, as in typing, are saved together.
const SAVE_MILLIS: f64 = 250.0;
/// A large scenario takes longer than this to save, which would show in Play. It waits for a pause, and is saved less often.
const UNNOTICED_MILLIS: f64 = 50.0;
const WAIT_PER_SAVING: f64 = 5.0;

#[derive(Default)]
struct Session {
    /// The entry that the app's state belongs to. There is none on the way to another.
    entry: Option<Entry>,
    /// The entry whose work the app is about to show.
    arriving: Option<Entry>,
    /// The address at which the entry was last seen.
    address: String,
    /// A scenario that came from a URL. While it is untouched, a reload fetches it again, as it may have changed.
    fetched: Option<Document>,
    is_save_due: bool,
    /// How long the last saving took.
    saving_millis: f64,
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
}

/// It lasts as long as the listeners do.
pub fn start(fetched: Option<Document>) -> [EventListener; 3] {
    SESSION.set(Session { entry: Some(Entry::shown_or_new()), fetched, ..Session::default() });
    note_address();
    // A phone may end a hidden page without another event.
    let save = |_: &Event| save_latest();
    [
        EventListener::new(&document(), "visibilitychange", save),
        EventListener::new(&window(), "pagehide", save),
        EventListener::new(&window(), "popstate", |_| go_to_shown_entry()),
    ]
}

pub fn fetched() -> Option<Document> {
    SESSION.with_borrow(|session| session.fetched.clone())
}

/// Whether this is the first state of an entry that Back or Forward has led to.
pub fn has_arrived() -> bool {
    SESSION.with_borrow_mut(|session| {
        let Some(entry) = session.arriving.take() else { return false };
        session.entry = Some(entry);
        true
    })
}

pub fn note_address() {
    SESSION.with_borrow_mut(|session| session.address = address());
}

/// Leaves the work in its entry, where Back finds it, and goes on in a new one.
pub fn leave_behind(work: &State) {
    let Some(entry) = SESSION.with_borrow(|session| session.entry.clone()) else { return };
    // Even if the browser refuses it, it stays in memory, and the user was told when it last changed.
    let _ = entry.save(work.saved());
    SESSION.with_borrow_mut(|session| session.entry = Some(entry.push_next()));
}

pub fn save_soon() {
    if SESSION.with_borrow_mut(|session| std::mem::replace(&mut session.is_save_due, true)) {
        return;
    }
    let saving_millis = SESSION.with_borrow(|session| session.saving_millis);
    Timeout::new(SAVE_MILLIS.max(WAIT_PER_SAVING * saving_millis) as u32, move || {
        SESSION.with_borrow_mut(|session| session.is_save_due = false);
        let is_busy = |page: Page| page.drag.is_some() || page.is_playing && saving_millis > UNNOTICED_MILLIS;
        if latest().is_some_and(is_busy) { save_soon() } else { save_latest() }
    })
    .forget();
}

fn save_latest() {
    let Some((page, entry)) = latest().zip(SESSION.with_borrow(|session| session.entry.clone())) else { return };
    let work = page.work();
    if is_as_fetched(work) {
        return entry.clear();
    }
    let started = js_sys::Date::now();
    let mut outcome = entry.save(work.saved());
    SESSION.with_borrow_mut(|session| session.saving_millis = js_sys::Date::now() - started);
    // A compact view is there to be tried out, and a lesson speaks of its own answers.
    if outcome.is_err() && (page.is_embedded || work.course.player.is_some() || !work.has_own_work()) {
        outcome = Ok(());
    }
    if outcome.err() != page.unsaved {
        page.send(Action::Saved(outcome));
    }
}

fn is_as_fetched(work: &State) -> bool {
    SESSION.with_borrow(|session| session.fetched.as_ref() == Some(&work.run.document))
        && work.branches.is_empty()
        && !work.draft.as_ref().is_some_and(Draft::is_changed)
}

fn go_to_shown_entry() {
    let (left, left_address) = SESSION.with_borrow(|session| (session.entry.clone(), session.address.clone()));
    let shown = Entry::shown();
    // Following a link to the very address that is open only wipes the entry's state.
    if let Some(left) = left.filter(|left| shown.as_ref().map_or(address() == left_address, |shown| shown == left)) {
        return left.mark_as_shown();
    }
    save_latest();
    SESSION.with_borrow_mut(|session| (session.entry, session.arriving) = (None, None));
    match shown.zip(latest()) {
        Some((entry, page)) => wasm_bindgen_futures::spawn_local(return_to(entry, page)),
        None => reload(),
    }
}

async fn return_to(entry: Entry, page: Page) {
    let Some(Ok(saved)) = entry.work() else { return reload() };
    let Ok(state) = opening::resumed(saved, page.preferences).await else { return reload() };
    // Back may have been pressed again meanwhile.
    if Entry::shown().as_ref() == Some(&entry) {
        SESSION.with_borrow_mut(|session| session.arriving = Some(entry));
        page.send(Action::Return(Rc::new(state)));
    }
}

/// Opens whatever the address says, and names anything that is wrong with it.
fn reload() {
    let _ = window().location().reload();
}

fn address() -> String {
    window().location().href().unwrap_or_default()
}
