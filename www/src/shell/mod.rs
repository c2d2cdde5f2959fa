//! What stands between the app and the world: how it is started and driven, its address, and the storage.

mod crash;
mod entry;
mod headless;
mod numbering;
mod opening;
mod options;
mod outside;
mod parts;
mod remote;
mod session;
mod site;
pub mod storage;

use std::cell::RefCell;
use std::rc::Rc;

pub use outside::{cause, outside};
pub use parts::{Part, Parts};
pub use remote::{Answer, answered};
pub use site::is_framed;
use wasm_bindgen::prelude::*;
use yew::Callback;

use self::entry::Entry;
use self::options::Options;
use self::remote::Remote;
use crate::app::{App, Host};
use crate::assets;
use crate::page::Page;
use crate::state::State;

pub const LINK_PREFIX: &str = "#run=";

thread_local! {
    /// The last state, for a script to ask about, and for a reload or a crash to save.
    static LATEST: RefCell<Option<Page>> = const { RefCell::new(None) };
}

/// Starts the app. `options` are the URL's parameters or the element's attributes.
#[wasm_bindgen]
pub async fn mount(loader: outside::Outside, options: JsValue) -> Result<Remote, JsError> {
    outside::adopt(loader);
    yew::set_custom_panic_hook(Box::new(|panic| crash::show(&panic.to_string())));
    let options = Options::new(serde_wasm_bindgen::from_value(options)?);
    let preferences = options.preferences(storage::preferences());
    let reloaded = outside().owns_document().then(|| Entry::shown()?.work()).flatten();
    let is_fetched = options.get("scenario").is_some() && reloaded.is_none();
    let (narrator, initial) = futures::future::join(
        assets::narrator(preferences.language),
        opening::first_state(&options, reloaded, preferences),
    )
    .await;
    // There are no texts to say it in.
    let unsaid = |problem: yarnscope::engine::config::Problem| JsError::new(&format!("{:?}", problem.message.args));
    let host = Host {
        initial: Rc::new(initial.map_err(unsaid)?),
        narrator: Rc::new(narrator.map_err(unsaid)?),
        is_embedded: options.is_embedded(),
        parts: options.parts(),
        takes_focus: outside().owns_document() && !is_framed() && !options.is_embedded(),
        on_change: Callback::from(follow),
        address_of,
    };
    if outside().owns_document() {
        site::take_over();
        session::start(is_fetched.then(|| host.initial.run.document.clone()));
    }
    Ok(Remote::new(yew::Renderer::<App>::with_root_and_props(outside().root(), host).render()))
}

fn follow(page: Page) {
    let before = LATEST.replace(Some(page.clone()));
    if outside().owns_document() {
        site::follow(before.as_ref(), &page);
    }
    if page.drag.is_none() {
        outside().changed();
    }
}

/// It names no language, so that it opens in its reader's.
fn address_of(state: &State) -> String {
    let site = outside().site().unwrap_or_default();
    format!("{site}{LINK_PREFIX}{}", state.link().encode())
}

pub fn latest() -> Option<Page> {
    LATEST.with(|latest| latest.try_borrow().ok()?.clone())
}
