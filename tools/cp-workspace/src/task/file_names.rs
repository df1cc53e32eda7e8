//! The files that a program may use in place of stdin and stdout, as on many olympiads' judges.

use super::table::TaskTable;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub struct FileNames {
    input: String,
    output: String,
}

impl FileNames {
    pub fn of(table: &TaskTable) -> Self {
        Self {
            input: table.input_file.clone().unwrap_or("input.txt".into()),
            output: table.output_file.clone().unwrap_or("output.txt".into()),
        }
    }

    /// Puts `input` in an empty `dir`, under its name in either letter case. Returns its path.
    pub fn put_input(&self, dir: &Path, input: &[u8]) -> io::Result<PathBuf> {
        let path = dir.join(&self.input);
        fs::write(&path, input)?;
        for other in [self.input.to_lowercase(), self.input.to_uppercase()] {
            let other = dir.join(other);
            if !other.exists() {
                fs::hard_link(&path, &other).or_else(|_| fs::write(&other, input))?;
            }
        }
        Ok(path)
    }

    /// What a program that printed only blanks wrote in `dir` instead, up to `most_bytes`.
    pub fn take_output(&self, dir: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let mut output = Vec::new();
        for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
            let is_ours = entry.file_name().eq_ignore_ascii_case(&self.output);
            if is_ours && output.is_empty() && entry.file_type()?.is_file() {
                File::open(entry.path())?.take(most_bytes as u64).read_to_end(&mut output)?;
            }
        }
        Ok(output)
    }
}
