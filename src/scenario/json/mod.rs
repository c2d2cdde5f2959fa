//! JSON text into a tree, and from a place in the tree back to its line.

mod syntax;

use serde_json::Value;
use serde_json::value::RawValue;

pub(crate) use self::syntax::malformed_json;
use crate::engine::config::{Origin, Problem};
use crate::message;
use crate::scenario::file::Table;

/// A value takes up to forty times the room in memory that it takes in the file.
const MAX_VALUES: usize = 8_000_000;

/// Refuses JSON whose tree would not fit in a browser's memory.
pub(crate) fn check_json_size(text: &[u8], origin: &Origin) -> Result<(), Problem> {
    let values = text.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    if values > MAX_VALUES { Err(origin.problem(message!("json-too-many", limit = MAX_VALUES))) } else { Ok(()) }
}

pub fn parse_json(file: &str, text: &str) -> Result<Value, Problem> {
    check_json_size(text.as_bytes(), &Origin::File { name: file.into(), line: 1 })?;
    let json = serde_json::from_str(text).map_err(|error| malformed_json(file, text, &error))?;
    syntax::check_unique_keys(file, text)?;
    Ok(json)
}

/// The line on which the value at a JSON pointer starts, or the nearest value around it that exists.
pub fn line_of(text: &str, pointer: &str) -> usize {
    let mut value = text.trim_start();
    for part in pointer.split('/').skip(1) {
        let key = part.replace("~1", "/").replace("~0", "~");
        let member = || serde_json::from_str::<Table<&RawValue>>(value).ok()?.get(&key).copied();
        let item = || serde_json::from_str::<Vec<&RawValue>>(value).ok()?.get(key.parse::<usize>().ok()?).copied();
        match member().or_else(item) {
            Some(inner) => value = inner.get(),
            // One value may stand for a list of one.
            None if key == "0" => {}
            None => break,
        }
    }
    let offset = value.as_ptr().addr() - text.as_ptr().addr();
    text[..offset].matches('\n').count() + 1
}

/// The JSON pointer to a member or an item of the value at `parent`.
pub fn pointer_to(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}
