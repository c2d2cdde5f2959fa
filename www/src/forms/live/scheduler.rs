//! Preemption, and the settings that belong to no queue.

use serde_json::json;
use yarnscope::engine::config::models::parameters;
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::message;
use yarnscope::scenario::Change;
use yarnscope::scenario::file::{Json, Scalar, Values};
use yarnscope::scenario::forms::{preemption, settings};
use yew::prelude::*;

use super::send::{Send, live};
use crate::forms::controls::{Fold, note};
use crate::forms::form::{Form, FormProps};
use crate::forms::models;
use crate::page::Page;

#[component]
pub fn Scheduler(FormProps { form }: &FormProps) -> Html {
    let (page, scheduler) = (&form.page, form.page.run.scenario.scheduler);
    let fields = settings::of_scheduler(scheduler);
    let in_force = settings::in_force(scheduler, page.frame.after.settings());
    let values = form.at("settings").at(scheduler.name()).over(in_force);
    let route = values.changes().map(|changes| {
        let changes = Values::from_json(changes).map_err(|problem| problem.message)?;
        Ok(settings::route(&page.run.document, scheduler, changes))
    });
    let is_start_only = !scheduler.description().rereads_properties;
    let reruns = is_start_only || matches!(route, Some(Ok(settings::Route::Rerun(_))));
    let label = if reruns { message!("form-apply-and-rerun") } else { message!("form-apply") };
    html! {
        <>
            if is_start_only { {note(page, message!("settings-start-only"))} }
            if scheduler.has_queues() { {preemption_card(page, scheduler)} }
            <Send page={page.clone()} {label} {route} on_done={values.on(|values| values.put(None))}>
                {values.settings(&fields)}
            </Send>
            {models_fold(form)}
        </>
    }
}

/// A model can be changed while any scheduler runs.
fn models_fold(form: &Form) -> Html {
    let (page, in_force) = (&form.page, &form.page.frame.after.settings().models.values);
    let values =
        form.at("models").over(parameters().map(|parameter| (parameter.name, in_force.text(parameter.name))).collect());
    let route = values
        .changes()
        .and_then(|changes| live(Change::event_from_json(&json!({"do": "configure", "models": changes}))));
    html! {
        <Fold title={page.say(message!("section-models"))} is_needed={!page.run.studies.is_empty()}>
            <Send page={page.clone()} label={message!("form-apply")} {route} on_done={values.on(|values| values.put(None))}>
                {models::folds(&values, true)}
            </Send>
        </Fold>
    }
}

fn preemption_card(page: &Page, scheduler: SchedulerKind) -> Html {
    let (document, in_force) = (&page.run.document, page.frame.after.settings());
    let (is_on, is_quick) = (preemption::is_on(scheduler, in_force), preemption::is_quick(scheduler, in_force));
    let (label, route) = match (is_on, is_quick) {
        (true, true) => (message!("preemption-turn-off"), preemption::turn_off(document, scheduler)),
        (true, false) => (message!("preemption-quicken"), preemption::turn_on(document, scheduler, in_force)),
        (false, _) => (message!("preemption-turn-on"), preemption::turn_on(document, scheduler, in_force)),
    };
    let sets = [preemption::properties(scheduler, in_force), preemption::root_settings(scheduler)];
    let line = |(key, value): (&String, &Option<Scalar>)| html!(<code>{format!("{key} = {}", value.as_ref().map(Scalar::text).unwrap_or_default())}</code>);
    html! {
        <div class="form-card form-stack">
            <b>{page.say(if is_on { message!("preemption-is-on") } else { message!("preemption-is-off") })}</b>
            <Send page={page.clone()} {label} route={Some(Ok(route))}>{note(page, message!("preemption-preset"))}</Send>
            <Fold title={page.say(message!("preemption-sets"))}>{for sets.iter().flatten().map(line)}</Fold>
        </div>
    }
}
