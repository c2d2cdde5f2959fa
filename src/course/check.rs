//! Plays a lesson through, in every variant and language, as its author would have to.

use super::beat::lesson_among;
use super::markdown::Fault;
use super::read::{Script, locate};
use super::variant::Pick;
use super::{Beat, Goal, Lesson, Moment, Node, Pointer, Prose, Question, Scene, Show};
use crate::engine::config::{File, Problem};
use crate::engine::model::Message;
use crate::explain::Narrator;
use crate::message;

const MOST_VARIANTS: usize = 256;

pub struct Report {
    pub summary: Message,
    pub warnings: Vec<Problem>,
}

/// `narrator` knows which messages exist.
pub fn check(files: &[File], narrator: &Narrator) -> Result<Report, Problem> {
    let first = Lesson::variant(files, Pick::Nth(0))?;
    let file = lesson_among(files)?;
    let located = |fault| locate(file, fault);
    first.beats.iter().try_for_each(|beat| check_ids(beat, narrator)).map_err(located)?;
    first.beats.iter().try_for_each(play).map_err(located)?;
    for nth in 1..first.variants.min(MOST_VARIANTS) {
        let played = Lesson::variant(files, Pick::Nth(nth))
            .and_then(|lesson| lesson.beats.iter().try_for_each(play).map_err(located));
        played.map_err(|problem| in_variant(problem, file, nth))?;
    }
    let count = |is_wanted: fn(&&Beat) -> bool| first.beats.iter().filter(is_wanted).count();
    let summary = message!(
        "lesson-checked",
        beats = first.beats.len(),
        questions = count(|beat| beat.question.is_some()),
        goals = count(|beat| beat.goal.as_ref().is_some_and(Goal::has_conditions)),
        variants = first.variants,
    );
    let mut faults: Vec<Fault> = first.beats.iter().flat_map(|beat| warnings(beat, &first)).collect();
    if first.variants > MOST_VARIANTS {
        faults.push((1, message!("lesson-many-variants", count = first.variants, limit = MOST_VARIANTS)));
    }
    Ok(Report { summary, warnings: faults.into_iter().map(located).collect() })
}

fn in_variant(problem: Problem, file: &File, nth: usize) -> Problem {
    let values = Script::read(file, Pick::Nth(nth)).into_iter().flat_map(|script| script.values);
    let values = values.map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ");
    problem.origin.problem(message!("lesson-in-variant", values = values, problem = problem.message.clone()))
}

fn all_nodes(prose: &Prose) -> impl Iterator<Item = &Node> {
    [&prose.body, &prose.options, &prose.hint, &prose.answer].into_iter().flatten()
}

/// A misspelt id would count no steps, and so meet a goal of having none.
fn check_ids(beat: &Beat, narrator: &Narrator) -> Result<(), Fault> {
    let values = beat.prose.all().flat_map(|(_, prose)| all_nodes(prose)).flat_map(Node::values);
    let in_text = values.flat_map(|(value, line)| value.ids().into_iter().map(move |id| (line, id)));
    let mut terms =
        beat.prose.all().flat_map(|(_, prose)| all_nodes(prose).flat_map(Node::terms).map(|term| (prose.line, term)));
    if let Some((line, term)) = terms.find(|(_, term)| narrator.lookup(&format!("term-{term}"), None).is_none()) {
        return Err((line, message!("lesson-no-such-term", name = term)));
    }
    let mut ids = beat.ids.iter().map(|(line, id)| (*line, id.as_str())).chain(in_text);
    let unknown = ids.find(|(_, id)| !id.ends_with('*') && narrator.lookup(id, None).is_none());
    unknown.map_or(Ok(()), |(line, id)| Err((line, message!("lesson-no-such-step", id = id))))
}

fn play(beat: &Beat) -> Result<(), Fault> {
    let here = |message| (beat.prose.own().line, message);
    let outcome = match (&beat.question, &beat.goal) {
        (Some((Question::Choice(rights), _)), _) if rights.iter().filter(|is_right| **is_right).count() != 1 => {
            let count = rights.iter().filter(|is_right| **is_right).count();
            return Err(here(message!("lesson-right-choices", count = count)));
        }
        (Some((_, outcome)), _) => Some(outcome.clone()),
        (None, Some(goal)) => solve(goal).map_err(here)?,
        (None, None) => None,
    };
    [&beat.scene].into_iter().chain(&outcome).try_for_each(check_pointers).map_err(here)?;
    for (_, prose) in beat.prose.all() {
        [&prose.body, &prose.options, &prose.hint].into_iter().try_for_each(|text| fill(text, &beat.scene.moment))?;
        outcome.iter().try_for_each(|outcome| fill(&prose.answer, &outcome.moment))?;
    }
    Ok(())
}

fn solve(goal: &Goal) -> Result<Option<Scene>, Message> {
    if goal.judge(&[]).is_met() {
        return Err(message!("lesson-met-at-start"));
    }
    if goal.solution.is_empty() {
        return Ok(None);
    }
    let verdict = goal.judge(&goal.solution);
    let failed = verdict.conditions.iter().position(|(holds, _)| !holds);
    let unmet = failed.map(|index| message!("lesson-condition-fails", number = index + 1));
    if let Some(reason) = verdict.fault.clone().or(unmet) {
        return Err(message!("lesson-solution-fails", reason = reason));
    }
    let (outcome, fault) = goal.outcome(&verdict);
    fault.map_or(Ok(Some(outcome)), Err)
}

fn fill(text: &[Node], moment: &Moment) -> Result<(), Fault> {
    for (value, line) in text.iter().flat_map(Node::values) {
        moment
            .value(value)
            .and_then(|value| value.ok_or(message!("lesson-no-value")))
            .map_err(|fault| (line, fault))?;
    }
    Ok(())
}

fn check_pointers(scene: &Scene) -> Result<(), Message> {
    let (snapshot, names) = (&scene.moment.frame().snapshot, scene.moment.frame().names());
    let shown = match &scene.show {
        Show::Why(Some(pointer)) | Show::Details(pointer) => Some(pointer),
        _ => None,
    };
    let absent = scene.pointers.iter().chain(shown).find_map(|pointer| match pointer {
        Pointer::Node(name) if snapshot.nodes.iter().all(|node| **names.node(node.id) != **name) => Some(name),
        Pointer::Queue(name) if snapshot.queues.iter().all(|queue| names.queue(queue.id) != name) => Some(name),
        Pointer::App(name) if snapshot.apps.iter().all(|app| **names.app(app.id) != **name) => Some(name),
        _ => None,
    });
    absent.map_or(Ok(()), |name| Err(message!("lesson-not-on-stage", name = name)))
}

fn warnings(beat: &Beat, lesson: &Lesson) -> Vec<Fault> {
    let (own, mut found) = (beat.prose.own(), Vec::new());
    for (language, _) in lesson.cover.all() {
        match beat.prose.all().find(|(written, _)| *written == language) {
            None => found.push((own.line, message!("lesson-untranslated", language = language.tag()))),
            Some((_, prose)) if !is_faithful(prose, own) => found.push((prose.line, message!("lesson-unfaithful"))),
            Some(_) => {}
        }
    }
    if beat.goal.as_ref().is_some_and(|goal| goal.has_conditions() && goal.solution.is_empty()) {
        found.push((own.line, message!("lesson-no-solution")));
    }
    found
}

/// Whether a translation has the same parts, and quotes the same values.
fn is_faithful(translation: &Prose, original: &Prose) -> bool {
    let parts = |prose: &Prose| [&prose.body, &prose.hint, &prose.answer].map(Vec::is_empty);
    let quotes_all_of = |a: &Prose, b: &Prose| {
        let quoted: Vec<_> = all_nodes(a).flat_map(Node::values).map(|(value, _)| value).collect();
        all_nodes(b).flat_map(Node::values).all(|(value, _)| quoted.contains(&value))
    };
    parts(translation) == parts(original)
        && quotes_all_of(translation, original)
        && quotes_all_of(original, translation)
}
