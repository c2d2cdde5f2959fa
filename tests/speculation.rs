//! Classic and LATE, against a case worked out on paper and on seeded clusters.

mod common;

use common::models::{metrics, picked};
use serde_json::{Value, json};
use yarnscope::engine::model::AppId;
use yarnscope::engine::spec::TaskTraits;
use yarnscope::engine::trace::Detail;
use yarnscope::engine::trace::models::{Lag, ModelStep};

/// Four tasks of 100 s start at 2.1 s, one on each node. The last node takes 500 s.
fn one_slow_node(speculation: &str) -> Value {
    json!({
        "scheduler": "fifo",
        "models": {"speculation": speculation},
        "nodes": [{"name": "quick", "count": 3, "memory": 1024}, {"name": "slow", "memory": 1024, "speed": 0.2}],
        "apps": [{"name": "job", "at": 1100, "am": null, "stages": [[{"count": 4, "duration": 100_000}]]}],
    })
}

fn first_lag(speculation: &str) -> (i64, Lag) {
    picked(
        &one_slow_node(speculation),
        |step| if let ModelStep::Straggles { lag, .. } = step { Some(lag) } else { None },
    )[0]
}

fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn classic_holds_the_score_against_the_mean_after_a_minute() {
    let (62_100, Lag::Classic { score, mean, .. }) = first_lag("classic") else { panic!("{:?}", first_lag("classic")) };
    assert_close(score, 60.0 / 500.0);
    assert_close(mean, (3.0 * 0.6 + 0.12) / 4.0);
}

#[test]
fn late_works_out_the_rate_and_the_time_left() {
    let (62_100, Lag::Late { rate, threshold, left, .. }) = first_lag("late") else {
        panic!("{:?}", first_lag("late"))
    };
    assert_close(rate, 1.0 / 500.0);
    assert_close(threshold, 1.0 / 100.0);
    assert_eq!(left.millis(), 440_000);
}

#[test]
fn the_copy_wins_and_the_original_is_wasted() {
    for speculation in ["classic", "late"] {
        // A quick node comes free at 102.25 s, the copy runs from 103.1 to 203.1 s, and the AM hears at 204.1 s.
        let races = picked(&one_slow_node(speculation), |step| match step {
            ModelStep::RaceWon { by_copy, wasted, .. } => Some((by_copy, wasted.millis())),
            _ => None,
        });
        assert_eq!(races, [(204_100, (true, 202_000))], "{speculation}");
    }
    let without = metrics(&one_slow_node("none"));
    assert_eq!((without.copies, without.last_finish), (0, Some(503.1)));
}

#[test]
fn each_phase_of_a_reduce_counts_a_third() {
    let reduce = TaskTraits { phases: Some([0.8, 0.1, 0.1]), ..TaskTraits::default() };
    for (done, score) in [(0.0, 0.0), (0.4, 1.0 / 6.0), (0.8, 1.0 / 3.0), (0.95, 5.0 / 6.0), (1.0, 1.0)] {
        assert_close(reduce.score(done), score);
    }
}

#[test]
fn lates_cap_holds_for_all_applications_together() {
    let most_copies = |cap: f64| {
        let job = |name| json!({"name": name, "am": null, "stages": [[{"count": 4, "duration": 100_000}]]});
        // Each job has one task on a slow node.
        let document = common::document(json!({
            "scheduler": "fifo",
            "models": {"speculation": "late", "speculative-cap": cap, "slow-node": 0},
            "nodes": [
                {"name": "a", "count": 3, "memory": 1024}, {"name": "slow-a", "memory": 1024, "speed": 0.2},
                {"name": "b", "count": 3, "memory": 1024}, {"name": "slow-b", "memory": 1024, "speed": 0.2},
            ],
            "apps": [job("first"), job("second")],
        }));
        let mut run = common::start(&document);
        let mut most = 0;
        while run.advance(Detail::Decisions).is_some() {
            let copies = |app| run.survey(AppId(app)).gauges.iter().filter(|gauge| gauge.is_copy).count();
            if run.now().millis() > 0 {
                most = most.max(copies(0) + copies(1));
            }
        }
        assert_eq!(metrics(&document.json()).copies, 2);
        most
    };
    // There are 8 slots.
    assert_eq!(most_copies(0.25), 2);
    assert_eq!(most_copies(0.125), 1);
}

#[test]
fn copies_never_pass_the_cap_and_no_task_has_two() {
    let mut reached_the_cap = 0;
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (count, percent) = (random.usize(3..9), random.usize(5..40));
        let node = |index| json!({"name": format!("n{index}"), "memory": 2048, "speed": ([0.1, 0.3, 0.8, 1.0, 1.0][random.usize(..5)])});
        let nodes: Vec<Value> = (0..count).map(node).collect();
        let durations = [(); 3].map(|()| random.u32(8000..30_000));
        let document = common::document(json!({
            "scheduler": (["fifo", "capacity", "fair"][seed as usize % 3]),
            "models": {"speculation": "late", "min-run-time": 5000, "speculative-cap": percent as f64 / 100.0, "slow-task": 0.6},
            "nodes": nodes,
            "apps": [{"name": "job", "stages": [[{"count": random.u32(4..30), "duration": durations}]]}],
        }));
        let (mut run, cap, mut most) = (common::start(&document), (2 * count * percent).div_ceil(100), 0);
        while run.advance(Detail::Decisions).is_some() {
            let gauges = run.survey(AppId(0)).gauges;
            let attempts = || gauges.chunk_by(|a, b| a.attempt.task == b.attempt.task).map(<[_]>::len);
            assert!(attempts().all(|count| count <= 2), "seed {seed}");
            most = most.max(attempts().filter(|&count| count == 2).count());
        }
        assert!(most <= cap, "seed {seed}: {most} copies, and a cap of {cap}");
        assert_eq!(metrics(&document.json()).succeeded, 1, "seed {seed}");
        reached_the_cap += usize::from(most == cap);
    }
    assert!(reached_the_cap >= 15, "only {reached_the_cap} runs tried the cap");
}
