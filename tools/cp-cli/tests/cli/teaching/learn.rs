//! `cargo cp learn` and `cargo cp hint`

use crate::support::{AMPLE, Project, Said, has};
use cp_workspace::Workspace;
use serde_json::{Value, json};
use std::path::Path;

#[test]
fn a_pupil_is_led_from_task_to_task() {
    let project = Project::ours();
    let dir = project.temp_path("mine");
    let learn = || project.cp(&["learn", &dir]);
    learn()
        .exits(0)
        .prints("0 of ")
        .prints("To begin")
        .prints("mine/b.py")
        .prints("# B. House")
        .tells(&format!("created the new folder {dir}"));
    assert!(!learn().stderr.contains("created"));
    assert!(Path::new(&dir).is_dir());
    project.cp(&["learn", "mine"]).exits(2).tells("a part of a crate");
    if !has("python3") {
        return;
    }
    project.write(format!("{dir}/zad1.py"), "");
    project.write(format!("{dir}/L.py"), "a, b = map(int, input().split())\nprint(a * b - 1)");
    learn().exits(0).prints("1 of ").prints("zad1.py is not judged");
    let said = learn();
    said.prints("L.py is solved").prints("L.py at:\n    https://robocontest.uz/tasks/0244\n");
    said.prints("crates/uz-l-paper/src/main.rs").prints("Next is uz-b-house-number");
    assert!(!said.stdout.contains("bundle"));

    let trusts_the_order = "n, k = map(int, input().split())\nall = list(map(int, input().split()))\n\
                            print(sum(it >= max(all[k - 1], 1) for it in all))";
    project.write(format!("{dir}/f.py"), trusts_the_order);
    learn().exits(0).prints("f.py: WA (a wrong answer) on ").prints("cargo cp hint F");
    let rows = project.cp(&["learn", &dir, "--json"]).exits(0).json();
    let row = |task: &str| rows.iter().find(|row| row["task"] == task).unwrap();
    assert_eq!(row("uz-l-paper")["verdict"], "AC");
    assert_eq!(*row("mancala"), json!({"task": "mancala", "file": null, "verdict": null}));
    assert_eq!(project.entries(&dir), ["L.py", "f.py", "zad1.py"]);
}

#[test]
fn a_brute_force_that_passes_the_samples_is_not_solved() {
    let project = Project::with_echo_task();
    project.write("crates/echo/hints.md", "1. Look.\n2. Think.");
    project.set_keys("echo", "generator = \"echo\"\nreference = \"cat\"");
    project.write("mine/echo.rs", "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap(); \
                                   while std::hint::black_box(line.len()) > 1 {} print!(\"{line}\") }");
    let said = project.cp(&["learn", "../mine", "--time-limit=100"]);
    said.exits(0)
        .prints("0 of 1 solved")
        .prints("TLE")
        .prints("is 100 ms, and this input has 3 bytes");
    said.prints("see `cargo cp hint echo`");
}

#[test]
fn each_of_our_tasks_has_a_level_and_hints() {
    let project = Project::ours();
    let workspace = Workspace::around(&project.root).unwrap();
    let names = workspace.task_names();
    for name in names
        .iter()
        .filter(|name| name.starts_with("uz-") || ["mancala", "ball-cancelling"].contains(name))
    {
        let task = workspace.task(name).unwrap();
        assert!(task.table.level.is_some(), "{name}");
        assert!((2..=3).contains(&cp_workspace::hints::of(&task).unwrap().len()), "{name}");
    }
    project.cp(&["hint", "L"]).exits(0).prints("Hint 1 of 3").prints("hint L 2");
    project.cp(&["hint", "L", "2"]).exits(0).prints("pieces");
    project.cp(&["hint", "L", "4"]).exits(2).tells("only 3 hints");
    Project::with_echo_task().cp(&["hint", "echo"]).exits(2).tells("hints.md");
}

#[test]
fn a_checker_that_does_not_compile_is_not_the_pupils_ce() {
    let project = Project::with_echo_task();
    project.write("crates/echo/check.rs", "nonsense");
    project.set_keys("echo", "checker = \"check.rs\"");
    project.write("mine/echo.rs", "fn main() {}");
    let said = project.cp(&["learn", "../mine", "--json"]);
    assert!(said.exits(2).tells("the checker failed").json()[0]["verdict"].is_null());
}

/// Tasks `echo` and `other`.
fn two_tasks() -> Project {
    let project = Project::with_echo_task();
    project.add_shell_language();
    project.add_task("other", "fn main() {}");
    project.add_sample("other", "1", "1");
    project
}

/// Saves an attempt that runs in its own folder, and logs each run.
fn save(project: &Project, name: &str, script: &str) {
    let start = format!(r#"cd "$(dirname "$0")"; echo >> {}"#, project.temp_path("log"));
    project.write(format!("mine/{name}"), format!("{start}; {script}"));
}

/// The verdicts, and how many runs it took to get them.
fn verdicts(project: &Project) -> (Value, usize) {
    project.write(project.temp_path("log"), "");
    let rows = project.cp_at_the_top(&format!("learn mine --json {AMPLE}")).exits(0).json();
    (
        rows.iter().map(|row| row["verdict"].clone()).collect(),
        project.read(project.temp_path("log")).len(),
    )
}

#[test]
fn solved_stands_until_the_file_is_saved_or_what_it_could_read_changes() {
    let project = two_tasks();
    save(&project, "echo.sh", ". ./my-lib");
    save(&project, "other.sh", "cat");
    project.write("mine/my-lib", ". lib/add");
    project.write("mine/lib/add", "cat");
    assert_eq!(verdicts(&project), (json!(["AC", "AC"]), 2));
    assert_eq!(verdicts(&project), (json!(["AC", "AC"]), 0));
    save(&project, "other.sh", "cat");
    assert_eq!(verdicts(&project), (json!(["AC", "AC"]), 1));
    save(&project, "other.sh", "echo 2");
    assert_eq!(verdicts(&project), (json!(["AC", "WA"]), 1));
    project.write("mine/lib/add", "echo 6");
    assert_eq!(verdicts(&project).0, json!(["WA", "WA"]));
}

#[test]
fn a_failure_is_gone_once_its_cause_is() {
    let project = two_tasks();
    let module = project.temp_path("installed-later");
    save(&project, "echo.sh", &format!(". {module}"));
    save(&project, "other.sh", "cat");
    assert_eq!(verdicts(&project).0, json!(["RE", "AC"]));
    project.write(module, "cat");
    assert_eq!(verdicts(&project), (json!(["AC", "AC"]), 1));
}

#[test]
fn a_changed_reference_or_another_tasks_file_can_change_a_verdict() {
    let project = two_tasks();
    project.set_keys("echo", "generator = \"echo\"\nreference = \"slow.sh\"");
    project.write("crates/echo/slow.sh", format!(". {:?}", project.root.join("kit/rule")));
    project.write("kit/rule", "cat");
    save(&project, "echo.sh", "cat");
    assert_eq!(verdicts(&project).0, json!(["AC", null]));
    project.write("kit/rule", "tr 7 8");
    assert_eq!(verdicts(&project).0, json!(["WA", null]));

    save(&project, "other.sh", ". ./echo.sh");
    assert_eq!(verdicts(&project).0, json!(["WA", "AC"]));
    save(&project, "echo.sh", "echo 5");
    assert_eq!(verdicts(&project).0, json!(["WA", "WA"]));
}

#[test]
fn a_file_stands_for_one_task_and_a_stray_is_told_a_name() {
    let project = Project::scratch();
    project.add_shell_language();
    for task in ["r1-b", "uz-b-house-number", "ball-cancelling"] {
        project.add_task(task, "fn main() {}");
        project.add_sample(task, "1", "1");
    }
    project.set_keys("uz-b-house-number", "level = 1");
    for name in ["b.sh", "ball.sh", "r1.sh"] {
        project.write(format!("mine/{name}"), "cat");
    }
    let said = project.cp_at_the_top(&format!("learn mine {AMPLE}"));
    said.exits(0).prints("1 of 3 solved: b\nnot begun: ball-cancelling, r1-b\n");
    said.prints("ball.sh is not judged; name it ball-cancelling.sh");
}

#[test]
fn a_file_with_an_unknown_extension_is_named_until_its_task_has_a_program() {
    let project = Project::with_echo_task();
    project.add_shell_language();
    let learn = || project.cp_at_the_top(&format!("learn mine {AMPLE}"));
    project.write("mine/echo.txt", "cat");
    project.write("mine/notes.txt", "");
    let said = learn();
    said.exits(0).prints("echo.txt is not judged; if it is a program, give it its language's");
    assert!(!said.stdout.contains("notes.txt"));
    project.write("mine/echo.sh", "cat");
    assert!(!learn().prints("1 of 1 solved").stdout.contains("echo.txt"));
}

/// What `learn` prints for a folder that has only this attempt at one of our tasks.
fn learn_from(name: &str, source: &str) -> Said {
    let project = Project::ours();
    project.write(project.temp_path(name), source);
    let said = project.cp(&["learn", &project.temp_path("")]);
    assert!(said.exits(0).stdout.lines().count() <= 24, "{}", said.stdout);
    said
}

#[test]
fn an_error_is_not_hidden_by_warnings_or_by_a_temporary_path() {
    let unused = "use std::io;\nuse std::cmp;\nuse std::fs;\nuse std::env;\n";
    learn_from("l.rs", &format!("{unused}fn main() {{ pritn(1) }}")).prints("`pritn`");
    if has("python3") {
        learn_from("l.py", "pritn(1)").prints("l.py\", line 1").prints("File \"l.py");
    }
}

#[test]
fn a_type_that_is_too_small_for_the_input_is_named() {
    let source = "fn main() {
        cp_io::input! { base: u8, exponent: u8 }
        cp_io::print((0..exponent).fold(1, |digit, _| digit * (base % 10) % 10));
    }";
    learn_from("t.rs", source).prints("reads a number that is too large for its integer type");
}

#[test]
fn a_failure_is_small_and_names_its_cause() {
    let rows = [
        ("python3", "e.py", "print an integer"),
        ("python3", "l.py", "print only the answer, with no prompt"),
        ("python3", "mancala.py", "on case no-capture-facing-an-empty-pit"),
        ("g++", "n.cpp", "Line 7 of n.cpp overflows"),
        ("g++", "t.cpp", "line 5 of t.cpp: `last_digit` has no `return`"),
        ("g++", "a.cpp", "line 6 of a.cpp: `sum` may be used before it is set"),
        ("g++", "s.cpp", "Line 7 of s.cpp overruns an array"),
    ];
    for (_, name, cause) in rows.into_iter().filter(|row| has(row.0)) {
        let source = Project::ours().read(format!("tools/cp-cli/tests/programs/attempts/{name}"));
        let said = learn_from(name, &source);
        assert!(
            !said.prints(cause).stdout.contains("too slow")
                && !said.stdout.contains("0.001 or less")
        );
    }
}

/// An optimiser would give the checks of lines 7 and 8 one place to fail.
const FIBONACCI: &str = "#include <cstdio>
#include <vector>
int main() {
    int n; scanf(\"%d\", &n);
    std::vector<long long> f(n + 1);
    f[1] = f[2] = 2;
    for (int i = 3; i <= n; i++) f[i] = f[i - 1] + f[i - 2];
    printf(\"%lld\", f[n + 1]);
}";

#[test]
fn a_checked_run_names_a_line_or_says_nothing() {
    let project = Project::with_echo_task();
    let rust =
        "fn main() {\nlet n = std::io::read_to_string(std::io::stdin()).unwrap().len() as u8;\n";
    let rows = [
        (
            "rustc",
            "echo.rs",
            &*format!("{rust}print!(\"{{}}\", n * 200) }}"),
            "Line 3 of echo.rs overflows",
        ),
        ("rustc", "echo.rs", &*format!("{rust}print!(\"{{}}\", n * 2) }}"), ""),
        (
            "gcc",
            "echo.c",
            "#include <stdlib.h>\nint main(int n, char **w) {\nvolatile int *a = malloc(8);\na[n + 1] = 1;\n}",
            "Line 4 of echo.c overruns",
        ),
        ("g++", "echo.cpp", FIBONACCI, "Line 8 of echo.cpp overruns"),
        (
            "g++",
            "echo.cpp",
            "#include <string>\nint main(int n, char **) {\nstd::string s = \"ab\";\nreturn s[n + 4] == 1;\n}",
            "Line 4 of echo.cpp overruns an array or a string",
        ),
        (
            "fpc",
            "echo.pas",
            "var n: integer;\nbegin\nread(n);\nn := n * 10000;\nwrite(n)\nend.",
            "Line 4 of echo.pas overflows",
        ),
    ];
    for (_, name, source, cause) in rows.into_iter().filter(|row| has(row.0)) {
        project.write(format!("{name}s/{name}"), source);
        let said = project.cp_at_the_top(&format!("learn {name}s {AMPLE}"));
        said.exits(0).prints("WA").prints(cause);
        let [verdict, checked] = ["WA", cause].map(|text| said.stdout.rfind(text));
        assert!(verdict < checked, "the verdict comes first:\n{}", said.stdout);
        assert_eq!(said.stdout.contains(" over"), !cause.is_empty(), "{}", said.stdout);
    }
}
