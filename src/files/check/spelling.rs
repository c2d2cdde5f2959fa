//! The real name that a misspelt one was meant to be.

use strsim::osa_distance;

/// Comparing takes time in the square of the length.
const LONGEST: usize = 300;

/// The nearest name, if at most a third of the letters differ.
pub(super) fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    within(word, names, (word.len() / 3).max(1))
}

/// The nearest name that is at most `typos` letters away. Case does not count.
pub(super) fn within<'a>(word: &str, names: impl IntoIterator<Item = &'a str>, typos: usize) -> Option<&'a str> {
    let word = word.trim().to_lowercase();
    let may_be_near = |name: &&str| word.len() <= LONGEST && name.len().abs_diff(word.len()) <= typos;
    let distances = names.into_iter().filter(may_be_near).map(|name| (osa_distance(&word, &name.to_lowercase()), name));
    distances.min_by_key(|(distance, _)| *distance).filter(|(distance, _)| *distance <= typos).map(|(_, name)| name)
}
