//! When the judge doubts its set-up it stops, and a right set-up is judged.

use crate::support::{AMPLE, Project, has};
use serde_json::json;

/// A task that is like L, with the files of `programs/doubtful` at the top of the workspace.
fn project() -> Option<Project> {
    let project = Project::scratch();
    project.add_task("paper", "fn main() {}");
    project.add_sample("paper", "2 3\n", "5\n");
    project.copy("tools/cp-cli/tests/programs/doubtful", "");
    has("python3").then_some(project)
}

#[test]
#[ignore = "it starts Python a hundred times or more"]
fn a_checker_or_an_interactor_that_rejects_nothing_is_not_believed() {
    let Some(project) = project() else { return };
    let test = |rest: &str| {
        project.cp_at_the_top(&format!("test paper {AMPLE} --cases cases/two --command {rest}"))
    };
    for checker in ["says", "parses_then_says"] {
        let jury = format!("wrong.py --checker checkers/{checker}.py");
        let stress = "--generator helpers/gen.py --reference right.py";
        for said in [
            test(&jury),
            project.cp_at_the_top(&format!("mark paper --cases cases/two {jury}")),
            project.cp_at_the_top(&format!("stress paper {stress} --command {jury}")),
        ] {
            assert!(!said.exits(2).tells("testlib, cms or kattis").stdout.contains("AC"));
        }
    }
    test("wrong.py --interactor checkers/logs_only.py").exits(2).tells("no checker reads it");
}

#[test]
fn part_scores_are_read() {
    let Some(project) = project() else { return };
    let test = |rest: &str| {
        project.cp_at_the_top(&format!("test paper {AMPLE} --cases cases/two --command {rest}"))
    };
    let multiplier = "wrong.py --checker checkers/multiplier.py --convention kattis";
    let (score, points) = (
        "wrong.py --checker checkers/score.py --convention kattis",
        "right.py --checker checkers/points.py",
    );
    test(multiplier).exits(1).prints("WA").prints("score 0.3 of 1");
    let marked = project.cp_at_the_top(&format!(
        "mark paper --json --part-points {AMPLE} --cases cases/two {multiplier}"
    ));
    assert_eq!(marked.exits(0).json()[0]["points"], 65);
    test(score).exits(2).tells("full-score");
    test(points).exits(2).tells("full-score");
    project.set_keys("paper", "full-score = 10");
    test(score).exits(1).prints("WA").prints("1 of 2 cases");
    test(points).exits(0);
    project.edit("crates/paper/Cargo.toml", "full-score = 10", "full-score = 5");
    test(points).exits(2).tells("full-score in the task's Cargo.toml is 5");
}

#[test]
fn a_doubtful_case_fails_nobody() {
    let Some(project) = project() else { return };
    let test =
        |rest: &str| project.cp_at_the_top(&format!("test paper {AMPLE} --cases cases/{rest}"));
    test("half --command wrong.py").exits(2).tells("2.in.txt");
    test("local --command wrong.py").exits(2).tells("ulaz2.txt");
    test("ansi --command yes.py").exits(2).tells("1.out is not UTF-8");
    if has("g++") {
        test("pasted --command right.cpp").exits(0);
    }
    project.write(
        "crates/paper/src/main.rs",
        "fn main() { cp_io::input! { a: cp_io::Signed, b: i64 } cp_io::print(a * b) }",
    );
    project.add_sample("paper", "2\u{A0}\u{2212}3\n", "\u{2212}6\n");
    project.cp(&["bundle", "paper"]).exits(0).tells("passes 1 sample");
}

#[test]
fn short_sleeps_add_up() {
    let Some(project) = project() else { return };
    // Only a machine that left it no moment asleep would let ten times the naps pass.
    project.edit("naps.py", "1400", "14000");
    let rows = project
        .cp_at_the_top("test paper --json --time-limit 300 --command naps.py")
        .exits(1)
        .json();
    assert!(
        rows[0]["verdict"] == "TLE" && rows[0]["time_ms"].as_f64() < Some(12_000.0),
        "{rows:?}"
    );
}

#[test]
#[ignore = "it starts Python a hundred times or more"]
fn a_reference_is_held_against_the_samples() {
    let Some(project) = project() else { return };
    let stress = |rest: &str| {
        project.cp_at_the_top(&format!(
            "stress paper {AMPLE} --runs 5 --generator helpers/gen.py {rest}"
        ))
    };
    stress("--reference wrong.py --command wrong.py").exits(2).tells("fails sample 1");
    project.write("input.txt", "1 1");
    project.write("output.txt", "mine");
    stress("--reference helpers/by_files.py --command silent.py").exits(1).prints("WA");
    assert_eq!([project.read("input.txt"), project.read("output.txt")], ["1 1", "mine"]);
    let valid = "--reference right.py --command right.py --validator helpers/valid42.py";
    stress(valid).exits(2).tells("--convention kattis");
    stress(&format!("{valid} --convention kattis")).exits(0);

    // A brute force may refuse a large sample, but one that gets it wrong cannot make answers.
    project.write("samples/paper/2.in", "1000 1000\n");
    project.write("samples/paper/2.out", "999999\n");
    project.write("brute.py", "a, b = map(int, input().split())\nassert a < 99\nprint(a * b - 1)");
    project
        .set_keys("paper", "generator = \"../../helpers/gen.py\"\nreference = \"../../brute.py\"");
    project.cp_at_the_top("export paper --out-dir set").exits(0);
    assert_eq!(project.read("set/paper/0002.out"), "999999\n");
    project.edit("brute.py", "assert a < 99", "a %= 99");
    stress("--command right.py").exits(0);
    project.cp_at_the_top("export paper --out-dir other").exits(2).tells("fails sample 2");
    project.cp_at_the_top("mark paper right.py").exits(2).tells("fails sample 2");
}

#[test]
fn a_failure_is_saved_though_the_generator_then_crashes() {
    let Some(project) = project() else { return };
    let helpers = "--generator helpers/gen_fails_later.py --reference right.py --validator true";
    project
        .cp_at_the_top(&format!(
            "stress paper {AMPLE} {helpers} --command silent.py --seed 1 --save found"
        ))
        .exits(2)
        .tells("seed 5");
    assert_eq!(project.read("found/paper-1.in"), "3 2\n");
}

#[test]
#[ignore = "it builds C++ and Java for four classes"]
fn a_pupils_work_is_theirs_alone_and_whole() {
    let Some(project) = project().filter(|_| has("g++") && has("javac")) else { return };
    let mark = |files: &str| {
        let rows = project
            .cp_at_the_top(&format!("mark paper {AMPLE} --cases cases/two --json {files}"))
            .exits(0)
            .json();
        json!(Vec::from_iter(rows.iter().map(|row| json!([
            row["file"],
            row["verdict"],
            row["message"]
        ]))))
    };
    let expected = json!([
        ["class/five/l.py", "AC", null],
        ["class/four/main.cpp", "AC", null],
        ["class/one/l.py", "AC", null],
        ["class/three", null, "no program in this folder: only essay.doc"],
        ["class/two/l.py.txt", "AC", null],
    ]);
    assert_eq!(mark("class"), expected);
    assert_eq!(mark("class/five class/four class/one class/three class/two"), expected);
    assert_eq!(project.entries("class/five"), ["l.py"]);
    assert_eq!(mark("class/four")[1], expected[1]);

    let files = [
        ("a/main.py", "from cuts import *\nprint(cuts(*map(int, input().split())))"),
        ("a/cuts.py.txt", "def cuts(a, b): return a * b - 1"),
        (
            "b/main.cpp",
            "#include <iostream>\nint cuts(int, int);\nint main() { int a, b; std::cin >> a >> b; std::cout << cuts(a, b); }",
        ),
        ("b/cuts.cpp", "int cuts(int a, int b) { return a * b - 1; }"),
        (
            "c/src/p/Paper.java",
            "package p; public class Paper { public static void main(String[] w) { \
          java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(Cuts.of(in.nextInt(), in.nextInt())); } }",
        ),
        (
            "c/src/p/Cuts.java",
            "package p; class Cuts { static int of(int a, int b) { return a * b - 1; } }",
        ),
        (
            "d/up.py",
            "a, b = map(int, input().split())\nprint(a * b - 1, file=open('../left', 'a'))\nprint(open('../left').read())",
        ),
        ("e/bell.py", "import sys\nsys.exit('Error: \\x1b[2J\\a')"),
    ];
    files.iter().for_each(|(name, text)| project.write(format!("more/{name}"), text));
    let rows = mark("more --csv marks.csv");
    let verdicts: Vec<_> = rows.as_array().unwrap().iter().map(|row| &row[1]).collect();
    assert_eq!(verdicts, ["AC", "AC", "AC", "AC", "RE"], "{rows}");
    assert!(project.read("marks.csv").contains(r"Error: \u{1b}[2J\u{7}"));
}

#[test]
fn each_task_is_judged_with_its_own_binary() {
    let project = Project::scratch();
    for task in ["one", "two"] {
        project.add_task(task, "fn main() {}");
        project.write(
            format!("crates/{task}/src/bin/brute.rs"),
            format!("fn main() {{ println!({task:?}) }}"),
        );
        project.add_sample(task, "", task);
    }
    std::thread::scope(|scope| {
        for [first, second] in [["one", "two"], ["two", "one"]] {
            let project = &project;
            scope.spawn(move || {
                project
                    .cp(&["test", first, second, "--command=src/bin/brute.rs", AMPLE])
                    .exits(0)
                    .code
            });
        }
    });
}
