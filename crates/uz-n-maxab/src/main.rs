//! # N. MAXAB
//!
//! Over all ways to write `n` as a product `a * b` of two positive integers, how few decimal digits
//! can the longer factor have?
//!
//! **Input:** one integer `n`, from 1 to 10^12.
//!
//! **Output:** that number of digits.
//!
//! ## Idea
//!
//! The larger factor is least when the two are closest, so it is the middle one of the sorted
//! divisors. Build those from the prime factors of `n`. Factoring is the slow part, and a large
//! prime is its worst case. Beyond 2, 3 and 5, only 8 numbers in every 30 can be prime, so trial
//! division skips the other 22.
//!
//! Time: O(√n). Memory: O(divisors).

use cp_io::{Int, input};

/// The steps between the numbers from 7 on that 2, 3 and 5 do not divide. They repeat every 30.
const WHEEL: [u64; 8] = [4, 2, 4, 2, 4, 6, 2, 6];

fn main() {
    input! { product: Int<1> }
    cp_io::answer(fewest_digits(product));
}

fn fewest_digits(product: u64) -> u32 {
    let mut divisors = vec![1];
    for prime in prime_factors(product) {
        let multiples: Vec<u64> = divisors.iter().map(|divisor| divisor * prime).collect();
        divisors.extend(multiples);
        divisors.sort_unstable();
        divisors.dedup();
    }
    // Divisors pair up from the two ends, so the middle one is the least larger factor.
    divisors[divisors.len() / 2].ilog10() + 1
}

/// The primes whose product is `rest`, with repeats.
fn prime_factors(mut rest: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut candidate = 2;
    for step in [1, 2, 2].iter().chain(WHEEL.iter().cycle()) {
        if candidate > rest / candidate {
            break;
        }
        while rest % candidate == 0 {
            primes.push(candidate);
            rest /= candidate;
        }
        candidate += step;
    }
    if rest > 1 {
        primes.push(rest);
    }
    primes
}
