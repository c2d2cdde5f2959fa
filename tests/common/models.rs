//! Reading a run that uses models.

use serde_json::Value;
use yarnscope::engine::trace::models::ModelStep;
use yarnscope::engine::trace::{Detail, Step};
use yarnscope::explain::History;
use yarnscope::explain::compare::Metrics;

/// Every step that decides something, with its time in milliseconds.
pub fn steps(scenario: &Value) -> Vec<(i64, Step)> {
    let (mut run, mut all) = (super::start(&super::document(scenario.clone())), Vec::new());
    while run.advance(Detail::Decisions).is_some() {
        all.extend(run.steps().iter().map(|step| (run.now().millis(), step.clone())));
    }
    all
}

/// What `pick` makes of the models' steps.
pub fn picked<T>(scenario: &Value, pick: impl Fn(ModelStep) -> Option<T>) -> Vec<(i64, T)> {
    let of_model = |(time, step)| if let Step::Model(step) = step { Some((time, pick(step)?)) } else { None };
    steps(scenario).into_iter().filter_map(of_model).collect()
}

pub fn metrics(scenario: &Value) -> Metrics {
    Metrics::of(&History::of(super::start(&super::document(scenario.clone())), |_| ()))
}

/// When each application's last task was reported done, in whole seconds.
pub fn last_reports(scenario: &Value) -> Vec<i64> {
    let history = History::of(super::start(&super::document(scenario.clone())), |_| ());
    let ends = |app| history.containers.iter().filter(move |one| one.id.app == app).filter_map(|one| one.ended);
    history.apps.iter().map(|app| ends(app.id).map(|(time, _)| time.millis() / 1000).max().unwrap()).collect()
}
