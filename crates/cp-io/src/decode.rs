//! Turns the bytes of a file, however it was saved, into text.
//!
//! What is not text becomes a NUL, so the reader can report it with its line, or never meet it.

/// Decodes a whole line, or all of a UTF-16 file.
#[inline]
pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| match error.as_bytes() {
        bytes @ ([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) => {
            let units = bytes.chunks(2).map(|pair| match *pair {
                [a, b] => u16::from_be_bytes(if bytes[0] == 0xFE { [a, b] } else { [b, a] }),
                [0x1A] => 0x1A,
                _ => 0,
            });
            char::decode_utf16(units).map(|c| c.unwrap_or('\0')).collect()
        }
        // 0xA0 is the no-break space in every Windows code page.
        bytes => {
            bytes.iter().map(|&b| if b < 0x80 || b == 0xA0 { b as char } else { '\0' }).collect()
        }
    })
}
