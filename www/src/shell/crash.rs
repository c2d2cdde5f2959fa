//! What takes the app's place after a panic. It uses no Yew, which may be what has failed.

use std::cell::Cell;

use gloo::utils::{body, document};
use wasm_bindgen::JsValue;
use web_sys::Element;
use yarnscope::message;

use crate::page::Page;

/// For when not even the texts could be fetched.
const CANNOT_START: &str = "yarnscope could not load. Please reload the page. yarnscope 加载失败，请刷新页面。";
const STYLE: &str = "position:fixed;inset:0;padding:10vh 10vw;overflow:auto;background:Canvas;color:CanvasText;\
                     font:18px/1.5 system-ui,sans-serif;overflow-wrap:anywhere";

thread_local! {
    /// The first fault causes others, which tell nothing.
    static IS_SHOWN: Cell<bool> = const { Cell::new(false) };
}

pub fn show(detail: &str, page: Option<&Page>) {
    if !IS_SHOWN.replace(true) {
        let _ = build(detail, page);
    }
}

fn build(detail: &str, page: Option<&Page>) -> Result<(), JsValue> {
    let screen = document().create_element("div")?;
    screen.set_attribute("role", "alert")?;
    screen.set_attribute("style", STYLE)?;
    body().append_child(&screen)?;
    let add = |tag: &str, text: &str| -> Result<Element, JsValue> {
        let element = document().create_element(tag)?;
        element.set_text_content(Some(text));
        screen.append_child(&element)?;
        Ok(element)
    };
    add("h1", &page.map_or(CANNOT_START.to_owned(), |page| page.say(message!("crash-title"))))?;
    add("p", detail)?;
    if let Some(page) = page {
        add("p", &page.say(message!("crash-advice")))?;
        let link = add("a", &page.say(message!("crash-link")))?;
        link.set_attribute("href", &super::address_of(page))?;
        link.set_attribute("target", "_blank")?;
    }
    Ok(())
}
