//! Test cases on disk: `NAME.in`, beside `NAME.out` or `NAME.ans`.

use anyhow::{Context, Result, anyhow};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input_path: PathBuf,
}

impl Case {
    /// The cases in `dir`, with 2 before 10. A missing folder has none.
    pub fn all_in(dir: &Path) -> Result<Vec<Self>> {
        let entries = match fs::read_dir(dir) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read {}", dir.display()))?,
        };
        let mut cases = Vec::new();
        for entry in entries {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "in") && path.is_file() {
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                cases.push(Self { name, input_path: path });
            }
        }
        cases.sort_by_cached_key(|case| {
            let stem = case.name.trim_end_matches(|c: char| c.is_ascii_digit());
            (stem.to_owned(), case.name.len(), case.name.clone())
        });
        Ok(cases)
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

    /// The expected output as UTF-8, though a Windows editor or shell may have saved it otherwise.
    pub fn expected(&self) -> Result<Vec<u8>> {
        let paths = ["out", "ans"].map(|extension| self.input_path.with_extension(extension));
        let path = paths.iter().find(|path| path.is_file());
        let missing = || anyhow!("{} has no .out or .ans beside it", self.input_path.display());
        let bytes = read(path.ok_or_else(missing)?)?;
        let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let units: Vec<_> = bytes.chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
            String::from_utf16_lossy(&units).into_bytes()
        };
        Ok(match &bytes[..] {
            [0xEF, 0xBB, 0xBF, rest @ ..] => rest.to_vec(),
            [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
            _ => bytes,
        })
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
