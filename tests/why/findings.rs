//! The findings cover the whole run, and say what it leaves undone.

use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::model::AppId;
use yarnscope::explain::Language;
use yarnscope::explain::why::render::label;
use yarnscope::explain::why::{Answer, Fact, Finding, Topic};

use crate::common::command::{folder_with, yarnscope};
use crate::{Case, assert_says, common};

impl Case {
    fn finding(&self, finding: &Finding) -> String {
        let text = self.text(&finding.answer, &self.timeline.frame(finding.position));
        format!("{}. {text}\n", builtin::narrator(Language::English).say(&label(finding)))
    }

    pub fn all_findings(&self) -> String {
        self.findings().iter().map(|finding| self.finding(finding)).collect()
    }
}

fn command(test: &str, scenario: &Value, args: &[&str]) -> String {
    let folder = folder_with(test, &[("s.json", scenario.to_string())]);
    let (status, output, error) = yarnscope(&folder, &[&["why", "s.json"], args].concat());
    assert_eq!(status, 0, "{error}");
    output
}

#[test]
fn a_worker_that_waits_for_the_room_of_its_own_am_stands_out() {
    let case = Case::fault("am-takes-a-slot");
    let text = case.finding(&case.findings()[0]);
    assert_says(&text, &["dask waits 601 s for more containers", "because of its own ApplicationMaster"]);
    assert_says(&text, &["Give the tasks of dask at most 11776 MB each", "It finishes at 603 s instead of 1204 s"]);
}

#[test]
fn a_wait_after_a_million_heartbeats_is_found() {
    let case = Case::fault("late-wait");
    let first = &case.findings()[0];
    let Fact::Waits(wait) = &first.answer.facts[0] else { panic!("{first:?}") };
    assert_eq!(&**first.answer.names.app(wait.app), "stuck");
    assert!(first.waited.unwrap().length().seconds() > 590.0, "{:?}", first.waited);
}

#[test]
fn the_longest_wait_comes_first_though_it_is_the_last_of_the_day() {
    let job = |name, queue, at, count, duration| json!({"name": name, "queue": queue, "at": at, "stages": {"count": count, "duration": duration}});
    let apps = [
        job("early", "a", 0, 9, 20_000),
        job("brief", "b", 15_000, 1, 1000),
        job("hog", "a", 3_000_000, 7, 900_000),
        job("late", "c", 3_020_000, 1, 1000),
    ];
    let queues = json!({"root.a": {}, "root.b": {}, "root.c": {}});
    let text = command("why-order", &json!({"scheduler": "fair", "queues": queues, "nodes": {}, "apps": apps}), &[]);
    let (late, brief) = (text.find("late waits 88"), text.find("brief waits"));
    assert!(late.is_some() && late < brief, "{text}");
}

#[test]
fn a_calm_run_still_gives_its_longest_wait() {
    let text = command("why-calm", &json!({"nodes": {}, "apps": {"name": "job", "stages": {"duration": 1000}}}), &[]);
    assert!(text.starts_with("Nothing stands out"), "{text}");
    assert_says(&text, &["job waits 1 s for its first task"]);
}

#[test]
fn a_slow_start_of_the_am_is_a_long_wait_too() {
    let app = json!({"name": "job", "am": {"startup": 60_000}, "stages": {"duration": 1000}});
    let text = command("why-slow-am", &json!({"nodes": {}, "apps": app}), &[]);
    assert_says(&text, &["job waits 60 s for its first task", "requests containers for tasks at 60 s"]);
    assert!(!text.contains("Nothing stands out"), "{text}");
}

#[test]
fn a_cut_run_says_so_and_lists_what_is_left() {
    let job = |name, at| json!({"name": name, "at": at, "stages": {"count": 7, "duration": 600_000}});
    let apps = [job("big", 0), job("small", 10_000), job("late", 900_000)];
    let scenario = json!({"nodes": {}, "apps": apps, "until": 60_000});
    let text = command("why-cut", &scenario, &[]);
    assert_says(&text, &["The run is cut off at 60 s", "No task started (1): small", "not finished (1): big"]);
    assert_says(&text, &["Not yet submitted when the run stops (1): late"]);
    assert_says(&command("why-cut", &scenario, &["late", "--at", "1000"]), &["cut at 60 s, so it is never submitted"]);
    assert_says(
        &command("why-cut", &scenario, &["small", "--at", "99000"]),
        &["cut off at 60 s", "small waits: AMs may"],
    );
}

#[test]
fn a_stuck_run_says_that_the_wait_never_ends() {
    let mut scenario = Case::fault("am-fills-node").document.json().clone();
    scenario.as_object_mut().unwrap().remove("until");
    let text = command("why-stuck", &scenario, &[]);
    assert_says(&text, &["The run is stuck", "No task started (1): wordcount", "it is never served"]);
    for at in ["10000", "600000", "99999999999"] {
        let text = command("why-stuck", &scenario, &["wordcount", "--at", at]);
        assert_says(
            &text,
            &["its own ApplicationMaster", "it is never served", "without the change, never", "Add a node"],
        );
    }
}

#[test]
fn every_rejected_application_is_listed() {
    let apps: Vec<Value> = (1..=5).map(|number| json!({"name": format!("j{number}"), "queue": "nowhere"})).collect();
    assert_says(&Case::new(json!({"nodes": {}, "apps": apps})).all_findings(), &["Rejected (5): j1, j2, j3, j4, j5"]);
}

#[test]
fn settings_that_are_not_simulated_may_be_the_cause() {
    let key = "yarn.scheduler.fair.continuous-scheduling-enabled";
    let app = json!({"name": "job", "stages": {"duration": 9000}});
    let scenario = json!({"scheduler": "fair", "settings": {key: true}, "nodes": {}, "apps": app});
    let text = command("why-unsimulated", &scenario, &[]);
    assert_says(&text, &["they may be the cause", key]);
    assert!(!text.contains("Nothing stands out"), "{text}");

    let case = Case::new(scenario);
    let answer = Answer::to(Topic::App(AppId(0)), &case.timeline, &common::frame_at(&case.document, 5000));
    assert!(matches!(answer.facts.last(), Some(Fact::Unsimulated(_))), "{:?}", answer.facts);
}
