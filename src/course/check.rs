//! Plays a lesson through, in every variant and language, as its author would have to.

use super::beat::lesson_among;
use super::markdown::Fault;
use super::read::{Script, locate};
use super::spelling::suggesting;
use super::variant::Pick;
use super::{Beat, Goal, Kind, Lesson, Moment, Node, Pointer, Prose, Question, Scene, Show, mathml};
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
    let mut checker = Checker::new(files, narrator)?;
    while !checker.advance()? {}
    Ok(checker.report)
}

/// The same check, one variant at a time.
pub struct Checker {
    files: Vec<File>,
    /// How many variants have been played, and how many will be.
    pub progress: (usize, usize),
    /// It holds once all of them have.
    pub report: Report,
}

impl Checker {
    /// Checks the first variant.
    pub fn new(files: &[File], narrator: &Narrator) -> Result<Self, Problem> {
        let file = lesson_among(files)?;
        let hints = bare_formulas(file);
        let explained =
            |problem: Problem| hints.iter().find(|it| it.origin == problem.origin).cloned().unwrap_or(problem);
        let first = Lesson::variant(files, Pick::Nth(0)).map_err(explained)?;
        let mut report = check_first(&first, file, narrator).map_err(explained)?;
        report.warnings.extend(hints);
        Ok(Self { files: files.to_vec(), progress: (1, first.variants.min(MOST_VARIANTS)), report })
    }

    /// True once every variant has been played.
    pub fn advance(&mut self) -> Result<bool, Problem> {
        let (nth, all) = self.progress;
        if nth < all {
            let file = lesson_among(&self.files)?;
            let played = Lesson::variant(&self.files, Pick::Nth(nth))
                .and_then(|lesson| lesson.beats.iter().try_for_each(play).map_err(|fault| locate(file, fault)));
            played.map_err(|problem| in_variant(problem, file, nth))?;
            self.progress.0 += 1;
        }
        Ok(self.progress.0 == all)
    }
}

/// The lines with a command such as `\frac{` after a dollar sign that has no backtick.
fn bare_formulas(file: &File) -> Vec<Problem> {
    let has_command = |text: &str| {
        let after_name = |command: &str| command.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with('{');
        text.split('\\').skip(1).any(|command| !command.starts_with('{') && after_name(command))
    };
    let is_bare = |line: &str| !line.contains('`') && line.split_once('$').is_some_and(|(_, rest)| has_command(rest));
    let lines = (1..).zip(file.text().lines()).filter(|(_, line)| is_bare(line));
    lines.map(|(number, _)| locate(file, (number, message!("lesson-bare-formula")))).collect()
}

fn check_first(first: &Lesson, file: &File, narrator: &Narrator) -> Result<Report, Problem> {
    let located = |fault| locate(file, fault);
    first.beats.iter().try_for_each(|beat| check_ids(beat, narrator)).map_err(located)?;
    for beat in &first.beats {
        play(beat).map_err(|fault| located(misspellings(beat, narrator).next().unwrap_or(fault)))?;
    }

    let count = |is_wanted: fn(&&Beat) -> bool| first.beats.iter().filter(is_wanted).count();
    let summary = message!(
        "lesson-checked",
        beats = first.beats.len(),
        questions = count(|beat| beat.question.is_some()),
        goals = count(|beat| beat.goal.as_ref().is_some_and(Goal::has_conditions)),
        variants = first.variants,
    );
    let mut faults: Vec<Fault> = first.beats.iter().flat_map(|beat| warnings(beat, first)).collect();
    faults.extend(first.beats.iter().flat_map(|beat| misspellings(beat, narrator)));
    faults.extend(first.all_prose().flat_map(|prose| unshown(prose, first)));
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

/// A misspelt id would count no steps, and so meet a goal of having none.
fn check_ids(beat: &Beat, narrator: &Narrator) -> Result<(), Fault> {
    let values = beat.prose.all().flat_map(|(_, prose)| prose.nodes()).flat_map(Node::values);
    let in_text = values.flat_map(|(value, line)| value.ids().into_iter().map(move |id| (line, id)));
    let terms_known = || narrator.ids().filter_map(|id| id.strip_prefix("term-"));
    let mut terms =
        beat.prose.all().flat_map(|(_, prose)| prose.nodes().flat_map(Node::terms).map(|term| (prose.line, term)));
    if let Some((line, term)) = terms.find(|(_, term)| narrator.lookup(&format!("term-{term}"), None).is_none()) {
        return Err((line, suggesting(message!("lesson-no-such-term", name = term), term, terms_known())));
    }
    let mut ids = beat.ids.iter().map(|(line, id)| (*line, id.as_str())).chain(in_text);
    let unknown = ids.find(|(_, id)| !id.ends_with('*') && narrator.lookup(id, None).is_none());
    unknown.map_or(Ok(()), |(line, id)| {
        Err((line, suggesting(message!("lesson-no-such-step", id = id), id, narrator.ids())))
    })
}

/// Such a name is no fault in itself: it has no value, and every comparison with it is false.
fn misspellings(beat: &Beat, narrator: &Narrator) -> impl Iterator<Item = Fault> {
    let in_text = beat.prose.all().flat_map(|(_, prose)| prose.nodes()).flat_map(Node::values);
    let all = beat.expressions.iter().map(|(line, value)| (value, *line)).chain(in_text);
    all.filter_map(|(value, line)| Some((line, beat.scene.moment.misspelling(value, narrator)?)))
}

/// The pictures and formulas that the page would show as text.
fn unshown(prose: &Prose, lesson: &Lesson) -> Vec<Fault> {
    let fault = |(kind, node): (&Kind, &Node)| match kind {
        Kind::Image(name) if lesson.image(name).is_none() => Some(message!("lesson-image-missing", name = name)),
        Kind::Formula { is_block } => mathml(&node.words(), *is_block).err(),
        _ => None,
    };
    prose.nodes().flat_map(Node::elements).filter_map(fault).map(|fault| (prose.line, fault)).collect()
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
    let failed = verdict.conditions(0).enumerate().find(|(_, (_, reading))| !reading.holds);
    let unmet = failed.map(|(index, (workload, _))| match goal.workloads() {
        1 => message!("lesson-condition-fails", number = index + 1),
        _ => message!("lesson-condition-fails-on", number = index + 1, workload = workload + 1),
    });
    if let Some(reason) = verdict.fault.clone().or(unmet) {
        return Err(message!("lesson-solution-fails", reason = reason));
    }
    let (outcome, fault) = goal.outcome(&verdict, 0);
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
    let nodes = snapshot.nodes.iter().map(|node| &**names.node(node.id));
    let queues = snapshot.queues.iter().map(|queue| names.queue(queue.id));
    let known = nodes.chain(queues).chain(snapshot.apps.iter().map(|app| &**names.app(app.id)));
    absent.map_or(Ok(()), |name| Err(suggesting(message!("lesson-not-on-stage", name = name), name, known)))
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
    if !lesson.is_published && beat.goal.as_ref().is_some_and(|goal| goal.has_conditions() && goal.solution.is_empty())
    {
        found.push((own.line, message!("lesson-no-solution")));
    }
    found
}

/// Whether a translation has the same parts, and quotes the same values.
fn is_faithful(translation: &Prose, original: &Prose) -> bool {
    let parts = |prose: &Prose| [&prose.body, &prose.hint, &prose.answer].map(Vec::is_empty);
    let quotes_all_of = |a: &Prose, b: &Prose| {
        let quoted: Vec<_> = a.nodes().flat_map(Node::values).map(|(value, _)| value).collect();
        b.nodes().flat_map(Node::values).all(|(value, _)| quoted.contains(&value))
    };
    parts(translation) == parts(original)
        && quotes_all_of(translation, original)
        && quotes_all_of(original, translation)
}
