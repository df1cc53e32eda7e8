//! Reads as its argument says, with one letter for each read, and prints what it gets.

use cp_io::{Int, Output, has_more, input, line, token};

fn main() {
    // A read that hangs must fail the test, and not hang it too.
    std::thread::spawn(|| {
        std::thread::sleep(std::time::Duration::from_secs(60));
        std::process::exit(1)
    });
    let mut output = Output::new();
    for step in std::env::args().nth(1).unwrap().chars() {
        match step {
            'v' => {
                input! { value: Int }
                output.print(value);
            }
            'a' => {
                input! { array: [u64; 1] }
                cp_io::print(array[0]);
            }
            'l' => output.print(line()),
            'm' => output.print(has_more()),
            's' => {
                let mut text = String::new();
                std::io::stdin().read_line(&mut text).unwrap();
                output.print(text.trim_end_matches(['\r', '\n']));
            }
            // The other letters start a read inside a read.
            'P' => {
                input! { _value: with token("a value", |_| Some(has_more())) }
            }
            _ => {
                input! { _array: [u64; line().len()] }
            }
        }
    }
}
