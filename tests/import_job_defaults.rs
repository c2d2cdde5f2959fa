//! The defaults that `mapred-site.xml` and `spark-defaults.conf` give, and Spark's columns in a table.

mod common;

use common::files::{assert_has, field, named, notes, open, refusal, said, sample};
use serde_json::json;
use yarnscope::engine::spec::Work;
use yarnscope::files;
use yarnscope::files::check::check;
use yarnscope::files::export::{hadoop_files, scenario_json, scenario_text};
use yarnscope::files::{Joined, OpenWork};

const LINES: &str = "spark-submit a.jar\nhadoop jar b.jar";
const SITE: &str = "yarn.scheduler.maximum-allocation-mb=4096";

/// The MB of an executor, a map, a reduce and MapReduce's ApplicationMaster.
fn sizes(texts: &[&str]) -> [i64; 4] {
    let scenario = open(texts).document.scenario().unwrap();
    let (Work::Spark(spark), Work::MapReduce(job)) = (&scenario.apps[0].work, &scenario.apps[1].work) else { panic!() };
    let am = scenario.apps[1].am.as_ref().unwrap().size;
    [spark.executor_memory.total(), job.map_size.memory(), job.reduce_size.memory(), am.memory()]
}

#[test]
fn each_form_of_the_defaults_gives_the_same_sizes_in_any_order() {
    let (spark, mapred) = (sample("spark-defaults.txt"), sample("mapred-site.xml"));
    let emr = json!([
        {"Classification": "spark-defaults", "Properties": {"spark.executor.memory": "2g", "spark.executor.memoryOverhead": "600"}},
        {"Classification": "mapred-site", "Properties": {"mapreduce.map.memory.mb": "2048",
            "mapreduce.reduce.memory.mb": "3000", "yarn.app.mapreduce.am.resource.mb": "1024"}},
    ]);
    let docker = "MAPRED_CONF_mapreduce_map_memory_mb=2048\nMAPRED-SITE.XML_mapred.job.reduce.memory.mb=3000\n\
        MAPRED_CONF_yarn_app_mapreduce_am_resource_mb=1024\nSPARK-DEFAULTS.CONF_spark.executor.memory=2g\n\
        SPARK_CONF_spark_executor_memoryOverhead=600";
    let typed = "! note\r\n  spark.executor.memory\t:\t2G  \r\nspark.executor.memoryOverhead = \\\r\n   600\r\n";
    assert_eq!(sizes(&[LINES]), [1408, 1024, 1024, 1536]);
    for texts in [
        &[LINES, &spark, &mapred][..],
        &[&mapred, SITE, &spark, LINES],
        &[&emr.to_string(), LINES],
        &[docker, LINES],
        &[typed, &mapred, LINES],
    ] {
        assert_eq!(sizes(texts), [2648, 2048, 3000, 1024], "{texts:?}");
    }
}

#[test]
fn the_defaults_lie_under_a_scenario() {
    let scenario = json!({"nodes": {"count": 2}, "apps": {"name": "a", "spark": {"executor-memory": 1024}}});
    let files = named(&[&scenario.to_string(), &sample("spark-defaults.txt")]);
    let run = files::load(&files[0], &files[1..]).unwrap();
    let Work::Spark(job) = &run.scenario().apps[0].work else { panic!() };
    assert_eq!((job.executors, job.executor_cores, job.executor_memory.total()), (3, 2, 1624));
}

#[test]
fn only_the_simulated_defaults_are_saved_and_none_goes_into_yarns_files() {
    let emr = json!([{"Classification": "mapred-site", "Properties": {"mapreduce.job.reduces": "2", "mapreduce.key": "hunter2"}}]);
    let opened = open(&[SITE, &sample("spark-defaults.txt"), &sample("mapred-site.xml"), &emr.to_string(), LINES]);
    assert!(!scenario_text(&opened.document).contains("hunter2"));
    let settings = &scenario_json(&opened.document)["settings"];
    assert_eq!((&settings["spark.executor.memory"], &settings["mapreduce.job.reduces"]), (&json!("2g"), &json!("2")));
    for document in [opened.document.clone(), open(&[&scenario_text(&opened.document)]).document] {
        let exported = hadoop_files(&document, &common::start(&document)).unwrap();
        let mut of_yarn = exported.iter().filter(|file| file.name != "c").peekable();
        assert!(of_yarn.peek().is_some());
        of_yarn
            .for_each(|file| assert!(!file.text.contains("spark") && !file.text.contains("mapred"), "{}", file.text));
    }
}

#[test]
fn a_default_that_is_wrong_or_absent_is_named() {
    assert_has(&notes(&open(&["#\nspark.executor.memory 1.5g"])), "a:2: Spark would refuse every job");
    assert_has(&said(&files::open(&named(&["#\nspark.executor.memory 1.5g", LINES])).err().unwrap()), "a:2: ");
    for text in ["spark.eventLog.enabled true", "# Example:\n# spark.driver.memory 5g", "mapreduce.framework.name=yarn"]
    {
        assert_has(&refusal(text), "it sets no size or other default");
    }
    assert_eq!(field(&["spark.yarn.queue prod", "spark-submit"], "apps")[0]["queue"], "root.prod");
}

#[test]
fn a_check_warns_of_a_default_that_no_container_can_have() {
    let warnings = |texts: &[&str]| -> Vec<String> {
        check(&named(texts), None).iter().flat_map(|it| &it.warnings).map(|it| said(&it.problem)).collect()
    };
    let (spark, mapred) = (sample("spark-defaults.txt"), sample("mapred-site.xml"));
    assert_eq!(warnings(&[&spark, &mapred, SITE]), [""; 0]);
    let found = warnings(&[&spark, &mapred, "yarn.scheduler.maximum-allocation-mb=2048"]);
    assert_eq!(found.len(), 2, "{found:?}");
    assert_has(&found[0], "a:4: With this spark.executor.memory");
    assert_has(&found[1], "b:5: With this mapreduce.reduce.memory.mb");
    assert_has(&warnings(&[&spark, "yarn.nodemanager.resource.memory-mb=2048"])[0], "resource.memory-mb allows 2 GB");
}

#[test]
fn a_row_with_sparks_columns_is_a_spark_job_of_that_duration() {
    let apps = field(&[&sample("spark-jobs.csv")], "apps");
    let nightly = json!({"mode": "cluster", "executors": 3, "executor-memory": 2048, "executor-cores": 2,
        "memory-overhead": 512, "driver-memory": 1024, "stages": [{"tasks": 72, "duration": 10000}]});
    assert_eq!(apps[0]["spark"], nightly);
    assert_eq!(apps[1]["spark"]["stages"], json!([{"tasks": 5, "duration": 15000}]));
    assert_eq!((apps[2]["spark"].is_null(), &apps[2]["stages"][0][0]["count"]), (true, &json!(4)));

    let log = common::decisions(&open(&["executors,executor memory,duration\n6,3g,10 min"]).document);
    let finish: i64 =
        log.lines().find(|line| line.contains(" finish ")).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((600_000..620_000).contains(&finish), "{log}");
    assert_has(&refusal("executors,duration\n0,5"), "a:2: executors must be");
    assert_has(&refusal("executors,reduces,duration\n2,1,5"), "a:2: This row is a Spark job");
}

/// The job of a line that is opened with the defaults. One that is added after them must be the same.
fn job_on(defaults: &str, line: &str) -> serde_json::Value {
    let files = named(&[defaults, line]);
    let earlier = Joined::afresh(&files[..1]).unwrap();
    let later = OpenWork { document: &earlier.document, inputs: &earlier.inputs }.join(&files[1..]).unwrap();
    let (job, added) = (field(&[defaults, line], "apps")[0].clone(), later.document.json()["apps"].clone());
    for part in ["spark", "mapreduce", "am", "priority"] {
        assert_eq!(added.as_array().unwrap().last().unwrap()[part], job[part], "{line}");
    }
    job
}

#[test]
fn a_final_default_binds_the_application_master_but_not_the_client() {
    let fixed = |name: &str| format!("<property><name>{name}</name><value>2000</value><final>true</final></property>");
    let site = ["mapreduce.map.memory.mb", "yarn.app.mapreduce.am.resource.mb"].map(fixed).concat();
    let site = format!("<configuration>{site}</configuration>");
    let line = "hadoop jar a.jar -Dmapreduce.map.memory.mb=3000 -Dyarn.app.mapreduce.am.resource.mb=3000";
    let job = job_on(&site, line);
    assert_eq!((&job["mapreduce"]["map-memory"], &job["am"]["memory"]), (&json!(null), &json!(3000)));
    assert_has(&notes(&open(&[&site, line])), "have the same file: mapreduce.map.memory.mb.");
}

#[test]
fn a_tasks_heap_and_ratio_come_from_the_line_or_else_the_defaults() {
    let (ratio, heap) = ("mapreduce.job.heap.memory-mb.ratio=0.5", "mapreduce.map.java.opts=-Xmx4g");
    for (defaults, option, memory) in [
        (ratio, heap, json!(8192)),
        (heap, ratio, json!(8192)),
        ("mapreduce.map.java.opts=-Xmx1g", heap, json!(5120)),
        (heap, "mapreduce.map.java.opts=-server", json!(1024)),
        ("mapreduce.map.java.opts=-Xmx1638m\nmapreduce.map.memory.mb=2048", heap, json!(null)),
    ] {
        assert_eq!(job_on(defaults, &format!("hadoop jar a.jar -D{option}"))["mapreduce"]["map-memory"], memory);
    }
}

#[test]
fn sparks_current_name_in_the_defaults_wins_over_a_deprecated_one_in_the_line() {
    let (line, current) =
        ("spark-submit -c spark.yarn.executor.memoryOverhead=4096", "spark.executor.memoryOverhead 1g");
    assert_eq!(job_on(current, line)["spark"]["memory-overhead"], json!(null));
    assert_has(&notes(&open(&[current, line])), "Write spark.executor.memoryOverhead instead.");
    assert_eq!(job_on("spark.yarn.executor.memoryOverhead 500", line)["spark"]["memory-overhead"], 4096);
}

#[test]
fn no_default_that_bears_on_a_job_is_dropped_without_a_word() {
    assert_eq!(job_on("spark.yarn.priority 3", "spark-submit")["priority"], 3);
    assert_eq!(job_on("mapreduce.job.priority=HIGH", "hadoop jar a.jar")["priority"], 4);
    let emr = "spark.executor.memory 2g\nspark.yarn.executor.memoryOverheadFactor 0.1875";
    assert_has(&notes(&open(&[emr])), "are not simulated: spark.yarn.executor.memoryOverheadFactor.");
}
