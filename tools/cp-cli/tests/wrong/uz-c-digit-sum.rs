//! Puts a sign in every gap.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let digits: Vec<i64> = text.chars().filter_map(|c| c.to_digit(10)).map(i64::from).collect();
    let first_counts_twice = if text.starts_with('-') { 2 * digits[0] } else { 0 };
    println!("{}", digits.iter().sum::<i64>() - first_counts_twice);
}
