//! The files in a class's folder, and the names that Moodle gives them.

use crate::program::languages::without_txt;
use crate::program::submission::is_clutter;
use crate::suite::changes::real_path;
use crate::suite::names::parts_of;
use anyhow::{Context, Result};
use std::io;
use std::path::{Path, PathBuf};

/// A file, or a folder that gives none.
pub struct Item {
    pub path: PathBuf,
    /// The last parts of `path`: those that are inside the class.
    pub inside: PathBuf,
    pub contents: Contents,
}

#[derive(PartialEq)]
pub enum Contents {
    File,
    EmptyFolder,
    /// With the cause.
    UnreadableFolder(String),
}

/// `Ana Horvat_123_assignsubmission_file_rest`, at some depth in a path.
pub struct MoodleName {
    pub depth: usize,
    pub pupil: String,
    pub number: String,
    /// The file's own name, in a download without folders.
    pub rest: String,
}

/// What a folder holds, but for clutter, sorted.
pub fn entries_of(dir: &Path) -> Result<Vec<PathBuf>> {
    let read = || dir.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut entries =
        read().with_context(|| format!("cannot read the folder {}", dir.display()))?;
    entries.retain(|path| !is_clutter(path));
    entries.sort();
    Ok(entries)
}

/// All that is in `entries`, at any depth, but for the `teachers` own files and folders.
pub fn items_in(entries: &[PathBuf], teachers: &[&Path]) -> Vec<Item> {
    let teachers: Vec<_> = teachers.iter().map(|path| real_path(path)).collect();
    let mut items = Vec::new();
    for entry in entries {
        let name = entry.file_name().unwrap_or("class".as_ref());
        collect(entry, name.as_ref(), &teachers, &mut items);
    }
    items
}

fn collect(path: &Path, inside: &Path, teachers: &[PathBuf], items: &mut Vec<Item>) {
    // Below the top, a link to a folder may lead round in a circle.
    let is_deep_link = path.is_symlink() && !path.is_file() && inside.iter().count() > 1;
    if is_deep_link || teachers.contains(&real_path(path)) {
        return;
    }
    let contents = match path.is_dir().then(|| entries_of(path)) {
        None => Contents::File,
        Some(Err(error)) => Contents::UnreadableFolder(format!("{error:#}")),
        Some(Ok(entries)) if entries.is_empty() => Contents::EmptyFolder,
        Some(Ok(entries)) => {
            for entry in entries {
                collect(
                    &entry,
                    &inside.join(entry.file_name().unwrap_or_default()),
                    teachers,
                    items,
                );
            }
            return;
        }
    };
    items.push(Item { path: path.into(), inside: inside.into(), contents });
}

impl Item {
    /// The names of its folders in the class, and then its own, without a file's ending.
    pub fn parts(&self) -> Vec<String> {
        if self.contents == Contents::File {
            return parts_of(&self.inside);
        }
        self.inside.iter().map(|part| part.to_string_lossy().into_owned()).collect()
    }

    /// Whether the part at `depth` is a folder.
    pub fn has_folder_at(&self, depth: usize) -> bool {
        self.contents != Contents::File || depth + 1 < self.inside.iter().count()
    }

    /// The whole path of the folder at `depth`, and this item's path in it.
    pub fn split_at(&self, depth: usize) -> (PathBuf, PathBuf) {
        let name: PathBuf = self.inside.iter().skip(depth + 1).collect();
        let folder = self.path.ancestors().nth(name.iter().count()).unwrap_or(&self.path);
        (folder.into(), name)
    }

    /// In lower case. Notepad's `x.py.txt` has `py`.
    pub fn ending(&self) -> String {
        without_txt(&self.path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn moodle_name(&self) -> Option<MoodleName> {
        self.inside.iter().enumerate().find_map(|(depth, part)| {
            let (start, kind_and_rest) = part.to_str()?.split_once("_assignsubmission_")?;
            let (pupil, number) = start.rsplit_once('_')?;
            let rest = kind_and_rest.split_once('_').map_or("", |(_, rest)| rest);
            Some(MoodleName {
                depth,
                pupil: pupil.into(),
                number: number.into(),
                rest: rest.into(),
            })
        })
    }
}
