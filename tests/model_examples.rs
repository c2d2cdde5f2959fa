//! Each model's example shows its effect: in Compare, in words, and under its switches.

mod common;

use common::models::metrics;
use yarnscope::builtin;
use yarnscope::engine::config::models::Scale;
use yarnscope::engine::model::Time;
use yarnscope::engine::trace::Detail;
use yarnscope::explain::compare::{Deadlines, Metrics};
use yarnscope::explain::{Language, sentence};
use yarnscope::scenario::{ModelControl, Study};

const EXAMPLES: [&str; 7] =
    ["locality", "bad-node", "all-or-nothing", "isolation", "speculation", "deadline", "constraint"];

fn study(example: &str) -> Study {
    Study::in_use(&common::example(example).scenario().unwrap())[0]
}

fn alternatives<const COUNT: usize>(example: &str) -> [Metrics; COUNT] {
    let variants = study(example).variants(&common::example(example)).unwrap();
    assert_eq!(variants.iter().filter(|variant| variant.is_own).count(), 1, "{example}");
    variants.iter().map(|variant| metrics(&variant.document.json())).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn delay_scheduling_gains_locality_at_the_price_of_a_wait() {
    let [eager, patient] = alternatives("locality");
    assert!(eager.locality < Some(0.5) && patient.locality == Some(1.0));
    assert!(patient.mean_finish < eager.mean_finish && patient.mean_wait > eager.mean_wait);
}

#[test]
fn the_blacklist_saves_the_job() {
    assert_eq!(alternatives("bad-node").map(|run| run.succeeded), [0, 1]);
}

#[test]
fn a_reservation_idles_memory_and_all_or_nothing_starves() {
    let [reserving, whole] = alternatives("all-or-nothing");
    assert!(reserving.idle_held > 0.0 && whole.idle_held == 0.0);
    assert!(whole.longest_wait.unwrap() > 5.0 * reserving.longest_wait.unwrap());
}

#[test]
fn cgroups_protect_the_neighbour_and_catch_the_spike() {
    let [none, cgroups, strict] = alternatives("isolation");
    assert!(cgroups.apps[0].finish < none.apps[0].finish && cgroups.apps[1].finish < strict.apps[1].finish);
    assert_eq!([none.failed_tasks, strict.failed_tasks], [4, 8]);
    assert_eq!([&none, &strict].map(|run| run.apps[2].finish.is_some()), [true, false]);
}

#[test]
fn late_ends_sooner_with_fewer_copies_than_classic() {
    let [none, classic, late] = alternatives("speculation");
    assert!(late.last_finish < classic.last_finish && classic.last_finish < none.last_finish);
    assert!(late.copies < classic.copies && late.wasted_work < classic.wasted_work);
}

#[test]
fn a_soft_deadline_is_missed_where_a_hard_one_is_refused() {
    let counts = |on_time, late, refused| Some(Deadlines { on_time, late, refused });
    assert_eq!(alternatives("deadline").map(|run| run.deadlines), [counts(1, 2, 0), counts(2, 1, 0), counts(2, 0, 1)]);
    assert_eq!(
        alternatives("constraint").map(|run| run.deadlines),
        [counts(1, 2, 0), counts(1, 2, 0), counts(2, 0, 1)]
    );
}

#[test]
fn every_switch_can_be_thrown_live_and_every_step_is_told_in_both_languages() {
    let narrators = Language::ALL.map(builtin::narrator);
    for example in EXAMPLES {
        let (document, at) = (common::example(example), Time::from_millis(6001));
        let scenario = document.scenario().unwrap();
        let settings_of = |ModelControl { parameter, .. }| {
            let values = match parameter.scale {
                Scale::Choice(choices) => choices.iter().map(|&choice| choice.to_owned()).collect(),
                Scale::Number { least, reach, .. } => vec![least.to_string(), reach.to_string()],
            };
            values.into_iter().map(move |value| ModelControl { parameter, value })
        };
        let model_controls =
            ModelControl::all(study(example), scenario.scheduler, &scenario.settings).into_iter().flat_map(settings_of);
        for model_control in model_controls.map(Some).chain([None]) {
            let edited = model_control
                .as_ref()
                .map_or(document.clone(), |model_control| document.with_edit(at, model_control.change()));
            let mut run = common::start(&edited);
            while run.advance(Detail::Everything).is_some() {
                for step in (0..run.steps().len()).map(|step| sentence(&run, step)) {
                    let said = narrators.each_ref().map(|narrator| narrator.say(&step));
                    assert!(
                        said.iter().all(|said| !said.contains('{') && said != step.stable_id()),
                        "{example}: {said:?}"
                    );
                }
            }
            let shown = ModelControl::all(study(example), scenario.scheduler, run.settings());
            assert!(
                model_control.as_ref().is_none_or(|model_control| shown.contains(model_control)),
                "{example}: {model_control:?}"
            );
        }
    }
}
