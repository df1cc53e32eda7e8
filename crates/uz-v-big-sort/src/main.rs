//! # V. Big sort
//!
//! Sort up to 200,000 non-negative integers that have a million digits between them. Numbers print
//! as written, and equal ones keep their order.
//!
//! No arithmetic is needed. Without leading zeros, a longer number is larger, and numbers of one
//! length compare as text. Comparing text is slow, though, so each number also gets a small integer
//! that sorts the same way: its value, or `HUGE` if that does not fit. Only the huge ones are then
//! compared as text. All digits share one buffer, as a `String` each would nearly fill the memory.
//!
//! Time: O(d log n) for `d` digits in all. Memory: O(d).

use cp_io::{Int, digits, input};

const HUGE: u32 = u32::MAX;

/// Sorts by value, then by position in the input.
#[derive(Clone, Copy)]
struct Number {
    capped_value: u32,
    /// Where its line starts in the shared buffer. Input is capped at 64 MiB, so this fits.
    start: u32,
}

fn main() {
    let mut buffer = String::new();
    input! {
        count: Int,
        numbers: with digits(|digits| Number::store(digits, &mut buffer)).times(count),
    }
    cp_io::print_lines(sorted(numbers, &buffer).iter().map(|number| number.text(&buffer)));
}

fn sorted(mut numbers: Vec<Number>, buffer: &str) -> Vec<Number> {
    numbers.sort_unstable_by_key(|n| u64::from(n.capped_value) << 32 | u64::from(n.start));
    let first_huge = numbers.partition_point(|number| number.capped_value < HUGE);
    numbers[first_huge..].sort_by_cached_key(|number| {
        let significant = number.text(buffer).trim_start_matches('0');
        (significant.len(), significant)
    });
    numbers
}

impl Number {
    fn store(digits: &str, buffer: &mut String) -> Self {
        let start = buffer.len() as u32;
        buffer.push_str(digits);
        buffer.push('\n');
        Self { capped_value: digits.parse().unwrap_or(HUGE), start }
    }

    fn text(self, buffer: &str) -> &str {
        buffer[self.start as usize..].lines().next().unwrap_or_default()
    }
}
