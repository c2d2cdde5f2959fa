//! The work that a browser stores. Tabs, elements and links each hold a copy, which is merged in and never replaces it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::variant::normal_seed;
use super::work::read_texts;
use super::{Beat, Grade, Lesson, Mark, Source, Work};

const VERSION: u64 = 1;

/// A lesson's latest record is under its key, and those of other seeds under the key and the seed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress(BTreeMap<String, Record>);

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub work: Work,
    /// How many beats are done, and how many there are.
    pub reached: usize,
    pub beats: usize,
    /// The headings of the beats that are done: read, and answered or solved if they ask for that.
    done: BTreeSet<String>,
}

impl Progress {
    /// What cannot be read counts as not begun.
    pub fn read(text: &str) -> Self {
        let written: Value = serde_json::from_str(text).unwrap_or_default();
        let records = written["lessons"].as_object().into_iter().flatten();
        Self(records.filter_map(|(key, record)| Some((key.clone(), Record::read(record)?))).collect())
    }

    pub fn write(&self) -> String {
        let lessons: Map<_, _> = self.0.iter().map(|(key, record)| (key.clone(), record.write())).collect();
        json!({"version": VERSION, "lessons": lessons}).to_string()
    }

    /// The latest record of a lesson.
    pub fn of(&self, name: &str) -> Option<&Record> {
        self.0.get(name)
    }

    /// The lessons that came from files.
    pub fn own(&self) -> impl Iterator<Item = &Record> {
        let latest = self.0.iter().filter(|(key, record)| **key == record.work.key()).map(|(_, record)| record);
        latest.filter(|record| matches!(record.work.source, Source::Files(_)))
    }

    /// The work to show when `opened` comes from a link, a file or a reload. `lesson` is the variant of its seed.
    ///
    /// The reader's own work is merged with what is stored. Somebody else's is given back as it is, and not stored.
    pub fn open(&mut self, lesson: &Lesson, opened: Work) -> Work {
        let opened = opened.renamed_for(lesson);
        let names_no_student = opened.is_blank() && opened.seed.is_empty() && !opened.is_handed_in;
        let stored = if names_no_student { self.latest(lesson, &opened) } else { self.of_seed(lesson, &opened) };
        if opened.is_handed_in && !stored.as_ref().is_some_and(|stored| is_copy_of(&opened, &stored.work)) {
            return opened;
        }
        let opened = Work { is_handed_in: false, ..opened };
        let mut record = stored.clone().unwrap_or_else(|| Record::new(opened.blank(&opened.seed)));
        let meets = |work: &Work, heading: &str| lesson.beat(heading).is_some_and(|beat| is_solved(beat, work));
        let before = record.work.clone();
        record.work.merge(&opened, |heading| meets(&opened, heading) && !meets(&before, heading));
        if record.work != before {
            let marks = Grade::of(&record.work, lesson).0;
            let right = marks.iter().filter(|(_, mark)| *mark == Mark::Right);
            record.done.extend(right.map(|(index, _)| lesson.beats[*index].name().to_owned()));
            self.store(lesson, record.clone());
        }
        let beat = if opened.beat.is_empty() { record.work.beat } else { opened.beat };
        Work { source: opened.source, beat, ..record.work }
    }

    /// Like [`Self::open`], for a hand-in that the reader says is theirs.
    pub fn adopt(&mut self, lesson: &Lesson, handed_in: Work) -> Work {
        let restarts = self.of_seed(lesson, &handed_in).map_or(handed_in.restarts, |stored| stored.work.restarts);
        self.open(lesson, Work { restarts, is_handed_in: false, ..handed_in })
    }

    /// Stores what the reader did to get from `before` to `after`, and gives their work with all that is stored.
    pub fn note(&mut self, lesson: &Lesson, before: &Work, after: &Work, new_browser_id: &str) -> Work {
        let mut record = self.of_seed(lesson, after).unwrap_or_else(|| self.first_record(lesson, after));
        let stored = record.work.clone();
        record.work.merge(after, |heading| before.differs_in(after, heading));
        if before != after {
            if record.work.browser_ids.is_empty() {
                record.work.browser_ids.insert(new_browser_id.to_owned());
            }
            record.work.source = after.source.clone();
            record.work.beat = after.beat.clone();
            for beat in [&before.beat, &after.beat].into_iter().filter_map(|heading| lesson.beat(heading)) {
                if !record.done.contains(beat.name())
                    && (!beat.is_exercise() && !beat.asks_for_text || is_solved(beat, after))
                {
                    record.done.insert(beat.name().to_owned());
                }
            }
        }
        let merged = Work { source: after.source.clone(), beat: after.beat.clone(), ..record.work.clone() };
        if before != after || record.work != stored {
            self.store(lesson, record);
        }
        merged
    }

    /// Taking a lesson again with other numbers loses none of the way. In a graded one, each seed is a student.
    fn first_record(&self, lesson: &Lesson, work: &Work) -> Record {
        let mut record = Record::new(work.blank(&work.seed));
        if let Some(latest) = self.latest(lesson, work).filter(|_| !lesson.is_graded) {
            record.done = latest.done;
        }
        record
    }

    fn latest(&self, lesson: &Lesson, work: &Work) -> Option<Record> {
        lesson.names().find_map(|title| self.0.get(&work.key_with_title(title))).map(|record| record.read_for(lesson))
    }

    fn of_seed(&self, lesson: &Lesson, work: &Work) -> Option<Record> {
        let keys = lesson.names().map(|title| work.key_with_title(title));
        let mut records = keys.flat_map(|key| [self.0.get(&key), self.0.get(&key_of_seed(&key, &work.seed))]).flatten();
        records.find(|record| record.work.has_seed(&work.seed)).map(|record| record.read_for(lesson))
    }

    /// Makes it the lesson's latest record. The one before stays, under its seed.
    fn store(&mut self, lesson: &Lesson, mut record: Record) {
        let key = record.work.key();
        for title in lesson.names() {
            let latest_key = record.work.key_with_title(title);
            if let Some(latest) = self.0.remove(&latest_key) {
                self.0.insert(key_of_seed(&latest_key, &latest.work.seed), latest);
            }
            self.0.remove(&key_of_seed(&latest_key, &record.work.seed));
        }
        record.done.extend(record.work.answers.keys().cloned());
        record.reached = lesson.beats.iter().filter(|beat| record.done.contains(beat.name())).count();
        record.beats = lesson.beats.len();
        self.0.insert(key, record);
    }
}

fn key_of_seed(key: &str, seed: &str) -> String {
    format!("{key}\n{}", normal_seed(seed))
}

fn is_solved(beat: &Beat, work: &Work) -> bool {
    match &beat.goal {
        Some(goal) => goal.judge(work.moves_in(beat.name())).is_met(),
        None if beat.asks_for_text => !work.text_in(beat.name()).trim().is_empty(),
        None => work.answers.contains_key(beat.name()),
    }
}

/// Whether a hand-in was made from the stored work, which has the same seed.
fn is_copy_of(handed_in: &Work, stored: &Work) -> bool {
    if handed_in.restarts < stored.restarts {
        return false;
    }
    if !handed_in.browser_ids.is_empty() {
        return !handed_in.browser_ids.is_disjoint(&stored.browser_ids);
    }
    // With no browser's id, a student's id and the same answers have to do. With neither, only equal work is safe.
    if handed_in.seed.is_empty() {
        return handed_in.answers == stored.answers
            && handed_in.moves == stored.moves
            && handed_in.texts == stored.texts;
    }
    handed_in.answers.iter().all(|(heading, answer)| stored.answers.get(heading) == Some(answer))
}

impl Record {
    fn new(work: Work) -> Self {
        Self { work, reached: 0, beats: 0, done: BTreeSet::new() }
    }

    pub fn is_finished(&self) -> bool {
        self.reached >= self.beats
    }

    /// A copy under the lesson's present headings. One that only counts its beats has done the first ones.
    fn read_for(&self, lesson: &Lesson) -> Self {
        let is_done = |(index, beat): &(usize, &Beat)| match self.done.is_empty() {
            true => *index < self.reached,
            false => beat.names().any(|name| self.done.contains(name)),
        };
        let done = lesson.beats.iter().enumerate().filter(is_done).map(|(_, beat)| beat.name().to_owned());
        Self { work: self.work.clone().renamed_for(lesson), done: done.collect(), ..*self }
    }

    fn read(written: &Value) -> Option<Self> {
        let count = |name: &str| usize::try_from(written[name].as_u64()?).ok();
        Some(Self {
            work: Work::read(&written["work"])?,
            reached: count("reached")?,
            beats: count("beats")?,
            done: read_texts(&written["done"]),
        })
    }

    fn write(&self) -> Value {
        json!({"reached": self.reached, "beats": self.beats, "done": self.done, "work": self.work.write()})
    }
}
