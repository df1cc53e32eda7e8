//! `cargo cp bundle` and `cargo cp list`

use crate::support::{Project, Said};
use std::fs;
use std::process::Command;

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

fn assert_compiles_on_every_edition(project: &Project, source: &str) {
    for edition in EDITIONS {
        project.compile(source, &["--edition", edition, "--emit=metadata"]);
    }
}

/// Bundles a task, and checks both forms against the Cargo build. Returns the minified one.
fn bundle_like_cargo(project: &Project, task: &str, input: &str) -> String {
    let expected = project.cargo_run(task, input);
    project.add_sample(task, input, &expected);
    let mut source = String::new();
    for form in [&[][..], &["--minify"]] {
        let said = project.cp(&[&["bundle", task], form].concat());
        source = said.exits(0).tells("passes 1 sample").stdout.clone();
        assert_compiles_on_every_edition(project, &source);
    }
    source
}

#[test]
fn the_solution_comes_first_and_the_bytes_repeat() {
    let project = Project::ours();
    let printed = project.cp(&["bundle", "uz-b"]);
    printed.exits(0).prints("itertools 0.14.0, licence MIT OR Apache-2.0. Copyright (c) 2015");
    assert!(printed.stdout.starts_with(&project.read("crates/uz-b-house-number/src/main.rs")));
    assert!(!printed.stdout.contains("permutations") && !printed.stdout.contains("// either"));
    project.cp(&["bundle", "uz-b", "-o", &project.temp_path("b.rs")]).exits(0);
    assert_eq!(project.read(project.temp_path("b.rs")), printed.stdout);
}

#[test]
fn atcoder_keeps_its_packages_as_imports() {
    let said = Project::ours().cp(&["bundle", "uz-p", "--judge", "atcoder"]);
    said.exits(0).prints("::proconio::").prints("// cp-io");
    assert!(!said.stdout.contains("// proconio") && !said.stdout.contains("// itertools"));
}

#[test]
fn traps() {
    let project = Project::scratch();
    project.copy("tools/cp-cli/tests/programs/traps", "crates");
    let source = bundle_like_cargo(&project, "traps", "4\n");
    assert!(source.contains("tricks 1.2.3, licence MIT. Copyright 2026 The tricks crate"));
    assert!(
        source.contains("// no final newline") && !source.contains("text that nothing reaches")
    );
    // Switching the conditions round shows that the code for other targets is whole.
    let elsewhere =
        source.replace("target_pointer_width=\"64\"", "not(target_pointer_width=\"64\")");
    assert_ne!(elsewhere, source);
    let program = project.compile(&elsewhere, &[]);
    assert_eq!(project.feed(&mut Command::new(program), "4"), project.read("samples/traps/1.out"));
}

#[test]
#[ignore = "itertools is slow to bundle"]
fn itertools_and_plain_proconio() {
    let project = Project::scratch();
    for task in ["itertools-tour", "itertools-more"] {
        project.add_task(
            task,
            &Project::ours().read(format!("tools/cp-cli/tests/programs/{task}.rs")),
        );
        bundle_like_cargo(&project, task, "4 5 1 4 2  2 1 2 2 3 hello 9");
    }
    // With room to spare, only the ordinary pruning runs.
    let roomy = project.cp(&["bundle", "itertools-tour", "--max-size", "200000"]);
    assert!(roomy.exits(0).stdout.starts_with("//! Ordinary"));
    assert_compiles_on_every_edition(&project, &roomy.stdout);
}

#[test]
#[ignore = "itertools is slow to bundle"]
fn a_task_on_edition_2024_bundles_older_libraries() {
    let project = Project::scratch();
    let main = "fn main() { cp_io::print((0..4).permutations(2).count()) }";
    project.add_task("modern", &format!("use itertools::Itertools;\n{main}"));
    let manifest = project.read("crates/modern/Cargo.toml");
    let inherited = "edition.workspace = true\nrust-version.workspace = true";
    assert!(manifest.contains(inherited));
    project.write("crates/modern/Cargo.toml", manifest.replace(inherited, "edition = \"2024\""));
    let size = bundle_like_cargo(&project, "modern", "").len();
    let squeezed = project.cp(&["bundle", "modern", "--max-size", &(size - 1).to_string()]);
    squeezed.exits(0).tells("pruned for").tells("passes 1 sample");
}

#[test]
fn what_cannot_be_inlined_is_refused_by_name() {
    let project = Project::scratch();
    let libraries = [
        (
            "magic",
            "[lib]\nproc-macro = true",
            "use proc_macro::TokenStream as T; #[proc_macro] pub fn f(t: T) -> T { t }",
            "magic is a proc macro",
        ),
        (
            "generated",
            "",
            r#"include!(concat!(env!("OUT_DIR"), "/x.rs"));"#,
            "generated includes its build script's output",
        ),
        (
            "probed",
            "",
            "pub fn f() -> bool { cfg!(fast) }",
            "probed relies on its build script's output",
        ),
    ];
    for (name, extra, source, reason) in libraries {
        let manifest = format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n{extra}");
        project.write(format!("crates/{name}/Cargo.toml"), manifest);
        project.write(format!("crates/{name}/src/lib.rs"), source);
        project.write(
            format!("crates/{name}/build.rs"),
            r#"fn main() {
                println!("cargo:rustc-cfg=fast");
                std::fs::write(std::env::var("OUT_DIR").unwrap() + "/x.rs", "pub fn f() {}").unwrap();
            }"#,
        );
        // Cargo builds each of these tasks, so only the bundler can refuse it.
        let (task, call) = (format!("uses-{name}"), if name == "magic" { "f!()" } else { "f()" });
        project.add_task(&task, &format!("fn main() {{ {name}::{call}; }}"));
        let path = format!("crates/{task}/Cargo.toml");
        project.write(&path, project.read(&path) + &format!("{name}.path = \"../{name}\"\n"));
        project.cp(&["bundle", &task]).exits(1).tells(reason);
    }
}

#[test]
fn a_failure_spares_the_old_file_and_the_other_tasks() {
    let project = Project::scratch();
    project.add_task("broken", "fn main() { nonsense() }");
    project.add_task("mistaken", "fn main() { cp_io::print(1) }");
    project.add_task("sound", "fn main() { cp_io::print(2) }");
    let (dir, old) = (project.temp_path("out"), "// The solution ends here.");
    for task in ["broken", "mistaken", "sound"] {
        project.add_sample(task, "", "2");
        project.write(format!("{dir}/{task}.rs"), old);
    }
    let said = project.cp(&["bundle", "--all", "--force", "--out-dir", &dir]);
    said.exits(1).tells("cannot find function `nonsense`").tells("WA on sample 1");
    assert_eq!(project.read(format!("{dir}/broken.rs")), old);
    assert_eq!(project.read(format!("{dir}/mistaken.rs")), old);
    assert!(project.read(format!("{dir}/sound.rs")).starts_with("fn main"));
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 3);

    let said = project.cp(&["bundle", "sound", "--max-size", "200"]);
    assert!(said.exits(1).tells("over the limit of 200").tells("  cp-io\n").stdout.is_empty());
    project.cp(&["bundle", "sound", "-o", "sound/src/main.rs"]).exits(2);
    assert_eq!(project.read("crates/sound/src/main.rs"), "fn main() { cp_io::print(2) }");
}

#[test]
fn usage_errors() {
    let project = Project::ours();
    project.cp(&["bundle", "mancla"]).exits(2).tells("did you mean mancala");
    project.cp(&["bundle", "bubble"]).exits(2).tells("did you mean uz-w-bubble-shooter");
    project.cp(&["bundle", "uz-"]).exits(2).tells("could be any of");
    project.cp(&["bundle", "mancala", "--judge", "nobody"]).exits(2).tells("atcoder");
    project.cp(&["bundle", "mancala", "--rustc", "./no-such-rustc"]).exits(2).tells("cannot run");
    project.cp(&["bundle"]).exits(2).tells("name a task");
    project.cp(&["bundle", "--all"]).exits(2).tells("--out-dir");
    for command in [
        "list", "show", "hint", "learn", "grade", "run", "test", "stress", "mark", "export",
        "bundle", "bench", "new", "import",
    ] {
        project
            .cp(&[command, "--help"])
            .exits(0)
            .prints(&format!("Examples:\n  cargo cp {command}"));
    }
}

#[test]
fn list_shows_titles_and_limits() {
    let said = Project::ours().cp(&["list"]);
    let row = said.exits(0).stdout.lines().find(|line| line.starts_with("uz-e-staircase")).unwrap();
    assert!(row.ends_with("500 ms     8 MB  Zina poya"), "{row}");
}

#[test]
#[ignore = "it bundles for every judge"]
fn fastout_bundles_for_every_judge_and_stays_buffered() {
    let project = Project::scratch();
    project.add_task("fast", include_str!("../../programs/fastout.rs"));
    bundle_like_cargo(&project, "fast", "1");
    assert_eq!(project.read("samples/fast/1.out"), "early\nlate 2\n");
    for judge in cp_bundle::JUDGES {
        project.cp(&["bundle", "fast", "--judge", judge.name]).exits(0).tells("passes 1 sample");
    }
}

#[test]
fn readable_code_is_used_when_it_fits() {
    let project = Project::ours();
    let readable = project.cp(&["bundle", "uz-l", "--readable"]);
    readable.exits(0).prints("\nmod cp_io {\n    use ").prints("        fn read_line(&mut self)");
    assert!(!readable.stdout.contains("cfg("), "code that is switched off is left in");
    for unused in ["has_token", "next_line", "LINES_READY", "PENDING"] {
        assert!(!readable.stdout.contains(unused), "{unused} is left in");
    }
    assert_compiles_on_every_edition(&project, &readable.stdout);
    assert_eq!(project.cp(&["bundle", "uz-l", "--judge=robocontest"]).stdout, readable.stdout);
    let mut in_its_folder = project.command(&["bundle"]);
    in_its_folder.current_dir(project.root.join("crates/uz-l-paper/src"));
    assert_eq!(Said::by(&mut in_its_folder).stdout, readable.stdout);

    let limit = format!("--max-size={}", readable.stdout.len() - 1);
    let tight = project.cp(&["bundle", "uz-l", &limit]);
    assert_eq!(tight.stdout, project.cp(&["bundle", "uz-l", "--minify"]).stdout);
    tight.prints("proconio 0.5.0, licence MIT OR Apache-2.0. Copyright 2019 statiolake");
    assert!(!tight.exits(0).tells("readable code does not fit").stdout.contains("is_blank"));
}

#[test]
#[ignore = "itertools is slow to bundle"]
fn a_debug_macro_keeps_only_what_it_can_name() {
    let project = Project::scratch();
    let source = include_str!("../../programs/debug-macro.rs");
    project.add_task("traced", source);
    project.add_sample("traced", "2 3 4", "7");
    for condition in ["not(any(ONLINE_JUDGE, atcoder))", "debug_assertions", "LOCAL"] {
        let main = source.replace("not(any(ONLINE_JUDGE, atcoder))", condition);
        project.write("crates/traced/src/main.rs", main);
        let said = project.cp(&["bundle", "traced"]);
        assert!(!said.exits(0).stderr.contains("note"), "{}", said.stderr);
        assert!(said.stdout.len() < 16 << 10 && !said.stdout.contains("fn concat"), "{condition}");
    }
    // What only the macro's code uses must stay, though a judge never runs it.
    let joins = source.replace("trace!(sum)", "trace!(numbers.iter().join(\",\"))");
    for condition in ["not(any(ONLINE_JUDGE, atcoder))", "ONLINE_JUDGE", "debug_assertions"] {
        let main = joins.replace("not(any(ONLINE_JUDGE, atcoder))", condition);
        project.write("crates/traced/src/main.rs", main);
        let said = project.cp(&["bundle", "traced"]);
        for flags in [&[][..], &["--cfg=ONLINE_JUDGE", "-Cdebug-assertions=off"]] {
            project.compile(&said.exits(0).stdout, &[flags, &["--emit=metadata"]].concat());
        }
    }
}

#[test]
fn a_wrong_sample_suggests_skipping_them() {
    let project = Project::scratch();
    project.add_task("any", "fn main() { println!(\"2 1\") }");
    project.add_sample("any", "", "1 2");
    project.cp(&["bundle", "any"]).exits(1).tells("--skip-samples");
    project.add_task("third", "fn main() { println!(\"{}\", 1.0 / 3.0) }");
    project.add_sample("third", "", "0.333333");
    project.cp(&["bundle", "third"]).exits(1).tells("tolerance = 1e-6");
    project.cp(&["bundle", "any", "--skip-samples"]).exits(0).tells("samples were not run");
    let check = "let output = std::fs::read(std::env::args().nth(2).unwrap()).unwrap(); \
                 assert!(output.contains(&b'1') && output.contains(&b'2'))";
    project.write("crates/any/check.rs", format!("fn main() {{ {check} }}"));
    project.set_keys("any", "checker = \"check.rs\"");
    project.cp(&["bundle", "any"]).exits(0).tells("passes 1 sample");
}

#[test]
#[cfg(unix)]
fn the_users_work_is_never_written_over() {
    let project = Project::scratch();
    project.add_task("task", "fn main() {}");
    project.add_sample("task", "1", "");
    for file in [
        "crates/task/src/board.rs",
        "crates/task/check.py",
        "tests/references/task.rs",
        "shared.rs",
    ] {
        project.write(file, "fn mine() {}");
    }
    project.write(project.temp_path("a.cpp"), "int main() {}");
    project.write(project.temp_path("locked.rs"), "");
    let locked = std::os::unix::fs::PermissionsExt::from_mode(0o444);
    fs::set_permissions(project.temp_path("locked.rs"), locked).unwrap();
    std::os::unix::fs::symlink("crates/task/src", project.root.join("link")).unwrap();
    std::os::unix::fs::symlink("crates/task/build.rs", project.root.join("dangling.rs")).unwrap();
    let refused = [
        "task/src/board.rs",
        "task/check.py",
        "task/Cargo.toml",
        "../Cargo.lock",
        "../samples/task/1.in",
        "../tests/references/task.rs",
        "../shared.rs",
        "../link/board.rs",
        "absent/../task/src/board.rs",
        "../dangling.rs",
        "submit/a.rs",
        "task/tests/new.rs",
        &project.temp_path("a.cpp"),
        "task/src/bin/a.rs",
        &project.temp_path("locked.rs"),
    ];
    for path in refused {
        let read = || fs::read(project.root.join("crates").join(path)).ok();
        let before = read();
        project.cp(&["bundle", "task", "-o", path]).exits(2).tells("cannot write");
        assert_eq!(read(), before, "{path}");
    }
    for path in ["../submit.rs", "task/submit.rs"].repeat(2) {
        // A bundle with no library must be known as an earlier one too.
        let source = project.read("crates/task/src/main.rs") + "// more\n";
        project.write("crates/task/src/main.rs", &source);
        project.cp(&["bundle", "task", "-o", path]).exits(0);
        assert!(project.read(format!("crates/{path}")).starts_with(&source));
    }

    let edited = project.read("submit.rs") + "// mine\n";
    project.write("submit.rs", &edited);
    let said = project.cp(&["bundle", "task", "-o", "../submit.rs"]);
    assert!(!said.exits(2).tells("--force").stderr.contains("reading the crates"));
    assert_eq!(project.read("submit.rs"), edited);
    project.cp(&["bundle", "task", "-o", "../submit.rs", "--force"]).exits(0);
    assert!(!project.read("submit.rs").contains("// mine"));
    project.cp(&["bundle", "task", "-o", "task/src/main.rs", "--force"]).exits(2);
}
