//! The next step to try after a failure.

use crate::program::Origin;
use crate::{Compare, Judge, Judgement, Verdict};

/// Numbers that are this close differ only in a late decimal.
const LATE_DECIMAL: f64 = 1e-3;
/// Comparing a longer output twice more would take longer than judging it.
const MOST_BYTES: usize = 4 << 20;

impl Judgement {
    /// The key of the task's table under which this wrong answer would be right, if there is one.
    #[doc(hidden)]
    pub fn hint_on_comparing(&self, expected: Option<&[u8]>) -> Option<&'static str> {
        let output = &self.execution.stdout;
        let is_worth_it = self.difference.is_some() && output.len() <= MOST_BYTES;
        let expected = expected.filter(|_| is_worth_it)?;
        let Some(word) = Compare::Words.first_difference(expected, output, None) else {
            return Some(
                "it differs only in letter case or spacing; if the task allows that, set \
                 compare = \"words\" in its table",
            );
        };
        // 10000 and 10001 are as close, but are plainly two answers.
        let has_decimals = [word.expected, word.actual].iter().flatten().any(|it| it.contains('.'));
        let is_close =
            || Compare::Words.first_difference(expected, output, Some(LATE_DECIMAL)).is_none();
        (has_decimals && is_close()).then_some(
            "it differs only in a late decimal; if the task allows that, set a tolerance in its \
             table, such as tolerance = 1e-6",
        )
    }

    /// Whether building the program with `--debug` might show what went wrong.
    #[doc(hidden)]
    pub fn may_gain_from_debug(&self, judge: &Judge) -> bool {
        matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && matches!(judge.program.origin, Origin::Built | Origin::Source(_))
            && !judge.program.has_runtime()
    }
}
