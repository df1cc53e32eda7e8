//! Recognises an output that is nearly right, and says how it differs. A wrong cause is worse than
//! none, so a near miss is named only if the whole difference is explained.

use crate::compare::Compare;
use crate::describe::clip;
use crate::text::lines;
use std::fmt;

/// Numbers that are this close differ only in a late decimal.
const LATE_DECIMAL: f64 = 1e-3;
/// Up to here, a float holds every integer exactly.
const EXACT_FLOATS: f64 = (1_u64 << 53) as f64;
const LABEL_ENDS: [char; 4] = [':', '=', '>', '?'];
/// Comparing a longer output again would take longer than judging it.
const MOST_BYTES: usize = 4 << 20;

/// Where numbers miss in several ways, the later kind counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NearMiss {
    CaseOrSpacing,
    /// With the text that comes before the answer.
    Prompt(String),
    IntegerAsFloat,
    NumberOfDecimals,
    LateDecimal,
}

impl NearMiss {
    /// For an `output` that has been found to differ from the `answer`.
    pub fn of(answer: &[u8], output: &[u8]) -> Option<Self> {
        if output.len() > MOST_BYTES {
            return None;
        }
        if Compare::Words.first_difference(answer, output, None).is_none() {
            return Some(Self::CaseOrSpacing);
        }
        let [answer, output] = [answer, output].map(|text| {
            String::from_utf8_lossy(&Vec::from_iter(lines(text)).join(&b'\n')).into_owned()
        });
        prompt(&answer, &output)
            .or_else(|| in_numbers(&answer, &output))
            .or_else(|| prompt_before_numbers(&answer, &output))
    }

    /// A hint for the task's author, with the setting that would allow the output.
    pub fn hint(&self) -> String {
        let key = match self {
            Self::CaseOrSpacing => "compare = \"words\"",
            Self::NumberOfDecimals | Self::LateDecimal => "a line such as tolerance = 1e-6",
            Self::Prompt(_) | Self::IntegerAsFloat => return format!("  hint: {self}\n"),
        };
        format!("  hint: {self}; if the task allows that, add {key} to the task's settings\n")
    }
}

/// A prompt has a word, and ends as a label does or in a word that cannot be part of an answer.
fn prompt(answer: &str, output: &str) -> Option<NearMiss> {
    let before = output.strip_suffix(answer).filter(|_| !answer.is_empty())?;
    let text = before.trim();
    let is_label = text.ends_with(LABEL_ENDS) && text.contains(char::is_alphabetic);
    // `not possible` is no `possible`, and `XIV` is no `IV`.
    let is_before_numbers =
        text.ends_with(char::is_alphabetic) && !answer.contains(char::is_alphabetic);
    (is_label || is_before_numbers).then(|| NearMiss::Prompt(clip(text, 0)))
}

/// A beginner often makes two mistakes at once, as in `n: 2.0`. The prompt is named first.
fn prompt_before_numbers(answer: &str, output: &str) -> Option<NearMiss> {
    let numbers = output.rsplit(LABEL_ENDS).next()?;
    in_numbers(answer, numbers)?;
    prompt(numbers, output)
}

fn in_numbers(answer: &str, output: &str) -> Option<NearMiss> {
    let (wanted, printed) = (answer.split_whitespace(), output.split_whitespace());
    if wanted.clone().count() != printed.clone().count() {
        return None;
    }
    let mut worst = None;
    for (wanted, printed) in wanted.zip(printed).filter(|(wanted, printed)| wanted != printed) {
        worst = worst.max(Some(in_number(wanted, printed)?));
    }
    worst
}

fn in_number(wanted: &str, printed: &str) -> Option<NearMiss> {
    let (right, given) = (wanted.parse::<f64>().ok()?, printed.parse::<f64>().ok()?);
    let wants_decimals = wanted.contains('.');
    if right.abs() >= EXACT_FLOATS || !wants_decimals && !printed.contains(['.', 'e', 'E']) {
        None
    } else if right != given {
        ((right - given).abs() <= LATE_DECIMAL).then_some(NearMiss::LateDecimal)
    } else if wants_decimals {
        Some(NearMiss::NumberOfDecimals)
    } else {
        Some(NearMiss::IntegerAsFloat)
    }
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CaseOrSpacing => {
                write!(f, "the output differs only in letter case, spaces or line breaks")
            }
            Self::Prompt(text) => write!(
                f,
                "the output has \"{text}\" before the answer; print only the answer, with no prompt"
            ),
            Self::IntegerAsFloat => {
                write!(f, "the value is right; print an integer, with no decimal point")
            }
            Self::NumberOfDecimals => {
                write!(f, "the output differs only in how many decimals it shows")
            }
            Self::LateDecimal => write!(f, "a number differs from the answer by 0.001 or less"),
        }
    }
}

#[test]
fn a_near_miss_explains_the_whole_difference() {
    let prompt = |text: &str| Some(NearMiss::Prompt(text.into()));
    let rows = [
        ("YES 1", "Yes  1", Some(NearMiss::CaseOrSpacing)),
        ("11\n", "Unesi n i m: 11\r\n", prompt("Unesi n i m:")),
        ("11", "Enter 2 numbers\n11", prompt("Enter 2 numbers")),
        ("no", "n = no", prompt("n =")),
        ("2\n3", "2.0\n3.0", Some(NearMiss::IntegerAsFloat)),
        ("2", " 2.0000000000000000E+000", Some(NearMiss::IntegerAsFloat)),
        ("2.50", "2.5", Some(NearMiss::NumberOfDecimals)),
        ("1 0.333333", "1.0 0.33333333", Some(NearMiss::LateDecimal)),
        ("2", "Enter points: 2.0", prompt("Enter points:")),
        ("2", "Enter points: 3.0", None),
        ("1", "n: 11", None),
        ("5", "n: -5", None),
        ("5", "n: 3 5", None),
        ("", "n:", None),
        ("IV", "XIV", None),
        ("possible", "not possible", None),
        ("7", "007", None),
        ("123456", "123456.5", None),
        ("1234.5", "1235.0", None),
        ("2 3", "2.0 4.0", None),
        ("9007199254740993", "9007199254740992.0", None),
    ];
    for (answer, output, miss) in rows {
        assert_eq!(NearMiss::of(answer.as_bytes(), output.as_bytes()), miss, "{output}");
    }
}
