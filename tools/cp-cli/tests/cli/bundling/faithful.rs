//! A bundle does what Cargo's build does, or is refused. These tasks have no samples to lean on.

use crate::support::{Project, Said};
use std::process::Command;

fn faults() -> Project {
    let project = Project::empty();
    project.copy("tools/cp-cli/tests/programs/faults", "");
    // It stands for code that is too large to keep, and that no task reaches.
    project.write("libs/pad.txt", "padding\n".repeat(9000));
    project
}

fn output(project: &Project, said: &Said, flags: &[&str]) -> String {
    let program = project.compile(&said.exits(0).stdout, &[&["--cap-lints=allow"], flags].concat());
    project.feed(&mut Command::new(program), "").trim_end().to_owned()
}

/// Replaces the code of `own-macro`, whose library is called `library`, and bundles it.
fn bundle(project: &Project, library: &str, main: &str, flags: &[&str]) -> Said {
    project.write("libs/own-macro/src/lib.rs", library);
    project.write("crates/own-macro/src/main.rs", main);
    project.cp(&[&["bundle", "own-macro"], flags].concat())
}

#[test]
fn known_faults_give_the_right_output() {
    let project = faults();
    let right = [
        ("empty-impl", "42 1 7"),
        ("own-macro", "1"),
        ("chosen-path", if cfg!(unix) { "fast" } else { "plain" }),
        ("debug-names", "Stats { total: 3 }"),
        ("online-judge", "local"),
        ("match-static", "42"),
        ("doc-include", "42"),
        ("nested-include", "hello"),
        ("bare-trait", "<7>"),
    ];
    for (task, expected) in right {
        assert_eq!(output(&project, &project.cp(&["bundle", task]), &["--edition=2021"]), expected);
    }
    assert_eq!(
        output(&project, &project.cp(&["bundle", "online-judge"]), &["--cfg=ONLINE_JUDGE"]),
        "judge"
    );
    for task in ["late-macro", "extension-trait"] {
        let said = project.cp(&["bundle", task]);
        assert!(said.stdout.len() < 1500 && !said.stderr.contains("note"), "{said:?}");
        assert_eq!(output(&project, &said, &[]), "42");
    }
}

#[test]
fn what_depends_on_an_edition_is_noted_or_refused() {
    let project = faults();
    for task in ["library-2024", "let-chain"] {
        project
            .cp(&["bundle", task])
            .exits(1)
            .tells(&format!("{task}-lib is written for edition 2024"));
    }
    project
        .cp(&["bundle", "script-cfg"])
        .exits(1)
        .tells("script-cfg-lib relies on its build script");
    project.edit("libs/own-macro/Cargo.toml", "2021", "2024");
    let in_a_macro = "macro_rules! free { ($c:expr) => { if let 1 = *$c.borrow() { true } else { $c.try_borrow_mut().is_ok() } } } \
                      pub fn free(cell: &std::cell::RefCell<u8>) -> bool { free!(cell) }";
    bundle(&project, in_a_macro, "fn main() { library::free(&0.into()); }", &[])
        .exits(1)
        .tells("if_let_rescope");
    project.cp(&["bundle", "task-2024"]).exits(0).tells("needs edition 2024");
    project.cp(&["bundle", "task-2024", "--judge=kattis"]).exits(1).tells("under 2021");
    project.cp(&["bundle", "array-by-value"]).exits(0).tells("needs edition 2021");
    let said = project.cp(&["bundle", "library-2024", "--judge=library-checker"]);
    assert_eq!(output(&project, &said, &["--edition=2024"]), "55");
}

#[test]
fn old_code_is_respelt_for_a_newer_edition() {
    let project = faults();
    let library =
        "pub fn size() -> usize { [1_u8].into_iter().map(|n| std::mem::size_of_val(&n)).sum() }";
    let main = "fn main() { let gen = std::cell::RefCell::new(vec![0; 0]); \
                let free = if let Some(_) = gen.borrow().first() { true } else { gen.try_borrow_mut().is_ok() }; \
                println!(\"{free} {}\", library::size()); }";
    project.edit("libs/own-macro/Cargo.toml", "2021", "2018");
    let said = bundle(&project, library, main, &["--judge=atcoder"]);
    assert_eq!(
        output(&project, said.tells("respelt"), &["--edition=2024"]),
        format!("false {}", size_of::<usize>())
    );
}

#[test]
#[ignore = "it builds and bundles sixteen programs"]
fn pruning_and_renaming_cannot_be_observed() {
    let project = faults();
    let cases = [
        // With the first impl gone, the call would go through `Deref`.
        "pub trait Size { fn len(&self) -> usize { 1 } fn unused(&self); } \
         pub struct Word(Vec<u8>); impl Size for Word { fn unused(&self) {} } \
         impl std::ops::Deref for Word { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } } \
         pub fn text() -> String { let w = Word(vec![7, 8]); format!(\"{} {}\", w.len(), w[0]) }",
        // With either impl gone, the literal would get the other's type.
        "pub trait Mark {} impl Mark for u8 {} impl Mark for i32 {} \
         fn size<T: Mark>(value: T) -> usize { std::mem::size_of_val(&value) } \
         pub fn text() -> String { format!(\"{} {}\", size(1), size(1_u8)) }",
        "pub fn text() -> String { let n = 200; debug_assert_ne!(n, 0_u8); std::mem::size_of_val(&n).to_string() }",
        "macro_rules! show { ($value:expr) => { format!(\"{} = {}\", stringify!($value), $value) } } \
         fn helper() -> u8 { 1 } pub fn text() -> String { let total = 2; show!(total + helper()) }",
        "pub fn text() -> String { #[derive(Debug)] enum Local { Pair { first_one: u8 } } \
         let first_one = 1; format!(\"{:?}\", Local::Pair { first_one: first_one + 1 }) }",
        "macro_rules! define { ($field:ident) => { #[derive(Debug)] struct Made { $field: u8 } } } fn total() -> u8 { 2 } \
         pub fn text() -> String { define!(total); format!(\"{:?} {}\", Made { total: total() }, stringify!(crate::total)) }",
        "pub struct Guard; impl Drop for Guard { fn drop(&mut self) {} } \
         pub fn text() -> String { std::mem::needs_drop::<Guard>().to_string() }",
        // The standard library's method wins, and must go on winning under another name.
        "pub trait Mine { fn count_ones(self) -> u32; } impl Mine for u8 { fn count_ones(self) -> u32 { 9 } } \
         pub fn text() -> String { format!(\"{} {}\", 3_u8.count_ones(), Mine::count_ones(3_u8)) }",
    ];
    for library in cases {
        let library = format!(
            "{library} pub trait Run {{ fn run(&self) -> usize; }} impl Run for u8 {{ fn run(&self) -> usize {{ 0 }} }} \
             impl Run for u16 {{ fn run(&self) -> usize {{ PAD.len() }} }}"
        );
        let main =
            "use library::Run; fn main() { println!(\"{} {}\", library::text(), 1_u8.run()) }";
        // The second is over the limit, and so takes the stronger pruning.
        for pad in ["\"\"", "include_str!(\"../../pad.txt\")"] {
            let said = bundle(&project, &library.replace("PAD", pad), main, &[]);
            let expected = project.cargo_run("own-macro", "");
            assert_eq!(
                output(&project, &said, &["--edition=2021"]),
                expected.trim_end(),
                "{library}"
            );
        }
    }
}

#[test]
fn both_sides_of_the_judges_condition_survive_the_stronger_pruning() {
    let project = faults();
    let library = "pub trait Run { fn run(&self) -> usize; } \
        impl Run for u8 { fn run(&self) -> usize { 1 } } impl Run for u32 { fn run(&self) -> usize { 2 } } \
        impl Run for u16 { fn run(&self) -> usize { include_str!(\"../../pad.txt\").len() } } \
        #[cfg(ONLINE_JUDGE)] pub const VALUE: u8 = 0; #[cfg(not(ONLINE_JUDGE))] pub const VALUE: u32 = 0;";
    let main = "use library::Run; fn main() { println!(\"{}\", library::VALUE.run()) }";
    let said = bundle(&project, library, main, &[]);
    assert_eq!(
        [output(&project, &said, &["--cfg=ONLINE_JUDGE"]), output(&project, &said, &[])],
        ["1", "2"]
    );
}

#[test]
fn a_dependency_that_is_never_reached_does_not_block_a_bundle() {
    let project = faults();
    // No judge could take this crate, however little of it is used.
    project.write("libs/heavy/Cargo.toml", "[package]\nname = \"heavy\"\nedition = \"2021\"");
    project.write("libs/heavy/build.rs", r#"fn main() { println!("cargo:rustc-env=THREADS=2") }"#);
    let heavy = "pub mod prelude { pub trait Fast { fn sum(&self) -> u8 { 1 } } impl Fast for u8 {} } \
                 const _: &str = env!(\"THREADS\");";
    project.write("libs/heavy/src/lib.rs", heavy);
    let manifest = "libs/own-macro/Cargo.toml";
    project.write(manifest, project.read(manifest) + "[dependencies]\nheavy.path = \"../heavy\"\n");
    let library = "pub fn five() -> u8 { 5 } pub fn sum() -> u8 { 6 } \
                   pub mod parallel { use heavy::prelude::*; pub fn sum() -> u8 { 0_u8.sum() } }";
    let bundled = |call: &str| {
        bundle(
            &project,
            library,
            &format!("fn main() {{ println!(\"{{}}\", library::{call}()) }}"),
            &[],
        )
    };
    for (call, expected, is_retried) in [("five", "5", false), ("sum", "6", true)] {
        let said = bundled(call);
        assert_eq!(output(&project, &said, &[]), expected);
        assert!(
            said.stdout.len() < 600 && said.stderr.contains("trying again") == is_retried,
            "{said:?}"
        );
    }
    bundled("parallel::sum").exits(1).tells("error: own-macro: heavy");
}

#[test]
fn a_library_may_give_itself_a_name() {
    let library = "extern crate self as me; pub fn one() -> u8 { 1 } \
                   pub mod inner { use me::one; pub fn three() -> u8 { one() + me::one() + ::me::one() } }";
    let project = faults();
    let said =
        bundle(&project, library, "fn main() { println!(\"{}\", library::inner::three()) }", &[]);
    assert_eq!(output(&project, &said, &[]), "3");
}

#[test]
fn an_extern_crate_from_a_macro_is_refused_by_name() {
    let main = "macro_rules! get { ($name:ident) => { extern crate $name; } } get!(library); \
                fn main() { library::f() }";
    bundle(&faults(), "pub fn f() {}", main, &[]).exits(1).tells("`extern crate` inside a macro");
}

#[test]
fn atcoder_is_checked_with_its_own_condition_and_compiler_version() {
    let project = faults();
    let library =
        "#[cfg(atcoder)] pub fn f() -> u8 { 1 } #[cfg(not(atcoder))] pub fn f() -> u8 { 2 }";
    project.add_sample("own-macro", "", "1");
    let said = bundle(
        &project,
        library,
        "fn main() { println!(\"{}\", library::f()) }",
        &["--judge=atcoder"],
    );
    assert_eq!(output(&project, said.tells("passes 1 sample"), &["--edition=2024"]), "2");
    let is_the_judges = Said::by(Command::new("rustc").arg("-V")).stdout.contains(" 1.89.");
    assert_eq!(said.stderr.contains("but atcoder has 1.89; pass --rustc"), !is_the_judges);
}
