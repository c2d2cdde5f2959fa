//! Answers about MapReduce and Spark jobs.

use serde_json::{Value, json};
use yarnscope::engine::model::AppId;
use yarnscope::explain::why::poor_start;

use crate::{Answer, Case, Language, Topic, Trials, assert_says, builtin, offer, tell};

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

#[test]
fn every_size_that_is_too_large_is_changed_at_once() {
    let stages = json!([{"tasks": 3, "duration": 5000}]);
    for (job, options) in [
        (
            json!({"spark": {"mode": "cluster", "driver-memory": 102_400, "executor-memory": 8192, "stages": stages}}),
            "--executor-memory 7424m --driver-memory 7424m",
        ),
        (
            json!({"spark": {"executor-memory": 8192, "executor-cores": 16, "stages": stages}}),
            "--executor-memory 7424m --executor-cores 4",
        ),
        (
            json!({"spark": {"executor-memory": 2048, "memory-overhead": 8192, "stages": stages}}),
            "--conf spark.executor.memoryOverhead=6g",
        ),
        (json!({"spark": {"off-heap-memory": 9000, "stages": stages}}), "--conf spark.memory.offHeap.size=6784m"),
        (
            json!({"spark": {"executor-cores": 16, "task-cores": 8, "stages": stages}}),
            "--executor-cores 4 --conf spark.task.cpus=4",
        ),
        (json!({"spark": {"mode": "cluster", "driver-cores": 16, "stages": stages}}), "--driver-cores 4"),
        (json!({"spark": {"am-memory": 9000, "stages": stages}}), "--conf spark.yarn.am.memory=7424m"),
        (
            json!({"mapreduce": {"input": 10, "map-memory": 10000, "reduce-memory": 10000}}),
            "-D mapreduce.map.memory.mb=8192 -D mapreduce.reduce.memory.mb=8192",
        ),
        (json!({"mapreduce": {"input": 10, "map-vcores": 16}}), "-D mapreduce.map.cpu.vcores=4"),
        (json!({"am": {"memory": 9000}, "mapreduce": {"input": 10}}), "-D yarn.app.mapreduce.am.resource.mb=8192"),
    ] {
        let mut app = job;
        app["name"] = json!("job");
        let text = Case::new(json!({"nodes": [{"count": 4}], "apps": [app]})).answer_at_poor_start();
        assert_says(&text, &[options]);
        assert!(!text.replace("never reaches YARN", "").contains("never"), "{text}");
    }
}

#[test]
fn the_size_that_would_be_refused_next_is_named_and_so_is_the_heap() {
    let job = json!({"input": 10, "map-memory": 10000, "reduce-memory": 9000});
    let case = on_two_nodes(json!([{"name": "count", "mapreduce": job}]));
    let frame = case.timeline.frame(poor_start(&case.timeline, AppId(0)).unwrap());
    let answer = Answer::to(Topic::App(AppId(0)), &case.timeline, &frame);
    let english = builtin::narrator(Language::English);
    assert_says(&english.say(&tell(&answer, &answer.facts[1]).headline), &["A reduce needs", "stop the job too"]);
    let remedies = Trials::new(&answer, &answer.facts[0], &frame, frame.position.time).finish(&case.document, &frame);
    assert_says(&english.say(&offer(&remedies[0]).assumption.unwrap()), &["-Xmx6553m"]);
}

#[test]
fn a_driver_that_waits_comes_before_the_room_for_its_executors() {
    let job = json!({"mode": "cluster", "driver-memory": 6144, "stages": [{"tasks": 3, "duration": 5000}]});
    let case = Case::new(json!({"scheduler": "fair", "nodes": [{"count": 1}], "apps": [{"name": "a", "spark": job}]}));
    assert_says(&case.answer(0, 5000), &["maxAMShare"]);
}

#[test]
fn dynamic_allocation_gets_smaller_executors_before_another_node() {
    let job = json!({"dynamic": true, "executors": 12, "executor-memory": 4096, "stages": [{"tasks": 48, "duration": 15000}]});
    let text = Case::new(json!({"nodes": [{"count": 4}], "apps": [{"name": "a", "spark": job}]})).answer(0, 40_000);
    assert!(text.contains("--executor-memory") && !text.contains("Add a node"), "{text}");
}

#[test]
fn a_lost_node_is_named_where_executors_have_no_room() {
    let job = json!({"executors": 5, "executor-memory": 3072, "stages": [{"tasks": 40, "duration": 15000}]});
    let (apps, events) =
        (json!([{"name": "a", "spark": job}]), json!([{"at": 20000, "do": "lose-node", "node": "n2"}]));
    let text = Case::new(json!({"nodes": [{"count": 3}], "apps": apps, "events": events})).answer(0, 25_000);
    assert_says(&text, &["room for only 3", "That is without n2, which is lost."]);
}

#[test]
fn a_lost_node_is_named_where_others_have_taken_the_rest() {
    let job = json!({"executors": 4, "executor-memory": 3072, "stages": [{"tasks": 40, "duration": 15000}]});
    let other = json!({"name": "b", "user": "bob", "at": 3000, "stages": [[{"count": 14, "duration": 90000}]]});
    let events = json!([{"at": 20000, "do": "lose-node", "node": "n2"}]);
    let scenario = json!({"scheduler": "fifo", "nodes": [{"count": 4}], "apps": [{"name": "a", "spark": job}, other], "events": events});
    assert_says(&Case::new(scenario).answer(0, 30_000), &["wants 4 executors", "That is without n2, which is lost."]);
}

#[test]
fn sizes_that_are_allowed_but_do_not_fit_together_are_passed_over() {
    let stages = json!([{"tasks": 3, "duration": 5000}]);
    let job = json!({"mode": "cluster", "driver-memory": 12288, "executor-memory": 16384, "stages": stages});
    let text =
        Case::new(json!({"nodes": [{"count": 1}], "apps": [{"name": "a", "spark": job}]})).answer_at_poor_start();
    assert_says(&text, &["--executor-memory 3584m --driver-memory 3584m"]);
}

#[test]
fn a_size_that_the_cluster_sets_may_be_final() {
    let (settings, job) = (json!({"mapreduce.map.memory.mb": 10240}), json!({"name": "a", "mapreduce": {"input": 10}}));
    let case = Case::new(json!({"settings": settings, "nodes": [{"count": 4}], "apps": [job]}));
    let frame = case.timeline.frame(poor_start(&case.timeline, AppId(0)).unwrap());
    let answer = Answer::to(Topic::App(AppId(0)), &case.timeline, &frame);
    let remedies = Trials::new(&answer, &answer.facts[0], &frame, frame.position.time).finish(&case.document, &frame);
    let said = builtin::narrator(Language::English).say(&offer(&remedies[0]).assumption.unwrap());
    assert_says(&said, &["mapreduce.map.memory.mb", "marks it final", "-Xmx6553m"]);
}
