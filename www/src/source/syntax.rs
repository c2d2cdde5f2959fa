//! Colours for a line of Rust: its comment, its keywords and its types.

use yew::prelude::*;

const KEYWORDS: [&str; 20] = [
    "as", "break", "const", "continue", "crate", "else", "fn", "for", "if", "impl", "in", "let", "loop", "match",
    "move", "mut", "pub", "return", "super", "while",
];

pub fn coloured(line: &str) -> Html {
    if line.starts_with("//") {
        return html!(<span class="rust-comment">{line}</span>);
    }
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let piece = |piece: &str| {
        let (word, rest) = piece.split_at(piece.trim_end_matches(|c| !is_in_word(c)).len());
        let word = match word {
            _ if KEYWORDS.contains(&word) => html!(<span class="rust-keyword">{word}</span>),
            _ if word.starts_with(char::is_uppercase) => html!(<span class="rust-type">{word}</span>),
            _ => html!({ word }),
        };
        // A narrow listing may break a chain of calls here.
        html!(<>{word}{rest}if matches!(rest, "." | "(") { <wbr /> }</>)
    };
    line.split_inclusive(|c| !is_in_word(c)).map(piece).collect()
}
