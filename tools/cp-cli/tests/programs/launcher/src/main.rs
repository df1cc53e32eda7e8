//! Stands for `cargo cp` in a scratch workspace, and starts the tool that is under test.

use std::{env, process};

fn main() {
    let mut tool = process::Command::new(env::var_os("CP_UNDER_TEST").unwrap());
    process::exit(tool.args(env::args_os().skip(1)).status().unwrap().code().unwrap());
}
