//! Input past a stated limit is refused, and what real clusters bring is not.

mod common;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use common::files::{assert_has, open, refusal, said, sample};
use serde_json::json;
use yarnscope::engine::config::check_file_size;
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::engine::trace::Detail;
use yarnscope::scenario::Link;

fn repeated(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

#[test]
fn ten_thousand_nodes_two_thousand_queues_and_a_million_tasks_open() {
    let root = "yarn.scheduler.capacity.root";
    let family = |parent: &str, count: usize, letter: &str| {
        let children = repeated(count, |child| format!("{parent}.{letter}{child}.capacity={}\n", 100.0 / count as f64));
        format!("{parent}.queues={}\n{children}", repeated(count, |child| format!("{letter}{child},")))
    };
    let queues = family(root, 40, "p")
        + &repeated(40, |parent| family(&format!("{root}.p{parent}"), 50, &format!("q{parent}x")));
    let trace = r#"{"num.nodes": 10000, "num.racks": 250}
        {"job.start.ms": 0, "job.queue.name": "q1x2", "job.count": 100, "job.tasks": [{"count": 10000, "duration.ms": 9000}]}"#;
    let mut run = common::start(&open(&[&queues, trace]).document);
    let tasks: u32 = run.scenario().apps.iter().map(|app| app.stages()[0][0].count).sum();
    while run.used().memory() == 0 && run.advance(Detail::Decisions).is_some() {}
    let snapshot = run.snapshot();
    let leaves = snapshot.queues.iter().filter(|queue| queue.is_leaf).count();
    assert_eq!((snapshot.nodes.len(), leaves, tasks, snapshot.nodes[0].containers.len()), (10_000, 2000, 1_000_000, 1));
}

#[test]
fn what_is_past_a_limit_is_refused_by_that_limit() {
    let laughs = repeated(9, |level| format!("<!ENTITY a{} '{}'>", level + 1, format!("&a{level};").repeat(10)));
    let synth = sample("sls-synth.json");
    let cases = [
        (
            format!("<!DOCTYPE configuration [<!ENTITY a0 'ha'>{laughs}]><configuration>&a9;</configuration>"),
            "expand too far",
        ),
        (
            format!(
                "<!DOCTYPE allocations [<!ENTITY a '{}'>]><allocations>{}</allocations>",
                "a".repeat(9999),
                "&a;".repeat(999)
            ),
            "expand too far",
        ),
        (format!("<allocations>{}", "<queue name='a'>".repeat(200)), "nested more than 100 deep"),
        (format!("<allocations {}/>", repeated(2000, |number| format!("a{number}='' "))), "at most 1000 attributes"),
        (format!("{{\"apps\": {}", "[".repeat(100_000)), "nested more than 127 deep"),
        (
            format!("<allocations>{}</allocations>", repeated(10_001, |it| format!("<queue name='q{it}'/>"))),
            "at most 10000 queues",
        ),
        (
            format!("yarn.scheduler.capacity.root.queues={}", repeated(10_001, |it| format!("q{it},"))),
            "at most 10000 queues",
        ),
        ("yarn.scheduler.a=${b}${b}\nb=${c}${c}\nc=${b}${b}".into(), "refer to each other without end"),
        (r#"{"num.nodes": 100001}"#.into(), "at most 100000 nodes"),
        (r#"{"nodes": [{"count": 100000}, {"name": "more"}]}"#.into(), "at most 100000 nodes"),
        (synth.replace("\"num_jobs\": 6", "\"num_jobs\": 1e12"), "at most 250000 jobs"),
        (synth.replace("\"val\": 3", "\"val\": 1e15"), "at most 100000000 tasks"),
        ("submit,duration\n0,1\n40000000,1".into(), "a:3: job-2 arrives more than 366 days into the run"),
    ];
    for (text, limit) in cases {
        assert_has(&refusal(&text), limit);
    }
    assert_has(&said(&check_file_size("a", 257 << 20).unwrap_err()), "The file is too large.");
}

#[test]
fn an_outside_entity_is_never_read() {
    let text = "<!DOCTYPE allocations [<!ENTITY name SYSTEM 'Cargo.toml'>]><allocations><a>&name;</a></allocations>";
    assert_has(&refusal(text), "unknown entity reference 'name'");
}

#[test]
fn a_link_that_inflates_without_end_is_refused() {
    use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress, create_comp_flags_from_zip_params};
    // A block that does not end the stream can be repeated.
    let (mut compressor, mut block) = (CompressorOxide::new(create_comp_flags_from_zip_params(6, 0, 0)), [0; 4096]);
    let (_, _, length) = compress(&mut compressor, &vec![b' '; 1 << 20], &mut block, TDEFLFlush::Full);
    let refused = Link::decode(&URL_SAFE_NO_PAD.encode(block[..length].repeat(1000))).unwrap_err();
    assert_has(&said(&refused), "This link unpacks to more than 128 MB");
}

#[test]
fn no_interval_of_zero_and_no_empty_container_stops_the_clock() {
    let keys = [
        "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms",
        "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms",
        "yarn.resourcemanager.rm.container-allocation.expiry-interval-ms",
        "yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval",
        "yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval",
        "yarn.scheduler.capacity.multi-node-sorting.policy.resource-based.sorting-interval.ms",
        "yarn.scheduler.fair.update-interval-ms",
        "yarn.scheduler.increment-allocation-mb",
        "yarn.scheduler.minimum-allocation-mb",
        "yarn.scheduler.maximum-allocation-mb",
    ];
    let mut runs = 0;
    for (scheduler, key) in ["fifo", "capacity", "fair"].into_iter().flat_map(|name| keys.map(|key| (name, key))) {
        let empty = json!({"count": 100_000_000, "memory": 0, "vcores": 0, "duration": 0});
        let scenario = json!({
            "scheduler": scheduler, "nodes": {}, "until": 5000,
            "settings": {
                key: 0, "yarn.scheduler.minimum-allocation-vcores": 0, "yarn.resourcemanager.scheduler.monitor.enable": true,
                "yarn.scheduler.fair.assignmultiple": true, "yarn.scheduler.fair.dynamic.max.assign": false,
            },
            "apps": {"name": "job", "am": {"startup": 0}, "stages": empty},
        });
        let Ok(mut run) = yarnscope::files::load(&yarnscope::File::new("a", &scenario.to_string()), &[]) else {
            continue;
        };
        let events = std::iter::from_fn(|| run.advance(Detail::Decisions)).take(100_000).count();
        assert!(events < 100_000, "{key} under {scheduler}");
        runs += 1;
    }
    assert!(runs >= 10, "only {runs} were not refused");
}

#[test]
fn a_run_of_most_of_a_year_switches_scheduler_without_being_run() {
    let app = |name: &str, user: &str, day: i64| json!({"name": name, "user": user, "at": day * 86_400_000});
    let scenario = json!({
        "scheduler": "fair", "nodes": {"count": 1000}, "until": 365_i64 * 86_400_000,
        "apps": [app("a", "ann", 100), app("b", "ben", 200), app("c", "ann", 300)],
        "events": [{"at": 250_i64 * 86_400_000, "do": "kill", "app": "c"}],
    });
    let switched = open(&[&scenario.to_string()]).document.switched_to(SchedulerKind::Capacity).unwrap().document;
    assert_eq!([0, 1, 2].map(|app| switched.file().apps[app].queue()), ["root.ann", "root.ben", "root.ann"]);
}
