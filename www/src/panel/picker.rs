//! A menu of everything that has details. It reaches what the stage has no room for, and serves the keyboard.

use yarnscope::message;
use yew::prelude::*;

use super::details::name;
use crate::hooks::{chosen_index, use_selected};
use crate::page::Props;
use crate::state::{Action, Selection, Tab};
use crate::terms;

#[component]
pub fn Picker(Props { page }: &Props) -> Html {
    let snapshot = &page.frame.snapshot;
    let groups: [(&str, Vec<Selection>); 3] = [
        ("application", snapshot.apps.iter().map(|app| Selection::App(app.id)).collect()),
        ("queue", snapshot.queues.iter().map(|queue| Selection::Queue(queue.id)).collect()),
        ("node", snapshot.nodes.iter().map(|node| Selection::Node(node.id)).collect()),
    ];
    let all: Vec<Selection> = groups.iter().flat_map(|(_, members)| members).copied().collect();
    let shown = all.iter().position(|one| Some(*one) == page.selection).map_or(0, |index| index + 1);
    let menu = use_selected(shown, all.len() + 1);
    let onchange = page.dispatch.reform(move |event: Event| {
        let index = chosen_index(&event).and_then(|index| index.checked_sub(1));
        Action::Select(index.and_then(|index| all.get(index).copied()), Tab::Details)
    });
    let group = |(term, members): &(&str, Vec<Selection>)| html!(<optgroup label={terms::label(page, term)}>{for members.iter().map(|one| html!(<option>{name(page, *one)}</option>))}</optgroup>);
    html! {
        <select ref={menu} aria-label={page.say(message!("details-pick"))} {onchange}>
            <option>{page.say(message!("details-pick"))}</option>
            {for groups.iter().map(group)}
        </select>
    }
}
