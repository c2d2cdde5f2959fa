//! Scheduling by hand: when the run asks, what each choice does, and what Hadoop's schedulers would choose.

mod common;

use common::models::{metrics, steps};
use common::with;
use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::model::{AppId, NodeId};
use yarnscope::engine::scheduler::{Choice, Occasion};
use yarnscope::engine::sim::Simulation;
use yarnscope::engine::trace::{Detail, Ending, Step};
use yarnscope::explain::{Language, WhatIf};
use yarnscope::scenario::{Change, Document, Link};

fn job(name: &str, at: i64, tasks: u32, seconds: i64, gigabytes: u32) -> Value {
    let group = json!({"count": tasks, "duration": seconds * 1000, "memory": gigabytes * 1024});
    json!({"name": name, "queue": name, "at": at * 1000, "stages": [[group]]})
}

/// One node of 2 GB, and a queue for each of `a` and `b`.
fn scenario(apps: [Value; 2], choices: &[Value]) -> Value {
    json!({
        "scheduler": "manual", "models": {"timing": "textbook"}, "apps": apps, "events": choices,
        "queues": {"root.a": {}, "root.b": {}}, "nodes": [{"name": "n", "count": 1, "memory": 2048, "vcores": 2}],
    })
}

fn choose(at: i64, choice: &str, app: &str) -> Value {
    json!({"at": at * 1000, "do": "choose", "choice": choice, "app": app, "node": "n1"})
}

fn stopped(document: &Document) -> Simulation {
    let mut run = common::start(document);
    while run.advance(Detail::Decisions).is_some() {}
    run
}

/// When it is asked, and its occasion.
fn question(scenario: &Value) -> Option<(i64, Occasion)> {
    let run = stopped(&common::document(scenario.clone()));
    run.question().map(|question| (run.now().millis(), question.occasion))
}

fn ends(scenario: &Value) -> Vec<(usize, i64)> {
    let end = |(time, step)| if let Step::Finished { app, .. } = step { Some((app.0, time)) } else { None };
    steps(scenario).into_iter().filter_map(end).collect()
}

fn node() -> NodeId {
    NodeId::new(0, "n1")
}

#[test]
fn the_run_stops_at_a_contest_and_follows_each_choice() {
    let apps = || [job("a", 0, 2, 10, 1), job("b", 0, 2, 3, 1)];
    assert_eq!(question(&scenario(apps(), &[])), Some((0, Occasion::FreeRoom(node()))));
    let short_first = scenario(apps(), &[choose(0, "assign", "b"), choose(0, "assign", "b")]);
    assert_eq!((question(&short_first), ends(&short_first)), (None, vec![(1, 3000), (0, 13_000)]));
    let one_each = scenario(apps(), &[choose(0, "assign", "a"), choose(0, "assign", "b")]);
    assert_eq!(question(&one_each), Some((3000, Occasion::FreeRoom(node()))));
}

#[test]
fn an_idle_node_is_asked_about_again_when_a_task_ends() {
    let idle = json!({"at": 0, "do": "choose", "choice": "idle", "node": "n1"});
    let run = scenario([job("a", 0, 2, 10, 1), job("b", 0, 2, 3, 1)], &[choose(0, "assign", "a"), idle]);
    assert_eq!(question(&run), Some((10_000, Occasion::FreeRoom(node()))));
}

#[test]
fn a_reserved_node_takes_nothing_else_until_the_container_fits() {
    let choices = [choose(0, "assign", "a"), choose(0, "reserve", "b")];
    assert_eq!(ends(&scenario([job("a", 0, 2, 4, 1), job("b", 0, 1, 3, 2)], &choices)), [(1, 7000), (0, 11_000)]);
}

#[test]
fn a_newcomer_can_be_given_a_preempted_container_unless_preemption_is_switched_off() {
    let apps = || [job("a", 0, 2, 10, 1), job("b", 4, 1, 2, 1)];
    assert_eq!(question(&scenario(apps(), &[])), Some((4000, Occasion::NoRoom(AppId(1)))));
    let preempted = scenario(apps(), &[with(choose(4, "preempt", "b"), "victim", json!("a"))]);
    assert_eq!(ends(&preempted), [(1, 6000), (0, 16_000)]);
    let is_kill = |(_, step): &&(i64, Step)| matches!(step, Step::Ended { how: Ending::Preempted, .. });
    assert_eq!(steps(&preempted).iter().filter(is_kill).count(), 1);

    let off = with(scenario(apps(), &[]), "settings", json!({"yarn.resourcemanager.scheduler.monitor.enable": false}));
    assert_eq!((question(&off), ends(&off)), (None, vec![(0, 10_000), (1, 12_000)]));
}

#[test]
fn a_choice_that_cannot_be_made_is_refused_and_the_question_stays() {
    let apps = || [job("a", 0, 2, 4, 1), job("b", 0, 1, 3, 2)];
    for wrong in [choose(0, "assign", "b"), with(choose(0, "preempt", "a"), "victim", json!("b"))] {
        let run = scenario(apps(), &[choose(0, "assign", "a"), wrong]);
        assert_eq!(steps(&run).iter().filter(|(_, step)| matches!(step, Step::Refused { .. })).count(), 1);
        assert_eq!(question(&run), Some((0, Occasion::FreeRoom(node()))));
    }
}

#[test]
fn any_offered_choices_lead_to_an_end_and_outlast_a_link() {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut document = common::document(scenario([job("a", 0, 5, 4, 1), job("b", 1, 3, 3, 2)], &[]));
        for _ in 0..500 {
            let run = stopped(&document);
            let Some(question) = run.question() else { break };
            let choice: Choice = question.choices[random.usize(..question.choices.len())];
            document = document.with_edit(run.now(), Change::of_choice(choice, run.names()));
        }
        assert!(metrics(&document.json()).is_complete(), "seed {seed}");
        assert!(!steps(&document.json()).iter().any(|(_, step)| matches!(step, Step::Refused { .. })), "seed {seed}");
        let linked = Link::decode(&common::link(&document).encode()).unwrap();
        assert_eq!(common::decisions(&linked.document), common::decisions(&document));
    }
}

#[test]
fn hadoops_schedulers_answer_for_the_state_that_the_person_has_made() {
    let document =
        common::document(scenario([job("a", 0, 3, 10, 1), job("b", 0, 3, 3, 1)], &[choose(0, "assign", "a")]));
    let english = builtin::narrator(Language::English);
    let said = |answer: WhatIf| english.say(&answer.decision).replace('\u{a0}', " ");
    let answers: Vec<String> = WhatIf::all(&document, &stopped(&document), node()).into_iter().map(said).collect();
    assert_eq!(answers, ["a gets 1 GB on n1.", "b gets 1 GB on n1.", "b gets 1 GB on n1."]);
}
