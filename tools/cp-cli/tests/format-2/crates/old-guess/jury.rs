fn main() {
    let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let secret: u32 = input.trim().parse().unwrap();
    for line in std::io::stdin().lines().map_while(Result::ok).take(10) {
        match line.trim().parse::<u32>() {
            Ok(guess) if guess == secret => return println!("right"),
            Ok(guess) => println!("{}", if guess < secret { "higher" } else { "lower" }),
            Err(_) => break,
        }
    }
    eprintln!("10 guesses were not enough, or one was no number");
    std::process::exit(1);
}
