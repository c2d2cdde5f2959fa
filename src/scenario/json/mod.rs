//! Reads JSON leniently, and knows where each value is, so that every error can name its place.

mod syntax;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::Value;
use serde_json::value::RawValue;

pub(crate) use self::syntax::malformed_json;
use crate::engine::config::{Origin, Problem};
use crate::engine::model::{Message, Name};
use crate::message;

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
        let member = || serde_json::from_str::<BTreeMap<String, &RawValue>>(value).ok()?.remove(&key);
        let item = || serde_json::from_str::<Vec<&RawValue>>(value).ok()?.get(key.parse::<usize>().ok()?).copied();
        let Some(inner) = member().or_else(item) else { break };
        value = inner.get();
    }
    let offset = value.as_ptr().addr() - text.as_ptr().addr();
    text[..offset].matches('\n').count() + 1
}

/// A value and the way to it. A member that is missing reads as null.
#[derive(Clone)]
pub(super) struct Field<'a> {
    value: &'a Value,
    pointer: String,
    name: &'a str,
    is_written: bool,
}

impl<'a> Field<'a> {
    pub fn top(value: &'a Value) -> Self {
        Self { value, pointer: String::new(), name: "scenario", is_written: true }
    }

    pub fn origin(&self) -> Origin {
        Origin::Scenario(self.pointer.as_str().into())
    }

    pub fn problem(&self, message: Message) -> Problem {
        self.origin().problem(message)
    }

    pub fn is_null(&self) -> bool {
        self.value.is_null()
    }

    pub fn is_object(&self) -> bool {
        self.value.is_object()
    }

    /// Whether it is given as `null`, and not merely left out.
    pub fn is_written_null(&self) -> bool {
        self.is_written && self.is_null()
    }

    pub fn get(&self, name: &'a str) -> Self {
        let pointer = format!("{}/{}", self.pointer, name.replace('~', "~0").replace('/', "~1"));
        Self { value: &self.value[name], pointer, name, is_written: self.value.get(name).is_some() }
    }

    pub fn required(&self, name: &'a str) -> Result<Self, Problem> {
        let field = self.get(name);
        if field.is_null() { Err(self.problem(message!("field-missing", field = name))) } else { Ok(field) }
    }

    /// The members of an object, in the order written.
    pub fn members(&self) -> Result<Vec<(&'a str, Self)>, Problem> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Object(members) => Ok(members.keys().map(|name| (name.as_str(), self.get(name))).collect()),
            _ => Err(self.wrong("field-not-object")),
        }
    }

    /// Checks that this is an object with no member but these.
    pub fn allow(&self, known: &[&str]) -> Result<(), Problem> {
        match self.members()?.into_iter().find(|(name, _)| !known.contains(name)) {
            Some((name, field)) => {
                Err(field.problem(message!("field-unknown", field = name, known = known.join(", "))))
            }
            None => Ok(()),
        }
    }

    /// The items of a list. One value stands for a list of one.
    pub fn items(&self) -> Vec<Self> {
        let item = |(index, value)| Self { value, pointer: format!("{}/{index}", self.pointer), ..*self };
        match self.value {
            Value::Null => Vec::new(),
            Value::Array(items) => items.iter().enumerate().map(item).collect(),
            _ => vec![self.clone()],
        }
    }

    pub fn each<T>(&self, read: impl FnMut(&Self) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
        self.items().iter().map(read).collect()
    }

    /// Reads the value unless it is missing.
    pub fn optional<T>(&self, read: impl FnOnce(&Self) -> Result<T, Problem>) -> Result<Option<T>, Problem> {
        (!self.is_null()).then(|| read(self)).transpose()
    }

    /// Text, or a number or flag as text.
    pub fn text(&self) -> Result<String, Problem> {
        match self.value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => Ok(self.value.to_string()),
            _ => Err(self.wrong("field-not-text")),
        }
    }

    pub fn name(&self) -> Result<Name, Problem> {
        self.text().map(Name::from)
    }

    pub fn name_or(&self, default: &str) -> Result<Name, Problem> {
        if self.is_null() { Ok(default.into()) } else { self.name() }
    }

    pub fn flag(&self) -> Result<bool, Problem> {
        match self.optional(Self::text)?.unwrap_or_default().trim() {
            "true" | "True" | "1" => Ok(true),
            "false" | "False" | "0" | "" => Ok(false),
            _ => Err(self.wrong("field-not-flag")),
        }
    }

    /// A whole number in the range, which may be written as text.
    pub fn whole(&self, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let number = self.value.as_f64().or_else(|| self.value.as_str()?.trim().parse().ok());
        let number = number.filter(|number| number.fract() == 0.0).ok_or_else(|| self.wrong("field-not-whole"))? as i64;
        if range.contains(&number) {
            return Ok(number);
        }
        let (least, most) = (range.start().to_string(), range.end().to_string());
        Err(self.problem(message!("field-range", field = self.name, value = self.shown(), least = least, most = most)))
    }

    /// Hadoop's driver reads a written `null` as 0, so that is refused where it could also mean another default.
    pub fn whole_or(&self, default: i64, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        if !self.is_written || (self.is_null() && default == 0) { Ok(default) } else { self.whole(range) }
    }

    fn wrong(&self, id: &'static str) -> Problem {
        self.problem(message!(id, field = self.name, value = self.shown()))
    }

    fn shown(&self) -> String {
        const LONGEST: usize = 40;
        let text = self.value.to_string();
        text.char_indices().nth(LONGEST).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
    }
}
