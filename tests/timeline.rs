//! Moving about in a run.

mod common;

use serde_json::json;
use yarnscope::engine::model::{AppId, Time};
use yarnscope::engine::sim::{Position, Timeline};
use yarnscope::engine::trace::{Detail, Ending, Step};
use yarnscope::explain::{Goal, Playback, Stride, opening};
use yarnscope::scenario::Link;

const TICK: Time = Time::from_millis(1000);

fn walk(timeline: &Timeline, stride: Stride, count: usize) -> Vec<Position> {
    std::iter::successors(Some(opening(timeline)), |&from| stride.forward(timeline, from, TICK)).take(count).collect()
}

#[test]
fn stepping_playing_seeking_and_a_link_reach_the_same_state() {
    for name in ["weights", "reservation", "preemption"] {
        let document = common::example(name);
        let timeline = common::timeline(&document);
        let played = common::watch(&timeline, &mut Playback::default(), opening(&timeline), 25).pop().unwrap().position;
        let stepped = std::iter::successors(Some(Position::default()), |&from| timeline.find_after(from, |_, _| true));
        assert!(stepped.take_while(|position| *position <= played).any(|position| position == played), "{name}");

        let link = Link { document, branches: Vec::new(), position: played, view: Default::default() };
        let opened = Link::decode(&link.encode()).unwrap();
        // This timeline has no checkpoints, so it replays from the start.
        let linked = Timeline::new(opened.document.scenario().unwrap()).unwrap().frame(opened.position);
        let sought = timeline.frame(played);
        assert_eq!(
            (linked.position, linked.steps(), &linked.snapshot),
            (played, sought.steps(), &sought.snapshot),
            "{name}"
        );
        let root = sought.snapshot.queues[0].id;
        assert_eq!(linked.sorted_children(root), sought.sorted_children(root), "{name}");
    }
}

#[test]
fn back_undoes_step() {
    let timeline = common::timeline(&common::example("preemption"));
    for stride in [Stride::Decision, Stride::Heartbeat, Stride::Tick] {
        for pair in walk(&timeline, stride, 40)[1..].windows(2) {
            assert_eq!(stride.back(&timeline, pair[1], TICK), Some(pair[0]), "{stride:?}");
        }
    }
}

#[test]
fn a_tick_is_one_heartbeat_interval_and_a_heartbeat_is_one_node() {
    let timeline = common::timeline(&common::example("weights"));
    let gaps = |stride| {
        walk(&timeline, stride, 8)[1..]
            .windows(2)
            .map(|pair| (pair[1].time - pair[0].time).millis())
            .collect::<Vec<_>>()
    };
    assert_eq!(gaps(Stride::Tick), [1000; 6]);
    assert_eq!(gaps(Stride::Heartbeat), [250; 6]);
}

#[test]
fn a_snapshot_changes_with_the_step_that_says_so() {
    let timeline = common::timeline(&common::example("reservation"));
    let mut before = timeline.frame(Position::default());
    for _ in 0..400 {
        let frame = timeline.frame(timeline.find_after(before.position, |_, _| true).unwrap());
        let expected = match frame.step().unwrap() {
            Step::Allocated { size, .. } => size.memory(),
            Step::Ended { size, space_freed: true, .. } | Step::SpaceFreed { size, .. } => -size.memory(),
            _ => 0,
        };
        assert_eq!(frame.snapshot.used().memory() - before.snapshot.used().memory(), expected, "{:?}", frame.step());
        before = frame;
    }
}

#[test]
fn run_to_finds_the_warning_and_then_the_kill_of_one_application() {
    let timeline = common::timeline(&common::example("preemption"));
    let next = |from, app| Goal::Preemption.next(&timeline, from, Some(AppId(app)));
    let warned = timeline.frame(next(Position::default(), 0).unwrap());
    let killed = timeline.frame(next(warned.position, 0).unwrap());
    assert!(matches!(warned.step(), Some(Step::Warned { kill_at, .. }) if *kill_at == killed.position.time));
    assert!(matches!(killed.step(), Some(Step::Ended { how: Ending::Preempted, .. })));
    assert_eq!(next(Position::default(), 1), None);
}

#[test]
fn a_fork_that_shares_checkpoints_is_the_run_of_the_edited_scenario() {
    let (document, at) = (common::example("weights"), Time::from_millis(40_001));
    let edited =
        document.with_edit(at, common::event(json!({"do": "configure", "queues": {"root.adhoc": {"weight": 9}}})));
    let fork = common::timeline(&document).fork(edited.scenario().unwrap(), at).unwrap();
    let mut plain = common::start(&edited);
    while plain.next().is_some_and(|(time, _)| time <= Time::from_millis(60_000)) {
        plain.advance(Detail::Silent);
    }
    assert_eq!(fork.frame(Position::end_of(plain.now())).after.snapshot(), plain.snapshot());
    assert_ne!(common::decisions(&edited), common::decisions(&document));
}

#[test]
fn an_edit_before_an_earlier_one_drops_that_future() {
    let kill = |app: &str| common::event(json!({"do": "kill", "app": app}));
    let document = common::example("weights");
    let forked =
        document.with_edit(Time::from_millis(9000), kill("etl")).with_edit(Time::from_millis(5000), kill("query"));
    let edits = forked.edits();
    assert_eq!(edits.iter().map(|edit| (edit.at.millis(), &edit.change)).collect::<Vec<_>>(), [(5000, &kill("query"))]);
    assert_eq!(forked.without_edit(&edits[0]), document);
}

#[test]
fn cards_move_only_at_a_sort_that_is_told() {
    let timeline = common::timeline(&common::example("weights"));
    let frames: Vec<_> =
        walk(&timeline, Stride::Decision, 150).into_iter().map(|position| timeline.frame(position)).collect();
    let root = frames[0].snapshot.queues[0].id;
    let moves = frames.windows(2).filter(|pair| pair[0].sorted_children(root) != pair[1].sorted_children(root));
    let at_sorts: Vec<bool> = moves.map(|pair| matches!(pair[1].step(), Some(Step::QueuesSorted { .. }))).collect();
    assert!(at_sorts.len() >= 5 && !at_sorts.contains(&false), "{at_sorts:?}");
}

#[test]
fn a_cursor_finds_what_the_timeline_does_and_its_bookmarks_change_nothing() {
    let document = common::example("preemption");
    let (plain, mut marked) = (common::timeline(&document), Timeline::new(document.scenario().unwrap()).unwrap());
    let (goal, start) = (Goal::Preemption, Position::default());
    let mut cursor = marked.cursor(start);
    let found = loop {
        marked.bookmark(&cursor);
        if let Some(found) = cursor.search(7, |run, step| goal.is_met(&run.steps()[step], None)) {
            break found;
        }
    };
    assert_eq!(Some(found), goal.next(&plain, start, None));
    let mut near = marked.cursor(found);
    assert!(near.approach(found, 8) && cursor.events > 8);
    assert_eq!(marked.frame(found).snapshot, plain.frame(found).snapshot);
    let all_before =
        |timeline: &Timeline| timeline.gather_before(found, usize::MAX, |run, step| Some(run.position(step)));
    assert_eq!(all_before(&marked), all_before(&plain));
}
