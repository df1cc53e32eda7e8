//! A task's hints: a numbered list in `hints.md`, in its folder.

use crate::describe::printable;
use crate::task::Task;
use crate::text::decoded;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::PathBuf;

pub fn path_of(task: &Task) -> PathBuf {
    task.dir.join("hints.md")
}

/// At least one, or else an error.
pub fn of(task: &Task) -> Result<Vec<String>> {
    let path = path_of(task);
    ensure!(path.exists(), "{} has no hints; they would be in {}", task.name, path.display());
    let file = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let hints = numbered_items(&printable(&decoded(file)));
    ensure!(
        !hints.is_empty(),
        "{} has no hint; start each on a new line, with `1.`, `2.` and so on",
        path.display()
    );
    Ok(hints)
}

/// Each goes on up to the next number in turn. Whatever comes before the first is a title.
fn numbered_items(text: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for line in text.lines() {
        match line.strip_prefix(&format!("{}. ", items.len() + 1)) {
            Some(start) => items.push(start.into()),
            None => items.last_mut().into_iter().for_each(|item| item.extend(["\n", line.trim()])),
        }
    }
    items.iter().map(|item| item.trim().into()).collect()
}

#[test]
fn a_hint_may_have_several_lines_and_numbers_of_its_own() {
    let text = "# Hints\n\n1. Try\n   it on\n7. Then\n\n2. Notice\n";
    assert_eq!(numbered_items(text), ["Try\nit on\n7. Then", "Notice"]);
}
