//! Finds a quote that is not closed, after which a CSV reader takes whole rows for one cell.

/// The offset of the first such quote, in a table of `width` columns.
pub(super) fn first_open(bytes: &[u8], delimiter: u8, width: usize) -> Option<usize> {
    let parts_cells = |byte: u8| [delimiter, b'\r', b'\n'].contains(&byte);
    let mut at = 0;
    while at < bytes.len() {
        let starts_cell = at == 0 || parts_cells(bytes[at - 1]);
        if starts_cell && bytes[at] == b'"' {
            let Some(end) = closing_quote(bytes, at + 1) else { return Some(at) };
            let cell = &bytes[at + 1..end];
            let ends_cell = bytes.get(end + 1).is_none_or(|&next| parts_cells(next));
            if cell.contains(&b'\n') && (!ends_cell || holds_rows(cell, delimiter, width)) {
                return Some(at);
            }
            at = end;
        }
        at += 1;
    }
    None
}

/// Inside quotes, two quotes stand for one.
fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += bytes[at..].iter().position(|&byte| byte == b'"')?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Whether a cell of several lines is just what lies between two stray quotes in one column.
fn holds_rows(cell: &[u8], delimiter: u8, width: usize) -> bool {
    let count = |wanted: u8| cell.iter().filter(|&&byte| byte == wanted).count();
    count(delimiter) == count(b'\n') * (width - 1) && cell.iter().any(u8::is_ascii_digit)
}
