//! JSON as people edit it: with comments, and with a comma after the last item.

/// The text with those blanked out, so that every value keeps its offset, and where the first of them is.
pub(super) fn tightened(text: &str) -> Option<(String, usize)> {
    let (bytes, mut spans, mut comma, mut offset) = (text.as_bytes(), Vec::new(), None, 0);
    while let Some(&byte) = bytes.get(offset) {
        let rest = &bytes[offset..];
        if let Some(length) = comment_length(rest) {
            spans.push(offset..offset + length);
            offset += length;
            continue;
        }
        match byte {
            b'}' | b']' => spans.extend(comma.take().map(|comma| comma..comma + 1)),
            b',' => comma = Some(offset),
            _ if byte.is_ascii_whitespace() => {}
            _ => comma = None,
        }
        offset += if byte == b'"' { string_length(rest) } else { 1 };
    }
    let first = spans.iter().map(|span| span.start).min()?;
    let mut tight = bytes.to_vec();
    for offset in spans.into_iter().flatten().filter(|&offset| bytes[offset] != b'\n') {
        tight[offset] = b' ';
    }
    Some((String::from_utf8(tight).ok()?, first))
}

/// The text from its first character that is neither blank nor in a comment.
pub(super) fn after_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some(length) = comment_length(rest.as_bytes()) {
        rest = rest[length..].trim_start();
    }
    rest
}

fn comment_length(rest: &[u8]) -> Option<usize> {
    let length = match rest {
        [b'/', b'*', inside @ ..] => inside.windows(2).position(|end| end == b"*/").map(|end| end + 4),
        [b'/', b'/', ..] | [b'#', ..] => rest.iter().position(|&byte| byte == b'\n'),
        _ => return None,
    };
    Some(length.unwrap_or(rest.len()))
}

fn string_length(rest: &[u8]) -> usize {
    let mut length = 1;
    while let Some(&byte) = rest.get(length) {
        length += if byte == b'\\' { 2 } else { 1 };
        if byte == b'"' {
            break;
        }
    }
    length
}
