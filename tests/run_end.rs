//! When a run with no `until` ends, and what it says of that.

mod common;

use common::with;
use serde_json::{Value, json};
use yarnscope::engine::model::Time;
use yarnscope::engine::sim::{EndCause, Position, Timeline};
use yarnscope::explain::History;

const HOUR: i64 = 3_600_000;
const ENDLESS: i64 = 999_999_999_999;

fn history(scenario: &Value) -> History {
    History::of(common::start(&common::document(scenario.clone())), |_| ())
}

fn cause(scenario: &Value) -> EndCause {
    history(scenario).run_end.unwrap().cause
}

fn at(millis: i64) -> Time {
    Time::from_millis(millis)
}

fn job(name: &str, queue: &str, at: i64, count: u32, duration: i64) -> Value {
    json!({"name": name, "queue": queue, "at": at, "stages": {"count": count, "duration": duration}})
}

/// The AM takes the only node, and its task never fits.
fn stuck() -> Value {
    json!({"scheduler": "fifo", "nodes": {"memory": 1024}, "apps": [job("job", "default", 0, 1, 1000)]})
}

#[test]
fn a_run_goes_on_past_an_hour_to_its_last_application() {
    let history = history(&common::json(&common::path("tests/faults/cut-off.json")));
    assert_eq!((history.run_end.unwrap().cause, history.warning()), (EndCause::Finished, None));
    assert_eq!(history.apps[2].submitted, at(2 * HOUR));
}

#[test]
fn a_task_of_many_hours_is_waited_for() {
    let scenario = json!({"scheduler": "fifo", "nodes": {}, "apps": job("job", "default", 0, 1, 9 * HOUR)});
    assert_eq!(cause(&scenario), EndCause::Finished);
}

#[test]
fn a_stuck_run_ends_within_a_minute_under_every_scheduler() {
    for scheduler in ["fifo", "capacity", "fair", "deadline", "constraint"] {
        let history = history(&with(stuck(), "scheduler", json!(scheduler)));
        assert!(matches!(history.run_end.unwrap().cause, EndCause::Stuck { .. }), "{scheduler}");
        assert!(history.end < at(60_000), "{scheduler} ends at {:?}", history.end);
    }
}

#[test]
fn a_stuck_run_with_until_goes_on_to_it() {
    let history = history(&with(stuck(), "until", json!(600_000)));
    assert_eq!((history.end, history.run_end.unwrap().cause), (at(600_000), EndCause::Until(at(600_000))));
}

#[test]
fn what_lies_beyond_a_year_is_not_waited_for() {
    for app in [job("service", "default", 0, 1, ENDLESS), job("late", "default", ENDLESS, 1, 1000)] {
        let history = history(&json!({"nodes": {}, "apps": app}));
        assert!(matches!(history.run_end.unwrap().cause, EndCause::YearLimit { .. }));
        assert!(history.end < at(60_000));
    }
}

#[test]
fn a_run_that_ends_before_any_work_still_lists_its_applications() {
    let history = history(&json!({"scheduler": "fifo", "apps": job("job", "default", 5000, 1, 1000), "until": 0}));
    assert_eq!((history.not_submitted.len(), history.run_end.unwrap().unfinished), (1, 1));
}

/// Endless tasks fill the cluster, so only preemption can let `short` run.
fn blocked(scheduler: &str, settings: Value, queues: Value) -> Value {
    let apps = [job("hog", "a", 0, 20, ENDLESS), job("short", "b", 60_000, 1, 1000)];
    json!({"scheduler": scheduler, "nodes": {}, "settings": settings, "queues": queues, "apps": apps})
}

#[test]
fn long_preemption_timers_are_waited_for() {
    let fair = |wait: i64, timeout: i64| {
        let settings = json!({"yarn.scheduler.fair.preemption": true, "yarn.scheduler.fair.waitTimeBeforeKill": wait});
        blocked("fair", settings, json!({"root": {"fairSharePreemptionTimeout": timeout}, "root.a": {}, "root.b": {}}))
    };
    let settings = json!({
        "yarn.resourcemanager.scheduler.monitor.enable": true,
        "yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill": 2 * HOUR,
        "yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round": 1,
        "yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor": 1,
    });
    let queues = json!({"root.a": {"capacity": 50, "user-limit-factor": 2}, "root.b": {"capacity": 50}});
    for scenario in [fair(1000, 7200), fair(2 * HOUR, 1), blocked("capacity", settings, queues)] {
        let history = history(&scenario);
        assert!(history.apps[1].task_allocated.is_some_and(|time| time > at(2 * HOUR)), "{scenario}");
    }
}

#[test]
fn delay_scheduling_is_waited_for() {
    // The task lets one chance pass for each node, and only the large node is a chance.
    let nodes = json!([{"name": "large"}, {"count": 99, "memory": 512}]);
    let settings =
        json!({"yarn.scheduler.fair.locality.threshold.node": 1, "yarn.scheduler.fair.locality.threshold.rack": 1});
    let app = json!({"name": "job", "stages": {"duration": 1000, "near": "n1"}});
    let history = history(&json!({"scheduler": "fair", "settings": settings, "nodes": nodes, "apps": app}));
    assert!(history.apps[0].finished.is_some_and(|(time, _)| time > at(100_000)));
}

#[test]
fn a_slow_start_and_containers_that_expire_are_waited_for() {
    let slow = json!({"name": "job", "am": {"startup": 3 * HOUR}, "stages": {"duration": 1000}});
    let unlaunched = json!({"name": "job", "stages": {"duration": 1000, "unlaunched": 20}});
    for app in [slow, unlaunched] {
        let history = history(&json!({"nodes": {}, "apps": app}));
        assert!(history.end > at(3 * HOUR) && history.warning().is_none(), "{app}");
    }
}

#[test]
fn a_run_that_preempts_for_ever_is_stopped_at_the_limit() {
    // Room is cleared for an AM that its queue's limit never lets start, and the hog takes it back.
    let queues = json!({"root": {"fairSharePreemptionTimeout": 1}, "root.a": {}, "root.b": {"maxAMShare": 0.01}});
    let scenario = blocked("fair", json!({"yarn.scheduler.fair.preemption": true}), queues);
    let history = history(&scenario);
    assert!(matches!(history.run_end.unwrap().cause, EndCause::NoProgress { .. }), "{:?}", history.run_end);
    assert!((at(HOUR)..at(2 * HOUR)).contains(&history.end));
}

#[test]
fn an_edit_after_a_stuck_runs_end_takes_effect() {
    let document = common::document(stuck());
    let timeline = common::timeline(&document);
    for time in [timeline.head().now() + at(1), at(5 * HOUR)] {
        let edited = document.with_edit(time, common::event(json!({"do": "add-nodes", "nodes": {"name": "more"}})));
        let fork = timeline.fork(edited.scenario().unwrap(), time).unwrap();
        let last = fork.frame(Position::end_of(Time::NEVER));
        assert_eq!(last.after.end().unwrap().cause, EndCause::Finished);
        assert!(
            common::decisions(&edited).ends_with(&format!("{} finish job succeeded\n", last.position.time.millis()))
        );
    }
}

#[test]
fn any_moment_of_a_stuck_runs_first_hour_can_be_shown() {
    let hour_long = common::timeline(&common::document(with(stuck(), "until", json!(HOUR))));
    let fresh = Timeline::new(common::document(stuck()).scenario().unwrap()).unwrap();
    for millis in [10_000, 40_000, 600_500, HOUR] {
        let wanted = hour_long.frame(Position::end_of(at(millis)));
        for position in [wanted.position, Position::end_of(at(millis))] {
            assert_eq!(fresh.frame(position).position, wanted.position);
        }
    }
}
