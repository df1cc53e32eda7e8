//! One input, in the ways that people really save it.

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

pub fn forms(clean: &str) -> Vec<Vec<u8>> {
    let windows = clean.replace('\n', "\r\n");
    vec![
        utf16(&windows, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
        clean.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect(),
        clean.replace('\n', "\r").into(),
        clean.replace(' ', "\u{A0}").replace('\n', "\u{A0}\n").into(),
        clean.replace(' ', "\t").into(),
        clean.replace('\n', "\n\n").into(),
        clean.trim_end().into(),
        format!("\u{FEFF}{clean}").into(),
        format!("\n {}\u{1A}", clean.trim_end()).into(),
        format!("{windows}\u{1A}").into(),
    ]
}
