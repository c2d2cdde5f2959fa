//! A draft as a file or a link: the teacher's whole copy, or one for students with no solutions.

use web_sys::HtmlInputElement;
use yarnscope::course::authoring::without_solutions;
use yarnscope::course::{Draft, Source, Work, check};
use yarnscope::engine::config::{File, Problem};
use yarnscope::engine::model::Message;
use yarnscope::message;
use yew::prelude::*;

use super::button;
use crate::download::download;
use crate::page::Page;
use crate::share::copy;
use crate::shell::address_of;
use crate::state::{Action, Player, State};

#[derive(Properties, PartialEq)]
pub struct PublishingProps {
    pub page: Page,
    pub draft: Draft,
}

#[component]
pub fn Publishing(PublishingProps { page, draft }: &PublishingProps) -> Html {
    // The link shows as well, since the browser may not let it be copied.
    let made = use_state(|| None::<(Draft, String, bool)>);
    let row = |label, make: fn(&Draft) -> File| {
        let (saved, linked, opened, made) = (draft.clone(), draft.clone(), page.clone(), made.setter());
        let saving = page.clone();
        // A misspelt `solution` line would stay in the students' copy. The teacher's own can always be saved.
        let save = move |_| {
            let (file, whole) = (make(&saved), saved.file());
            match (file != whole).then(|| check(&[whole], &saving.narrator)) {
                Some(Err(problem)) => saving.send(Action::Fail(problem)),
                _ => download(file.name(), file.text()),
            }
        };
        let link = move |_| {
            let (page, draft, made) = (opened.clone(), linked.clone(), made.clone());
            wasm_bindgen_futures::spawn_local(async move {
                match check(&[draft.file()], &page.narrator).and_then(|_| address(&page, make(&draft))) {
                    Ok(address) => {
                        let is_copied = copy(&address).await;
                        made.set(Some((draft, address, is_copied)));
                    }
                    Err(problem) => page.send(Action::Fail(problem)),
                }
            });
        };
        let label = page.say(label);
        html! {
            <div class="row" role="group" aria-label={label.clone()}>
                <span>{label}</span>
                {button(page, "", message!("editor-save"), save)}
                {button(page, "", message!("editor-link"), link)}
            </div>
        }
    };
    let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="editor-publishing">
            {row(message!("editor-for-students"), for_students)}
            {row(message!("editor-for-you"), Draft::file)}
            if let Some((_, address, is_copied)) = made.as_ref().filter(|(linked, ..)| linked == draft) {
                <label class="row" role="status">
                    {page.say(message!(if *is_copied { "editor-link-copied" } else { "share-by-hand" }))}
                    <input readonly=true value={address.clone()} aria-label={page.say(message!("editor-link-made"))} onfocus={select_all} />
                </label>
                {warning_about(address).map(|warning| html!(<p class="form-error" role="alert">{page.say(warning)}</p>))}
            }
        </div>
    }
}

fn for_students(draft: &Draft) -> File {
    let whole = draft.file();
    File::new(&whole.name().replace(".md", "-students.md"), &without_solutions(whole.text()))
}

fn warning_about(address: &str) -> Option<Message> {
    const LONGEST_SAFE: usize = 8000;
    if address.starts_with("file:") {
        Some(message!("editor-link-local"))
    } else {
        (address.len() > LONGEST_SAFE).then(|| message!("editor-link-long", count = address.len()))
    }
}

fn address(page: &Page, lesson: File) -> Result<String, Problem> {
    let files = vec![lesson];

    let player = Player::new(files.clone(), Work::new(Source::Files(files), ""))?;
    let mut state = State::new(player.scene.moment.document().clone(), None, page.preferences)?;
    state.open_lesson(player)?;
    Ok(address_of(&state.without_work()))
}
