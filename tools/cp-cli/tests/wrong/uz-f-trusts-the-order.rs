//! Believes the statement that the scores are sorted.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (place, scores) = (numbers[1] as usize, &numbers[2..]);
    println!("{}", scores.iter().filter(|&&score| score >= scores[place - 1].max(1)).count());
}
