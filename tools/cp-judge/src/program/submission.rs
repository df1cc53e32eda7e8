//! A pupil's program, copied so that it can neither change nor be changed by anything else.

use super::folder::scratch_dir;
use super::languages::{Language, Languages, without_txt};
use anyhow::{Context, Result, anyhow, ensure};
use cp_workspace::text::decoded;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};
use tempfile::TempDir;
use walkdir::WalkDir;

/// A larger file that is no source, such as a video, is left out of the copy.
const MOST_BYTES_IN_A_FILE: u64 = 1 << 20;
const MOST_BYTES: u64 = 16 << 20;
const MOST_FILES: usize = 500;

/// A private copy of files that are built together. Their programs share it.
pub struct SharedCopy {
    pub dir: Arc<TempDir>,
    /// Each file, and its copy.
    pub files: BTreeMap<PathBuf, PathBuf>,
}

pub fn is_clutter(path: &Path) -> bool {
    cp_workspace::is_clutter(path, path.is_dir())
}

/// The files at any depth in `dir` that are not clutter, sorted.
pub fn files_in(dir: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(dir).min_depth(1).sort_by_file_name().into_iter();
    let entries: Result<Vec<_>, _> = walk.filter_entry(|entry| !is_clutter(entry.path())).collect();
    let entries = entries.map_err(|error| anyhow!("cannot read the folder: {error}"))?;
    Ok(entries.into_iter().map(|entry| entry.into_path()).filter(|path| path.is_file()).collect())
}

/// The words in a source file.
pub struct Words(HashSet<String>);

impl Words {
    /// A file that is too large to be a source has none.
    pub fn of(file: &Path) -> Self {
        let is_small = file.metadata().is_ok_and(|it| it.len() <= MOST_BYTES_IN_A_FILE / 4);
        let text = is_small.then(|| fs::read(file).ok()).flatten().map(decoded).unwrap_or_default();
        let is_in_a_word = |c: char| c.is_alphanumeric() || c == '_';
        Self(String::from_utf8_lossy(&text).split(|c| !is_in_a_word(c)).map(String::from).collect())
    }

    /// Whether it has that file's name, as an import does. A name of one letter is more likely a
    /// variable.
    pub fn names(&self, file: &Path) -> bool {
        let stem = without_txt(file).file_stem().unwrap_or_default().to_string_lossy();
        stem.chars().count() > 1 && self.0.contains(&*stem)
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    /// Whether a program can start in it.
    pub fn has_main(&self) -> bool {
        self.has("main")
    }
}

impl SharedCopy {
    /// Each of `files` is a path, and the name that its copy gets. Sources become UTF-8.
    pub fn of(files: &[(&Path, &Path)], languages: &Languages) -> Result<Self> {
        let size = |file: &Path| file.metadata().map_or(0, |it| it.len());
        let is_wanted = |file: &Path| {
            files.len() == 1 || languages.of(file).is_some() || size(file) <= MOST_BYTES_IN_A_FILE
        };
        let wanted: Vec<_> = files.iter().filter(|(file, _)| is_wanted(file)).collect();
        let bytes: u64 = wanted.iter().map(|(file, _)| size(file)).sum();
        ensure!(
            files.len() == 1 || wanted.len() <= MOST_FILES && bytes <= MOST_BYTES,
            "its folder has over {MOST_FILES} files or {} MiB to copy; remove what is not the program",
            MOST_BYTES >> 20
        );
        let mut copy = Self { dir: scratch_dir()?.into(), files: BTreeMap::new() };
        for &(file, name) in wanted {
            let (language, plain_name) =
                (languages.of(file), name.with_file_name(without_txt(name)));
            // `x.py.txt` must not take the place of an `x.py` beside it.
            let is_renamed =
                language.is_some() && files.iter().all(|(_, other)| *other != plain_name);
            let path = copy.dir.path().join(if is_renamed { &plain_name } else { name });
            write_copy(file, &path, language)
                .with_context(|| format!("cannot copy {}", file.display()))?;
            copy.files.insert(file.into(), path);
        }
        Ok(copy)
    }
}

fn write_copy(file: &Path, to: &Path, language: Option<&Language>) -> io::Result<()> {
    fs::create_dir_all(to.with_file_name(""))?;
    match language {
        Some(language) => fs::write(to, language.text_of(fs::read(file)?)),
        None => fs::copy(file, to).map(drop),
    }
}
