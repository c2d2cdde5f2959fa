//! A class's marks as a table, as a rate for each exercise, and as a leaderboard.

use std::collections::BTreeSet;

use super::variant::normal_seed;
use super::{Beat, HandIn, Mark, Marker, Score};
use crate::engine::config::{File, Problem};
use crate::engine::model::SharedSort;
use crate::explain::Narrator;
use crate::explain::csv::Cell;

/// Of the hand-ins that could be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    pub beat: usize,
    pub right: usize,
    pub tried: usize,
    pub all: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    /// From 1. Equal scores share one.
    pub place: usize,
    /// An index into the hand-ins.
    pub hand_in: usize,
    pub score: Score,
}

/// [`Marker::table`] of a whole list. `files` are the teacher's copy of the lesson.
pub fn marks(files: &[File], list: &File, narrator: &Narrator) -> Result<Vec<Vec<Cell>>, Problem> {
    let mut marker = Marker::new(files, list)?;
    while !marker.advance()? {}
    Ok(marker.table(narrator))
}

impl Marker {
    /// The beats that have a property, each with its index.
    pub fn beats(&self, is_wanted: fn(&Beat) -> bool) -> impl Iterator<Item = (usize, &Beat)> {
        self.lesson.beats.iter().enumerate().filter(move |(_, beat)| is_wanted(beat))
    }

    /// A heading, and a row for each hand-in.
    pub fn table(&self, narrator: &Narrator) -> Vec<Vec<Cell>> {
        let columns = ["line", "student", "seed", "goals", "goals_total", "predictions", "predictions_total"];
        let mut heading: Vec<Cell> = columns.map(Cell::from).into();
        heading.extend(self.beats(Beat::is_exercise).map(|(_, beat)| beat.name().into()));
        heading.extend(self.beats(Beat::has_score).map(|(_, beat)| format!("{}: score", beat.name()).into()));
        heading.extend(self.beats(Beat::asks_for_policy).map(|(_, beat)| format!("{}: policy", beat.name()).into()));
        heading.extend(self.beats(|beat| beat.asks_for_text).map(|(_, beat)| beat.name().into()));
        let width = heading.len();
        heading.push("notes".into());
        let row = |hand_in: &HandIn| {
            let mut row = self.cells(hand_in);
            row.resize(width, Cell::Empty);
            row.push(hand_in.notes.iter().map(|note| narrator.say(note)).collect::<Vec<_>>().join(" ").into());
            row
        };
        [heading].into_iter().chain(self.hand_ins.iter().map(row)).collect()
    }

    fn cells(&self, hand_in: &HandIn) -> Vec<Cell> {
        let mut row = vec![(hand_in.line as f64).into(), hand_in.student.as_str().into()];
        let Some((work, grade)) = &hand_in.work else { return row };
        let ((met, goals), (right, predictions)) = (grade.score(&self.lesson, true), grade.score(&self.lesson, false));
        row.push(work.seed.as_str().into());
        row.extend([met, goals, right, predictions].map(|count| Cell::Number(count as f64)));
        row.extend(
            grade.0.iter().map(|(_, it)| (*it != Mark::Untried).then_some(f64::from(*it == Mark::Right)).into()),
        );
        row.extend(
            self.beats(Beat::has_score).map(|(beat, _)| hand_in.scores[beat].as_ref().map(|it| it.value).into()),
        );
        row.extend(self.beats(Beat::asks_for_policy).map(|(_, beat)| work.policy_in(beat.name()).into()));
        // A cell is one line.
        let words = |beat: &Beat| work.text_in(beat.name()).split_whitespace().collect::<Vec<_>>().join(" ");
        row.extend(self.beats(|beat| beat.asks_for_text).map(|(_, beat)| words(beat).into()));
        row
    }

    /// A student who has handed in twice counts once, with the later link.
    pub fn rates(&self) -> Vec<Rate> {
        let mut seen = BTreeSet::new();
        let is_last = |it: &&HandIn| it.work.is_some() && (it.name().is_empty() || seen.insert(normal_seed(it.name())));
        let counted: Vec<&HandIn> = self.hand_ins.iter().rev().filter(is_last).collect();
        let rate = |(beat, _): (usize, &Beat)| {
            let marks = || counted.iter().filter_map(|hand_in| hand_in.work.as_ref()?.1.mark(beat));
            let right = marks().filter(|mark| **mark == Mark::Right).count();
            Rate { beat, right, tried: marks().filter(|mark| **mark != Mark::Untried).count(), all: marks().count() }
        };
        self.beats(Beat::is_exercise).map(rate).collect()
    }

    /// Those who have met the beat's goal themselves, best first.
    /// A student who has handed in twice stands once, with the better.
    pub fn leaderboard(&self, beat: usize) -> Vec<Placing> {
        let placing = |(index, hand_in): (usize, &HandIn)| {
            let (work, grade) = hand_in.work.as_ref()?;
            (grade.mark(beat) == Some(&Mark::Right) && !self.lesson.beats[beat].shows_solution_in(work))
                .then_some(())?;
            Some(Placing { place: 0, hand_in: index, score: hand_in.scores[beat].clone()? })
        };
        let mut placings: Vec<Placing> = self.hand_ins.iter().enumerate().filter_map(placing).collect();
        let key = |score: &Score| if score.lower_is_better { score.value } else { -score.value };
        placings.shared_sort_by(|a, b| key(&a.score).total_cmp(&key(&b.score)));
        let mut seen = BTreeSet::new();
        placings.retain(|placing| {
            let name = self.hand_ins[placing.hand_in].name();
            name.is_empty() || seen.insert(normal_seed(name))
        });
        for index in 0..placings.len() {
            let is_tie = index > 0 && placings[index - 1].score.value == placings[index].score.value;
            placings[index].place = if is_tie { placings[index - 1].place } else { index + 1 };
        }
        placings
    }
}

impl HandIn {
    /// What the list calls the student, or else the id that they typed.
    pub fn name(&self) -> &str {
        match &self.work {
            Some((work, _)) if self.student.is_empty() => &work.seed,
            _ => &self.student,
        }
    }
}
