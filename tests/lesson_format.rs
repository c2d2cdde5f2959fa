//! What a lesson's file may say, and what its author is told when it is wrong.

mod common;

use yarnscope::course::{Lesson, Pointer, Progress, Question, check, steps, transcript};
use yarnscope::engine::model::Arg;
use yarnscope::explain::Language;
use yarnscope::{File, builtin};

fn sample() -> String {
    std::fs::read_to_string(common::path("tests/stored/lesson-1.md")).unwrap()
}

fn files(text: &str) -> [File; 1] {
    [File::new("my.md", text)]
}

/// The error, or else the warnings.
fn complaints(text: &str) -> String {
    let narrator = builtin::narrator(Language::English);
    let problems = check(&files(text), &narrator).map_or_else(|problem| vec![problem], |report| report.warnings);
    problems.iter().map(|problem| narrator.problem(problem)).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_lesson_of_version_1_opens_whole() {
    assert_eq!(complaints(&sample()), "");
    let lesson = Lesson::read(&files(&sample()), "").unwrap();
    assert_eq!((lesson.name(), lesson.is_graded, lesson.variants), ("Twice the weight", true, 2));
    assert_eq!(lesson.beats[0].question.as_ref().unwrap().0, Question::Choice(vec![false, true]));
    // 12 GB in the ratio 2 to 1.
    assert_eq!(lesson.beats[1].question.as_ref().unwrap().0, Question::Guess { right: Arg::Memory(4096), margin: 0.5 });
    assert_eq!(lesson.beats[2].prose.get(Language::Chinese).title, "让查询快起来");
}

#[test]
fn progress_of_version_1_opens_whole() {
    let progress = Progress::read(&std::fs::read_to_string(common::path("tests/stored/progress-1.json")).unwrap());
    let record = progress.of("capacity").unwrap();
    assert_eq!((record.reached, record.beats, record.work.beat.as_str()), (6, 9, "Let B stretch"));
    assert_eq!(record.work.answers.values().copied().collect::<Vec<_>>(), [Some(100.0), Some(2.0), None]);
    assert_eq!(record.work.moves["Let B stretch"][0].describe(), "queues/root.B/user-limit-factor 6");
    assert_eq!(Progress::read(&progress.write()), progress);
}

/// Hand-ins are marked on the variant that the seed picks, so that may never change.
#[test]
fn a_seed_keeps_its_variant_however_it_is_typed() {
    let weight = |seed| Lesson::read(&files(&sample()), seed).unwrap().values[0].1.clone();
    assert_eq!(["", "s1", "s2", "s3", "s4", "张三"].map(weight).join(" "), "2 2 5 2 5 5");
    for seed in ["s1", "s2", "s3", "s4"] {
        let wide: String = seed.chars().map(|c| char::from_u32(c as u32 + 0xFEE0).unwrap()).collect();
        let typed = [format!(" {} ", seed.to_uppercase()), wide];
        assert!(typed.iter().all(|typed| Lesson::read(&files(&sample()), typed).unwrap().values[0].1 == weight(seed)));
    }
}

#[test]
fn a_lesson_reads_the_same_however_it_was_saved() {
    let narrator = builtin::narrator(Language::English);
    let read = |text: &str| transcript(&Lesson::read(&files(text), "").unwrap(), &narrator);
    let clean = sample();
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\u{a0}"),
        format!("\u{feff}\n{clean}"),
        clean.replace("```\n", "```  \n"),
    ] {
        assert_eq!(read(&saved), read(&clean));
    }
}

#[test]
fn each_mistake_is_told_with_its_line() {
    let cases = [
        ("lesson: 1", "lesson: 2", 2, "has version 2"),
        ("5 2GB", "5", 4, "one value for each name"),
        ("\"count\": 2,", "\"cuont\": 2,", 17, "cuont"),
        ("scenario two\ngo", "scenario three.json\ngo", 25, "three.json is missing"),
        ("scenario two\ngo", "scenario ../two.json\ngo", 25, "not a plain file name"),
        ("first=b time", "first=c time", 26, "No step fits"),
        ("point queue a,", "piont queue a,", 27, "“piont” is not known"),
        ("point queue a,", "point queue z,", 22, "“z” is not on the stage"),
        ("step.first = \"a\"", "step.first != \"a\"", 22, "the run makes 2 right"),
        ("uses {queue.a.used}", "uses {queue.a.usde}", 33, "“usde” is not known"),
        ("uses {queue.a.used}", "uses {queue.a.used", 33, "brace is not closed"),
        ("[weight](term:weight)", "[weight](term:wieght)", 22, "no term “wieght”"),
        ("- Queue b\n", "", 22, "1 items, for 2"),
        ("count(ended-preempted)", "count(ended-premepted)", 80, "No step has the id"),
        ("before - 5s", "before", 74, "met before the student changes anything"),
        ("root.b/weight 10", "root.b/weight 1", 74, "Condition 1 fails"),
        ("root.b/weight 10", "root.a/weight 1", 74, "does not let you change queues/root.a/weight"),
        ("solution set queues/root.b/weight 10\n", "", 74, "has no solution"),
        ("是 {share}。", "是 4 GB。", 66, "other parts or values"),
    ];
    for (right, wrong, line, cause) in cases {
        assert!(sample().contains(right), "{right}");
        let told = complaints(&sample().replacen(right, wrong, 1));
        assert!(told.starts_with(&format!("my.md:{line}: ")) && told.contains(cause), "{wrong}: {told}");
    }
}

#[test]
fn a_mistake_in_one_variant_names_it() {
    let told = complaints(&sample().replace("5 2GB", "x 2GB"));
    assert!(told.contains("With weight = x, share = 2GB: "), "{told}");
}

#[test]
fn the_steps_of_a_beat_are_listed_even_if_its_place_is_wrong() {
    let broken = files(&sample().replace("first=b time", "first=c time"));
    let listed = steps(&broken, "", 1, &builtin::narrator(Language::English)).unwrap();
    assert!(listed.contains("\n0s accepted app=query queue=b"), "{listed}");
}

fn staged(first: &str, second: &str) -> String {
    let scenario = r#"{"yarnscope": 1, "nodes": [{"count": 1}], "apps": [{"name": "etl", "stages": [[{"count": 1, "duration": 1000}]]}]}"#;
    format!(
        "---\nlesson: 1\n---\n# Actors\n```scenario one\n{scenario}\n```\n\
         ## First\n```stage\nscenario one\n{first}\n```\n## Second\n```stage\n{second}\n```\n"
    )
}

#[test]
fn actors_are_hidden_and_pointed_at_for_one_beat() {
    let text = staged("hide nodes, queues, sentence\npoint resource-manager, client, am", "go end");
    assert_eq!(complaints(&text), "");
    let lesson = Lesson::read(&files(&text), "").unwrap();
    let (first, second) = (&lesson.beats[0].scene, &lesson.beats[1].scene);
    assert_eq!(first.hidden, ["nodes", "queues", "sentence"]);
    assert_eq!(first.pointers, ["resource-manager", "client", "am"].map(Pointer::Part));
    assert!(second.hidden.is_empty() && second.pointers.is_empty());
}

#[test]
fn hiding_an_unknown_actor_names_the_known_ones() {
    assert_eq!(
        complaints(&staged("hide nodes, timeline", "go end")),
        "my.md:11: “timeline” is not known here. Use one of: nodes, resource-manager, queues, client, am, sentence, keys, controls."
    );
}
