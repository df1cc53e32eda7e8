//! Makes a failing input smaller, knowing only how contest inputs tend to look.
//!
//! Its main step removes some lines or words, and lowers an earlier number that may have counted
//! them. It also lowers numbers. Many of these guesses are invalid; the caller's test throws those out.

use super::counts::{Count, Lines, counts_above, is_header, with_places_moved};
use std::collections::HashMap;
use std::ops::Range;

/// How many lengths are tried for a block of lines whose end is not known.
const MOST_LENGTHS: usize = 1000;

/// What the caller's test says of an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Trial {
    Invalid,
    Passes,
    Fails,
}

/// `None` gives up.
type Test<'a> = &'a mut dyn FnMut(&str) -> Option<Trial>;

/// Smaller means shorter, and then emptier, as `.` is the usual blank cell of a grid.
pub fn size(input: &[u8]) -> (usize, usize) {
    (input.len(), input.iter().filter(|&&byte| byte != b'.').count())
}

/// Offers `test` ever smaller inputs. True if it went on until no step helped.
pub fn shrink(input: &str, test: Test) -> bool {
    let lines = input.lines().map(|line| line.split_whitespace().map(String::from).collect());
    let mut shrinker = Shrinker { lines: lines.collect(), text: input.to_owned(), test };
    loop {
        let before = shrinker.text.clone();
        let finished = shrinker.pass().is_some();
        if !finished || shrinker.text == before {
            return finished;
        }
    }
}

struct Shrinker<'a> {
    lines: Lines,
    text: String,
    test: Test<'a>,
}

impl Shrinker<'_> {
    fn pass(&mut self) -> Option<()> {
        self.remove_blocks()?;
        self.remove_lines()?;
        for row in 0..self.lines.len() {
            self.remove_words(row)?;
        }
        self.renumber()?;
        for row in 0..self.lines.len() {
            self.lower_together(row)?;
            for column in 0..self.lines[row].len() {
                self.simplify_word(row, column)?;
            }
        }
        Some(())
    }

    /// Takes `lines` if they are smaller and still fail.
    fn attempt(&mut self, lines: Lines) -> Option<Trial> {
        let text: String = lines.iter().map(|words| words.join(" ") + "\n").collect();
        let is_smaller = (size(text.as_bytes()), &text) < (size(self.text.as_bytes()), &self.text);
        let trial = if is_smaller { (self.test)(&text)? } else { Trial::Invalid };
        if trial == Trial::Fails {
            (self.lines, self.text) = (lines, text);
        }
        Some(trial)
    }

    fn attempt_any(&mut self, candidates: impl IntoIterator<Item = Lines>) -> Option<()> {
        for lines in candidates {
            if self.attempt(lines)? == Trial::Fails {
                break;
            }
        }
        Some(())
    }

    /// A number on a line of its own may count blocks of any length below it, as with several tests
    /// in one input. This tries removing half of the blocks, then each quarter, and so on.
    fn remove_blocks(&mut self) -> Option<()> {
        let mut row = 0;
        while row < self.lines.len() {
            let mut blocks = self.count_of_blocks(row).map_or(0, |count| count.value / 2);
            while blocks > 0 {
                let mut start = row + 1;
                let mut has_found_one = false;
                while let Some(next_start) = self.remove_blocks_at(row, start, blocks)? {
                    (start, has_found_one) = (next_start, true);
                }
                blocks = if has_found_one { blocks / 2 } else { 0 };
            }
            row += 1;
        }
        Some(())
    }

    fn count_of_blocks(&self, row: usize) -> Option<Count> {
        let count = Count::at(&self.lines, row, 0)?;
        let is_alone = self.lines[row].len() == 1 && is_header(&self.lines, row);
        (is_alone && count.value < self.lines.len() - row).then_some(count)
    }

    /// Only the validator knows where the `blocks` from `start` end, so each length is tried, the
    /// likeliest first. Returns where the next block starts, if a length was valid.
    fn remove_blocks_at(
        &mut self,
        row: usize,
        start: usize,
        blocks: usize,
    ) -> Option<Option<usize>> {
        let Some(count) = self.count_of_blocks(row).filter(|count| count.value > blocks) else {
            return Some(None);
        };
        let likeliest = blocks * (self.lines.len() - row - 1) / count.value;
        let mut lengths: Vec<_> = (blocks..=self.lines.len() - start).collect();
        lengths.sort_by_key(|length| length.abs_diff(likeliest));
        for length in lengths.into_iter().take(MOST_LENGTHS) {
            let mut shorter = without(&self.lines, start..start + length);
            shorter[row][0] = (count.value - blocks).to_string();
            match self.attempt(shorter)? {
                Trial::Invalid => {}
                Trial::Passes => return Some(Some(start + length)),
                Trial::Fails => return Some(Some(start)),
            }
        }
        Some(None)
    }

    /// Such as a graph's edges, or queries.
    fn remove_lines(&mut self) -> Option<()> {
        self.remove_runs(Vec::len, |lines, run| {
            let shorter = without(lines, run.clone());
            let mut counts = counts_above(lines, run.start);
            // A tree has one edge fewer than its count.
            counts.retain(|count| count.value <= lines.len() - count.row);
            let mut variants: Vec<_> =
                counts.iter().flat_map(|it| it.lowered(&shorter, run.len())).collect();
            variants.push(shorter);
            variants
        })
    }

    /// An array's length is in a header above it, or is the first number of its line or of the line before.
    fn remove_words(&mut self, row: usize) -> Option<()> {
        self.remove_runs(
            |lines| lines[row].len(),
            |lines, run| {
                let mut shorter = lines.clone();
                shorter[row].drain(run.clone());
                let mut variants = Vec::new();
                for count in
                    counts_above(lines, row).iter().filter(|it| it.value == lines[row].len())
                {
                    let lowered = count.lowered(&shorter, run.len());
                    let moved = with_places_moved(&lowered[0], row, &run);
                    variants.extend(lowered.into_iter().chain(moved));
                }
                for count in
                    (row.saturating_sub(1)..=row).filter_map(|it| Count::at(&shorter, it, 0))
                {
                    variants.extend(count.lowered(&shorter, run.len()));
                }
                variants.push(shorter);
                variants
            },
        )
    }

    /// Gives a number that comes up several times, such as a vertex, a small value everywhere.
    fn renumber(&mut self) -> Option<()> {
        let mut times: HashMap<u64, usize> = HashMap::new();
        for number in self.lines.iter().flatten().flat_map(|word| word.parse()) {
            *times.entry(number).or_default() += 1;
        }
        let mut repeated: Vec<_> = times.into_iter().filter(|&(_, times)| times > 1).collect();
        repeated.sort_unstable();
        for (number, _) in repeated {
            let (lines, old) = (self.lines.clone(), number.to_string());
            self.attempt_any((1..number.min(10)).map(|small| {
                let mut lines = lines.clone();
                for word in lines.iter_mut().flatten().filter(|word| **word == old) {
                    *word = small.to_string();
                }
                lines
            }))?;
        }
        Some(())
    }

    /// Tries removing all of a sequence, then each half, each quarter, and so on.
    fn remove_runs(
        &mut self,
        length: impl Fn(&Lines) -> usize,
        without: impl Fn(&Lines, Range<usize>) -> Vec<Lines>,
    ) -> Option<()> {
        let mut run = length(&self.lines);
        while run > 0 {
            let mut end = length(&self.lines);
            while end >= run {
                self.attempt_any(without(&self.lines, end - run..end))?;
                end = (end - run).min(length(&self.lines));
            }
            run /= 2;
        }
        Some(())
    }

    fn simplify_word(&mut self, row: usize, column: usize) -> Option<()> {
        let with_word = |lines: &Lines, word: String| {
            let mut lines = lines.clone();
            lines[row][column] = word;
            lines
        };
        let number = |lines: &Lines| lines[row][column].parse::<i128>().ok();
        let is_numeric = self.lines[row][column].bytes().all(|b| b.is_ascii_digit() || b == b'-');
        if is_numeric {
            let small = (0..=12).chain([100, 1000]).chain((1..=12).map(|n| -n));
            let candidates: Vec<_> =
                small.map(|n: i32| with_word(&self.lines, n.to_string())).collect();
            self.attempt_any(candidates)?;
        }

        // A character can go, or in a grid become a blank.
        let characters = |lines: &Lines| lines[row][column].chars().collect::<Vec<_>>();
        self.remove_runs(
            |lines| characters(lines).len(),
            |lines, run| {
                let fillers = if is_numeric { vec![""] } else { vec!["", "."] };
                let replace = |filler: &str| {
                    let mut word = characters(lines);
                    word.splice(run.clone(), filler.repeat(run.len()).chars());
                    (!word.is_empty()).then(|| with_word(lines, word.into_iter().collect()))
                };
                fillers.into_iter().filter_map(replace).collect()
            },
        )?;

        let magnitude = number(&self.lines).map_or(0, i128::saturating_abs);
        self.descend(magnitude, |lines, step| {
            let value = number(lines).filter(|value| value.saturating_abs() >= step)?;
            Some(with_word(lines, (value - step * value.signum()).to_string()))
        })
    }

    /// Moves all numbers of a line down by one amount, which keeps a range or a pair valid.
    fn lower_together(&mut self, row: usize) -> Option<()> {
        let numbers = |lines: &Lines| {
            lines[row].iter().map(|w| w.parse().ok()).collect::<Option<Vec<i128>>>()
        };
        let least =
            numbers(&self.lines).filter(|all| all.len() > 1).and_then(|all| all.into_iter().min());
        let lowered = |lines: &Lines, step: i128| {
            let values = numbers(lines).filter(|all| all.iter().all(|&n| n >= step))?;
            let mut lines = lines.clone();
            lines[row] = values.iter().map(|n| (n - step).to_string()).collect();
            Some(lines)
        };
        let least = least.unwrap_or(0).max(0);
        self.attempt_any(lowered(&self.lines, (least - 1).max(0)))?;
        self.descend(least, lowered)
    }

    /// Steps down by each power of two up to `room`, largest first: a binary search for the edge.
    fn descend(&mut self, room: i128, lower: impl Fn(&Lines, i128) -> Option<Lines>) -> Option<()> {
        for power in (0..room.checked_ilog2().map_or(0, |top| top + 1)).rev() {
            self.attempt_any(lower(&self.lines, 1 << power))?;
        }
        Some(())
    }
}

fn without(lines: &Lines, rows: Range<usize>) -> Lines {
    [&lines[..rows.start], &lines[rows.end..]].concat()
}
