fn main() {
    let n: u64 = std::fs::read_to_string("double.in").unwrap().trim().parse().unwrap();
    std::fs::write("double.out", (2 * n).to_string()).unwrap();
}
