//! Judges a case of a task with a checker or an interactor. Only such a task needs `cargo cp`
//! built.

use cp_workspace::cargo::cargo;
use cp_workspace::samples::MEMORY_FACTOR;
use cp_workspace::{Case, Task};
use std::error::Error;

pub fn judge(task: &Task, case: &Case) -> Result<(), Box<dyn Error>> {
    let memory_mb = MEMORY_FACTOR * u64::from(task.table.memory_limit_mb);
    let output = cargo(&task.dir)
        .args(["--quiet", "cp", "test", &task.name, "--debug", "--time-limit=6000"])
        .arg(format!("--memory-limit={memory_mb}"))
        .arg("--cases")
        .arg(&case.input_path)
        .output()?;
    if output.status.success() {
        return Ok(());
    }
    let said = [output.stdout, output.stderr].concat();
    Err(String::from_utf8_lossy(&said).into())
}
