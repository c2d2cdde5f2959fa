//! The Explain tab: what led to the step, its messages, and where it is in the scheduler's code.

use yarnscope::engine::model::Message;
use yarnscope::explain::protocol::Rpc;
use yarnscope::message;
use yew::prelude::*;

use super::code::Code;
use crate::page::{Page, Props};
use crate::terms::with_terms;

pub fn shown_sentence(page: &Page) -> Message {
    page.headline().sentence.clone()
}

#[component]
pub fn Explain(Props { page }: &Props) -> Html {
    let headline = page.headline();
    let (causes, more) = (&headline.causes, page.narrator.more(&headline.sentence));
    html! {
        <div class="explain">
            if !causes.is_empty() {
                <ul class="causes" aria-label={page.say(message!("because"))}>
                    {for causes.iter().map(|cause| html!(<li>{page.rich(cause)}</li>))}
                </ul>
            }
            if let Some(more) = more {
                <p class="more">{with_terms(page, &more)}</p>
            }
            {for headline.rpcs.iter().filter_map(|rpc| message_explained(page, rpc))}
            <div class="explain-foot">
                {about(page)}
                {origin(page)}
                <Code page={page.clone()} />
            </div>
        </div>
    }
}

fn message_explained(page: &Page, rpc: &Rpc) -> Option<Html> {
    let about = page.narrator.more(&rpc.kind.name())?;
    Some(html!(<p class="more rpc-about"><b>{page.say(rpc.kind.name())}</b>{with_terms(page, &about)}</p>))
}

/// Whether real Hadoop has what the model stands for.
fn origin(page: &Page) -> Option<Html> {
    let origin = page.narrator.lookup(&format!("model-{}", page.study()?.name()), Some("origin"))?;
    Some(html!(<p class="model-origin muted">{origin}</p>))
}

fn about(page: &Page) -> Option<Html> {
    page.run.scenario.about.get(page.narrator.language().tag()).map(|about| html!(<p class="about">{about}</p>))
}
