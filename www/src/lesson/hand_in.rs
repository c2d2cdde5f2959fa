//! Who the student is, and the link that they hand in.

use web_sys::HtmlInputElement;
use yarnscope::engine::config::Problem;
use yarnscope::message;
use yew::prelude::*;

use super::{on_single_click, opening, progress, submitted};
use crate::hooks::forms::submit;
use crate::page::{Page, Props};
use crate::share::copy;
use crate::shell::address_of;
use crate::state::{Action, Player, Teach};

/// A graded lesson takes the student's id as its seed.
#[component]
pub fn Student(Props { page }: &Props) -> Html {
    let is_changing = use_state_eq(|| false);
    let Some(player) = page.course.player.clone() else { return Html::default() };
    let seed = player.work.seed.clone();
    let changing = is_changing.setter();
    if !seed.is_empty() && !*is_changing {
        return html! {
            <p class="row">
                <span>{page.rich(&message!("student-is", id = seed))}</span>
                <button type="button" class="link" onclick={move |_| changing.set(true)}>{page.say(message!("student-change"))}</button>
            </p>
        };
    }
    let note = page.say(message!(if seed.is_empty() { "student-about" } else { "student-change-warning" }));
    let opened = page.clone();
    let begin = move |form| {
        changing.set(false);
        if let Some(id) = submitted(&form, "id").filter(|id| !id.is_empty() && *id != player.work.seed) {
            opening::send(&opened, progress::of_student(&player, &id));
        }
    };
    html! {
        <form class="student">
            <label>{page.say(message!("student-id"))}<input name="id" required={seed.is_empty()} placeholder={seed.clone()} autocomplete="off" /></label>
            <p class="muted">{note}</p>
            <button class="primary" onclick={submit(begin)}>{page.say(message!("student-begin"))}</button>
        </form>
    }
}

/// Says that the work on the screen came in a hand-in link, and is kept apart from the reader's own.
pub fn handed_in(page: &Page, player: &Player) -> Option<Html> {
    if !player.work.is_handed_in || player.is_preview {
        return None;
    }
    // What is opened from the marks names no browser, so that it is never taken for the teacher's own work.
    if let Some(student) = page.teaching.replayed.as_ref().filter(|_| player.work.browser_ids.is_empty()) {
        let back = page.on(Action::Teach(Teach::ShowMarks(true)));
        return Some(html! {
                    <div class="handed-in" role="note">
                        <p>{page.rich(&message!("handed-in-by", id = student))}</p>
                        <button type="button" class="link" onclick={back}>{page.say(message!("marks-back"))}</button>
                    </div>
        });
    }
    let seed = &player.work.seed;
    let text = if seed.is_empty() { message!("handed-in") } else { message!("handed-in-by", id = seed) };
    let opens = |open: fn(&Player) -> Result<Player, Problem>| {
        let (page, player) = (page.clone(), player.clone());
        on_single_click(Callback::from(move |()| opening::send(&page, open(&player))))
    };
    Some(html! {
        <div class="handed-in" role="note">
            <p>{page.rich(&text)}</p>
            <button type="button" class="link" onclick={opens(progress::adopt)}>{page.say(message!("handed-in-adopt"))}</button>
            <button type="button" class="link" onclick={opens(|player| progress::of_student(player, ""))}>{page.say(message!("handed-in-leave"))}</button>
        </div>
    })
}

/// The link shows as well, since a frame may not be allowed to copy it.
#[component]
pub fn HandIn(Props { page }: &Props) -> Html {
    let made = use_state(|| None::<(_, String, bool)>);
    let Some(player) = &page.course.player else { return Html::default() };
    let onclick = {
        let (page, work, made) = (page.clone(), player.work.clone(), made.setter());
        move |_| {
            let (address, work, made) = (address_of(&page.handed_in()), work.clone(), made.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let is_copied = copy(&address).await;
                made.set(Some((work, address, is_copied)));
            });
        }
    };
    let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <>
            <button type="button" class={if player.lesson.is_graded { "primary" } else { "link" }} {onclick}>{page.say(message!("hand-in"))}</button>
            if let Some((_, address, is_copied)) = made.as_ref().filter(|(work, ..)| *work == player.work) {
                <label class="share" role="status">
                    {page.say(message!(if *is_copied { "hand-in-copied" } else { "share-by-hand" }))}
                    <input readonly=true value={address.clone()} aria-label={page.say(message!("hand-in-link"))} onfocus={select_all} />
                </label>
            }
        </>
    }
}
