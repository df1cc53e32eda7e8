//! Multiplies in 32 bits.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", (numbers[0] as i32).wrapping_mul(numbers[1] as i32).wrapping_sub(1));
}
