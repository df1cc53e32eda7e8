//! Compares an answer with the expected one.

use crate::text::{escape_invalid, lines, may_have_paste_marks, without_paste_marks};
use std::str;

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
        // Marks from pasting, such as a no-break space, may be what the task asks for. So the answer
        // is tried both with them and without them.
        let difference = self.difference(expected, actual, tolerance)?;
        if !may_have_paste_marks(expected) {
            return Some(difference);
        }
        self.difference(&without_paste_marks(expected), actual, tolerance)
    }

    fn difference(
        self,
        expected: &[u8],
        actual: &[u8],
        tolerance: Option<f64>,
    ) -> Option<Difference> {
        let are_close = |a: &[u8], b: &[u8]| tolerance.is_some_and(|t| lines_are_close(a, b, t));
        match self {
            Self::Lines => {
                first_unlike((1..).zip(lines(expected)), (1..).zip(lines(actual)), are_close)
            }
            Self::Words => first_unlike(words(expected), words(actual), |a, b| {
                a.eq_ignore_ascii_case(b) || are_close(a, b) || lower_case(a) == lower_case(b)
            }),
        }
    }
}

/// A line or a word, with the number of its line.
type Piece<'a> = (usize, &'a [u8]);

fn first_unlike<'a>(
    mut expected: impl Iterator<Item = Piece<'a>>,
    mut actual: impl Iterator<Item = Piece<'a>>,
    are_alike: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    loop {
        match (expected.next(), actual.next()) {
            (Some((_, a)), Some((_, b))) if a == b || are_alike(a, b) => {}
            (a, b) => {
                let (line, text) = (a.or(b)?.0, |(_, piece)| escape_invalid(piece));
                return Some(Difference { line, expected: a.map(text), actual: b.map(text) });
            }
        }
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    (1..).zip(lines(text)).flat_map(|(number, line)| {
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        words.map(move |word| (number, word))
    })
}

fn lower_case(word: &[u8]) -> Result<String, &[u8]> {
    str::from_utf8(word).map(str::to_lowercase).or(Err(word))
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
        Compare::Lines.first_difference(expected.as_bytes(), actual.as_bytes(), tolerance).is_none()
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
        assert_eq!(Compare::Lines.first_difference(b"1\xA02", b"1 2", None), None);
        assert_eq!(
            Compare::Lines.first_difference(b"\xE0", b"\xE1", None).unwrap().actual.unwrap(),
            r"\xE1"
        );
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
        assert_eq!(Compare::Lines.first_difference(b"a\nb\n", b"a\n", None), Some(difference));
    }
}
