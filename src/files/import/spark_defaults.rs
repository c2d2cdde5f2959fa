//! `spark-defaults.conf`, which is one of Java's property files. The `java-properties` crate would bring `regex` into the page.

use super::{Config, Kind};
use crate::engine::config::{File, Property, with_plain_spaces};

/// The template that Spark ships has its properties only in comments.
pub(super) fn is_one(text: &str) -> bool {
    let is_sparks = |line: &str| property(line).is_some_and(|(_, value)| !value.is_empty());
    let is_commented_out = |line: &str| is_sparks(line.trim_start_matches('#'));
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.clone().any(is_sparks) || lines.clone().any(is_commented_out) && lines.all(|line| line.starts_with('#'))
}

/// Spark skips the properties that are not its own, and so does this.
///
/// Spark: `Utils#getPropertiesFromFile`
pub(super) fn read(file: &File) -> Config {
    let mut config = Config::new(Kind::SparkDefaults);
    let plain = with_plain_spaces(&file.text);
    let mut lines = (1..).zip(plain.as_deref().unwrap_or(&file.text).lines());
    while let Some((number, first)) = lines.next() {
        let (mut line, mut last) = (first.to_owned(), first);
        let is_comment = first.trim_start().starts_with(['#', '!']);
        while !is_comment && is_continued(last) {
            line.pop();
            last = lines.next().map_or("", |(_, next)| next.trim_start());
            line.push_str(last);
        }
        if let Some((name, value)) = property(&line) {
            config.properties.push(Property::new(name, value, file.origin().at_line(number)));
        }
    }
    config
}

fn is_continued(line: &str) -> bool {
    (line.len() - line.trim_end_matches('\\').len()) % 2 == 1
}

/// One of Spark's. White space, `=` or `:` ends its name.
pub(super) fn property(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let (name, rest) = line.split_at(line.find(|c: char| c.is_whitespace() || c == '=' || c == ':')?);
    let rest = rest.trim_start();
    let is_name = name.starts_with("spark.") && !name.contains([',', ';', '(', '"']);
    is_name.then(|| (name, rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start()))
}
