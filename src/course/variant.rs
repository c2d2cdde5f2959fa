//! The values that differ from student to student.

use crate::engine::model::{Message, narrow};
use crate::message;

/// Values that vary together: `vary: a b = 80 20 | 70 30`.
#[derive(Clone, Debug)]
pub(super) struct Variation {
    names: Vec<String>,
    choices: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Pick<'a> {
    /// An empty seed gets the first of every choice.
    Seed(&'a str),
    /// The variants in order, from 0.
    Nth(usize),
}

impl Variation {
    pub fn parse(text: &str) -> Result<Self, Message> {
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        let (names, choices) = text.split_once('=').unwrap_or_default();
        let (names, choices): (_, Vec<_>) = (words(names), choices.split('|').map(words).collect());
        if names.is_empty() || choices.iter().any(|choice| choice.len() != names.len()) {
            return Err(message!("lesson-bad-vary"));
        }
        Ok(Self { names, choices })
    }
}

pub(super) fn count(variations: &[Variation]) -> usize {
    variations.iter().fold(1, |count: usize, variation| count.saturating_mul(variation.choices.len()))
}

/// Each name with its value, the longest names first, so that `$a` is never taken for the start of `$ab`.
pub(super) fn values(variations: &[Variation], mut pick: Pick) -> Vec<(String, String)> {
    let mut values = Vec::new();
    for Variation { names, choices } in variations {
        let index = match &mut pick {
            Pick::Seed(seed) if seed.trim().is_empty() => 0,
            Pick::Seed(seed) => (hash(&format!("{} {}", normal_seed(seed), names[0])) % choices.len() as u64) as usize,
            Pick::Nth(nth) => std::mem::replace(nth, *nth / choices.len()) % choices.len(),
        };
        values.extend(names.iter().cloned().zip(choices[index].iter().cloned()));
    }
    values.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    values
}

pub(super) fn fill_in(text: &str, values: &[(String, String)]) -> String {
    values.iter().fold(text.to_owned(), |text, (name, value)| text.replace(&format!("${name}"), value))
}

/// A student may type an id with other capitals or spaces than the class list has.
pub(super) fn normal_seed(seed: &str) -> String {
    seed.chars().map(narrow).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// FNV-1a, mixed so that ids in a row get unrelated variants. Hand-ins depend on it, so it can never change.
pub(super) fn hash(text: &str) -> u64 {
    let hash =
        text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    let mixed = (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 32)
}
