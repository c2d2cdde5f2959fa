//! The top bar: examples, the scheduler switch, files, sharing and preferences.

use web_sys::HtmlSelectElement;
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::explain::Language;
use yarnscope::explain::compare::scheduler_label;
use yarnscope::message;
use yew::prelude::*;

use super::help::Help;
use super::segment;
use crate::assets;
use crate::examples::{EXAMPLES, STOCK_EXAMPLES};
use crate::files::FilesDialog;
use crate::forms::{NewDialog, toggle};
use crate::page::{Page, Props};
use crate::program::HAS_STUDIO;
use crate::share::Share;
use crate::shell::address_of;
use crate::state::{Action, Learn, Preferences, StudioTask, View};
use crate::terms::names;

/// The menu's value for New…, which is the name of no example.
const NEW: &str = "new";

#[component]
pub fn Header(Props { page }: &Props) -> Html {
    let other = if page.preferences.language == Language::English { Language::Chinese } else { Language::English };
    let relabel = page.on(Action::Prefer(Preferences { language: other, ..page.preferences }));
    let open_in_full = {
        let page = page.clone();
        move |_| drop(gloo::utils::window().open_with_url_and_target(&address_of(&page.without_work()), "_blank"))
    };
    html! {
        <header class="header">
            <span class="logo">{"yarnscope"}</span>
            if !page.is_embedded {
                <ExampleMenu page={page.clone()} />
            }
            {scheduler_switch(page)}
            <div class="header-tools">
                if page.is_embedded {
                    <button type="button" class="quiet" onclick={open_in_full}>{page.say(message!("open-in-full"))}</button>
                } else {
                    <button type="button" class="quiet lessons-button" onclick={page.on(Action::Learn(Learn::ShowContents(true)))}>{page.say(message!("lessons"))}</button>
                    <button type="button" class="quiet" title={page.say(message!("open-files-hint"))} onclick={page.on_task(StudioTask::ShowFiles)}>
                        {page.say(message!("open-files"))}
                    </button>
                    if HAS_STUDIO { <FilesDialog page={page.clone()} /><NewDialog page={page.clone()} /> }
                    <Share page={page.clone()} />
                    <Help page={page.clone()} />
                    <button type="button" class="quiet" lang={other.tag()} onclick={relabel}>{page.say(message!("other-language"))}</button>
                }
            </div>
        </header>
    }
}

fn scheduler_switch(page: &Page) -> Html {
    let is_comparing = page.view == View::Compare;
    let button = |scheduler: SchedulerKind| {
        let label = scheduler_label(scheduler);
        let (is_on, clicked) = (scheduler == page.run.scenario.scheduler && !is_comparing, page.clone());
        let onclick = move |_| {
            clicked.send(Action::SwitchScheduler(scheduler));
            if is_comparing {
                clicked.send(Action::Show(View::Stage));
            }
        };
        toggle(page.say(label), is_on, Callback::from(onclick))
    };
    html! {
        <div class="segmented schedulers" role="group" aria-label={page.say(message!("scheduler"))}>
            {for page.run.scenario.scheduler.with_stock().map(button)}
            if !page.is_embedded {
                {segment(page, page.say(message!("view-compare")), is_comparing, Action::Show(View::Compare))}
            }
        </div>
    }
}

#[component]
fn ExampleMenu(Props { page }: &Props) -> Html {
    let menu = use_node_ref();
    // Once the user has chosen, the browser ignores `selected`.
    use_effect_with((menu.clone(), page.example), |(menu, example)| {
        menu.cast::<HtmlSelectElement>().inspect(|menu| menu.set_value(example.unwrap_or_default()));
    });
    let onchange = {
        let page = page.clone();
        move |event: Event| {
            let menu = event.target_unchecked_into::<HtmlSelectElement>();
            let (page, chosen) = (page.clone(), menu.value());
            if chosen == NEW {
                menu.set_value(page.example.unwrap_or_default());
                return page.run_task(StudioTask::ShowTemplates);
            }
            let Some(name) = EXAMPLES.into_iter().find(|name| *name == chosen) else { return };
            wasm_bindgen_futures::spawn_local(async move {
                page.send(
                    assets::example(name)
                        .await
                        .map_or_else(Action::Fail, |document| Action::OpenExample(name, document)),
                );
            });
        }
    };
    let (stock, models) = EXAMPLES.split_at(STOCK_EXAMPLES);
    let option = |name: &'static str| html!(<option value={name}>{names::example(page, name)}</option>);
    html! {
        <select ref={menu} class="examples" aria-label={page.say(message!("examples"))} {onchange}>
            <option value="" hidden=true>{page.say(message!(if page.course.player.is_some() { "examples" } else { "own-scenario" }))}</option>
            <option value={NEW}>{page.say(message!("new-scenario"))}</option>
            {for stock.iter().copied().map(option)}
            <optgroup label={page.say(message!("examples-models"))}>{for models.iter().copied().map(option)}</optgroup>
        </select>
    }
}
