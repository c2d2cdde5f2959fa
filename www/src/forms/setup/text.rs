//! The draft as the text of its file.

use std::rc::Rc;

use web_sys::{Element, HtmlTextAreaElement};
use yarnscope::engine::config::{Origin, Problem};
use yarnscope::message;
use yarnscope::scenario::forms::Draft;
use yew::prelude::*;

use crate::forms::controls::typed;
use crate::page::Page;
use crate::state::Action;

/// In CSS pixels, as in `forms.css`.
const LINE_HEIGHT: usize = 20;
const LINES_ABOVE_PROBLEM: usize = 4;

#[derive(Properties, PartialEq)]
pub struct TextViewProps {
    pub page: Page,
    pub draft: Draft,
    pub problem: Option<Rc<Problem>>,
}

#[component]
pub fn TextView(TextViewProps { page, draft, problem }: &TextViewProps) -> Html {
    let (area, gutter, text) = (use_node_ref(), use_node_ref(), draft.text());
    let located = problem.as_deref().map(|problem| draft.locate(problem.clone()));
    let line = located
        .as_ref()
        .and_then(|problem| if let Origin::File { line, .. } = problem.origin { Some(line) } else { None });
    use_effect_with(area.clone(), move |area| {
        if let Some((area, line)) = area.cast::<Element>().zip(line) {
            area.set_scroll_top((line.saturating_sub(LINES_ABOVE_PROBLEM + 1) * LINE_HEIGHT) as i32);
        }
    });
    let onscroll = {
        let gutter = gutter.clone();
        move |event: Event| {
            let top = event.target_unchecked_into::<HtmlTextAreaElement>().scroll_top();
            gutter.cast::<Element>().inspect(|gutter| gutter.set_scroll_top(top));
        }
    };
    let oninput = {
        let draft = draft.clone();
        page.dispatch.reform(move |event| Action::Draft(Some(draft.with_text(&typed(&event)))))
    };
    let number = |number| format!("{number}\n");
    let (last, marked) = (text.split('\n').count(), line.unwrap_or(0));
    html! {
        <div class="setup-text">
            <pre ref={gutter} aria-hidden="true">
                {(1..marked).map(number).collect::<String>()}
                if line.is_some() { <mark>{number(marked)}</mark> }
                {(marked + 1..=last).map(number).collect::<String>()}
            </pre>
            <textarea
                ref={area}
                class="form-code"
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                aria-label={page.say(message!("setup-text"))}
                aria-invalid={located.is_some().then_some("true")}
                aria-description={located.map(|problem| page.narrator.problem(&problem))}
                value={text}
                {oninput}
                {onscroll}
            />
        </div>
    }
}
