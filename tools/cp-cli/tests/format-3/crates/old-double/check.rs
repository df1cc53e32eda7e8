fn main() {
    let read = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap();
    println!("{}", u8::from(read(2).trim() == read(3).trim()));
}
