//! The bytes of a file into text.

/// Reads UTF-8 or UTF-16, with or without a byte order mark. `None` means some older encoding.
pub fn decode_unicode(bytes: &[u8]) -> Option<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16(&units).ok()
    };
    // Every format that is read starts with an ASCII character, so one of its two bytes is zero.
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    }?;
    Some(text.trim_start_matches('\u{feff}').to_owned())
}
