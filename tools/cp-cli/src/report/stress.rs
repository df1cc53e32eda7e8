//! What a search found.

use super::console::{self, say};
use super::tasks;
use cp_judge::stress::follow_up::{SHRINK_TIME, Stop};
use cp_judge::stress::search::{Found, Search, Tally};
use cp_judge::verdict::explanation::{Explanation, note_if_runtime_fails};
use cp_judge::verdict::judge::Verdict;
use cp_workspace::Task;
use cp_workspace::describe::{self, count};
use std::ptr;

pub struct Report<'a> {
    pub task: &'a Task,
    pub search: &'a Search,
    pub name_width: usize,
    pub jobs: usize,
    pub debug: bool,
}

pub fn shrinking(best: &Found) -> String {
    let (now, most) = (count(best.case.input.len(), "byte"), SHRINK_TIME.as_secs());
    format!("shrinking for up to {most} s, or until Ctrl-C: now {now}")
}

impl Report<'_> {
    pub fn passed(&self, tally: &Tally) {
        let Search { judge, helpers, runs, .. } = self.search;
        let mut text = count(*runs as usize, "run");
        for (number, noun) in
            [(helpers.corners.len(), "corner case"), (tally.largest, "largest input")]
        {
            if number > 0 {
                text += &format!(", {}", count(number, noun));
            }
        }
        text += &format!(": {}", count(tally.distinct(), "distinct input"));
        if helpers.reference.is_none() && judge.rules.has_checker() {
            text += "; with no reference solution, its own output was used as the answer";
        }
        self.heading(Verdict::Accepted, &text);
    }

    pub fn first_failure(&self, first: &Found) {
        self.failure(first, &format!("of {}", count(first.case.input.len(), "byte")));
    }

    /// There is no `outcome` if shrinking ended in an error.
    pub fn best_failure(&self, first: &Found, best: &Found, outcome: Option<&Stop>) {
        let (from, to) = (first.case.input.len(), best.case.input.len());
        if to < from {
            self.failure(best, &format!("down from {from} to {}", count(to, "byte")));
        } else if !ptr::eq(first, best) {
            self.failure(best, &format!("simpler, but still of {}", count(to, "byte")));
        }
        let Some(outcome) = outcome else { return };
        let ending = match outcome {
            Stop::Flaky if self.jobs > 1 => {
                "flaky: the program passed when it was run again on this input\n  \
                 if the programs write to the same file, pass --jobs 1"
            }
            Stop::Flaky => "flaky: the program passed when it was run again on this input",
            Stop::NoValidator => "to make this input smaller, pass --validator",
            Stop::Finished => "shrinking found no smaller input that fails",
            Stop::Interrupted => "shrinking was interrupted",
            Stop::StoppedGaining => {
                "shrinking stopped, because the input was no longer getting much smaller"
            }
            Stop::OutOfTime => "shrinking ran out of time; a smaller input may fail too",
        };
        let near_miss = self.explanation(best).near_miss();
        say!(
            "{}  {ending}",
            tasks::next_step(self.task, best.judgement.verdict, near_miss.as_ref())
        );
        if best.judgement.verdict == Verdict::MemoryLimit {
            note_if_runtime_fails(&self.search.judge, Verdict::MemoryLimit);
        }
    }

    fn failure(&self, found: &Found, size: &str) {
        let Found { case, judgement, kind } = found;
        let (mut text, output) = (describe::input(&case.input), &judgement.execution.stdout);
        match &case.answer {
            _ if judgement.transcript.is_some() => {}
            None => text += &describe::output("actual", output),
            Some(answer) => {
                text += &describe::outputs(answer, output, judgement.difference.as_ref());
                // Two short, plain answers need no pointer to where they differ.
                let is_plain = |text: &[u8]| {
                    text.len() < 60
                        && text.trim_ascii_end().iter().all(|b| (b' '..=b'~').contains(b))
                };
                if !is_plain(answer) || !is_plain(output) {
                    text.extend(judgement.difference.as_ref().map(describe::difference));
                }
            }
        }
        text += &self.explanation(found).cause();
        self.heading(judgement.verdict, &format!("on {kind}, {size}\n{}", text.trim_end()));
    }

    fn heading(&self, verdict: Verdict, rest: &str) {
        let width = self.name_width;
        say!("{:width$}  {}  {rest}", self.task.name, console::verdict(verdict));
    }

    fn explanation<'a>(&'a self, Found { case, judgement, .. }: &'a Found) -> Explanation<'a> {
        Explanation { judge: &self.search.judge, case, judgement, debug: self.debug }
    }
}
