//! A class's links into a table of marks.

use std::collections::BTreeMap;

use super::class_list::{Entry, entries};
use super::variant::normal_seed;
use super::{Grade, Lesson, Mark, Work};
use crate::engine::config::{File, Problem};
use crate::engine::model::Message;
use crate::explain::Narrator;
use crate::explain::csv::Cell;
use crate::message;
use crate::scenario::Link;

/// A heading, and a row for each link of the list and each line without one. `files` are the teacher's copy of the lesson.
pub fn marks(files: &[File], list: &File, narrator: &Narrator) -> Result<Vec<Vec<Cell>>, Problem> {
    let plain = Lesson::read(files, "")?;
    let entries = entries(&list.text);
    if entries.iter().all(|entry| entry.payloads.is_empty()) {
        return Err(list.origin().problem(message!("grade-no-links")));
    }
    let exercises = plain.beats.iter().filter(|beat| beat.is_exercise());
    let columns = ["line", "student", "seed", "goals", "goals_total", "predictions", "predictions_total"];
    let heading = columns.into_iter().chain(exercises.map(|beat| beat.name())).chain(["notes"]);
    let mut rows: Vec<Vec<Cell>> = vec![heading.map(Cell::from).collect()];
    let mut lines_by_seed = BTreeMap::new();
    for entry in &entries {
        let mut hand_ins: Vec<_> = entry.payloads.iter().map(|payload| read_work(payload, &plain)).collect();
        if hand_ins.is_empty() {
            hand_ins.push(Err(message!("grade-no-link")));
        }
        for (index, hand_in) in hand_ins.into_iter().enumerate() {
            let mut row = vec![(entry.line as f64).into(), entry.cells.join(" ").into()];
            let mut notes = Vec::new();
            if entry.payloads.len() > 1 {
                notes.push(message!("grade-several-links", number = index + 1, count = entry.payloads.len()));
            }
            match hand_in {
                Err(fault) => notes.push(fault),
                Ok(work) => {
                    let first = *lines_by_seed.entry(normal_seed(&work.seed)).or_insert(entry.line);
                    notes.extend(doubts_about_seed(entry, &work, &plain, first));
                    notes.extend(unknown_headings(&work, &plain));
                    notes.extend(fill(&mut row, &work, &Lesson::read(files, &work.seed)?));
                }
            }
            row.resize(rows[0].len() - 1, Cell::Empty);
            row.push(notes.iter().map(|note| narrator.say(note)).collect::<Vec<_>>().join(" ").into());
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Adds the seed, the scores and each mark, and gives the reasons for those that are void.
fn fill(row: &mut Vec<Cell>, work: &Work, lesson: &Lesson) -> Vec<Message> {
    let grade = Grade::of(work, lesson);
    let ((met, goals), (right, predictions)) = (grade.score(lesson, true), grade.score(lesson, false));
    row.push(work.seed.as_str().into());
    row.extend([met, goals, right, predictions].map(|count| Cell::Number(count as f64)));
    let mut faults = Vec::new();
    for (beat, mark) in grade.0 {
        row.push((mark != Mark::Untried).then_some(f64::from(mark == Mark::Right)).into());
        if let Mark::Void(reason) = mark {
            faults.push(message!("grade-void", beat = lesson.beats[beat].name(), reason = reason));
        }
    }
    faults
}

fn read_work(payload: &str, lesson: &Lesson) -> Result<Work, Message> {
    let work = Link::decode(payload).and_then(|link| Work::in_link(&link)).map_err(|problem| problem.message)?;
    let work = work.ok_or(message!("grade-no-lesson"))?;
    if lesson.names().all(|title| title != work.title) {
        return Err(message!("grade-other-lesson", title = work.title));
    }
    // Only the Share menu makes a link that names no beat.
    if work.is_blank() && work.beat.is_empty() {
        return Err(message!("grade-blank-link"));
    }
    Ok(work.renamed_for(lesson))
}

/// Work that cannot be marked, since the teacher's copy has no such beat.
fn unknown_headings(work: &Work, lesson: &Lesson) -> Vec<Message> {
    let unknown = work.answers.keys().chain(work.moves.keys()).filter(|heading| lesson.beat(heading).is_none());
    unknown.map(|heading| message!("grade-unknown-heading", heading = heading)).collect()
}

/// Signs that the link is somebody else's. `first` is the first line with its seed.
fn doubts_about_seed(entry: &Entry, work: &Work, lesson: &Lesson, first: usize) -> Vec<Message> {
    let mut doubts = Vec::new();
    if work.seed.is_empty() {
        if lesson.is_graded || lesson.variants > 1 {
            doubts.push(message!("grade-no-seed"));
        }
        return doubts;
    }
    if !entry.cells.is_empty() && !entry.names(&work.seed) {
        doubts.push(message!("grade-foreign-seed"));
    }
    if first != entry.line {
        doubts.push(message!("grade-same-seed", line = first));
    }
    doubts
}
