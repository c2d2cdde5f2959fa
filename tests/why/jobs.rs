//! Answers about MapReduce and Spark jobs.

use serde_json::{Value, json};
use yarnscope::engine::model::AppId;
use yarnscope::explain::why::poor_start;

use crate::{Case, assert_says};

fn four_executors() -> Value {
    json!({"executors": 4, "executor-memory": 3072, "stages": [{"tasks": 16, "duration": 15000}]})
}

fn on_two_nodes(apps: Value) -> Case {
    Case::new(json!({"nodes": [{"count": 2}], "apps": apps}))
}

impl Case {
    fn answer_at_poor_start(&self) -> String {
        self.answer_at(0, poor_start(&self.timeline, AppId(0)).unwrap())
    }
}

#[test]
fn four_executors_are_asked_for_and_three_fit() {
    let text = on_two_nodes(json!([{"name": "etl", "spark": four_executors()}])).answer_at_poor_start();
    assert!(text.starts_with("etl asks for 4 executors, but the cluster has room for only 3."), "{text}");
    assert_says(&text, &["3,072 MB + 384 MB overhead", "rounded up to 4,096 MB", "--executor-memory 2560m"]);
    assert!(!text.contains("Add a node"), "{text}");
}

#[test]
fn a_job_that_gets_all_its_executors_starts_well() {
    let case = Case::new(json!({"nodes": [{"count": 3}], "apps": [{"name": "etl", "spark": four_executors()}]}));
    assert_eq!(poor_start(&case.timeline, AppId(0)), None);
}

#[test]
fn a_queue_that_is_too_small_is_not_taken_for_a_cluster_that_is() {
    let queues = json!({"root.a": {"capacity": 30}, "root.b": {"capacity": 70}});
    let apps = json!([{"name": "etl", "queue": "a", "spark": four_executors()}]);
    let text = Case::new(json!({"nodes": [{"count": 4}], "queues": queues, "apps": apps})).answer_at_poor_start();
    assert!(text.starts_with("etl wants 4 executors, and has 3."), "{text}");
    assert_says(&text, &["user-limit-factor"]);
}

#[test]
fn an_executor_above_the_maximum_allocation_is_made_smaller() {
    let job = json!({"executor-memory": 8192, "stages": [{"tasks": 3, "duration": 5000}]});
    let text = on_two_nodes(json!([{"name": "etl", "spark": job}])).answer_at_poor_start();
    assert_says(&text, &["8,192 MB + 819 MB overhead", "--executor-memory 7424m"]);
}

#[test]
fn a_map_above_the_maximum_allocation_is_made_smaller() {
    let job = json!({"input": 10, "map-memory": 9000});
    let text = on_two_nodes(json!([{"name": "count", "mapreduce": job}])).answer_at_poor_start();
    assert_says(&text, &["kills the job", "-D mapreduce.map.memory.mb=8192"]);
}

#[test]
fn idle_executors_are_named_to_the_job_that_waits_for_their_room() {
    let notebook =
        json!({"executors": 3, "executor-memory": 3072, "stages": [{"tasks": 3, "duration": 5000}], "idle": 300_000});
    let apps = json!([
        {"name": "notebook", "spark": notebook},
        {"name": "count", "at": 20000, "mapreduce": {"input": 1024, "map-memory": 2048}},
    ]);
    let text = Case::new(json!({"scheduler": "fair", "nodes": [{"count": 2}], "apps": apps})).answer(1, 40_000);
    assert_says(&text, &["3 executors of notebook hold", "run no task", "spark.dynamicAllocation.enabled=true"]);
}

#[test]
fn maps_that_wait_behind_their_own_reduces_get_a_later_slow_start() {
    let job = json!({"input": 4096, "reduces": 6, "reduce-memory": 2048, "map-duration": [10000, 30000]});
    let text = on_two_nodes(json!([{"name": "count", "mapreduce": job}])).answer(0, 40_000);
    assert!(text.starts_with("The maps of count wait, while"), "{text}");
    assert_says(&text, &["-D mapreduce.job.reduce.slowstart.completedmaps="]);
}

#[test]
fn more_executors_are_not_offered_if_the_job_ends_later_for_them() {
    let job = json!({"executors": 4, "executor-memory": 3072, "stages": [{"tasks": 16, "duration": 15000}, {"tasks": 8, "duration": 10000}]});
    let app = json!({"name": "job", "queue": "prod", "spark": job});
    let case = Case::example("weights", |json| json["apps"].as_array_mut().unwrap().push(app));
    let text = case.answer_at(3, poor_start(&case.timeline, AppId(3)).unwrap());
    assert!(text.contains("--executor-memory") && !text.contains("2560m"), "{text}");
}
