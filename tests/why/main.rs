//! Every puzzle yields its real cause, and every remedy does what it says.

mod causes;
#[path = "../common/mod.rs"]
mod common;
mod findings;
mod full_cluster;
mod jobs;

use common::command::yarnscope;
use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::model::{AppId, Time};
use yarnscope::engine::sim::{Frame, Position, Timeline};
use yarnscope::explain::why::render::{label, offer, tell};
use yarnscope::explain::why::{Answer, Cause, Fact, Finding, FindingsSearch, Gain, Topic, Trials};
use yarnscope::explain::{History, Language, Narrator};
use yarnscope::scenario::Document;

const PUZZLES: &str = "tests/hadoop/recorded/puzzles";

struct Case {
    document: Document,
    timeline: Timeline,
}

impl Case {
    fn new(json: Value) -> Self {
        let document = common::document(json);
        Self { timeline: common::timeline(&document), document }
    }

    fn puzzle(name: &str) -> Self {
        Self::new(common::json(&common::path(&format!("{PUZZLES}/{name}.json"))))
    }

    fn fault(name: &str) -> Self {
        Self::new(common::json(&common::path(&format!("tests/faults/{name}.json"))))
    }

    /// The example, with a change.
    fn example(name: &str, change: impl FnOnce(&mut Value)) -> Self {
        let mut json = common::example(name).json();
        change(&mut json);
        Self::new(json)
    }

    fn findings(&self) -> Vec<Finding> {
        let mut survey = FindingsSearch::new(&self.timeline).unwrap();
        while !survey.advance(&self.timeline, 1000) {}
        survey.findings()
    }

    /// The first fact as it is read out in each language, with its remedies and their settings, on one line.
    fn texts<const N: usize>(&self, answer: &Answer, frame: &Frame, narrators: &[Narrator; N]) -> [String; N] {
        let (fact, explanation) = (&answer.facts[0], tell(answer, &answer.facts[0]));
        let remedies = Trials::new(answer, fact, frame, frame.position.time).finish(&self.document, frame);
        narrators.each_ref().map(|narrator| {
            let mut lines: Vec<String> = [&explanation.headline]
                .into_iter()
                .chain(&explanation.details)
                .map(|line| narrator.say(line))
                .collect();
            lines.extend(narrator.more(&explanation.headline));
            for offer in remedies.iter().map(offer) {
                let said = offer.changes.iter().chain(&offer.gains).chain([&offer.timing]);
                lines.extend(said.map(|line| narrator.say(line)));
                lines.extend(offer.settings);
            }
            lines.join(" ")
        })
    }

    fn text(&self, answer: &Answer, frame: &Frame) -> String {
        let [english] = self.texts(answer, frame, &[builtin::narrator(Language::English)]);
        english
    }

    fn answer(&self, app: usize, millis: i64) -> String {
        self.answer_at(app, Position::end_of(Time::from_millis(millis)))
    }

    fn answer_at(&self, app: usize, position: Position) -> String {
        let frame = self.timeline.frame(position);
        self.text(&Answer::to(Topic::App(AppId(app)), &self.timeline, &frame), &frame)
    }
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "“{part}” is not in: {text}");
    }
}

/// One of the puzzle's findings starts with the cause, and has every other part too.
#[track_caller]
fn check(puzzle: &str, cause: &str, parts: &[&str]) {
    let case = Case::puzzle(puzzle);
    let text = |finding: &Finding| case.text(&finding.answer, &case.timeline.frame(finding.position));
    let all: Vec<String> = case.findings().iter().map(text).collect();
    assert_says(all.iter().find(|text| text.starts_with(cause)).unwrap_or_else(|| panic!("{all:#?}")), parts);
}

#[test]
fn capacity_limits_ams_to_a_tenth() {
    let cause = "third waits: AMs may use 2 GB of default; 2 GB is in use and this one needs 2 GB";
    check("am-limit", cause, &["Set maximum-am-resource-percent to 0.5", "instead of 67 s", "as a live edit"]);
}

#[test]
fn fair_makes_no_exception_for_the_first_am() {
    let cause = "job waits: AMs in small may use 1.5 GB; 0 GB is in use and this one needs 2 GB";
    check("am-share", cause, &["still waiting when the run is cut at 60 s", "Set maxAMShare to 0.8 on root.small"]);
}

#[test]
fn ams_that_fill_the_cluster_need_a_limit_from_the_start() {
    let cause = "8 ApplicationMasters fill the cluster's 32 GB";
    check("ams-fill-cluster", cause, &["Set maximum-am-resource-percent to 0.5", "reruns from 0 s"]);
}

#[test]
fn without_preemption_the_first_keeps_everything() {
    let cause = "The cluster is full: first holds 16 GB, and nothing is taken back";
    check("first-takes-all", cause, &["served at 122 s", "Preemption is off"]);
}

#[test]
fn borrowed_capacity_is_taken_back() {
    let cause =
        "borrower#35 is preempted at 39 s. It was chosen at 24 s, with the numbers of that time: small holds 35 GB";
    check(
        "killed",
        cause,
        &["guaranteed only 5 GB", "Set disable_preemption to true on root.small", "no container instead of 6"],
    );
}

#[test]
fn preemption_timeouts_are_infinite_by_default() {
    let cause = "The cluster is full, and nothing is preempted for starved: b has no fair-share preemption timeout";
    check("never-preempts", cause, &["holder has 20 GB", "Set fairSharePreemptionTimeout to 30 on root.b"]);
}

#[test]
fn preemption_defends_half_of_the_fair_share() {
    let cause = "The cluster is full, and nothing is preempted for starved: it has 5 GB, and only below 5 GB";
    check("preempts-half", cause, &["Set fairSharePreemptionThreshold to 1.0", "10 GB instead of 5 GB"]);
}

#[test]
fn nothing_starts_without_a_node() {
    check("no-nodes", "job waits because the cluster has no nodes", &["served at 30 s", "Add a node"]);
}

#[test]
fn assignmultiple_piles_containers_on_one_node() {
    check("one-node", "All 4 containers of job land on n3", &["assignmultiple to false", "4 nodes instead of 1"]);
}

#[test]
fn the_default_calculator_counts_only_memory() {
    let cause = "job asks for 2 vcores a container and is allocated 1 vcore";
    check("one-vcore", cause, &["DominantResourceCalculator", "2 vcores instead of 1", "only when it starts"]);
    check("one-vcore", "n1 has 4 vcores but 7 are allocated", &["DominantResourceCalculator"]);
}

#[test]
fn fair_reads_default_as_no_queue() {
    let cause = "job is put in root.u1, because Fair reads “default” as no queue given";
    check("own-queue", cause, &["user-as-default-queue to false", "job runs in root.default"]);
}

#[test]
fn each_refused_edit_has_its_reason() {
    check("refused-edits", "Hadoop refuses the edit. The capacities under root must total 100%", &["110%"]);
    check("refused-edits", "Hadoop refuses the edit. root.b must be stopped", &["is dropped"]);
}

#[test]
fn a_reservation_counts_as_used() {
    let cause = "5 GB is free, but the 5 GB that large has reserved counts as used, and fills default";
    check("reserved", cause, &["16 GB against a limit of 16 GB", "served at 62.5 s"]);
    check("reserved", "large has reserved n1", &["it needs 5 GB, and only 2 GB is free"]);
}

#[test]
fn an_request_is_rounded_to_the_minimum_allocation() {
    let cause = "job asks for 1100 MB, and each container is rounded to 2048 MB";
    check("rounded-up", cause, &["minimum-allocation-mb to 256", "1280 MB instead of 2048 MB"]);
}

#[test]
fn an_idle_queue_has_no_instantaneous_share() {
    check(
        "share-zero",
        "high.idle has a fair share of 0, because it has no applications",
        &["high.busy is busy, and has 16 GB"],
    );
}

#[test]
fn the_largest_node_caps_a_container() {
    let cause = "job is rejected: it wants 4 GB in one container, and the most allowed is 3 GB";
    check("too-large", cause, &["The largest node has 3 GB", "Add a node", "no longer refused"]);
}

#[test]
fn one_user_gets_the_guarantee_times_the_factor() {
    let cause = "job waits: user holds 9 GB in this queue, and one user may have 8 GB";
    check("user-limit-factor", cause, &["Set user-limit-factor to 2 on root.a", "16 GB instead of 9 GB"]);
}

#[test]
fn at_100_percent_the_first_user_may_keep_everything() {
    let cause = "Free resources go to early: it ranks before late, and its user u1 may take up to 16 GB";
    check("user-limit-percent", cause, &["it came at 0 s, and late at 10 s", "minimum-user-limit-percent to 50"]);
}

#[test]
fn a_change_that_does_not_help_is_not_offered() {
    // Both are in one queue and of one user, so Capacity's monitor takes nothing back.
    let text = Case::puzzle("first-takes-all").answer(1, 40_000);
    assert!(text.contains("Preemption is off") && !text.contains("monitor.enable"), "{text}");
}

#[test]
fn an_request_that_the_next_heartbeat_serves_is_not_held_up() {
    assert_says(&Case::puzzle("am-limit").answer(1, 33_000), &["not held up", "next heartbeat of n2, at 33.5 s"]);
    assert_says(
        &Case::puzzle("user-limit-factor").answer(0, 2000),
        &["next container from the heartbeat of n2 at 2.5 s", "11 more"],
    );
}

#[test]
fn what_has_just_happened_comes_before_a_wait() {
    assert!(Case::puzzle("killed").answer(0, 39_000).starts_with("borrower#35 is preempted"));
    assert!(Case::puzzle("own-queue").answer(0, 0).starts_with("job is put in root.u1"));
}

#[test]
fn a_remedy_blames_the_restart_only_for_what_a_refresh_does_not_read() {
    let under_capacity = |settings: Value, tasks: Value| {
        let apps = json!([{"name": "job", "am": null, "stages": [[tasks]]}]);
        let case = Case::new(json!({"settings": settings, "nodes": [{"count": 2, "memory": 16_384}], "apps": apps}));
        let Finding { position, answer, .. } = case.findings().remove(0);
        case.text(&answer, &case.timeline.frame(position))
    };
    let batches = json!({"yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments": 9});
    let piled = under_capacity(batches, json!({"count": 4, "duration": 9000}));
    assert_says(&piled, &["multiple-assignments-enabled to false", "only when it starts"]);
    let refused = under_capacity(json!({}), json!({"memory": 9216, "duration": 9000}));
    assert_says(&refused, &["maximum-allocation-mb to 9216", "has to be in place earlier"]);
}

#[test]
fn fifo_never_preempts_for_a_later_application() {
    let text = Case::puzzle("textbook-big-small-fifo").answer(1, 46_000);
    assert_says(&text, &["go to big", "it came at 0 s, and small at 15 s", "this scheduler never preempts"]);
}

#[test]
fn each_request_has_its_own_cause() {
    let tasks = json!([{"count": 1, "duration": 9000, "near": "gone", "strict": true}, {"count": 3, "duration": 9000}]);
    let case = Case::new(json!({
        "yarnscope": 1, "scheduler": "fair", "nodes": [{"count": 1}], "until": 20_000,
        "apps": [{"name": "job", "stages": [tasks]}],
    }));
    let frame = case.timeline.frame(Position::end_of(Time::from_millis(3000)));
    let facts = Answer::to(Topic::App(AppId(0)), &case.timeline, &frame).facts;
    let causes: Vec<_> = facts
        .iter()
        .filter_map(|fact| if let Fact::Waits(wait) = fact { Some((wait.key.id, &wait.cause.state)) } else { None })
        .collect();
    assert!(matches!(causes[..], [(0, Cause::Unsuitable { .. }), (1, Cause::Served { .. })]), "{causes:?}");
}

#[test]
fn a_remedy_gives_the_run_that_it_promises() {
    let mut promises = 0;
    for puzzle in ["am-limit", "am-share", "never-preempts", "no-nodes", "reserved", "user-limit-percent"] {
        let case = Case::puzzle(puzzle);
        for Finding { position, answer, .. } in case.findings() {
            let (frame, fact) = (case.timeline.frame(position), &answer.facts[0]);
            for remedy in Trials::new(&answer, fact, &frame, position.time).finish(&case.document, &frame) {
                let Gain::Starts { at, .. } = remedy.gains[0] else { continue };
                let history = History::of(common::start(&remedy.document), |_| ());
                assert_eq!(history.apps[fact.app().unwrap().0].am_allocated, Some(at), "{puzzle}");
                promises += 1;
            }
        }
    }
    assert!(promises >= 6);
}

#[test]
fn findings_of_generated_scenarios_read_whole_in_both_languages() {
    let (mut told, narrators) = (0, Language::ALL.map(builtin::narrator));
    for path in common::recorded("generated").into_iter().step_by(15) {
        let case = Case::new(common::json(&path));
        for finding in case.findings() {
            let frame = case.timeline.frame(finding.position);
            for (narrator, text) in narrators.iter().zip(case.texts(&finding.answer, &frame, &narrators)) {
                let text = narrator.say(&label(&finding)) + &text;
                assert!(!text.contains("{$") && !text.contains("why-"), "{}: {text}", path.display());
                told += 1;
            }
        }
    }
    assert!(told > 50);
}

fn why(puzzle: &str, args: &[&str]) -> (i32, String, String) {
    yarnscope(&common::path(PUZZLES), &[&["why", &format!("{puzzle}.json")], args].concat())
}

#[test]
fn the_command_prints_the_answer_and_the_remedy() {
    let text = why("am-limit", &["second", "--at", "10000"]).1;
    assert!(text.starts_with("second waits: AMs may use 2 GB of default"), "{text}");
    assert_says(&text, &["Try it: Set maximum-am-resource-percent to 0.5", "starts at 10.5 s instead of 33.5 s"]);
}

#[cfg(unix)]
#[test]
fn the_command_takes_its_scenario_from_a_pipe() {
    let script = r#"cat am-limit.json | "$0" why /dev/stdin second --at 10000"#;
    let mut shell = std::process::Command::new("sh");
    let piped = shell.current_dir(common::path(PUZZLES)).args(["-c", script, env!("CARGO_BIN_EXE_yarnscope")]);
    assert_says(&String::from_utf8(piped.output().unwrap().stdout).unwrap(), &["second waits"]);
}

#[test]
fn the_command_takes_a_queue_or_a_container() {
    let text = |puzzle, name, at| why(puzzle, &[name, "--at", at]).1;
    assert_says(&text("share-zero", "root.high.idle", "10000"), &["fair share of 0"]);
    assert_says(&text("killed", "borrower#35", "30000"), &["marked to be killed at 39 s"]);
    assert_says(&text("killed", "borrower#35", "60000"), &["is preempted at 39 s", "small holds 35 GB"]);
    assert_says(&text("killed", "borrower#999", "60000"), &["no such container"]);
}

#[test]
fn the_command_lists_the_applications_when_a_name_is_unknown() {
    let (status, output, error) = why("am-limit", &["secnod", "--at", "10000"]);
    assert_eq!((status, output.as_str()), (1, ""));
    assert_says(&error, &["“secnod”", "first, second, third"]);
}
