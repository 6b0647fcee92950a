//! Bytes → text.

use crate::message::{Code, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// The detector slows to about 13 MB/s at the first byte that is not ASCII, so it sees only this much from there.
const WINDOW: usize = 256 << 10;
/// How `.xls` and `.xlsx` files begin.
const WORKBOOKS: [&[u8]; 2] = [b"\xD0\xCF\x11\xE0", super::archive::SIGNATURE];

/// A few characters can be too little to tell legacy encodings apart. Then the user's `language` tips the guess.
pub fn decode<'a>(file: &str, bytes: &'a [u8], language: &str) -> Result<Cow<'a, str>> {
    super::check_size(file, bytes.len() as u64)?;
    if WORKBOOKS.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Code::Workbook.in_file(file));
    }
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(64);
    let end = bytes.len().min(start + WINDOW);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    let (text, _, damaged) = detector.guess((language == "ja").then_some(b"jp"), Utf8Detection::Allow).decode(bytes);

    let head = &text.as_bytes()[..text.len().min(4096)];
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    if controls * 50 > head.len() {
        return Err(Code::BinaryFile.in_file(file));
    }
    if damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(Code::BadEncoding
            .in_file(file)
            .at_line(1 + super::records::count_line_ends(before.as_bytes()) as u32));
    }
    // macOS writes an accent, or the two dots of "ガ", apart from its letter. Other text is left exactly as typed.
    let is_apart = |c: char| matches!(c, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}' | '\u{1160}'..='\u{11ff}');
    Ok(if !text.is_ascii() && text.contains(is_apart) { text.nfc().collect() } else { text })
}
