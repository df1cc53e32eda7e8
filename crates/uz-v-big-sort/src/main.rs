//! # V. Big sort
//!
//! Sort up to 200,000 non-negative integers that have a million digits between them. Numbers print
//! as written, and equal ones keep their order.
//!
//! No arithmetic is needed. Without leading zeros, a longer number is larger, and numbers of one
//! length compare as text. That is slow for a long list, but a long list has to be mostly small
//! numbers, and those need no comparing at all. A counting sort adds up how many bytes each value
//! takes, which tells where its lines start in the answer, and writes every line straight there.
//!
//! Time: O(d log n) for `d` digits in all. Memory: O(d).

use cp_io::{Int, digits, input};

const SMALL_DIGITS: usize = 6;

#[derive(Default)]
struct Numbers {
    small: Vec<Small>,
    /// A line each. As a `String` each, they could nearly fill the memory.
    large: String,
}

struct Small {
    value: u32,
    /// How many digits it was written with, leading zeros included.
    width: u32,
}

fn main() {
    let mut numbers = Numbers::default();
    input! { count: Int, _: with digits(|digits| numbers.push(digits)).times(count) }
    let small = counting_sort(&numbers.small);
    cp_io::print_lines(small.strip_suffix('\n').into_iter().chain(sort_as_text(&numbers.large)));
}

impl Numbers {
    #[inline]
    fn push(&mut self, digits: &str) {
        if digits.len() <= SMALL_DIGITS || significant(digits).len() <= SMALL_DIGITS {
            let value = digits.bytes().fold(0, |value, digit| 10 * value + u32::from(digit - b'0'));
            self.small.push(Small { value, width: digits.len() as u32 });
        } else {
            self.large.extend([digits, "\n"]);
        }
    }
}

/// The numbers in order, a line each.
fn counting_sort(numbers: &[Small]) -> String {
    let largest = numbers.iter().map(|number| number.value).max().unwrap_or(0);
    let mut starts = vec![0_u32; largest as usize + 2];
    for number in numbers {
        starts[number.value as usize + 1] += number.width + 1;
    }
    for value in 1..starts.len() {
        starts[value] += starts[value - 1];
    }
    let mut lines = vec![b'\n'; starts[largest as usize + 1] as usize];
    for &Small { mut value, width } in numbers {
        let start = &mut starts[value as usize];
        for digit in lines[*start as usize..][..width as usize].iter_mut().rev() {
            *digit = b'0' + (value % 10) as u8;
            value /= 10;
        }
        *start += width + 1;
    }
    String::from_utf8(lines).expect("digits and newlines are text")
}

fn sort_as_text(lines: &str) -> Vec<&str> {
    let mut numbers: Vec<_> = lines.lines().collect();
    numbers.sort_by_cached_key(|digits| (significant(digits).len(), significant(digits)));
    numbers
}

fn significant(digits: &str) -> &str {
    digits.trim_start_matches('0')
}
