//! What the editor opens on: the drafts, and the ways to begin another.

use futures::future::try_join_all;
use wasm_bindgen_futures::spawn_local;
use yarnscope::course::Draft;
use yarnscope::course::authoring::with_scenarios;
use yarnscope::engine::config::{File, Origin, Problem};
use yarnscope::engine::model::Message;
use yarnscope::message;
use yarnscope::scenario::is_lesson;
use yew::prelude::*;

use super::{button, drafts, editor, file_button};
use crate::page::{Page, Props};
use crate::state::{Action, Editing, Teach};
use crate::{assets, files};

#[component]
pub fn Start(Props { page }: &Props) -> Html {
    let (drafts, deleted) = (use_state_eq(drafts::stored), use_state(|| None::<Draft>));
    let listed = drafts.setter();
    drafts::use_other_tabs(Callback::from(move |drafts| listed.set(drafts)));
    let title = |draft: &Draft| draft.title().map_or_else(|| page.say(message!("editor-untitled")), str::to_owned);
    // Deletes the draft, or brings it back.
    let swap = |draft: &Draft, deletes: bool| {
        let (draft, listed, deleted) = (draft.clone(), drafts.setter(), deleted.setter());
        move |event: MouseEvent| {
            // The second half of a double click lands on the next draft.
            if event.detail() > 1 {
                return;
            }
            drafts::update(|all| if deletes { all.remove(&draft.id) } else { all.put(draft.clone()) });
            listed.set(drafts::stored());
            deleted.set(deletes.then(|| draft.clone()));
        }
    };
    let item = |draft: &Draft| {
        let (open, label) = (
            Teach::Edit(Some(Editing::Draft(draft.id.clone()))),
            page.say(message!("editor-delete", title = title(draft))),
        );
        html! {
            <li key={draft.id.clone()}>
                <button type="button" onclick={page.on(Action::Teach(open))}>{title(draft)}</button>
                <button type="button" class="quiet" aria-label={label.clone()} title={label} onclick={swap(draft, true)}>{"✕"}</button>
            </li>
        }
    };
    let (from_stage, from_lesson, from_files) = (page.clone(), page.clone(), page.clone());
    let copy_lesson = move |_| {
        from_lesson.course.lesson().into_iter().for_each(|player| begin(&from_lesson, as_one_text(&player.files)));
    };
    let open_files = move |picked: Vec<web_sys::File>| {
        let page = from_files.clone();
        spawn_local(async move {
            let picked: Vec<gloo::file::File> = picked.into_iter().map(Into::into).collect();
            begin(&page, try_join_all(picked.iter().map(files::read)).await.and_then(|files| as_one_text(&files)));
        });
    };
    html! {
        <div class="editor-start">
            <h3>{page.say(message!("editor-new"))}</h3>
            {template(page, "homework", message!("template-homework"))}
            {template(page, "lesson", message!("template-lesson"))}
            {button(page, "", message!("editor-from-moment"), move |_| begin(&from_stage, of_this_moment(&from_stage)))}
            if page.course.is_under_way() { {button(page, "", message!("editor-copy-open"), copy_lesson)} }
            {file_button(page, message!("editor-open-file"), "", open_files)}
            if !drafts.0.is_empty() {
                <h3>{page.say(message!("editor-drafts"))}</h3>
                <ul>{for drafts.0.iter().map(item)}</ul>
            }
            if let Some(draft) = &*deleted {
                <p role="status">{page.say(message!("editor-deleted", title = title(draft)))}{" "}{button(page, "link", message!("undo"), swap(draft, false))}</p>
            }
        </div>
    }
}

fn begin(page: &Page, lesson: Result<String, Problem>) {
    match lesson {
        Ok(text) => drafts::begin(page, &text),
        Err(problem) => page.send(Action::Fail(problem)),
    }
}

fn template(page: &Page, name: &'static str, label: Message) -> Html {
    let opened = page.clone();
    button(page, "", label, move |_| {
        let (page, path) = (opened.clone(), format!("templates/{name}.{}.md", opened.narrator.language().tag()));
        spawn_local(async move {
            begin(&page, assets::text(&path).await.map(|text| drafts::stored().with_unused_title(&text)))
        });
    })
}

fn of_this_moment(page: &Page) -> Result<String, Problem> {
    let (language, title) = (page.narrator.language().tag(), page.say(message!("editor-untitled")));
    let blank = format!("---\nlesson: 1\nlanguage: {language}\n---\n\n# {title}\n");
    editor::with_this_moment(page, &drafts::stored().with_unused_title(&blank))
}

fn as_one_text(files: &[File]) -> Result<String, Problem> {
    let lesson = files.iter().find(|file| is_lesson(file));
    Ok(with_scenarios(lesson.ok_or(Origin::Nowhere.problem(message!("lesson-no-front-matter")))?, files))
}
