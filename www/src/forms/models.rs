//! The settings of the models, for Set-up and for a live edit.

use yarnscope::engine::config::models::{MECHANISMS, Mechanism, Parameter, Scale, TIMING, Unit};
use yarnscope::scenario::Study;
use yarnscope::scenario::forms::{Field, Kind};
use yew::prelude::*;

use super::controls::Fold;
use super::form::Form;
use super::input::Input;
use crate::terms::names;

/// One fold for each model. Those that the scenario uses are open. A live edit cannot change the timing.
pub fn folds(form: &Form, is_live: bool) -> Html {
    let fold = |&mechanism: &&'static Mechanism| {
        let has_problem =
            mechanism.parameters.iter().any(|parameter| form.at(parameter.name).problem_within().is_some());
        html! {
            <Fold title={names::study(&form.page, Study::Of(mechanism))} is_needed={has_problem || form.page.run.studies.contains(&Study::Of(mechanism))}>
                <div class="form-grid">{for mechanism.parameters.iter().map(|parameter| input(form, parameter))}</div>
            </Fold>
        }
    };
    MECHANISMS.iter().filter(|&&mechanism| !is_live || *mechanism != TIMING).map(fold).collect()
}

fn input(form: &Form, parameter: &Parameter) -> Html {
    let (kind, suffix) = match parameter.scale {
        Scale::Choice(choices) => (Kind::Choice(choices), None),
        Scale::Number { unit: Unit::Millis, .. } => (Kind::Number, Some("ms")),
        Scale::Number { unit: Unit::Micros, .. } => (Kind::Number, Some("µs")),
        Scale::Number { unit: Unit::Part, .. } => (Kind::Number, Some("0–1")),
        Scale::Number { .. } => (Kind::Number, None),
    };
    let field = Field::common(parameter.name, parameter.label, kind, parameter.default);
    html!(<Input key={field.key} form={form.at(field.key)} {field} suffix={suffix.map(str::to_owned)} />)
}
