//! `cargo cp learn` and `cargo cp hint`

use crate::support::{Project, has};
use cp_workspace::Workspace;
use serde_json::json;

#[test]
fn a_pupil_is_led_from_task_to_task() {
    let project = Project::ours();
    let dir = project.temp_path("mine");
    let learn = || project.cp(&["learn", &dir]);
    learn().exits(0).prints("0 of ").prints("To begin").prints("mine/b.py").prints("# B. House");
    if !has("python3") {
        return;
    }
    project.write(format!("{dir}/zad1.py"), "");
    project.write(format!("{dir}/L.py"), "a, b = map(int, input().split())\nprint(a * b - 1)");
    learn().exits(0).prints("1 of ").prints("L.py is solved. Next").prints("zad1.py is not judged");

    let trusts_the_order = "n, k = map(int, input().split())\nall = list(map(int, input().split()))\n\
                            print(sum(it >= max(all[k - 1], 1) for it in all))";
    project.write(format!("{dir}/f.py"), trusts_the_order);
    learn().exits(0).prints("f.py: WA (a wrong answer) on ").prints("cargo cp hint uz-f");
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
    let said = project.cp(&["learn", "../mine"]);
    said.exits(0).prints("0 of 1 solved").prints("TLE").prints("the input has 3 bytes");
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
    project.cp(&["hint", "L"]).exits(0).prints("Hint 1 of 3").prints("hint uz-l-paper 2");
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
