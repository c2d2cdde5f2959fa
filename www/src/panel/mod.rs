//! The side panel.

mod code;
mod details;
mod explain;
mod hint;
mod log;
mod picker;

pub use explain::{Sentence, shown_sentence};
use web_sys::HtmlElement;
use yarnscope::message;
use yew::prelude::*;

use crate::forms::EditPanel;
use crate::page::Props;
use crate::program::{HAS_LESSONS, HAS_STUDIO};
use crate::shell::Part;
use crate::state::{Action, Named, Tab};
use crate::terms::names;
use crate::why::Why;

#[component]
pub fn Panel(Props { page }: &Props) -> Html {
    let label = |tab: Tab| match tab {
        // The compact view has its sentence above the stage, so leaving the other tabs closes the panel.
        Tab::Explain if !page.parts.has(Part::Panel) => page.say(message!("close")),
        _ => names::text(page, &format!("tab-{}", tab.name())),
    };
    let tab = |&(tab, _): &(Tab, &str)| html!(<button type="button" role="tab" aria-selected={(tab == page.tab).to_string()} onclick={page.on(Action::ShowTab(tab))}>{label(tab)}</button>);
    let content = match page.tab {
        Tab::Explain => html!(<explain::Explain page={page.clone()} />),
        Tab::Why if HAS_LESSONS => html!(<Why page={page.clone()} />),
        Tab::Details => html!(<details::Details page={page.clone()} />),
        Tab::Edit if HAS_STUDIO => html!(<EditPanel page={page.clone()} />),
        Tab::Log => html!(<log::Log page={page.clone()} />),
        Tab::Why | Tab::Edit => Html::default(),
    };
    // On a phone the panel is below the stage, where an answer would go unseen.
    let panel = use_node_ref();
    use_effect_with((panel.clone(), page.selection.filter(|_| !page.is_embedded)), |(panel, selection)| {
        if let Some(panel) = panel.cast::<HtmlElement>().filter(|panel| selection.is_some() && panel.offset_left() == 0)
        {
            panel.scroll_into_view();
        }
    });
    html! {
        <aside ref={panel} class="panel" aria-label={page.say(message!("panel"))}>
            <div class="tabs" role="tablist">{for Tab::NAMES.iter().map(tab)}</div>
            <div class="tab-body" role="tabpanel" aria-label={label(page.tab)} tabindex="0">{content}</div>
            if page.tab != Tab::Explain && (page.is_playing || matches!(page.tab, Tab::Edit | Tab::Details)) {
                <Sentence page={page.clone()} class="sentence-below" />
            }
        </aside>
    }
}
