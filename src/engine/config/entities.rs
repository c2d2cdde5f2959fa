//! Works out what an XML file's own entities would expand to, without expanding them.

use super::Refusal;
use crate::engine::model::VecMap;

const MAX_ENTITIES: usize = 100;
const MAX_MEGABYTES: usize = 1;
/// The parser follows references no deeper.
const MAX_DEPTH: usize = 10;

/// The offset of the first declaration, if there are too many or they would add too much text.
pub(super) fn excess(text: &str) -> Option<(usize, Refusal)> {
    const DECLARATION: &str = "<!ENTITY";
    let first = text.find(DECLARATION)?;
    let refusal = (first, Refusal::TooManyXmlEntities { count: MAX_ENTITIES, limit: MAX_MEGABYTES });
    if text.matches(DECLARATION).nth(MAX_ENTITIES).is_some() {
        return Some(refusal);
    }
    let starts = text.match_indices(DECLARATION).map(|(offset, _)| &text[offset + DECLARATION.len()..]);
    let values: Vec<(&str, &str)> = starts.filter_map(name_and_value).collect();
    if values.iter().map(|(_, value)| value.len()).sum::<usize>() > MAX_MEGABYTES << 20 {
        return Some(refusal);
    }
    // Each round takes in one more level of references.
    let mut sizes = VecMap::new();
    for _ in 0..MAX_DEPTH {
        let mut next = VecMap::<&str, usize>::new();
        for (name, value) in &values {
            let size = next.entry(name).or_default();
            *size = value.len().saturating_add(added(value, &sizes)).max(*size);
        }
        sizes = next;
    }
    (added(text, &sizes) > MAX_MEGABYTES << 20).then_some(refusal)
}

fn name_and_value(declaration: &str) -> Option<(&str, &str)> {
    let (name, rest) = declaration.trim_start().trim_start_matches('%').trim_start().split_once(char::is_whitespace)?;
    let quote = rest.trim_start().chars().next().filter(|c| matches!(c, '"' | '\''))?;
    Some((name, rest.split(quote).nth(1)?))
}

/// The bytes that the references in a text stand for.
fn added(text: &str, sizes: &VecMap<&str, usize>) -> usize {
    let size = |after_ampersand: &str| sizes.get(after_ampersand.split_once(';')?.0).copied();
    text.split('&').skip(1).filter_map(size).fold(0, usize::saturating_add)
}
