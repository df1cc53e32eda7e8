fn main() {
    let read = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap());
    let n: u64 = read(1).unwrap().trim().parse().unwrap();
    let output = read(2).unwrap_or_default();
    let parts: Result<Vec<u32>, _> = output.split_whitespace().map(str::parse).collect();
    match parts.as_deref() {
        Ok(&[a @ (1..), b @ (1..)]) if u64::from(a) + u64::from(b) == n => return,
        Ok(&[a @ (1..), b @ (1..)]) => eprintln!("{a} + {b} is not {n}"),
        _ => eprintln!("expected two positive integers"),
    }
    std::process::exit(1);
}
