//! Right, but quadratic.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers: Vec<_> = text.split_whitespace().skip(1).map(|n| (n.len(), n)).collect();
    for next in 1..numbers.len() {
        let mut at = next;
        while at > 0 && numbers[at - 1] > numbers[at] {
            numbers.swap(at - 1, at);
            at -= 1;
        }
    }
    println!("{}", numbers.iter().map(|number| number.1).collect::<Vec<_>>().join("\n"));
}
