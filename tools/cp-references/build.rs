//! Registers every file in `tests/references/`, so that there is no list to keep.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // The whole path, so that a copy of the workspace runs this again and finds its own files.
    let dir = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../tests/references");
    println!("cargo::rerun-if-changed={}", dir.display());
    let mut paths = Vec::new();
    for entry in fs::read_dir(dir)? {
        paths.push(entry?.path());
    }
    paths.sort();

    let (mut modules, mut entries) = (String::new(), String::new());
    for path in paths {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        // Editors leave hidden files and backups about.
        let is_name = |name: &&str| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        let Some(name) = file_name.strip_suffix(".rs").filter(is_name) else { continue };
        let module = name.replace('-', "_");
        modules += &format!("#[path = {path:?}] pub mod r#{module};\n");
        // The inner glob hides the outer one's functions, if the file has them.
        entries += &format!(
            "{{ use crate::optional::*; {{ use r#{module}::*; crate::Reference {{ module: {module:?}, \
             inputs: || inputs().boxed(), answer, workloads, benchmarks, corners, known_answers }} }} }},\n"
        );
    }
    let list = format!(
        "{modules}#[allow(unused_imports)] pub(crate) const ALL: &[crate::Reference] = &[{entries}];"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("references.rs"), list)?)
}
