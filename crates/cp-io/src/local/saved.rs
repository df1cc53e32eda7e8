//! The ways in which people save and paste an input, and no judge sends one.

pub const MINUS_SIGNS: [char; 2] = ['\u{2212}', '\u{2013}'];

/// Whether a token has nothing to tidy or refuse. With no early exit, it takes many bytes at a time.
pub fn is_plain(token: &str) -> bool {
    token.bytes().fold(true, |all, byte| all & byte.is_ascii_graphic())
}

/// Gives a number that was pasted as `−5` or `–5` a plain minus.
pub fn mend_minus(token: &mut String) {
    let plain = token.replace(MINUS_SIGNS, "-");
    if plain.ends_with(char::is_numeric) && plain.parse::<f64>().is_ok() {
        *token = plain;
    }
}

pub fn has_a_lone_return(line: &str) -> bool {
    line.strip_suffix("\r\n").unwrap_or(line).contains('\r')
}

/// Each line of `text` with `\n` for its ending, whichever it had.
pub fn with_plain_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether a file may start with a byte-order mark of UTF-16. UTF-8 never has these bytes.
pub fn may_be_utf16(start: &[u8]) -> bool {
    matches!(start, [0xFE | 0xFF, ..])
}

pub fn from_utf16(file: &[u8]) -> Option<String> {
    let (mark, rest) = (file.get(..2)?, &file[2..]);
    let unit = |pair: &[u8]| match (mark, pair) {
        ([0xFF, 0xFE], &[low, high]) | ([0xFE, 0xFF], &[high, low]) => {
            Some(u16::from_le_bytes([low, high]))
        }
        // A closing Ctrl-Z is one byte in any encoding.
        (_, [0x1A]) => Some(0x1A),
        _ => None,
    };
    String::from_utf16(&rest.chunks(2).map(unit).collect::<Option<Vec<_>>>()?).ok()
}
