//! Lists of any length: the entries in one line each, beside the form of the one that is picked.

use serde_json::{Value, json};
use yarnscope::engine::model::{Message, Time};
use yarnscope::explain::edits::describe;
use yarnscope::message;
use yarnscope::scenario::Change;
use yarnscope::scenario::forms::entries::{Command, items, scheduler_of};
use yarnscope::scenario::forms::{describe_app, describe_nodes, entries, text_of};
use yew::prelude::*;

use crate::forms::controls::{Select, button, note, typed};
use crate::forms::editors;
use crate::forms::form::Form;
use crate::forms::job::AppForm;
use crate::page::Page;

const FILTER_ABOVE: usize = 12;

pub fn nodes(form: &Form) -> Html {
    let kind = &ListKind {
        key: "nodes",
        add: "nodes-add",
        summary: |_, nodes| describe_nodes(nodes),
        new: |form, like| form.known.new_nodes(like.unwrap_or_default()),
        editor: |form| form.fields(entries::NODES, None),
    };
    html!(<List form={form.clone()} {kind} />)
}

pub fn apps(form: &Form) -> Html {
    let kind = &ListKind {
        key: "apps",
        add: "app-add",
        summary: |_, app| timed(app, describe_app(app)),
        new: |form, like| like.map_or_else(|| form.known.new_app(), |app| form.known.copy_of_app(app)),
        editor: |form| html!(<><div class="form-grid">{form.field(&entries::AT)}</div><><AppForm key={form.pointer()} form={form.clone()} /></></>),
    };
    html!(<List form={form.clone()} {kind} />)
}

pub fn events(form: &Form) -> Html {
    let kind = &ListKind {
        key: "events",
        add: "event-add",
        summary: |form, event| timed(event, describe_event(form, event)),
        new: |_, like| like.cloned().unwrap_or_else(|| json!({"at": 10_000, "do": "configure"})),
        editor: editors::event,
    };
    html!(<List form={form.clone()} {kind} />)
}

fn timed(entry: &Value, what: Message) -> Message {
    message!("summary-timed", time = Time::from_millis(text_of(&entry["at"]).parse().unwrap_or(0)), what = what)
}

struct ListKind {
    key: &'static str,
    /// The id of the label on the button that adds one.
    add: &'static str,
    summary: fn(&Form, &Value) -> Message,
    /// A new entry, or a copy of one.
    new: fn(&Form, Option<&Value>) -> Value,
    editor: fn(&Form) -> Html,
}

impl PartialEq for ListKind {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

#[derive(Properties, PartialEq)]
struct ListProps {
    form: Form,
    kind: &'static ListKind,
}

#[component]
fn List(ListProps { form, kind }: &ListProps) -> Html {
    let (page, list, kind) = (&form.page, form.at(kind.key), *kind);
    let culprit = list.problem_within().and_then(|rest| rest.split('/').nth(1)?.parse::<usize>().ok());
    let picked = use_state_eq(|| culprit.unwrap_or(0));
    let all = items(list.value());
    let (count, index) = (all.len(), (*picked).min(all.len().saturating_sub(1)));
    let line = |(place, entry): (usize, &Value)| (place.to_string(), page.say((kind.summary)(form, entry)));
    let options: Vec<_> = all.iter().enumerate().map(line).collect();
    let add = |like: Option<Value>| {
        let picked = picked.setter();
        list.on(move |list| {
            list.push((kind.new)(list, like.as_ref()));
            picked.set(count);
        })
    };
    let (entry, setter) = (list.at(index), picked.setter());
    let on_pick = move |place: String| setter.set(place.parse().unwrap_or(0));
    html! {
        <Browser page={page.clone()} {options} value={index.to_string()} culprit={culprit.map(|place| place.to_string())} {on_pick} add={button(page, message!(kind.add), add(None))}>
            if count == 0 {
                {note(page, message!("list-nothing"))}
            } else {
                {(kind.editor)(&entry)}
                <div class="row setup-entry-tools">
                    {button(page, message!("list-copy"), add(Some(entry.value().clone())))}
                    {button(page, message!("list-remove"), entry.on(|entry| entry.put(None)))}
                </div>
            }
        </Browser>
    }
}

#[derive(Properties, PartialEq)]
pub struct BrowserProps {
    pub page: Page,
    pub options: Vec<(String, String)>,
    pub value: String,
    /// The option with a problem in it.
    pub culprit: Option<String>,
    pub on_pick: Callback<String>,
    pub add: Html,
    pub children: Html,
}

#[component]
pub fn Browser(BrowserProps { page, options, value, culprit, on_pick, add, children }: &BrowserProps) -> Html {
    let filter = use_state(String::new);
    let (has_filter, wanted) = (options.len() > FILTER_ABOVE, filter.trim().to_lowercase());
    let is_shown =
        |(key, text): &&(String, String)| !has_filter || key == value || text.to_lowercase().contains(&wanted);
    let marked = |(key, text): &(String, String)| {
        (key.clone(), if culprit.as_ref() == Some(key) { format!("⚠ {text}") } else { text.clone() })
    };
    let shown: Vec<_> = options.iter().filter(is_shown).map(marked).collect();
    let (search, setter) = (page.say(message!("list-filter")), filter.setter());
    html! {
        <div class="setup-browser">
            <div class="setup-list">
                {add.clone()}
                if has_filter {
                    <input type="search" aria-label={search.clone()} placeholder={search} value={String::clone(&filter)} oninput={move |event| setter.set(typed(&event))} />
                }
                if !options.is_empty() {
                    <Select label={page.say(message!("list-entries"))} rows={options.len().clamp(2, 6)} options={shown} value={value.clone()} {on_pick} />
                }
            </div>
            <div class="setup-entry form-stack">{children.clone()}</div>
        </div>
    }
}

/// One that is not complete yet goes by its kind.
fn describe_event(form: &Form, event: &Value) -> Message {
    let kind = Command::named(&text_of(&event["do"])).map_or("did-unknown", |command| command.label);
    Change::event_from_json(event).map_or(message!(kind), |change| describe(&change, scheduler_of(&form.root)))
}
