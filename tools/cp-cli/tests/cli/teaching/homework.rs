//! A homework of two tasks that are like L and T, for pupils who write shell scripts.

use crate::support::{AMPLE, Project, Said};
use serde_json::{Value, json};

pub const L: &str = "read a b; echo $((a * b - 1))";
pub const T: &str =
    "read a b; p=1; while [ $b -gt 0 ]; do p=$((p * a % 10)); b=$((b - 1)); done; echo $p";
/// Each of these two passes its task's sample, and three of the four other cases.
pub const L_SLIP: &str = "read a b; [ $a = 1 ] && echo 0 || echo $((a * b - 1))";
pub const T_SLIP: &str = "read a b; p=$((b > 0)); \
    while [ $b -gt 0 ]; do p=$((p * a % 10)); b=$((b - 1)); done; echo $p";

/// Each task has one sample, and four other cases in `few`.
pub fn homework() -> Project {
    let project = Project::scratch();
    project.add_shell_language();
    for (task, input, answer) in [("uz-l-paper", "3 1", "2"), ("uz-t-last-digit", "2 3", "8")] {
        project.add_task(task, "fn main() {}");
        project.add_sample(task, input, answer);
    }
    project.copy("tools/cp-cli/tests/programs/marking/few", "few");
    project
}

pub fn hand_in(project: &Project, files: &[(&str, &str)]) {
    for (name, text) in files {
        project.write(format!("class/{name}"), text);
    }
}

/// Like `hand_in`, in place of all earlier files.
pub fn new_class(project: &Project, files: &[(&str, &str)]) {
    let _ = std::fs::remove_dir_all(project.root.join("class"));
    hand_in(project, files);
}

pub fn grade(project: &Project, flags: &str) -> Said {
    project.cp_at_the_top(&format!("grade class --tasks L,T --cases few {AMPLE} {flags}"))
}

pub fn with_list(project: &Project, list: impl AsRef<[u8]>) -> Said {
    project.write("list.txt", list);
    grade(project, "--json --pupils list.txt")
}

/// Each pupil's name and total.
#[track_caller]
pub fn totals(said: &Said) -> Value {
    said.exits(0).json().iter().map(|row| json!([row["pupil"], row["total"]])).collect()
}

/// Each pupil's points for each task.
#[track_caller]
pub fn points(said: &Said) -> Value {
    let row = |row: &Value| {
        let tasks = row["tasks"].as_object().unwrap().values();
        Value::from_iter(tasks.map(|task| task["points"].clone()))
    };
    said.exits(0).json().iter().map(row).collect()
}
