//! JSON that is taken apart only as far as it is needed, so that a trace of a million tasks fits in memory.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::{Note, excerpt, loose_json};
use crate::engine::config::{File, IntoProblem, Origin, Problem};
use crate::message;
use crate::scenario::malformed_json;

/// What Hadoop holds in an `int`, and is not negative.
pub(super) const AMOUNT: RangeInclusive<i64> = 0..=i32::MAX as i64;

pub(super) struct Json<'a> {
    file: &'a File,
    /// Where the file is loosely written: the text that is read, and the offset of the first liberty.
    tightened: Option<(String, usize)>,
    line_ends: OnceCell<Vec<usize>>,
}

/// A value, as the text that spells it.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    json: &'a Json<'a>,
    raw: &'a str,
}

/// An object's members, in the order written. Of two with one name the later counts.
pub(super) struct Members<'a> {
    holder: Node<'a>,
    list: Vec<(String, Node<'a>)>,
}

impl<'a> Json<'a> {
    pub fn new(file: &'a File) -> Self {
        Self { file, tightened: loose_json::tightened(&file.text), line_ends: OnceCell::new() }
    }

    fn text(&self) -> &str {
        self.tightened.as_ref().map_or(&self.file.text, |(text, _)| text)
    }

    /// What a strict reader would object to.
    pub fn looseness(&self) -> Option<Problem> {
        self.tightened.as_ref().map(|(_, offset)| self.file.origin_at(*offset).problem(Note::LooseJson))
    }

    /// The values that follow one another in the file.
    pub fn values(&'a self) -> impl Iterator<Item = Result<Node<'a>, Problem>> {
        Deserializer::from_str(self.text()).into_iter::<&RawValue>().map(move |value| match value {
            Ok(raw) => Ok(Node { json: self, raw: raw.get() }),
            Err(error) => Err(malformed_json(&self.file.name, self.text(), &error)),
        })
    }

    /// The same, but a list stands for its items.
    pub fn objects(&'a self) -> impl Iterator<Item = Result<Node<'a>, Problem>> {
        self.values().flat_map(|value| match value {
            Ok(list) if list.is_list() => list.items().into_iter().map(Ok).collect(),
            other => vec![other],
        })
    }
}

impl<'a> Node<'a> {
    pub fn origin(self) -> Origin {
        let text = self.json.text();
        let ends = self.json.line_ends.get_or_init(|| text.match_indices('\n').map(|(offset, _)| offset).collect());
        let offset = self.raw.as_ptr().addr() - text.as_ptr().addr();
        self.json.file.origin().at_line(ends.partition_point(|&end| end < offset) + 1)
    }

    pub fn problem(self, what: impl IntoProblem) -> Problem {
        self.origin().problem(what)
    }

    pub fn is_object(self) -> bool {
        self.raw.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.raw.starts_with('[')
    }

    /// Anything but an object has none. A member that is `null` is left out.
    pub fn members(self) -> Members<'a> {
        let all: BTreeMap<String, &RawValue> =
            self.is_object().then(|| serde_json::from_str(self.raw).ok()).flatten().unwrap_or_default();
        let written = all.into_iter().filter(|(_, raw)| raw.get() != "null");
        let mut list: Vec<_> = written.map(|(name, raw)| (name, Self { raw: raw.get(), ..self })).collect();
        list.sort_by_key(|(_, node)| node.raw.as_ptr());
        Members { holder: self, list }
    }

    /// Anything but a list has none.
    pub fn items(self) -> Vec<Self> {
        let all: Vec<&RawValue> =
            self.is_list().then(|| serde_json::from_str(self.raw).ok()).flatten().unwrap_or_default();
        all.into_iter().map(|raw| Self { raw: raw.get(), ..self }).collect()
    }

    /// Text, or a number or flag as text.
    pub fn text(self) -> Option<String> {
        match self.raw.as_bytes().first()? {
            b'"' => serde_json::from_str(self.raw).ok(),
            b'{' | b'[' | b'n' => None,
            _ => Some(self.raw.to_owned()),
        }
    }

    /// A number, which may be written as text.
    pub fn number(self, name: &str) -> Result<f64, Problem> {
        let number = self.raw.trim_matches('"').trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| self.problem(message!("import-not-a-number", field = name, value = excerpt(self.raw))))
    }

    pub fn whole(self, name: &str, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let number = self.number(name)?.round() as i64;
        if range.contains(&number) {
            return Ok(number);
        }
        let (least, most) = (range.start().to_string(), range.end().to_string());
        Err(self.problem(message!("field-range", field = name, value = excerpt(self.raw), least = least, most = most)))
    }
}

impl<'a> Members<'a> {
    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        self.list.iter().find(|(own, _)| own == name).map(|(_, node)| *node)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Node<'a>)> {
        self.list.iter().map(|(name, node)| (name.as_str(), *node))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name)?.text()
    }

    pub fn required(&self, name: &str) -> Result<Node<'a>, Problem> {
        self.get(name).ok_or_else(|| self.problem(message!("field-missing", field = name)))
    }

    pub fn whole(&self, name: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, Problem> {
        self.get(name).map(|node| node.whole(name, range)).transpose()
    }

    pub fn origin(&self) -> Origin {
        self.holder.origin()
    }

    pub fn problem(&self, what: impl IntoProblem) -> Problem {
        self.holder.problem(what)
    }
}
