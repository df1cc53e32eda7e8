//! Turns the bytes of a file, however it was saved, into plain text.
//!
//! What is not text becomes a NUL, so the tokeniser can report it with its line, or never meet it.

use std::str;

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// Tells the encoding from a file's first bytes, unless it takes one more.
    pub(crate) fn detect(start: &[u8], ended: bool) -> Option<Self> {
        match start {
            [0xFF, 0xFE, ..] => Some(Self::Utf16(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] => Some(Self::Utf16(u16::from_be_bytes)),
            [0xFE | 0xFF] if !ended => None,
            _ => Some(Self::Utf8),
        }
    }

    /// Appends `bytes` to `text` and says how many it took: half a character waits for the rest.
    pub(crate) fn decode(self, bytes: &[u8], text: &mut String) -> usize {
        match self {
            Self::Utf8 => decode_utf8(bytes, text),
            Self::Utf16(unit) => {
                let mut units: Vec<_> = bytes.chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
                if matches!(units.last(), Some(0xD800..=0xDBFF)) {
                    units.pop();
                }
                let taken = 2 * units.len();
                text.extend(char::decode_utf16(units).map(|c| c.map_or('\0', plain)));
                taken
            }
        }
    }
}

fn decode_utf8(bytes: &[u8], text: &mut String) -> usize {
    match str::from_utf8(bytes) {
        Ok(valid) if valid.is_ascii() => text.push_str(valid),
        Ok(valid) => text.extend(valid.chars().map(plain)),
        Err(error) if error.error_len().is_none() || error.valid_up_to() > 0 => {
            return decode_utf8(&bytes[..error.valid_up_to()], text);
        }
        Err(_) => {
            // 0xA0 is the no-break space in every Windows code page.
            text.push(if bytes[0] == 0xA0 { ' ' } else { '\0' });
            return 1;
        }
    }
    bytes.len()
}

fn plain(character: char) -> char {
    match character {
        '\u{2212}' | '\u{2013}' => '-',
        '\u{FEFF}' | '\u{200B}' => ' ',
        _ if character.is_whitespace() && !character.is_ascii() => ' ',
        _ => character,
    }
}
