//! A pupil's program, copied so that it can neither change nor be changed by anything else.

use super::languages::{Languages, without_txt};
use anyhow::{Context, Result, anyhow, ensure};
use cp_workspace::text::decoded;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A larger file, such as a video, is left out of the copy.
const MOST_BYTES_IN_A_FILE: u64 = 1 << 20;
const MOST_BYTES: u64 = 16 << 20;
const MOST_FILES: usize = 500;

#[derive(Clone)]
pub struct Submission {
    pub file: PathBuf,
    /// The pupil's folder, whose other files it is built with. A lone file has none.
    pub home: Option<PathBuf>,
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

    /// Whether a program can start in it.
    pub fn has_main(&self) -> bool {
        self.0.contains("main")
    }
}

impl Submission {
    /// Copies it into `dir`, sources as UTF-8. Returns its own copy, and then all the others.
    pub fn copy_into(&self, dir: &Path, languages: &Languages) -> Result<(PathBuf, Vec<PathBuf>)> {
        let copy = |file: &Path, mut to: PathBuf| {
            fs::create_dir_all(to.with_file_name(""))?;
            match languages.of(file) {
                Some(language) => {
                    // `x.py.txt` must not take the place of an `x.py` beside it.
                    if file == self.file || !file.with_file_name(without_txt(file)).exists() {
                        to = to.with_file_name(without_txt(&to));
                    }
                    fs::write(&to, language.text_of(fs::read(file)?))?;
                }
                None => drop(fs::copy(file, &to)?),
            }
            std::io::Result::Ok(to)
        };
        let copy = |file: &Path, to| {
            copy(file, to).with_context(|| format!("cannot copy {}", file.display()))
        };
        let Some(home) = &self.home else {
            // A `random.py` would otherwise hide Python's own.
            let ending = without_txt(&self.file).extension().unwrap_or_default();
            return Ok((copy(&self.file, dir.join("program").with_extension(ending))?, Vec::new()));
        };
        let size = |file: &PathBuf| file.metadata().map_or(0, |it| it.len());
        let mut others = files_in(home)?;
        others.retain(|file| *file != self.file && size(file) <= MOST_BYTES_IN_A_FILE);
        ensure!(
            others.len() <= MOST_FILES && others.iter().map(size).sum::<u64>() <= MOST_BYTES,
            "{} has over {MOST_FILES} files or {} MiB to copy; remove what is not the program",
            home.display(),
            MOST_BYTES >> 20
        );
        let in_place = |file: &PathBuf| copy(file, dir.join(file.strip_prefix(home)?));
        let others = others.iter().map(in_place).collect::<Result<_>>()?;
        Ok((in_place(&self.file)?, others))
    }
}
