//! A user's own Rust file, from its first verdict to the file that they submit.

use crate::support::{AMPLE, Project};

const MAIN: &str = "mod twice;\nfn main() {\n    twice::print();\n}\n";
const TWICE: &str = "use itertools::Itertools;
pub fn print() {
    proconio::input! { n: u8 }
    cp_io::print([n * 2].iter().join(\" \"));
}
";

/// A task `double`, whose one sample asks for 10.
fn project() -> Project {
    let project = Project::scratch();
    project.copy("tools/cp-crates", "crates/cp-crates");
    project.add_task("double", "fn main() {}");
    project.add_sample("double", "5\n", "10\n");
    project
}

#[test]
fn a_file_and_its_modules_can_use_the_crates() {
    let project = project();
    project.write("mine/double.rs", MAIN);
    project.write("mine/twice.rs", TWICE);
    let cp = |line: &str| project.cp_at_the_top(&format!("{line} {AMPLE}"));
    cp("test double --command mine/double.rs").exits(0);
    cp("learn mine")
        .exits(0)
        .prints("cargo cp bundle double --command mine/double.rs -o submit.rs");
    project
        .write("class/Ana/big.rs", "fn main() { print!(\"{}\", num_bigint::BigUint::from(10u8)) }");
    assert_eq!(cp("grade class --tasks double --json").exits(0).json()[0]["total"], 100.0);

    project.add_sample("double", "200\n", "400\n");
    cp("learn mine").exits(0).prints("Line 4 of twice.rs overflows");
    cp("test double --command mine/double.rs --debug").exits(1).prints("twice.rs:4");
    project.write("mine/twice.rs", TWICE.replace("n * 2", "m"));
    cp("learn mine").exits(0).prints("cannot find value `m`").prints("twice.rs:4");
    assert_eq!(project.entries("mine"), ["double.rs", "twice.rs"]);
}

#[test]
fn the_crates_are_not_built_for_plain_rust_or_for_a_users_own_row() {
    // Any try at building them would be an error here, as this workspace lacks their package.
    let project = Project::with_echo_task();
    project.write("crates/plain.rs", "fn main() { print!(\"5\") } // not cp_io::print");
    project.test_echo("plain.rs", &[]).exits(0);
    project.write("crates/crates.rs", "fn main() { cp_io::print(5) }");
    project.test_echo("crates.rs", &[]).exits(2).tells("cp-crates");
    let row = r#"rs = { build = "rustc --edition=2021 {source} -o {program}" }"#;
    project.write(
        "Cargo.toml",
        project.read("Cargo.toml") + "[workspace.metadata.cp.languages]\n" + row,
    );
    project.test_echo("crates.rs", &[]).exits(1).tells("`cp_io`");
}

#[test]
fn bundle_takes_a_single_file_or_a_binary() {
    let project = project();
    project.write("mine/double.rs", MAIN.replace('\n', "\r\n"));
    project.write("mine/twice.rs", TWICE.replace("proconio", "cp_io"));
    let bundle = |rest: &str| project.cp_at_the_top(&format!("bundle double --command {rest}"));
    let said = bundle("mine/double.rs");
    said.exits(0).tells("passes 1 sample");
    let program = project.compile(&said.stdout, &["--edition=2021"]);
    assert_eq!(project.feed(&mut std::process::Command::new(program), "21"), "42\n");
    bundle("mine/double.rs -o mine/double.rs --force").exits(2).tells("the program itself");

    project.write("crates/double/src/bin/brute.rs", "fn main() { print!(\"10\") }");
    bundle("src/bin/brute.rs").exits(0).prints("print!(\"10\")");
    project.write("mine/wrong.rs", "fn main() { print!(\"11\") }");
    bundle("mine/wrong.rs").exits(1).tells("WA on sample 1");
    project.write("mine/double.py", "print(10)");
    bundle("mine/double.py").exits(2).tells("submit mine/double.py as it is");
    bundle("mine/absent.rs").exits(2).tells("there is no file");
}

#[test]
fn bundle_gives_a_compile_error_at_the_users_own_line() {
    let project = project();
    project.write("mine/typo.rs", "fn main() {\n    let n: u8 = \"5\";\n}");
    project.cp_at_the_top("bundle double --command mine/typo.rs").exits(1).tells("typo.rs:2");
    project.write("crates/double/src/main.rs", "fn main() { print!(\"{}\", double::ten()) }");
    project.write("crates/double/src/lib.rs", "pub fn ten() -> u8 {\n    \"10\"\n}");
    let said = project.cp(&["bundle", "double"]);
    said.exits(1).tells("mismatched types").tells("crates/double/src/lib.rs:2");
}

#[test]
fn bundle_takes_the_judge_from_the_url_and_says_what_it_checked() {
    let project = Project::scratch();
    project.add_task("abc", "fn main() { proconio::input! { n: u8 } print!(\"{n}\") }");
    project.set_keys("abc", "url = \"https://atcoder.jp/contests/abc1/tasks/abc1_a\"");
    let said = project.cp(&["bundle", "abc"]);
    said.exits(0)
        .tells("the judge is atcoder")
        .tells("compiles with the judge's crates")
        .tells("nothing else was checked");
    assert!(!said.stdout.contains("mod "), "{}", said.stdout);
    project.cp(&["bundle", "abc", "--judge=plain"]).exits(0).prints("mod proconio");
}
