//! Forms in which people save or paste an input, but which no judge sends.

const MINUS_SIGNS: [char; 2] = ['\u{2212}', '\u{2013}'];

/// Whether a line has only printable ASCII before its line break, so that it needs no cleaning.
pub fn is_plain(line: &[u8]) -> bool {
    let text =
        line.strip_suffix(b"\n").map_or(line, |text| text.strip_suffix(b"\r").unwrap_or(text));
    // Unlike `all`, a fold has no early exit, so the compiler checks many bytes at a time.
    text.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
}

pub fn has_control_character(text: &str) -> bool {
    text.bytes().any(|byte| byte < b' ' && byte != b'\t')
}

/// If `token` is a number that was pasted as `−5` or `–5`, returns it with a plain minus.
pub fn with_plain_minus(token: &str) -> Option<String> {
    if !token.contains(MINUS_SIGNS) {
        return None;
    }
    let plain = token.replace(MINUS_SIGNS, "-");
    (plain.ends_with(char::is_numeric) && plain.parse::<f64>().is_ok()).then_some(plain)
}

/// Whether `line` is really several lines that end in `\r`, as on an old Mac.
pub fn has_carriage_returns(line: &str) -> bool {
    line.strip_suffix("\r\n").unwrap_or(line).contains('\r')
}

/// Turns every line break into `\n`.
pub fn with_plain_line_breaks(text: &str) -> String {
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
