//! Registers every file in `references/`, so that there is no list to keep.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=references");
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("references"))? {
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
        entries += &format!(
            "crate::Reference {{ module: {module:?}, inputs: || r#{module}::inputs().boxed(), \
             answer: r#{module}::answer, workloads: r#{module}::workloads }},\n"
        );
    }
    let list = format!("{modules}pub(crate) const ALL: &[crate::Reference] = &[{entries}];");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("references.rs"), list)?)
}
