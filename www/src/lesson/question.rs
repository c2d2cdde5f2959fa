//! A question: a choice, a guess at a number, or an answer in words.

use yarnscope::course::{Question, Unit};
use yarnscope::engine::model::{Arg, Message};
use yarnscope::message;
use yew::prelude::*;

use super::{on_single_click, prose, submitted, when_some};
use crate::forms::typed;
use crate::hooks::forms::submit;
use crate::page::Page;
use crate::state::{Action, Learn, Player};

/// It has to fit a link, and a cell of the teacher's table.
const MOST_CHARACTERS: usize = 2000;

pub fn draw(page: &Page, player: &Player, question: &Question) -> Html {
    match question {
        Question::Choice(rights) => choices(page, player, rights),
        Question::Guess { right, .. } if player.has_pending() => guess(page, right),
        Question::Guess { .. } => html!(if let Some(answer) = player.answer().flatten() {
            <p class="muted">{page.rich(&message!("lesson-your-guess", guess = question.value_of(answer)))}</p>
        }),
    }
}

/// Whether the answer is right, and the words for that.
pub fn verdict(question: &Question, answer: Option<f64>) -> (Option<bool>, Option<Message>) {
    let is_right = answer.map(|answer| question.is_right(answer));
    let words = match (question, is_right) {
        (Question::Guess { right, .. }, Some(true)) => Some(message!("lesson-guess-right", value = right.clone())),
        (Question::Guess { right, .. }, _) => Some(message!("lesson-guess-wrong", value = right.clone())),
        (_, is_right) => is_right.map(|is_right| message!(if is_right { "lesson-right" } else { "lesson-wrong" })),
    };
    (is_right, words)
}

fn choices(page: &Page, player: &Player, rights: &[bool]) -> Html {
    let options = &player.beat().prose.get(page.narrator.language()).options;
    let is_narrated = !player.has_pending() && !page.is_approaching();
    let one = |((number, option), &is_right): ((u32, _), _)| {
        let (answer, label) = (Some(f64::from(number)), prose::draw(page, std::slice::from_ref(option), &player.told));
        let action = player.has_pending().then_some(Learn::Answer(answer));
        choice(page, label, action, player.answer() == Some(answer), is_narrated.then_some(is_right))
    };
    html!(<div class="choices" role="group" aria-label={page.say(message!("lesson-predict"))}>{for (1..).zip(options).zip(rights).map(one)}</div>)
}

/// `is_right` is `None` until it may be known.
fn choice(page: &Page, label: Html, action: Option<Learn>, is_picked: bool, is_right: Option<bool>) -> Html {
    let (class, sign, description) = match is_right {
        Some(true) => ("right", "✓", Some(page.say(message!("lesson-is-right")))),
        Some(false) if is_picked => ("wrong", "✕", None),
        _ => ("", "", None),
    };
    html! {
        <button type="button" class={classes!("choice", class)} aria-pressed={is_picked.to_string()} aria-description={description}
            aria-disabled={action.is_none().to_string()} onclick={action.map(|action| on_single_click(page.on(Action::Learn(action))))}>
            <i aria-hidden="true">{sign}</i><span>{label}</span>
        </button>
    }
}

fn guess(page: &Page, right: &Arg) -> Html {
    let unit = match Unit::of(right) {
        Unit::Plain => String::new(),
        Unit::Seconds => page.say(message!("seconds", seconds = "")),
        Unit::Gigabytes => "GB".to_owned(),
        Unit::Fraction => "%".to_owned(),
    };
    let answer = when_some(&page.dispatch, |form| {
        let guess = submitted(&form, "guess")?.parse().ok().filter(|guess: &f64| guess.is_finite());
        guess.map(|guess| Action::Learn(Learn::Answer(Some(guess))))
    });
    html! {
        <form class="row guess">
            <label>{page.say(message!("lesson-guess"))}<input name="guess" type="number" step="any" required=true />{unit.trim()}</label>
            <button class="primary" onclick={submit(answer)}>{page.say(message!("lesson-check"))}</button>
        </form>
    }
}

/// Outside a graded lesson, the author's own answer is offered once something has been written.
pub fn in_words(page: &Page, player: &Player) -> Html {
    let (text, answer) =
        (player.work.text_in(player.beat().name()), &player.beat().prose.get(page.narrator.language()).answer);
    let oninput = page.dispatch.reform(|event| Action::Learn(Learn::Write(typed(&event))));
    let offers_answer = player.is_preview || !player.lesson.is_graded && !text.trim().is_empty();
    html! {
        <>
            <label class="student">
                {page.say(message!("lesson-your-answer"))}
                <textarea rows="5" maxlength={MOST_CHARACTERS.to_string()} value={text.to_owned()} {oninput} />
            </label>
            if text.encode_utf16().count() >= MOST_CHARACTERS {
                <p class="form-error" role="status">{page.say(message!("lesson-answer-full", limit = MOST_CHARACTERS))}</p>
            }
            if offers_answer && !answer.is_empty() {
                <details class="lesson-hint">
                    <summary>{page.say(message!("lesson-model-answer"))}</summary>
                    <div class="prose">{prose::draw(page, answer, &player.told)}</div>
                </details>
            }
        </>
    }
}
