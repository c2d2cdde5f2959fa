//! Sizes as people type them, such as `128 GB` or `1.5g`. As in Hadoop, a GB is 1024 MB.

const GB: i64 = 1024;
const TB: i64 = 1024 * GB;

/// What a Chinese input method types in full width, such as `１．５ＧＢ`, in ASCII.
pub(super) fn half_width(text: &str) -> String {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - OFFSET).unwrap_or(c),
        '。' => '.',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.chars().map(narrow).collect()
}

/// In whole MB. A number without a unit is in MB already.
pub fn read_size(text: &str) -> Option<i64> {
    let text = half_width(text).trim().to_ascii_lowercase();
    let (digits, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let number: f64 = digits.trim().parse().ok()?;
    let megabytes = match unit {
        // `1.5` is more likely a size in GB that lacks its unit than one that should be rounded.
        "" | "m" | "mb" | "mi" | "mib" => Some(number).filter(|number| number.fract() == 0.0)?,
        "g" | "gb" | "gi" | "gib" => number * GB as f64,
        "t" | "tb" | "ti" | "tib" => number * TB as f64,
        _ => return None,
    };
    Some(megabytes.round() as i64)
}

/// In the largest unit that gives it exactly with two decimals.
pub fn show_size(megabytes: i64) -> String {
    let fits = |&(size, _): &(i64, &str)| megabytes >= size && megabytes % (size / 4) == 0;
    match [(TB, "TB"), (GB, "GB")].into_iter().find(fits) {
        Some((size, unit)) => format!("{} {unit}", megabytes as f64 / size as f64),
        None if megabytes < 0 => megabytes.to_string(),
        None => format!("{megabytes} MB"),
    }
}

/// An amount such as `4 GB, 2 vcores` or `[memory=4 GB,vcores=2]`, with its size as Hadoop reads it.
pub(super) fn with_hadoop_sizes(amount: &str) -> String {
    let convert = |part: &str| {
        let (before, rest) = part.split_at(part.find(|c: char| c.is_ascii_digit())?);
        let size = rest.trim_end_matches([']', ' ']);
        let last = size.chars().last().filter(char::is_ascii_alphabetic)?;
        let unit = match before.contains('=') {
            // After a name Hadoop has units of its own, such as `G` and `Gi`. None ends in B.
            true => last.eq_ignore_ascii_case(&'b').then_some("")?,
            false => " mb",
        };
        Some(format!("{before}{}{unit}{}", read_size(size)?, &rest[size.len()..]))
    };
    let parts: Vec<String> =
        half_width(amount).split(',').map(|part| convert(part).unwrap_or_else(|| part.to_owned())).collect();
    parts.join(",")
}
