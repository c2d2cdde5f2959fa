//! The contents page: every lesson with the student's progress, practice, and a way in for one's own lessons.

use web_sys::HtmlInputElement;
use yarnscope::course::{Record, Source};
use yarnscope::message;
use yew::prelude::*;

use super::{button, opening, progress, submitted};
use crate::files;
use crate::hooks::forms::submit;
use crate::hooks::lessons::{Entry, Part, use_index};
use crate::page::{Page, Props};
use crate::share::Modal;
use crate::state::{Action, Learn, Player, StudioTask};

#[component]
pub fn Contents(Props { page }: &Props) -> Html {
    let (index, progress) = (use_index(), use_memo((), |()| progress::stored()));
    let parts = index.as_deref().unwrap_or_default();
    let entries: Vec<&Entry> = parts.iter().flat_map(|part| &part.lessons).collect();
    let is_finished = |entry: &Entry| progress.of(&entry.name).is_some_and(Record::is_finished);
    let next = entries.iter().find(|entry| !is_finished(entry)).map(|entry| &entry.name);
    let shipped = |entry: &Entry| {
        let mut numbered = parts.iter().filter(|part| part.is_numbered).flat_map(|part| &part.lessons);
        let number = numbered.position(|it| it.name == entry.name).map(|index| index + 1);
        let (opened, name) = (page.clone(), entry.name.clone());
        let onclick = Callback::from(move |_| opening::start(&opened, name.clone()));
        card(page, number, entry.title(page), progress.of(&entry.name), next == Some(&entry.name), onclick)
    };
    let part = |part: &Part| {
        let (finished, count) = (part.lessons.iter().filter(|entry| is_finished(entry)).count(), part.lessons.len());
        html!(if count > 0 {
            <section>
                <h3>{part.title(page)}{" "}<span class="muted">{page.say(message!("contents-finished", finished = finished, count = count))}</span></h3>
                <ol class="lesson-cards">{for part.lessons.iter().map(shipped)}</ol>
            </section>
        })
    };
    let own = |record: &Record| {
        let (opened, work) = (page.clone(), record.work.clone());
        let onclick = Callback::from(move |_| {
            if let Source::Files(files) = &work.source {
                opening::send(
                    &opened,
                    Player::new(files.clone(), work.clone()).and_then(|player| progress::resume(&player)),
                );
            }
        });
        card(page, None, record.work.title.clone(), Some(record), false, onclick)
    };
    html! {
        <Modal page={page.clone()} title={page.say(message!("lessons"))} class="contents" on_close={page.on(Action::Learn(Learn::ShowContents(false)))}>
            <div class="row contents-top">
                <p class="muted">{page.say(message!("contents-about"))}</p>
                {button(page, "", message!("practice-start"), Learn::Practise)}
            </div>
            if let Err(problem) = &*index {
                <p class="result wrong" role="alert">{page.narrator.problem(problem)}</p>
            }
            <div>{for parts.iter().map(part)}</div>
            <section class="contents-own">
                <h3>{page.say(message!("contents-own"))}</h3>
                <ul class="lesson-cards">{for progress.own().map(own)}</ul>
                {way_in(page)}
            </section>
        </Modal>
    }
}

fn card(
    page: &Page,
    number: Option<usize>,
    title: String,
    record: Option<&Record>,
    is_next: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    let is_finished = record.is_some_and(Record::is_finished);
    let state = match record {
        Some(_) if is_finished => Some(message!("contents-done")),
        Some(record) => Some(message!("lesson-count", number = record.reached, count = record.beats)),
        None => is_next.then(|| message!("contents-start")),
    };
    let part = record.map_or(0, |record| 100 * record.reached / record.beats.max(1));
    html! {
        <li>
            <button type="button" class={classes!(is_finished.then_some("right"), is_next.then_some("next"))} ~style={format!("--part:{part}%")} {onclick}>
                <i aria-hidden="true">{number.map(|number| number.to_string()).or(is_finished.then(|| "✓".to_owned()))}</i>
                <span>{title}</span>
                {state.map(|state| html!(<small>{page.say(state)}</small>))}
            </button>
        </li>
    }
}

fn way_in(page: &Page) -> Html {
    let (by_url, by_file) = (page.clone(), page.clone());
    let open_url =
        move |form| submitted(&form, "url").into_iter().for_each(|url| by_url.run_task(StudioTask::OpenLesson(url)));
    let onchange = move |event: Event| {
        files::open_list(&by_file, event.target_unchecked_into::<HtmlInputElement>().files());
        by_file.send(Action::Learn(Learn::ShowContents(false)));
    };
    html! {
        <form class="row">
            <input name="url" required=true placeholder="https://…/lesson.md" aria-label={page.say(message!("contents-url"))} />
            <button onclick={submit(open_url)}>{page.say(message!("contents-open-url"))}</button>
            <label class="file-button">
                {page.say(message!("contents-open-files"))}
                <input class="visually-hidden" type="file" multiple=true {onchange} />
            </label>
        </form>
    }
}
