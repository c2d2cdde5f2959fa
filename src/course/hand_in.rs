//! Marks a class's links, one line at a time.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::authoring::set_same_work;
use super::beat::lesson_among;
use super::class_list::{ClassList, Entry, has_link};
use super::read::Script;
use super::variant::{Pick, normal_seed};
use super::{Grade, Lesson, Mark, Score, Source, Work};
use crate::engine::config::{File, Problem};
use crate::engine::model::Message;
use crate::message;
use crate::scenario::{Link, is_lesson};

/// So many lines are searched for a link that says which lesson it is from.
const LINES_SEARCHED: usize = 20;
/// A variant holds all of its runs.
const MOST_VARIANTS_KEPT: usize = 64;

pub struct Marker {
    /// The teacher's copy.
    pub files: Vec<File>,
    /// Its first variant.
    pub lesson: Rc<Lesson>,
    /// One for each link of the list so far, and for each line without one.
    pub hand_ins: Vec<HandIn>,
    variants: Vec<Rc<Lesson>>,
    list: ClassList,
    lines_by_seed: BTreeMap<String, usize>,
}

pub struct HandIn {
    pub line: usize,
    /// Whatever stands on the line besides the link.
    pub student: String,
    /// With its marks, if the link could be read. Its source is empty.
    pub work: Option<(Work, Grade)>,
    /// By beat.
    pub scores: Vec<Option<Score>>,
    pub notes: Vec<Message>,
}

/// Whether the file is a list with a link that was made in a lesson.
pub fn has_hand_ins(file: &File) -> bool {
    !is_lesson(file) && !file.text.trim_start().starts_with('{') && sample_work(&file.text).is_some()
}

/// It tells which lesson the list is for: the one that most of its first links are from.
pub fn sample_work(list: &str) -> Option<Work> {
    let entries = has_link(list).then(|| ClassList::new(list))?.filter(|entry| !entry.payloads.is_empty());
    let read = |entry: Entry| Work::in_link(&Link::decode(&entry.payloads[0]).ok()?).ok()?;
    let works: Vec<Work> = entries.take(LINES_SEARCHED).filter_map(read).collect();
    works.iter().rev().max_by_key(|work| works.iter().filter(|other| other.key() == work.key()).count()).cloned()
}

impl Marker {
    pub fn new(files: &[File], list: &File) -> Result<Self, Problem> {
        let lesson = Rc::new(Lesson::read(files, "")?);
        if !has_link(&list.text) {
            return Err(list.origin().problem(message!("grade-no-links")));
        }
        Ok(Self {
            files: files.to_vec(),
            variants: vec![lesson.clone()],
            lesson,
            hand_ins: Vec::new(),
            list: ClassList::new(&list.text),
            lines_by_seed: BTreeMap::new(),
        })
    }

    /// How many lines have been read, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        self.list.progress()
    }

    /// Marks the next line. True once none is left.
    pub fn advance(&mut self) -> Result<bool, Problem> {
        let Some(entry) = self.list.next() else { return Ok(true) };
        let mut links: Vec<_> = entry.payloads.iter().map(|payload| read_work(payload, &self.lesson)).collect();
        if links.is_empty() {
            links.push(Err(message!("grade-no-link")));
        }
        for (index, link) in links.into_iter().enumerate() {
            let (line, student) = (entry.line, entry.cells.join(" "));
            let mut hand_in = HandIn { line, student, work: None, scores: Vec::new(), notes: Vec::new() };
            if entry.payloads.len() > 1 {
                hand_in.notes.push(message!("grade-several-links", number = index + 1, count = entry.payloads.len()));
            }
            match link {
                Ok(work) => self.mark(&mut hand_in, &entry, work)?,
                Err(fault) => hand_in.notes.push(fault),
            }
            self.hand_ins.push(hand_in);
        }
        Ok(false)
    }

    fn mark(&mut self, hand_in: &mut HandIn, entry: &Entry, work: Work) -> Result<(), Problem> {
        let first = *self.lines_by_seed.entry(normal_seed(&work.seed)).or_insert(entry.line);
        hand_in.notes.extend(doubts_about_seed(entry, &work, &self.lesson, first));
        hand_in.notes.extend(unknown_headings(&work, &self.lesson));
        if matches!(&work.source, Source::Files(own) if !set_same_work(own, &self.files)) {
            hand_in.notes.push(message!("grade-other-version"));
        }
        let shown = self.lesson.beats.iter().filter(|beat| beat.shows_solution_in(&work));
        hand_in.notes.extend(shown.map(|beat| message!("grade-solution-shown", beat = beat.name())));
        let lesson = self.variant(&work.seed)?;
        let grade = Grade::of(&work, &lesson);
        for (beat, mark) in &grade.0 {
            if let Mark::Void(reason) = mark {
                hand_in.notes.push(message!("grade-void", beat = lesson.beats[*beat].name(), reason = reason.clone()));
            }
        }
        hand_in.scores = lesson.beats.iter().map(|beat| beat.score(&work)).collect();
        hand_in.work = Some((Work { source: Source::Files(Vec::new()), ..work }, grade));
        Ok(())
    }

    fn variant(&mut self, seed: &str) -> Result<Rc<Lesson>, Problem> {
        if self.lesson.variants == 1 {
            return Ok(self.lesson.clone());
        }
        let values = Script::read(lesson_among(&self.files)?, Pick::Seed(seed))?.values;
        if let Some(known) = self.variants.iter().find(|variant| variant.values == values) {
            return Ok(known.clone());
        }
        let variant = Rc::new(Lesson::read(&self.files, seed)?);
        self.variants.truncate(MOST_VARIANTS_KEPT - 1);
        self.variants.push(variant.clone());
        Ok(variant)
    }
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
    let unknown = work.answers.keys().chain(work.moves.keys()).chain(work.texts.keys());
    let unknown = unknown.filter(|heading| lesson.beat(heading).is_none());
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
