//! The scheduler as the bottleneck: cases worked out on paper, and what holds in runs that seeds make.

mod common;

use common::command::yarnscope;
use common::models::metrics;
use common::with;
use fastrand::Rng;
use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::model::{AppId, Time};
use yarnscope::engine::scheduler::Threads;
use yarnscope::engine::sim::Position;
use yarnscope::engine::trace::work::WorkStep;
use yarnscope::engine::trace::{Detail, SortKey, Step};
use yarnscope::explain::compare::{Metric, Metrics, headline};
use yarnscope::explain::load::{Design, Experiment, NODES, Reading, Size};
use yarnscope::explain::why::{Answer, Fact, Topic, Trials, render};
use yarnscope::explain::{Goal, Language, opening, sentence};
use yarnscope::scenario::{Document, Study};

fn millis(millis: i64) -> Time {
    Time::from_millis(millis)
}

/// Unmanaged applications that each want many long tasks, given as `name in queue`.
fn scenario(scheduler: &str, models: Value, nodes: u32, apps: &[&str], until: i64) -> Value {
    let app = |text: &&str| {
        let (name, queue) = text.split_once(" in ").unwrap();
        json!({"name": name, "queue": format!("root.{queue}"), "am": null, "stages": [[{"count": 50, "duration": 600_000}]]})
    };
    let apps: Vec<Value> = apps.iter().map(app).collect();
    json!({"scheduler": scheduler, "models": models, "nodes": [{"count": nodes}], "apps": apps, "until": until})
}

/// `TIME APP NODE` for each allocation.
fn allocations(scenario: &Value) -> Vec<String> {
    let allocation = |line: &str| match line.split([' ', '#']).collect::<Vec<_>>()[..] {
        [time, "grant", app, _, node, ..] => Some(format!("{time} {app} {node}")),
        _ => None,
    };
    common::decisions(&common::document(scenario.clone())).lines().filter_map(allocation).collect()
}

/// The models' own steps, each with its time in milliseconds and its sentence.
fn steps(scenario: &Value) -> Vec<(i64, WorkStep, String)> {
    let (mut run, mut found) = (common::start(&common::document(scenario.clone())), Vec::new());
    let english = builtin::narrator(Language::English);
    while run.advance(Detail::Everything).is_some() {
        for (index, step) in run.steps().iter().enumerate() {
            if let Step::Work(step) = step {
                found.push((run.now().millis(), step.clone(), english.say(&sentence(&run, index))));
            }
        }
    }
    found
}

fn said_at(scenario: &Value, time: i64) -> Vec<String> {
    steps(scenario).into_iter().filter(|step| step.0 == time).map(|step| step.2).collect()
}

/// Root has one child, and `default` two applications: one comparison an allocation. Fair first sees demand at 500 ms.
fn two_apps(models: Value, nodes: u32, until: i64) -> Value {
    let scenario = scenario("fair", models, nodes, &["a in default", "b in default"], until);
    with(scenario, "settings", json!({"yarn.scheduler.fair.user-as-default-queue": false}))
}

#[test]
fn heartbeats_queue_behind_the_lock_and_those_sent_meanwhile_are_merged() {
    // Each allocation holds the lock for 300 + 100 ms, and heartbeats come every 250 ms. n3 comes at 1500 as the lock is
    // taken until 1700, and n4 at 1750. n2 has waited since 2250 when it is served at 3300, so that of 3250 is lost.
    let scenario = two_apps(json!({"comparison-cost": 300_000, "grant-cost": 100_000}), 4, 4600);
    let expected =
        ["500 a n3", "900 b n4", "1300 a n1", "1700 b n2", "2100 a n3", "2500 b n4", "2900 a n1", "3300 b n2"];
    assert_eq!(allocations(&scenario)[..8], expected);
    let queued = |time| said_at(&scenario, time).iter().any(|said| said.starts_with("The heartbeat of n2 has to wait"));
    assert_eq!([1250, 2250, 3250, 4250].map(queued), [true, true, false, true]);
    assert_eq!(
        said_at(&scenario, 1250),
        ["The heartbeat of n2 has to wait: n4 holds the lock, and 1 more is in line."]
    );
    assert_eq!(said_at(&scenario, 900), ["n4 keeps the lock for 400 ms, and 300 ms of that is sorting: 1 comparison."]);
}

#[test]
fn work_shorter_than_a_millisecond_adds_up() {
    // Eight nodes report at 0 ms, 0 ms, 1 ms, 1 ms and so on. Allocations of 700 µs start at 0, 0.7, 1.4, 2.1, 2.8, 3.5.
    let scenario = scenario("fifo", json!({"grant-cost": 700}), 8, &["a in default"], 3);
    let scenario = with(scenario, "nodes", json!([{"count": 8, "memory": 1024}]));
    let scenario = with(scenario, "settings", json!({"yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": 4}));
    assert_eq!(allocations(&scenario), ["0 a n1", "0 a n2", "1 a n3", "2 a n4", "2 a n5", "3 a n6"]);
}

#[test]
fn a_lost_node_leaves_the_line_without_holding_it_up() {
    let scenario = two_apps(json!({"comparison-cost": 300_000, "grant-cost": 100_000}), 4, 1800);
    let scenario = with(scenario, "events", json!([{"at": 1100, "do": "lose-node", "node": "n1"}]));
    assert_eq!(allocations(&scenario), ["500 a n3", "900 b n4", "1300 a n2", "1700 b n3"]);
}

#[test]
fn fair_sorts_again_for_each_allocation_of_a_heartbeat() {
    // Half of 8 GB is passed with the fifth container.
    let mut scenario = two_apps(json!({"comparison-cost": 1000}), 1, 1000);
    scenario["settings"]["yarn.scheduler.fair.assignmultiple"] = true.into();
    assert!(matches!(steps(&scenario)[..], [(1000, WorkStep::Charged { comparisons: 5, allocations: 5, .. }, _)]));
    assert_eq!(allocations(&scenario), ["1000 a n1", "1000 b n1", "1000 a n1", "1000 b n1", "1000 a n1"]);
}

#[test]
fn a_stale_order_gives_the_whole_heartbeat_to_whoever_was_first() {
    let mut scenario = two_apps(json!({"comparison-cost": 1000, "sorting": "background"}), 1, 2000);
    scenario["settings"]["yarn.scheduler.fair.assignmultiple"] = true.into();
    assert_eq!(allocations(&scenario), [vec!["1000 a n1"; 5], vec!["2000 b n1"; 2]].concat());
    let said = said_at(&scenario, 1000);
    assert_eq!(said[0], "The heartbeat sorts nothing. It reads the published order, which is 1 ms old.");
    assert_eq!(said[1], "The order is stale: by now b is at 0 and a at 1, yet a goes first.");
    // Only the first of a's five was its due. Both of b's were.
    assert_eq!(metrics(&scenario).effort.out_of_turn, 4.0 / 7.0);
}

#[test]
fn with_the_background_sort_heartbeats_pay_only_for_allocations() {
    // A pass takes 300 ms: copies at 1, 301, 601, 901, 1201 and 1501, each published 300 ms later. In them a and b
    // hold 0:0, 0:0, 1:0, 2:0, 2:1 and 2:3, so b is served from 1000 until the last of these is read at 2000.
    let scenario =
        two_apps(json!({"comparison-cost": 300_000, "grant-cost": 100_000, "sorting": "background"}), 4, 2000);
    let expected = ["500 a n3", "750 a n4", "1000 b n1", "1250 b n2", "1500 b n3", "1750 b n4", "2000 a n1"];
    assert_eq!(allocations(&scenario), expected);
    let age = |(_, step, _)| if let WorkStep::OrderRead { age, .. } = step { Some(age.millis()) } else { None };
    assert_eq!(steps(&scenario).into_iter().filter_map(age).collect::<Vec<_>>(), [499, 449, 399, 349, 599, 549, 499]);
}

#[test]
fn the_walk_is_in_post_order_and_subtrees_share_the_pool() {
    // x and y take one comparison each, and so does p. Root has `default` and p: one more.
    let stops = |threads: u32| {
        let models = json!({"comparison-cost": 10_000, "sorting": "background", "sort-threads": threads});
        let scenario = scenario("fair", models, 1, &["a in p.x", "b in p.x", "c in p.y", "d in p.y"], 1);
        let mut run = common::start(&common::document(scenario));
        while run.advance(Detail::Everything).is_some() && run.now() == Time::ZERO {}
        let stop = |step: &Step| match step {
            Step::Work(WorkStep::CopySorted { queue, after, .. }) => {
                Some(format!("{} {}", run.names().queue(*queue), after.millis()))
            }
            _ => None,
        };
        run.steps().iter().filter_map(stop).collect::<Vec<_>>()
    };
    assert_eq!(stops(1), ["p.x 10", "p.y 20", "p 30", "root 40"]);
    assert_eq!(stops(2), ["p.x 10", "p.y 10", "p 20", "root 30"]);
}

#[test]
fn a_newcomer_waits_for_the_next_order_and_limits_are_checked_live() {
    let mut scenario = two_apps(json!({"sorting": "background", "sort-period": 3000}), 1, 9000);
    scenario["apps"][0]["stages"][0][0]["count"] = 4.into();
    scenario["apps"][1]["at"] = 3100.into();
    scenario["queues"] = json!({"root.default": {"maxResources": "6144 mb, 8 vcores"}});
    let expected = ["1000 a n1", "2000 a n1", "3000 a n1", "4000 a n1", "6000 b n1", "7000 b n1"];
    assert_eq!(allocations(&scenario), expected);
    assert!(why(&scenario, 1, 3900).contains("it came after the published order was copied"));
}

/// Two queues: one comparison a look.
fn proposers(threads: u32, memory: u32, until: i64) -> Value {
    let models =
        json!({"comparison-cost": 100_000, "grant-cost": 10_000, "placing": "async", "async-threads": threads});
    let queue = json!({"capacity": 50, "user-limit-factor": 10, "maximum-am-resource-percent": 1});
    let scenario = scenario("capacity", models, 1, &["a in x", "b in y"], until);
    with(with(scenario, "queues", json!({"root.x": queue, "root.y": queue})), "nodes", json!([{"memory": memory}]))
}

#[test]
fn the_committer_commits_the_first_of_two_proposals_for_one_space_and_refuses_the_second() {
    // Both threads wake at 5 ms and are done at 105. They look again at 110, when the node is full.
    let scenario = proposers(2, 1024, 500);
    assert_eq!(allocations(&scenario), ["105 a n"]);
    assert_eq!(said_at(&scenario, 5).iter().filter(|said| said.ends_with("proposes 1 GB on n for a.")).count(), 2);
    let refusal = said_at(&scenario, 115).pop().unwrap();
    assert_eq!(
        refusal,
        "The committer refuses the proposal of thread 2: thread 1 has just won that memory on n, for a."
    );
}

#[test]
fn threads_that_look_at_once_choose_alike() {
    // One thread sorts for 100 ms and sleeps for 5. Two see the same usage, so each queue gets two in a row.
    assert_eq!(allocations(&proposers(1, 8192, 430)), ["105 a n", "210 b n", "315 a n", "420 b n"]);
    assert_eq!(allocations(&proposers(2, 8192, 220)), ["105 a n", "115 a n", "210 b n", "220 b n"]);
    // Only a's second is out of turn: b is behind for both of its own.
    assert_eq!(metrics(&proposers(2, 8192, 220)).effort.out_of_turn, 0.25);
}

#[test]
fn the_committer_refuses_a_container_that_is_no_longer_wanted() {
    let mut scenario = proposers(2, 8192, 120);
    scenario["apps"][0]["stages"][0][0]["count"] = 1.into();
    assert_eq!(said_at(&scenario, 115)[1], "The committer refuses n to a: it no longer asks for that container.");
    let killed = with(proposers(1, 8192, 120), "events", json!([{"at": 50, "do": "kill", "app": "a"}]));
    // The refusal at 105 ms takes the committer 10 ms. By then b alone asks, so its proposal needed no comparison.
    assert_eq!(allocations(&killed), ["115 b n"]);
}

#[test]
fn threads_stop_proposing_while_the_backlog_is_full() {
    let mut scenario = proposers(3, 65536, 3000);
    scenario["models"] = json!({"grant-cost": 100_000, "placing": "async", "async-threads": 3, "async-backlog": 4});
    let (mut run, mut longest) = (common::start(&common::document(scenario)), 0);
    while run.advance(Detail::Silent).is_some() {
        if let Threads::Proposers { backlog, .. } = run.work_view().unwrap().threads {
            longest = longest.max(backlog.len());
        }
    }
    assert_eq!((longest, run.allocations()), (4, 30));
}

#[test]
fn work_that_takes_a_moment_changes_no_decision() {
    for name in ["weights", "nested", "reservation", "preemption", "limits", "drf", "delay"] {
        let plain = common::example(name);
        let counted = common::document(with(plain.json(), "models", json!({"comparison-cost": 0.01})));
        assert_eq!(common::decisions(&counted), common::decisions(&plain), "{name}");
    }
}

/// A recorded scenario, with all its edits, moves and failures, under models that come and go.
fn seeded(seed: u64) -> (Document, i64) {
    let (mut rng, all) = (Rng::with_seed(seed), common::recorded("generated"));
    let mut json = common::json(&all[rng.usize(..all.len())]);
    let period = [1, 7, 250, 2000][rng.usize(..4)];
    let cost = |rng: &mut Rng| [0, 3, 400, 20_000, 150_000][rng.usize(..5)];
    json["models"] = json!({
        "comparison-cost": cost(&mut rng), "grant-cost": cost(&mut rng),
        "sorting": "background", "sort-period": period, "sort-threads": rng.u32(1..4),
        "placing": "async", "async-threads": rng.u32(1..5), "async-interval": rng.u32(5..300), "async-backlog": rng.u32(1..20),
    });
    let mut events = json["events"].as_array().cloned().unwrap_or_default();
    let off = rng.i64(5000..40_000);
    events.push(json!({"at": off, "do": "configure", "models": {"sorting": "every-grant", "placing": "heartbeat"}}));
    events.push(json!({"at": off + rng.i64(1..9000), "do": "configure", "models": {"sorting": "background", "placing": "async"}}));
    (json["events"], json["until"]) = (events.into(), 45_000.into());
    (common::document(json), period)
}

#[test]
fn totals_add_up_and_recording_changes_nothing() {
    let narrators = Language::ALL.map(builtin::narrator);
    for seed in 0..80 {
        let [mut silent, mut recording] = [(); 2].map(|()| common::start(&seeded(seed).0));
        while let Some(work) = recording.advance(Detail::Reminders) {
            let place = format!("seed {seed}, {} ms, {work:?}", recording.now().millis());
            assert_eq!(silent.advance(Detail::Silent), Some(work), "{place}");
            assert!(silent.demands().eq(recording.demands()), "{place}");
            assert_eq!(silent.work_totals(), recording.work_totals(), "{place}");
            assert_eq!(recording.check_invariants(), Ok(()), "{place}");
            for step in (0..recording.steps().len()).filter(|_| recording.now().millis() % 10_000 < 1000) {
                let message = sentence(&recording, step);
                for narrator in &narrators {
                    let text = narrator.say(&message) + &narrator.more(&message).unwrap_or_default();
                    assert!(!text.contains('{') && text != message.stable_id(), "{place}: {text}");
                }
            }
        }
    }
}

/// From its publication that always holds. From its copy it holds while a sort fits in the period; one that does not
/// makes the thread miss wakes, and those count too.
#[test]
fn a_background_order_is_never_older_than_its_period_plus_the_sorts_duration() {
    let (mut within_period, mut beyond_period) = (0, 0);
    for seed in 0..120 {
        let (document, period) = seeded(seed);
        let (mut run, mut longest) = (common::start(&document), Time::ZERO);
        while run.advance(Detail::Everything).is_some() {
            let Some(Threads::Sorter { passes, .. }) = run.work_view().map(|view| view.threads) else { continue };
            longest = passes.iter().map(|pass| pass.until - pass.from).fold(longest, Time::max);
            for step in run.steps() {
                let Step::Work(WorkStep::OrderRead { age, stood }) = *step else { continue };
                assert!((Time::ZERO..=millis(period) + longest).contains(&stood), "seed {seed}: it stood {stood:?}");
                let periods = ((longest.micros() + period * 1000 - 1) / (period * 1000)).max(1);
                assert!(age <= millis(period * periods) + longest, "seed {seed}: {age:?} after a sort of {longest:?}");
                *if periods == 1 { &mut within_period } else { &mut beyond_period } += 1;
            }
        }
    }
    assert!(within_period > 500 && beyond_period > 500, "{within_period} and {beyond_period} orders were read");
}

/// Passes over an unchanged tree are reckoned with and not run, so the age that is narrated needs a witness.
#[test]
fn the_order_that_is_read_has_the_usage_of_the_moment_that_its_age_names() {
    let mut checked = 0;
    for seed in 0..120 {
        let (mut run, mut past) = (common::start(&seeded(seed).0), Vec::new());
        while run.advance(Detail::Everything).is_some() {
            let mut copied_at = None;
            for step in run.steps() {
                match step {
                    Step::Work(WorkStep::OrderRead { age, .. }) => {
                        copied_at = Some(run.work_view().unwrap().lock.taken_at - *age);
                    }
                    Step::AppsSorted { ranking, .. } if copied_at.is_some() => {
                        // The thread wakes after some of a millisecond's work, and before the rest.
                        let first = past.partition_point(|(time, _)| Some(*time) < copied_at).saturating_sub(1);
                        let moments: &[(Time, Vec<_>)] =
                            &past[first..past.partition_point(|(time, _)| Some(*time) <= copied_at)];
                        for entry in &ranking.entries {
                            let SortKey::PerWeight { used, .. } = entry.key else { continue };
                            let held = |all: &[(AppId, i64)]| {
                                all.iter().find(|(app, _)| *app == entry.id).map_or(0, |app| app.1)
                            };
                            assert!(moments.iter().any(|(_, all)| held(all) == used), "seed {seed}, {:?}", run.now());
                            checked += 1;
                        }
                    }
                    _ => {}
                }
            }
            past.push((run.now(), run.demands().map(|(app, _, used, _)| (app, used.memory())).collect()));
        }
    }
    assert!(checked > 1000, "{checked}");
}

/// The first headline about an application at some time, and the changes that trials find to help.
fn why(scenario: &Value, app: usize, time: i64) -> String {
    let (document, english) = (common::document(scenario.clone()), builtin::narrator(Language::English));
    let timeline = common::timeline(&document);
    let frame = timeline.frame(Position::end_of(millis(time)));
    let answer = Answer::to(Topic::App(AppId(app)), &timeline, &frame);
    let remedies = Trials::new(&answer, &answer.facts[0], &frame, millis(time)).finish(&document, &frame);
    let changes = remedies.iter().flat_map(|remedy| render::offer(remedy).changes);
    let said = [render::tell(&answer, &answer.facts[0]).headline].into_iter().chain(changes);
    said.map(|message| english.say(&message)).collect::<Vec<_>>().join(" ")
}

#[test]
fn why_blames_a_saturated_scheduler_and_offers_the_background_sort() {
    let scenario = two_apps(json!({"comparison-cost": 600_000, "grant-cost": 100_000}), 8, 60_000);
    let answer = why(&scenario, 0, 3400);
    assert!(answer.starts_with("At 4 s: a waits because the scheduler is saturated: n"), "{answer}");
    assert!(answer.contains("models.sorting"), "{answer}");
}

#[test]
fn why_blames_a_stale_order() {
    let scenario = two_apps(json!({"sorting": "background", "sort-period": 4000}), 4, 60_000);
    let answer = why(&scenario, 1, 4600);
    assert!(answer.starts_with("At 4.75 s: b waits because the order is 750 ms old: it puts a first"), "{answer}");
    assert!(answer.contains("models.sort-period"), "{answer}");
}

#[test]
fn why_blames_the_committer() {
    let mut scenario = proposers(2, 65536, 60_000);
    scenario["models"]["grant-cost"] = 2_000_000.into();
    let answer = why(&scenario, 1, 50);
    assert!(answer.starts_with("At 0.11 s: b waits for the committer: thread "), "{answer}");
}

#[test]
fn why_credits_the_committer_with_an_allocation_that_is_near() {
    let answer = why(&proposers(1, 8192, 2000), 1, 50);
    assert_eq!(answer, "b gets its next container at 0.21 s, when the committer commits its proposal for n.");
}

#[test]
fn why_counts_each_node_once_however_many_threads_come_by() {
    let timeline = common::timeline(&common::example("async"));
    let answer = Answer::to(Topic::App(AppId(0)), &timeline, &timeline.frame(Position::end_of(millis(1200))));
    let Fact::Waits(wait) = &answer.facts[0] else { panic!("{:?}", answer.facts) };
    // The cause itself holds on at least one of the four.
    assert!((1..4).contains(&wait.elsewhere.iter().map(|nodes| nodes.count).sum::<usize>()), "{:?}", wait.elsewhere);
}

#[test]
fn the_examples_make_their_points_within_a_minute() {
    let shown = |name| {
        let timeline = common::timeline(&common::example(name));
        format!("{:?}", common::headlines(&timeline, 60))
    };
    let examples = [
        ("background-sort", &["Queued", "Charged", "Copied", "is_last: true", "Published", "OrderRead"][..]),
        ("async", &["Looks", "Proposed", "Checks", "Allocated", "Refused"]),
    ];
    for (name, points) in examples {
        let shown = shown(name);
        assert_eq!(points.iter().find(|point| !shown.contains(**point)), None, "{name}");
    }
}

#[test]
fn running_to_the_models_next_decision_finds_the_walk_and_a_refusal() {
    let found = |name| {
        let timeline = common::timeline(&common::example(name));
        timeline.frame(Goal::Model.next(&timeline, opening(&timeline), None).unwrap()).step().cloned()
    };
    assert!(matches!(found("background-sort"), Some(Step::Work(WorkStep::Copied { .. }))));
    assert!(matches!(found("async"), Some(Step::Work(WorkStep::Refused { winner: Some(_), .. }))));
}

#[test]
fn the_metrics_count_allocations_waits_sorting_and_refusals() {
    // Grants at 500, 900, 1300 and 1700, whose heartbeats came at 500, 750, 1000 and 1250. Two came before any demand.
    let locked = two_apps(json!({"comparison-cost": 300_000, "grant-cost": 100_000}), 4, 2000);
    let effort = metrics(&locked).effort;
    assert_eq!((effort.throughput, effort.sorting), (Some(3.0 / 1.2), 1.2 / 2.0));
    assert!((effort.heartbeat_wait - (0.15 + 0.3 + 0.45) / 6.0).abs() < 1e-9, "{effort:?}");
    assert_eq!(metrics(&proposers(2, 1024, 500)).effort.refused, 0.5);
}

/// One of the headline's rows, for an example under each alternative of the model that it is named after.
fn compared(name: &str, metric: Metric) -> Vec<f64> {
    let study = Study::named(name).unwrap();
    let variants = study.variants(&common::example(name)).unwrap();
    let runs: Vec<Metrics> = variants.iter().map(|variant| metrics(&variant.document.json())).collect();
    let rows = headline(study, &runs.iter().collect::<Vec<_>>());
    let (_, row) = rows.into_iter().find(|(_, row)| row.metric == metric).unwrap();
    row.cells.iter().map(|cell| cell.amount.unwrap()).collect()
}

#[test]
fn the_examples_comparisons_show_the_gain_and_the_price() {
    let [speed, sorting] =
        [Metric::Throughput, Metric::LockedSorting].map(|metric| compared("background-sort", metric));
    assert!(speed[1] > 1.3 * speed[0] && sorting[0] > 0.5 && sorting[1] < 0.02, "{speed:?} {sorting:?}");
    let price = compared("background-sort", Metric::OutOfTurn);
    assert!(price[0] == 0.0 && price[1] > 0.2, "{price:?}");
    let [speed, refused] = [Metric::Throughput, Metric::ProposalsRefused].map(|metric| compared("async", metric));
    assert!(speed[0] < speed[1] && 1.3 * speed[1] < speed[2], "{speed:?}");
    assert!(refused[0] == 0.0 && refused[2] > refused[1] + 0.05, "{refused:?}");
    let price = compared("async", Metric::OutOfTurn);
    assert!(price[0] == 0.0 && price[2] > 0.1, "{price:?}");
}

fn experiment(size: Size, settings: &[(&str, &str)]) -> Vec<Reading> {
    let settings: Vec<_> = settings.iter().map(|&(name, value)| (name, value.to_owned())).collect();
    let mut experiment = Experiment::new(&[size], &settings).unwrap();
    while !experiment.advance().unwrap() {}
    assert_eq!(experiment.readings().iter().map(|reading| reading.design).collect::<Vec<_>>(), Design::ALL);
    experiment.readings().to_vec()
}

#[test]
fn under_a_light_load_the_cluster_is_the_limit_of_every_design() {
    for reading in experiment(Size { queues: 2, apps: 4 }, &[("grant-cost", "100")]) {
        assert!((reading.containers_per_second - f64::from(NODES)).abs() < 5.0, "{reading:?}");
        assert!(reading.sorting < 0.05 && reading.fairness_lost < 0.02, "{reading:?}");
    }
}

#[test]
fn under_a_heavy_load_the_experiment_measures_what_the_costs_imply() {
    // One leaf beside `default`, and two applications. Fair compares twice for an allocation: 9 + 9 + 1 ms. Capacity has
    // one child, and puts back the one application whose usage has changed, or both if a task has ended too.
    let readings = experiment(Size { queues: 1, apps: 2 }, &[("comparison-cost", "9000")]);
    let (locked, background) = (readings[0], readings[1]);
    assert!((locked.containers_per_second - 1000.0 / 19.0).abs() < 1.0, "{locked:?}");
    assert!((locked.sorting - 18.0 / 19.0).abs() < 0.01, "{locked:?}");
    assert_eq!((background.containers_per_second, background.heartbeat_wait), (f64::from(NODES), Time::ZERO));
    assert!(background.fairness_lost > locked.fairness_lost, "{background:?}");
    assert!((1000.0 / 19.0..=1000.0 / 10.0 + 1.0).contains(&readings[2].containers_per_second), "{:?}", readings[2]);
}

#[test]
fn the_experiment_refuses_sizes_and_settings_that_make_no_sense() {
    let english = builtin::narrator(Language::English);
    let refusal = |size, settings: &[_]| english.problem(&Experiment::new(&[size], settings).err().unwrap());
    assert!(refusal(Size { queues: 0, apps: 5 }, &[]).contains("cannot have 0 queues and 5 applications"));
    assert!(refusal(Size { queues: 9, apps: 5 }, &[]).contains("one application a queue"));
    assert!(refusal(Size { queues: 1, apps: 1 }, &[("grant-cost", "-1".to_owned())]).contains("grant-cost"));
}

fn load(args: &str) -> (i32, String, String) {
    yarnscope(&common::path("."), &["load"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

#[test]
fn the_command_prints_plots_or_csv_and_names_a_bad_setting() {
    // Sorting is free and an allocation takes 4 ms, so every design is held to 250 a second.
    let flags = "--queues 1 --comparison-cost 0 --grant-cost 4000";
    let (_, csv, _) = load(&format!("{flags} --csv"));
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(lines[0], "design,queues,apps,containers_per_second,sorting,fairness_lost,heartbeat_wait_ms,refused");
    assert!(lines.len() == 5 && lines[1].starts_with("fair-lock,1,2,250,0,"), "{csv}");
    let (_, plots, _) = load(&format!("{flags} --lang zh-CN"));
    assert!(plots.contains("每秒分配的容器") && plots.contains("250 ████████"), "{plots}");
    assert!(plots.contains("改用后台排序后是 250 个。公平性损失从 0% 变为 0%。"), "{plots}");
    let (status, _, error) = load("--sort-threads 0");
    assert!(status == 1 && error.contains("sort-threads") && error.contains("64"), "{error}");
}
