//! The challenges rise in order, and a goal for a policy is judged on every workload.

mod common;

use serde_json::json;
use yarnscope::course::{Goal, Lesson, Move, Scoreboard, number};

fn challenges() -> Vec<Lesson> {
    let index = common::json(&common::path("static/lessons/index.json"));
    let part = index["parts"].as_array().unwrap().iter().find(|part| part["challenges"] == true).unwrap();
    let file = |name: &str| common::read(&common::path(&format!("static/lessons/{name}.md")));
    let read = |entry: &serde_json::Value| Lesson::read(&[file(entry["name"].as_str().unwrap())], "").unwrap();
    part["lessons"].as_array().unwrap().iter().map(read).collect()
}

fn challenge(name: &str) -> Lesson {
    Lesson::read(&[common::read(&common::path(&format!("static/lessons/challenge-{name}.md")))], "").unwrap()
}

fn goal<'a>(lesson: &'a Lesson, heading: &str) -> &'a Goal {
    lesson.beat(heading).unwrap().goal.as_ref().unwrap()
}

fn policy(part: &str, text: &str) -> Move {
    Move::Set(vec!["policy".into(), part.into()], json!(text))
}

#[test]
fn each_is_met_by_its_own_solution_and_not_by_that_of_the_one_before() {
    let all = challenges();
    assert!(all.len() >= 10);
    for (index, lesson) in all.iter().enumerate() {
        let (name, own) = (lesson.name(), goal(lesson, "By policy"));
        assert_eq!(own.workloads(), 5, "{name}");
        let solved = own.judge(&own.solution);
        assert!(solved.is_met(), "{name}");
        let (ending, fault) = own.outcome(&solved, 0);
        assert!(fault.is_none() && ending.moment.document().file().scheduler().class().is_some(), "{name}");

        // A part that may not be written here would fail for that reason alone.
        let mut earlier = index.checked_sub(1).map_or(Vec::new(), |it| goal(&all[it], "By policy").solution.clone());
        earlier.retain(|change| own.allows(std::slice::from_ref(change)));
        let verdict = own.judge(&earlier);
        assert!(verdict.fault.is_none() && !verdict.is_met(), "{name}");
    }
}

/// At three or four seconds for a choice, that is a game of up to two minutes.
#[test]
fn each_can_be_won_by_hand_in_a_few_dozen_choices() {
    for lesson in challenges() {
        let game = goal(&lesson, "By hand");
        assert!(game.judge(&game.solution).is_met(), "{}", lesson.name());
        assert!((10..=36).contains(&game.solution.len()), "{}: {}", lesson.name(), game.solution.len());
        assert!(!game.judge(&game.solution[..game.solution.len() - 1]).is_met(), "{}", lesson.name());
    }
}

/// Hand-ins are marked on them, so they may never change.
#[test]
fn the_workloads_are_fixed_and_a_failing_one_is_named() {
    let lesson = challenge("starvation");
    let verdict = goal(&lesson, "By policy").judge(&[policy("apps", "remaining - waited")]);
    let waits: Vec<_> = verdict.readings.iter().map(|it| number(it[1].value.as_ref().unwrap()).unwrap()).collect();
    assert_eq!(waits, [17.0, 13.0, 4.0, 16.0, 16.0]);
    assert_eq!(
        verdict.conditions(2).map(|(workload, it)| (workload, it.holds)).collect::<Vec<_>>(),
        [(2, true), (0, false)]
    );
}

#[test]
fn a_policy_that_leaves_work_undone_meets_no_condition() {
    let lesson = challenge("locality");
    let verdict = goal(&lesson, "By policy").judge(&[policy("skip", "not(is_local) or now > 1")]);
    assert!(verdict.fault.is_none() && verdict.readings.iter().flatten().all(|it| !it.holds));
    assert_eq!(verdict.score(), None);
}

#[test]
fn the_scores_stand_beside_those_of_all_three_schedulers() {
    let lesson = challenge("short-first");
    let own = goal(&lesson, "By policy");
    let board = Scoreboard::new(own.judge(&own.solution).moment(0), Some(own), None);
    let scores: Vec<_> = board.rows.iter().map(|row| number(row.values[0].as_ref().unwrap()).unwrap()).collect();
    assert_eq!(scores, [10.8, 18.5, 15.3, 13.5]);
}
