//! The function around a line of Rust. It goes by indentation, which rustfmt keeps exact.

use std::ops::RangeInclusive;

/// A function with its doc comment. Lines count from 1, as the compiler's do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt<'a> {
    pub function: &'a str,
    /// Each with its number, and without the function's own indentation.
    pub lines: Vec<(usize, &'a str)>,
    /// The lines of the call, from its name to its closing parenthesis.
    pub call: RangeInclusive<usize>,
}

impl<'a> Excerpt<'a> {
    /// `None` if the line is in no function.
    pub fn around(source: &'a str, line: usize) -> Option<Self> {
        let lines: Vec<&str> = source.lines().collect();
        let at = line.checked_sub(1).filter(|at| *at < lines.len())?;
        let (start, end, function) = (0..=at).rev().find_map(|start| {
            let function = function_name(lines[start])?;
            let closing = format!("{}}}", indentation(lines[start]));
            let end = (start..lines.len()).find(|&end| lines[end] == closing)?;
            (end >= at).then_some((start, end, function))
        })?;
        let is_above = |line: &&&str| ["///", "#["].iter().any(|mark| line.trim_start().starts_with(mark));
        let first = start - lines[..start].iter().rev().take_while(is_above).count();
        let margin = indentation(lines[start]);
        let numbered = |index: usize| (index + 1, lines[index].strip_prefix(margin).unwrap_or(lines[index]));
        let call = line..=line + further_lines_of_call(&lines[at..=end]);
        Some(Self { function, lines: (first..=end).map(numbered).collect(), call })
    }
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn function_name(line: &str) -> Option<&str> {
    let (qualifiers, signature) = line.split_once("fn ")?;
    let is_qualifier = |word: &str| word.starts_with("pub") || word == "const";
    signature.split(['(', '<']).next().filter(|_| qualifiers.split_whitespace().all(is_qualifier))
}

fn further_lines_of_call(lines: &[&str]) -> usize {
    let (mut opened, mut closed) = (0, 0);
    let closes_all = |line: &&str| {
        opened += line.matches('(').count();
        closed += line.matches(')').count();
        closed >= opened
    };
    lines.iter().position(closes_all).unwrap_or(0)
}
