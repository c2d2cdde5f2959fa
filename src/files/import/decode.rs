//! A file's bytes as text.

use chardetng::EncodingDetector;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Note, xml};
use crate::engine::config::{Encoding, File, Problem};
use crate::message;

/// A byte order mark names the encoding. Without one, `chardetng` tells it.
pub fn decode_file(name: &str, bytes: &[u8]) -> Result<File, Problem> {
    let refuse = |message| Err(File::new(name, "").origin().problem(message));
    match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => return refuse(message!("file-workbook")),
        [0x1F, 0x8B, ..] => return refuse(message!("file-compressed")),
        _ => {}
    }
    let (text, encoding, _) = encoding_of(bytes).decode(bytes);
    let encoding = match encoding {
        _ if encoding == UTF_8 => Encoding::Utf8,
        _ if encoding == UTF_16LE || encoding == UTF_16BE => Encoding::Utf16,
        legacy => Encoding::Legacy(legacy.name()),
    };
    let mut file = File { encoding, ..File::new(name, &text) };
    // Excel for the Mac ends a line with a carriage return alone.
    if !file.text.contains('\n') {
        file.text = file.text.replace('\r', "\n");
    }
    if file.text.contains('\0') { refuse(message!("file-not-text")) } else { Ok(file) }
}

/// One short word in GBK can look like accented letters, so this guess is never made in silence.
pub(crate) fn note_on_encoding(file: &File) -> Option<Problem> {
    (file.encoding == Encoding::Legacy(WINDOWS_1252.name())).then(|| file.origin().problem(Note::ReadAsWestern))
}

/// Hadoop believes an XML declaration, so one that names a legacy encoding counts for more than a guess at one.
fn encoding_of(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    const DECLARATION_BYTES: usize = 200;
    // The detector is too slow for a trace of hundreds of MB.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]);
    let declared = xml::declared_encoding(&start).and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    declared.filter(|declared| declared.output_encoding() != UTF_8).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new();
        detector.feed(bytes, true);
        // Users write English or Chinese, and without the hint a few Chinese words pass for Japanese or Korean.
        let is_western = detector.guess(None, false) == WINDOWS_1252;
        detector.guess((!is_western).then_some(b"cn"), false)
    })
}
