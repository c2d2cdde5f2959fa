//! Small runs that each pin one rule of a scheduler.

use serde_json::Value;
use yarnscope::engine::config::{Problem, Settings};
use yarnscope::engine::sim::Simulation;
use yarnscope::engine::trace::{Detail, Step};
use yarnscope::scenario::file::{Json, ScenarioFile};

/// Lays fields on top of a scenario. `capacity` and `fair` hold that scheduler's own properties, and `preemption`
/// those of Capacity's monitor, which it also turns on.
pub fn start(mut scenario: Value, fields: Value, base: &Settings) -> Result<Simulation, Problem> {
    for (name, value) in fields.as_object().unwrap() {
        let prefix = match name.as_str() {
            "settings" => "",
            "capacity" => "yarn.scheduler.capacity.",
            "fair" => "yarn.scheduler.fair.",
            "preemption" => {
                scenario["settings"]["yarn.resourcemanager.scheduler.monitor.enable"] = true.into();
                "yarn.resourcemanager.monitor.capacity.preemption."
            }
            _ => {
                scenario[name] = value.clone();
                continue;
            }
        };
        for (key, value) in value.as_object().unwrap() {
            scenario["settings"][format!("{prefix}{key}")] = value.clone();
        }
    }
    Simulation::new(ScenarioFile::from_json(&scenario)?.check(base)?.into())
}

/// The lines of the decision log that contain the text.
pub fn lines(run: &Simulation, text: &str) -> Vec<String> {
    run.clone().decisions(|_| ()).lines().filter(|line| line.contains(text)).map(str::to_owned).collect()
}

pub fn steps(run: &Simulation, detail: Detail) -> Vec<Step> {
    let (mut run, mut steps) = (run.clone(), Vec::new());
    while run.advance(detail).is_some() {
        run.check_invariants().unwrap();
        steps.extend_from_slice(run.steps());
    }
    steps
}

pub fn warnings(run: &Simulation) -> Vec<&'static str> {
    run.all_warnings().iter().map(|warning| warning.message.stable_id()).collect()
}

/// The file that uses it has to have a function `reasons`, which gives its own scheduler's.
#[macro_export]
macro_rules! assert_reason {
    ($run:expr, $pattern:pat $(if $guard:expr)?) => {
        assert!(reasons(&$run).iter().any(|reason| matches!(*reason, $pattern $(if $guard)?)), "{:?}", reasons(&$run))
    };
}
