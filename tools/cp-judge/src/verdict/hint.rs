//! Tells a near miss from a plainly wrong answer.

use super::judge::Judgement;
use cp_workspace::Compare;

/// Numbers that are this close differ only in a late decimal.
const LATE_DECIMAL: f64 = 1e-3;
/// Comparing a longer output twice more would take longer than judging it.
const MOST_BYTES: usize = 4 << 20;

/// The key of the task's table under which this wrong answer would be right, if there is one.
pub fn on_comparing(judgement: &Judgement, expected: Option<&[u8]>) -> Option<&'static str> {
    let output = &judgement.execution.stdout;
    let is_worth_it = judgement.difference.is_some() && output.len() <= MOST_BYTES;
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
