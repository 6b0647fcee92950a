//! When two cells are the same text, and when a cell is a gap.

use std::borrow::Cow;

/// A gap in any column. `NA` and `None` are not among these, because they can be real categories.
#[inline]
pub fn is_blank(cell: &str) -> bool {
    cell.is_empty() || cell == "?"
}

/// A gap in a column of numbers or dates.
pub fn is_gap(cell: &str) -> bool {
    const WORDS: [&str; 22] = [
        "", "?", ".", "na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "\\n", "none", "nil", "missing", "unknown",
        "inf", "infinity", "∞", "—", "–", "ー", "不明",
    ];
    let cell = narrow(cell);
    let word = cell.trim_start_matches(['+', '-']);
    let spreadsheet_error = word.starts_with('#') && (word.ends_with(['!', '?']) || word == "#N/A");
    spreadsheet_error || WORDS.iter().any(|gap| word.eq_ignore_ascii_case(gap))
}

/// Full-width letters, digits and signs as ASCII, and every kind of space as a plain one.
pub fn narrow(cell: &str) -> Cow<'_, str> {
    let plain = |c: char| match c {
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        '−' => '-',
        c if c.is_whitespace() => ' ',
        c => c,
    };
    if cell.is_ascii() { Cow::Borrowed(cell) } else { cell.chars().map(plain).collect() }
}

/// The form in which names and categories are compared: case and width do not count.
pub fn fold(cell: &str) -> String {
    if cell.is_ascii() { cell.to_ascii_lowercase() } else { narrow(cell).to_lowercase() }
}
