//! Why a text is not JSON, in terms of what was typed, and the one fault that a JSON parser lets pass.

use crate::engine::config::{Origin, Problem};
use crate::engine::model::Message;
use crate::message;
use crate::scenario::file::Table;

/// It is `serde_json` that sets this.
const MAX_DEPTH: usize = 127;
const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

pub(crate) fn malformed_json(file: &str, text: &str, error: &serde_json::Error) -> Problem {
    let lines_before: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    // The parser counts columns in bytes, up to and including the one that it objects to.
    let mut offset = (lines_before + error.column()).saturating_sub(1).min(text.len());
    while !text.is_char_boundary(offset) {
        offset -= 1;
    }
    let detail = error.to_string();
    let detail = detail.split(" at line ").next().unwrap_or_default();
    if detail == "trailing comma" {
        offset = text[..offset].rfind(',').unwrap_or(offset);
    }
    let line_start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let column = text[line_start..offset].chars().count() + 1;
    let line = text[line_start..].lines().next().unwrap_or_default();
    let message = match detail {
        "recursion limit exceeded" => message!("json-too-deep", limit = MAX_DEPTH),
        "trailing comma" => message!("json-trailing-comma", column = column),
        _ if error.is_eof() => message!("json-unfinished"),
        _ => typing_slip(&text[offset..], line, column)
            .unwrap_or_else(|| message!("json-malformed", detail = detail, column = column)),
    };
    place(file, text, offset).problem(message)
}

/// `rest` starts where the parser stopped, which is in `line`.
fn typing_slip(rest: &str, line: &str, column: usize) -> Option<Message> {
    let found = rest.chars().next()?;
    let has_unclosed_string = line.replace("\\\"", "").matches('"').count() % 2 == 1;
    if rest.starts_with("//") || rest.starts_with("/*") || found == '#' {
        Some(message!("json-comment", column = column))
    } else if CURLY_QUOTES.contains(&found) || found == '\'' {
        Some(message!("json-wrong-quote", found = found.to_string()))
    } else if let Some(quote) = line.chars().find(|c| CURLY_QUOTES.contains(c)).filter(|_| has_unclosed_string) {
        Some(message!("json-wrong-quote", found = quote.to_string()))
    } else if "，：｛｝［］【】".contains(found) {
        Some(message!("json-full-width", found = found.to_string(), column = column))
    } else if matches!(found, '\u{a0}' | '\u{202f}' | '\u{3000}' | '\u{200b}' | '\u{feff}') {
        Some(message!("json-odd-space", column = column))
    } else {
        None
    }
}

/// Refuses an object that has a key twice, of which a parser keeps only the last. The text must be valid JSON.
pub(super) fn check_unique_keys(file: &str, text: &str) -> Result<(), Problem> {
    let bytes = text.as_bytes();
    // For each object that is open, the offset of each of its keys.
    let mut open: Vec<Table<usize>> = Vec::new();
    let mut last_string = 0..0;
    let mut offset = 0;
    while let Some(&byte) = bytes.get(offset) {
        match byte {
            b'{' => open.push(Table::new()),
            b'}' => drop(open.pop()),
            b'"' => {
                let start = offset;
                offset += 1;
                while bytes[offset] != b'"' {
                    offset += if bytes[offset] == b'\\' { 2 } else { 1 };
                }
                last_string = start..offset + 1;
            }
            b':' => {
                let spelt = &text[last_string.clone()];
                let key: String = serde_json::from_str(spelt).unwrap_or_default();
                if let Some(first) = open.last_mut().and_then(|keys| keys.insert(key, last_string.start)) {
                    let first = line_at(text, first).to_string();
                    let message = message!("json-duplicate-key", field = spelt.trim_matches('"'), first = first);
                    return Err(place(file, text, last_string.start).problem(message));
                }
            }
            _ => {}
        }
        offset += 1;
    }
    Ok(())
}

fn place(file: &str, text: &str, offset: usize) -> Origin {
    Origin::File { name: file.into(), line: line_at(text, offset) }
}

fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}
