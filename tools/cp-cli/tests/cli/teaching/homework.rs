//! A homework of two tasks that are like L and T, for pupils who write shell scripts.

use crate::support::{AMPLE, Project, Said};

pub const L: &str = "read a b; echo $((a * b - 1))";
pub const T: &str =
    "read a b; p=1; while [ $b -gt 0 ]; do p=$((p * a % 10)); b=$((b - 1)); done; echo $p";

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

pub fn grade(project: &Project, flags: &str) -> Said {
    project.cp_at_the_top(&format!("grade class --tasks L,T --cases few {AMPLE} {flags}"))
}
