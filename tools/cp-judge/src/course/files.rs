//! The files in a pupil's folder, and the task that each stands for.

use crate::program::crates;
use crate::program::languages::{extension, without_txt};
use crate::program::submission::{Words, files_in};
use crate::suite::names::{parts_of, shortest_name, spells, task_of_path, words};
use anyhow::{Context, Result, ensure};
use cp_workspace::{Task, Workspace, write};
use std::cell::LazyCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// If a file's name could mean more tasks than this, we suggest none of them.
const MOST_SUGGESTIONS: usize = 3;

/// The name that `learn` suggests for a bundle. A file of this name is not an attempt.
pub const BUNDLE_NAME: &str = "submit.rs";

#[derive(Clone)]
pub struct PupilsFile {
    pub path: PathBuf,
    /// Its path in the pupil's folder.
    pub name: PathBuf,
    /// The index of the task that it stands for.
    pub(super) task: Option<usize>,
    pub(super) saved: SystemTime,
}

/// A source file that stands for no task.
pub struct UnnamedFile {
    pub name: PathBuf,
    /// Names that would stand for the tasks that it may be meant for.
    pub suggestions: Vec<PathBuf>,
}

/// Creates the pupil's folder, if it is missing.
pub fn create_folder(workspace: &Workspace, dir: &Path) -> Result<()> {
    ensure!(!dir.is_file(), "{} is a file; name the folder that it is in", dir.display());
    let create = || {
        ensure!(
            dir.exists() || !workspace.would_be_source(&write::real_path(dir)?.join("a.py"))?,
            "Cargo would take it for a part of a crate; choose a folder at the top of the workspace"
        );
        Ok(fs::create_dir_all(dir)?)
    };
    create().with_context(|| format!("cannot create the folder {}", dir.display()))
}

impl PupilsFile {
    pub(super) fn all_in(dir: &Path, tasks: &[Task]) -> Result<Vec<Self>> {
        let mut files = Vec::new();
        for path in files_in(dir)? {
            let name = path.strip_prefix(dir)?.to_owned();
            let words: Vec<_> = parts_of(&name).iter().map(|part| words(part)).collect();
            let saved =
                path.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
            files.push(Self { task: task_of_path(&words, tasks), path, name, saved });
        }
        Ok(files)
    }

    /// Whether it is Rust that may use a crate or another file, which a judge will not have.
    pub fn needs_bundling(&self) -> bool {
        const OTHER_FILES: [&str; 4] = ["mod", "include", "include_str", "include_bytes"];
        let is_rust = extension(&self.path) == "rs";
        let words = Words::of(&self.path);
        is_rust && crates::NAMES.iter().chain(&OTHER_FILES).any(|word| words.has(word))
    }
}

/// The `sources` that stand for no task, and that no other source names as an import does.
pub(super) fn unnamed(sources: &[&PupilsFile], tasks: &[Task], dir: &Path) -> Vec<UnnamedFile> {
    let contents =
        LazyCell::new(|| Vec::from_iter(sources.iter().map(|it| (&it.path, Words::of(&it.path)))));
    let mut unnamed = Vec::new();
    for file in
        sources.iter().filter(|file| file.task.is_none() && !file.name.ends_with(BUNDLE_NAME))
    {
        let mut others = contents.iter().filter(|(path, _)| **path != file.path);
        if !others.any(|(_, words)| words.names(&file.path)) {
            let suggestions = suggestions(&file.name, tasks, dir);
            unnamed.push(UnnamedFile { name: file.name.clone(), suggestions });
        }
    }
    unnamed
}

/// A task may be meant if a word of the file's name, without its digits, is the task's letter or a
/// word of its name. No suggestion is the name of a file that is there.
fn suggestions(file: &Path, tasks: &[Task], dir: &Path) -> Vec<PathBuf> {
    let name = without_txt(file);
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let clues = words(&stem.replace(char::is_numeric, " "));
    let may_be_meant = |&at: &usize| {
        let (name, its_words) = (&tasks[at].name, words(&tasks[at].name));
        spells(&clues, name) || clues.iter().any(|clue| its_words.contains(clue))
    };
    let free_name = |at| {
        let short = shortest_name(tasks, at);
        let stems = [short.into()].into_iter().chain((2..).map(|n| format!("{short}-{n}")));
        let mut names = stems
            .map(|stem| PathBuf::from(stem).with_extension(name.extension().unwrap_or_default()));
        names.find(|name| !dir.join(name).exists())
    };
    let meant: Vec<_> = (0..tasks.len()).filter(may_be_meant).collect();
    if meant.len() > MOST_SUGGESTIONS {
        return Vec::new();
    }
    meant.into_iter().filter_map(free_name).collect()
}
