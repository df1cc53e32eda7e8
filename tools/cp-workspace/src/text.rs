//! Bytes that are usually text, as lines and as strings.

use std::{iter, mem};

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
    let mut text = with_plain_endings(crate::decoded(file));
    // An old editor ends a file with Ctrl-Z.
    text.pop_if(|last| *last == 0x1A);
    text.extend(text.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
    text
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
