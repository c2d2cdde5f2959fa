//! A step as scripts see it, on the page and in Node.

use serde_json::{Value, json};
use wasm_bindgen::JsValue;
use yarnscope::engine::sim::Simulation;
use yarnscope::engine::trace::DecisionLog;

/// The step at `index` of the run's last event. `www/js/public/types.d.ts` describes it for users.
pub fn step(run: &Simulation, index: usize, number: Option<usize>, millis: i64, sentence: String) -> Value {
    json!({"step": number, "time": millis, "sentence": sentence, "decision": decision(run, index)})
}

/// What the step puts in the decision log.
fn decision(run: &Simulation, index: usize) -> Option<String> {
    let mut log = DecisionLog::default();
    log.add(run.now(), run.steps().get(index..=index)?, run.names());
    Some(log.finish(run.names()).trim_end().to_owned()).filter(|lines| !lines.is_empty())
}

/// Plain objects and nulls, so that it can be posted and stored.
pub fn to_script(value: &Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).unwrap_or_default()
}
