use cp_io::{Int, Output, input};

fn main() {
    let mut output = Output::new();
    input! { n: Int }
    output.print_words([n / 2, n - n / 2]);
}
