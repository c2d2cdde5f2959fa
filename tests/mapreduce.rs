//! MapReduce jobs. The recorded scenarios compare their decisions with Hadoop's; these pin each rule and its steps.

mod common;

use std::collections::BTreeSet;

use common::rules;
use serde_json::{Value, json};
use yarnscope::engine::config::{Problem, Settings};
use yarnscope::engine::model::{AppId, Locality, Name, Resource, Role, Time};
use yarnscope::engine::sim::{EndCause, JobStatus, MapReduceStatus, ReduceHold, Simulation};
use yarnscope::engine::spec::Work;
use yarnscope::engine::spec::mapreduce::MapReduceSpec;
use yarnscope::engine::trace::mapreduce::MapReduceStep::{self, *};
use yarnscope::engine::trace::mapreduce::StarvationCause;
use yarnscope::engine::trace::models::ModelStep;
use yarnscope::engine::trace::{Detail, Outcome, Step};
use yarnscope::explain::{Language, sentence};

const JOB: AppId = AppId(0);

/// On three nodes of 4 GB under FIFO, unless `fields` say otherwise.
fn try_start(job: Value, fields: Value) -> Result<Simulation, Problem> {
    let scenario = json!({
        "yarnscope": 1,
        "scheduler": "fifo",
        "nodes": [{"name": "n", "count": 3, "memory": 4096, "vcores": 4}],
        "apps": [{"name": "job", "mapreduce": job}],
    });
    rules::start(scenario, fields, &Settings::default())
}

fn start(job: Value, fields: Value) -> Simulation {
    try_start(job, fields).unwrap()
}

fn spec(job: Value, settings: Value) -> MapReduceSpec {
    let run = start(job, json!({"settings": settings}));
    let Work::MapReduce(job) = &run.scenario().apps[0].work else { panic!() };
    MapReduceSpec::clone(job)
}

/// What `pick` makes of the steps, each with its time in milliseconds.
fn picked<T>(run: &Simulation, pick: impl Fn(&Step) -> Option<T>) -> Vec<(i64, T)> {
    let (mut run, mut all) = (run.clone(), Vec::new());
    while run.advance(Detail::Decisions).is_some() {
        run.check_invariants().unwrap();
        all.extend(run.steps().iter().filter_map(|step| Some((run.now().millis(), pick(step)?))));
    }
    all
}

fn job_steps(run: &Simulation) -> Vec<(i64, MapReduceStep)> {
    picked(run, |step| if let Step::MapReduce(step) = step { Some(step.clone()) } else { None })
}

fn first(run: &Simulation, is_wanted: impl Fn(&MapReduceStep) -> bool) -> (i64, MapReduceStep) {
    let steps = job_steps(run);
    steps.iter().find(|(_, step)| is_wanted(step)).unwrap_or_else(|| panic!("{steps:?}")).clone()
}

fn ending(run: &Simulation) -> (i64, Outcome) {
    picked(run, |step| if let Step::Finished { app: JOB, outcome } = step { Some(*outcome) } else { None })[0]
}

/// The number of each map that starts, and the priority of its container.
fn map_starts(run: &Simulation) -> Vec<(u32, i32)> {
    let allocated = picked(run, |step| match *step {
        Step::Allocated { container, key, .. } => Some((container, key.priority)),
        _ => None,
    });
    let started = picked(run, |step| match *step {
        Step::TaskStarted { container, label: Some(label), .. } => {
            Some((label.number, allocated.iter().find(|(_, (id, _))| *id == container)?.1.1))
        }
        _ => None,
    });
    started.into_iter().map(|(_, map)| map).collect()
}

fn at(run: &Simulation, millis: i64) -> Simulation {
    let mut run = run.clone();
    while run.next().is_some_and(|(time, _)| time.millis() <= millis) && run.advance(Detail::Silent).is_some() {}
    run
}

fn status_at(run: &Simulation, millis: i64) -> MapReduceStatus {
    let Some(JobStatus::MapReduce(status)) = at(run, millis).job_status(JOB) else { panic!() };
    status
}

/// The hosts of each map. Nothing is assigned before the second heartbeat.
fn blocks(job: Value, nodes: Value) -> Vec<Vec<Name>> {
    at(&start(job, json!({"nodes": nodes})), 1000).backlogs(JOB).map(|backlog| backlog.near).collect()
}

/// The ApplicationMaster, the maps and the reducers fill one node each. Then the node of the maps is lost.
fn reducers_first(settings: Value) -> Simulation {
    let job = json!({"input": 256, "reduces": 2, "slow-start": 0, "ramp-up": 1});
    let nodes = json!([{"name": "n", "count": 3, "memory": 2048}]);
    let events = json!([{"at": 6000, "do": "lose-node", "node": "n2"}]);
    start(job, json!({"nodes": nodes, "events": events, "settings": settings}))
}

#[test]
fn a_job_with_only_an_input_has_hadoops_defaults() {
    let job = spec(json!({"input": 1024}), json!({}));
    assert_eq!((job.maps, job.reduces, job.input.replication), (8, 1, 3));
    assert_eq!([job.map_size, job.reduce_size], [Resource::new(1024, 1); 2]);
    assert_eq!([job.slow_start, job.ramp_up, job.preemption_limit], [0.05, 0.5, 0.5]);
    assert_eq!((job.preempt_delay, job.unconditional_preempt_delay), (Time::ZERO, Some(Time::from_millis(300_000))));
    let run = start(json!({"input": 1024}), json!({}));
    assert_eq!(run.scenario().apps[0].am.unwrap().size, Resource::new(1536, 1));
    assert_eq!(ending(&run).1, Outcome::Succeeded);
}

#[test]
fn a_field_goes_before_its_property() {
    let settings = json!({"mapreduce.map.memory.mb": 2048, "mapreduce.reduce.memory.mb": -1, "dfs.blocksize": " 64M "});
    let job = spec(json!({"input": 256}), settings.clone());
    assert_eq!((job.maps, job.map_size.memory(), job.reduce_size.memory()), (4, 2048, 1024));
    let job = spec(json!({"input": 256, "split": 256, "map-memory": 512}), settings);
    assert_eq!((job.maps, job.map_size.memory()), (1, 512));
}

#[test]
fn a_rest_of_up_to_a_tenth_joins_the_last_split_which_then_goes_first() {
    let maps = |input| spec(json!({"input": input, "split": 100}), json!({})).maps;
    assert_eq!([0, 1, 100, 110, 111, 200, 210, 211].map(maps), [0, 1, 1, 1, 2, 2, 2, 3]);
    let seconds = |input| {
        let job = spec(json!({"input": input, "split": 100, "map-duration": 100_000}), json!({}));
        (0..job.maps).map(|map| job.map_duration(map).millis() / 1000).collect::<Vec<_>>()
    };
    assert_eq!((seconds(310), seconds(311)), (vec![110, 100, 100], vec![100, 100, 100, 11]));
}

#[test]
fn a_block_has_one_replica_in_one_rack_and_two_in_another() {
    let racks = json!(["a", "b", "c"].map(|rack| json!({"name": rack, "rack": format!("/{rack}"), "count": 3})));
    let placed = blocks(json!({"input": 12_800}), racks.clone());
    assert_eq!(placed.len(), 100);
    for hosts in &placed {
        let rack = |replica: usize| &hosts[replica][..1];
        assert!(hosts.len() == 3 && rack(0) != rack(1) && rack(1) == rack(2) && hosts[1] != hosts[2], "{hosts:?}");
    }
    assert_eq!(placed.iter().map(|hosts| &hosts[0]).collect::<BTreeSet<_>>().len(), 9);
    assert_eq!(placed, blocks(json!({"input": 12_800, "seed": 1}), racks.clone()));
    assert_ne!(placed, blocks(json!({"input": 12_800, "seed": 2}), racks));
}

#[test]
fn no_node_has_two_replicas_of_a_block() {
    for hosts in blocks(json!({"input": 1280, "replication": 10}), json!([{"name": "n", "count": 4}])) {
        assert_eq!((hosts.len(), hosts.iter().collect::<BTreeSet<_>>().len()), (4, 4));
    }
}

#[test]
fn a_map_far_from_its_data_is_slowed_by_the_model() {
    let nodes = json!([{"name": "n", "count": 6, "memory": 2048}]);
    let run = start(json!({"input": 1280, "replication": 1}), json!({"nodes": nodes, "models": {"rack-slowdown": 2}}));
    let nearness = picked(&run, |step| if let Step::TaskStarted { near_data, .. } = step { *near_data } else { None });
    let slowed = picked(&run, |step| match step {
        Step::Model(ModelStep::Slowed { takes, .. }) => Some(takes.millis()),
        _ => None,
    });
    let in_rack = nearness.iter().filter(|(_, nearness)| *nearness == Locality::Rack).count();
    assert!((1..10).contains(&in_rack) && slowed.len() == in_rack && slowed.iter().all(|&(_, takes)| takes == 40_000));
}

#[test]
fn no_reduce_is_asked_for_before_slow_start() {
    let run =
        start(json!({"input": 512, "slow-start": 0.6, "map-duration": [5000, 10_000, 15_000, 20_000]}), json!({}));
    let (time, step) = first(&run, |step| matches!(step, SlowStartReached { .. }));
    assert_eq!(step, SlowStartReached { app: JOB, done: 3, needed: 3 });
    assert_eq!(status_at(&run, time - 1).hold, Some(ReduceHold::SlowStart { needed: 3 }));
    let asked = picked(&run, |step| matches!(step, Step::Asked { key, .. } if key.priority == 10).then_some(()));
    assert_eq!(asked[0].0, time + 1000);
}

#[test]
fn reduces_ramp_up_with_the_part_of_the_maps_that_is_done() {
    let run = start(json!({"input": 5120, "reduces": 10}), json!({}));
    let (time, RampedUp { count, limit, .. }) = first(&run, |step| matches!(step, RampedUp { .. })) else { panic!() };
    let status = status_at(&run, time);
    // 12 GB, less 2 GB for the ApplicationMaster.
    assert_eq!((limit.headroom + limit.running).memory(), 10_240);
    assert_eq!((limit.fraction, count), (status.maps.done as f32 / 40.0, status.maps.done / 4));
    assert!(matches!(status.hold, Some(ReduceHold::RampUp(limit)) if limit.room == 0));
    assert!(job_steps(&run).iter().all(|(_, step)| !matches!(step, RampedUp { limit, .. } if limit.fraction > 0.5)));
}

#[test]
fn a_reducer_holds_its_container_until_the_maps_are_done() {
    let run = start(json!({"input": 256, "map-duration": [5000, 500_000], "reduce-duration": 90_000}), json!({}));
    let status = status_at(&run, 100_000);
    assert_eq!((status.waiting_reducers, status.held_by_waiting_reducers), (1, Resource::new(1024, 1)));
    let (maps_done, _) = first(&run, |step| *step == MapsDone { app: JOB, waiting_reducers: 1 });
    let (end, outcome) = ending(&run);
    assert!(maps_done > 500_000 && (90_000..=92_000).contains(&(end - maps_done)) && outcome == Outcome::Succeeded);
}

#[test]
fn the_am_preempts_its_newest_reducer_when_no_map_can_run() {
    let run = reducers_first(json!({}));
    let (_, ReducePreempted { starvation, .. }) = first(&run, |step| matches!(step, ReducePreempted { .. })) else {
        panic!()
    };
    assert!(matches!(starvation.cause, StarvationCause::NoRoom { headroom, .. } if headroom.memory() == 0));
    // Half of the 2 GB that the job has is one reducer.
    let victims = picked(&run, |step| match step {
        Step::MapReduce(ReducePreempted { number, .. }) => Some(*number),
        _ => None,
    });
    assert_eq!((victims[0].1, victims.iter().filter(|(time, _)| *time == victims[0].0).count()), (2, 1));
    assert_eq!(ending(&run).1, Outcome::Succeeded);
}

#[test]
fn a_run_is_not_stuck_while_a_preemption_delay_runs() {
    let delay = |no_room: i32, unconditional: i32| {
        reducers_first(json!({
            "mapreduce.job.reducer.preempt.delay.sec": no_room,
            "mapreduce.job.reducer.unconditional-preempt.delay.sec": unconditional,
        }))
    };
    for (run, seconds) in [(delay(200, -1), 200), (delay(100_000, 300), 300), (delay(100_000, -1), 100_000)] {
        let due = status_at(&run, 100_000).preemption_due.unwrap().millis();
        let (time, _) = first(&run, |step| matches!(step, ReducePreempted { .. }));
        assert!((0..15_000).contains(&(due - seconds * 1000)) && time == due + 1000, "{due} {time}");
        assert_eq!(ending(&run).1, Outcome::Succeeded);
    }
}

#[test]
fn a_job_whose_maps_fit_nowhere_is_stuck() {
    let mut run = start(json!({"input": 256, "map-memory": 4096}), json!({"nodes": [{"memory": 4096}]}));
    while run.advance(Detail::Silent).is_some() {}
    assert!(matches!(run.end().unwrap().cause, EndCause::Stuck { .. }));
}

#[test]
fn a_task_above_the_maximum_allocation_kills_the_job() {
    for (field, role) in [("map-memory", Role::Map), ("reduce-memory", Role::Reduce)] {
        let run = start(json!({"input": 256, field: 5000}), json!({}));
        let (size, maximum) = (Resource::new(5000, 1), Resource::new(4096, 4));
        assert_eq!(job_steps(&run)[1].1, TooLarge { app: JOB, role, size, maximum });
        assert_eq!((ending(&run).1, rules::lines(&run, "grant").len()), (Outcome::Killed, 1));
    }
}

#[test]
fn a_job_may_have_no_maps_or_no_reduces() {
    for (input, reduces, containers) in [(0, 0, 1), (0, 2, 3), (256, 0, 3)] {
        let run = start(json!({"input": input, "reduces": reduces}), json!({}));
        assert_eq!((ending(&run).1, rules::lines(&run, " done").len()), (Outcome::Succeeded, containers));
    }
}

#[test]
fn finished_maps_on_a_lost_node_run_again_at_priority_5_if_there_are_reduces() {
    let lose = |reduces| {
        let job = json!({"input": 1280, "reduces": reduces, "slow-start": 1, "map-duration": [5000, 60_000]});
        start(job, json!({"events": [{"at": 30_000, "do": "lose-node", "node": "n2"}]}))
    };
    let (_, OutputLost { maps, .. }) = first(&lose(1), |step| matches!(step, OutputLost { .. })) else { panic!() };
    let reruns = |reduces| map_starts(&lose(reduces)).iter().filter(|&&(_, priority)| priority == 5).count() as u32;
    // The node had four maps.
    assert_eq!((reruns(1), reruns(0), ending(&lose(1)).1), (4, 4 - maps, Outcome::Succeeded));
}

#[test]
fn a_new_attempt_keeps_the_finished_maps() {
    let nodes = json!([{"name": "am", "memory": 2048}, {"name": "tasks", "memory": 4096}]);
    let events = json!([{"at": 30_000, "do": "lose-node", "node": "am"}]);
    let run = start(json!({"input": 512, "map-duration": [5000, 60_000]}), json!({"nodes": nodes, "events": events}));
    first(&run, |step| *step == Recovered { app: JOB, maps: 2, reduces: 0 });
    assert_eq!(map_starts(&run).iter().map(|(map, _)| *map).collect::<Vec<_>>(), [1, 2, 3, 4, 2, 4]);
    assert_eq!(ending(&run).1, Outcome::Succeeded);
}

#[test]
fn a_map_that_fails_four_times_fails_the_job() {
    let run = start(json!({"input": 128}), json!({"nodes": [{"failures": 1}]}));
    assert_eq!((map_starts(&run), ending(&run).1), (vec![(1, 20), (1, 5), (1, 5), (1, 5)], Outcome::Failed));
}

#[test]
fn a_released_task_is_killed_and_runs_again() {
    let run =
        start(json!({"input": 256}), json!({"events": [{"at": 9000, "do": "release", "app": "job", "count": 1}]}));
    assert_eq!((map_starts(&run), rules::lines(&run, "aborted").len()), (vec![(1, 20), (2, 20), (2, 20)], 1));
}

#[test]
fn a_promised_job_meets_its_deadline() {
    let mut promised = 0;
    for deadline in (30_000..200_000).step_by(1000) {
        let apps = json!([{"name": "job", "deadline": deadline, "mapreduce": {"input": 1030, "reduces": 3}}]);
        let run = start(json!({}), json!({"scheduler": "constraint", "apps": apps}));
        if rules::lines(&run, "reject").is_empty() {
            promised += 1;
            let spare = picked(&run, |step| match step {
                Step::Model(ModelStep::DeadlineJudged { spare, .. }) => Some(*spare),
                _ => None,
            });
            assert!(spare[0].1 >= Time::ZERO, "{deadline}: {spare:?}");
        }
    }
    assert!(promised > 100);
}

#[test]
fn bad_input_is_refused_with_its_name() {
    let narrator = yarnscope::builtin::narrator(Language::English);
    let cases = [
        (json!({}), json!({}), "input"),
        (json!({"input": 1, "split": 0}), json!({}), "split"),
        (json!({"input": 1, "replication": 0}), json!({}), "replication"),
        (json!({"input": 1, "map-vcores": 0}), json!({}), "map-vcores"),
        (json!({"input": 1, "slow-start": 5}), json!({}), "slow-start"),
        (json!({"input": 1, "reduce-duration": -1}), json!({}), "reduce-duration"),
        (json!({"input": 2_000_000_000, "split": 1}), json!({}), "2000000000 maps"),
        (json!({"input": 1}), json!({"dfs.blocksize": "128 MB"}), "dfs.blocksize"),
        (json!({"input": 1}), json!({"mapreduce.job.reduces": -1}), "mapreduce.job.reduces"),
        (json!({"input": 1}), json!({"mapreduce.map.memory.mb": "2g"}), "mapreduce.map.memory.mb"),
    ];
    for (job, settings, name) in cases {
        let text = narrator.problem(&try_start(job, json!({"settings": settings})).err().unwrap());
        assert!(text.contains(name), "{text}");
    }
    let apps = json!(["a", "b"].map(|name| json!({"name": name, "mapreduce": {"input": 1_500_000, "split": 1}})));
    let problem = try_start(json!({}), json!({"apps": apps})).err().unwrap();
    assert_eq!(problem.message.stable_id(), "mapreduce-too-much-work");
}

#[test]
fn every_step_has_a_whole_sentence() {
    let narrators = Language::ALL.map(yarnscope::builtin::narrator);
    let mut ids = BTreeSet::new();
    let is_mapreduce =
        |path: &&std::path::PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("mapreduce");
    for path in common::recorded("generated").iter().filter(is_mapreduce) {
        let mut run = common::load(path);
        while run.advance(Detail::Decisions).is_some() {
            for index in (0..run.steps().len()).filter(|&index| matches!(run.steps()[index], Step::MapReduce(_))) {
                let message = sentence(&run, index);
                for narrator in &narrators {
                    let text = narrator.say(&message) + &narrator.more(&message).unwrap_or_default();
                    assert!(!text.contains(['{', '$']) && !text.contains("mapreduce-"), "{text}");
                    if std::env::var("SHOW").is_ok() && !ids.contains(message.stable_id()) {
                        println!("{text}");
                    }
                }
                ids.insert(message.stable_id());
            }
        }
    }
    assert!(ids.len() >= 15, "{ids:?}");
}
