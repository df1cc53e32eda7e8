//! One input, in the ways that people really save it.

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

/// What a judge may send, and so a submitted file must read.
pub fn utf8_forms(clean: &str) -> Vec<Vec<u8>> {
    let forms = [
        clean.replace('\n', "\r"),
        clean.replace(' ', "\u{A0}").replace('\n', "\u{A0}\n"),
        clean.replace(' ', "\t"),
        clean.replace('\n', "\n\n"),
        clean.trim_end().into(),
        format!("\u{FEFF}{clean}"),
        format!("\n {}\u{1A}", clean.trim_end()),
        clean.replace('\n', "\r\n") + "\u{1A}",
    ];
    forms.map(Vec::from).into()
}

/// What only Cargo's build must read.
pub fn other_forms(clean: &str) -> Vec<Vec<u8>> {
    vec![
        utf16(&clean.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
        clean.replace('-', "\u{2212}").into(),
    ]
}
