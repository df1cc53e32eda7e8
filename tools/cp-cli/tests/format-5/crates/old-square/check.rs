fn main() {
    let read = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap();
    eprintln!("points {}", if read(2).trim() == read(3).trim() { 10 } else { 3 });
    std::process::exit(7);
}
