//! Textbook timing, against cases that are worked on a blackboard.

mod common;

use std::collections::BTreeSet;

use common::models::{metrics, steps};
use common::with;
use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::model::{AppId, Arg, Locality, Message, Time};
use yarnscope::engine::sim::{Position, Simulation};
use yarnscope::engine::trace::{DecisionLog, Detail, Ending, Step};
use yarnscope::explain::why::{Answer, FindingsSearch, Topic, render};
use yarnscope::explain::{Language, is_narrated, sentence};
use yarnscope::scenario::{ModelControl, Study};

const SCHEDULERS: [&str; 3] = ["fifo", "capacity", "fair"];

/// Each node has room for this many tasks of 1 GB.
fn textbook(scheduler: &str, (nodes, slots): (u32, u32), apps: impl IntoIterator<Item = Value>) -> Value {
    json!({
        "scheduler": scheduler, "models": {"timing": "textbook"}, "apps": Vec::from_iter(apps),
        "nodes": [{"name": "n", "count": nodes, "memory": slots * 1024, "vcores": slots}],
    })
}

/// Each stage is a number of tasks and their duration.
fn job(name: &str, at: i64, stages: &[(u32, i64)]) -> Value {
    let stages: Vec<Value> = stages.iter().map(|(count, ms)| json!([{"count": count, "duration": ms}])).collect();
    json!({"name": name, "at": at, "stages": stages})
}

/// When each application ends, in order of submission.
fn ends(scenario: &Value) -> Vec<i64> {
    let end = |(time, step)| if let Step::Finished { app, .. } = step { Some((app, time)) } else { None };
    steps(scenario).into_iter().filter_map(end).collect::<BTreeSet<_>>().into_iter().map(|(_, time)| time).collect()
}

fn containers_at(scenario: &Value, millis: i64) -> Vec<usize> {
    let snapshot = common::frame_at(&common::document(scenario.clone()), millis).snapshot;
    let held = |app| snapshot.nodes.iter().flat_map(|node| &node.containers).filter(|it| it.id.app == app).count();
    snapshot.apps.iter().map(|app| held(app.id)).collect()
}

fn as_textbook(mut scenario: Value) -> Value {
    scenario["models"]["timing"] = "textbook".into();
    scenario
}

#[test]
fn jobs_of_10_5_and_3_seconds_end_at_10_15_and_18() {
    for scheduler in SCHEDULERS {
        let jobs = [("a", 10_000), ("b", 5000), ("c", 3000)].map(|(name, ms)| job(name, 0, &[(1, ms)]));
        let scenario = textbook(scheduler, (1, 1), jobs);
        assert_eq!(ends(&scenario), [10_000, 15_000, 18_000], "{scheduler}");
        let run = metrics(&scenario);
        assert_eq!(run.apps.iter().map(|app| app.wait.unwrap()).collect::<Vec<_>>(), [0.0, 10.0, 15.0]);
        assert_eq!((run.mean_finish, run.last_finish, run.utilisation), (Some(43.0 / 3.0), Some(18.0), Some(1.0)));
    }
}

/// The same by hand: each task goes to the slot that is free first.
#[test]
fn first_come_first_served_is_exact_for_any_arrivals_durations_and_nodes() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let (nodes, slots, unit) = (random.u32(1..8), random.u32(1..4), [1, 500][random.usize(..2)]);
        let (mut free, mut at) = (vec![0; (nodes * slots) as usize], 0);
        let (mut jobs, mut expected) = (Vec::new(), Vec::new());
        for index in 0..random.u32(1..10) {
            at += random.i64(0..3000) / unit * unit;
            let (count, ms) = (random.u32(1..12), random.i64(0..7000) / unit * unit);
            jobs.push(job(&format!("job{index}"), at, &[(count, ms)]));
            let end_of_task = |_| {
                let slot = free.iter_mut().min().unwrap();
                *slot = at.max(*slot) + ms;
                *slot
            };
            expected.push((0..count).map(end_of_task).max().unwrap());
        }
        for scheduler in SCHEDULERS {
            let mut scenario = textbook(scheduler, (nodes, slots), jobs.clone());
            if scheduler == "fair" {
                scenario["queues"] = json!({"root.q": {"schedulingPolicy": "fifo"}});
                scenario["apps"].as_array_mut().unwrap().iter_mut().for_each(|app| app["queue"] = "q".into());
            }
            assert_eq!(ends(&scenario), expected, "{scenario}");
        }
    }
}

#[test]
fn a_stage_starts_as_the_one_before_ends_and_keeps_its_place_in_line() {
    for scheduler in SCHEDULERS {
        let alone = textbook(scheduler, (50, 2), [job("a", 7, &[(250, 1234), (1, 1), (100, 333)])]);
        assert_eq!(ends(&alone), [7 + 3 * 1234 + 1 + 333], "{scheduler}");
        let two = textbook(scheduler, (1, 1), [job("a", 0, &[(1, 1500), (1, 700)]), job("b", 1, &[(1, 100)])]);
        assert_eq!(ends(&two), [2200, 2300], "{scheduler}");
    }
}

/// Queues with these weights, each with one job.
fn shared(scheduler: &str, cluster: (u32, u32), queues: &[(f64, Value)]) -> Value {
    let sum: f64 = queues.iter().map(|(weight, _)| weight).sum();
    let own = |(weight, job): &(f64, Value)| {
        let settings = json!({"weight": weight, "capacity": weight / sum * 100.0, "user-limit-factor": 100});
        (format!("root.{}", job["name"].as_str().unwrap()), settings)
    };
    let apps = queues.iter().map(|(_, job)| with(job.clone(), "queue", job["name"].clone()));
    with(textbook(scheduler, cluster, apps), "queues", Value::Object(queues.iter().map(own).collect()))
}

#[test]
fn sharing_is_max_min_fair_from_the_first_millisecond() {
    let wants = |name, count| job(name, 0, &[(count, 9000)]);
    for scheduler in ["capacity", "fair"] {
        let equal = [("a", 2), ("b", 4), ("c", 9), ("d", 12)].map(|(name, count)| (1.0, wants(name, count)));
        assert_eq!(containers_at(&shared(scheduler, (4, 5), &equal), 0), [2, 4, 7, 7], "{scheduler}");
        let weighted = [(2.5, wants("a", 4)), (4.0, wants("b", 2)), (0.5, wants("c", 10)), (1.0, wants("d", 4))];
        assert_eq!(containers_at(&shared(scheduler, (1, 16), &weighted), 0), [4, 2, 6, 4], "{scheduler}");
        let hungry = [(3.0, wants("a", 99)), (1.0, wants("b", 99))];
        assert_eq!(containers_at(&shared(scheduler, (8, 2), &hungry), 9000), [12, 4], "{scheduler}");
    }
}

#[test]
fn an_arrival_in_the_millisecond_in_which_tasks_end_gets_its_share_of_their_room() {
    for scheduler in ["capacity", "fair"] {
        let jobs = [(1.0, job("a", 0, &[(12, 2345)])), (1.0, job("b", 2345, &[(3, 2345)]))];
        let scenario = shared(scheduler, (3, 2), &jobs);
        assert_eq!(containers_at(&scenario, 2345), [3, 3], "{scheduler}");
        assert_eq!(ends(&scenario), [3 * 2345, 2 * 2345], "{scheduler}");
    }
}

/// Ghodsi et al., NSDI 2011: 9 CPUs and 18 GB, tasks of 1 CPU and 4 GB against tasks of 3 CPUs and 1 GB.
#[test]
fn the_drf_papers_example_gives_three_tasks_and_two() {
    let user = |name, vcores, gb: i64| json!({"name": name, "user": name, "stages": [[{"count": 9, "vcores": vcores, "memory": gb * 1024, "duration": 5000}]]});
    let mut scenario = textbook("fair", (1, 1), [user("a", 1, 4), user("b", 3, 1)]);
    scenario["nodes"] = json!([{"memory": 18 * 1024, "vcores": 9}]);
    scenario["queues"] = json!({"root": {"schedulingPolicy": "drf"}});
    assert_eq!([0, 5000].map(|time| containers_at(&scenario, time)), [[3, 2], [3, 2]]);
}

#[test]
fn a_locality_delay_takes_no_time_and_still_prefers_the_data() {
    for scheduler in ["capacity", "fair"] {
        let scan = json!({"name": "scan", "stages": [[{"count": 2, "duration": 1700, "near": [["n5"]]}]]});
        let mut scenario = textbook(scheduler, (6, 1), [scan]);
        scenario["settings"] = json!({
            "yarn.scheduler.capacity.rack-locality-additional-delay": 6,
            "yarn.scheduler.fair.locality.threshold.node": 1,
            "yarn.scheduler.fair.locality.threshold.rack": 1,
        });
        let start =
            |(time, step)| if let Step::TaskStarted { near_data, .. } = step { Some((time, near_data?)) } else { None };
        let starts: Vec<_> = steps(&scenario).into_iter().filter_map(start).collect();
        assert_eq!(starts, [(0, Locality::Node), (0, Locality::Rack)], "{scheduler}");
    }
}

#[test]
fn preemption_keeps_its_timers_and_its_room_is_used_at_once() {
    let all = steps(&as_textbook(common::example("preemption").json()));
    let kills = all.iter().filter(|(_, step)| matches!(step, Step::Ended { how: Ending::Preempted, .. }));
    let kills: Vec<i64> = kills.map(|(time, _)| *time).collect();
    let warned = all.iter().find(|(_, step)| matches!(step, Step::Warned { .. })).unwrap().0;
    assert!(warned < kills[0]);
    for kill in kills {
        assert!(all.iter().any(|(time, step)| *time == kill && matches!(step, Step::TaskStarted { .. })), "{kill}");
    }
}

#[test]
fn a_hard_deadline_needs_no_slack() {
    let jobs = [("a", 1234, 1234), ("b", 766, 2000), ("c", 1, 2000)];
    let jobs = jobs.map(|(name, ms, deadline)| with(job(name, 0, &[(1, ms)]), "deadline", deadline.into()));
    assert_eq!(ends(&textbook("constraint", (1, 1), jobs)), [1234, 2000]);
}

#[test]
fn the_switch_and_compare_show_what_real_yarn_adds() {
    let (example, study) = (common::example("textbook"), Study::named("timing").unwrap());
    let runs: Vec<_> = study.variants(&example).unwrap().iter().map(|it| ends(&it.document.json())).collect();
    assert_eq!(runs[0], [10_000, 15_000, 18_000]);
    assert!(runs[1].len() == 3 && runs[1].iter().zip(&runs[0]).all(|(yarn, textbook)| yarn > textbook), "{runs:?}");
    for scheduler in SCHEDULERS {
        assert_eq!(ends(&with(example.json(), "scheduler", scheduler.into())), runs[0], "{scheduler}");
    }
    let scenario = example.scenario().unwrap();
    let switch = ModelControl::all(study, scenario.scheduler, &scenario.settings).remove(0);
    let switched = ModelControl { value: "yarn".into(), ..switch }.rerun(&example).unwrap();
    assert_eq!(ends(&example.rebased(switched).json()), runs[1]);
}

#[test]
fn what_cannot_go_with_it_is_refused() {
    let refusal = |scenario| common::document(scenario).scenario().unwrap_err().message.stable_id();
    for example in ["wordcount", "spark"] {
        assert_eq!(refusal(as_textbook(common::example(example).json())), "timing-has-no-jobs");
    }
    assert_eq!(refusal(as_textbook(common::example("async").json())), "timing-has-no-cost");
    let edited = |models| {
        with(common::example("textbook").json(), "events", json!([{"at": 5, "do": "configure", "models": models}]))
    };
    assert_eq!(refusal(edited(json!({"timing": null}))), "timing-holds-throughout");
    assert_eq!(refusal(edited(json!({"grant-cost": 5}))), "timing-has-no-cost");
}

#[test]
fn a_wait_of_less_than_a_heartbeat_has_its_cause() {
    let document = common::document(textbook("fifo", (1, 1), [job("a", 0, &[(1, 1700)]), job("b", 1200, &[(1, 5)])]));
    let timeline = common::timeline(&document);
    let answer =
        Answer::to(Topic::App(AppId(1)), &timeline, &timeline.frame(Position::end_of(Time::from_millis(1200))));
    let (told, english) = (render::tell(&answer, &answer.facts[0]), builtin::narrator(Language::English));
    assert!(english.say(&told.headline).starts_with("The cluster is full"), "{told:?}");
    assert_eq!(english.say(told.details.last().unwrap()), "As things stand, it is served at 1.7 s, on n1.");
}

/// The examples and the recorded scenarios that can have textbook timing, with it.
fn varied_scenarios(one_in: usize) -> impl Iterator<Item = Value> {
    let paths = common::examples().into_iter().chain(common::recorded("").into_iter().step_by(one_in));
    paths.map(|path| as_textbook(common::json(&path))).filter(|it| common::document(it.clone()).scenario().is_ok())
}

#[test]
fn every_run_ends_keeps_its_totals_and_decides_the_same_whether_watched_or_not() {
    let mut runs = 0;
    for scenario in varied_scenarios(3) {
        let Ok(mut run) = Simulation::new(common::document(scenario.clone()).scenario().unwrap()) else {
            continue;
        };
        let (unwatched, mut log) = (run.clone(), DecisionLog::default());
        while run.advance(Detail::Everything).is_some() {
            assert!(run.position(0).event < 100_000, "time stands still in {scenario}");
            log.add(run.now(), run.steps(), run.names());
            if run.steps().is_empty() || run.is_periodic_offer() {
                continue;
            }
            assert_eq!(run.check_invariants(), Ok(()), "{scenario}");
            assert!(run.executions().all(|task| task.ends() >= run.now()), "a task has outlived its end in {scenario}");
        }
        assert_eq!(log.finish(run.names()), unwatched.decisions(|_| ()), "{scenario}");
        runs += 1;
    }
    assert!(runs > 100, "{runs}");
}

/// Its id, and those of its clauses.
fn ids(message: &Message) -> Vec<&'static str> {
    let clauses = message.args.iter().filter_map(|(_, arg)| if let Arg::Message(it) = arg { Some(it) } else { None });
    clauses.flat_map(ids).chain([message.stable_id()]).collect()
}

#[test]
fn nothing_that_is_said_speaks_of_an_application_master_or_a_heartbeat() {
    let (narrators, mut wrong, mut count) = (Language::ALL.map(builtin::narrator), BTreeSet::new(), 0);
    let mut seen = BTreeSet::new();
    let mut check = |message: &Message| {
        count += 1;
        if !seen.insert(ids(message)) {
            return;
        }
        for narrator in &narrators {
            let said = narrator.say(message) + &narrator.more(message).unwrap_or_default();
            // An edit is told with the names of its settings.
            let said = said.replace("maxAMShare", "").replace("per-node-heartbeat.", "");
            if ["AM", "ApplicationMaster", "eartbeat", "心跳", "{", "textbook-"].iter().any(|word| said.contains(word))
            {
                wrong.insert(format!("{}: {}", message.stable_id(), said));
            }
        }
    };
    for scenario in varied_scenarios(18) {
        let document = common::document(scenario);
        let Ok(mut run) = Simulation::new(document.scenario().unwrap()) else { continue };
        let (timeline, mut positions) = (common::timeline(&document), Vec::new());
        while positions.len() < 3000 && run.advance(Detail::Everything).is_some() {
            (0..run.steps().len()).for_each(|step| check(&sentence(&run, step)));
            positions.extend((0..run.steps().len()).filter(|&step| is_narrated(&run, step)).map(|it| run.position(it)));
        }
        let mut search = FindingsSearch::new(&timeline).unwrap();
        while !search.advance(&timeline, usize::MAX) {}
        let mut answers: Vec<Answer> = search.findings().into_iter().map(|finding| finding.answer).collect();
        for &position in positions.iter().take(3).chain(positions.iter().step_by(positions.len() / 5 + 1)) {
            let frame = timeline.frame(position);
            let container = frame.snapshot.nodes.iter().flat_map(|node| &node.containers).next();
            let topics = frame.snapshot.apps.iter().take(4).map(|app| Topic::App(app.id));
            let topics = topics.chain(container.map(|container| Topic::Container(container.id)));
            answers.extend(topics.map(|topic| Answer::to(topic, &timeline, &frame)));
        }
        for told in answers.iter().flat_map(|answer| answer.facts.iter().map(|fact| render::tell(answer, fact))) {
            told.details.iter().chain([&told.headline]).for_each(&mut check);
        }
    }
    assert!(wrong.is_empty() && count > 10_000, "{count}: {wrong:#?}");
}
