//! The steps so far, latest first. Each is a button that goes back to it.

use web_sys::HtmlInputElement;
use yarnscope::engine::sim::{Position, Simulation};
use yarnscope::explain::{is_narrated, sentence};
use yarnscope::message;
use yew::prelude::*;

use crate::page::{Page, Props};
use crate::state::Action;

const FIRST_ENTRIES: usize = 40;

#[component]
pub fn Log(Props { page }: &Props) -> Html {
    let (query, limit) = (use_state(String::new), use_state(|| FIRST_ENTRIES));
    let words: Vec<String> = query.split_whitespace().map(str::to_lowercase).collect();
    let matches = |run: &Simulation, step| {
        words.is_empty() || {
            let text = page.say(sentence(run, step)).to_lowercase();
            words.iter().all(|word| text.contains(word))
        }
    };
    let (entries, count) = entries(page, *limit, matches);
    let (search, extend, shown) = (query.setter(), limit.setter(), *limit);
    html! {
        <>
            <input
                type="search"
                class="log-search"
                aria-label={page.say(message!("log-search"))}
                placeholder={page.say(message!("log-search"))}
                oninput={move |event: InputEvent| search.set(event.target_unchecked_into::<HtmlInputElement>().value())}
            />
            {entries}
            if count == shown {
                <button type="button" onclick={move |_| extend.set(shown * 3)}>{page.say(message!("log-earlier"))}</button>
            }
        </>
    }
}

/// The wanted steps up to the shown one, and how many they are.
pub(super) fn entries(page: &Page, limit: usize, wanted: impl Fn(&Simulation, usize) -> bool) -> (Html, usize) {
    let now = page.frame.position;
    let found = page.run.timeline().gather_before(Position { step: now.step + 1, ..now }, limit, |run, step| {
        (is_narrated(run, step) && wanted(run, step)).then(|| (run.position(step), sentence(run, step)))
    });
    let entry = |(position, sentence): &(Position, _)| {
        html! {
            <li>
                <button type="button" aria-current={(*position == now).then_some("step")} onclick={page.on(Action::Seek(*position))}>
                    <span class="muted">{page.show(position.time)}</span>
                    <span>{page.rich(sentence)}</span>
                </button>
            </li>
        }
    };
    let list = html! {
        if found.is_empty() {
            <p class="muted">{page.say(message!("log-empty"))}</p>
        } else {
            <ol class="log">{for found.iter().map(entry)}</ol>
        }
    };
    (list, found.len())
}
