//! What the stage draws of a step: its messages, the ApplicationMaster's tasks, and Play.

mod common;

use serde_json::json;
use yarnscope::engine::model::{AppId, Time};
use yarnscope::engine::sim::{Frame, Position, TaskState, Timeline};
use yarnscope::engine::trace::Step;
use yarnscope::explain::protocol::{Actor, RpcKind};
use yarnscope::explain::tasks::{blocks, task_rows};
use yarnscope::explain::{Headline, Playback, is_notable, opening};

fn timeline(name: &str) -> Timeline {
    common::timeline(&common::example(name))
}

fn frames(timeline: &Timeline, seconds: i64) -> impl Iterator<Item = Frame> {
    let first = timeline.find_from(Position::default(), |_, _| true);
    let positions = std::iter::successors(first, |&from| timeline.find_after(from, |_, _| true));
    positions
        .take_while(move |position| position.time.millis() <= seconds * 1000)
        .map(|position| timeline.frame(position))
}

fn messages(timeline: &Timeline, seconds: i64) -> Vec<String> {
    let name = |actor| match actor {
        Actor::Client => "client",
        Actor::ResourceManager => "RM",
        Actor::NodeManager(_) => "NM",
        Actor::Am(_) => "AM",
    };
    let all = frames(timeline, seconds).flat_map(|frame| Headline::of(&frame).rpcs);
    let told = all.filter(|rpc| ![RpcKind::Heartbeat, RpcKind::RegisterNode].contains(&rpc.kind));
    told.map(|rpc| format!("{} > {}: {:?}", name(rpc.from), name(rpc.to), rpc.kind)).collect()
}

#[test]
fn a_job_sends_the_messages_of_yarns_protocols_in_their_order() {
    let apps = json!([{"name": "job", "stages": [[{"count": 2, "duration": 2000}]]}]);
    let scenario = json!({"scheduler": "fifo", "nodes": [{"count": 1}], "apps": apps});
    let expected = [
        "client > RM: Submit",
        "RM > NM: LaunchAm",
        "AM > RM: Register",
        "AM > RM: Allocate",
        "RM > AM: AllocateReply",
        "AM > NM: StartContainer",
        "AM > NM: StartContainer",
        "NM > RM: ContainerFinished",
        "NM > RM: ContainerFinished",
        "AM > RM: Finish",
        "NM > RM: ContainerFinished",
        "RM > client: Report",
    ];
    assert_eq!(messages(&common::timeline(&common::document(scenario)), 60), expected);
}

#[test]
fn preemption_warns_the_am_and_then_has_the_node_kill() {
    let messages = messages(&timeline("preemption"), 40);
    let first = |wanted: &str| messages.iter().position(|message| message == wanted).expect(wanted);
    assert!(first("RM > AM: PreemptionWarning") < first("RM > NM: KillContainer"));
}

#[test]
fn under_textbook_timing_only_the_client_sends_and_receives() {
    let messages = messages(&timeline("textbook"), 60);
    assert_eq!(messages, [["client > RM: Submit"; 3], ["RM > client: Report"; 3]].concat());
}

#[test]
fn a_spark_client_that_refuses_a_job_sends_nothing() {
    let apps = json!([{"name": "job", "spark": {"executor-memory": 9000}}]);
    assert!(
        messages(&common::timeline(&common::document(json!({"nodes": [{"count": 1}], "apps": apps}))), 5).is_empty()
    );
}

#[test]
fn an_ams_tasks_add_up_and_agree_with_the_step() {
    let mut starts = 0;
    for name in ["two-jobs", "reservation"] {
        for frame in frames(&timeline(name), 40) {
            for row in frame.snapshot.apps.iter().flat_map(|app| task_rows(&frame, app.id)) {
                let counts = row.counts;
                assert_eq!(counts.done + counts.running + counts.requested + counts.held_back, counts.total, "{row:?}");
                let running = row.states.iter().filter(|state| **state == TaskState::Running).count();
                assert!(row.states.is_empty() || running as u32 == counts.running, "{row:?}");
            }
            if let Some(&Step::TaskStarted { container, label: Some(label), .. }) = frame.step() {
                let maps = &task_rows(&frame, container.app)[0];
                let containers = frame.snapshot.live_nodes().flat_map(|node| &node.containers);
                let on_stage = containers.filter(|one| one.id.app == container.app && one.label.is_some()).count();
                assert_eq!(
                    (maps.states[label.number as usize - 1], maps.counts.running as usize),
                    (TaskState::Running, on_stage)
                );
                starts += 1;
            }
        }
    }
    assert_eq!(starts, 10, "one for each map");
}

#[test]
fn a_node_local_map_runs_where_its_block_is_drawn() {
    let mut local = 0;
    for frame in frames(&timeline("two-jobs"), 3) {
        if let Some(&Step::TaskStarted { node, task, near_data: Some(near), .. }) = frame.step() {
            let has_block = blocks(&frame, AppId(0))[task as usize].contains(frame.names().node(node));
            assert_eq!(has_block, near == yarnscope::engine::model::Locality::Node);
            local += usize::from(has_block);
        }
    }
    assert!(local > 0);
}

#[test]
fn in_play_time_flows_and_each_sentence_stays_for_two_seconds() {
    for name in ["two-jobs", "weights", "preemption", "wordcount"] {
        let timeline = timeline(name);
        let frames = common::watch(&timeline, &mut Playback::default(), opening(&timeline), 60);
        assert!(frames.is_sorted_by_key(|frame| (frame.clock, frame.position)), "{name}");
        assert!(frames.iter().all(|frame| frame.position.time <= frame.clock), "{name}");
        let changes: Vec<usize> = (0..frames.len()).filter(|&index| frames[index].headline.is_some()).collect();
        let shortest = changes.windows(2).map(|pair| (pair[1] - pair[0]) as u32 * Playback::FRAME_MILLIS).min();
        assert!(changes.len() > 8 && shortest >= Some(2000), "{name}: {shortest:?}");
        let passed = frames[frames.len() - 1].clock - frames[0].clock;
        assert!(passed > Time::from_millis(10_000), "{name}: {passed:?}");
        assert!(frames.iter().any(|frame| !frame.heartbeats.is_empty() && frame.headline.is_none()), "{name}");
    }
}

#[test]
fn in_play_the_stage_stays_at_a_sort_while_its_numbers_are_read() {
    let timeline = timeline("two-jobs");
    let frames = common::watch(&timeline, &mut Playback::default(), opening(&timeline), 60);
    let is_sort = |position| matches!(timeline.frame(position).step(), Some(Step::QueuesSorted { .. }));
    let told = frames.iter().position(|frame| frame.headline.is_some_and(is_sort)).unwrap();
    assert!(frames[told..told + 8].iter().all(|frame| Some(frame.position) == frames[told].headline));
}

#[test]
fn play_crosses_a_day_long_task_and_ends() {
    let apps = json!([{"name": "job", "stages": [[{"duration": 86_400_000}]]}]);
    let settings = json!({"yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": 60_000, "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms": 60_000});
    let timeline =
        common::timeline(&common::document(json!({"nodes": [{"count": 1}], "settings": settings, "apps": apps})));
    let steps = common::headlines(&timeline, 300);
    assert!(matches!(steps.last(), Some(step @ Step::Finished { .. }) if is_notable(step)), "{steps:?}");
}

#[test]
fn play_slows_down_where_a_quiet_stretch_ends() {
    let apps = json!([{"name": "job", "stages": [[{"count": 4, "memory": 5120, "duration": 600_000}]]}]);
    let timeline =
        common::timeline(&common::document(json!({"scheduler": "fifo", "nodes": [{"count": 1}], "apps": apps})));
    let frames = common::watch(&timeline, &mut Playback::default(), opening(&timeline), 300);
    let is_allocation = |position| matches!(timeline.frame(position).step(), Some(Step::Allocated { .. }));
    let told = frames.iter().filter(|frame| frame.headline.is_some_and(is_allocation) && frame.clock.seconds() > 600.0);
    assert_eq!(told.map(|frame| frame.clock - frame.headline.unwrap().time).collect::<Vec<_>>(), [Time::ZERO; 3]);
}
