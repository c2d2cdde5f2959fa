//! The drafts in the browser's storage, which every tab shares.

use gloo::events::EventListener;
use yarnscope::course::{Draft, Drafts};
use yew::prelude::*;

use crate::page::Page;
use crate::shell::storage;
use crate::state::{Action, Editing, Teach};

const KEY: &str = "yarnscope.drafts";

pub fn stored() -> Drafts {
    Drafts::read(&storage::read(KEY).unwrap_or_default())
}

/// False if the browser would not store the change. It then lasts until the page is closed.
pub fn update(change: impl FnOnce(&mut Drafts)) -> bool {
    let mut drafts = stored();
    change(&mut drafts);
    storage::write(KEY, &drafts.write()).is_ok()
}

/// Opens the editor on a new draft, unless one has this very text.
pub fn begin(page: &Page, lesson: &str) {
    let new = Draft::new(format!("{:.0}", js_sys::Math::random() * 1e15), lesson);
    let draft = stored().0.into_iter().find(|old| old.file() == new.file()).unwrap_or(new);
    let id = draft.id.clone();
    update(|drafts| drafts.put(draft));
    page.send(Action::Teach(Teach::Edit(Some(Editing::Draft(id)))));
}

/// Calls back whenever another tab has changed them.
#[hook]
pub fn use_other_tabs(on_change: Callback<Drafts>) {
    use_effect_with((), |()| {
        let listener = EventListener::new(&gloo::utils::window(), "storage", move |_| on_change.emit(stored()));
        move || drop(listener)
    });
}
