//! Who is in a class's folder, and what each has handed in.

use super::marking::{Submission, entries_of};
use super::naming::{from_moodle, mention, pupil_and_task};
use crate::program::languages::without_txt;
use crate::program::submission::files_in;
use anyhow::{Result, ensure};
use cp_workspace::{Task, Workspace};
use std::path::{Path, PathBuf};

pub struct Pupil {
    pub name: String,
    /// Moodle's, which tells namesakes apart.
    number: Option<String>,
    pub(crate) files: Vec<HandedIn>,
    /// Why their folder could not be read.
    pub(crate) fault: Option<String>,
}

#[derive(Clone)]
pub struct HandedIn {
    pub(crate) submission: Submission,
    /// Its path in the pupil's folder, or a lone file's name.
    pub label: String,
    /// The part of that which may name a task.
    words: String,
}

impl HandedIn {
    pub(crate) fn in_folder(home: &Path, file: PathBuf) -> Self {
        let inside = file.strip_prefix(home).unwrap_or(&file);
        let words = inside.with_file_name(stem(inside)).to_string_lossy().into_owned();
        let label = inside.to_string_lossy().into_owned();
        Self { submission: Submission { file, home: Some(home.into()) }, label, words }
    }

    pub fn path(&self) -> &Path {
        &self.submission.file
    }

    pub(crate) fn is_named_for(&self, task: &Task) -> bool {
        mention(&self.words, &task.name).is_some()
    }
}

/// Sorted by name. `not_pupils` are the teacher's own files and folders, wherever they are.
pub fn pupils_in(
    class: &Path,
    workspace: &Workspace,
    tasks: &[Task],
    not_pupils: &[&Path],
) -> Result<Vec<Pupil>> {
    let not_pupils: Vec<_> = not_pupils.iter().flat_map(|path| path.canonicalize()).collect();
    let mut entries = entries_of(class)?;
    entries.retain(|path| !path.canonicalize().is_ok_and(|real| not_pupils.contains(&real)));
    ensure!(!entries.is_empty(), "there is no pupil's file or folder in {}", class.display());
    // Folders go first, so that a lone file can join one.
    entries.sort_by_key(|path| !path.is_dir());

    let homework: Vec<_> = tasks.iter().map(|task| &*task.name).collect();
    let mut pupils: Vec<Pupil> = Vec::new();
    for path in entries {
        let whole_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let stem = if path.is_dir() { whole_name.clone() } else { stem(&path) };
        let (name, number, words) = match from_moodle(&stem) {
            Some((name, number, rest)) => (name, Some(number.to_owned()), rest),
            None if path.is_dir() => (&*stem, None, ""),
            None => {
                let (name, words) = pupil_and_task(&stem, [&homework, &workspace.task_names()]);
                (name, None, words)
            }
        };
        let is_same = |pupil: &Pupil| {
            let may_join = number.is_some() || !path.is_dir();
            may_join && pupil.number == number && pupil.name.to_lowercase() == name.to_lowercase()
        };
        let at = pupils.iter().position(is_same).unwrap_or_else(|| {
            pupils.push(Pupil { name: name.into(), number, files: Vec::new(), fault: None });
            pupils.len() - 1
        });
        let pupil = &mut pupils[at];
        match path.is_dir().then(|| files_in(&path)) {
            Some(Ok(files)) => {
                pupil.files.extend(files.into_iter().map(|file| HandedIn::in_folder(&path, file)))
            }
            Some(Err(error)) => pupil.fault = Some(format!("{error:#}")),
            None => {
                let submission = Submission { file: path, home: None };
                pupil.files.push(HandedIn { submission, label: whole_name, words: words.into() });
            }
        }
    }
    pupils.sort_by_cached_key(|pupil| (pupil.name.to_lowercase(), pupil.number.clone()));
    tell_namesakes_apart(&mut pupils);
    Ok(pupils)
}

fn tell_namesakes_apart(sorted: &mut [Pupil]) {
    let groups = sorted.chunk_by_mut(|a, b| a.name.to_lowercase() == b.name.to_lowercase());
    for pupil in groups.filter(|group| group.len() > 1).flatten() {
        pupil.name.extend(pupil.number.as_ref().map(|number| format!(" ({number})")));
    }
}

fn stem(file: &Path) -> String {
    without_txt(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
