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
    Utf16 {
        is_marked: bool,
    },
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

/// Reads UTF-8 or UTF-16, with or without a byte order mark. Other bytes go to `legacy`, whose tables the browser has.
pub fn decode_file(name: &str, bytes: &[u8], legacy: impl FnOnce(&[u8]) -> String) -> Result<File, Problem> {
    let refuse = |id| Err(File::new(name, "").origin().problem(message!(id)));
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        let encoding = Encoding::Utf16 { is_marked: units.first() == Some(&0xFEFF) };
        File { encoding, ..File::new(name, &String::from_utf16_lossy(&units)) }
    };
    // Every format that is read starts with an ASCII character, so one of its two bytes is zero.
    let mut file = match (bytes, str::from_utf8(bytes)) {
        ([b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..], _) => return refuse("file-workbook"),
        ([0x1F, 0x8B, ..], _) => return refuse("file-compressed"),
        ([0xFF, 0xFE, ..] | [1..=0x7F, 0, ..], _) => utf16(u16::from_le_bytes),
        ([0xFE, 0xFF, ..] | [0, 1..=0x7F, ..], _) => utf16(u16::from_be_bytes),
        (_, Ok(text)) => File { encoding: Encoding::Utf8, ..File::new(name, text) },
        _ => {
            let encoding = Encoding::Legacy(if declares_latin(bytes) { "Windows-1252" } else { "GBK" });
            File { encoding, ..File::new(name, &legacy(bytes)) }
        }
    };
    // Excel for the Mac ends a line with a carriage return alone.
    if !file.text.contains('\n') {
        file.text = file.text.replace('\r', "\n");
    }
    if file.text.contains('\0') { refuse("file-not-text") } else { Ok(file) }
}

/// Whether bytes that are not Unicode are Western: they say so, or their accents stand alone. If not they are taken for GBK.
pub fn declares_latin(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]).to_ascii_lowercase();
    if start.contains("encoding=\"gb") {
        return false;
    }
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    start.contains("iso-8859-1")
        || start.contains("windows-1252")
        || 2 * runs().filter(|run| run.len() == 1).count() > runs().count()
}

/// The text without the no-break, full-width and zero-width spaces that come with a copy from a web page, if it has any.
pub(crate) fn with_plain_spaces(text: &str) -> Option<String> {
    const WIDE: [char; 3] = ['\u{a0}', '\u{202f}', '\u{3000}'];
    const UNSEEN: [char; 2] = ['\u{200b}', '\u{feff}'];
    (text.contains(WIDE) || text.contains(UNSEEN)).then(|| text.replace(WIDE, " ").replace(UNSEEN, ""))
}
