//! Jobs from `spark-submit` and `hadoop jar` lines.

mod common;

use common::files::{assert_has, field, notes, open, refusal, sample};
use serde_json::{Value, json};
use yarnscope::files::export::scenario_text;
use yarnscope::files::import::is_job_command;

const LINE: &str = "spark-submit --num-executors 4 --executor-memory 3g --conf spark.executor.cores=2 etl.jar";

fn app(text: &str) -> Value {
    field(&[text], "apps")[0].clone()
}

fn spark(options: &str) -> Value {
    app(&format!("spark-submit {options} app.jar"))["spark"].clone()
}

fn hadoop(options: &str) -> Value {
    app(&format!("hadoop jar wc.jar WordCount {options} /in /out"))
}

#[test]
fn a_script_gives_a_job_for_each_line() {
    let stages = |slots: i64| json!([{"tasks": 4 * slots, "duration": 15000}, {"tasks": 2 * slots, "duration": 10000}]);
    let expected = json!([
        {"name": "Sessions", "at": 0, "queue": "root.batch", "user": "etl", "priority": 3, "spark": {
            "mode": "cluster", "executors": 4, "executor-memory": 3072, "executor-cores": 2, "memory-overhead": 512,
            "driver-memory": 2048, "stages": stages(8)}},
        {"name": "report", "at": 0, "queue": "root.adhoc", "user": "etl", "spark": {
            "python": true, "dynamic": true, "max-executors": 6, "idle-timeout": 120_000, "stages": stages(6)}},
    ]);
    assert_eq!(field(&[&sample("spark-submit.txt")], "apps"), expected);
}

#[test]
fn a_hadoop_jar_line_gives_a_mapreduce_job() {
    let expected = json!({"name": "wordcount", "at": 0, "queue": "root.hive", "user": "hdfs", "am": {"memory": 1024},
        "mapreduce": {"input": 512, "split": 64, "reduces": 3, "map-memory": 2048, "map-duration": 40000,
            "reduce-duration": 20000, "slow-start": 0.8}});
    assert_eq!(app(&sample("hadoop-jar.txt")), expected);
}

#[test]
fn a_line_as_people_type_and_copy_it_gives_the_same_job() {
    let broken = |mark: &str| LINE.replace(" --", &format!("{mark}--"));
    let mut typed = vec![
        broken(" \\\n  "),
        broken("\\\n"),
        broken(" \\  \r\n\t"),
        broken(" \\\n\n"),
        broken(" \\\n> "),
        broken(" \\  # why\n"),
        broken(" \\\n# --executor-memory 9g \\\n"),
        broken(" \\ "),
        broken(" ^\r\n"),
        broken(" `\r\n"),
        broken("\n  "),
        broken("\n\n"),
        LINE.replace("--", "–").replace("3g", "“3g”").replace(' ', "\u{a0}"),
        LINE.replace("4", "'4'").replace(" 3g", "=\"3g\"").replace("--conf", "-c"),
        LINE.replace("--conf ", "--conf="),
        LINE.replace("spark-submit", "spark3-submit"),
        LINE.replace("etl.jar", "hdfs:///apps/etl.jar \"it's\" $(date '+%F %T') --name x"),
        format!("C:\\spark\\bin\\{}", LINE.replace("submit", "submit.cmd").replace("etl", "C:\\jobs\\etl")),
        LINE.replace("submit", "submit --class <main-class>").replace("etl.jar", "hdfs://<host>/etl.jar <in> <out>"),
        format!("ssh me@edge \"cd /jobs; {LINE} > log\""),
        format!("bash -c \"{}\"", broken(" \\\n  ")),
        format!("{LINE} <in.txt 2>err"),
        format!("@daily {LINE} > log"),
        format!("```bash\n{LINE}\n```"),
        format!("Here's the command:\n\n{LINE}\n24/05/01 INFO Client: it's running"),
    ];
    let fronts = "$ |# |[me@edge-1 spark]$ |[root@n1 ~]#|(base) me@edge:~$ |bash-4.2$ |PS C:\\> |!|./bin/|${SPARK_HOME}/bin/|\
        \"$SPARK_HOME\"/bin/|nohup |➜  ~ |➜  jobs git:(main) ✗ |*/5 2 * * MON /usr/bin/|time A=1 B='x y' |cd /jobs && |docker exec -it master |\u{feff}\n\n  |A=1 \\\n";
    typed.extend(fronts.split('|').map(|front| format!("{front}{LINE}")));
    typed.extend(
        [" &", ";", " >log 2>&1 &", " 2> err | tee log", " &> log", " # now"].map(|end| format!("{LINE}{end}")),
    );
    let clean = field(&[LINE], "apps");
    for text in typed {
        assert!(is_job_command(&text), "{text}");
        assert_eq!(field(&[&text], "apps"), clean, "{text}");
    }
    assert_has(&notes(&open(&[&broken("\n")])), "a:2: The line above this one does not end in");
    assert_has(&notes(&open(&[&LINE.replace("--", "–")])), "a word processor's");
}

#[test]
fn other_texts_are_no_command_lines() {
    for text in
        ["pip install pyspark", "echo spark-submit", "hadoop fs -ls /", "yarn application -list", "a\n# pyspark"]
    {
        assert!(!is_job_command(text), "{text}");
    }
    assert_eq!(app("name\ttasks\tduration\npyspark\t2\t5")["stages"][0][0]["count"], 2);
    assert_has(&refusal("spark-submit --version"), "no job or node");
}

#[test]
fn sizes_and_times_are_read_as_spark_reads_them() {
    for size in ["2g", "2G", "2gb", "2GB", "2048m", "2048MB", "2048", "2097152k", "2147483648b", "' 2g '"] {
        assert_eq!(spark(&format!("--executor-memory {size}"))["executor-memory"], 2048, "{size}");
    }
    assert_has(&notes(&open(&["spark-submit --executor-memory 2048"])), "Write 2048m");
    let off_heap = |options: &str| spark(&format!("-c spark.memory.offHeap.{options}"))["off-heap-memory"].clone();
    assert_eq!(off_heap("size=1073741824 -c spark.memory.offHeap.enabled=TRUE"), 1024);
    assert_eq!(off_heap("size=1g"), 0);
    for time in ["120", "120s", "2m", "2MIN", "120999ms", "120000000us"] {
        let job = spark(&format!("-c spark.dynamicAllocation.executorIdleTimeout={time}"));
        assert_eq!(job["idle-timeout"], 120_000, "{time}");
    }
    assert_eq!(spark("-c spark.scheduler.maxRegisteredResourcesWaitingTime=1500")["max-registered-wait"], 1500);
    for size in ["1.5g", "2GiB", "-1g", "'2 g'", "g", "0", "99999999999999999999", "9p"] {
        assert_has(&refusal(&format!("spark-submit \\\n --executor-memory {size}")), "a:2: --executor-memory must be");
    }
}

#[test]
fn an_option_wins_over_conf_and_that_over_the_defaults_and_the_environment() {
    let memory = |texts: &[&str]| field(texts, "apps")[0]["spark"]["executor-memory"].clone();
    let by_variable = "SPARK_EXECUTOR_MEMORY=4g spark-submit";
    assert_eq!(memory(&["spark-submit --executor-memory 1g --conf spark.executor.memory=2g"]), 1024);
    assert_eq!(memory(&["spark-submit --executor-memory 1g --executor-memory 2g"]), 2048);
    assert_eq!(memory(&[by_variable]), 4096);
    assert_eq!(memory(&[by_variable, "spark.executor.memory 3g"]), Value::Null);
    let (old, current) = ("-c spark.yarn.executor.memoryOverhead=500", "-c spark.executor.memoryOverhead=1g");
    assert_eq!(spark(old)["memory-overhead"], 500);
    assert_eq!(spark(&format!("{current} {old}"))["memory-overhead"], 1024);
    assert_eq!(spark("--master yarn-cluster")["mode"], "cluster");
    assert_eq!(app("HADOOP_USER_NAME=ann sudo -u spark spark-submit --proxy-user bob")["user"], "bob");
    for line in [
        "su - ann -c \"spark-submit a.py\"",
        "su -s /bin/sh -c '/opt/bin/spark-submit a.py' ann",
        "ssh edge \"sudo su ann -c 'hadoop jar a.jar'\"",
        "su -c 'export HADOOP_USER_NAME=ann; spark-submit a.py'",
    ] {
        assert_eq!(app(line)["user"], "ann", "{line}");
    }
    assert_eq!(app("sudo -u yarn HADOOP_USER_NAME=ann yarn jar a.jar")["user"], "ann");
}

#[test]
fn a_shell_is_a_session_that_stays_open() {
    let session = app("pyspark --num-executors 3");
    assert_eq!((&session["name"], &session["spark"]["python"]), (&json!("pyspark"), &json!(true)));
    assert_eq!(session["spark"]["idle"], 90_000);
    let query = app("spark-sql -e 'select 1;\nselect 2' --num-executors 3")["spark"].clone();
    assert_eq!((&query["executors"], &query["idle"]), (&json!(3), &Value::Null));
    assert_has(&refusal("spark-shell --deploy-mode cluster"), "only in client mode");
}

#[test]
fn hadoops_properties_are_read_as_hadoop_reads_them() {
    let job = |options: &str, name: &str| hadoop(options)["mapreduce"][name].clone();
    assert_eq!(job("-Dmapreduce.job.reduces=2 -D mapred.reduce.tasks=0x10", "reduces"), 16);
    assert_eq!(job("-D 'mapreduce.map.java.opts=-Xmx1g -Xmx2000m'", "map-memory"), 2500);
    assert_eq!(job("-Dmapred.child.java.opts=-Xmx2g -Dmapreduce.map.memory.mb=3000", "map-memory"), 3000);
    assert_eq!(job("-Dmapred.min.split.size=268435456 -Dmapreduce.job.maps=3", "input"), 768);
    assert_eq!(hadoop("-files a,b -Dmapreduce.job.priority=HIGH")["priority"], 4);
    let of_output = notes(&open(&["hadoop jar a.jar -Ddfs.blocksize=268435456 -Ddfs.replication=1"]));
    assert_has(&of_output, "leave the blocks of its input as they are: dfs.blocksize, dfs.replication.");
    assert_eq!(hadoop("")["name"], "WordCount");
    assert_eq!(app("mapred streaming -input a -mapper 'cut -f1' -numReduceTasks 5")["mapreduce"]["reduces"], 5);
    assert_has(&refusal("hadoop jar a.jar -Dmapreduce.map.memory.mb=2g"), "mapreduce.map.memory.mb must be a whole");
}

#[test]
fn what_cannot_be_understood_is_named_with_its_line() {
    for (options, wanted) in [
        ("--num-executor 4", "a:3: Spark has no option --num-executor. Did you mean --num-executors?"),
        ("-num-executors 4", "Did you mean --num-executors?"),
        ("--turbo", "a:3: Spark has no option --turbo."),
        ("--queue --name x", "a:3: --queue needs a value"),
        ("--num-executors $N", "a:3: The value of --num-executors comes from a variable"),
        ("--queue \"$(cat q)\"", "The value of --queue"),
        ("--conf spark.executor.cores=${CORES}", "The value of spark.executor.cores"),
        ("--conf $EXTRA", "The value of --conf"),
        ("$OPTIONS --num-executors 2", "a:3: A variable stands among the options"),
        ("--conf spark.executor.cores = 2", "a:3: --conf needs name=value"),
        ("--name 'open", "a:3: A quote"),
        ("--num-executors 0", "from 1 up"),
        ("--deploy-mode Cluster", "client or cluster"),
        ("--executor-memory 100m", "a:3: --executor-memory is 100 MB"),
        (
            "--driver-memory 4",
            "--driver-memory 4 has no unit, and Spark does not start with less than 450 MB. Did you mean 4g?",
        ),
        ("--executor-memory 4Gi", "one of the units k, m, g or t"),
        ("--queue <queue> --executor-memory 4g a.py", "a:3: --queue still has the placeholder <queue>."),
        ("--queue=root.<your queue> a.py", "the placeholder <your queue>."),
        ("--queue '<队列>' a.py", "the placeholder <队列>."),
        ("--conf <key>=<value> a.py", "--conf still has the placeholder <key>."),
        ("<options> --num-executors 2 a.py", "The placeholder <options> stands among the options"),
    ] {
        assert_has(&refusal(&format!("# a job\nspark-submit \\\n{options}")), wanted);
    }
}

#[test]
fn what_would_mislead_is_an_alarm() {
    for (line, wanted) in [
        ("spark-submit app.py --num-executors 4 --input x", "do not count: --num-executors."),
        ("hadoop jar a.jar Main /in /out -D mapreduce.job.reduces=4", "do not count: -D mapreduce.job.reduces."),
        ("spark-submit --master 'local[4]' app.py", "With “local[4]” this job would not go to YARN"),
        ("spark-submit -c spark.executor.instance=4", "Did you mean spark.executor.instances?"),
        ("spark-submit -c spark.executor.memoryoverhead=1g", "Did you mean spark.executor.memoryOverhead?"),
        ("hadoop jar a.jar -Dmapreduce.job.reducers=4", "Did you mean mapreduce.job.reduces?"),
        ("hadoop jar a.jar Main -jt local", "would not go to YARN"),
    ] {
        let opened = open(&[line]);
        assert_has(&common::files::said(opened.report.alarm().expect(line)), wanted);
        let app = &opened.document.json()["apps"][0];
        assert!(app["spark"]["executors"].is_null() && app["mapreduce"]["reduces"].is_null());
    }
    let opened = open(&["spark-submit --jars a.jar -c spark.ui.port=1 -c spark.speculation=true a.jar"]);
    assert!(opened.report.alarm().is_none());
    assert_has(&notes(&opened), "are skipped: --jars, spark.ui.port.");
    assert_has(&notes(&opened), "are not simulated: spark.speculation.");
}

#[test]
fn no_secret_leaves_a_line() {
    for line in [
        "KEY=hunter2 spark-submit --keytab hunter2.keytab --principal hunter2 -c spark.ssl.keyPassword=hunter2 a.jar hunter2",
        "spark-submit --master spark://me:hunter2@host --driver-java-options '-Dkey=hunter2' s3a://me:hunter2@b/a.py",
        "spark-submit --conf a=b hunter2 --queue hunter2",
        "spark-sql --password hunter2 -phunter2 --hiveconf key=hunter2",
        "hadoop jar a.jar hunter2 -Dfs.s3a.secret.key=hunter2 in -D key=hunter2",
        "hadoop jar a.jar -D 'mapreduce.map.java.opts=-Xmx1g -Dkey=hunter2'",
    ] {
        let opened = open(&[line]);
        let all = format!("{:?} {:?} {}", opened.document, opened.report, scenario_text(&opened.document));
        assert!(!all.contains("hunter2"), "{line}: {all}");
    }
    for options in ["--conf hunter2", "--pasword=hunter2", "-phunter2", "-Dkey=hunter2", "--queue $(echo hunter2)"] {
        assert!(!refusal(&format!("spark-submit {options}")).contains("hunter2"), "{options}");
    }
}

#[test]
fn made_up_work_uses_every_executor_of_a_made_up_cluster_for_a_minute_or_two() {
    for (line, containers) in [
        ("spark-submit --num-executors 4 --executor-memory 3g", 5),
        ("spark-submit --deploy-mode cluster --num-executors 25 --executor-memory 20g --executor-cores 5", 26),
        ("spark-submit -c spark.dynamicAllocation.enabled=true -c spark.dynamicAllocation.maxExecutors=12", 13),
        ("hadoop jar examples.jar wordcount /in /out", 10),
    ] {
        let opened = open(&[line]);
        assert_has(&notes(&opened), "so that is made up");
        let log = common::decisions(&opened.document);
        assert_eq!(log.matches(" grant ").count(), containers, "{line}\n{log}");
        let finish = log.lines().find(|line| line.contains(" finish ")).unwrap();
        let millis: i64 = finish.split(' ').next().unwrap().parse().unwrap();
        assert!((60_000..=150_000).contains(&millis), "{line}: {finish}");
    }
}

#[test]
fn exported_results_say_what_each_container_ran() {
    let opened = open(&["spark-submit --deploy-mode cluster\nhadoop jar a.jar -Dmapreduce.job.maps=2"]);
    let results = yarnscope::results(&yarnscope::File::new("a", &scenario_text(&opened.document)), &[]).unwrap();
    let containers = serde_json::from_str::<Value>(&results).unwrap()["containers"].clone();
    let mut labels: Vec<&str> =
        containers.as_array().unwrap().iter().map(|it| it["label"].as_str().unwrap_or("")).collect();
    labels.sort_unstable();
    assert_eq!(labels, ["", "driver", "executor 1", "executor 2", "map 1", "map 2", "reduce 1"]);
}
