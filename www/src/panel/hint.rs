//! Three things to know on a first visit.

use yarnscope::message;
use yew::prelude::*;

use crate::page::Props;
use crate::state::{Action, Preferences};

#[component]
pub fn Hint(Props { page }: &Props) -> Html {
    let shown = use_state(|| 0);
    let hints = [message!("hint-watch"), message!("hint-step"), message!("hint-drag")];
    let done = page.on(Action::Prefer(Preferences { has_seen_hint: true, ..page.preferences }));
    let is_last = *shown + 1 == hints.len();
    let next = {
        let shown = shown.clone();
        Callback::from(move |_| shown.set(*shown + 1))
    };
    html! {
        <section class="hint" aria-label={page.say(message!("hint"))}>
            <p>{page.narrator.say(&hints[*shown])}</p>
            <div class="row">
                <span class="muted">{page.say(message!("hint-count", shown = *shown + 1, all = hints.len()))}</span>
                if !is_last {
                    <button type="button" class="quiet" onclick={done.clone()}>{page.say(message!("hint-skip"))}</button>
                }
                <button type="button" onclick={if is_last { done } else { next }}>
                    {page.say(message!(if is_last { "hint-done" } else { "hint-next" }))}
                </button>
            </div>
        </section>
    }
}
