//! The steps that an animation can show, and how long each stays.

use yarnscope::engine::sim::Position;
use yarnscope::explain::{is_narrated, sentence};

use crate::page::Page;

pub const MOST_STEPS: usize = 60;
/// A run can go on for a long time with nothing to tell, and the page does not answer during the search.
const MOST_LOOKED_AT: usize = 200_000;

/// To find what has changed on the stage.
const LOOKING_MILLIS: u32 = 1500;
/// About 200 words, or 300 Chinese characters, a minute.
const MILLIS_PER_LETTER: u32 = 50;
const MILLIS_PER_CHINESE_CHARACTER: u32 = 200;

#[derive(Clone)]
pub struct Slide {
    pub position: Position,
    pub sentence: String,
    pub millis: u32,
}

/// The step at `start` and those that Step leads to, as far as a lesson or an excerpt lets the reader go.
pub fn slides(page: &Page, start: Position) -> Vec<Slide> {
    let limits = [page.course.last_safe_step(), page.range_in_force().and_then(|range| range.end)];
    let (mut slides, mut looked_at) = (Vec::new(), 0);
    page.run.timeline().find_from(start, |run, step| {
        let position = run.position(step);
        if limits.iter().flatten().any(|limit| position > *limit) {
            return true;
        }
        if position == start || is_narrated(run, step) {
            let sentence = page.say(sentence(run, step));
            slides.push(Slide { position, millis: reading_millis(&sentence), sentence });
        }
        looked_at += 1;
        slides.len() == MOST_STEPS || looked_at == MOST_LOOKED_AT
    });
    slides
}

fn reading_millis(sentence: &str) -> u32 {
    let is_chinese = |c: char| ('\u{4e00}'..='\u{9fff}').contains(&c);
    let millis = |c| if is_chinese(c) { MILLIS_PER_CHINESE_CHARACTER } else { MILLIS_PER_LETTER };
    (LOOKING_MILLIS + sentence.chars().map(millis).sum::<u32>()).next_multiple_of(500)
}
