//! What the lessons say about Hadoop where it is often got wrong, and that the engine agrees.

mod common;

use common::files::{assert_has, open};
use common::models::steps;
use serde_json::json;
use yarnscope::course::{Lesson, scenario_names, transcript};
use yarnscope::engine::sim::SimEvent;
use yarnscope::engine::trace::{Detail, Step};
use yarnscope::explain::Language;
use yarnscope::{builtin, message};

/// The lesson, as a student reads it, has these words in English and in Chinese.
#[track_caller]
fn assert_says(name: &str, words: [&str; 2]) {
    let path = common::path(&format!("static/lessons/{name}.md"));
    let lesson = common::read(&path);
    let scenarios = scenario_names(&lesson).unwrap();
    let mut files: Vec<_> = scenarios.iter().map(|name| common::read(&path.with_file_name(name))).collect();
    files.push(lesson);
    let lesson = Lesson::read(&files, "").unwrap();
    for (language, words) in [Language::English, Language::Chinese].into_iter().zip(words) {
        assert_has(&transcript(&lesson, &builtin::narrator(language)), words);
    }
}

/// Hadoop: AMLauncher#launch and #cleanup
#[test]
fn the_resource_manager_calls_a_node_to_start_an_am() {
    assert_says("heartbeat", ["It calls a node only to start or stop a job's first container", "它才主动联系节点"]);
}

/// Hadoop: ContainerImpl.ContainerDoneTransition
#[test]
fn a_real_node_reports_a_finished_container_at_once() {
    assert_says("heartbeat", ["A real node sends an extra heartbeat at once", "立即额外发送一次心跳"]);
}

/// Hadoop: ContainersMonitorImpl#checkLimit
#[test]
fn polling_for_memory_is_not_called_hadoops_default() {
    assert_says("failures", ["With Hadoop 3.3.1's defaults neither is killed", "默认配置，两个都不会被杀死"]);
    let labels =
        [Language::English, Language::Chinese].map(|it| builtin::narrator(it).say(&message!("alternative-unisolated")));
    assert_eq!(labels, ["No cgroups", "不用 cgroups"]);
}

/// Hadoop: yarn.nm.liveness-monitor.expiry-interval-ms
#[test]
fn a_dead_node_is_noticed_after_ten_minutes() {
    assert_says("failures", ["only after ten minutes without a heartbeat", "十分钟收不到心跳"]);
}

/// Hadoop: DefaultSpeculator#speculationValue
#[test]
fn hadoop_3_speculates_by_neither_rule() {
    assert_says("stragglers", ["Hadoop 3 uses neither", "Hadoop 3 两种都不用"]);
}

/// Hadoop: MultiNodeSortingManager#getMultiNodeSortIterator
#[test]
fn the_multi_node_flag_alone_tries_one_node() {
    let flag_only = std::fs::read_to_string(common::path("tests/faults/multi-node-flag-only.xml")).unwrap();
    let mut scenario = open(&[&flag_only]).document.json();
    scenario["nodes"] = json!([{"count": 3, "memory": 4096}]);
    scenario["apps"] = json!([{"name": "job", "am": null, "stages": [[{"count": 12, "duration": 5000}]]}]);
    scenario["until"] = 60_000.into();
    let started = |(_, step)| if let Step::TaskStarted { node, .. } = step { Some(node) } else { None };
    let nodes: Vec<_> = steps(&scenario).into_iter().filter_map(started).collect();
    assert!(nodes.len() >= 4 && nodes.iter().all(|node| *node == nodes[0]), "{nodes:?}");
    assert_says("myths", ["With the flag alone it only ever tries one node", "它永远只尝试同一个节点"]);
}

/// Hadoop: CapacityScheduler#nodeUpdate and #schedule
#[test]
fn in_asynchronous_mode_threads_serve_a_reservation_and_heartbeats_do_not() {
    let job = |name, at, memory| json!({"name": name, "at": at, "am": null, "stages": [[{"memory": memory, "duration": 5000}]]});
    let mut run = common::start(&common::document(json!({
        "models": {"placing": "async", "async-threads": 3},
        "settings": {"yarn.scheduler.capacity.maximum-am-resource-percent": 1},
        "nodes": [{"memory": 4096}, {"name": "small", "count": 4, "memory": 1024}],
        "apps": [job("first", 0, 2048), job("large", 2000, 4096)],
    })));
    let mut reservations = 0;
    let mut allocations = 0;
    while let Some(work) = run.advance(Detail::Decisions) {
        for step in run.steps() {
            reservations += usize::from(matches!(step, Step::Reserved { .. }));
            if matches!(step, Step::Allocated { .. }) {
                assert!(!matches!(work, SimEvent::Heartbeat(_)), "a heartbeat grants at {:?}", run.now());
                allocations += 1;
            }
        }
    }
    assert_eq!((reservations, allocations), (1, 2));
}

#[test]
fn a_guest_without_a_guarantee_gets_two_containers() {
    let lesson = std::fs::read_to_string(common::path("static/lessons/shared-cluster.md")).unwrap();
    let block = lesson.split("```scenario guests").nth(1).unwrap().split("```").next().unwrap();
    let log = common::decisions(&common::document(serde_json::from_str(block).unwrap()));
    let is_early = |line: &&str| line.split(' ').next().unwrap().parse().is_ok_and(|time: i64| time < 20_000);
    assert_eq!(log.lines().filter(is_early).filter(|line| line.contains(" grant three#")).count(), 2, "{log}");
}

#[test]
fn the_wordcount_lesson_plays_the_run_that_hadoop_recorded() {
    let scenario = common::document(common::json(&common::path("static/lessons/wordcount.json")));
    let recorded = std::fs::read_to_string(common::path("tests/hadoop/recorded/examples/wordcount.decisions"));
    assert_eq!(common::decisions(&scenario), recorded.unwrap());
    assert_says("wordcount", ["Only 4, with 6 GB idle. The user limit binds", "只有 4 个，还有 6 GB 闲着"]);
}
