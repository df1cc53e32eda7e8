//! Bytes that are usually text, as lines and as strings.

use encoding_rs::Encoding;
use std::{iter, mem};

/// UTF-8 for a file that has a byte-order mark, as Windows tools write. Other bytes stay as they
/// are.
pub fn decoded(bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into(),
        None => bytes,
    }
}

/// The lines, however they end, without trailing spaces or trailing blank lines.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = text.trim_ascii_end();
    iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        // A plain loop is quick even in the lightly optimised build that `cargo cp` gets.
        let mut end = 0;
        while end < rest.len() && rest[end] != b'\n' && rest[end] != b'\r' {
            end += 1;
        }
        let (line, after) = rest.split_at(end);
        rest = match after {
            [b'\r', b'\n', below @ ..] | [_, below @ ..] => below,
            [] => after,
        };
        Some(line.trim_ascii_end())
    })
}

/// With every line ending, whichever system's, as `\n`.
pub fn with_plain_endings(mut text: Vec<u8>) -> Vec<u8> {
    if text.contains(&b'\r') {
        let mut previous = 0;
        text.retain(|&byte| (mem::replace(&mut previous, byte), byte) != (b'\r', b'\n'));
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    text
}

/// A file as a judge would hand it over, however it was saved: UTF-8, with `\n` after every line.
pub fn clean(file: Vec<u8>) -> Vec<u8> {
    let mut text = with_plain_endings(decoded(file));
    // An old editor ends a file with Ctrl-Z.
    text.pop_if(|last| *last == 0x1A);
    text.extend(text.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
    text
}

/// Like [`clean`], and without the marks of pasting, which no program should have to expect.
pub fn clean_input(file: Vec<u8>) -> Vec<u8> {
    let text = clean(file);
    if may_have_paste_marks(&text) { without_paste_marks(&text) } else { text }
}

pub(crate) fn may_have_paste_marks(text: &[u8]) -> bool {
    !text.is_ascii() || text.contains(&0x1A)
}

/// With plain spaces, a plain minus in each number, and nothing of what a web page or an old
/// editor adds unseen.
pub fn without_paste_marks(text: &[u8]) -> Vec<u8> {
    if !may_have_paste_marks(text) {
        return text.to_vec();
    }
    let mut clean = Vec::new();
    for chunk in text.utf8_chunks() {
        let visible = chunk.valid().replace(['\x1A', '\u{200B}', '\u{FEFF}'], "");
        let spaced = visible.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
        for word in spaced.split_inclusive(char::is_whitespace) {
            let plain = word.replace(['\u{2212}', '\u{2013}'], "-");
            let number = plain.trim_end();
            let is_number = number.ends_with(char::is_numeric) && number.parse::<f64>().is_ok();
            clean.extend(if is_number { plain.bytes() } else { word.bytes() });
        }
        // This is the no-break space in every Windows code page.
        clean.extend(if chunk.invalid() == [0xA0] { b" " } else { chunk.invalid() });
    }
    clean
}

/// Writes a byte that is not UTF-8 like `\xE9`.
pub fn escape_invalid(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

#[test]
fn an_input_loses_the_marks_of_pasting_and_keeps_its_text() {
    let pasted = "\u{FEFF}1\u{A0}−2\u{2009}–1.5e−3\u{200B}\r\n1990–95 – R− ж";
    assert_eq!(clean_input(pasted.into()), "1 -2 -1.5e-3\n1990–95 – R− ж\n".as_bytes());
    assert_eq!(clean_input(b"1\xA02".into()), b"1 2\n");
}
