//! The water level that the page shows: against the scheduler's own shares, and against cases worked on paper.

mod common;

use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::scheduler::Timer;
use yarnscope::engine::sim::{Frame, SimEvent};
use yarnscope::engine::trace::{Detail, Step};
use yarnscope::explain::Language;
use yarnscope::explain::fair_share::{Division, Rule};

const GB: i64 = 1024;

/// One node, and in each queue that has a demand an application that wants that many GB.
fn frame(total: i64, queues: &[(&str, Value, i64)]) -> Frame {
    let app = |(name, _, demand): &(&str, Value, i64)| json!({"name": name, "queue": format!("root.{name}"), "am": null, "stages": [[{"count": demand, "duration": 60_000}]]});
    let apps: Vec<Value> = queues.iter().filter(|queue| queue.2 > 0).map(app).collect();
    let queues: serde_json::Map<_, _> =
        queues.iter().map(|(name, own, _)| (format!("root.{name}"), own.clone())).collect();
    let nodes = json!([{"memory": total * GB, "vcores": 100}]);
    common::frame_at(
        &common::document(json!({"scheduler": "fair", "queues": queues, "nodes": nodes, "apps": apps})),
        3000,
    )
}

fn division(frame: &Frame, path: &str) -> Division {
    let queue = frame.snapshot.queues.iter().find(|queue| &**frame.names().queue_path(queue.id) == path).unwrap();
    Division::of(&frame.snapshot, queue.id).unwrap()
}

fn shares(division: &Division, rule: Rule) -> Vec<f64> {
    division.filling(rule).shares.iter().map(|&mb| (mb as f64 / GB as f64 * 100.0).round() / 100.0).collect()
}

fn told(frame: &Frame, division: &Division) -> Vec<(f64, String)> {
    let english = builtin::narrator(Language::English);
    let say = |sentences: &[_]| sentences.iter().map(|it| english.say(it)).collect::<Vec<_>>().join(" ");
    division.rounds(frame.names()).iter().map(|round| (round.level / GB as f64, say(&round.sentences))).collect()
}

#[test]
fn the_level_gives_the_schedulers_own_shares_in_every_recorded_run() {
    let (mut compared, mut bounded) = (0, 0);
    for path in common::recorded("") {
        let mut run = common::load(&path);
        while run.scenario().scheduler.description().has_fair_shares
            && let Some(event) = run.advance(Detail::Decisions)
        {
            if event != SimEvent::Timer(Timer::Update) || !run.steps().iter().any(|it| matches!(it, Step::Shares(_))) {
                continue;
            }
            let snapshot = run.snapshot();
            for queue in snapshot.queues.iter().filter(|queue| queue.parent.is_some()) {
                let (division, own) = (Division::of(&snapshot, queue.id).unwrap(), snapshot.share(queue.id).memory());
                let place = format!("{} in {} at {:?}", run.names().queue(queue.id), path.display(), run.now());
                assert_eq!(division.share(Rule::Hadoop, queue.id), own, "{place}");
                // Just below the final level the shares come from the level, and not from the scheduler.
                // Hadoop's bisection is too coarse for an absurd weight.
                for rule in Rule::BOTH.into_iter().filter(|_| division.claims.iter().all(|it| it.weight < 1e6)) {
                    let end = division.filling(rule);
                    let by_level = division.shares_at(rule, end.level - 1e-9);
                    let slack = division.claims.len() as i64 + 1;
                    assert!(
                        by_level.iter().zip(&end.shares).all(|(a, b)| (a - b).abs() <= slack),
                        "{place}: {division:?}"
                    );
                }
                compared += usize::from(own > 0);
                bounded += usize::from(division.claims.iter().any(|it| it.minimum > 0 || it.maximum.is_some()));
            }
        }
    }
    assert!(compared > 1000 && bounded > 100, "{compared} {bounded}");
}

#[test]
fn demand_caps_the_textbooks_shares_and_not_hadoops() {
    let weight = |weight: f64| json!({"weight": weight});
    let frame =
        frame(16, &[("a", weight(2.5), 4), ("b", weight(4.0), 2), ("c", weight(0.5), 10), ("d", weight(1.0), 4)]);
    let division = division(&frame, "root.a");
    assert_eq!(shares(&division, Rule::Hadoop), [5.0, 8.0, 1.0, 2.0]);
    assert_eq!(shares(&division, Rule::Textbook), [4.0, 2.0, 6.0, 4.0]);
    let rounds = told(&frame, &division);
    assert_eq!(rounds.iter().map(|round| round.0).collect::<Vec<_>>(), [0.0, 0.5, 1.6, 2.0, 4.0, 12.0]);
    assert_eq!(rounds[1].1, "b has the 2 GB that it wants. Only the textbook stops it there.");
    assert_eq!(rounds[3].1, "In Hadoop, all 16 GB is now given out.");
    assert_eq!(division.shares_at(Rule::Textbook, 2048.0), [4 * GB, 2 * GB, GB, 2 * GB]);
}

#[test]
fn a_minimum_is_a_floor_a_maximum_a_cap_and_an_idle_queue_gets_nothing() {
    let (least, most) = (json!({"minResources": "4096 mb, 0 vcores"}), json!({"maxResources": "2048 mb, 9 vcores"}));
    let frame = frame(12, &[("a", least.clone(), 50), ("b", most, 50), ("c", json!({}), 50), ("idle", least, 0)]);
    let division = division(&frame, "root.idle");
    assert_eq!(Rule::BOTH.map(|rule| shares(&division, rule)), [[5.0, 2.0, 5.0]; 2]);
    assert!(division.inactive.iter().any(|&queue| frame.names().queue(queue) == "idle"));
    let expected = [
        (2.0, "b stops at its maximum, 2 GB."),
        (4.0, "The level reaches the minimum of a, 4 GB. From here it rises too."),
        (5.0, "In both, all 12 GB is now given out."),
    ];
    assert_eq!(told(&frame, &division)[1..], expected.map(|(level, said)| (level, said.to_owned())));
}

#[test]
fn a_child_divides_what_its_parent_gets_by_the_same_rule() {
    let frame = frame(12, &[("a", json!({}), 2), ("p.x", json!({"weight": 2}), 50), ("p.y", json!({}), 50)]);
    let division = division(&frame, "root.p.x");
    assert_eq!(Rule::BOTH.map(|rule| shares(&division, rule)), [[4.0, 2.0], [6.67, 3.33]]);
}

#[test]
fn too_little_demand_leaves_some_over_and_large_minimums_overdraw() {
    let least = json!({"minResources": "6144 mb, 0 vcores"});
    let frame = frame(8, &[("a", least.clone(), 1), ("b", least, 2)]);
    let rounds = told(&frame, &division(&frame, "root"));
    assert!(rounds[1].1.contains("In Hadoop, the minimums alone come to 4 GB more than the 8 GB"), "{rounds:?}");
    assert!(
        rounds[1].1.contains("In the textbook, no queue can take more, and 5 GB of the 8 GB is left"),
        "{rounds:?}"
    );
}
