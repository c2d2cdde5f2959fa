//! What holds after every event, in runs that seeds make out of the recorded scenarios.

mod common;

use std::ops::Range;

use fastrand::Rng;
use serde_json::Value;
use yarnscope::builtin;
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::engine::sim::Simulation;
use yarnscope::engine::trace::{DecisionLog, Detail, Ending, Step};
use yarnscope::explain::{Language, sentence};
use yarnscope::scenario::Document;

/// A recorded scenario with some of its numbers changed, so that it is one that nobody has looked at.
fn scenario(seed: u64) -> Document {
    let (mut rng, all) = (Rng::with_seed(seed), common::recorded("generated"));
    let mut json = common::json(&all[rng.usize(..all.len())]);
    vary(&mut json, &mut rng);
    json["until"] = 120_000.into();
    common::document(json)
}

fn vary(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| vary(item, rng)),
        Value::Object(fields) => {
            let is_group = fields.contains_key("duration");
            for (name, field) in fields {
                match (name.as_str(), field.as_i64()) {
                    ("memory" | "vcores" | "startup", Some(amount)) if rng.u8(..4) == 0 => {
                        *field = rng.i64(0..=amount.abs() * 3 / 2).into()
                    }
                    ("count", Some(count)) if is_group => *field = rng.i64(0..=count * 2).into(),
                    _ => vary(field, rng),
                }
            }
        }
        _ => {}
    }
}

/// Only a shrinking node, or lazy preemption, which allocates before the victim's node has let go, may overfill one.
fn check_allocations_fit(run: &Simulation) {
    if run.steps().iter().any(|step| matches!(step, Step::Ended { how: Ending::Preempted, .. })) {
        return;
    }
    for step in run.steps() {
        let Step::Allocated { node, .. } = step else { continue };
        let (snapshot, is_fair) = (run.snapshot(), run.scenario().scheduler == SchedulerKind::Fair);
        let free = snapshot.nodes[node.index()].free();
        assert!(free.memory() >= 0 && (free.vcores() >= 0 || !is_fair), "{free:?} is free after {step:?}");
    }
}

fn check(seeds: Range<u64>) {
    let narrators = Language::ALL.map(builtin::narrator);
    for seed in seeds {
        let document = scenario(seed);
        let [mut silent, mut recording] = [(); 2].map(|()| common::start(&document));
        let mut log = DecisionLog::default();
        while let Some(work) = recording.advance(Detail::Reminders) {
            let place = format!("seed {seed}, {} ms, {work:?}", recording.now().millis());
            assert_eq!(silent.advance(Detail::Silent), Some(work), "{place}");
            assert!(silent.demands().eq(recording.demands()), "{place}: the silent run has gone another way");
            assert_eq!(recording.check_invariants(), Ok(()), "{place}");
            check_allocations_fit(&recording);
            log.add(recording.now(), recording.steps(), recording.names());
            // Saying every step of every run would take most of the time, so each seed says some.
            for step in (0..recording.steps().len()).filter(|_| recording.now().millis() % 3000 < 1000) {
                let message = sentence(&recording, step);
                for text in narrators
                    .iter()
                    .flat_map(|narrator| [narrator.say(&message), narrator.more(&message).unwrap_or_default()])
                {
                    assert!(!text.contains("{$") && text != message.stable_id(), "{place}: {text}");
                }
            }
        }
        assert_eq!((silent.next(), silent.snapshot()), (None, recording.snapshot()), "seed {seed}");
        assert_eq!(log.finish(recording.names()), common::decisions(&document), "seed {seed}");
    }
}

#[test]
fn totals_add_up_and_recording_changes_nothing() {
    check(0..60);
}

#[test]
fn totals_add_up_and_recording_changes_nothing_on_further_seeds() {
    check(60..120);
}
