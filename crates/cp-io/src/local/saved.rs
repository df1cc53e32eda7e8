//! The ways in which people save and paste an input, and no judge sends one.

use super::fail;
use super::stdin::line_number;
use std::collections::VecDeque;

pub const MINUS_SIGNS: [char; 2] = ['\u{2212}', '\u{2013}'];

/// Whether there is nothing to decode, tidy or refuse. With no early exit, it takes many bytes at a
/// time.
#[inline]
pub fn is_plain(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |all, byte| all & matches!(byte, b'\n' | b' '..=b'~'))
}

pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// `None` if it is neither UTF-8, nor UTF-16 with a byte-order mark.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    if is_utf16(&bytes) { from_utf16(&bytes) } else { String::from_utf8(bytes).ok() }
}

/// Each with `\n` for its ending, whichever it had.
pub fn lines(text: &str) -> VecDeque<String> {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    text.split_inclusive('\n').map(String::from).collect()
}

fn from_utf16(bytes: &[u8]) -> Option<String> {
    let unit = |pair: &[u8]| match (bytes[0], pair) {
        (0xFF, &[low, high]) | (0xFE, &[high, low]) => Some(u16::from_le_bytes([low, high])),
        // A closing Ctrl-Z is one byte in any encoding.
        (_, [0x1A]) => Some(0x1A),
        _ => None,
    };
    String::from_utf16(&bytes.chunks(2).map(unit).collect::<Option<Vec<_>>>()?).ok()
}

pub fn not_text(line: usize) -> ! {
    fail(&format!("line {line}: the input is not text in UTF-8; save it as UTF-8"))
}

pub fn check_is_text(text: &str, unread: &str) {
    if text.bytes().any(|byte| byte < b' ' && byte != b'\t') {
        not_text(line_number(unread));
    }
}

/// Refuses what is not text, and gives a number that was pasted as `−5` or `–5` a plain minus.
#[inline]
pub fn tidy(token: &mut String, unread: &str) {
    if is_plain(token.as_bytes()) {
        return;
    }
    check_is_text(token, unread);
    let plain = token.replace(MINUS_SIGNS, "-");
    if plain.ends_with(char::is_numeric) && plain.parse::<f64>().is_ok() {
        *token = plain;
    }
}
