use cp_io::{Int, input};

fn main() {
    input! { n: Int<1, 1_000_000> }
    cp_io::print(n * n * n);
}
