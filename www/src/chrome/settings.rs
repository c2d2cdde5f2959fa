//! The reader's preferences: language, theme and type size.

use web_sys::HtmlInputElement;
use yarnscope::explain::Language;
use yarnscope::message;
use yew::prelude::*;

use super::segment;
use crate::page::{Page, Props};
use crate::share::Modal;
use crate::state::{Action, Named, Preferences, Theme};
use crate::terms::names;

#[component]
pub fn Settings(Props { page }: &Props) -> Html {
    let is_open = use_state_eq(|| false);
    let (open, close) = (is_open.setter(), is_open.setter());
    let label = page.say(message!("settings"));
    html! {
        <>
            <button type="button" class="quiet" aria-label={label.clone()} title={label.clone()} onclick={move |_| open.set(true)}>
                <svg class="gear" viewBox="-12 -12 24 24" aria-hidden="true"><circle r="5.5" /><circle r="8.6" /></svg>
            </button>
            if *is_open {
                <Modal page={page.clone()} title={label} class="preferences" on_close={move |()| close.set(false)}>{choices(page)}</Modal>
            }
        </>
    }
}

fn choices(page: &Page) -> Html {
    let preferences = page.preferences;
    let language = |language: Language| {
        // Each is named in itself, for a reader who knows no other.
        let name = if language == Language::English { "English" } else { "中文" };
        html! {
            <button type="button" lang={language.tag()} aria-pressed={(language == preferences.language).to_string()}
                onclick={page.on(Action::Prefer(Preferences { language, ..preferences }))}>{name}</button>
        }
    };
    let theme = |&(theme, _): &(Theme, &str)| {
        let label = names::theme(page, theme);
        segment(page, label, theme == preferences.theme, Action::Prefer(Preferences { theme, ..preferences }))
    };
    let onchange = page.dispatch.reform(move |event: Event| {
        let large_type = event.target_unchecked_into::<HtmlInputElement>().checked();
        Action::Prefer(Preferences { large_type, ..preferences })
    });
    let group = |label: String, buttons: Html| html!(<><span aria-hidden="true">{&label}</span><div class="segmented" role="group" aria-label={label}>{buttons}</div></>);
    html! {
        <div class="preference-list">
            {group(page.say(message!("language")), Language::ALL.into_iter().map(language).collect())}
            {group(page.say(message!("theme")), Theme::NAMES.iter().map(theme).collect())}
            <label class="row"><input type="checkbox" checked={preferences.large_type} {onchange} />{page.say(message!("large-type"))}</label>
        </div>
    }
}
