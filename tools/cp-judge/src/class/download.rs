//! The files in a class's folder.

use super::pupil::{Home, Kind};
use super::systems::SystemName;
use crate::process::executables::runs_by_itself;
use crate::program::languages::{Languages, extension};
use crate::suite::changes::real_path;
use crate::suite::names::parts_of;
use anyhow::{Context, Result};
use std::io;
use std::path::{Path, PathBuf};

const ARCHIVES: &str = "zip rar 7z tar gz tgz bz2 xz";
/// The extensions of the files that a pupil may paste a program into.
const DOCUMENTS: &str = "txt doc docx odt rtf pdf";
/// The extensions of languages that a class may use, and that are not built in.
const OTHER_LANGUAGES: &str = "bas cs d dart dpr f90 fs go hs ipynb jl kt kts lpr lua ml nim php pl \
                               pyw r rb sb3 scala sh swift ts vb zig";
/// How Moodle and Canvas end the name of an answer that was typed into a form.
const PASTED_TEXT: [&str; 2] = ["onlinetext.html", "_text.html"];
/// What Python puts in the folder of a virtual environment.
const VIRTUAL_ENVIRONMENT: &str = "pyvenv.cfg cachedir.tag bin etc include lib lib64 scripts share";

/// A file, or a folder in which no file was found.
pub struct Item {
    pub path: PathBuf,
    /// The end of `path`, from the class's folder on.
    pub inside: PathBuf,
    pub contents: Contents,
}

#[derive(PartialEq)]
pub enum Contents {
    File(Kind),
    EmptyFolder,
    /// With the cause.
    UnreadableFolder(String),
}

/// What a folder holds, sorted, without what systems and tools have left there.
pub fn entries_of(dir: &Path) -> Result<Vec<PathBuf>> {
    let read = || dir.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut entries =
        read().with_context(|| format!("cannot read the folder {}", dir.display()))?;
    entries.retain(|path| !is_ignored(path));
    entries.sort();
    Ok(entries)
}

pub fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_beside = |other: &str| path.with_file_name(other).exists();
    // A pupil may keep programs in the environment's own folder, so only Python's parts are ignored.
    let is_pythons = is_among(&name, VIRTUAL_ENVIRONMENT) && is_beside("pyvenv.cfg");
    let is_teams_drafts = name == "working files" && is_beside("Submitted files");
    let may_be_a_cache = path.is_dir() && !is_environment(path);
    is_pythons || is_teams_drafts || cp_workspace::is_clutter(path, may_be_a_cache)
}

fn is_environment(dir: &Path) -> bool {
    dir.join("pyvenv.cfg").exists()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// Everything in `entries`, at any depth, except the teacher's own files and folders.
pub fn items_in(entries: &[PathBuf], teachers: &[&Path], languages: &Languages) -> Vec<Item> {
    let teachers: Vec<_> = teachers.iter().map(|path| real_path(path)).collect();
    let name = |path: &Path| PathBuf::from(path.file_name().unwrap_or("class".as_ref()));
    let mut stack: Vec<_> = entries.iter().rev().map(|path| (path.clone(), name(path))).collect();
    let mut items = Vec::new();
    while let Some((path, inside)) = stack.pop() {
        if teachers.contains(&real_path(&path)) {
            continue;
        }
        // Below the top, a link to a folder is not followed, because it may form a loop.
        let is_folder = path.is_dir() && (!path.is_symlink() || inside.iter().count() == 1);
        let contents = match is_folder.then(|| entries_of(&path)) {
            None => Contents::File(kind_of(&path, languages)),
            Some(Err(error)) => Contents::UnreadableFolder(format!("{error:#}")),
            Some(Ok(entries)) if entries.is_empty() && !is_environment(&path) => {
                Contents::EmptyFolder
            }
            Some(Ok(entries)) => {
                stack.extend(entries.iter().rev().map(|it| (it.clone(), inside.join(name(it)))));
                continue;
            }
        };
        items.push(Item { path, inside, contents });
    }
    items
}

fn kind_of(path: &Path, languages: &Languages) -> Kind {
    let extension = extension(path);
    if !path.is_file() {
        Kind::NotAProgram
    } else if languages.of(path).is_some() || runs_by_itself(path) {
        Kind::Program
    } else if is_among(&extension, ARCHIVES) {
        Kind::Archive
    } else if is_among(&extension, OTHER_LANGUAGES) {
        Kind::OtherLanguage
    } else if PASTED_TEXT.iter().any(|end| path.to_string_lossy().ends_with(end)) {
        Kind::PastedText
    } else {
        Kind::NotAProgram
    }
}

impl Item {
    /// Whether it is a program, or may hold one.
    pub fn is_work(&self) -> bool {
        !matches!(self.contents, Contents::File(Kind::NotAProgram) | Contents::EmptyFolder)
    }

    pub fn is_document(&self) -> bool {
        is_among(&extension(&self.path), DOCUMENTS)
    }

    /// The names of its folders in the class, and then its own name without the extension.
    pub fn parts(&self) -> Vec<String> {
        if matches!(self.contents, Contents::File(_)) {
            return parts_of(&self.inside);
        }
        self.inside.iter().map(|part| part.to_string_lossy().into_owned()).collect()
    }

    /// Whether the part at `depth` is a folder.
    pub fn has_folder_at(&self, depth: usize) -> bool {
        !matches!(self.contents, Contents::File(_)) || depth + 1 < self.inside.iter().count()
    }

    /// The first part of its path that a school system has named, and that part's depth.
    pub fn system_name(&self) -> Option<(usize, SystemName<'_>)> {
        let mut parts = self.inside.iter().enumerate();
        parts.find_map(|(depth, part)| Some((depth, SystemName::parse(part.to_str()?)?)))
    }

    /// The whole path of the part at `depth`, and the rest of this item's path.
    pub fn split_at(&self, depth: usize) -> (PathBuf, PathBuf) {
        let rest: PathBuf = self.inside.iter().skip(depth + 1).collect();
        let start = self.path.ancestors().nth(rest.iter().count()).unwrap_or(&self.path);
        (start.into(), rest)
    }

    /// Its home, if the part at `depth` has the pupil's name.
    pub fn home_at(&self, depth: usize) -> Home {
        let (folder, name) = self.split_at(depth);
        if self.has_folder_at(depth) { Home::Folder { folder, name } } else { Home::Alone }
    }

    /// Its home, if the part at `depth` has this name from a school system.
    pub fn home_in_upload(&self, depth: usize, system: &SystemName) -> Home {
        let SystemName { pupil, number, attempt, own_name, .. } = system;
        // The pupil chose this name. One such as `..` must not lead out of the copy.
        let Some(own_name) = Path::new(own_name).file_name() else { return self.home_at(depth) };
        let (start, rest) = self.split_at(depth);
        let key = start.with_file_name(format!("{pupil}_{number}_{attempt}"));
        Home::Group { key, name: [own_name].into_iter().chain(&rest).collect() }
    }
}
