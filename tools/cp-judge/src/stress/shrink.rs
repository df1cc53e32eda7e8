//! Makes a failing input smaller, knowing only how contest inputs tend to look.
//!
//! It removes lines, words and characters, correcting the count that announced them, and lowers
//! numbers. Many of these guesses are invalid; the caller's test throws those out.

use std::ops::Range;

type Lines = Vec<Vec<String>>;

/// Says whether an input is valid and still fails. `None` gives up.
type Test<'a> = &'a mut dyn FnMut(&str) -> Option<bool>;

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
        self.remove_runs(
            |lines| lines.len(),
            |lines, run| {
                let mut shorter = lines.clone();
                shorter.drain(run.clone());
                with_counts_lowered(shorter, 0..run.start.min(1), run.len())
            },
        )?;
        for row in 0..self.lines.len() {
            self.remove_runs(
                |lines| lines[row].len(),
                |lines, run| {
                    let mut shorter = lines.clone();
                    shorter[row].drain(run.clone());
                    with_counts_lowered(shorter, row.saturating_sub(1)..row + 1, run.len())
                },
            )?;
        }
        for row in 0..self.lines.len() {
            self.lower_together(row)?;
            for column in 0..self.lines[row].len() {
                self.simplify_word(row, column)?;
            }
        }
        Some(())
    }

    /// Takes `lines` if they are smaller and still fail.
    fn attempt(&mut self, lines: Lines) -> Option<bool> {
        let text: String = lines.iter().map(|words| words.join(" ") + "\n").collect();
        let is_smaller = (size(text.as_bytes()), &text) < (size(self.text.as_bytes()), &self.text);
        let fails = is_smaller && (self.test)(&text)?;
        if fails {
            (self.lines, self.text) = (lines, text);
        }
        Some(fails)
    }

    fn attempt_any(&mut self, candidates: impl IntoIterator<Item = Lines>) -> Option<bool> {
        for lines in candidates {
            if self.attempt(lines)? {
                return Some(true);
            }
        }
        Some(false)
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

/// `lines` as they are, and with the first number of each header row lowered by `removed`. The
/// header's other numbers, such as the `k` of `n k`, are capped by it, or lowered as well.
fn with_counts_lowered(lines: Lines, header_rows: Range<usize>, removed: usize) -> Vec<Lines> {
    let mut variants = Vec::new();
    for row in header_rows {
        let first = lines[row].first().and_then(|word| word.parse::<usize>().ok());
        let Some(count) = first.and_then(|count| count.checked_sub(removed)) else { continue };
        let rules: [&dyn Fn(usize) -> usize; 3] =
            [&|n| n, &|n| n.min(count), &|n| n.saturating_sub(removed)];
        for rule in rules {
            let mut variant = lines.clone();
            for word in &mut variant[row] {
                *word = word.parse().map_or(word.clone(), |n| rule(n).to_string());
            }
            variant[row][0] = count.to_string();
            variants.push(variant);
        }
    }
    variants.push(lines);
    variants
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest(input: &str, fails: impl Fn(&[i64]) -> bool) -> String {
        let mut best = input.to_owned();
        assert!(shrink(input, &mut |text| {
            let numbers: Result<Vec<_>, _> = text.split_whitespace().map(str::parse).collect();
            let fails = numbers.is_ok_and(|numbers| !numbers.is_empty() && fails(&numbers));
            best = if fails { text.to_owned() } else { best.clone() };
            Some(fails)
        }));
        best
    }

    #[test]
    fn finds_the_exact_edge_of_an_overflow() {
        assert_eq!(smallest("987654321987\n", |n| n[0] > i32::MAX.into()), "2147483648\n");
        assert_eq!(smallest("-987654\n", |n| n[0] < -500), "-501\n");
    }

    #[test]
    fn keeps_a_count_in_step_with_its_list() {
        let has_descent = |n: &[i64]| n[0] == n.len() as i64 - 1 && !n[1..].is_sorted();
        assert_eq!(smallest("6\n3 40 41 17 60 99\n", has_descent), "2\n1 0\n");
        assert_eq!(smallest("4\n3\n40\n17\n60\n", has_descent), "2\n1\n0\n");
    }

    #[test]
    fn moves_a_narrow_range_as_a_whole() {
        let is_narrow = |n: &[i64]| n.len() == 2 && n[0] >= 1 && n[1] - n[0] == 5;
        assert_eq!(smallest("7000000 7000005\n", is_narrow), "1 6\n");
    }
}
