//! The menu and the button that lead from one challenge to another.

use yarnscope::course::{Record, Source};
use yarnscope::message;
use yew::prelude::*;

use super::{opening, progress};
use crate::hooks::lessons::{Entry, Part, use_index};
use crate::hooks::{chosen_index, use_selected};
use crate::page::{Page, Props};
use crate::state::{Action, Learn};

const NAME_START: &str = "challenge-";

pub fn is_in_challenge(page: &Page) -> bool {
    let source = page.course.lesson().map(|player| &player.work.source);
    matches!(source, Some(Source::Shipped(name)) if name.starts_with(NAME_START))
}

#[component]
pub fn ChallengeMenu(Props { page }: &Props) -> Html {
    let (index, open) = (use_index(), page.course.lesson().map(|player| player.work.key()));
    let stored = use_memo(open.clone(), |_| progress::stored());
    let entries: Vec<&Entry> = challenges(index.as_deref().unwrap_or_default()).collect();
    let menu =
        use_selected(entries.iter().position(|entry| Some(&entry.name) == open.as_ref()).unwrap_or(0), entries.len());
    let option = |(number, entry): (usize, &&Entry)| {
        let mark = if stored.of(&entry.name).is_some_and(Record::is_finished) { " ✓" } else { "" };
        html!(<option>{format!("{number} · {}{mark}", entry.title(page))}</option>)
    };
    let (opened, names) = (page.clone(), entries.iter().map(|entry| entry.name.clone()).collect::<Vec<_>>());
    let onchange = move |event: Event| {
        if let Some(name) = chosen_index(&event).and_then(|index| names.get(index)) {
            opening::start(&opened, name.clone());
        }
    };
    html!(<select ref={menu} class="examples" aria-label={page.say(message!("challenges"))} {onchange}>{for (1..).zip(&entries).map(option)}</select>)
}

/// After the last challenge it shows the contents.
#[component]
pub fn NextChallenge(Props { page }: &Props) -> Html {
    let index = use_index();
    let Some(player) = page.course.lesson() else { return Html::default() };
    let next =
        challenges(index.as_deref().unwrap_or_default()).skip_while(|entry| entry.name != player.work.key()).nth(1);
    let (opened, name) = (page.clone(), next.map(|entry| entry.name.clone()));
    let onclick = move |_| match &name {
        Some(name) => opening::start(&opened, name.clone()),
        None => opened.send(Action::Learn(Learn::ShowContents(true))),
    };
    let label = page.say(message!(if next.is_some() { "challenge-next" } else { "summary-contents" }));
    html!(<button type="button" class={player.outcome.is_some().then_some("primary")} {onclick}>{label}</button>)
}

pub fn challenges(parts: &[Part]) -> impl Iterator<Item = &Entry> {
    parts.iter().filter(|part| part.is_challenges).flat_map(|part| &part.lessons)
}
