//! Tells a near miss from a plainly wrong answer.

use super::judge::Judgement;
use cp_workspace::Compare;

/// Numbers that are this close differ only in a late decimal.
const LATE_DECIMAL: f64 = 1e-3;
/// Comparing a longer output twice more would take longer than judging it.
const MOST_BYTES: usize = 4 << 20;

#[derive(Clone, Copy)]
pub struct NearMiss {
    pub what: &'static str,
    /// The line of the task's table under which it would be right.
    pub key: &'static str,
}

pub fn near_miss(judgement: &Judgement, expected: Option<&[u8]>) -> Option<NearMiss> {
    let output = &judgement.execution.stdout;
    let is_worth_it = judgement.difference.is_some() && output.len() <= MOST_BYTES;
    let expected = expected.filter(|_| is_worth_it)?;
    let Some(word) = Compare::Words.first_difference(expected, output, None) else {
        return Some(NearMiss {
            what: "it differs only in letter case or spacing",
            key: "compare = \"words\"",
        });
    };
    // 10000 and 10001 are as close, but are plainly two answers.
    let has_decimals = [word.expected, word.actual].iter().flatten().any(|it| it.contains('.'));
    let is_close =
        || Compare::Words.first_difference(expected, output, Some(LATE_DECIMAL)).is_none();
    let miss = NearMiss {
        what: "it differs only in a late decimal",
        key: "a line such as tolerance = 1e-6",
    };
    (has_decimals && is_close()).then_some(miss)
}
