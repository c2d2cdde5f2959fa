//! The page as a site of its own: the address, the storage, and what is shown if the app cannot go on.

mod crash;
mod storage;

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document, document_element, history, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, ErrorEvent, ShadowRootInit, ShadowRootMode, UrlSearchParams};
use yarnscope::config::Problem;
use yarnscope::explain::Language;
use yarnscope::workbench::Link;
use yew::Callback;

use crate::app::{App, Host};
use crate::assets::{self, EXAMPLES};
use crate::page::Page;
use crate::state::{Notice, Preferences, State};

const LINK_PREFIX: &str = "#run=";

thread_local! {
    /// The last state, for a reload or a crash to save.
    static LATEST: RefCell<Option<Page>> = const { RefCell::new(None) };
}

pub fn start() {
    yew::set_custom_panic_hook(Box::new(|panic| crash::show(&panic.to_string(), latest().as_ref())));
    wasm_bindgen_futures::spawn_local(async {
        if let Err(problem) = mount().await {
            crash::show(&format!("{:?}", problem.message.args), None);
        }
    });
    EventListener::new(&window(), "pagehide", |_| {
        latest().iter().for_each(|page| storage::save_work(&page.link().encode()))
    })
    .forget();
    // Running out of memory or stack stops the program without a panic.
    EventListener::new(&window(), "error", |event| {
        if let Some(error) = event.dyn_ref::<ErrorEvent>().filter(|error| error.filename().contains("yarnscope")) {
            crash::show(&error.message(), latest().as_ref());
        }
    })
    .forget();
    EventListener::new(&window(), "hashchange", |_| {
        LATEST.take();
        let _ = window().location().reload();
    })
    .forget();
}

async fn mount() -> Result<(), Problem> {
    let mut preferences = storage::preferences();
    preferences.language = parameter("lang").map_or(preferences.language, |tag| Language::nearest(&tag));
    let (narrator, initial) =
        futures::future::join(assets::narrator(preferences.language), first_state(preferences)).await;
    let host = Host {
        initial: Rc::new(initial?),
        narrator: Rc::new(narrator?),
        is_embedded: is_embedded(),
        on_change: Callback::from(follow),
        address_of,
    };
    let root = shadowed_root().expect("index.html has the element to mount in");
    yew::Renderer::<App>::with_root_and_props(root, host).render();
    Ok(())
}

/// An element inside a shadow root, which keeps the app's styles in and the page's out.
fn shadowed_root() -> Option<Element> {
    let shadow =
        document().get_element_by_id("yarnscope")?.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open)).ok()?;
    let root = document().create_element("div").ok()?;
    root.set_class_name("root");
    shadow.append_child(&root).ok()?;
    Some(root)
}

/// What was there before a reload, else what the address names. If that fails, the first example and the reason.
async fn first_state(preferences: Preferences) -> Result<State, Problem> {
    let example = async |name: &str| {
        let listed = EXAMPLES.into_iter().find(|listed| *listed == name);
        State::new(assets::example(name).await?, listed, preferences)
    };
    let hash = window().location().hash().unwrap_or_default();
    let asked = match storage::work_before_reload().as_deref().or(hash.strip_prefix(LINK_PREFIX)) {
        Some(payload) => Link::decode(payload).and_then(|link| State::from_link(link, preferences)),
        None => example(&parameter("example").unwrap_or(EXAMPLES[0].to_owned())).await,
    };
    let Err(problem) = asked else { return asked };
    let mut state = example(EXAMPLES[0]).await?;
    state.notice = Some(Notice::Error(problem));
    Ok(state)
}

/// Keeps the stored preferences and the address in step with the app.
fn follow(page: Page) {
    let _ = document_element().set_attribute("lang", page.narrator.language().tag());
    let Some(before) = LATEST.replace(Some(page.clone())) else { return };
    if before.preferences != page.preferences {
        storage::save_preferences(page.preferences);
    }
    let is_relabelled = before.preferences.language != page.preferences.language;
    if before.example != page.example || is_relabelled && parameter("lang").is_some() {
        let parameters = parameters();
        match page.example {
            Some(name) => parameters.set("example", name),
            None => parameters.delete("example"),
        }
        if parameters.has("lang") {
            parameters.set("lang", page.preferences.language.tag());
        }
        let _ = history().replace_state_with_url(
            &history().state().unwrap_or_default(),
            "",
            Some(&format!("?{}", parameters.to_string())),
        );
    }
}

fn address_of(state: &State) -> String {
    let address = window().location().href().unwrap_or_default();
    let site = address.split(['?', '#']).next().unwrap_or_default();
    format!("{site}?lang={}{LINK_PREFIX}{}", state.preferences.language.tag(), state.link().encode())
}

fn latest() -> Option<Page> {
    LATEST.with(|latest| latest.try_borrow().ok()?.clone())
}

fn is_embedded() -> bool {
    parameter("embed").is_some_and(|value| value != "0")
}

fn parameter(name: &str) -> Option<String> {
    parameters().get(name)
}

fn parameters() -> UrlSearchParams {
    let search = window().location().search().unwrap_or_default();
    UrlSearchParams::new_with_str(&search).expect("any text is a query string")
}
