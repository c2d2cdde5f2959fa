//! Written policies: the presets against cases that are worked in the textbooks, and the language.

mod common;

use std::collections::BTreeMap;

use common::models::steps;
use common::with;
use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::model::{AppId, Locality};
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::engine::trace::{Detail, Ending, Step};
use yarnscope::explain::why::{Answer, Topic, render};
use yarnscope::explain::{Language, formula, sentence};
use yarnscope::scenario::Link;
use yarnscope::scenario::file::PolicyEntry;

fn preset(name: &str) -> Value {
    serde_json::to_value(PolicyEntry::preset(name).unwrap()).unwrap()
}

/// One node with room for this many tasks of 1 GB, under textbook timing.
fn scenario(policy: Value, slots: u32, apps: impl IntoIterator<Item = Value>) -> Value {
    json!({
        "scheduler": "policy", "policy": policy, "models": {"timing": "textbook"}, "apps": Vec::from_iter(apps),
        "nodes": [{"name": "n", "count": 1, "memory": slots * 1024, "vcores": slots}],
    })
}

fn job(name: &str, at: i64, tasks: u32, seconds: i64) -> Value {
    json!({"name": name, "at": at * 1000, "stages": [[{"count": tasks, "duration": seconds * 1000}]]})
}

/// Each has an arrival and a burst, and can be interrupted after any second.
fn processes(each: &[(i64, u32)]) -> Vec<Value> {
    each.iter().enumerate().map(|(index, &(at, burst))| job(&format!("p{}", index + 1), at, burst, 1)).collect()
}

/// The second at which each application ends, in order of submission.
fn ends(scenario: &Value) -> Vec<f64> {
    let end =
        |(time, step)| if let Step::Finished { app, .. } = step { Some((app, time as f64 / 1000.0)) } else { None };
    steps(scenario).into_iter().filter_map(end).collect::<BTreeMap<_, _>>().into_values().collect()
}

fn containers_at(scenario: &Value, millis: i64) -> Vec<usize> {
    let snapshot = common::frame_at(&common::document(scenario.clone()), millis).snapshot;
    let held = |app| snapshot.nodes.iter().flat_map(|node| &node.containers).filter(|it| it.id.app == app).count();
    snapshot.apps.iter().map(|app| held(app.id)).collect()
}

fn sentences(scenario: &Value) -> Vec<String> {
    let (mut run, english) = (common::start(&common::document(scenario.clone())), builtin::narrator(Language::English));
    let mut said = Vec::new();
    while run.advance(Detail::Everything).is_some() {
        said.extend((0..run.steps().len()).map(|index| english.say(&sentence(&run, index)).replace('\u{a0}', " ")));
    }
    said
}

/// For a job of 4 × 2 s that arrived at 1 s, and has waited for 2 s behind another.
fn key(text: &str) -> String {
    let apps = [job("first", 0, 1, 10), job("second", 1, 4, 2)];
    let frame = common::frame_at(&common::document(scenario(json!({"apps": text}), 1, apps)), 3000);
    let (_, key) = frame.after.app_keys().into_iter().find(|(app, _)| *app == AppId(1)).unwrap();
    let (english, (sum, value)) = (builtin::narrator(Language::English), formula(&key));
    format!("{} = {}", english.say(&sum), english.value(&value))
}

fn refusal(policy: Value) -> String {
    let problem = common::document(scenario(policy, 1, [])).scenario().unwrap_err();
    builtin::narrator(Language::English).say(&problem.message)
}

#[test]
fn first_come_first_served_makes_short_jobs_wait_behind_a_long_one() {
    assert_eq!(ends(&scenario(preset("fcfs"), 1, processes(&[(0, 24), (0, 3), (0, 3)]))), [24.0, 27.0, 30.0]);
}

#[test]
fn shortest_job_first_sorts_by_burst_and_interrupts_nobody() {
    assert_eq!(ends(&scenario(preset("sjf"), 1, processes(&[(0, 6), (0, 8), (0, 7), (0, 3)]))), [9.0, 24.0, 16.0, 3.0]);
    assert_eq!(
        ends(&scenario(preset("sjf"), 1, processes(&[(0, 8), (1, 4), (2, 9), (3, 5)]))),
        [8.0, 12.0, 26.0, 17.0]
    );
}

#[test]
fn shortest_remaining_time_interrupts_a_longer_job() {
    let ends = ends(&scenario(preset("srtf"), 1, processes(&[(0, 8), (1, 4), (2, 9), (3, 5)])));
    assert_eq!(ends, [17.0, 5.0, 26.0, 10.0]);
}

#[test]
fn round_robin_gives_each_a_quantum_in_turn() {
    let quantum_of_four = [job("p1", 0, 6, 4), job("p2", 0, 1, 3), job("p3", 0, 1, 3)];
    assert_eq!(ends(&scenario(preset("round-robin"), 1, quantum_of_four)), [30.0, 7.0, 10.0]);
    // p1 p2 p1 p3 p2 p1: a newcomer queues before the job whose quantum has just ended.
    assert_eq!(ends(&scenario(preset("round-robin"), 1, processes(&[(0, 3), (1, 2), (2, 1)]))), [6.0, 5.0, 4.0]);
    assert_eq!(containers_at(&scenario(preset("round-robin"), 6, processes(&[(0, 20), (0, 20)])), 500), [3, 3]);
}

#[test]
fn least_attained_service_lets_a_newcomer_catch_up() {
    // p2 runs from 3 s to 6 s. From then on they take turns, p1 first.
    assert_eq!(ends(&scenario(preset("las"), 1, processes(&[(0, 6), (3, 4)]))), [10.0, 8.0]);
}

#[test]
fn earliest_deadline_first_meets_what_arrival_order_misses() {
    let due = |job: Value, seconds: i64| with(job, "deadline", json!(seconds * 1000));
    let apps = [job("none", 0, 2, 1), due(job("late", 0, 4, 1), 9), due(job("soon", 1, 3, 1), 3)];
    assert_eq!(ends(&scenario(preset("edf"), 1, apps)), [9.0, 7.0, 4.0]);
}

#[test]
fn weighted_fair_sharing_divides_by_queue_and_then_by_job_and_follows_an_edit() {
    let in_queue = |name, queue: &str| with(job(name, 0, 99, 10), "queue", json!(queue));
    let apps = [in_queue("a", "root.small"), in_queue("b", "large"), in_queue("c", "root.large")];
    let weights = |small, large| json!({"root.small": {"weight": small}, "root.large": {"weight": large}});
    let scenario = with(scenario(preset("weighted-fair"), 8, apps), "queues", weights(1, 3));
    let scenario = with(scenario, "events", json!([{"at": 5000, "do": "configure", "queues": weights(3, 1)}]));
    assert_eq!([1000, 11_000].map(|time| containers_at(&scenario, time)), [[2, 3, 3], [6, 1, 1]]);
}

#[test]
fn drf_gives_the_allocation_of_its_paper() {
    let user = |name, memory: u32, vcores| json!({"name": name, "stages": [[{"count": 9, "memory": memory * 1024, "vcores": vcores, "duration": 9000}]]});
    let scenario = scenario(preset("drf"), 1, [user("a", 4, 1), user("b", 1, 3)]);
    assert_eq!(containers_at(&with(scenario, "nodes", json!([{"memory": 18 * 1024, "vcores": 9}])), 1000), [3, 2]);
}

#[test]
fn delay_scheduling_waits_for_the_node_with_the_data_but_not_for_ever() {
    let placed = |policy, tasks| {
        let scan = json!({"name": "scan", "stages": [[{"count": tasks, "duration": 5000, "near": ["n3"]}]]});
        let scenario =
            with(scenario(preset(policy), 1, [scan]), "nodes", json!([{"name": "n", "count": 3, "memory": 1024}]));
        let allocation = |(time, step)| {
            if let Step::Allocated { locality, .. } = step { Some((time, locality == Locality::Node)) } else { None }
        };
        steps(&scenario).into_iter().filter_map(allocation).collect::<Vec<_>>()
    };
    assert_eq!((placed("fcfs", 1), placed("delay", 1)), (vec![(0, false)], vec![(0, true)]));
    assert_eq!(placed("delay", 2), [(0, true), (0, false)]);
}

#[test]
fn a_preempted_task_starts_again() {
    let policy = json!({"apps": "remaining", "preempt": "victim.remaining > 2 * remaining"});
    let with_short = |seconds| scenario(policy.clone(), 1, [job("long", 0, 1, 10), job("short", 2, 1, seconds)]);
    assert_eq!((ends(&with_short(3)), ends(&with_short(4))), (vec![15.0, 5.0], vec![10.0, 14.0]));
    let wanted = "short ranks before it and has no room, and the policy's condition holds: 8 > 2 × 3.";
    assert!(sentences(&with_short(3)).iter().any(|said| said.ends_with(wanted)));
}

#[test]
fn preempted_room_goes_to_the_application_that_it_was_taken_for() {
    let scenario = scenario(json!({"apps": "used", "preempt": "1"}), 3, [job("a", 0, 3, 10), job("b", 0, 3, 10)]);
    assert_eq!([500, 1500].map(|time| containers_at(&scenario, time)), [[2, 1], [1, 2]]);
}

#[test]
fn why_says_that_preemption_is_off_only_where_it_is() {
    let says_off = |preempt: &str| {
        let apps = [job("long", 0, 2, 60), job("short", 1, 1, 5)];
        let document = common::document(scenario(json!({"apps": "remaining", "preempt": preempt}), 2, apps));
        let answer = Answer::to(Topic::App(AppId(1)), &common::timeline(&document), &common::frame_at(&document, 3000));
        let told = render::tell(&answer, &answer.facts[0]);
        let english = builtin::narrator(Language::English);
        let text: String = [&told.headline].into_iter().chain(&told.details).map(|it| english.say(it)).collect();
        assert!(text.contains("full") && !text.contains("making room"), "{text}");
        text.contains("nothing is taken back")
    };
    assert_eq!(["", "victim.remaining > 1000"].map(says_off), [true, false]);
}

#[test]
fn preemption_takes_only_what_is_needed_and_no_am() {
    let apps = [job("long", 0, 20, 60), job("short", 10, 2, 3)];
    let scenario = with(scenario(json!({"apps": "remaining", "preempt": "1"}), 8, apps), "models", json!({}));
    let is_kill = |step: &Step| matches!(step, Step::Ended { how: Ending::Preempted, .. });
    // One for the AM of short, and one for each of its tasks.
    assert_eq!(steps(&scenario).iter().filter(|(_, step)| is_kill(step)).count(), 3);
    assert!(ends(&scenario)[1] < 30.0);
}

#[test]
fn no_policy_keeps_a_run_going_for_ever() {
    let apps = || [job("a", 0, 3, 10), job("b", 1, 3, 10)];
    for key in ["used", "-waited", "attained", "-now * used", "1 / 0"] {
        for timing in ["textbook", "yarn"] {
            let scenario = scenario(json!({"apps": key, "preempt": "1"}), 3, apps());
            assert_eq!(ends(&with(scenario, "models", json!({"timing": timing}))).len(), 2, "{key}, {timing}");
        }
    }
    for never in ["1", "missed >= 0", "now >= 0"] {
        assert!(ends(&scenario(json!({"skip": never}), 1, apps())).is_empty(), "{never}");
    }
    assert_eq!(ends(&scenario(json!({"skip": "now < 700"}), 3, apps())), [710.0, 720.0]);
}

#[test]
fn a_key_is_written_out_with_its_numbers() {
    for (text, wanted) in [
        ("arrival", "arrival = 1"),
        ("arrival+remaining-waited/4", "1 + 8 − 2 ÷ 4 = 8.5"),
        ("# the oldest first\narrival, -waited # then this", "arrival, −waited = 1, −2"),
        ("(arrival + 1) × 2 − (work − size)", "(1 + 1) × 2 − (8 − 1) = −3"),
        ("if(waited > 1s and size <= 1024MB, max(pending, 2), 0)", "if(2 > 1 and 1 <= 1, max(4, 2), 0) = 4"),
        ("min（work，used）＋1 ≥ 1 && 1", "min(8, 0) + 1 >= 1 and 1 = 1"),
        ("arrival / used", "1 ÷ 0 = ∞"),
        ("used / used", "0 ÷ 0 = 0"),
        ("deadline - deadline", "∞ − ∞ = 0"),
    ] {
        assert_eq!(key(text), wanted);
    }
}

#[test]
fn an_error_names_its_part_its_place_and_its_cause() {
    for (policy, wanted) in [
        (
            json!({"apps": "used + remainig"}),
            "“apps”, at character 8: There is no “remainig”. Did you mean “remaining”?",
        ),
        (json!({"apps": "Used"}), "Did you mean “used”?"),
        (json!({"apps": "（used） ; 1"}), "at character 8"),
        (json!({"skip": "1 < work < 3"}), "Compare two values at a time"),
        (json!({"skip": "not is_local"}), "Write “not(…)”, with brackets."),
        (json!({"apps": "used +"}), "at character 7: “used +” is unfinished."),
        (json!({"queues": "min(used)"}), "“queues”, at character 1: min() takes 2 values"),
        (json!({"skip": "used, size"}), "at character 5"),
        (json!({"skip": "victim.used > 1"}), "Only the condition for preempting has a victim."),
        (json!({"apps": "count(accepted)"}), "“count” is not known here"),
        (json!({"apps": "(".repeat(100_000)}), "at most 400 characters"),
    ] {
        assert!(refusal(policy.clone()).contains(wanted), "{}", refusal(policy));
    }
}

#[test]
fn why_gives_both_keys() {
    let apps = [job("long", 0, 30, 1), job("short", 0, 9, 1)];
    let document = common::document(scenario(json!({"apps": "work"}), 2, apps));
    let (timeline, frame) = (common::timeline(&document), common::frame_at(&document, 1500));
    let answer = Answer::to(Topic::App(AppId(0)), &timeline, &frame);
    let told = render::tell(&answer, &answer.facts[0]);
    let english = builtin::narrator(Language::English);
    let text: String = [&told.headline].into_iter().chain(&told.details).map(|it| english.say(it)).collect();
    assert!(text.contains("short goes first: its key, 9, is lower than long's 30."), "{text}");
}

#[test]
fn a_policy_outlasts_a_switch_and_a_link_and_is_a_column_of_compare() {
    let document = common::example("policy").with_policy(PolicyEntry::preset("srtf").unwrap());
    let under_fair = document.switched_to(SchedulerKind::Fair).unwrap().document;
    let shared = Link::decode(&common::link(&under_fair).encode()).unwrap().document;
    assert_eq!(
        shared.file().schedulers().map(SchedulerKind::name).collect::<Vec<_>>(),
        ["fifo", "capacity", "fair", "policy"]
    );
    let again = shared.switched_to(SchedulerKind::Policy).unwrap().document;
    assert_eq!(ends(&again.json()), ends(&document.json()));
}

#[test]
fn in_the_example_shortest_remaining_time_beats_fair_and_arrival_order_does_not() {
    let example = common::example("policy");
    let total = |document: yarnscope::scenario::Document| ends(&document.json()).iter().sum::<f64>();
    let fair = total(example.switched_to(SchedulerKind::Fair).unwrap().document);
    assert!(total(example.with_policy(PolicyEntry::preset("srtf").unwrap())) < fair && fair < total(example));
}
