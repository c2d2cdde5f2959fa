//! The properties that one command sets, and what is said of those that make no part of its job.

use strsim::osa_distance;

use super::values::Syntax;
use super::words::Word;
use crate::engine::config::registry::{Setting, mapreduce, spark};
use crate::engine::config::{File, IntoProblem, Origin, Problem};
use crate::files::import::job_defaults::{MAPREDUCE_QUEUE, SPARK_QUEUE, is_unsimulated};
use crate::files::import::{JobDefaults, Note, excerpt, few};
use crate::message;
use crate::scenario::file::Table;

const MOST_TYPOS: usize = 2;

/// A value, and the option or property that gave it.
#[derive(Clone)]
pub(super) struct Given {
    pub option: String,
    pub value: Word,
    /// Set for one that has been used, and may be needed again.
    pub is_read: bool,
}

pub(super) struct Options<'a> {
    file: &'a File,
    /// The line on which the command starts.
    pub line: usize,
    pub defaults: JobDefaults<'a>,
    /// By property. One that has been read is taken out.
    pub given: Table<Given>,
    /// The names of the options that set no property.
    pub skipped: Vec<String>,
    pub notes: Vec<Problem>,
}

impl<'a> Options<'a> {
    pub fn new(file: &'a File, line: usize, defaults: JobDefaults<'a>) -> Self {
        Self { file, line, defaults, given: Table::default(), skipped: Vec::new(), notes: Vec::new() }
    }

    pub fn origin(&self) -> Origin {
        self.file.origin().at_line(self.line)
    }

    pub fn problem(&self, word: &Word, what: impl IntoProblem) -> Problem {
        self.file.origin().at_line(word.line).problem(what)
    }

    pub fn note(&mut self, word: &Word, note: impl IntoProblem) {
        self.notes.push(self.problem(word, note));
    }

    pub fn set(&mut self, key: &str, option: &str, value: Word) {
        self.given.insert(key.to_owned(), Given { option: option.to_owned(), value, is_read: false });
    }

    /// The word after an option. Another option in its place means that the value was forgotten.
    pub fn value_of(&self, option: &Word, next: Option<&Word>) -> Result<Word, Problem> {
        let missing = || self.problem(option, message!("command-no-value", option = excerpt(&option.text)));
        next.filter(|next| !next.written.starts_with("--")).cloned().ok_or_else(missing)
    }

    /// Parts the `key=value` of `--conf` or `-D`. One that is wrong is not quoted, since it may be a password.
    pub fn pair(&self, option: &str, pair: &Word) -> Result<(String, Word), Problem> {
        let (key, value) = pair.text.split_once('=').unzip();
        if let Some(placeholder) = pair.part(key.unwrap_or(&pair.text)).placeholder() {
            return Err(self.problem(pair, message!("command-placeholder", option = option, placeholder = placeholder)));
        }
        if pair.has_variable && key.is_none_or(|key| key.starts_with(['$', '`', '%', '{'])) {
            return Err(self.problem(pair, message!("command-variable", option = option)));
        }
        match key.zip(value).filter(|(key, _)| !key.is_empty() && !key.contains(char::is_whitespace)) {
            Some((key, value)) => Ok((key.to_owned(), pair.part(value))),
            None => Err(self.problem(pair, message!("command-not-pair", option = option))),
        }
    }

    pub fn take<T>(&mut self, key: &str, syntax: Syntax<T>) -> Result<Option<T>, Problem> {
        let Some(Given { option, value, .. }) = self.given.shift_remove(key) else { return Ok(None) };
        if value.has_variable {
            return Err(self.problem(&value, message!("command-variable", option = option)));
        }
        if let Some(placeholder) = value.placeholder() {
            let problem = message!("command-placeholder", option = option, placeholder = placeholder);
            return Err(self.problem(&value, problem));
        }
        // After a misplaced quote, the value has other options in it.
        let shown = excerpt(value.text.split(" -").flat_map(|start| start.split('=')).next().unwrap_or_default());
        let wrong = || self.problem(&value, message!(syntax.expected, option = &option, value = &shown));
        (syntax.read)(&value.text).map(Some).ok_or_else(wrong)
    }

    /// For a value that the job can do without, such as its name. One with a variable or a placeholder in it is passed over.
    pub fn take_text(&mut self, key: &str) -> Option<String> {
        let value = self.given.shift_remove(key)?.value;
        Some(value.text.trim().to_owned())
            .filter(|text| !text.is_empty() && !value.has_variable && value.placeholder().is_none())
    }

    /// What a job gets that does not set this property.
    pub fn default<T>(&self, row: &Setting, syntax: Syntax<T>) -> Option<T> {
        (syntax.read)(self.defaults.text(row.key).unwrap_or(row.default))
    }

    /// Options after the application's file are the application's own. `before` is the word in that file's place.
    pub fn note_late_options(
        &mut self,
        before: &Word,
        late: &[(&Word, String)],
        note: fn(String) -> Note,
    ) -> Result<(), Problem> {
        let Some((first, _)) = late.first() else { return Ok(()) };
        if before.is_only_variable() && !before.text.to_lowercase().contains("jar") {
            return Err(self.problem(before, message!("command-variable-options")));
        }
        if let Some(placeholder) = before.placeholder().filter(|it| it.contains("option") || it.contains("选项")) {
            return Err(self.problem(before, message!("command-placeholder-options", placeholder = placeholder)));
        }
        self.note(first, note(few(late.iter().map(|(_, name)| name))));
        Ok(())
    }

    /// Names what was not read. No value is shown.
    pub fn into_notes(mut self) -> Vec<Problem> {
        let origin = self.origin();
        let mut names = self.skipped;
        names.extend(self.given.into_values().filter(|given| !given.is_read).map(|given| given.option));
        names.dedup();
        names.retain(|name| {
            let misspelt = meant(name).map(|meant| Note::MisspeltProperty { name: excerpt(name), meant });
            let is_spelt_well = misspelt.is_none();
            self.notes.extend(misspelt.map(|note| origin.problem(note)));
            is_spelt_well
        });
        let bears = |name: &String| name == "-conf" || is_unsimulated(name);
        let (unsimulated, skipped): (Vec<String>, Vec<String>) = names.into_iter().partition(bears);
        if !unsimulated.is_empty() {
            self.notes.push(origin.problem(Note::OptionsUnsimulated { names: few(unsimulated) }));
        }
        if !skipped.is_empty() {
            self.notes.push(origin.problem(message!("command-skipped", names = few(skipped))));
        }
        self.notes
    }
}

/// The property that this is a misspelling of. Case counts for Spark and Hadoop, and so a wrong one is a misspelling.
fn meant(name: &str) -> Option<&'static str> {
    let known = spark::ROWS.iter().chain(mapreduce::ROWS).map(|row| row.key).chain([SPARK_QUEUE, MAPREDUCE_QUEUE]);
    let near = known.filter(|key| key.len().abs_diff(name.len()) <= MOST_TYPOS);
    let typos = near.map(|key| (osa_distance(&name.to_lowercase(), &key.to_lowercase()), key));
    typos.min().filter(|&(typos, key)| typos <= MOST_TYPOS && key != name).map(|(_, key)| key)
}
