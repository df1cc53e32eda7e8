fn main() {
    let (mut low, mut high) = (1, 1000);
    loop {
        let guess = (low + high) / 2;
        cp_io::print(guess);
        match cp_io::line().as_str() {
            "higher" => low = guess + 1,
            "lower" => high = guess - 1,
            _ => return,
        }
    }
}
