//! Offers the references to `cargo cp stress`, `export` and `bench`.
//!
//! As a separate program, a reference that crashes or does not compile cannot take them down.

use anyhow::{Context, Result, bail};
use cp_references::Reference;
use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    match respond(&args).and_then(|text| Ok(io::stdout().write_all(text.as_bytes())?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn respond(args: &[&str]) -> Result<String> {
    let find = |task| Reference::of(task).with_context(|| format!("{task} has no reference"));
    Ok(match *args {
        ["generate", task, seed] => find(task)?.generate(seed.parse()?),
        ["answer", task] => find(task)?.answer(&io::read_to_string(io::stdin())?)?,
        ["validate", task] => {
            find(task)?.validate(&io::read_to_string(io::stdin())?)?;
            String::new()
        }
        ["workloads", task] => serde_json::to_string(&(find(task)?.workloads)())?,
        ["benchmarks", task] => serde_json::to_string(&(find(task)?.benchmarks)())?,
        ["corners", task] => serde_json::to_string(&(find(task)?.corners)())?,
        _ => bail!(
            "usage: cp-reference (answer|validate|workloads|benchmarks|corners) TASK | generate TASK SEED"
        ),
    })
}
