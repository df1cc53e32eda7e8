//! # M. Roman numerals
//!
//! Write a number in Roman numerals: `I` is 1, `V` 5, `X` 10, `L` 50, `C` 100, `D` 500 and `M`
//! 1000. Larger values come first, and no letter stands four times in a row, so 4 is `IV`, 9 `IX`,
//! 40 `XL`, 90 `XC`, 400 `CD` and 900 `CM`.
//!
//! **Input:** one integer, from 1 to 3999.
//!
//! **Output:** the numeral, in capitals.
//!
//! ## Idea
//!
//! 1. Treat the six pairs, such as `CM`, as symbols of their own. A numeral then lists its symbols
//!    from the largest down.
//! 2. So go down the symbols, and write each as often as it fits into what is left. That spells the
//!    answer: 1994 is `M`, `CM`, `XC` and `IV`.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

const SYMBOLS: [(&str, u64); 13] = [
    ("M", 1000),
    ("CM", 900),
    ("D", 500),
    ("CD", 400),
    ("C", 100),
    ("XC", 90),
    ("L", 50),
    ("XL", 40),
    ("X", 10),
    ("IX", 9),
    ("V", 5),
    ("IV", 4),
    ("I", 1),
];

fn main() {
    // 4000 would need `MMMM`, and the statement forbids four of a symbol in a row.
    input! { number: Int<1, 3999> }
    cp_io::answer(roman(number));
}

fn roman(mut number: u64) -> String {
    let mut numeral = String::new();
    for (symbol, value) in SYMBOLS {
        while number >= value {
            numeral += symbol;
            number -= value;
        }
    }
    numeral
}
