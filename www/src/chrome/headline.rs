//! The one large sentence above the stage, and a line that says why.

use yarnscope::explain::Headline;
use yarnscope::explain::protocol::{Actor, Rpc, RpcKind};
use yarnscope::message;
use yew::prelude::*;

use crate::page::{Page, Props};
use crate::stage::text_width;
use crate::state::{Action, Tab};

#[component]
pub fn Sentence(Props { page }: &Props) -> Html {
    let headline = page.headline();
    // Registering has no step of its own. Where it is the only arrow, the sentence has to speak of it.
    let sentence = match &headline.rpcs[..] {
        [Rpc { kind: RpcKind::Register, from: Actor::Am(app), .. }] => {
            message!("headline-registers", app = page.frame.names().app(*app), sentence = headline.sentence.clone())
        }
        _ => headline.sentence.clone(),
    };
    let length = text_width(&page.narrator.say(&sentence), 1.0);
    let is_past = headline.position.time != page.now();
    let offers_panel = !page.is_embedded && !page.course.is_under_way() && !page.shows_panel();
    html! {
        <div class="headline-area">
            // Screen readers get it from the live region instead.
            <p class="sentence sentence-above" aria-hidden="true" ~style={format!("--length:{length:.0}")}
                data-time={is_past.then(|| page.say(message!("headline-at", time = headline.position.time)))}>
                {page.rich(&sentence)}
            </p>
            if offers_panel { {reason(page, &headline)} }
            if offers_panel {
                <button type="button" class="link explain-more" onclick={page.on(Action::ShowTab(Tab::Explain))}>
                    <span>{page.say(message!("explain-more"))}</span><i class="icon forward" />
                </button>
            }
        </div>
    }
}

/// What led to the step, or else the start of its explanation.
fn reason(page: &Page, headline: &Headline) -> Html {
    let line = |text: &str, content: Html| html!(<p class="reason" ~style={format!("--length:{:.0}", text_width(text, 1.0))}>{content}</p>);
    if let Some(cause) = headline.causes.last() {
        return line(&page.narrator.say(cause), page.rich(cause));
    }
    let of_rpc = |wanted: fn(RpcKind) -> bool| {
        page.narrator.more(&headline.rpcs.iter().find(|rpc| wanted(rpc.kind))?.kind.name())
    };
    let more = of_rpc(|kind| kind == RpcKind::Register)
        .or_else(|| page.narrator.more(&headline.sentence))
        .or_else(|| of_rpc(|_| true));
    let more = more.unwrap_or_default();
    let text = leading_sentences(&more);
    line(text, html!({ text }))
}

/// The first sentence, and as many more as fit on a line.
fn leading_sentences(text: &str) -> &str {
    const LINE: f64 = 66.0;
    let stops = text
        .match_indices(". ")
        .map(|(at, _)| at + 1)
        .chain(text.match_indices('。').map(|(at, stop)| at + stop.len()));
    let mut starts = stops.chain([text.len()]).map(|end| &text[..end]);
    let first = starts.next().unwrap_or(text);
    starts.take_while(|start| text_width(start, 1.0) <= LINE).last().unwrap_or(first)
}
