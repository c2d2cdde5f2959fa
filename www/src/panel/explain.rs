//! The Explain tab: the step's sentence, what led to it, and where it is in the scheduler's code.

use yarnscope::engine::model::Message;
use yarnscope::engine::trace::{Criterion, Step};
use yarnscope::explain::sentence;
use yarnscope::message;
use yew::prelude::*;

use super::code::Code;
use super::hint::Hint;
use crate::page::{Page, Props};
use crate::terms::with_terms;

const MOST_CAUSES: usize = 2;

pub fn shown_sentence(page: &Page) -> Message {
    page.frame.step().map_or(message!("nothing-happens"), |_| sentence(&page.frame.after, page.frame.position.step))
}

#[derive(Properties, PartialEq)]
pub struct SentenceProps {
    pub page: Page,
    pub class: &'static str,
}

/// Screen readers get it from the live region instead.
#[component]
pub fn Sentence(SentenceProps { page, class }: &SentenceProps) -> Html {
    html!(<p class={classes!("sentence", *class)} aria-hidden="true">{page.rich(&shown_sentence(page))}</p>)
}

#[component]
pub fn Explain(Props { page }: &Props) -> Html {
    let (causes, more) = (causes(page), page.narrator.more(&shown_sentence(page)));
    html! {
        <div class="explain">
            <Sentence page={page.clone()} class="sentence-large" />
            if !causes.is_empty() {
                <ul class="causes" aria-label={page.say(message!("because"))}>
                    {for causes.iter().map(|cause| html!(<li>{page.rich(cause)}</li>))}
                </ul>
            }
            if let Some(more) = more {
                <p class="more">{with_terms(page, &more)}</p>
            }
            <div class="explain-foot">
                if page.preferences.has_seen_hint {
                    {about(page)}
                } else {
                    <Hint page={page.clone()} />
                }
                {origin(page)}
                <Code page={page.clone()} />
            </div>
        </div>
    }
}

/// Whether real Hadoop has what the model stands for.
fn origin(page: &Page) -> Option<Html> {
    let origin = page.narrator.lookup(&format!("model-{}", page.study()?.name()), Some("origin"))?;
    Some(html!(<p class="model-origin muted">{origin}</p>))
}

fn about(page: &Page) -> Option<Html> {
    page.run.scenario.about.get(page.narrator.language().tag()).map(|about| html!(<p class="about">{about}</p>))
}

/// The contests and refusals that led to an allocation. Play skips them once they are familiar, so the allocation repeats them.
fn causes(page: &Page) -> Vec<Message> {
    let steps = page.frame.steps_so_far();
    let Some((Step::Allocated { .. }, earlier)) = steps.split_last() else { return Vec::new() };
    let since_last_allocation =
        earlier.iter().enumerate().rev().take_while(|(_, step)| !matches!(step, Step::Allocated { .. }));
    let is_cause = |step: &Step| match step {
        Step::QueuesSorted { ranking, .. } => ranking.decided_by != Criterion::Unopposed,
        Step::AppsSorted { ranking, .. } => ranking.decided_by != Criterion::Unopposed,
        step => matches!(step, Step::QueueSkipped { .. } | Step::AppSkipped { .. }),
    };
    let latest = since_last_allocation.filter(|(_, step)| is_cause(step)).take(MOST_CAUSES);
    let mut causes: Vec<Message> = latest.map(|(index, _)| sentence(&page.frame.after, index)).collect();
    causes.reverse();
    causes
}
