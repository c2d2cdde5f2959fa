//! Totals are complete: a run ends only when nothing can change, and every result covers every application.
//!
//! `SEED` and `ROUNDS` choose other scenarios.

mod common;

use common::command::{folder_with, yarnscope};
use common::seeded::seeds;
use fastrand::Rng;
use serde_json::{Value, json};
use yarnscope::File;
use yarnscope::engine::model::Time;
use yarnscope::engine::sim::{EndCause, Simulation};
use yarnscope::engine::trace::Detail;
use yarnscope::explain::History;
use yarnscope::explain::compare::{Metric, Metrics, app_rows, overall_rows};
use yarnscope::files::export::Results;

const ENDLESS: i64 = 999_999_999_999;

/// A recorded scenario or an example with no `until`, and often with endless tasks, slow timers or a late application.
fn scenario(seed: u64) -> Value {
    let mut rng = Rng::with_seed(seed);
    let sources = if rng.u8(..5) == 0 { common::examples() } else { common::recorded("generated") };
    let mut json = common::json(&sources[rng.usize(..sources.len())]);
    json.as_object_mut().unwrap().remove("until");
    if json["nodes"].to_string().len() < 200 && json["models"].to_string().contains("cost") {
        // The examples of scheduling load are too large to run for hours.
        return scenario(rng.u64(..));
    }
    let endless = [0.0, 0.3, 1.0][rng.usize(..3)];
    vary(&mut json, endless, &mut rng);
    if let Some(last) = json["apps"].as_array_mut().and_then(|apps| apps.last_mut()).filter(|_| rng.u8(..8) == 0) {
        last["at"] = 4_000_000.into();
    }
    json
}

fn vary(value: &mut Value, endless: f64, rng: &mut Rng) {
    const TIMERS: [&str; 6] = ["Timeout", "BeforeKill", "before_kill", "monitoring_interval", "interval-ms", "startup"];
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| vary(item, endless, rng)),
        Value::Object(fields) => {
            for (name, field) in fields {
                let number = field.as_i64().or_else(|| field.as_str()?.parse().ok());
                match number {
                    _ if name == "duration" && rng.f64() < endless => *field = ENDLESS.into(),
                    Some(time @ 1..) if TIMERS.iter().any(|timer| name.ends_with(timer)) && rng.u8(..4) == 0 => {
                        *field = (time * rng.i64(2..40)).into();
                    }
                    _ => vary(field, endless, rng),
                }
            }
        }
        _ => {}
    }
}

fn start(json: &Value) -> Option<Simulation> {
    Simulation::new(common::document(json.clone()).scenario().ok()?).ok()
}

fn names(run: &Simulation) -> Vec<String> {
    run.scenario().apps.iter().map(|app| app.name.to_string()).collect()
}

#[test]
fn running_on_far_beyond_the_end_brings_no_further_decision() {
    let mut stopped_early = 0;
    for seed in seeds(120) {
        let json = scenario(seed);
        let Some(run) = start(&json) else { continue };
        let mut silent = run.clone();
        while silent.advance(Detail::Silent).is_some() {}
        let (end, mut last_time) = (silent.end().unwrap(), Time::ZERO);
        let log = run.decisions(|run| last_time = run.now());
        assert_eq!(last_time, silent.now(), "SEED={seed}: recording has moved the end");
        match end.cause {
            EndCause::Finished => assert_eq!(end.unfinished, 0, "SEED={seed}"),
            EndCause::Until(_) | EndCause::AwaitsChoice(_) => panic!("SEED={seed} cannot end as {end:?}"),
            EndCause::NoProgress { since } => assert!((last_time - since).seconds() >= 3600.0, "SEED={seed}"),
            EndCause::Stuck { .. } | EndCause::YearLimit { .. } => {
                let longer = common::with(json, "until", json!(2 * last_time.millis() + 3_600_000));
                let whole = start(&longer).unwrap().decisions(|_| ());
                let next = whole.strip_prefix(&log).map(|rest| rest.lines().next());
                assert_eq!(next, Some(None), "SEED={seed} ends at {last_time:?} as {end:?}");
                stopped_early += 1;
            }
        }
    }
    assert!(stopped_early > 0 || std::env::var("ROUNDS").is_ok());
}

/// The same scenarios, most of them cut at some moment.
fn cut_scenario(seed: u64) -> Value {
    let mut rng = Rng::with_seed(seed);
    let until = [0, rng.i64(1..20_000), rng.i64(0..200_000)][rng.usize(..3)];
    if rng.u8(..4) == 0 { scenario(seed) } else { common::with(scenario(seed), "until", json!(until)) }
}

#[test]
fn every_application_is_in_every_table_and_export() {
    for seed in seeds(60) {
        let json = cut_scenario(seed);
        let Some(run) = start(&json) else { continue };
        let (names, scenario) = (names(&run), run.scenario().clone());
        let history = History::of(run, |_| ());
        let (metrics, end) = (Metrics::of(&history), history.run_end.unwrap());
        assert_eq!((end.apps, end.unfinished), (names.len(), metrics.unfinished()), "SEED={seed}");
        assert_eq!(history.warning().is_some(), end.unfinished > 0, "SEED={seed}");

        let rows = app_rows(&[&metrics]);
        let listed: Vec<&str> = rows.iter().filter(|(_, rows)| !rows.is_empty()).map(|(name, _)| &**name).collect();
        assert_eq!(listed, names, "SEED={seed}");
        let mean = overall_rows(&[&metrics]).into_iter().find(|row| row.metric == Metric::MeanFinish);
        assert!(end.unfinished == 0 || mean.unwrap().cells[0].amount.is_none(), "SEED={seed}");

        assert_eq!(Results::new(&scenario, &history).apps_csv().lines().count(), 1 + names.len(), "SEED={seed}");
        let results = yarnscope::results(&File::new("scenario.json", &json.to_string()), &[]).unwrap();
        let results: Value = serde_json::from_str(&results).unwrap();
        let listed: Vec<&str> =
            results["apps"].as_array().unwrap().iter().map(|app| app["app"].as_str().unwrap()).collect();
        assert_eq!(listed, names, "SEED={seed}");
        assert_eq!(results["end"] == "finished", end.unfinished == 0, "SEED={seed}");
        assert!(end.unfinished == 0 || results["overall"]["mean_elapsed_ms"].is_null(), "SEED={seed}");
    }
}

#[test]
fn the_command_line_lists_every_application_and_says_when_a_run_is_incomplete() {
    for seed in seeds(12).take(40) {
        let json = cut_scenario(seed);
        let Some(run) = start(&json) else { continue };
        let names = names(&run);
        let is_incomplete = History::of(run, |_| ()).warning().is_some();
        let folder = folder_with("totals-commands", &[("a.json", json.to_string())]);
        for (command, lists_apps) in [
            ("run a.json", true),
            ("compare a.json a.json", true),
            ("export a.json --format csv", true),
            ("export a.json --format containers-csv", false),
            ("run a.json --decisions", false),
            ("why a.json", false),
        ] {
            let (status, output, error) = yarnscope(&folder, &command.split(' ').collect::<Vec<_>>());
            assert_eq!(status, 0, "SEED={seed} {command}: {error}");
            let is_listed = |name: &&String| output.lines().any(|line| line.split([' ', ',']).next() == Some(name));
            let missing: Vec<&String> = names.iter().filter(|name| lists_apps && !is_listed(name)).collect();
            assert!(missing.is_empty(), "SEED={seed} {command}: {missing:?}");
            let said = output + &error;
            let warns = said.contains("Unfinished applications:") || said.contains("application is unfinished");
            assert_eq!(warns, is_incomplete, "SEED={seed} {command}");
        }
    }
}

/// Jain's index by its definition, from the whole state after every event.
fn fairness_by_definition(mut run: Simulation) -> Option<f64> {
    let (mut sum, mut seconds) = (0.0, 0.0);
    while run.advance(Detail::Silent).is_some() {
        let lasts = run.next().map_or(0.0, |(time, _)| (time - run.now()).seconds());
        let demands = run.demands().map(|(_, _, used, pending)| (used.memory() as f64, pending.memory() as f64));
        let rivals: Vec<(f64, f64)> = demands.filter(|(used, pending)| used + pending > 0.0).collect();
        let equal_share = run.total().memory() as f64 / rivals.len() as f64;
        let parts = || rivals.iter().map(|(used, pending)| (used / (used + pending).min(equal_share)).min(1.0));
        let is_contest = rivals.len() > 1 && rivals.iter().any(|(_, pending)| *pending > 0.0) && equal_share > 0.0;
        if is_contest && parts().any(|part| part > 0.0) {
            let squares: f64 = parts().map(|part| part * part).sum();
            sum += lasts * parts().sum::<f64>().powi(2) / (rivals.len() as f64 * squares);
            seconds += lasts;
        }
    }
    (seconds > 0.0).then(|| sum / seconds)
}

#[test]
fn fairness_equals_its_definition() {
    for seed in seeds(60) {
        let Some(run) = start(&common::with(scenario(seed), "until", json!(200_000))) else { continue };
        let measured = Metrics::of(&History::of(run.clone(), |_| ())).fairness.unwrap_or(-1.0);
        let defined = fairness_by_definition(run).unwrap_or(-1.0);
        assert!((measured - defined).abs() < 1e-9, "SEED={seed}: {measured}, but by definition {defined}");
    }
}

#[test]
fn a_later_job_that_runs_alone_leaves_fairness_as_it_is() {
    let mut json = common::json(&common::path("tests/faults/sampled-fairness.json"));
    let with_it = common::models::metrics(&json).fairness;
    json["apps"].as_array_mut().unwrap().pop();
    assert!(with_it.is_some());
    assert_eq!(with_it, common::models::metrics(&json).fairness);
}

#[test]
fn an_imported_sheet_on_a_small_queue_is_run_to_its_end() {
    let files = ["capacity-scheduler.xml", "jobs.csv"];
    let files = files.map(|name| common::read(&common::path("tests/faults/small-queue").join(name)));
    let metrics = common::models::metrics(&yarnscope::files::open(&files).unwrap().document.json());
    assert!(metrics.is_complete());
    assert_eq!(metrics.mean_finish.map(f64::round), Some(30_369.0));
}

#[test]
fn control_characters_in_names_stay_text() {
    let name = "a\u{1b}[2J\u{9b}\u{7f}\u{202e}\nb";
    let app = json!({"name": name, "user": name, "stages": {"duration": 1000}});
    let scenario = json!({"title": name, "nodes": {"name": name}, "apps": app});
    let folder = folder_with("totals-names", &[("a.json", scenario.to_string())]);
    for command in [
        "run a.json",
        "run a.json --decisions",
        "compare a.json",
        "export a.json --format csv",
        "export a.json --format containers-csv",
        "export a.json --format json",
        "export a.json --format scenario",
    ] {
        let (status, output, error) = yarnscope(&folder, &command.split(' ').collect::<Vec<_>>());
        assert_eq!(status, 0, "{command}: {error}");
        assert!(!(output.clone() + &error).contains(['\u{1b}', '\u{9b}', '\u{7f}', '\u{202e}']), "{command}");
        match serde_json::from_str::<Value>(&output) {
            Ok(json) => assert!(json["apps"][0]["app"] == name || json["title"] == name, "{command}"),
            Err(_) => assert!(output.contains(r"a\u{1b}[2J\u{9b}\u{7f}\u{202e}\nb"), "{command}: {output}"),
        }
    }
}
