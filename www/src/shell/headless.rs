//! The engine with no page, for `www/js/engine.ts`. Nothing here touches a window, so it runs in Node.

use js_sys::Reflect;
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;
use yarnscope::engine::sim::{RunEnd, Simulation};
use yarnscope::engine::trace::{DecisionLog, Detail};
use yarnscope::explain::compare::{AppMetrics, Metrics};
use yarnscope::explain::{History, Language, Narrator, is_told, sentence};
use yarnscope::{File, files};

use crate::assets::locale_paths;

#[derive(Serialize)]
pub struct Step {
    pub step: Option<usize>,
    pub time: i64,
    pub sentence: String,
    pub decision: Option<String>,
}

impl Step {
    /// What one step of the last piece of work puts in the decision log.
    pub fn decision(run: &Simulation, step: usize) -> Option<String> {
        let mut log = DecisionLog::default();
        log.add(run.now(), run.steps().get(step..=step)?, run.names());
        Some(log.finish(run.names()).trim_end().to_owned()).filter(|lines| !lines.is_empty())
    }
}

#[wasm_bindgen]
pub struct Headless {
    run: Simulation,
    narrator: Narrator,
    told: usize,
}

#[wasm_bindgen]
impl Headless {
    /// `configs` are pairs of a name and a text. `assets` has the files under `static/` by path.
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str, configs: JsValue, language: &str, assets: &JsValue) -> Result<Self, JsError> {
        let language = Language::nearest(language);
        let source = |path: String| Reflect::get(assets, &path.into()).ok()?.as_string();
        let narrator = Narrator::new(language, locale_paths(language).into_iter().filter_map(source));
        let configs: Vec<(String, String)> = serde_wasm_bindgen::from_value(configs)?;
        let configs: Vec<File> = configs.iter().map(|(name, text)| File::new(name, text)).collect();
        let run = files::load(&File::new("scenario", scenario), &configs);
        Ok(Self { run: run.map_err(|problem| JsError::new(&narrator.problem(&problem)))?, narrator, told: 0 })
    }

    pub fn decisions(self) -> String {
        self.run.decisions(|_| ())
    }

    pub fn metrics(self) -> Result<JsValue, JsError> {
        let all = Metrics::of(&History::of(self.run, |_| ())).without_partial_times();
        let millis = |seconds: Option<f64>| seconds.map(|seconds| (seconds * 1000.0).round());
        let app = |app: &AppMetrics| {
            let outcome = app.outcome.name();
            json!({"name": &*app.name, "outcome": outcome, "wait": millis(app.wait), "finish": millis(app.finish)})
        };
        let warning = all.end.and_then(RunEnd::warning).map(|warning| self.narrator.say(&warning));
        plain(&json!({
            "end": all.end.map(|end| end.cause.name()), "warning": warning, "unfinished": all.unfinished(),
            "succeeded": all.succeeded, "meanWait": millis(all.mean_wait), "longestWait": millis(all.longest_wait),
            "meanFinish": millis(all.mean_finish), "lastFinish": millis(all.last_finish),
            "utilisation": all.utilisation, "apps": all.apps.iter().map(app).collect::<Vec<_>>(),
        }))
    }

    /// The steps of the next piece of work, or null at the end of the run.
    pub fn advance(&mut self) -> Result<JsValue, JsError> {
        if self.run.advance(Detail::Everything).is_none() {
            return Ok(JsValue::NULL);
        }
        let run = &self.run;
        let step = |(index, number)| Step {
            step: Some(number),
            time: run.now().millis(),
            sentence: self.narrator.say(&sentence(run, index)),
            decision: Step::decision(run, index),
        };
        let told = (0..run.steps().len()).filter(|&index| is_told(run, index));
        let steps: Vec<Step> = told.zip(self.told + 1..).map(step).collect();
        self.told += steps.len();
        plain(&steps)
    }
}

/// Objects and nulls, as JSON has them, so that it can be posted and stored.
pub fn plain(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
