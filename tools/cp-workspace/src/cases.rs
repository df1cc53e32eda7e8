//! Test cases on disk: `NAME.in`, beside `NAME.out` or `NAME.ans`, in any letter case.

use crate::first_difference;
use anyhow::{Context, Result};
use encoding_rs::Encoding;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input_path: PathBuf,
}

/// What a folder and its subfolders hold.
#[derive(Default)]
pub struct Cases {
    /// With 2 before 10.
    pub cases: Vec<Case>,
    /// About files that look as if they were meant to be judged, and will not be.
    pub warnings: Vec<String>,
}

impl Cases {
    /// Passes over hidden files, and the folders of `dir` named in `skipped`. A missing `dir` has none.
    pub fn find(dir: &Path, skipped: &[&str]) -> Self {
        let mut found = Self::default();
        if dir.symlink_metadata().is_err() {
            return found;
        }
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !(name.starts_with('.') || entry.depth() == 1 && skipped.contains(&&*name))
        };
        let walk = WalkDir::new(dir).min_depth(1).follow_links(true).sort_by_file_name();
        let mut others = Vec::new();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            match entry {
                Err(error) => found.warnings.push(format!("not judged: {error}")),
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry)
                    if entry.path().extension().is_some_and(|e| e.eq_ignore_ascii_case("in")) =>
                {
                    let name = entry.path().strip_prefix(dir).unwrap_or(dir).with_extension("");
                    let name = name.to_string_lossy().into_owned();
                    found.cases.push(Case { name, input_path: entry.into_path() });
                }
                Ok(entry) => others.push(entry.into_path()),
            }
        }
        found.cases.sort_by_cached_key(|case| {
            let stem = case.name.trim_end_matches(|c: char| c.is_ascii_digit());
            (stem.to_owned(), case.name.len(), case.name.clone())
        });
        found.warn_about(&others);
        found
    }

    fn warn_about(&mut self, others: &[PathBuf]) {
        let inputs: BTreeSet<_> =
            self.cases.iter().map(|c| c.input_path.with_extension("")).collect();
        for path in others {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let mut words = name.split(|c: char| !c.is_alphabetic());
            let is_answer = name.ends_with(".out") || name.ends_with(".ans");
            if is_answer && inputs.contains(&path.with_extension("")) {
                let used = answer_beside(path).unwrap_or(path.clone());
                let differ = |(a, b): (Vec<u8>, Vec<u8>)| first_difference(&a, &b, None).is_some();
                if used != *path && read(&used).ok().zip(read(path).ok()).is_some_and(differ) {
                    let (path, used) = (path.display(), used.display());
                    self.warnings
                        .push(format!("{path} differs from {used}, which is the one used"));
                }
            } else if words.any(|word| ["in", "out", "ans", "input", "output"].contains(&word)) {
                let fault = if is_answer {
                    "has no .in beside it"
                } else {
                    "is not named NAME.in, .out or .ans"
                };
                self.warnings.push(format!("not judged: {} {fault}", path.display()));
            }
        }
    }
}

impl Case {
    /// The cases that [`Cases::find`] finds.
    pub fn all_in(dir: &Path) -> Result<Vec<Self>> {
        if dir.exists() {
            fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))?;
        }
        Ok(Cases::find(dir, &[]).cases)
    }

    /// Writes a case into `dir` as `PREFIX-N`, for the first `N` that overwrites nothing.
    pub fn save(dir: &Path, prefix: &str, input: &[u8], expected: &[u8]) -> Result<Self> {
        let failure = || format!("cannot save a case in {}", dir.display());
        fs::create_dir_all(dir).with_context(failure)?;
        let path = |name: &str, extension: &str| dir.join(format!("{name}.{extension}"));
        let is_free = |name: &String| {
            ["in", "out", "ans"].iter().all(|e| path(name, e).symlink_metadata().is_err())
        };
        let name = (1..).map(|n| format!("{prefix}-{n}")).find(is_free).with_context(failure)?;
        for (extension, bytes) in [("out", expected), ("in", input)] {
            let file = File::create_new(path(&name, extension));
            file.and_then(|mut file| file.write_all(bytes)).with_context(failure)?;
        }
        Ok(Self { input_path: path(&name, "in"), name })
    }

    pub fn input(&self) -> Result<Vec<u8>> {
        read(&self.input_path)
    }

    pub fn has_answer(&self) -> bool {
        answer_beside(&self.input_path).is_some()
    }

    pub fn expected(&self) -> Result<Vec<u8>> {
        let missing = || format!("{} has no .out or .ans beside it", self.input_path.display());
        read(&answer_beside(&self.input_path).with_context(missing)?)
    }
}

fn answer_beside(path: &Path) -> Option<PathBuf> {
    let spellings = |word: &'static str| {
        let letter = |(i, c): (usize, char), capitals: u8| {
            if capitals >> i & 1 == 1 { c.to_ascii_uppercase() } else { c }
        };
        (0..8).map(move |capitals| {
            word.char_indices().map(|c| letter(c, capitals)).collect::<String>()
        })
    };
    let paths = ["out", "ans"].into_iter().flat_map(spellings).map(|e| path.with_extension(e));
    paths.into_iter().find(|path| path.is_file())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map(decoded).with_context(|| format!("cannot read {}", path.display()))
}

/// UTF-8 for a file that has a byte-order mark, as Windows tools write. Other bytes stay as they are.
pub fn decoded(bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into(),
        None => bytes,
    }
}
