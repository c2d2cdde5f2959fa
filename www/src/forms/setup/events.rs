//! The events in one line each, beside the form of the one that is picked.

use serde_json::{Value, json};
use yarnscope::engine::model::{Message, Time};
use yarnscope::explain::edits::describe;
use yarnscope::message;
use yarnscope::scenario::Change;
use yarnscope::scenario::forms::entries::{Command, items, scheduler_of};
use yarnscope::scenario::forms::text_of;
use yew::prelude::*;

use crate::forms::controls::{Select, button, note, typed};
use crate::forms::editors;
use crate::forms::form::{Form, FormProps};

const FILTER_ABOVE: usize = 12;

#[component]
pub fn Events(FormProps { form }: &FormProps) -> Html {
    let (page, list) = (&form.page, form.at("events"));
    let culprit = list.problem_within().and_then(|rest| rest.split('/').nth(1)?.parse::<usize>().ok());
    let (picked, filter) = (use_state_eq(|| culprit.unwrap_or(0)), use_state(String::new));
    let all = items(list.value());
    let (count, index) = (all.len(), (*picked).min(all.len().saturating_sub(1)));
    let (has_filter, wanted) = (count > FILTER_ABOVE, filter.trim().to_lowercase());
    let line = |(place, event): (usize, &Value)| {
        let text = page.say(summary(form, event));
        let is_shown = !has_filter || place == index || text.to_lowercase().contains(&wanted);
        is_shown.then(|| (place.to_string(), if culprit == Some(place) { format!("⚠ {text}") } else { text }))
    };
    let options: Vec<_> = all.iter().enumerate().filter_map(line).collect();
    let add = |event: Value| {
        let picked = picked.setter();
        list.on(move |list| {
            list.push(event.clone());
            picked.set(count);
        })
    };
    let (entry, setter) = (list.at(index), picked.setter());
    let on_pick = move |place: String| setter.set(place.parse().unwrap_or(0));
    let (search, setter) = (page.say(message!("list-filter")), filter.setter());
    html! {
        <div class="setup-browser">
            <div class="setup-list">
                {button(page, message!("event-add"), add(json!({"at": 10_000, "do": "configure"})))}
                if has_filter {
                    <input type="search" aria-label={search.clone()} placeholder={search} value={String::clone(&filter)} oninput={move |event| setter.set(typed(&event))} />
                }
                if count > 0 {
                    <Select label={page.say(message!("list-entries"))} rows={count.clamp(2, 6)} {options} value={index.to_string()} {on_pick} />
                }
            </div>
            <div class="setup-entry form-stack">
                if count == 0 {
                    {note(page, message!("list-nothing"))}
                } else {
                    {editors::event(&entry)}
                    <div class="row setup-entry-tools">
                        {button(page, message!("list-copy"), add(entry.value().clone()))}
                        {button(page, message!("list-remove"), entry.on(|entry| entry.put(None)))}
                    </div>
                }
            </div>
        </div>
    }
}

/// One that is not complete yet goes by its kind.
fn summary(form: &Form, event: &Value) -> Message {
    let kind = Command::named(&text_of(&event["do"])).map_or("did-unknown", |command| command.label);
    let what =
        Change::event_from_json(event).map_or(message!(kind), |change| describe(&change, scheduler_of(&form.root)));
    message!("summary-timed", time = Time::from_millis(text_of(&event["at"]).parse().unwrap_or(0)), what = what)
}
