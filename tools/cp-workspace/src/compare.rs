//! Compares an answer with the expected one.

use crate::describe;
use std::{iter, str};

/// The first line, or word, that differs. `None` means that the text had already ended.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub line: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Compare {
    /// Ignores line endings, trailing spaces and trailing blank lines.
    #[default]
    Lines,
    /// Ignores all spacing, and letter case.
    Words,
}

/// Compares by [`Compare::Lines`].
pub fn first_difference(
    expected: &[u8],
    actual: &[u8],
    tolerance: Option<f64>,
) -> Option<Difference> {
    Compare::Lines.first_difference(expected, actual, tolerance)
}

impl Compare {
    /// With a `tolerance`, lines are compared word by word, and numbers may differ by that much,
    /// absolutely or relatively.
    pub fn first_difference(
        self,
        expected: &[u8],
        actual: &[u8],
        tolerance: Option<f64>,
    ) -> Option<Difference> {
        if expected.trim_ascii_end() == actual.trim_ascii_end() {
            return None;
        }
        // The marks may be what the task wants printed, so they are tried too.
        self.difference(expected, actual, tolerance)?;
        self.difference(&without_paste_marks(expected), actual, tolerance)
    }

    fn difference(
        self,
        expected: &[u8],
        actual: &[u8],
        tolerance: Option<f64>,
    ) -> Option<Difference> {
        let lower = |word| str::from_utf8(word).map(str::to_lowercase).or(Err(word));
        let (mut expected, mut actual) = (self.pieces(expected), self.pieces(actual));
        loop {
            match (expected.next(), actual.next()) {
                (None, None) => return None,
                (Some((_, a)), Some((_, b)))
                    if a == b
                        || tolerance.is_some_and(|t| lines_are_close(a, b, t))
                        || self == Self::Words && lower(a) == lower(b) => {}
                (a, b) => {
                    let (line, text) = (a.or(b)?.0, |(_, piece)| describe::text(piece));
                    return Some(Difference { line, expected: a.map(text), actual: b.map(text) });
                }
            }
        }
    }

    /// The lines or the words, each with the number of its line.
    fn pieces(self, text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
        (1..).zip(lines(text)).flat_map(move |(number, line)| {
            let pieces = line.split(move |byte| self == Self::Words && byte.is_ascii_whitespace());
            pieces.filter(move |p| self == Self::Lines || !p.is_empty()).map(move |p| (number, p))
        })
    }
}

/// An answer without what a web page or an old editor adds unseen.
pub fn without_paste_marks(answer: &[u8]) -> Vec<u8> {
    if answer.is_ascii() && !answer.contains(&0x1A) {
        return answer.to_vec();
    }
    let mut clean = Vec::new();
    for chunk in answer.utf8_chunks() {
        let text = chunk.valid().replace(['\u{A0}', '\u{2007}', '\u{202F}'], " ");
        clean.extend(text.replace(['\x1A', '\u{200B}', '\u{FEFF}'], "").bytes());
        // This is the no-break space in every Windows code page.
        clean.extend(if chunk.invalid() == [0xA0] { b" " } else { chunk.invalid() });
    }
    clean
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = text.trim_ascii_end();
    iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = rest.iter().position(|b| matches!(b, b'\n' | b'\r')).unwrap_or(rest.len());
        let (line, after) = rest.split_at(end);
        rest = after.strip_prefix(b"\r\n").or(after.get(1..)).unwrap_or_default();
        Some(line.trim_ascii_end())
    })
}

fn lines_are_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let (Ok(expected), Ok(actual)) = (str::from_utf8(expected), str::from_utf8(actual)) else {
        return false;
    };
    let finite = |word: &str| word.parse::<f64>().ok().filter(|number| number.is_finite());
    let are_close = |(a, b): (&str, &str)| match (finite(a), finite(b)) {
        (Some(a), Some(b)) => (a - b).abs() <= tolerance * a.abs().max(1.0),
        _ => a == b,
    };
    let (expected, actual) = (expected.split_ascii_whitespace(), actual.split_ascii_whitespace());
    expected.clone().count() == actual.clone().count() && expected.zip(actual).all(are_close)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(expected: &str, actual: &str, tolerance: Option<f64>) -> bool {
        first_difference(expected.as_bytes(), actual.as_bytes(), tolerance).is_none()
    }

    #[test]
    fn ignores_only_line_endings_and_trailing_blanks() {
        for actual in ["1 2\r\n3\r\n", "1 2\r3", "1 2 \t\n3\n\n \n"] {
            assert!(same("1 2\n3\n", actual, None), "{actual:?}");
        }
        for actual in [" 1 2\n3\n", "1  2\n3\n", "1 2\n\n3\n", "1 2 3\n", "1 2\n", "1 2\n3.0\n"] {
            assert!(!same("1 2\n3\n", actual, None), "{actual:?}");
        }
    }

    #[test]
    fn tolerance_is_absolute_or_relative() {
        let tolerance = Some(1e-6);
        assert!(same("area 0.0", "area 0.0000009", tolerance));
        assert!(same("1000000", "1000000.9", tolerance));
        for actual in ["1.00001", "NaN", "inf", "-inf", "1e999", "1 1", "one"] {
            assert!(!same("1", actual, tolerance), "{actual}");
            assert!(!same(actual, "1", tolerance), "{actual}");
        }
    }

    #[test]
    fn marks_from_pasting_count_only_in_the_output() {
        assert!(same("1\u{A0}2\u{A0}\n\x1A", "1 2", None) && same("1\u{A0}2", "1\u{A0}2", None));
        assert!(!same("1 2", "1\u{A0}2", None));
        assert_eq!(first_difference(b"1\xA02", b"1 2", None), None);
        assert_eq!(first_difference(b"\xE0", b"\xE1", None).unwrap().actual.unwrap(), r"\xE1");
    }

    #[test]
    fn words_ignore_spacing_and_case_alone() {
        let differ =
            |a: &str, b: &str| Compare::Words.first_difference(a.as_bytes(), b.as_bytes(), None);
        assert_eq!(differ("YES\nДа 2", " Yes  да\n\n2 "), None);
        assert_eq!(differ("a\nb c", "a b").unwrap().line, 2);
        assert!(differ("1 2", "12").is_some() && differ("1", "1 1").is_some());
    }

    #[test]
    fn names_the_first_line_that_differs() {
        let difference = Difference { line: 2, expected: Some("b".into()), actual: None };
        assert_eq!(first_difference(b"a\nb\n", b"a\n", None), Some(difference));
    }
}
