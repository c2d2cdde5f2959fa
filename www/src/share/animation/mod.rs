//! A range of steps as an animated GIF: its length, its progress and its result.

mod encoder;
mod plan;
mod record;

use futures::future::{AbortHandle, abortable};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yarnscope::engine::config::Problem;
use yarnscope::engine::model::{Message, Time};
use yarnscope::message;
use yew::prelude::*;

use self::plan::{MOST_STEPS, Slide, slides};
use self::record::record;
use super::{file_stem, not_saved};
use crate::download::download_bytes;
use crate::hooks::Same;
use crate::page::Page;

const USUAL_STEPS: &str = "10";

#[derive(Clone, PartialEq)]
enum Status {
    Idle,
    /// What is being done, and the part of the whole that is done.
    Working(Message, f64),
    Saved(Message),
    Failed(Problem),
}

#[derive(Properties, PartialEq)]
pub struct AnimationProps {
    pub page: Page,
    /// While it is true, the page goes through the steps.
    pub is_recording: bool,
    pub on_recording: Callback<bool>,
}

#[component]
pub fn Animation(AnimationProps { page, is_recording, on_recording }: &AnimationProps) -> Html {
    let (typed, status) = (use_state(|| USUAL_STEPS.to_owned()), use_state(|| Status::Idle));
    let start = use_mut_ref(|| page.frame.position);
    if !is_recording {
        *start.borrow_mut() = page.frame.position;
    }
    let start = *start.borrow();
    let all = use_memo((Same(page.run.clone()), start, page.narrator.language()), |_| slides(page, start));
    let count = typed.trim().parse().ok().filter(|count| (2..=MOST_STEPS).contains(count));
    let chosen = &all[..all.len().min(count.unwrap_or(0))];

    // Cancel and closing the dialog both end the effect.
    let job = (page.clone(), chosen.to_vec(), status.setter(), on_recording.clone());
    use_effect_with(*is_recording, move |&is_recording| {
        let running = is_recording.then(|| {
            let (work, handle) = abortable(save(job.0, job.1, job.2));
            spawn_local(async move { work.await.into_iter().for_each(|()| job.3.emit(false)) });
            handle
        });
        move || running.iter().for_each(AbortHandle::abort)
    });

    let oninput = {
        let typed = typed.setter();
        move |event: InputEvent| typed.set(event.target_unchecked_into::<HtmlInputElement>().value())
    };
    let summary = match (count, chosen) {
        (None, _) => message!("animation-bad-count", typed = typed.trim(), most = MOST_STEPS),
        (_, [_, .., last]) => {
            let length = Time::from_millis(chosen.iter().map(|slide| i64::from(slide.millis)).sum());
            message!(
                "animation-plan",
                count = chosen.len(),
                length = length,
                time = last.position.time,
                sentence = &last.sentence
            )
        }
        _ => message!("animation-no-steps"),
    };
    let (is_recording, title) = (*is_recording, page.say(message!("animation-title")));
    let label = page.say(message!(if is_recording { "progress-cancel" } else { "animation-save" }));
    html! {
        <section class="animation" aria-label={title.clone()}>
            <div class="row">
                <h3>{title}</h3>
                <label>
                    {page.say(message!("animation-steps", most = MOST_STEPS))}
                    <input inputmode="numeric" value={(*typed).clone()} readonly={is_recording} aria-invalid={count.is_none().to_string()} {oninput} />
                </label>
                <button type="button" class={(!is_recording).then_some("primary")} aria-label={label.clone()} disabled={chosen.len() < 2}
                    onclick={on_recording.reform(move |_| !is_recording)}>{if is_recording { label } else { "GIF".to_owned() }}</button>
            </div>
            <p class="muted">{page.say(message!("animation-about"))}</p>
            <p class={count.is_none().then_some("animation-error")} aria-live="polite">{page.say(summary)}</p>
            {report(page, &status, is_recording)}
        </section>
    }
}

fn report(page: &Page, status: &Status, is_recording: bool) -> Html {
    match status {
        Status::Working(text, part) if is_recording => html! {
            <p class="row">
                <progress aria-label={page.say(message!("progress"))} value={format!("{part:.3}")} />
                {page.narrator.say(text)}
            </p>
        },
        Status::Saved(text) => html!(<p role="status">{page.narrator.say(text)}</p>),
        Status::Failed(problem) => html!(<p class="notice error" role="alert">{page.narrator.problem(problem)}</p>),
        Status::Idle | Status::Working(..) => Html::default(),
    }
}

async fn save(page: Page, slides: Vec<Slide>, status: UseStateSetter<Status>) {
    let name = format!("{}-{}s-{}-steps.gif", file_stem(&page), page.frame.position.time.seconds(), slides.len());
    status.set(match record(&page, &slides, |text, part| status.set(Status::Working(text, part))).await {
        Ok(bytes) => {
            download_bytes(&name, "image/gif", &bytes);
            Status::Saved(message!("animation-saved", name = name))
        }
        Err(error) => Status::Failed(not_saved(&name, &error)),
    });
}
