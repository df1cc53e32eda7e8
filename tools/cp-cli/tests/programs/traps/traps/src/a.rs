pub mod b;

pub fn one() -> u64 {
    u64::try_from("x
".len() - 1).unwrap()
} // no final newline