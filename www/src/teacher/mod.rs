//! The teacher's tools: an editor for lessons, and the marks of a class. Nothing of either leaves the browser.

mod drafts;
mod editor;
mod findings;
mod marks;
mod publishing;
mod reference;
mod results;
mod start;

pub use editor::Editor;
pub use marks::Marks;
use web_sys::HtmlInputElement;
use yarnscope::engine::model::Message;
use yew::prelude::*;

use crate::page::Page;

fn button(page: &Page, class: &'static str, label: Message, onclick: impl Into<Callback<MouseEvent>>) -> Html {
    html!(<button type="button" {class} title={page.narrator.more(&label)} onclick={onclick.into()}>{page.narrator.say(&label)}</button>)
}

/// The same file can be picked twice in a row.
fn file_button(
    page: &Page,
    label: Message,
    accept: &'static str,
    on_pick: impl Fn(Vec<web_sys::File>) + 'static,
) -> Html {
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let picked = input.files().map(|list| (0..list.length()).filter_map(|index| list.get(index)).collect());
        input.set_value("");
        picked.into_iter().for_each(&on_pick);
    };
    html!(<label class="file-button">{page.say(label)}<input class="visually-hidden" type="file" multiple=true {accept} {onchange} /></label>)
}
