//! A homework from the editor's template to the marks: the students' copy, drafts, pictures, formulas and the table.

mod common;

use serde_json::json;
use yarnscope::course::authoring::{image_block, with_moment, without_solutions};
use yarnscope::course::{Draft, Drafts, Lesson, Marker, Move, Source, Work, check, mathml};
use yarnscope::explain::csv::csv;
use yarnscope::explain::{Language, Narrator, sentence};

use yarnscope::{File, builtin};

const PIXEL: &str = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

fn english() -> Narrator {
    builtin::narrator(Language::English)
}

fn template() -> String {
    std::fs::read_to_string(common::path("static/templates/homework.en.md")).unwrap()
}

fn files(text: &str) -> [File; 1] {
    [File::new("my.md", text)]
}

/// The error, or else the warnings.
fn complaints(text: &str) -> String {
    let problems = check(&files(text), &english()).map_or_else(|problem| vec![problem], |report| report.warnings);
    problems.iter().map(|problem| english().problem(problem)).collect::<Vec<_>>().join("\n")
}

fn hand_in(student: &str, key: &str, words: &str) -> String {
    let given = files(&without_solutions(&template()));
    let lesson = Lesson::read(&given, student).unwrap();
    let mut work = Work { title: lesson.name().to_owned(), ..Work::new(Source::Files(given.to_vec()), student) };
    work.moves.insert("Write a policy".into(), vec![Move::Set(vec!["policy".into(), "apps".into()], json!(key))]);
    work.texts.insert("Explain it".into(), words.into());
    let mut link = common::link(lesson.beats[0].scene.moment.document());
    link.view.insert(Work::KEY.into(), work.write().to_string());
    format!("{student},https://example.org/#run={}\n", link.encode())
}

#[test]
fn every_template_passes_the_check_with_and_without_its_solutions() {
    let templates = common::files(&common::path("static/templates"), "md");
    assert_eq!(templates.len(), 2 * Language::ALL.len());
    for path in templates {
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!([complaints(&text), complaints(&without_solutions(&text))], ["", ""], "{path:?}");
    }
}

#[test]
fn the_students_copy_keeps_the_hints_and_gives_nothing_away() {
    let (name, block) = image_block("", PIXEL).unwrap();
    let text = template()
        .replace("workloads 5", "workloads 5\n# try remaining")
        .replace("### Hint", "<!-- remaining -->\n\n### Solution\n\nremaining\n\n### Hint")
        + &format!("\n![proof]({name})\n{block}");
    let copy = without_solutions(&text);
    assert!(copy.contains("Which job could you finish soonest?"));
    for secret in ["remaining", "YARN does not know", PIXEL] {
        assert!(text.contains(secret) && !copy.contains(secret), "{secret}");
    }
    assert_eq!(without_solutions(&copy), copy);
}

#[test]
fn a_class_gets_marks_rates_and_a_leaderboard_and_its_words_stay_text() {
    let class = [("s1", "work", "Short\nfirst"), ("s2", "used", "=1+1"), ("s3", "remaining", ""), ("s4", "1 +", "?")];
    let list: String = class.map(|(student, key, words)| hand_in(student, key, words)).concat();
    let marker = marked(&template(), &list);

    let table = csv(marker.table(&english()));
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[0].ends_with("Write a policy,Write a policy: score,Write a policy: policy,Explain it,notes"));
    assert_eq!(rows[1], "1,s1,s1,1,1,0,0,1,14.28,apps: work,Short first,");
    assert!(rows[2].starts_with("2,s2,s2,0,1,0,0,0,") && rows[2].ends_with(",'=1+1,"), "{}", rows[2]);
    assert!(rows[4].starts_with("4,s4,s4,0,1,0,0,0,,apps: 1 +,?,") && rows[4].contains("unfinished"), "{}", rows[4]);

    assert_eq!(marker.rates().iter().map(|rate| (rate.right, rate.all)).collect::<Vec<_>>(), [(2, 4)]);
    let places: Vec<_> =
        marker.leaderboard(0).iter().map(|it| (it.place, marker.hand_ins[it.hand_in].name())).collect();
    assert_eq!(places, [(1, "s3"), (2, "s1")]);
}

#[test]
fn drafts_of_version_1_open_whole() {
    let drafts = Drafts::read(&std::fs::read_to_string(common::path("tests/stored/drafts-1.json")).unwrap());
    let draft = drafts.get("1").unwrap();
    assert_eq!((draft.title(), draft.file().name()), (Some("A picture"), "a-picture.md"));
    assert_eq!(Lesson::read(&[draft.file()], "").unwrap().image("picture-1.gif"), Some(PIXEL));
    assert_eq!(Drafts::read(&drafts.write()), drafts);
    assert_eq!(Draft::new("1".into(), draft.file().text()), *draft);
}

#[test]
fn an_added_moment_shows_the_step_that_was_on_the_stage() {
    for example in ["weights", "preemption", "wordcount", "policy"] {
        let document = common::example(example);
        let frame = common::frame_at(&document, 6000);
        let text = with_moment(&template(), &document, frame.position, None, &english()).unwrap();
        assert_eq!(complaints(&text), "", "{example}");
        let lesson = Lesson::read(&files(&text), "").unwrap();
        let moment = &lesson.beats[2].scene.moment;
        let shown = common::timeline(moment.document()).frame(moment.position());
        assert_eq!(
            sentence(&shown.after, shown.position.step),
            sentence(&frame.after, frame.position.step),
            "{example}"
        );
    }
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    let slips = [
        ("goal run.longest-wait", "goal run.longest-wiat", "longest-wait"),
        ("show board", "show bord", "board"),
        ("workloads 5", "worklods 5", "workloads"),
        ("apps remaining", "apps remainig", "remaining"),
        ("stage\nscenario work", "stage\nscenario wrok", "work"),
    ];
    for (right, wrong, meant) in slips {
        let said = complaints(&template().replace(right, wrong));
        assert!(said.split("Did you mean").nth(1).is_some_and(|rest| rest.contains(meant)), "{wrong}: {said}");
    }
}

#[test]
fn a_picture_is_never_fetched_and_a_broken_formula_is_named() {
    let said = complaints(&template().replace("Do better.", "![a](https://example.org/a.png)"));
    assert!(said.contains("holds no picture"), "{said}");
    assert_eq!(complaints(&template().replace("Do better.", r"It costs $5, or $`\frac{a}{b}`$.")), "");
    assert_ne!(complaints(&template().replace("Do better.", r"$`\frac{a`$")), "");
    assert!(complaints(&template().replace("Do better.", r"$\bar{T}$")).contains("backticks"));
    assert!(mathml(&"x".repeat(601), false).is_err());
}

fn marked(lesson: &str, list: &str) -> Marker {
    let mut marker = Marker::new(&files(lesson), &File::new("class.csv", list)).unwrap();
    while !marker.advance().unwrap() {}
    marker
}

#[test]
fn a_copy_that_sets_other_work_than_the_student_had_gets_a_note() {
    let notes = |old: &str, new: &str| {
        marked(&template().replace(old, new), &hand_in("s1", "work", "")).hand_ins[0].notes.len()
    };
    assert_eq!([notes("Do better.", "Go on."), notes("apps remaining", "apps work"), notes("\n", "\r\n")], [0, 0, 0]);
    assert_eq!([notes("\"count\": 24", "\"count\": 30"), notes("<= 20s", "<= 16s")], [1, 1]);
}

#[test]
fn a_goal_ranks_alike_whichever_way_round_it_is_written_and_a_second_link_counts_once() {
    let reversed = template()
        .replace("run.mean-finish < under(fair, run.mean-finish)", "under(fair, run.mean-finish) > run.mean-finish");
    let marker = marked(
        &reversed,
        &[("s1", "used"), ("s1", "work"), ("s2", "remaining")].map(|(id, key)| hand_in(id, key, "")).concat(),
    );
    assert_eq!(marker.leaderboard(0).iter().map(|it| it.score.value).collect::<Vec<_>>(), [14.18, 14.28]);
    assert_eq!((marker.rates()[0].right, marker.rates()[0].all), (2, 2));
}

#[test]
fn a_second_draft_of_a_template_gets_a_title_of_its_own() {
    let drafts = Drafts(vec![Draft::new("1".into(), &template())]);
    assert_eq!(Drafts::default().with_unused_title(&template()), template());
    assert_eq!(Draft::new("2".into(), &drafts.with_unused_title(&template())).title(), Some("Homework: beat Fair 2"));
}
