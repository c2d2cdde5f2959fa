//! The links that a class has handed in, as a spreadsheet, a form or a mail program saves them.
//!
//! This is no CSV reader: such a list is often half typed, and a stray quote must not swallow the next students.

use super::variant::normal_seed;
use crate::scenario::Link;

/// What comes before a link's payload, in lower case. Mail filters wrap an address in another, and so escape it.
const MARKERS: [&str; 4] = ["#run=", "#run%3d", "%23run=", "%23run%3d"];
const SCHEMES: [&str; 3] = ["https://", "http://", "file://"];
const SEPARATORS: [char; 6] = [',', ';', '\t', '|', '，', '；'];
const HEADINGS: [&str; 4] = ["link", "links", "url", "链接"];
/// Over how many lines a mail program may have wrapped a link, or a spreadsheet one cell.
const MOST_LINES: usize = 500;

/// One student's line.
pub(super) struct Entry {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// Whatever stands on it besides the links.
    pub cells: Vec<String>,
    /// What follows `#run=` in each of its links. The same link twice counts once.
    pub payloads: Vec<String>,
}

/// Gives every line but the empty ones and the table's heading.
pub(super) struct ClassList {
    lines: Vec<String>,
    next: usize,
    has_seen_link: bool,
}

impl ClassList {
    pub fn new(text: &str) -> Self {
        let lines = text.replace("\r\n", "\n").split(['\n', '\r']).map(str::to_owned).collect();
        Self { lines, next: 0, has_seen_link: false }
    }

    /// How many lines have been read, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.next, self.lines.len())
    }
}

impl Iterator for ClassList {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.next < self.lines.len() {
            let rest: Vec<&str> = self.lines[self.next..].iter().take(MOST_LINES).map(String::as_str).collect();
            let joined = join_wrapped_link(&rest).or_else(|| join_quoted_cell(&rest));
            let (text, taken) = joined.unwrap_or((rest[0].into(), 1));
            let entry = Entry::read(self.next + 1, &text);
            self.next += taken;
            self.has_seen_link |= !entry.payloads.is_empty();
            let is_empty = entry.payloads.is_empty() && entry.cells.is_empty();
            let is_heading = !self.has_seen_link && entry.is_heading();
            if !is_empty && !is_heading {
                return Some(entry);
            }
        }
        None
    }
}

pub(super) fn has_link(text: &str) -> bool {
    text.lines().any(|line| find_marker(line).is_some())
}

/// Where the first link's marker starts, and where its payload does.
fn find_marker(text: &str) -> Option<(usize, usize)> {
    let lower = text.to_ascii_lowercase();
    MARKERS.iter().filter_map(|marker| lower.find(marker).map(|start| (start, start + marker.len()))).min()
}

/// Splits a text after the payload that it starts with. A second address may follow with no space.
fn split_payload(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').unwrap_or(text.len());
    let next_address = SCHEMES.iter().filter_map(|scheme| text.find(scheme)).min();
    text.split_at(next_address.map_or(end, |start| start.min(end)))
}

/// A link that runs to the end of its line, and is whole only with the next ones: the text, and how many lines it takes.
fn join_wrapped_link(lines: &[&str]) -> Option<(String, usize)> {
    let mut text = lines[0].trim_end().to_owned();
    let (_, start) = find_marker(&text)?;
    let (payload, rest) = split_payload(&text[start..]);
    if !rest.is_empty() || Link::decode(payload).is_ok() {
        return None;
    }
    for (index, line) in lines.iter().enumerate().skip(1) {
        let (event, rest) = split_payload(line.trim_start_matches(['>', ' ']).trim_end());
        text.push_str(event);
        if Link::decode(&text[start..]).is_ok() {
            return Some((text + rest, index + 1));
        }
        if event.is_empty() || !rest.is_empty() {
            break;
        }
    }
    None
}

/// A row with line ends inside well-formed quoted cells: the text, and how many lines it takes.
fn join_quoted_cell(lines: &[&str]) -> Option<(String, usize)> {
    let mut is_quoted = false;
    let mut lines_with_link = 0;
    for (index, line) in lines.iter().enumerate() {
        is_quoted = ends_in_quotes(line, is_quoted)?;
        lines_with_link += usize::from(find_marker(line).is_some());
        if lines_with_link > 1 {
            return None;
        }
        if !is_quoted {
            return Some((lines[..=index].join(" "), index + 1));
        }
    }
    None
}

/// Whether the line ends inside a quoted cell. `None` if a quote stands where RFC 4180 has none.
fn ends_in_quotes(line: &str, mut is_quoted: bool) -> Option<bool> {
    let is_cell_edge = |neighbour: Option<char>| neighbour.is_none_or(|c| c == '"' || SEPARATORS.contains(&c));
    for (at, _) in line.match_indices('"') {
        let outside = if is_quoted { line[at + 1..].chars().next() } else { line[..at].chars().next_back() };
        if !is_cell_edge(outside) {
            return None;
        }
        is_quoted = !is_quoted;
    }
    Some(is_quoted)
}

impl Entry {
    fn read(line: usize, mut text: &str) -> Self {
        let mut entry = Self { line, cells: Vec::new(), payloads: Vec::new() };
        while let Some((marker, start)) = find_marker(text) {
            entry.add_cells(without_address(&text[..marker]));
            let (payload, rest) = split_payload(&text[start..]);
            if entry.payloads.iter().all(|known| known != payload) {
                entry.payloads.push(payload.to_owned());
            }
            // A filter's own parameters and a closing bracket belong to the address.
            let address_end = rest.find(ends_address).unwrap_or(rest.len());
            text = if find_marker(&rest[..address_end]).is_some() { rest } else { &rest[address_end..] };
        }
        entry.add_cells(text);
        entry
    }

    fn add_cells(&mut self, text: &str) {
        let cells = text.split(|c| c == '"' || SEPARATORS.contains(&c)).map(str::trim);
        self.cells.extend(cells.filter(|cell| cell.contains(char::is_alphanumeric)).map(str::to_owned));
    }

    /// The columns' names, or the line in which Excel names its separator.
    fn is_heading(&self) -> bool {
        self.cells == ["sep="] || self.cells.iter().any(|cell| HEADINGS.contains(&cell.to_lowercase().as_str()))
    }

    /// Whether the id stands on the line as whole words, or as a mail address or the part before its `@`.
    pub fn names(&self, id: &str) -> bool {
        let wanted = words(id);
        let on_line = words(&self.cells.join(" "));
        let is_same = |(found, wanted): (&String, &String)| {
            found == wanted || found.split_once('@').is_some_and(|(mailbox, _)| mailbox == wanted)
        };
        !wanted.is_empty() && on_line.windows(wanted.len()).any(|found| found.iter().zip(&wanted).all(is_same))
    }
}

fn ends_address(c: char) -> bool {
    c.is_whitespace() || c == '"' || SEPARATORS.contains(&c)
}

/// What stands before the address that a text ends in. A name may stand right against it.
fn without_address(text: &str) -> &str {
    let word_start = text.trim_end_matches(|c| !ends_address(c)).len();
    let scheme = SCHEMES.iter().filter_map(|scheme| text[word_start..].find(scheme)).min();
    text[..word_start + scheme.unwrap_or(0)].trim_end_matches(['<', '(', '[', ':', '：'])
}

/// Chinese has no spaces, so each of its characters is a word. Dots, dashes and slashes inside a word do not part it.
fn words(text: &str) -> Vec<String> {
    let spaced = |c: char| match c {
        '\u{2e80}'.. => format!(" {c} "),
        '<' | '>' | '(' | ')' | '[' | ']' => " ".to_owned(),
        _ => c.to_string(),
    };
    let text: String = normal_seed(text).replace("mailto:", " ").chars().map(spaced).collect();
    let trimmed = text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    trimmed.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
