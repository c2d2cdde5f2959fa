//! Locality, failures and isolation, against cases worked out on paper.
//!
//! An application that comes at 0.1 s asks at once, is served at the heartbeat of 1 s, and starts its tasks at 1.1 s.

mod common;

use common::models::{last_reports, metrics, picked, steps};
use serde_json::{Value, json};
use yarnscope::engine::model::Locality;
use yarnscope::engine::trace::Step;
use yarnscope::engine::trace::models::ModelStep;

fn app(name: &str, tasks: Value) -> Value {
    json!({"name": name, "at": 100, "am": null, "stages": [[tasks]]})
}

fn on_one_node(models: Value, apps: &[Value]) -> Value {
    json!({"scheduler": "fifo", "models": models, "nodes": [{"name": "only", "memory": 4096, "vcores": 2}], "apps": apps})
}

#[test]
fn the_am_picks_the_nearest_task_and_a_far_one_runs_slower() {
    let node = |name, rack, memory| json!({"name": name, "rack": rack, "memory": memory});
    let scenario = json!({
        "scheduler": "capacity",
        "models": {"rack-slowdown": 1.5, "remote-slowdown": 3},
        "settings": {
            "yarn.scheduler.capacity.node-locality-delay": 0,
            "yarn.scheduler.capacity.rack-locality-additional-delay": 0,
        },
        "nodes": [node("here", "/a", 3072), node("beside", "/a", 1024), node("away", "/b", 1024)],
        "events": [{"at": 0, "do": "blacklist", "app": "job", "add": ["beside", "away"]}],
        "apps": [app("job", json!({"count": 3, "duration": 10_000, "near": ["away", "beside", "here"]}))],
    });
    let started = steps(&scenario).into_iter().filter_map(|(time, step)| match step {
        Step::TaskStarted { task, near_data, ends, .. } => Some((task, near_data?, ends.millis() - time)),
        _ => None,
    });
    let expected = [(2, Locality::Node, 10_000), (1, Locality::Rack, 15_000), (0, Locality::Any, 30_000)];
    assert_eq!(started.collect::<Vec<_>>(), expected);
}

/// The good nodes are too small for the task until 30 s.
fn with_bad_node(models: Value) -> Value {
    json!({
        "scheduler": "fifo",
        "models": models,
        "nodes": [{"name": "bad", "memory": 2048, "failures": 1}, {"name": "good", "count": 3, "memory": 1024}],
        "events": [{"at": 30_000, "do": "resize-node", "node": "good1", "memory": 2048, "vcores": 8}],
        "apps": [app("job", json!({"memory": 2048, "duration": 4000}))],
    })
}

#[test]
fn a_node_is_blacklisted_at_its_third_failure_and_the_job_survives() {
    let scenario = with_bad_node(json!({}));
    // Each try fails halfway, is reported 0.9 s later, and the next starts 1.1 s after that.
    let faults = picked(&scenario, |step| matches!(step, ModelStep::Faulted { .. }).then_some(()));
    assert_eq!(faults, [(3100, ()), (7100, ()), (11_100, ())]);
    let blamed =
        picked(&scenario, |step| if let ModelStep::Blamed { is_barred, .. } = step { Some(is_barred) } else { None });
    assert_eq!(blamed, [(12_100, true)]);
    assert_eq!((metrics(&scenario).succeeded, metrics(&scenario).failed_tasks), (1, 3));
}

#[test]
fn without_a_blacklist_the_fourth_failure_ends_the_job() {
    let scenario = with_bad_node(json!({"blacklist": "off"}));
    let gave_up =
        picked(&scenario, |step| if let ModelStep::GaveUp { failures, .. } = step { Some(failures) } else { None });
    assert_eq!(gave_up, [(16_100, 4)]);
    assert_eq!(metrics(&scenario).succeeded, 0);
}

/// Each change that an AM makes to its blacklist: the host, and whether it is added.
fn blacklistings(scenario: &Value) -> Vec<(String, bool)> {
    let change = |(_, step)| match step {
        Step::Blacklisted { place, barred, .. } => Some((place.to_string(), barred)),
        _ => None,
    };
    steps(scenario).into_iter().filter_map(change).collect()
}

#[test]
fn one_bad_node_of_three_is_33_percent_so_the_blacklist_is_ignored() {
    let mut scenario = common::json(&common::path("tests/faults/three-nodes-one-bad.json"));
    assert_eq!(blacklistings(&scenario), []);
    assert_eq!(metrics(&scenario).succeeded, 0);

    scenario["nodes"].as_array_mut().unwrap().push(json!({"name": "n4", "memory": 3072}));
    assert_eq!(blacklistings(&scenario), [("n2".to_owned(), true)]);
    assert_eq!(metrics(&scenario).succeeded, 1);
}

#[test]
fn a_second_bad_node_of_six_empties_the_blacklist() {
    let mut scenario = with_bad_node(json!({"max-attempts": 8}));
    scenario["nodes"] = json!([{"name": "bad", "count": 2, "memory": 2048, "failures": 1}, {"name": "good", "count": 4, "memory": 1024}]);
    let changes = blacklistings(&scenario);
    let host = &changes[0].0;
    assert_eq!(changes, [(host.clone(), true), (host.clone(), false)]);
}

#[test]
fn the_blacklist_goes_and_comes_back_with_the_number_of_nodes() {
    let mut scenario = with_bad_node(json!({"max-attempts": 100}));
    scenario["until"] = 40_000.into();
    scenario["events"] = json!([
        {"at": 20_000, "do": "lose-node", "node": "good3"},
        {"at": 30_000, "do": "add-nodes", "nodes": [{"name": "spare", "memory": 1024}]},
    ]);
    let change = |(time, step)| if let Step::Blacklisted { barred, .. } = step { Some((time, barred)) } else { None };
    let changes: Vec<_> = steps(&scenario).into_iter().filter_map(change).collect();
    assert_eq!(changes, [(12_100, true), (20_100, false), (30_100, true)]);
}

#[test]
fn kills_for_memory_count_against_the_node() {
    let mut scenario = with_bad_node(json!({"memory-isolation": "cgroups"}));
    scenario["nodes"][0] = json!({"name": "sound", "memory": 2048});
    scenario["apps"][0]["stages"][0][0]["uses"] = json!([{"from": 1000, "memory": 3000}]);
    assert_eq!(blacklistings(&scenario), [("sound".to_owned(), true)]);
}

/// When a task of 1 GB and 20 s is killed, and with what exit code. Polls are at 3, 6, 9 s and so on.
fn kill(isolation: &str, uses: Value) -> Option<(i64, i32)> {
    let models = json!({"memory-isolation": isolation, "max-attempts": 1});
    let scenario = on_one_node(models, &[app("job", json!({"duration": 20_000, "uses": uses}))]);
    picked(&scenario, |step| if let ModelStep::Killed { breach, .. } = step { Some(breach.exit_code()) } else { None })
        .pop()
}

#[test]
fn the_monitor_kills_at_a_poll_and_spares_the_young() {
    assert_eq!(kill("polling", json!([{"memory": 1024}])), None);
    assert_eq!(kill("polling", json!([{"memory": 1025}])), Some((6000, -104)));
    assert_eq!(kill("polling", json!([{"memory": 2049}])), Some((3000, -104)));
    assert_eq!(kill("polling", json!([{"memory": 500}, {"from": 6000, "memory": 1100}])), Some((9000, -104)));
}

#[test]
fn virtual_memory_may_be_2_point_1_times_the_size() {
    assert_eq!(kill("polling", json!([{"memory": 500, "virtual": 2150}])), None);
    assert_eq!(kill("polling", json!([{"memory": 500, "virtual": 2151}])), Some((6000, -103)));
}

#[test]
fn a_spike_slips_between_polls_but_not_past_cgroups() {
    let spike = json!([{"memory": 500}, {"from": 5500, "memory": 3000}, {"from": 7000, "memory": 500}]);
    assert_eq!(kill("polling", spike.clone()), None);
    assert_eq!(kill("cgroups", spike), Some((6600, 137)));
}

#[test]
fn a_greedy_task_slows_its_neighbour_unless_cgroups_share_by_vcores() {
    let reports = |cpu| {
        let apps = [
            app("modest", json!({"duration": 10_000, "cores": 1})),
            app("greedy", json!({"duration": 12_000, "cores": 3})),
        ];
        last_reports(&on_one_node(json!({"cpu-isolation": cpu}), &apps))
    };
    // 4 cores are wanted of 2, so both go at half speed for 20 s. The last 2 s of greedy then take 3.
    assert_eq!(reports("none"), [22, 25]);
    // One core each for 10 s, in which greedy does 3.3 s of its work. The other 8.7 s take 13 on two cores.
    assert_eq!(reports("cgroups"), [12, 25]);
    // One core of the three that it wants, to the end: 36 s.
    assert_eq!(reports("strict"), [12, 38]);
}

#[test]
fn a_bad_model_setting_is_refused_with_its_place() {
    let refusal = |scenario: Value| {
        let file = yarnscope::File::new("run.json", &format!("{scenario:#}"));
        yarnscope::decisions(&file, &[]).unwrap_err().to_string()
    };
    let said = refusal(json!({"models": {"speculation": "eager"}}));
    assert_eq!(
        said,
        r#"run.json:3: The model setting "speculation" is "eager", but must be one of: none, classic, late."#
    );
    let said = refusal(json!({"nodes": [{"speed": 0}]}));
    assert_eq!(said, r#"run.json:4: The model setting "speed" is "0", but must be a number from 0.001 to 1000."#);
}
