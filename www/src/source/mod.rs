//! The engine's own Rust for the step that is shown: the function, the line that reported the step, and its values.

mod syntax;

use std::collections::BTreeMap;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;
use yarnscope::engine::config::Problem;
use yarnscope::engine::sim::Frame;
use yarnscope::engine::trace::Step;
use yarnscope::explain::source::{Excerpt, ValueRow, step_values};
use yarnscope::message;
use yew::prelude::*;

use crate::assets;
use crate::hooks::use_told_frame;
use crate::page::{Page, Props};

const PIXELS_BELOW_CALL: i32 = 43;

/// The text of each file by its path, as `tools/bundle.py` took it from the source of this very program.
type Sources = BTreeMap<String, String>;

/// It fetches the source when it is first drawn, and fills whatever width it is given.
#[component]
pub fn Source(Props { page }: &Props) -> Html {
    let (sources, tries) = (use_state(|| None::<Result<Rc<Sources>, Problem>>), use_state(|| 0));
    let fetched = sources.setter();
    use_effect_with(*tries, move |_| {
        fetched.set(None);
        spawn_local(async move {
            let read = |text: String| Rc::new(serde_json::from_str(&text).unwrap_or_default());
            fetched.set(Some(assets::text("source.json").await.map(read)));
        })
    });
    let (listing, frame) = (use_node_ref(), use_told_frame(page));
    use_effect_with((listing.clone(), frame.position, sources.is_some()), |(listing, ..)| {
        listing.cast().and_then(|listing| scroll_to_call(&listing));
    });
    let content = match &*sources {
        None => html!(<p class="muted" role="status">{page.say(message!("source-loading"))}</p>),
        Some(Err(problem)) => html! {
            <p role="alert">
                {page.narrator.problem(problem)}{" "}
                <button type="button" class="link" onclick={move |_| tries.set(*tries + 1)}>{page.say(message!("studio-retry"))}</button>
            </p>
        },
        Some(Ok(sources)) => function(page, &frame, sources, &listing)
            .unwrap_or_else(|| html!(<p class="muted">{page.say(message!("nothing-happens"))}</p>)),
    };
    html!(<div class="source">{content}</div>)
}

fn function(page: &Page, frame: &Frame, sources: &Sources, listing: &NodeRef) -> Option<Html> {
    let (step, location) = (frame.step()?, frame.after.step_locations()[frame.position.step]);
    let excerpt = Excerpt::around(sources.get(location.file())?, location.line() as usize)?;
    let line = |&(number, text): &(usize, &str)| {
        let indent = text.len() - text.trim_start().len();
        html! {
            <li aria-current={excerpt.call.contains(&number).then_some("step")} ~style={format!("--spaces:{indent}")}>
                <span class="source-number" aria-hidden="true">{number}</span>
                <code>{syntax::coloured(text.trim_start())}</code>
            </li>
        }
    };
    Some(html! {
        <>
            <p class="source-place">
                <b>{page.say(message!("source-in-rust"))}</b>{" "}
                <code>{excerpt.function}{" · "}</code><code class="muted">{location.file()}</code>
            </p>
            <div class="source-body">
                <ol ref={listing} class="source-lines" tabindex="0" aria-label={page.say(message!("source-function", name = excerpt.function))}>
                    {for excerpt.lines.iter().map(line)}
                </ol>
                {values(page, step, location.line())}
            </div>
        </>
    })
}

fn values(page: &Page, step: &Step, line: u32) -> Html {
    let (variant, rows) = step_values(step, page.frame.names());
    let row = |ValueRow { depth, field, value }: ValueRow| {
        html! {
            <div class={(depth > 0).then_some("is-nested")} ~style={format!("--depth:{depth}")}>
                if !field.is_empty() { <span class="muted">{field}{": "}</span> }
                {value}
            </div>
        }
    };
    html! {
        <div class="source-values" role="group" tabindex="0" aria-label={page.say(message!("source-values"))}>
            <b>{page.say(message!("source-reports", line = line.to_string(), step = variant))}</b>
            {for rows.into_iter().map(row)}
        </div>
    }
}

/// Scrolls the listing alone, and no further than it must, so that the doc comment stays in view where it can.
fn scroll_to_call(listing: &HtmlElement) -> Option<()> {
    let call: HtmlElement = listing.query_selector("[aria-current]").ok()??.unchecked_into();
    let bottom = call.offset_top() + call.offset_height() + PIXELS_BELOW_CALL;
    listing.set_scroll_top((bottom - listing.client_height()).min(call.offset_top()));
    Some(())
}
