//! The stronger pruning, on programs that use num-bigint.

use crate::support::{Project, Said};
use cp_references::prelude::{Just, long_number, sample};
use std::process::Command;

/// In decimal digits. Multiplication changes method at about 620 and at 4,900, and for operands of
/// unlike lengths; printing changes at about 1,230.
const LENGTHS: [i64; 8] = [1, 19, 20, 40, 700, 1500, 6000, 30_000];

fn operand(length: i64, seed: usize) -> String {
    sample(long_number(Just(length)), seed as u64)
}

/// Returns the file, once it has agreed with the Cargo build on every input.
fn check(project: &Project, source: &str, inputs: &[String]) -> String {
    project.add_task("big", source);
    let said = project.cp(&["bundle", "big", "--minify"]);
    said.exits(0).tells("pruned for target_arch=").prints("num-bigint 0.4.6, licence");
    assert!(said.stdout.len() <= 65_536 && said.stdout.starts_with("// Pruned to fit"));
    // Unoptimised, no call to a removed body could be optimised away.
    let bundled = project.compile(&said.stdout, &["--edition=2021"]);
    for input in inputs {
        let built = project.cargo_run("big", input);
        assert!(project.feed(&mut Command::new(&bundled), input) == built, "{input:.200}");
    }
    said.stdout
}

fn pairs() -> impl Iterator<Item = (usize, (String, String))> {
    let lengths = itertools::iproduct!(LENGTHS, LENGTHS).enumerate();
    lengths.map(|(seed, (a, b))| (seed, (operand(a, seed), operand(b, seed + 100))))
}

#[test]
#[ignore = "big integers are slow to bundle"]
fn unsigned_arithmetic_fits_and_agrees_with_cargo() {
    let input = |(seed, (a, b))| {
        // Odd and even moduli take different paths.
        format!("{a} {b} {}{} {}", operand(LENGTHS[seed % 5], seed), seed % 2, seed * 37)
    };
    let inputs: Vec<_> = pairs().map(input).collect();
    check(&Project::scratch(), include_str!("../../programs/big-numbers.rs"), &inputs);
}

#[test]
#[ignore = "big integers are slow to bundle"]
fn signed_division_fits_and_agrees_with_cargo() {
    let signs = |seed: usize| (["", "-"][seed % 2], ["", "-"][seed / 3 % 2]);
    let input = |(seed, (a, b))| format!("{}{a} {}{b}", signs(seed).0, signs(seed).1);
    let inputs: Vec<_> = pairs().map(input).collect();
    let project = Project::scratch();
    let source = check(&project, include_str!("../../programs/big-division.rs"), &inputs);

    // An older compiler generates code for a branch that a constant switches off.
    let switched_on = source.replace("VERBOSE: bool = false", "VERBOSE: bool = true");
    assert_ne!(switched_on, source);
    project.compile(&switched_on, &["--edition=2021"]);
}

#[test]
#[ignore = "big integers are slow to bundle"]
fn the_manuals_example_works_and_guards_itself() {
    let project = Project::scratch();
    let manual = Project::ours().read("docs/bundling.md");
    let example = manual.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    let source = check(&project, example, &["25".to_owned(), "5000".to_owned()]);
    assert_eq!(project.cargo_run("big", "25"), "15511210043330985984000000\n");

    let refusal = |source: String| {
        project.write("changed.rs", source);
        let mut rustc = Command::new("rustc");
        Said::by(rustc.args(["--edition=2021", "changed.rs"]).current_dir(&project.root))
    };
    let for_another_cpu =
        source.replace("#[cfg(not(all(target_arch=\"", "#[cfg(not(all(target_arch=\"other-");
    refusal(for_another_cpu).exits(1).tells("this file was pruned for");
    let reaching_a_stub = source.replacen(
        "fn main() {",
        "fn main() { if std::env::args().count() > 9 { pruned_() }",
        1,
    );
    refusal(reaching_a_stub).exits(1).tells("pruned code is reachable");
}
