//! The bar above the stage that says a model is in use, with its switches and sliders.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yarnscope::engine::config::models::{Scale, Unit};
use yarnscope::engine::model::Name;
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::message;
use yarnscope::scenario::file::ScenarioFile;
use yarnscope::scenario::{ModelControl, Study};
use yew::prelude::*;

use super::keys::return_focus;
use super::segment;
use crate::page::{Page, Props};
use crate::state::{Action, Comparison};
use crate::terms::{self, names};

#[component]
pub fn ModelBar(Props { page }: &Props) -> Html {
    let Some(study) = page.study() else { return Html::default() };
    let model_controls = ModelControl::all(study, page.run.scenario.scheduler, page.frame.after.settings());
    html! {
        <div class="model-bar" role="group" aria-label={names::study(page, study)}>
            <b class="model-badge">{terms::term(page, "model", terms::label(page, "model"))}</b>
            if page.run.studies.len() > 1 { {menu(page, study)} }
            <div class="model-dials">
                if study == Study::Deadlines {
                    {schedulers(page)}
                    <DeadlineSlider page={page.clone()} />
                }
                <>{for model_controls.into_iter().map(|one| model_control(page, one))}</>
            </div>
            if !page.is_embedded && study.has_alternatives() {
                <button type="button" class="link" onclick={page.on(Action::Compare(Comparison::Alternatives(study)))}>{page.say(message!("model-compare"))}</button>
            }
        </div>
    }
}

fn menu(page: &Page, shown: Study) -> Html {
    let onchange = page.dispatch.reform(move |event: Event| {
        Action::Study(Study::named(&event.target_unchecked_into::<HtmlSelectElement>().value()).unwrap_or(shown))
    });
    let option = |&study: &Study| html!(<option value={study.name()} selected={study == shown}>{names::study(page, study)}</option>);
    html!(<select aria-label={page.say(message!("model-which"))} {onchange}>{for page.run.studies.iter().map(option)}</select>)
}

fn schedulers(page: &Page) -> Html {
    let label = |kind: SchedulerKind| names::alternative(page, kind.name()).0;
    let button = |kind| segment(page, label(kind), kind == page.run.scenario.scheduler, Action::SwitchScheduler(kind));
    html!(<div class="segmented" role="group" aria-label={page.say(message!("model-deadlines"))}>{for SchedulerKind::FOR_DEADLINES.map(button)}</div>)
}

fn model_control(page: &Page, ModelControl { parameter, value }: ModelControl) -> Html {
    let (label, words) =
        (page.say(message!(parameter.label)), |name| page.narrator.lookup(parameter.label, Some(name)));
    let edit = move |value: String| Action::Edit(ModelControl { parameter, value }.change());
    let control = match parameter.scale {
        Scale::Choice(choices) => {
            let button = |&choice: &&'static str| {
                let action = choose(page, &ModelControl { parameter, value: choice.into() }, choice == value);
                segment(page, words(choice).unwrap_or_default(), choice == value, action)
            };
            html!(<div class="segmented" role="group" aria-label={label.clone()}>{for choices.iter().map(button)}</div>)
        }
        Scale::Number { least, reach, step, unit, .. } => {
            let on_set = page.dispatch.reform(move |number: f64| edit(number.to_string()));
            html!(<Range page={page.clone()} label={label.clone()} value={value.parse().unwrap_or(least)} span={(least, reach, step)} {unit} {on_set} />)
        }
    };
    html!(<div key={parameter.name} class="model-dial" title={words("about")}><span class="muted">{label}</span>{control}</div>)
}

fn choose(page: &Page, choice: &ModelControl, holds: bool) -> Action {
    let (document, change) = (&page.run.document, choice.change());
    // Choosing what holds already is an edit too, if the scenario would change it later.
    if holds && document.undone_at(page.frame.position.time, &change).is_none() {
        return Action::Redraw;
    }
    choice.rerun(document).map_or(Action::Edit(change), |base| Action::Rebase(base.into()))
}

/// A deadline is declared at submission, so a new one runs the scenario again.
#[component]
fn DeadlineSlider(Props { page }: &Props) -> Html {
    let picked = use_state(|| None::<Name>);
    let base = use_memo(page.run.document.clone(), |document| document.base());
    let place = |name: &Name| base.apps.iter().position(|app| app.name == **name);
    let timed = page.run.scenario.apps.iter().filter_map(|app| Some((&app.name, app.deadline?, place(&app.name)?)));
    let apps: Vec<_> = timed.collect();
    let Some(&(name, deadline, index)) = apps.iter().find(|(name, ..)| Some(*name) == picked.as_ref()).or(apps.last())
    else {
        return Html::default();
    };
    let longest = apps.iter().map(|(_, deadline, _)| deadline.millis() as f64).fold(0.0, f64::max);
    let reach = (1..).map(|power| 60_000.0 * f64::from(power).exp2()).find(|&reach| reach > longest).unwrap_or(longest);
    let base = base.clone();
    let on_set = page.dispatch.reform(move |millis: f64| {
        let mut base = Box::new(ScenarioFile::clone(&base));
        base.apps[index].deadline = (millis as i64).into();
        Action::Rebase(base)
    });
    let setter = picked.setter();
    let onchange =
        move |event: Event| setter.set(Some(event.target_unchecked_into::<HtmlSelectElement>().value().into()));
    let option = |&(other, ..): &(&Name, _, _)| html!(<option selected={other == name} value={other.to_string()}>{&**other}</option>);
    let label = page.say(message!("model-deadline-of"));
    html! {
        <div class="model-dial">
            <span class="muted">{&label}</span>
            <select aria-label={label} {onchange}>{for apps.iter().map(option)}</select>
            <Range page={page.clone()} label={page.say(message!("model-deadline-slider", app = name))} value={deadline.millis() as f64}
                span={(5000.0, reach, 1000.0)} unit={Unit::Millis} {on_set} />
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct RangeProps {
    page: Page,
    label: String,
    value: f64,
    /// The least, the most and the step.
    span: (f64, f64, f64),
    unit: Unit,
    on_set: Callback<f64>,
}

/// It follows the hand, and sets the value when it is let go.
#[component]
fn Range(RangeProps { page, label, value, span: (least, most, step), unit, on_set }: &RangeProps) -> Html {
    let dragged = use_state_eq(|| None::<f64>);
    let read = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value_as_number();
    let (value, follow, settle) = (dragged.unwrap_or(*value), dragged.setter(), dragged.setter());
    let onchange = on_set.reform(move |event: Event| {
        settle.set(None);
        read(&event)
    });
    let (most, shown) = (most.max(value), page.show(unit.show(value)));
    html! {
        <span class="knob">
            <input type="range" min={least.to_string()} max={most.to_string()} step={step.to_string()} value={value.to_string()}
                aria-label={label.clone()} aria-valuetext={shown.clone()} ~style={format!("--part:{}%", (value - least) / (most - least) * 100.0)}
                oninput={move |event: InputEvent| follow.set(Some(read(&event)))} {onchange} onpointerup={|event| return_focus(&event)} />
            <b aria-hidden="true">{shown}</b>
        </span>
    }
}
