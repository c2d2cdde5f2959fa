//! The page's examples make their points, and its sliders and scheduler switch do what they say.

mod common;

use common::frame_at;
use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::model::{Message, Time};
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::engine::scheduler::SchedulerKind::{Capacity, Fair, Fifo};
use yarnscope::engine::sim::{Frame, Position};
use yarnscope::engine::trace::{Ending, Step};
use yarnscope::explain::{History, Language, Playback, opening};
use yarnscope::scenario::{Document, Slide, Slider, obstacle};

fn under(name: &str, scheduler: SchedulerKind) -> Document {
    common::example(name).switched_to(scheduler).unwrap().document
}

fn slider(frame: &Frame, name: &str) -> Slider {
    let queue = frame.snapshot.queues.iter().find(|queue| frame.names().queue(queue.id) == name).unwrap();
    Slider::of(&frame.snapshot, queue).unwrap()
}

fn english(message: Option<Message>) -> String {
    message.map(|message| builtin::narrator(Language::English).say(&message)).unwrap_or_default()
}

#[test]
fn a_slider_visibly_changes_the_split_within_ten_seconds_of_watching() {
    let sliders = [
        ("weights", "adhoc"),
        ("big-small", "quick"),
        ("nested", "prod"),
        ("reservation", "web"),
        ("preemption", "urgent"),
        ("drf", "memory"),
        ("delay", "other"),
    ];
    let mut too_little = Vec::new();
    for ((name, queue), scheduler) in sliders.into_iter().flat_map(|slider| [(slider, Capacity), (slider, Fair)]) {
        let document = under(name, scheduler);
        let (timeline, mut playback) = (common::timeline(&document), Playback::default());
        // The student has watched the example make its point, and then drags.
        let seconds = if name == "big-small" { 20 } else { 45 };
        let last = common::watch(&timeline, &mut playback, opening(&timeline), seconds).pop().unwrap();
        let shown = timeline.frame(last.position);
        let slider = slider(&shown, queue);
        let Slide { change, .. } = slider.slide(&shown, slider.most * 0.9);
        let at = shown.position.time + Time::from_millis(1);
        let edited = common::timeline(&document.with_edit(at, change.unwrap()));
        let gain = |frame: &Frame| {
            frame.snapshot.usage(slider.queue).memory()
                - timeline.frame(Position::end_of(frame.position.time)).snapshot.usage(slider.queue).memory()
        };
        let frames = common::watch(&edited, &mut playback, Position { time: at, ..Position::default() }, 10);
        let most_gained = frames.iter().map(|frame| gain(&edited.frame(frame.position))).max();
        if most_gained < Some(2048) {
            too_little.push(format!("{name} under {scheduler:?}: {most_gained:?} MB after {:?}", shown.position.time));
        }
    }
    assert_eq!(too_little, Vec::<String>::new());
}

#[test]
fn each_example_makes_its_point_within_45_seconds() {
    let shows = |name, scheduler, wanted: fn(&Step) -> bool| {
        let timeline = common::timeline(&under(name, scheduler));
        common::headlines(&timeline, 45).iter().any(wanted)
    };
    for scheduler in [Capacity, Fair] {
        assert!(shows("weights", scheduler, |step| matches!(step, Step::QueuesSorted { .. })), "{scheduler:?}");
        assert!(shows("reservation", scheduler, |step| matches!(step, Step::Reserved { .. })), "{scheduler:?}");
        assert!(
            shows(
                "reservation",
                scheduler,
                |step| matches!(step, Step::Allocated { size, .. } if size.memory() == 3072)
            ),
            "{scheduler:?}"
        );
        assert!(
            shows("preemption", scheduler, |step| matches!(step, Step::Ended { how: Ending::Preempted, .. })),
            "{scheduler:?}"
        );
    }
}

#[test]
fn the_big_and_the_small_job_fare_differently_under_each_scheduler() {
    let [fifo, capacity, fair] = [Fifo, Capacity, Fair].map(|scheduler| {
        let history = History::of(common::start(&under("big-small", scheduler)), |_| ());
        let (big, small) = (&history.apps[0], &history.apps[1]);
        let seconds = |time: Option<Time>| time.unwrap().seconds();
        (
            seconds(small.am_allocated) - small.submitted.seconds(),
            seconds(small.finished.map(|end| end.0)),
            seconds(big.finished.map(|end| end.0)),
        )
    });
    assert!(
        capacity.0 < 1.0 && capacity.0 + 2.0 < fair.0 && fair.0 + 20.0 < fifo.0,
        "waits: {fifo:?} {capacity:?} {fair:?}"
    );
    assert!(
        fair.1 + 5.0 < capacity.1 && capacity.1 + 5.0 < fifo.1,
        "the small job's ends: {fifo:?} {capacity:?} {fair:?}"
    );
    assert!(fifo.2 + 4.0 < fair.2 && fair.2 + 4.0 < capacity.2, "the big job's ends: {fifo:?} {capacity:?} {fair:?}");
}

#[test]
fn siblings_rebalance_to_100() {
    let frame = frame_at(&under("weights", Capacity), 10_000);
    let slide = slider(&frame, "adhoc").slide(&frame, 45.0);
    let queues =
        json!({"root.adhoc": {"capacity": "45"}, "root.prod": {"capacity": "34"}, "root.research": {"capacity": "21"}});
    assert_eq!((slide.change, slide.stop), (Some(common::event(json!({"do": "configure", "queues": queues}))), None));
}

#[test]
fn a_slider_stops_where_hadoop_would_refuse_and_says_why() {
    let frame = frame_at(&under("big-small", Capacity), 10_000);
    let slide = slider(&frame, "quick").slide(&frame, 5.0);
    assert_eq!(slide.change, None);
    let stop = english(slide.stop);
    assert!(stop.starts_with("Hadoop would refuse") && stop.contains("batch") && stop.contains("75"), "{stop}");
}

#[test]
fn an_edit_that_cannot_act_yet_says_so() {
    let document = under("preemption", Fair);
    let why = |millis, queue| {
        let frame = frame_at(&document, millis);
        english(obstacle(&frame, slider(&frame, queue).queue))
    };
    assert_eq!(why(6000, "urgent"), "urgent is not asking for containers, so it gains nothing yet.");
    assert!(why(7500, "urgent").starts_with("No node has room"));
    assert!(why(600, "batch").starts_with("Nobody here is asking"));
    assert_eq!(why(2000, "batch"), "");
}

fn fair_only() -> Document {
    common::document(json!({
        "scheduler": "fair",
        "allocations": "<allocations><queue name='prod'><weight>3</weight><minResources>1024 mb, 1 vcores</minResources></queue>
            <queue name='dev'><maxResources>50%</maxResources><queue name='eng'/></queue></allocations>",
        "nodes": [{"count": 2}],
        "apps": [{"name": "a", "queue": "prod"}, {"name": "b", "queue": "dev.eng", "at": 9000}],
        "events": [{"at": 5000, "do": "configure", "queues": {"root.prod": {"weight": 1}}}],
    }))
}

#[test]
fn the_switch_turns_weights_into_percentages_edits_included() {
    let switched = fair_only().switched_to(Capacity).unwrap();
    assert_eq!(switched.left_behind, ["minResources"]);
    assert_eq!(switched.document.json()["queues"]["root.dev"]["maximum-capacity"], "50");
    let log = common::decisions(&switched.document);
    for line in [
        "0 accept a root.prod",
        "0 share root.prod 12288 12",
        "5000 share root.prod 8192 8",
        "9000 accept b root.dev.eng",
    ] {
        assert!(log.lines().any(|logged| logged == line), "{line} is not in\n{log}");
    }
}

#[test]
fn switching_back_restores_the_original() {
    let there = fair_only().switched_to(Capacity).unwrap().document.switched_to(Fifo).unwrap().document;
    assert_eq!(there.switched_to(Fair).unwrap().document, fair_only());
}

#[test]
fn a_drag_under_one_scheduler_carries_over_to_the_other() {
    let edit = common::event(json!({"do": "configure", "queues": {"root.adhoc": {"weight": "8"}}}));
    let switched =
        common::example("weights").with_edit(Time::from_millis(9001), edit).switched_to(Capacity).unwrap().document;
    assert!(common::decisions(&switched).contains("9001 share root.adhoc 10240 10"));
    assert_eq!(switched.edits().len(), 1);
}

#[test]
fn every_recorded_puzzle_runs_under_every_scheduler() {
    for puzzle in common::recorded("puzzles") {
        let document = common::document(common::json(&puzzle));
        let accepted = |document: &Document| common::decisions(document).matches(" accept ").count();
        for scheduler in SchedulerKind::STOCK {
            let switched = document.switched_to(scheduler).unwrap().document;
            assert!(accepted(&switched) >= accepted(&document), "{puzzle:?} under {scheduler:?}");
            assert_eq!(switched.json()["scheduler"].as_str().unwrap_or("capacity"), scheduler.name());
        }
    }
}

#[test]
fn every_example_has_a_question_in_both_languages() {
    for example in common::examples() {
        let json: Value = common::json(&example);
        assert!(
            json["title"]["en"].as_str().unwrap().ends_with('?')
                && json["title"]["zh-CN"].as_str().unwrap().ends_with('？'),
            "{example:?}"
        );
    }
}
