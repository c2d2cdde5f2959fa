//! Where the step is in the code: in pseudocode, in Hadoop's source, and in the engine's own.

use web_sys::HtmlDetailsElement;
use yarnscope::engine::scheduler::pseudocode::CodeLine;
use yarnscope::engine::trace::Phase;
use yarnscope::explain::{phase, work};
use yarnscope::message;
use yew::prelude::*;

use crate::hooks::matches_media;
use crate::page::{Page, Props};
use crate::program::HAS_STUDIO;
use crate::source::Source;
use crate::state::Action;

#[component]
pub fn Code(Props { page }: &Props) -> Html {
    let starts_open =
        *use_memo((), |()| page.shows_source || matches_media("(min-height: 860px) and (min-width: 1000px)"));
    let now = page.frame.step().map_or(Phase::Event, phase);
    let stock = (page.run.scenario.scheduler.description().listing(now), now);
    let (lines, now) = work::script(&page.frame).map_or(stock, |script| (script.code, script.now));
    let line = |line: &CodeLine| {
        html! {
            <li ~style={format!("--indent:{}", line.indent)} aria-current={(line.phase == Some(now)).then_some("step")}>
                {page.narrator.lookup(line.id, None)}
            </li>
        }
    };
    let calls = lines.iter().find(|line| line.phase == Some(now)).map_or(&[][..], |line| line.calls);
    html! {
        <details class="code" open={starts_open || page.course.is_under_way()}>
            <summary>{page.say(message!("pseudocode"))}</summary>
            <div class="code-parts">
                <ol class="pseudocode">{for lines.iter().map(line)}</ol>
                if !calls.is_empty() {
                    <details class="calls" open={page.teaches_code() || page.shows_source}>
                        <summary>{page.say(message!("in-hadoop"))}<code>{calls.last().copied()}</code></summary>
                        <code>{calls.join(" › ")}</code>
                    </details>
                }
                {rust(page)}
            </div>
        </details>
    }
}

/// A player that is asked for it loads the studio.
fn rust(page: &Page) -> Html {
    let was_open = page.shows_source;
    let ontoggle = page.dispatch.filter_reform(move |event: Event| {
        let is_open = event.target_unchecked_into::<HtmlDetailsElement>().open();
        (is_open != was_open).then_some(Action::ShowSource(is_open))
    });
    let ontoggle = move |event| _ = ontoggle.emit(event);
    html! {
        <details class="rust" open={page.shows_source} {ontoggle}>
            <summary>{page.say(message!("source-title"))}</summary>
            if HAS_STUDIO && page.shows_source { <Source page={page.clone()} /> }
        </details>
    }
}
