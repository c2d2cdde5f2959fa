//! The side panel.

mod code;
mod details;
mod explain;
mod log;
mod picker;

pub use explain::shown_sentence;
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
    html! {
        <aside class="panel" aria-label={page.say(message!("panel"))}>
            <div class="tabs" role="tablist">{for Tab::NAMES.iter().map(tab)}</div>
            <div class="tab-body" role="tabpanel" aria-label={label(page.tab)} tabindex="0">{content}</div>
            if !page.is_embedded && !page.course.is_under_way() {
                <button type="button" class="quiet closer" aria-label={page.say(message!("panel-close"))} onclick={page.on(Action::ClosePanel)}>{"✕"}</button>
            }
        </aside>
    }
}
