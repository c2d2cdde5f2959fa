//! What stands between the app and the world: how it is started and driven, its address, and the storage.

mod crash;
mod entry;
mod hand_over;
mod loader;
mod numbering;
mod opening;
mod options;
mod parts;
mod pinned;
mod remote;
mod session;
mod site;
pub mod storage;
mod teaching;

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Object;
pub use loader::{cause, loader};
pub use parts::{Part, Parts};
pub use remote::{Answer, answered};
pub use site::is_framed;
use wasm_bindgen::prelude::*;
use yarnscope::engine::config::Problem;
use yarnscope::engine::model::Arg;
use yew::Callback;

use self::opening::Opened;
use self::options::Options;
use self::remote::Remote;
use crate::app::{App, Host};
use crate::assets;
use crate::page::Page;
use crate::program::{HAS_STUDIO, NotOpened};
use crate::state::State;

pub const LINK_PREFIX: &str = "#run=";

thread_local! {
    /// The last state, for a script to ask about, and for a reload or a crash to save.
    static LATEST: RefCell<Option<Page>> = const { RefCell::new(None) };
}

/// Starts the app. `options` are the URL's parameters or the element's attributes.
/// It gives a [`Remote`], or else the name of the larger program that is needed.
#[wasm_bindgen]
pub async fn mount(given: loader::Loader, options: Object, handed_over: Option<String>) -> Result<JsValue, JsError> {
    loader::adopt(given);
    yew::set_custom_panic_hook(Box::new(|panic| crash::show(&panic.to_string())));
    let options = Options::new(&options);
    let has_tools = loader().owns_document() && !options.is_embedded();
    let is_reloaded = has_tools && handed_over.is_none() && entry::Entry::shown().is_some();
    let opened = match handed_over {
        _ if !HAS_STUDIO && is_reloaded && teaching::was_open() => Err(NotOpened::NeedsStudio),
        Some(text) if HAS_STUDIO => Ok(hand_over::read(&text).ok_or_else(|| JsError::new("the work was unreadable"))?),
        _ => opening::first_state(&options).await,
    };
    let Opened { mut state, fetched } = match opened {
        Ok(opened) => opened,
        Err(NotOpened::NeedsLessons) => return Ok("lessons".into()),
        Err(NotOpened::NeedsStudio) => return Ok("studio".into()),
        Err(NotOpened::Problem(problem)) => return Err(without_texts(problem)),
    };
    if !options.is_embedded() {
        state.carry_pin(pinned::read());
    }
    if HAS_STUDIO && has_tools {
        state.teaching = teaching::read(is_reloaded);
    }
    let host = Host {
        narrator: Rc::new(assets::narrator(state.preferences.language).await.map_err(without_texts)?),
        initial: Rc::new(state),
        is_embedded: options.is_embedded(),
        parts: options.parts(),
        takes_focus: loader().owns_document() && !is_framed() && !options.is_embedded(),
        on_change: Callback::from(follow),
    };
    let mut listeners = Vec::new();
    if loader().owns_document() {
        listeners.push(site::watch_for_crash());
        listeners.extend(session::start(fetched));
    }
    let app = yew::Renderer::<App>::with_root_and_props(loader().root(), host).render();
    Ok(Remote::new(app, listeners).into())
}

/// The values of its message, which name the file and the cause.
fn without_texts(problem: Problem) -> JsError {
    let text = |(_, value)| if let Arg::Text(text) = value { Some(text) } else { None };
    JsError::new(&problem.message.args.into_iter().filter_map(text).collect::<Vec<_>>().join(": "))
}

fn follow(page: Page) {
    let before = LATEST.replace(Some(page.clone()));
    if loader().owns_document() {
        site::follow(before.as_ref(), &page);
    }
    if page.drag.is_none() {
        loader().changed();
    }
}

/// It names no language, so that it opens in its reader's.
pub fn address_of(state: &State) -> String {
    let site = loader().site().unwrap_or_default();
    format!("{site}{LINK_PREFIX}{}", state.shared_link())
}

pub fn latest() -> Option<Page> {
    LATEST.with(|latest| latest.try_borrow().ok()?.clone())
}
