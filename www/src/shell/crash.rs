//! What takes the app's place after a panic. It uses no Yew, which may be what has failed.

use std::cell::Cell;

use gloo::utils::document;
use wasm_bindgen::JsValue;
use web_sys::Element;
use yarnscope::message;

use super::{address_of, latest, loader};

thread_local! {
    /// The first fault causes others, which tell nothing.
    static IS_SHOWN: Cell<bool> = const { Cell::new(false) };
}

pub fn show(detail: &str) {
    if !IS_SHOWN.replace(true) {
        let _ = build(detail);
        loader().crashed(detail);
    }
}

/// The loader has the style of a `failure`, and shows its own if there are no texts yet.
fn build(detail: &str) -> Result<(), JsValue> {
    let Some(page) = latest() else { return Ok(()) };
    let screen = document().create_element("div")?;
    screen.set_attribute("role", "alert")?;
    screen.set_class_name("failure");
    loader().root().after_with_node_1(&screen)?;
    let add = |tag: &str, text: &str| -> Result<Element, JsValue> {
        let element = document().create_element(tag)?;
        element.set_text_content(Some(text));
        screen.append_child(&element)?;
        Ok(element)
    };
    add("h1", &page.say(message!("crash-title")))?;
    add("p", detail)?;
    if loader().site().is_some() {
        add("p", &page.say(message!("crash-advice")))?;
        let link = add("a", &page.say(message!("crash-link")))?;
        link.set_attribute("href", &address_of(&page.without_work()))?;
        link.set_attribute("target", "_blank")?;
    }
    Ok(())
}
