//! The pinned run in the tab's storage. It belongs to no entry of the history, so it outlasts every scenario.

use std::rc::Rc;

use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;
use yarnscope::engine::config::Origin;
use yarnscope::message;
use yarnscope::scenario::{Document, Link};

use super::storage;
use crate::page::Page;
use crate::state::{Action, Notice};

const KEY: &str = "yarnscope.pinned";

pub fn read() -> Option<Rc<Document>> {
    let text = window().session_storage().ok()??.get_item(KEY).ok()??;
    Some(Rc::new(Link::decode(&text).ok()?.document))
}

pub fn save(page: &Page) {
    // If the browser refuses the new pin, the old one must not come back after a reload.
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = storage.remove_item(KEY);
    }
    let Some(document) = page.pinned.as_deref().cloned() else { return };
    let link = Link { document, branches: Vec::new(), position: Default::default(), view: Default::default() };
    if storage::set_item(window().session_storage(), KEY, &link.encode_whole()).is_err() {
        let (page, warning) = (page.clone(), Origin::Nowhere.problem(message!("pin-unsaved")));
        // The page is being drawn, and takes the next action after that.
        spawn_local(async move { page.send(Action::Notify(Some(Notice::Warnings(vec![warning])))) });
    }
}
