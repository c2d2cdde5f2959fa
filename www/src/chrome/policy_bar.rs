//! The bar above the stage that shows a written policy, and leads to its editor.

use yarnscope::engine::config::policy::Part;
use yarnscope::message;
use yew::prelude::*;

use crate::page::Page;
use crate::state::{Action, Tab};
use crate::terms::names;

pub fn policy_bar(page: &Page) -> Html {
    if !page.run.scenario.scheduler.takes_policy() {
        return Html::default();
    }
    let policy = page.run.document.file().policy.clone().unwrap_or_default();
    let part = |part: Part| {
        let (label, text) = (names::text(page, &format!("policy-part-{}", part.name())), policy.text(part).trim());
        (!text.is_empty()).then(|| html!(<span><span class="muted">{label}</span>{" "}<code>{text}</code></span>))
    };
    html! {
        <div class="model-bar policy-bar" role="group" aria-label={page.say(message!("policy-title"))}>
            <b class="model-badge">{page.say(message!("scheduler-policy"))}</b>
            <p>{for Part::ALL.into_iter().filter_map(part)}</p>
            if !page.is_embedded && page.tab != Tab::Edit {
                <button type="button" class="link" onclick={page.on(Action::Select(None, Tab::Edit))}>{page.say(message!("policy-edit"))}</button>
            }
        </div>
    }
}
