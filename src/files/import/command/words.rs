//! A script's lines as commands and words. Nothing is expanded or run.
//!
//! `shlex` takes the quotes off a word. It knows no operators, substitutions or prompts, so the words are parted here.

use std::iter::Peekable;
use std::str::Chars;

use super::launcher::{has_launcher, without_prompt};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Word {
    pub text: String,
    /// With its quotes and backslashes, which a Windows path needs.
    pub written: String,
    pub line: usize,
    /// Whether a shell or a template would fill in a part of it.
    pub has_variable: bool,
}

/// Lines that a shell would read as one, or that were meant so.
#[derive(Default)]
pub(super) struct Statement {
    /// The lines without their continuation marks, parted by line feeds.
    text: String,
    first_line: usize,
    pub has_launcher: bool,
    /// The first line of options that no continuation mark leads to.
    pub stray_line: Option<usize>,
    /// The first line that has a word processor's quotes, dashes or spaces.
    pub typeset_line: Option<usize>,
}

/// Stands for a `\` that joins two lines in the middle of a word.
const SPLICE: char = '\u{1}';
const LONGEST_PLACEHOLDER: usize = 60;

pub(super) fn statements(text: &str) -> Vec<Statement> {
    let mut all: Vec<Statement> = Vec::new();
    let (mut is_continued, mut open_quote) = (false, None);
    for (number, written) in (1..).zip(text.lines()) {
        let plain = plain_characters(written);
        let line = without_prompt(&plain);
        if open_quote.is_none() && (line.trim().is_empty() || line.trim_start().starts_with('#')) {
            // Web pages put empty lines between those of a command.
            all.last_mut().into_iter().for_each(|statement| statement.text.push('\n'));
            continue;
        }
        let launches = open_quote.is_none() && has_launcher(line);
        let is_launched = all.last().is_some_and(|statement| statement.has_launcher);
        let is_stray = !is_continued && is_launched && starts_with_option(line);
        if !is_stray && (!is_continued || launches && is_launched) {
            all.push(Statement { first_line: number, ..Statement::default() });
        }
        let Some(statement) = all.last_mut() else { continue };
        let content = before_continuation(line);
        // The indentation is kept, since it parts two words.
        statement.text.extend(plain.starts_with(char::is_whitespace).then_some(' '));
        statement.text.push_str(content.unwrap_or(line));
        statement.text.push(if content.is_some() && line.ends_with('\\') { SPLICE } else { '\n' });
        statement.has_launcher |= launches;
        statement.stray_line = statement.stray_line.or(is_stray.then_some(number));
        statement.typeset_line = statement.typeset_line.or((plain != written).then_some(number));
        // Outside a command, a quote is more likely an apostrophe.
        open_quote = quote_after(line, open_quote).filter(|_| statement.has_launcher);
        is_continued = content.is_some() || open_quote.is_some();
    }
    all
}

/// The quote that is open at the end of a line, given the one at its start.
fn quote_after(line: &str, mut open: Option<char>) -> Option<char> {
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match (character, open) {
            _ if open == Some(character) => open = None,
            ('\\', None | Some('"')) => drop(characters.next()),
            ('"' | '\'', None) => open = Some(character),
            (' ' | '\t', None) if characters.peek() == Some(&'#') => break,
            _ => {}
        }
    }
    open
}

fn starts_with_option(line: &str) -> bool {
    let name = line.trim_start().trim_start_matches('-');
    line.trim_start().starts_with('-') && name.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// The line up to its `\`, or Windows's `^` or backtick. Spark's own manual puts comments after the mark.
fn before_continuation(line: &str) -> Option<&str> {
    let mut comments = line.match_indices(" #").map(|(start, _)| line[..start].trim_end());
    let line = comments.find(|before| before.ends_with(" \\")).unwrap_or(line.trim_end());
    line.strip_suffix('\\').or_else(|| line.strip_suffix(['^', '`']).filter(|rest| rest.ends_with([' ', '\t'])))
}

/// Undoes what a blog or a word processor does to a command. It sets `--` as one long dash.
fn plain_characters(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    for (index, character) in line.char_indices() {
        match character {
            '“' | '”' | '„' | '″' | '＂' => plain.push('"'),
            '‘' | '’' | '′' => plain.push('\''),
            '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => plain.push(' '),
            '\u{200b}' | '\u{feff}' | SPLICE => {}
            '\u{2010}' | '\u{2011}' | '\u{2212}' | '－' => plain.push('-'),
            '–' | '—' => {
                let rest = &line[index + character.len_utf8()..];
                let starts_word = plain.is_empty() || plain.ends_with([' ', '\t']);
                let is_long_option =
                    rest.chars().take(2).filter(char::is_ascii_lowercase).count() == 2 || rest.starts_with("py-");
                plain.push_str(if starts_word && is_long_option { "--" } else { "-" });
            }
            other => plain.push(other),
        }
    }
    plain
}

impl Statement {
    /// A script that is quoted, such as the one after `su -c`.
    pub fn inside(word: &Word) -> Self {
        Self { text: word.text.clone(), first_line: word.line, ..Self::default() }
    }

    /// The words of each command, without redirections. The error is the line of a quote that is not closed.
    pub fn commands(&self) -> Result<Vec<Vec<Word>>, usize> {
        let mut scanner = Scanner { rest: self.text.chars().peekable(), line: self.first_line };
        let (mut commands, mut words) = (Vec::new(), Vec::<Word>::new());
        let mut is_redirected = false;
        while let Some(&next) = scanner.rest.peek() {
            match next {
                '#' => while scanner.take().is_some_and(|c| c != '\n' && c != SPLICE) {},
                '<' | '>' if scanner.placeholder().is_none() => {
                    while scanner.rest.next_if(|c| "<>&|".contains(*c)).is_some() {}
                    is_redirected = true;
                }
                ';' | '&' | '|' => {
                    scanner.take();
                    commands.push(std::mem::take(&mut words));
                    is_redirected = false;
                }
                _ if next.is_whitespace() || next == SPLICE => drop(scanner.take()),
                _ => {
                    let word = scanner.word()?;
                    let is_descriptor = matches!(&*word.written, "1" | "2") && scanner.rest.peek() == Some(&'>');
                    // A paste that has lost its line breaks still has the backslashes.
                    if !std::mem::take(&mut is_redirected) && !is_descriptor && !word.written.is_empty() {
                        words.push(word);
                    }
                }
            }
        }
        commands.push(words);
        Ok(commands)
    }
}

struct Scanner<'a> {
    rest: Peekable<Chars<'a>>,
    line: usize,
}

impl Scanner<'_> {
    fn take(&mut self) -> Option<char> {
        let next = self.rest.next()?;
        self.line += usize::from(next == '\n' || next == SPLICE);
        Some(next)
    }

    /// The number of characters in the placeholder that comes next.
    fn placeholder(&self) -> Option<usize> {
        placeholder_length(self.rest.clone())
    }

    fn word(&mut self) -> Result<Word, usize> {
        let mut word = Word { line: self.line, ..Word::default() };
        // What closes each quote and substitution that is open, the innermost last.
        let mut closers: Vec<char> = Vec::new();
        let is_end = |c: &char| c.is_whitespace() || ";&|<>".contains(*c);
        loop {
            if let Some(length) = self.placeholder() {
                word.written.extend(self.rest.by_ref().take(length));
                continue;
            }
            if closers.is_empty() && self.rest.peek().is_some_and(is_end) {
                break;
            }
            let Some(character) = self.take() else { break };
            let (inside, next) = (closers.last().copied(), self.rest.peek().copied());
            if character == SPLICE && inside.is_none() && next == Some('-') {
                break;
            } else if character == SPLICE {
                continue;
            } else if character == '\\' && word.written.is_empty() && next.is_none_or(char::is_whitespace) {
                break;
            }
            word.written.push(character);
            match (character, next) {
                _ if inside == Some(character) => drop(closers.pop()),
                _ if inside == Some('\'') => {}
                ('\\', _) => word.written.extend(self.take()),
                ('\'', _) if inside == Some('"') => {}
                ('\'' | '"', _) => closers.push(character),
                ('`', _) => closers.push('`'),
                ('$', Some(bracket @ ('(' | '{'))) | ('{', Some(bracket @ '{')) => {
                    word.written.extend(self.take());
                    closers.push(if bracket == '(' { ')' } else { '}' });
                }
                ('(', _) if inside == Some(')') => closers.push(')'),
                _ => {}
            }
            let starts_variable = character == '$' && next.is_some_and(|c| c.is_alphanumeric() || "_@*".contains(c));
            word.has_variable |= starts_variable && inside != Some('\'');
            word.has_variable |= closers.last().is_some_and(|closer| ")}`".contains(*closer));
        }
        if !closers.is_empty() {
            return Err(word.line);
        }
        // Windows writes `%NAME%`.
        word.has_variable |= word.written.ends_with('%') && word.written.matches('%').count() > 1;
        word.text = shlex::split(&word.written).map_or_else(|| word.written.clone(), |parts| parts.join(" "));
        Ok(word)
    }
}

/// A manual writes `<queue>` for what its reader is to fill in. A shell would take that for two redirections.
fn placeholder_length(mut text: impl Iterator<Item = char>) -> Option<usize> {
    text.next().filter(|first| *first == '<')?;
    let mut name = String::new();
    for character in text.take(LONGEST_PLACEHOLDER) {
        match character {
            '>' if name.is_empty() || [" ", " 1", " 2"].iter().any(|end| name.ends_with(end)) => return None,
            '>' => return Some(name.chars().count() + 2),
            ' ' if !name.is_empty() => name.push(character),
            _ if character.is_alphanumeric() || "-_./:,".contains(character) => name.push(character),
            _ => return None,
        }
    }
    None
}

impl Word {
    /// The first that it has, such as `<queue>`.
    pub fn placeholder(&self) -> Option<String> {
        let mut rests = self.text.match_indices('<').map(|(start, _)| self.text[start..].chars());
        rests.find_map(|rest| Some(rest.clone().take(placeholder_length(rest)?).collect()))
    }

    /// The same word, for a part of its text.
    pub fn part(&self, text: &str) -> Self {
        Self { text: text.to_owned(), written: text.to_owned(), ..*self }
    }

    /// Whether a variable could stand for the whole of it, and so for any options.
    pub fn is_only_variable(&self) -> bool {
        self.has_variable && self.text.starts_with(['$', '`', '%', '{']) && !self.text.contains(['/', '.'])
    }
}
