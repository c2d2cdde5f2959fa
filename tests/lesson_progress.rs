//! A student's work is never lost: copies of it are merged, a first answer stands, and nobody else's is mixed in.

mod common;

use std::collections::BTreeMap;

use common::seeded::number_from_env;
use fastrand::Rng;
use serde_json::json;
use yarnscope::File;
use yarnscope::course::{Lesson, Move, Progress, Source, Work};
use yarnscope::engine::model::Time;
use yarnscope::scenario::Link;

const LESSON: &str = r#"---
lesson: 1
---
# Title
```scenario one
{"scheduler": "fair", "until": 3000, "queues": {"root.a": {"weight": 1}, "root.b": {"weight": 1}}, "nodes": {"count": 1},
 "apps": [{"name": "x", "queue": "a", "stages": {"count": 9, "duration": 9000}},
          {"name": "y", "queue": "b", "stages": {"count": 9, "duration": 9000}}]}
```
## Read
```stage
scenario one
go 2s
```
## First
```stage
guess queue.a.weight
```
## Second
```stage
guess queue.b.weight
```
## Goal
```stage
allow queues/root.a/weight 1 to 6
allow queues/root.b/weight 1 to 6
goal queue.a.weight >= 4
```
- Heavy
## End
"#;
const QUESTIONS: [&str; 2] = ["First", "Second"];
const GOAL: &str = "Goal";
const LEAST_WEIGHT_THAT_MEETS: u8 = 4;

fn lesson() -> Lesson {
    Lesson::read(&[File::new("lesson.md", LESSON)], "").unwrap()
}

fn fresh(seed: &str) -> Work {
    Work { title: "Title".to_owned(), ..Work::new(Source::Shipped("name".to_owned()), seed) }
}

fn weight_of_a(weight: u8) -> Vec<Move> {
    vec![Move::Set(["queues", "root.a", "weight"].map(str::to_owned).to_vec(), weight.into())]
}

/// One browser's storage. It goes through its text each time, as on the page.
struct Browser<'a> {
    lesson: &'a Lesson,
    id: &'static str,
    storage: String,
}

impl<'a> Browser<'a> {
    fn new(lesson: &'a Lesson, id: &'static str) -> Self {
        Self { lesson, id, storage: String::new() }
    }

    fn progress(&self) -> Progress {
        Progress::read(&self.storage)
    }

    fn open(&mut self, work: Work) -> Work {
        let mut progress = self.progress();
        let shown = progress.open(self.lesson, work);
        self.storage = progress.write();
        shown
    }

    fn change(&mut self, tab: &mut Work, change: impl FnOnce(&mut Work)) {
        let before = tab.clone();
        change(tab);
        let mut progress = self.progress();
        *tab = progress.note(self.lesson, &before, tab, self.id);
        self.storage = progress.write();
    }

    fn answer(&mut self, tab: &mut Work, question: &str, answer: f64) {
        self.change(tab, |work| {
            work.beat = question.to_owned();
            work.answers.entry(question.to_owned()).or_insert(Some(answer));
        });
    }

    fn set_weight(&mut self, tab: &mut Work, weight: u8) {
        self.change(tab, |work| {
            work.beat = GOAL.to_owned();
            work.moves.insert(GOAL.to_owned(), weight_of_a(weight));
        });
    }

    fn hand_in(&self, tab: &Work) -> Work {
        let written = Work { is_handed_in: true, ..tab.clone() }.write().to_string();
        let link = Link {
            document: self.lesson.beats[0].scene.moment.document().clone(),
            branches: Vec::new(),
            position: Default::default(),
            view: [(Work::KEY.to_owned(), written)].into(),
        };
        Work::in_link(&link).unwrap().unwrap()
    }
}

/// What the student has given, whichever tab it was in.
#[derive(Default)]
struct Model {
    answers: BTreeMap<String, Option<f64>>,
    moves: Option<Vec<Move>>,
}

impl Model {
    /// A copy that is opened again brings its changes back only if they meet the goal and the latest do not.
    fn reopen(&mut self, copy: &Work) {
        let meets = |moves: &[Move]| (LEAST_WEIGHT_THAT_MEETS..=6).any(|weight| moves == weight_of_a(weight));
        if meets(copy.moves_in(GOAL)) && !self.moves.as_deref().is_some_and(meets) {
            self.moves = Some(copy.moves_in(GOAL).to_vec());
        }
    }
}

/// The tabs never hear of each other here, which is the worst case.
#[test]
fn no_order_of_tabs_and_links_loses_an_answer_or_a_goal() {
    let lesson = lesson();
    let first_seed = number_from_env("SEED", 1);
    for seed in first_seed..first_seed + number_from_env("ROUNDS", 60) {
        let mut rng = Rng::with_seed(seed);
        let id = if rng.bool() { "s1" } else { "" };
        let mut browser = Browser::new(&lesson, "mine");
        let mut elsewhere = Browser::new(&lesson, "theirs");
        let mut theirs = fresh(if rng.bool() { id } else { "s2" });
        elsewhere.answer(&mut theirs, "First", 99.0);
        elsewhere.set_weight(&mut theirs, 6);
        let theirs = elsewhere.hand_in(&theirs);

        let mut tabs = [fresh(id), fresh(id), fresh(id)];
        let mut links: Vec<Work> = Vec::new();
        let mut model = Model::default();
        for step in 0..25 {
            let tab = &mut tabs[rng.usize(..3)];
            match rng.u8(..8) {
                0 | 1 => {
                    let (question, answer) = (QUESTIONS[rng.usize(..2)], f64::from(rng.u8(..9)));
                    model.answers.entry(question.to_owned()).or_insert(Some(answer));
                    browser.answer(tab, question, answer);
                }
                2 => {
                    let weight = rng.u8(1..=6);
                    if tab.moves_in(GOAL) != weight_of_a(weight) {
                        model.moves = Some(weight_of_a(weight));
                    }
                    browser.set_weight(tab, weight);
                }
                3 => browser.change(tab, |work| work.beat = lesson.beats[rng.usize(..5)].name().to_owned()),
                4 => *tab = browser.open(fresh(id)),
                5 if !tab.is_blank() => links.push(browser.hand_in(tab)),
                6 if !links.is_empty() => {
                    let link = &links[rng.usize(..links.len())];
                    model.reopen(link);
                    *tab = browser.open(link.clone());
                    assert!(!tab.is_handed_in, "SEED={seed}, step {step}: one's own link");
                }
                _ => assert_eq!(browser.open(theirs.clone()), theirs, "SEED={seed}, step {step}"),
            }
            let stored = browser.open(fresh(id));
            assert_eq!(stored.answers, model.answers, "SEED={seed}, step {step}");
            assert_eq!(stored.moves.get(GOAL), model.moves.as_ref(), "SEED={seed}, step {step}");
        }
    }
}

#[test]
fn a_hand_in_from_another_browser_is_merged_once_its_reader_claims_it() {
    let lesson = lesson();
    let (mut laptop, mut phone) = (Browser::new(&lesson, "laptop"), Browser::new(&lesson, "phone"));
    let (mut on_laptop, mut on_phone) = (fresh("s1"), fresh("S1"));
    laptop.answer(&mut on_laptop, "First", 1.0);
    laptop.answer(&mut on_laptop, "Second", 1.0);
    laptop.set_weight(&mut on_laptop, 5);
    phone.answer(&mut on_phone, "First", 2.0);
    phone.set_weight(&mut on_phone, 2);

    let link = laptop.hand_in(&on_laptop);
    let mut progress = phone.progress();
    let merged = progress.adopt(&lesson, link.clone());
    assert_eq!(merged.answers.values().copied().collect::<Vec<_>>(), [Some(2.0), Some(1.0)]);
    assert_eq!(merged.moves_in(GOAL), weight_of_a(5));
    assert!(!progress.open(&lesson, link).is_handed_in);
}

#[test]
fn starting_again_is_not_undone_by_an_old_tab_or_link() {
    let lesson = lesson();
    let mut browser = Browser::new(&lesson, "mine");
    let mut tab = fresh("");
    browser.answer(&mut tab, "First", 1.0);
    let (mut old_tab, link) = (tab.clone(), browser.hand_in(&tab));
    browser.change(&mut tab, |work| *work = work.restarted());
    browser.change(&mut old_tab, |work| work.beat = "End".to_owned());
    assert_eq!(browser.open(link.clone()), link);
    assert!(old_tab.is_blank() && browser.open(fresh("")).is_blank());
}

#[test]
fn each_seed_keeps_its_own_work() {
    let lesson = lesson();
    let mut browser = Browser::new(&lesson, "mine");
    browser.answer(&mut fresh("s1"), "First", 1.0);
    browser.answer(&mut fresh("s2"), "First", 2.0);
    assert_eq!(browser.open(fresh("S1")).answers["First"], Some(1.0));
    assert_eq!(browser.open(fresh("")).answers["First"], Some(2.0));
}

#[test]
fn a_lesson_is_done_when_each_beat_is() {
    let lesson = lesson();
    let mut browser = Browser::new(&lesson, "mine");
    let mut tab = Work { beat: "Read".to_owned(), ..fresh("") };
    let done = |browser: &Browser| browser.progress().of("name").unwrap().reached;
    browser.change(&mut tab, |work| work.beat = "End".to_owned());
    assert_eq!(done(&browser), 2);
    browser.answer(&mut tab, "First", 7.0);
    browser.answer(&mut tab, "Second", 7.0);
    browser.set_weight(&mut tab, 2);
    assert_eq!(done(&browser), 4);
    browser.set_weight(&mut tab, 5);
    assert!(browser.progress().of("name").unwrap().is_finished());
}

#[test]
fn a_goals_control_overrides_a_live_edit_of_its_own_setting_only() {
    let lesson = lesson();
    let goal = lesson.beat(GOAL).unwrap().goal.as_ref().unwrap();
    let edit = json!({"do": "configure", "queues": {"root.a": {"weight": 2}, "root.b": {"weight": 3}}});
    let slid = goal.document(&[Move::Live(Time::from_millis(500), common::event(edit))], 0).unwrap();
    assert_eq!(goal.allowed[0].value_in(&slid), Some(json!(2)));

    let set = goal.allowed[0].set(&slid, json!(5)).unwrap();
    assert!(goal.judge(&goal.moves_to(&set, 0)).is_met());
    assert_eq!(goal.allowed[0].value_in(&set), Some(json!(5)));
    assert_eq!(goal.allowed[1].value_in(&set), Some(json!(3)));
}
