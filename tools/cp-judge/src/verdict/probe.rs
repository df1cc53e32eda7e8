//! Tests a checker on wrong outputs, before its verdicts are trusted.
//!
//! A checker that is run under the wrong convention seems to accept everything. So it first gets a
//! line of junk. A checker may simply crash on junk, so it also gets wrong outputs that have the
//! same form as the answer.

use super::case::TestCase;
use super::checker::Checker;
use super::jury::{ACCEPTS, CONVENTIONS_HINT, Decision};
use anyhow::{Result, bail, ensure};
use cp_workspace::Convention;
use std::collections::BTreeSet;

const JUNK: &[u8] = b"this line is junk, and answers nothing\n";

pub fn vet(checker: &Checker, cases: &[&TestCase]) -> Result<()> {
    let Checker(jury) = checker;
    // The other conventions need a score or an exit code that no checker gives by chance.
    if jury.convention != Convention::Testlib {
        return Ok(());
    }
    let program = &jury.program;
    let (mut was_shown_wrong, mut has_rejected) = (false, false);
    for case in cases {
        let answer = case.answer.as_deref().unwrap_or_default();
        // If the checker gives no response, that error is reported later, when a program is judged.
        let ask = |output: &[u8], answer: &[u8]| match checker.call(&case.input, output, answer) {
            Ok(response) if response.decision == Decision::AcceptsWithLowScore => {
                bail!(jury.low_score())
            }
            response => Ok(response.ok()),
        };
        let Some(on_junk) = ask(JUNK, answer)? else { return Ok(()) };
        // If the answer is empty, a correct checker may not read the output at all.
        let asks_nothing = case.answer.is_some() && answer.trim_ascii().is_empty();
        ensure!(
            jury.is_vouched_for || asks_nothing || on_junk.decision != ACCEPTS,
            "the checker {program} accepts a line of junk as an output, so its verdicts cannot be \
             trusted; {CONVENTIONS_HINT}"
        );
        for wrong in wrong_answers(answer, cases) {
            if jury.is_vouched_for && has_rejected {
                break;
            }
            was_shown_wrong = true;
            if ask(&wrong, answer)?.is_none_or(|it| it.decision != ACCEPTS) {
                has_rejected = true;
                continue;
            }
            if jury.is_vouched_for {
                continue;
            }
            // If the changed output is right too, the checker must accept the two in either order.
            let swapped = ask(answer, &wrong)?.filter(|it| !jury.blames_the_jury(it));
            ensure!(
                swapped.is_none_or(|it| it.decision == ACCEPTS),
                "the checker {program} seems to expect its arguments in CMS's order, with the answer \
                 before the output: it accepts a changed output, but rejects it when those two \
                 files are swapped; {CONVENTIONS_HINT}"
            );
        }
    }
    ensure!(
        jury.is_vouched_for || has_rejected || !was_shown_wrong,
        "the checker {program} accepts every changed answer that it was tested on, so its verdicts \
         cannot be trusted; {CONVENTIONS_HINT}"
    );
    Ok(())
}

/// Outputs that are probably wrong. Some are `answer` with one digit changed, or with one letter if
/// it has no digit. The rest are the other cases' answers that have the same number of words.
fn wrong_answers(answer: &[u8], cases: &[&TestCase]) -> BTreeSet<Vec<u8>> {
    let has_digits = answer.iter().any(u8::is_ascii_digit);
    let can_change = if has_digits { u8::is_ascii_digit } else { u8::is_ascii_alphabetic };
    let last_word = answer.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
    let first_from = |from: usize| Some(from + answer[from..].iter().position(can_change)?);
    let places = [first_from(last_word), first_from(0), answer.iter().rposition(can_change)];
    let changed = places.into_iter().flatten().flat_map(|at| {
        let others = if has_digits { b"19" } else { b"az" };
        others.map(|other| [&answer[..at], &[other], &answer[at + 1..]].concat())
    });
    let words =
        |text: &[u8]| text.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).count();
    let others = cases.iter().filter_map(|case| case.answer.clone());
    let alike = others.filter(|other| words(other) == words(answer));
    changed.chain(alike).filter(|wrong| !wrong.eq_ignore_ascii_case(answer)).collect()
}
