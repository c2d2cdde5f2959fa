//! A file that a user has given.

use super::{Origin, Problem};
use crate::message;

const MAX_MEGABYTES: usize = 64;

/// The text of a scenario or of one of Hadoop's files, and the name that messages call it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl File {
    /// A byte order mark at the start of the text is ignored.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    pub(crate) fn origin(&self) -> Origin {
        Origin::File { name: self.name.as_str().into(), line: 1 }
    }
}

/// Refuses a file by its size, before it is read.
pub fn check_file_size(name: &str, bytes: u64) -> Result<(), Problem> {
    if bytes > (MAX_MEGABYTES << 20) as u64 {
        return Err(File::new(name, "").origin().problem(message!("file-too-large", limit = MAX_MEGABYTES)));
    }
    Ok(())
}

/// Reads UTF-8 or UTF-16, with or without a byte order mark. Other bytes go to `legacy`, whose tables the browser has.
pub fn decode_file(name: &str, bytes: &[u8], legacy: impl FnOnce(&[u8]) -> String) -> Result<File, Problem> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect::<Vec<_>>())
    };
    // Every format that is read starts with an ASCII character, so one of its two bytes is zero.
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| legacy(bytes), str::to_owned),
    };
    let file = File::new(name, &text);
    if text.contains('\0') { Err(file.origin().problem(message!("file-not-text"))) } else { Ok(file) }
}

/// Whether bytes that are not Unicode say that they are Western. If not they are taken for GBK.
pub fn declares_latin(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]).to_ascii_lowercase();
    start.contains("iso-8859-1") || start.contains("windows-1252")
}
