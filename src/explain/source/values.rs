//! A step's fields as a debugger shows them, with names in place of ids.
//!
//! They are read from the step's derived `Debug` text, so a new step or field needs no code here.

use std::str::{FromStr, Lines};

use crate::engine::model::{AppId, ContainerId, QueueId, Time};
use crate::engine::trace::{Names, Step};

/// A longer value gets a row for each of its parts.
const LONGEST_ROW: usize = 90;
const MOST_ITEMS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueRow {
    pub depth: usize,
    /// Empty for an item of a list.
    pub field: String,
    pub value: String,
}

/// The name of the step's variant, and its fields.
pub fn step_values(step: &Step, names: &Names) -> (String, Vec<ValueRow>) {
    let text = format!("{step:#?}");
    let step = Value::read_all(&mut text.lines(), names).pop().unwrap_or_default();
    let mut rows = Vec::new();
    step.parts.iter().for_each(|part| part.add_rows(0, &mut rows));
    (step.name, rows)
}

#[derive(Default)]
struct Value {
    field: String,
    /// Of the struct or variant; or all of a value that has no parts.
    name: String,
    brackets: (&'static str, &'static str),
    parts: Vec<Value>,
}

impl Value {
    /// Reads up to the closing bracket. `{:#?}` gives each part, and each closing bracket, a line of its own.
    fn read_all(lines: &mut Lines, names: &Names) -> Vec<Self> {
        let mut values = Vec::new();
        while let Some(line) = lines.next().map(str::trim).filter(|line| !line.starts_with(['}', ')', ']'])) {
            let is_field = |(field, _): &(&str, &str)| field.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let (field, text) = line.split_once(": ").filter(is_field).unwrap_or(("", line));
            let brackets = match text.chars().last() {
                Some('{') => (" { ", " }"),
                Some('(') => ("(", ")"),
                Some('[') => ("[", "]"),
                _ => ("", ""),
            };
            let parts = if brackets.0.is_empty() { Vec::new() } else { Self::read_all(lines, names) };
            let name = text.trim_end_matches([',', ' ', '{', '(', '[']).to_owned();
            values.push(Self {
                field: field.to_owned(),
                ..Self { name, brackets, parts, ..Self::default() }.simplified(names)
            });
        }
        values
    }

    fn simplified(mut self, names: &Names) -> Self {
        if let Some(name) = self.as_known(names) {
            return Self { name, ..Self::default() };
        }
        // `Step::Fair(FairStep::Placed { .. })` is known by its inner variant.
        let is_wrapper = ["Work", "Capacity", "Fair", "Model", "MapReduce", "Spark"].contains(&self.name.as_str());
        if is_wrapper && self.parts.len() == 1 && self.parts[0].field.is_empty() {
            return self.parts.remove(0);
        }
        if self.brackets.0 == "[" && self.parts.len() > MOST_ITEMS {
            let left_out = self.parts.drain(MOST_ITEMS..).count();
            self.parts.push(Self { name: format!("… +{left_out}"), ..Self::default() });
        }
        self
    }

    fn as_known(&self, names: &Names) -> Option<String> {
        Some(match self.name.as_str() {
            "AppId" => names.app(AppId(self.number(0)?)).to_string(),
            "QueueId" => names.queue_path(QueueId(self.number(0)?)).to_string(),
            "NodeId" => names.hosts.get(self.number::<usize>(0)?)?.to_string(),
            "ContainerId" => {
                let name = &self.parts.first()?.name;
                let app = AppId(names.apps.iter().position(|app| **app == **name)?);
                names.container(ContainerId { app, attempt: self.number(1)?, number: self.number(2)? })
            }
            // As Hadoop's logs write it.
            "Resource" => {
                let amounts = self.parts.first()?;
                format!("<memory:{}, vCores:{}>", amounts.number::<i64>(0)?, amounts.number::<i64>(1)?)
            }
            "Time" => match Time::from_micros(self.number(0)?) {
                Time::NEVER => "NEVER".to_owned(),
                time => format!("{} s", time.seconds()),
            },
            _ => return None,
        })
    }

    fn number<T: FromStr>(&self, part: usize) -> Option<T> {
        self.parts.get(part)?.name.parse().ok()
    }

    fn in_one_line(&self) -> String {
        let part = |part: &Self| match part.field.as_str() {
            "" => part.in_one_line(),
            field => format!("{field}: {}", part.in_one_line()),
        };
        let (parts, (open, close)) = (self.parts.iter().map(part).collect::<Vec<_>>(), self.brackets);
        format!("{}{open}{}{close}", self.name, parts.join(", "))
    }

    fn add_rows(&self, depth: usize, rows: &mut Vec<ValueRow>) {
        let (field, value) = (self.field.clone(), self.in_one_line());
        if self.parts.is_empty() || value.chars().count() <= LONGEST_ROW {
            return rows.push(ValueRow { depth, field, value });
        }
        rows.push(ValueRow { depth, field, value: self.name.clone() });
        self.parts.iter().for_each(|part| part.add_rows(depth + 1, rows));
    }
}
