//! Why-answers agree with the run: at sampled steps of every example, every puzzle and some generated scenarios.
//!
//! `SEED` picks other steps and scenarios, and `ROUNDS` says how many generated scenarios to take.

#[path = "../common/mod.rs"]
mod common;
mod limits;
mod outcome;
mod stage;

use fastrand::Rng;
use serde_json::{Value, json};
use yarnscope::builtin;
use yarnscope::engine::model::{AppId, Message, Time};
use yarnscope::engine::sim::{Frame, Position, Timeline};
use yarnscope::explain::compare::Metrics;
use yarnscope::explain::why::render::{label, tell};
use yarnscope::explain::why::{Answer, Fact, Finding, FindingsSearch, Topic, Trials};
use yarnscope::explain::{History, Language, Narrator};
use yarnscope::scenario::Document;

use self::stage::{Stage, time};

const STEPS_SAMPLED: usize = 8;

struct Case<'a> {
    document: Document,
    timeline: Timeline,
    history: History,
    narrators: &'a [Narrator],
    faults: Vec<String>,
    waits_checked: usize,
    settings_checked: usize,
}

impl Case<'_> {
    fn fault(&mut self, frame: &Frame, fault: impl Into<Option<String>>) {
        self.faults.extend(fault.into().map(|fault| format!("{:?}: {fault}", frame.position)));
    }

    /// A step in an event, with all the stage's states between two decisions among them.
    fn random_frame(&self, rng: &mut Rng) -> Frame {
        let containers = &self.history.containers;
        let time = if !containers.is_empty() && rng.bool() {
            containers[rng.usize(..containers.len())].allocated
        } else {
            Time::from_millis(rng.i64(0..=self.history.end.millis().min(120_000)))
        };
        let last = self.timeline.frame(Position::end_of(time));
        if rng.bool() {
            return last;
        }
        self.timeline.frame(Position { step: rng.usize(..=last.position.step), ..last.position })
    }

    fn check_step(&mut self, rng: &mut Rng, tries_remedies: bool) {
        let frame = self.random_frame(rng);
        let mut asking: Vec<AppId> =
            frame.snapshot.apps.iter().filter(|app| !app.requests.is_empty()).map(|app| app.id).collect();
        let queue = rng.choice(&frame.snapshot.queues).map(|queue| Topic::Queue(queue.id));
        rng.shuffle(&mut asking);
        let apps = asking.into_iter().take(2).map(Topic::App);
        for (index, topic) in apps.chain(queue).enumerate() {
            let answer = Answer::to(topic, &self.timeline, &frame);
            self.check_answer(&answer, &frame);
            if tries_remedies && index == 0 {
                self.check_remedies(&answer, &frame);
            }
        }
    }

    fn check_answer(&mut self, answer: &Answer, frame: &Frame) {
        for fact in &answer.facts {
            let explanation = tell(answer, fact);
            for sentence in [&explanation.headline].into_iter().chain(&explanation.details) {
                self.check_reads_whole(sentence, frame);
                let verdict = match fact {
                    Fact::Waits(_) | Fact::QueueUsage { .. } | Fact::NoShare { .. } => {
                        Stage::new(&self.timeline, frame, fact.app()).check(sentence)
                    }
                    _ => Ok(()),
                };
                self.fault(frame, verdict.err());
                let foretold = fact.app().map(|app| outcome::check_forecast(sentence, app, frame, &self.history));
                self.fault(frame, foretold.and_then(Result::err));
            }
            if let Fact::Waits(wait) = fact {
                let sentences: Vec<&Message> =
                    [&explanation.headline].into_iter().chain(&explanation.details).collect();
                self.fault(frame, limits::check_reached_limits_are_told(wait, &sentences, &frame.snapshot).err());
            }
            self.fault(frame, check_past_is_dated(fact, &explanation.headline, frame));
            self.waits_checked += usize::from(matches!(fact, Fact::Waits(_)));
        }
    }

    fn check_reads_whole(&mut self, sentence: &Message, frame: &Frame) {
        for narrator in self.narrators {
            let text = narrator.say(sentence) + &narrator.more(sentence).unwrap_or_default();
            self.fault(
                frame,
                (text.contains("{$") || text.contains("why-") || text.contains("only 0 GB")).then_some(text),
            );
        }
    }

    fn check_remedies(&mut self, answer: &Answer, frame: &Frame) {
        let Some(fact) = answer.facts.first() else { return };
        let remedies = Trials::new(answer, fact, frame, frame.position.time).finish(&self.document, frame);
        self.fault(frame, outcome::check_hardware_is_last(&remedies).err());
        for remedy in &remedies {
            let verdict = outcome::check_settings(remedy, &self.document, &self.history);
            self.settings_checked += usize::from(verdict == Ok(true));
            self.fault(frame, verdict.err());
        }
    }

    fn check_findings(&mut self) {
        let mut survey = FindingsSearch::new(&self.timeline).unwrap();
        while !survey.advance(&self.timeline, 1000) {}
        let findings = survey.findings();
        for (index, finding) in findings.iter().enumerate() {
            let frame = self.timeline.frame(finding.position);
            self.check_reads_whole(&label(finding), &frame);
            self.check_answer(&finding.answer, &frame);
            if index == 0 {
                self.check_remedies(&finding.answer, &frame);
            }
        }
        self.faults.extend(self.check_longest_wait(&findings).err());
    }

    fn check_longest_wait(&self, findings: &[Finding]) -> Result<(), String> {
        let waited = |finding: &Finding| time(&label(finding), "waited").map(Time::seconds);
        let table = Metrics::of(&self.history).apps;
        let Some(longest) = table.iter().filter_map(|app| app.wait).reduce(f64::max) else { return Ok(()) };
        let is_it = |finding: &Finding| {
            let app = finding.answer.facts[0].app();
            waited(finding) == Some(longest) && app.is_some_and(|app| table[app.0].wait == Some(longest))
        };
        let lengths: Vec<f64> = findings.iter().filter_map(waited).collect();
        let is_long = longest >= 5.0 * self.timeline.head().tick().seconds();
        let first = findings.iter().find(|finding| label(finding).stable_id() != "why-label-executors");
        if !findings.iter().any(is_it) {
            Err(format!("the longest wait, {longest} s, is not among {lengths:?}"))
        } else if !lengths.is_sorted_by(|a, b| a >= b) || (is_long && first.and_then(waited).is_none()) {
            Err(format!("the longest wait does not come first in {lengths:?}"))
        } else {
            Ok(())
        }
    }
}

/// What has happened before the step that is shown gives its time.
fn check_past_is_dated(fact: &Fact, headline: &Message, frame: &Frame) -> Option<String> {
    let (Fact::Rejected { at, .. }
    | Fact::RequestRefused { at, .. }
    | Fact::AllOnOneNode { at, .. }
    | Fact::Model { at, .. }
    | Fact::Preempted { at, .. }) = *fact
    else {
        return None;
    };
    let told = time(headline, "time").or(time(headline, "at"));
    let is_right = at == frame.position.time || (at < frame.position.time && told == Some(at));
    (!is_right).then(|| format!("{headline:?} happens at {at:?}"))
}

fn check(scenarios: Vec<(String, Value)>) {
    let (seed, narrators) = (common::seeded::number_from_env("SEED", 1), Language::ALL.map(builtin::narrator));
    let (mut rng, mut faults) = (Rng::with_seed(seed), Vec::new());
    let (mut waits, mut settings) = (0, 0);
    for (name, json) in &scenarios {
        let document = common::document(json.clone());
        let mut case = Case {
            timeline: common::timeline(&document),
            history: History::of(common::start(&document), |_| ()),
            document,
            narrators: &narrators,
            faults: Vec::new(),
            waits_checked: 0,
            settings_checked: 0,
        };
        case.check_findings();
        for round in 0..STEPS_SAMPLED {
            case.check_step(&mut rng, round == 0);
        }
        faults.extend(case.faults.iter().map(|fault| format!("{name}: {fault}")));
        waits += case.waits_checked;
        settings += case.settings_checked;
    }
    println!("{} scenarios, {waits} waits, {settings} remedies with settings", scenarios.len());
    assert!(faults.is_empty(), "SEED={seed}\n{}", faults.join("\n"));
    assert!(waits > scenarios.len(), "SEED={seed}: only {waits} waits were checked");
}

fn named(path: &std::path::Path) -> (String, Value) {
    (path.file_stem().unwrap().to_string_lossy().into_owned(), common::json(path))
}

#[test]
fn why_agrees_with_every_example() {
    let mut scenarios: Vec<_> = common::examples().iter().map(|path| named(path)).collect();
    for name in ["weights", "preemption", "reservation"] {
        for scheduler in ["fifo", "capacity", "fair"] {
            let json = common::with(common::example(name).json(), "scheduler", scheduler.into());
            if scenarios.iter().all(|(_, known)| *known != json) {
                scenarios.push((format!("{name} under {scheduler}"), json));
            }
        }
    }
    check(scenarios);
}

#[test]
fn why_agrees_with_every_puzzle() {
    check(common::recorded("puzzles").iter().map(|path| named(path)).collect());
}

#[test]
fn why_agrees_with_generated_scenarios() {
    let (mut rng, recorded) =
        (Rng::with_seed(common::seeded::number_from_env("SEED", 1)), common::recorded("generated"));
    let draw = |round| {
        let (mut name, mut json) = named(rng.choice(&recorded).unwrap());
        if round % 2 == 1 {
            name += " varied";
            vary(&mut json, &mut rng);
        }
        json["until"] = 120_000.into();
        (name, json)
    };
    check((0..common::seeded::number_from_env("ROUNDS", 30)).map(draw).collect());
}

#[test]
fn why_agrees_with_generated_spark_jobs() {
    let mut rng = Rng::with_seed(common::seeded::number_from_env("SEED", 1));
    let draw = |round| (format!("spark {round}"), spark_jobs(&mut rng));
    check((0..common::seeded::number_from_env("ROUNDS", 15)).map(draw).collect());
}

/// Three applications on a cluster that is too small for them.
fn spark_jobs(rng: &mut Rng) -> Value {
    let app = |number: i64| {
        let job = json!({
            "mode": rng.choice(["client", "cluster"]), "dynamic": rng.bool(), "idle": rng.choice([0, 60_000]),
            "executors": rng.i64(1..=6), "executor-memory": rng.i64(1..=10) * 512, "executor-cores": rng.i64(1..=4),
            "stages": [{"tasks": rng.i64(1..=30), "duration": rng.i64(2..=20) * 1000}],
        });
        json!({"name": format!("job{number}"), "at": number * 8000, "queue": rng.choice(["a", "b"]), "spark": job})
    };
    let apps: Vec<Value> = (0..3).map(app).collect();
    let queues = json!({"root.a": {"capacity": 40, "weight": 2}, "root.b": {"capacity": 60, "weight": 3}});
    let (scheduler, nodes) = (rng.choice(["fifo", "capacity", "fair"]), json!([{"count": rng.i64(1..=4)}]));
    json!({"scheduler": scheduler, "nodes": nodes, "queues": queues, "apps": apps, "until": 180_000})
}

/// Makes a new scenario of a recorded one, by changing the number and size of its tasks.
fn vary(value: &mut Value, rng: &mut Rng) {
    if let Value::Array(items) = value {
        items.iter_mut().for_each(|item| vary(item, rng));
    } else if value.get("input").is_some() {
        value["input"] = rng.i64(1..=4096).into();
    } else if value.get("duration").is_some() {
        value["count"] = rng.i64(1..=value["count"].as_i64().unwrap_or(1).max(1) * 3).into();
        if rng.u8(..3) == 0 {
            value["memory"] = (rng.i64(1..=12) * 512).into();
        }
    } else if let Value::Object(fields) = value {
        fields.values_mut().for_each(|field| vary(field, rng));
    }
}
