//! A file that a user has given.

use super::{Origin, Problem};
use crate::message;

/// A trace spells out every task, at about 200 bytes each.
pub(crate) const MAX_TRACE_MEGABYTES: usize = 256;
/// For scenarios and settings, which are held in memory as trees.
pub(crate) const MAX_MEGABYTES: usize = 64;

/// The text of a scenario or of one of Hadoop's files, and the name that messages call it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) encoding: Encoding,
}

/// How a file was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// It came as text.
    Unknown,
    Utf8,
    Utf16,
    Legacy(&'static str),
}

impl File {
    /// A byte order mark at the start of the text is ignored.
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: text.trim_start_matches('\u{feff}').to_owned(),
            encoding: Encoding::Unknown,
        }
    }

    #[doc(hidden)]
    pub fn name(&self) -> &str {
        &self.name
    }

    #[doc(hidden)]
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn origin(&self) -> Origin {
        Origin::File { name: self.name.as_str().into(), line: 1 }
    }

    /// The line of this byte.
    pub(crate) fn origin_at(&self, offset: usize) -> Origin {
        self.origin().at_line(self.text[..offset].matches('\n').count() + 1)
    }

    /// Whether only a trace may be of its size.
    pub(crate) fn is_large(&self) -> bool {
        self.text.len() > MAX_MEGABYTES << 20
    }

    pub(crate) fn too_large(&self) -> Problem {
        self.origin().problem(message!("file-too-large", limit = MAX_MEGABYTES, trace = MAX_TRACE_MEGABYTES))
    }
}

/// A file's name without its folders.
pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Refuses a file by its size, before it is read.
pub fn check_file_size(name: &str, bytes: u64) -> Result<(), Problem> {
    if bytes > (MAX_TRACE_MEGABYTES << 20) as u64 { Err(File::new(name, "").too_large()) } else { Ok(()) }
}

/// Refuses to write a scenario that could not be opened again.
pub fn check_scenario_size(bytes: usize) -> Result<(), Problem> {
    let too_large = || Origin::Nowhere.problem(message!("import-too-large", limit = MAX_MEGABYTES));
    if bytes > MAX_MEGABYTES << 20 { Err(too_large()) } else { Ok(()) }
}

/// The text without the no-break, full-width and zero-width spaces that come with a copy from a web page, if it has any.
pub(crate) fn with_plain_spaces(text: &str) -> Option<String> {
    const WIDE: [char; 3] = ['\u{a0}', '\u{202f}', '\u{3000}'];
    const UNSEEN: [char; 2] = ['\u{200b}', '\u{feff}'];
    (text.contains(WIDE) || text.contains(UNSEEN)).then(|| text.replace(WIDE, " ").replace(UNSEEN, ""))
}
