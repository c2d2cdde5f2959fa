//! The side panel.

mod details;
mod explain;
mod hint;
mod log;
mod picker;

pub use explain::{Sentence, shown_sentence};
use yarnscope::message;
use yew::prelude::*;

use crate::forms::EditPanel;
use crate::page::Props;
use crate::state::{Action, Named, Tab};
use crate::why::Why;

#[component]
pub fn Panel(Props { page }: &Props) -> Html {
    let label = |tab: Tab| page.narrator.lookup(&format!("tab-{}", tab.name()), None).unwrap_or_default();
    let tab = |&(tab, _): &(Tab, &str)| html!(<button type="button" role="tab" aria-selected={(tab == page.tab).to_string()} onclick={page.on(Action::ShowTab(tab))}>{label(tab)}</button>);
    let content = match page.tab {
        Tab::Explain => html!(<explain::Explain page={page.clone()} />),
        Tab::Why => html!(<Why page={page.clone()} />),
        Tab::Details => html!(<details::Details page={page.clone()} />),
        Tab::Edit => html!(<EditPanel page={page.clone()} />),
        Tab::Log => html!(<log::Log page={page.clone()} />),
    };
    html! {
        <aside class="panel" aria-label={page.say(message!("panel"))}>
            <div class="tabs" role="tablist">{for Tab::NAMES.iter().map(tab)}</div>
            <div class="tab-body" role="tabpanel" aria-label={label(page.tab)} tabindex="0">{content}</div>
            if page.tab != Tab::Explain {
                <Sentence page={page.clone()} class="sentence-below" />
            }
        </aside>
    }
}
