//! Shows a checker wrong answers before it is believed.
//!
//! A checker that is read by the wrong convention seems to accept everything. So it is shown junk,
//! and as it may just crash on that, wrong answers in the form of the right one.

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
        // Whatever keeps it from giving a response is reported when a program is judged.
        let ask = |output: &[u8], answer: &[u8]| match checker.call(&case.input, output, answer) {
            Ok(response) if response.decision == Decision::AcceptsWithLowScore => {
                bail!(jury.low_score())
            }
            response => Ok(response.ok()),
        };
        let Some(on_junk) = ask(JUNK, answer)? else { return Ok(()) };
        // Where nothing is asked for, a right checker may read nothing.
        let asks_nothing = case.answer.is_some() && answer.trim_ascii().is_empty();
        ensure!(
            jury.is_vouched_for || asks_nothing || on_junk.decision != ACCEPTS,
            "the checker {program} accepts a line of junk, so it is not believed; {CONVENTIONS_HINT}"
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
            // If two outputs are both right, either can be the stored one.
            let swapped = ask(answer, &wrong)?.filter(|it| !jury.blames_the_jury(it));
            ensure!(
                swapped.is_none_or(|it| it.decision == ACCEPTS),
                "the checker {program} accepts a changed output, but rejects it once the output and \
                 the answer are swapped, so it seems to take them in CMS's order; {CONVENTIONS_HINT}"
            );
        }
    }
    ensure!(
        jury.is_vouched_for || has_rejected || !was_shown_wrong,
        "the checker {program} accepts every changed answer that it was shown, so it is not \
         believed; {CONVENTIONS_HINT}"
    );
    Ok(())
}

/// `answer` with one digit changed, or if it has none one letter; and the other cases' answers that
/// have as many words.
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
