//! What `--cases DIR` means, for every command.
//!
//! A task's cases are in the folder in DIR that is named for the task. If there is no such folder,
//! and the command has only one task, its cases are all those in DIR outside other tasks' folders.

use super::names::{spells, task_among, words};
use anyhow::{Result, bail, ensure};
use cp_workspace::{Cases, Task, Workspace};
use std::path::{Path, PathBuf};

/// The cases of `task`, one of the `chosen` tasks, and the folder that they are in.
pub fn cases_in(
    workspace: &Workspace,
    dir: &Path,
    task: &Task,
    chosen: &[Task],
) -> Result<(PathBuf, Cases)> {
    ensure!(dir.exists(), "found no case, as there is no folder {}", dir.display());
    let entries = dir.read_dir().into_iter().flatten().flatten().filter(|it| it.path().is_dir());
    let mut folders: Vec<_> = entries.flat_map(|entry| entry.file_name().into_string()).collect();
    folders.sort();
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for folder in &folders {
        match owner(workspace, folder, chosen) {
            Some(owner) if owner == task.name => own.push(dir.join(folder)),
            Some(_) => others.push(folder.as_str()),
            None => {}
        }
    }
    match &own[..] {
        [folder] => return Ok((folder.clone(), Cases::find(folder, &[]))),
        [one, another, ..] => {
            bail!(
                "{} and {} are both named for this task; keep one",
                one.display(),
                another.display()
            )
        }
        [] if chosen.len() > 1 => return Ok((dir.join(&task.name), Cases::default())),
        [] => {}
    }
    if let Some(letter) = others.iter().find(|folder| folder.len() == 1) {
        bail!(
            "{} may be another task's cases, or a group of this one's; put this task's cases in {}",
            dir.join(letter).display(),
            dir.join(&task.name).display()
        );
    }
    Ok((dir.into(), Cases::find(dir, &others)))
}

/// The task that a folder is named for: by its name, its letter, or its first words, as `uz-c` is
/// for `uz-c-largest-number`. One first word, such as `max`, is more likely a group of cases.
fn owner<'a>(workspace: &'a Workspace, folder: &str, chosen: &'a [Task]) -> Option<&'a str> {
    let start = folder.to_lowercase() + "-";
    if let Ok(task) = workspace.resolve(folder)
        && (task == folder || folder.contains('-') && task.starts_with(&start))
    {
        return Some(task);
    }
    let words = words(folder);
    let among_chosen = task_among(&words, chosen).map(|at| &*chosen[at].name);
    let is_chosen = |name: &&str| chosen.iter().any(|task| task.name == *name);
    let others = workspace.task_names().into_iter().filter(|name| !is_chosen(name));
    among_chosen.into_iter().chain(others).find(|task| spells(&words, task))
}
