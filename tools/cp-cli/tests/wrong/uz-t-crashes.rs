//! Forgets that the exponent may be 0.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let reduced = 1 + u64::try_from(numbers[1] - 1).unwrap() % 4;
    println!("{}", (numbers[0] % 10).pow(reduced as u32) % 10);
}
