//! The soft and the hard deadline scheduler, against cases worked out on paper and on seeded workloads.

mod common;

use common::models::{metrics, picked, steps};
use serde_json::{Value, json};
use yarnscope::engine::model::{AppId, Time};
use yarnscope::engine::trace::SortKey;
use yarnscope::engine::trace::models::{ModelReason, ModelStep, StagePlan, Urgency};
use yarnscope::engine::trace::{Reason, Step};
use yarnscope::explain::compare::Deadlines;

/// Tasks of 10 s on one node with room for four. Each application is `(at, tasks, deadline)`.
fn scenario(scheduler: &str, apps: &[(i64, u32, i64)]) -> Value {
    let app = |(index, (at, count, deadline))| json!({"name": format!("job{index}"), "at": at, "deadline": deadline, "am": null, "stages": [[{"count": count, "duration": 10_000}]]});
    json!({"scheduler": scheduler, "nodes": [{"memory": 4096}], "apps": apps.iter().copied().enumerate().map(app).collect::<Vec<_>>()})
}

fn urgencies_at(scenario: Value, millis: i64) -> Vec<(AppId, Urgency)> {
    let urgency = |(app, key)| if let SortKey::Urgency(urgency) = key { Some((app, urgency)) } else { None };
    common::frame_at(&common::document(scenario), millis).after.app_keys().into_iter().filter_map(urgency).collect()
}

#[test]
fn need_is_work_left_over_time_left_less_what_is_held() {
    // Two tasks each are allocated at 1 s and reported at 12 s, which leaves 8 × 11 s of work.
    // job0 then needs 88 / 50 = 1.76 containers and job1 88 / 22 = 4, so job1 gets three of the four.
    let scenario = scenario("deadline", &[(100, 10, 61_900), (100, 10, 33_900)]);
    let unknown = Urgency::Unknown { held: 2 };
    assert_eq!(urgencies_at(scenario.clone(), 5000), [(AppId(0), unknown), (AppId(1), unknown)]);
    let need = |left, held| Urgency::Need { work: Time::from_millis(88_000), left: Time::from_millis(left), held };
    let found = urgencies_at(scenario, 12_000);
    assert_eq!(found, [(AppId(1), need(22_000, 3)), (AppId(0), need(50_000, 1))]);
    assert_eq!(found[0].1.need(), Some(1.0));
}

#[test]
fn the_overdue_go_first_then_the_unknown_and_a_job_can_be_late() {
    let scenario = scenario("deadline", &[(100, 20, 500_000), (100, 20, 13_900), (14_500, 4, 500_000)]);
    let order: Vec<usize> = urgencies_at(scenario.clone(), 15_000).iter().map(|(app, _)| app.0).collect();
    assert_eq!(order, [1, 2, 0]);
    assert_eq!(metrics(&scenario).deadlines, Some(Deadlines { on_time: 2, late: 1, refused: 0 }));
}

fn promises(scenario: &Value) -> Vec<(Vec<StagePlan>, i64, i64)> {
    let promise = |step| match step {
        ModelStep::Promised { stages, start, finish, .. } => Some((stages, start.millis(), finish.millis())),
        _ => None,
    };
    picked(scenario, promise).into_iter().map(|(_, promise)| promise).collect()
}

fn refusals(scenario: &Value) -> Vec<(AppId, ModelReason)> {
    let refusal = |(_, step)| {
        if let Step::Rejected { app, reason: Reason::Model(why), .. } = step { Some((app, why)) } else { None }
    };
    steps(scenario).into_iter().filter_map(refusal).collect()
}

/// A wave is 10 s and a round trip of 2 s. The whole takes 3 s more.
#[test]
fn the_promise_is_the_fewest_containers_in_whole_waves() {
    let plan = |deadline| promises(&scenario("constraint", &[(0, 8, deadline)]));
    assert_eq!(plan(51_000), [(vec![StagePlan { containers: 2, waves: 4 }], 0, 51_000)]);
    assert_eq!(plan(50_999), [(vec![StagePlan { containers: 3, waves: 3 }], 0, 39_000)]);
    let too_tight =
        ModelReason::TooTight { allowed: Time::from_millis(26_999), earliest: Some(Time::from_millis(27_000)) };
    assert_eq!(refusals(&scenario("constraint", &[(0, 8, 26_999)])), [(AppId(0), too_tight)]);
}

#[test]
fn a_refusal_names_the_earliest_deadline_that_would_do() {
    // The first holds three until 38 s. With the one that is left, four tasks take 51 s; all four from 38 s take until 53.
    let with = |deadline| scenario("constraint", &[(0, 9, 39_000), (5000, 4, deadline)]);
    let refused = ModelReason::CannotPromise { needed: 2, free: 1, earliest: Some(Time::from_millis(48_000)) };
    assert_eq!(refusals(&with(30_000)), [(AppId(1), refused)]);
    assert_eq!(promises(&with(48_000))[1], (vec![StagePlan { containers: 4, waves: 1 }], 38_000, 53_000));
}

fn workload(seed: u64) -> Value {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut at, nodes) = (0, json!([{"count": random.u32(1..5), "memory": 1024 * random.u32(3..8), "vcores": 16}]));
    let app = |index| {
        let mut stage = || json!([{"count": random.u32(1..14), "memory": 1024 * random.u32(1..3), "duration": random.u32(500..12_000)}]);
        let stages = [stage(), stage()];
        at += random.u32(..20_000);
        let (am, deadline) =
            (random.bool().then(|| json!({})), (random.u8(..6) > 0).then(|| random.u32(15_000..160_000)));
        json!({"name": format!("job{index}"), "at": at, "am": am, "deadline": deadline, "stages": stages[..random.usize(1..3)]})
    };
    json!({"scheduler": "constraint", "nodes": nodes, "apps": (0..7).map(app).collect::<Vec<_>>()})
}

#[test]
fn an_admitted_job_with_exact_estimates_is_never_late() {
    let (mut on_time, mut refused) = (0, 0);
    for seed in 0..200 {
        let counts = metrics(&workload(seed)).deadlines.unwrap();
        assert_eq!(counts.late, 0, "seed {seed}: {}", workload(seed));
        (on_time, refused) = (on_time + counts.on_time, refused + counts.refused);
    }
    assert!(on_time > 200 && refused > 200, "{on_time} on time and {refused} refused");
}

#[test]
fn the_earliest_deadline_is_accepted_and_a_millisecond_less_is_not() {
    let mut tried = 0;
    for mut scenario in (0..60).map(workload) {
        let Some((app, Some(earliest))) = refusals(&scenario).first().map(|(app, why)| (*app, why.earliest())) else {
            continue;
        };
        for (less, is_refused) in [(0, false), (1, true)] {
            scenario["apps"][app.0]["deadline"] = (earliest.millis() - less).into();
            assert_eq!(refusals(&scenario).iter().any(|(other, _)| *other == app), is_refused, "{scenario}");
        }
        tried += 1;
    }
    assert!(tried > 30, "only {tried}");
}

#[test]
fn a_wrong_estimate_breaks_the_promise() {
    let mut scenario = scenario("constraint", &[(0, 8, 30_000)]);
    scenario["apps"][0]["stages"][0][0]["estimate"] = 1000.into();
    assert_eq!(metrics(&scenario).deadlines, Some(Deadlines { on_time: 0, late: 1, refused: 0 }));
}
