//! A table of any length: its heading, one page of its rows, and the way back from a removal.

use std::rc::Rc;

use serde_json::Value;
use yarnscope::engine::model::Message;
use yarnscope::message;
use yarnscope::scenario::forms::{Added, Row, text_of};
use yew::prelude::*;

use crate::forms::controls::{note, typed};
use crate::forms::form::Form;

const PAGE: usize = 12;

#[derive(Properties, PartialEq)]
pub struct TableProps {
    /// Of the whole scenario.
    pub form: Form,
    pub title: Message,
    pub rows: Vec<Row>,
    pub draw: Callback<Slot, Html>,
    /// The label of the button that adds a row, and what that makes.
    pub add: Option<(Message, Callback<(), Added>)>,
    /// What is said while there is no row.
    pub empty: Message,
    /// More controls for the heading.
    #[prop_or_default]
    pub tools: Html,
    /// What stands below the rows.
    #[prop_or_default]
    pub children: Html,
}

/// A row's place in its table.
#[derive(Clone, PartialEq)]
pub struct Slot {
    pub row: Row,
    /// The row that is drawn above it.
    pub above: Option<Row>,
    pub takes_focus: bool,
    pub on_add: Callback<Added>,
    pub on_remove: Callback<MouseEvent>,
}

/// It can be taken back until something else changes.
struct Removal {
    row: Row,
    before: Rc<Value>,
    after: Value,
}

#[component]
pub fn Table(TableProps { form, title, rows, draw, add, empty, tools, children }: &TableProps) -> Html {
    let page = &form.page;
    let (filter, removal) = (use_state_eq(String::new), use_state(|| None::<Removal>));
    // A row that is edited stays in the list, even if it no longer matches.
    let matching = use_memo((String::clone(&filter), rows.len()), |(filter, _)| {
        let wanted = filter.trim().to_lowercase();
        let matches = |&index: &usize| {
            rows.len() <= PAGE || wanted.is_empty() || words(&rows[index], &form.root).contains(&wanted)
        };
        (0..rows.len()).filter(matches).collect::<Vec<_>>()
    });
    let place_of = |is_wanted: &dyn Fn(&Row) -> bool| matching.iter().position(|&index| is_wanted(&rows[index]));
    let page_number = use_state_eq(|| place_of(&|row| form.of_row(row).problem_within().is_some()).unwrap_or(0) / PAGE);
    // A row that has just come. Its page is turned to, and its name takes the focus.
    let newcomer = use_state_eq(|| None::<Row>);
    let last_page = matching.len().saturating_sub(1) / PAGE;
    let new_place = newcomer.as_ref().and_then(|newcomer| place_of(&|row| row == newcomer));
    let shown_page = new_place.map_or(*page_number, |place| place / PAGE).min(last_page);
    use_effect_with(new_place.is_some(), {
        let (page_number, newcomer) = (page_number.setter(), newcomer.setter());
        move |_| {
            page_number.set(shown_page);
            newcomer.set(None);
        }
    });

    let on_add = {
        let (filter, newcomer) = (filter.setter(), newcomer.setter());
        form.on_change.reform(move |(json, row): Added| {
            filter.set(String::new());
            newcomer.set(Some(row));
            json
        })
    };
    let remove = |row: &Row| {
        let (row, removal) = (row.clone(), removal.setter());
        form.on(move |form| {
            let after = row.remove(&form.root, &form.page.typed_capacities);
            removal.set(Some(Removal { row: row.clone(), before: form.root.clone(), after: after.clone() }));
            form.on_change.emit(after);
        })
    };
    let shown: Vec<usize> = matching.iter().copied().skip(shown_page * PAGE).take(PAGE).collect();
    let row = |(place, &index): (usize, &usize)| {
        let row = rows[index].clone();
        let above = place.checked_sub(1).map(|above| rows[shown[above]].clone());
        let takes_focus = newcomer.as_ref() == Some(&row);
        let slot = Slot { above, takes_focus, on_add: on_add.clone(), on_remove: remove(&row), row };
        // What a row remembers must not pass to the one that moves into its place.
        html!(<div role="rowgroup" key={format!("{index}/{}", rows.len())}>{draw.emit(slot)}</div>)
    };
    let turn = |label: Message, icon: &'static str, to: Option<usize>| {
        let page_number = page_number.setter();
        let onclick = move |_| to.into_iter().for_each(|to| page_number.set(to));
        html! {
            <button type="button" class="quiet" aria-label={page.say(label)} aria-disabled={to.is_none().then_some("true")} {onclick}>
                <i class={classes!("icon", icon)} />
            </button>
        }
    };
    let on_filter = {
        let (filter, page_number) = (filter.setter(), page_number.setter());
        move |event| {
            filter.set(typed(&event));
            page_number.set(0);
        }
    };
    let (title, search) = (page.say(title.clone()), page.say(message!("list-filter")));
    let (first, last) = (shown_page * PAGE + shown.len().min(1), shown_page * PAGE + shown.len());
    html! {
        <section class="table" aria-label={title.clone()}>
            <div class="table-heading">
                <h2>{&title}</h2>
                {tools.clone()}
                if rows.len() > PAGE {
                    <input type="search" aria-label={search.clone()} placeholder={search} value={String::clone(&filter)} oninput={on_filter} />
                    <div class="table-pages">
                        {turn(message!("table-previous"), "back", shown_page.checked_sub(1))}
                        <span role="status">{page.say(message!("table-range", first = first, last = last, count = matching.len()))}</span>
                        {turn(message!("table-next"), "forward", (shown_page < last_page).then_some(shown_page + 1))}
                    </div>
                }
                if let Some((label, new)) = add.clone() {
                    <button type="button" class="table-add" onclick={on_add.reform(move |_| new.emit(()))}>
                        <span aria-hidden="true">{"+"}</span>{page.say(label)}
                    </button>
                }
            </div>
            if !shown.is_empty() {
                <div role="table" aria-label={title}>{for shown.iter().enumerate().map(row)}</div>
            } else {
                {note(page, if rows.is_empty() { empty.clone() } else { message!("table-no-match") })}
            }
            <div role="status">
                {removal.as_ref().filter(|removal| removal.after == *form.root).map(|removal| removed(form, removal, &on_add))}
            </div>
            {children.clone()}
        </section>
    }
}

fn removed(form: &Form, Removal { row, before, after }: &Removal, on_add: &Callback<Added>) -> Html {
    let id = if before["events"] == after["events"] { "table-removed" } else { "table-removed-with-events" };
    let said = form.page.say(message!(id, name = row.name(before)));
    let (row, before) = (row.clone(), before.clone());
    let onclick = on_add.reform(move |_| (Value::clone(&before), row.clone()));
    html!(<p class="form-note">{said}{" "}<button type="button" class="link" {onclick}>{form.page.say(message!("table-restore"))}</button></p>)
}

/// What the filter looks in.
fn words(row: &Row, json: &Value) -> String {
    let with =
        |entry: &Value, keys: &[&str]| keys.iter().fold(row.name(json), |all, key| all + " " + &text_of(&entry[key]));
    let words = match row {
        Row::Nodes(index) => with(&json["nodes"][index], &["rack"]),
        Row::Queue(path) => path.clone(),
        Row::Job(index) => with(&json["apps"][index], &["queue", "user"]),
    };
    words.to_lowercase()
}
