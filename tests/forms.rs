//! Each edit that the forms build is run, and has to take effect.

mod common;

use common::decisions;
use serde_json::{Value, json};
use yarnscope::builtin::narrator;
use yarnscope::engine::model::Time;
use yarnscope::engine::scheduler::SchedulerKind;
use yarnscope::engine::scheduler::SchedulerKind::{Capacity, Fair};
use yarnscope::engine::sim::Simulation;
use yarnscope::explain::Language;
use yarnscope::explain::edits::describe_edits;
use yarnscope::scenario::file::{Json, ScenarioFile, Values};
use yarnscope::scenario::forms::entries::{COMMANDS, Command, Known, scheduler_of};
use yarnscope::scenario::forms::jobs::{self, JobKind, Preview};
use yarnscope::scenario::forms::settings::Route;
use yarnscope::scenario::forms::{Draft, Field, Kind, QueueFiles, entries, preemption, put, settings};
use yarnscope::scenario::{Change, Document};

/// `hog` fills two nodes of 10 GB with long tasks before `late` arrives.
fn crowded(scheduler: SchedulerKind) -> Document {
    common::document(json!({
        "scheduler": scheduler.name(),
        "settings": {"yarn.scheduler.capacity.maximum-am-resource-percent": 0.5},
        "queues": {
            "root.a": {"weight": 3, "capacity": 75, "user-limit-factor": 100},
            "root.b": {"weight": 1, "capacity": 25, "user-limit-factor": 100},
        },
        "nodes": {"count": 2, "memory": 10240, "vcores": 10},
        "apps": [
            {"name": "hog", "queue": "root.a", "stages": {"count": 40, "duration": 200_000}},
            {"name": "late", "queue": "root.b", "at": 15_000, "stages": {"count": 9, "duration": 200_000}},
        ],
        "until": 40_000,
    }))
}

fn run_at(document: &Document, millis: i64) -> Simulation {
    common::frame_at(document, millis).after
}

fn with(document: &Document, millis: i64, change: Change) -> Document {
    document.with_edit(Time::from_millis(millis), change)
}

fn with_queues(document: &Document, millis: i64, build: impl FnOnce(&QueueFiles) -> Value) -> Document {
    let files = QueueFiles::new(scheduler_of(&document.json()), run_at(document, millis).settings());
    with(document, millis, common::configure(build(&files)))
}

fn follow(document: &Document, millis: i64, route: Route) -> Document {
    match route {
        Route::Live(change) => with(document, millis, change),
        Route::Rerun(base) => document.rebased(*base),
        Route::Resubmit(document) => document,
    }
}

fn descriptions(document: &Document) -> Vec<String> {
    describe_edits(document).iter().map(|(_, message)| narrator(Language::English).say(message)).collect()
}

#[track_caller]
fn assert_logs(document: &Document, lines: &[&str]) {
    let log = decisions(document);
    for line in lines {
        assert!(log.lines().any(|found| found.starts_with(line)), "no `{line}` in\n{log}");
    }
}

#[test]
fn a_new_capacity_queue_takes_its_part_from_its_siblings_in_proportion() {
    let added = with_queues(&crowded(Capacity), 1, |files| files.add(&json!({"name": "c", "capacity": 20})).unwrap().1);
    assert_logs(&added, &["1 share root.a 12288", "1 share root.b 4096", "1 share root.c 4096"]);
    assert_eq!(descriptions(&added), ["Add queue c"]);
}

#[test]
fn twenty_six_added_queues_still_add_up_to_100() {
    let add = |document: Document, millis: i64| {
        with_queues(&document, millis, |files| files.add(&json!({"name": format!("q{millis}")})).unwrap().1)
    };
    let document = (1..=26).fold(crowded(Capacity), add);
    assert!(!decisions(&document).contains("refuse"));
    assert_logs(&document, &["26 share root.q26"]);
}

#[test]
fn a_new_fair_queue_shares_by_its_weight() {
    let added = with_queues(&crowded(Fair), 1, |files| files.add(&json!({"name": "c", "weight": 7})).unwrap().1);
    let known = Known::in_file(&added.json(), vec!["root.c".to_owned()]);
    assert_logs(&with(&added, 2, common::submit(known.new_app())), &["2 accept job1 root.c", "500 share root.c 14336"]);
}

#[test]
fn a_users_name_in_capitals_does_not_make_a_setting_fairs() {
    let edit = common::configure(json!({"root.a": {"user-settings.Ann.weight": 0.5, "maxAMShare": 1}}));
    let described = descriptions(&with(&crowded(Capacity), 1, edit)).remove(0);
    assert!(described.contains("user-settings.Ann.weight") && !described.contains("maxAMShare"), "{described}");
}

#[test]
fn a_new_queue_needs_a_free_plain_name() {
    let files = QueueFiles::in_file(&crowded(Fair).json(), true);
    let refusal = |name| files.add(&json!({"name": name})).unwrap_err().stable_id();
    assert_eq!(["", "x.y", "a"].map(refusal), ["queue-bad-name", "queue-bad-name", "queue-exists"]);
}

#[test]
fn capacitys_implied_default_queue_survives_the_first_edit() {
    let bare = common::document(json!({"nodes": {"memory": 10240}, "apps": {"name": "job", "at": 9}}));
    let changed = with_queues(&bare, 1, |files| files.change("root.default", &json!({"user-limit-factor": 2})));
    assert!(!decisions(&changed).contains("refuse"));
    let added = with_queues(&bare, 1, |files| files.add(&json!({"name": "c"})).unwrap().1);
    assert_logs(&added, &["1 share root.c 5120", "1 share root.default 5120"]);
}

#[test]
fn a_stopped_queue_rejects_applications_until_it_is_restarted() {
    let stopped = with_queues(&crowded(Capacity), 1, |files| files.set_running("root.b", false));
    assert_logs(&stopped, &["15000 reject late"]);
    let restarted = with_queues(&stopped, 2, |files| files.set_running("root.b", true));
    assert_logs(&restarted, &["15000 accept late"]);
    assert_eq!(descriptions(&restarted), ["Stop queue b", "Restart queue b"]);
}

#[test]
fn capacity_removes_only_a_stopped_queue() {
    assert_logs(&with_queues(&crowded(Capacity), 2, |files| files.remove("root.b")), &["2 refuse 1"]);
    let stopped = with_queues(&crowded(Capacity), 1, |files| files.set_running("root.b", false));
    assert_logs(&with_queues(&stopped, 2, |files| files.remove("root.b")), &["2 share root.a 20480"]);
}

#[test]
fn a_removed_fair_queue_loses_its_weight() {
    assert_logs(&with_queues(&crowded(Fair), 1, |files| files.remove("root.a")), &["15000 share root.a 10240"]);
}

#[test]
fn the_preset_preempts_on_a_small_cluster_and_can_be_turned_off() {
    for scheduler in [Capacity, Fair] {
        let document = crowded(scheduler);
        assert!(!decisions(&document).contains("preempted"));
        let route = preemption::turn_on(&document, scheduler, run_at(&document, 1).settings());
        assert_eq!(matches!(route, Route::Rerun(_)), scheduler == Fair);
        let on = follow(&document, 1, route);
        assert!(decisions(&on).contains("preempted") && decisions(&on).contains("grant late#2"), "{scheduler:?}");
        let settings = run_at(&on, 2).settings().clone();
        assert!(preemption::is_on(scheduler, &settings) && preemption::is_quick(scheduler, &settings));
        assert!(!decisions(&follow(&on, 2, preemption::turn_off(&on, scheduler))).contains("preempted"));
    }
}

#[test]
fn a_setting_read_at_the_start_reruns_and_any_other_is_live() {
    let cases = [
        (Fair, "yarn.scheduler.fair.assignmultiple", json!(true), true),
        (Capacity, "yarn.scheduler.minimum-allocation-mb", json!(2048), true),
        (Capacity, "yarn.scheduler.capacity.multi-node-placement-enabled", json!(true), true),
        (Capacity, "yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments", json!(5), false),
    ];
    for (scheduler, key, value, reruns) in cases {
        let document = crowded(scheduler);
        let route = settings::route(&document, scheduler, Values::from_json(&json!({key: value})).unwrap());
        assert_eq!(matches!(route, Route::Rerun(_)), reruns, "{key}");
        assert_ne!(decisions(&follow(&document, 1, route)), decisions(&document), "{key}");
    }
}

#[test]
fn a_refresh_ignores_exactly_what_is_said_to_be_read_at_the_start() {
    let cases = [
        (Capacity, "capacity.per-node-heartbeat.multiple-assignments-enabled", "false"),
        (Capacity, "capacity.per-node-heartbeat.maximum-container-assignments", "2"),
        (Capacity, "capacity.per-node-heartbeat.maximum-offswitch-assignments", "2"),
        (Capacity, "queue-placement-rules", "app-name"),
        (Capacity, "minimum-allocation-mb", "2048"),
        (Capacity, "maximum-allocation-mb", "10240"),
        (Fair, "maximum-allocation-mb", "10240"),
        (Fair, "fair.assignmultiple", "true"),
    ];
    for (scheduler, name, value) in cases {
        let (key, mut base) = (format!("yarn.scheduler.{name}"), crowded(scheduler).json());
        base["settings"]["yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments"] = 5.into();
        base["settings"]["yarn.scheduler.queue-placement-rules.app-name"] = "late:a".into();
        base["apps"][1]["queue"] = "default".into();
        base["apps"][1]["am"] = json!({"memory": if name == "maximum-allocation-mb" { 9216 } else { 1024 }});
        base["apps"][1]["user"] = "b".into();
        base["settings"]["yarn.scheduler.capacity.queue-mappings"] = "u:b:b".into();
        let refreshed = |base: &Value, changes: Value| {
            decisions(&with(
                &common::document(base.clone()),
                1,
                common::event(json!({"do": "configure", "settings": changes})),
            ))
        };
        let (plain, live) = (refreshed(&base, json!({})), refreshed(&base, json!({&key: value})));
        assert!(!live.contains("refuse"), "{key}");
        assert_eq!(live == plain, settings::is_read_at_start(scheduler, &key), "{key} under {scheduler:?}");
        base["settings"][&key] = value.into();
        assert_ne!(refreshed(&base, json!({})), plain, "{key} changes nothing even from the start");
    }
}

#[test]
fn each_command_takes_effect_and_is_described() {
    let cases = [
        ("resize-node", json!({"memory": 20480}), "8500 grant hog#", "Resize n1 to 20 GB and 8 vcores"),
        ("lose-node", json!({}), "8001 end hog#1 aborted", "Take away n1"),
        ("add-nodes", json!({}), "8001 grant hog#", "Add a node"),
        ("kill", json!({}), "8001 finish hog killed", "Kill hog"),
        ("move", json!({"queue": "root.b"}), "8500 share root.b 20480", "Move hog to b"),
        ("release", json!({"count": 2}), "9000 end hog#", "hog releases 2 containers"),
        ("blacklist", json!({"add": ["n2"]}), "10000 grant hog#", "hog blacklists n2"),
        ("priority", json!({}), "8001 refuse 1", "Give hog priority 1"),
    ];
    let document = crowded(Fair);
    let known = Known::in_file(&document.json(), Vec::new());
    for (name, fields, line, description) in cases {
        let edited = with(&document, 8001, common::event(Command::named(name).unwrap().event(&fields, &known)));
        assert_logs(&edited, &[line]);
        assert_ne!(decisions(&edited), decisions(&document), "{name}");
        assert_eq!(descriptions(&edited), [description]);
    }
}

#[test]
fn writing_a_settings_stated_default_changes_nothing() {
    for scheduler in SchedulerKind::STOCK {
        let mut plain = crowded(scheduler).json();
        plain["settings"] = json!({});
        plain["queues"]["root.b"] = json!({"capacity": 25});
        let mut spelt_out = plain.clone();
        for field in settings::of_scheduler(scheduler).iter().filter(|field| !field.default.is_empty()) {
            spelt_out["settings"][field.key] = field.kind.read(field.default);
        }
        let has_default = |field: &&Field| !field.default.is_empty() && field.key != "capacity";
        for field in settings::of_queue(scheduler).iter().filter(has_default) {
            spelt_out["queues"]["root.b"][field.key] = field.kind.read(field.default);
        }
        assert_eq!(decisions(&common::document(spelt_out)), decisions(&common::document(plain)), "{scheduler:?}");
    }
}

#[test]
fn the_scheduler_reads_every_number_in_the_catalogue() {
    for scheduler in [Capacity, Fair] {
        let document = crowded(scheduler);
        let mut base = follow(&document, 0, preemption::turn_on(&document, scheduler, run_at(&document, 0).settings()))
            .base()
            .to_json();
        base["settings"]["yarn.resourcemanager.scheduler.monitor.enable"] = true.into();
        let places = [
            ("/queues/root.b", settings::of_queue(scheduler).to_vec()),
            ("/settings", settings::of_scheduler(scheduler)),
        ];
        for (place, fields) in places {
            for field in fields.iter().filter(|field| field.kind == Kind::Number) {
                let (mut json, pointer) = (base.clone(), format!("{place}/{}", field.key));
                put(&mut json, &pointer, Some("many".into()));
                assert!(Draft::of(&document).with_json(json).problem(&document).is_some(), "{pointer}");
            }
        }
    }
}

#[test]
fn every_field_has_words_in_both_languages() {
    let mut fields =
        [entries::RUN, entries::NEW_QUEUE, entries::NODES, entries::APP, entries::AM, entries::TASKS].concat();
    fields.extend([jobs::MAPREDUCE, jobs::SPARK_STAGE, &Preview::spark_fields(None)].concat());
    fields.extend([entries::TITLE, entries::ABOUT, entries::ALLOCATIONS, entries::AT]);
    fields.extend(COMMANDS.iter().flat_map(|command| command.subject.iter().chain(command.fields)));
    let settings =
        SchedulerKind::STOCK.map(|kind| [settings::of_queue(kind), &settings::of_scheduler(kind)].concat()).concat();
    for narrator in Language::ALL.map(narrator) {
        for label in fields.iter().chain(&settings).map(|field| field.label) {
            assert!(narrator.lookup(label, None).is_some(), "{label}");
        }
        for label in settings.iter().map(|field| field.label).chain(COMMANDS.map(|command| command.label)) {
            assert!(narrator.lookup(label, Some("about")).is_some(), "{label}");
        }
    }
}

#[test]
fn typed_text_becomes_json_and_back() {
    let cases = [
        (Kind::Seconds, "1.5", json!(1500)),
        (Kind::Seconds, "soon", json!("soon")),
        (Kind::Durations, "5, 0.25", json!([5000, 250])),
        (Kind::Places, "n1+n2, /r", json!([["n1", "n2"], ["/r"]])),
        (Kind::Number, "0.5", json!(0.5)),
        (Kind::Number, "1.", json!("1.")),
        (Kind::Line, " ops", json!(" ops")),
        (Kind::Word, "", Value::Null),
    ];
    for (kind, text, value) in cases {
        assert_eq!((kind.read(text), kind.show(&value).as_str()), (value, text));
    }
}

#[test]
fn queues_of_hadoops_files_are_listed_and_can_be_removed() {
    let mut json = json!({
        "scheduler": "fair",
        "allocations": "<allocations><queue name='a'><weight>2</weight><queue name='x'/></queue><queue name='b'/></allocations>",
        "queues": {"root.c": {"capacity": 5}, "root.c.y": {}},
    });
    let files = QueueFiles::in_file(&json, true);
    assert_eq!(files.leaves(), ["root.a.x", "root.b", "root.c.y"]);
    assert_eq!((files.values("root.a"), files.values("root.c")), (json!({"weight": "2"}), json!({})));
    for path in ["root.a", "root.c"] {
        QueueFiles::write_into(&mut json, &files.remove(path));
    }
    assert_eq!(json["queues"], json!({"root.a": null}));
    assert_eq!(QueueFiles::in_file(&json, true).paths(), ["root", "root.b"]);
}

#[test]
fn a_bad_draft_names_its_line_and_keeps_its_text() {
    let document = crowded(Fair);
    let said = |text: &str| {
        let draft = Draft::of(&document).with_text(text);
        assert!(draft.is_changed() && draft.text() == text);
        narrator(Language::English).problem(&draft.locate(draft.problem(&document).unwrap()))
    };
    assert!(said("{\n\"title\": \"Mine\",\n\"until\": soon\n}").starts_with("scenario.json:3: "));
    assert!(said("{\"nodes\":\n{\"count\": 2,\n\n\"memory\": \"lots\"}}").starts_with("scenario.json:4: "));
    assert!(said("[]").starts_with("scenario.json:1: "));
}

#[test]
fn a_draft_that_breaks_a_live_edit_says_so() {
    let document = with(&crowded(Fair), 9, common::event(json!({"do": "kill", "app": "hog"})));
    let draft = Draft::of(&document);
    assert_eq!((draft.is_changed(), draft.problem(&document)), (false, None));
    let mut json = Value::clone(draft.json());
    put(&mut json, "/apps/0", None);
    assert_eq!(draft.with_json(json).problem(&document).unwrap().message.stable_id(), "draft-breaks-edit");
}

#[test]
fn a_draft_with_a_misspelt_field_is_not_saved_with_its_passwords() {
    let draft = |text| yarnscope::scenario::forms::Draft::of(&common::example("weights")).with_text(text);
    assert!(draft(r#"{"settings": {"ssl.password": "secret"}, "nodes": {"count": -1}}"#).can_be_saved());
    assert!(!draft(r#"{"setting": {"ssl.password": "secret"}}"#).can_be_saved());
}

fn cluster(settings: Value) -> ScenarioFile {
    ScenarioFile::from_json(&json!({"nodes": [{"count": 3}], "settings": settings})).unwrap()
}

#[test]
fn an_empty_field_of_a_job_shows_what_it_comes_to() {
    let app = json!({"name": "etl", "spark": {"executor-memory": 8192}});
    let preview = Preview::new(&cluster(json!({"spark.executor.memory": "2g"})), &app).unwrap();
    assert_eq!(preview.default_of("spark", "executor-memory").unwrap(), "2048");
    assert_eq!(preview.default_of("spark", "memory-overhead").unwrap(), "819");
}

#[test]
fn writing_the_shown_default_of_a_job_changes_nothing() {
    let spark = json!({"mode": "cluster", "dynamic": true, "stages": [jobs::new_spark_stage()]});
    for (part, job) in [("mapreduce", json!({"input": 1024})), ("spark", spark)] {
        let (file, app) = (cluster(json!({})), json!({"name": "job", part: job}));
        let preview = Preview::new(&file, &app).unwrap();
        let fields = if part == "spark" { Preview::spark_fields(Some(&preview)) } else { jobs::MAPREDUCE.to_vec() };
        let log = |app: &Value| decisions(&common::document(common::with(file.to_json(), "apps", json!([app]))));
        for field in fields.iter().filter(|field| app[part][field.key].is_null()) {
            let Some(shown) = preview.default_of(part, field.key) else { continue };
            let mut written = app.clone();
            written[part][field.key] = field.kind.read(&shown);
            assert_eq!(log(&written), log(&app), "{} = {shown}", field.key);
        }
    }
}

#[test]
fn a_job_that_changes_its_kind_and_back_is_as_it_was() {
    let app = json!({"name": "job", "am": {"memory": 2048}, "mapreduce": {"input": 77}});
    let spark = JobKind::Spark.given_to(&app, &Value::Null);
    assert_eq!((JobKind::of(&spark), spark.get("am")), (JobKind::Spark, None));
    assert_eq!(JobKind::MapReduce.given_to(&spark, &app), app);
}
