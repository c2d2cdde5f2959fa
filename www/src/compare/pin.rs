//! The control that pins a run, and what the pinned run's scenario differs in.

use yarnscope::engine::model::Arg;
use yarnscope::explain::compare::{Contrast, InputDifference};
use yarnscope::message;
use yew::prelude::*;

use crate::page::Page;
use crate::state::Action;
use crate::terms::breakable;

/// More would push the runs themselves out of view.
const ROWS_AT_FIRST: usize = 3;

/// The first button stays in the page whatever it does, and so keeps the focus.
pub fn buttons(page: &Page) -> Html {
    let pin = Action::Pin(Some(page.run.document.clone()));
    let (label, action) = match &page.pinned {
        None => (message!("pin"), pin.clone()),
        Some(_) => (message!("pin-remove"), Action::Pin(None)),
    };
    html! {
        <div class="pin-buttons">
            <button type="button" title={page.narrator.more(&label)} onclick={page.on(action)}>{page.narrator.say(&label)}</button>
            if page.pinned.as_deref().is_some_and(|pinned| *pinned != page.run.document) {
                <button type="button" onclick={page.on(pin)}>{page.say(message!("pin-instead"))}</button>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct DifferencesProps {
    pub page: Page,
    pub contrast: Contrast,
}

#[component]
pub fn Differences(DifferencesProps { page, contrast }: &DifferencesProps) -> Html {
    let is_whole = use_state(|| false);
    if contrast.differences.is_empty() {
        return html!(<p class="pin-hint" role="status">{page.say(message!("pin-same"))}</p>);
    }
    let side = |items: &Vec<Arg>| {
        let items: Vec<String> = items.iter().map(|item| page.narrator.value(item)).collect();
        let separator = page.say(message!("contrast-separator"));
        html!(<td>{if items.is_empty() { "–".to_owned() } else { items.join(&separator) }}</td>)
    };
    let row = |InputDifference { subject, sides }: &InputDifference| match (page.narrator.value(subject), sides) {
        (subject, Some(sides)) => {
            html!(<tr><th scope="row">{breakable(&subject)}</th>{for sides.iter().map(side)}</tr>)
        }
        (sentence, None) => html!(<tr><td colspan="3">{sentence}</td></tr>),
    };
    let (all, is_long) = (&contrast.differences, contrast.differences.len() > ROWS_AT_FIRST + 1);
    let shown = if is_long && !*is_whole { &all[..ROWS_AT_FIRST] } else { all };
    let toggle = page.say(message!(if *is_whole { "contrast-show-fewer" } else { "contrast-show-all" }));
    let headings = [message!("contrast-title"), message!("compare-this-run"), message!("pin-run")];
    html! {
        <div class="contrast">
            <table aria-label={page.say(message!("contrast-title"))}>
                <thead><tr>{for headings.map(|heading| html!(<th scope="col">{page.say(heading)}</th>))}</tr></thead>
                <tbody>{for shown.iter().map(row)}</tbody>
            </table>
            if is_long {
                <div class="muted">
                    {(!*is_whole).then(|| page.say(message!("contrast-more", count = all.len() - shown.len())))}{" "}
                    <button type="button" class="link" onclick={move |_| is_whole.set(!*is_whole)}>{toggle}</button>
                </div>
            }
            if !contrast.has_comparable_decisions() {
                <p class="muted">{page.say(message!(if contrast.has_same_apps { "contrast-nodes-note" } else { "contrast-apps-note" }))}</p>
            }
        </div>
    }
}
