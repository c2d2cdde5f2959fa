//! Text that comes from users' files.

use std::fmt::Write;

/// For a terminal, a log or a cell: ESC becomes `\u{1b}`, and a line break `\n`. Ordinary text is unchanged.
pub fn printable(text: &str) -> String {
    let mut printed = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            printed.extend(character.escape_default());
        } else {
            printed.push(character);
        }
    }
    printed
}

/// The same JSON, with an escape for each control character that JSON would let stand.
pub fn printable_json(json: &str) -> String {
    let mut printed = String::with_capacity(json.len());
    for character in json.chars() {
        if character > ' ' && is_control(character) {
            let _ = write!(printed, "\\u{:04x}", u32::from(character));
        } else {
            printed.push(character);
        }
    }
    printed
}

/// Unicode's line separators and overrides of the writing direction rearrange a line too.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A Chinese keyboard types letters, digits and signs at full width.
pub(crate) fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xFEE0) as u8) } else { c }
}
