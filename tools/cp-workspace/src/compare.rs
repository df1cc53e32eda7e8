//! Compares an answer with the expected one.

use std::{iter, str};

/// The first line that differs. `None` means that the text had already ended.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub line: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

/// Ignores line endings, trailing spaces and trailing blank lines. With a `tolerance`, lines are
/// compared word by word, and numbers may differ by that much, absolutely or relatively.
pub fn first_difference(
    expected: &[u8],
    actual: &[u8],
    tolerance: Option<f64>,
) -> Option<Difference> {
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    let text = |line: &[u8]| String::from_utf8_lossy(line).into_owned();
    let mut line = 0;
    loop {
        line += 1;
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if a == b || tolerance.is_some_and(|t| lines_are_close(a, b, t)) => {
            }
            (a, b) => return Some(Difference { line, expected: a.map(text), actual: b.map(text) }),
        }
    }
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
    fn names_the_first_line_that_differs() {
        let difference = Difference { line: 2, expected: Some("b".into()), actual: None };
        assert_eq!(first_difference(b"a\nb\n", b"a\n", None), Some(difference));
    }
}
