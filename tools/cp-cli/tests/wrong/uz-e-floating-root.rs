//! Solves the quadratic in floating point.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let cubes: f64 = text.trim().parse().unwrap();
    println!("{}", (((8.0 * cubes + 1.0).sqrt() - 1.0) / 2.0) as u64);
}
