//! One answer: the cause in a large sentence, what would help, and then the numbers.

use yarnscope::explain::why::render::tell;
use yarnscope::explain::why::{Answer, Fact, Remedy};
use yew::prelude::*;

use super::remedies::Remedies;
use crate::calculator;
use crate::hooks::Same;
use crate::page::Page;
use crate::terms::with_terms;

#[derive(Properties, PartialEq)]
pub struct ToldProps {
    pub page: Page,
    pub answer: Same<Answer>,
    pub on_try: Callback<Remedy>,
}

#[component]
pub fn Told(ToldProps { page, answer, on_try }: &ToldProps) -> Html {
    let section = |(index, fact): (usize, &Fact)| {
        let telling = tell(&answer.0, fact);
        html! {
            <div class={classes!("why-fact", (index > 0).then_some("why-also"))}>
                if index == 0 {
                    <h2 class="why-cause">{page.rich(&telling.headline)}</h2>
                } else {
                    <p>{page.rich(&telling.headline)}</p>
                }
                if let Some(more) = page.narrator.more(&telling.headline) {
                    <p class="muted">{with_terms(page, &more)}</p>
                }
                <Remedies page={page.clone()} answer={answer.clone()} {index} on_try={on_try.clone()}>
                    if !telling.details.is_empty() {
                        <ul class="causes">{for telling.details.iter().map(|detail| html!(<li>{page.rich(detail)}</li>))}</ul>
                    }
                    if let Fact::NoRoomForExecutors(short) = fact {
                        <div class="fit">{calculator::picture(page, short.sizing, &short.fit)}</div>
                    }
                </Remedies>
            </div>
        }
    };
    answer.0.facts.iter().enumerate().map(section).collect()
}
