//! Says that the studio is on its way, or why it has not come.

use yarnscope::message;
use yew::prelude::*;

use crate::page::Page;
use crate::state::{Action, StudioAction};

pub fn studio_status(page: &Page) -> Html {
    if !page.needs_studio() {
        return Html::default();
    }
    let button = |label, action| html!(<button type="button" onclick={page.on(Action::Studio(action))}>{page.say(label)}</button>);
    let content = match page.studio.failure() {
        Some(failure) => {
            html!(<><span role="alert">{page.say(failure)}</span>{button(message!("studio-retry"), StudioAction::Retry)}</>)
        }
        None => {
            html!(<><progress aria-label={page.say(message!("progress"))} /><span role="status">{page.say(message!("studio-loading"))}</span></>)
        }
    };
    html!(<div class="studio-status">{content}{button(message!("progress-cancel"), StudioAction::Cancel)}</div>)
}
