//! Java names a file after its public class, and starts a program by its class's name.

use anyhow::Result;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

/// Most call that class `Main`. For the others, javac says which file it wants.
pub fn wanted_name(errors: &str) -> Option<&OsStr> {
    let (_, rest) = errors.split_once("should be declared in a file named ")?;
    Path::new(rest.lines().next()?).file_name()
}

/// The class in `dir` to start: the one that is named like one of `files`, or else the only one.
pub fn main_class(dir: &Path, files: [&Path; 2]) -> Result<Option<String>> {
    // A class file holds the name and the type of each method as text, after its length. Since
    // Java 25, `main` need not have a parameter.
    let mut all = classes(dir, "")?;
    all.retain(|(_, code)| code.contains("\u{4}main"));
    let is_classic = |(_, code): &(String, String)| code.contains("([Ljava/lang/String;)V");
    if all.iter().any(is_classic) {
        all.retain(is_classic);
    }
    let named_like = |file: &Path| {
        all.iter().find(|(name, _)| name.rsplit('.').next().map(OsStr::new) == file.file_stem())
    };
    let only = all.first().filter(|_| all.len() == 1);
    Ok(files.into_iter().find_map(named_like).or(only).map(|(name, _)| name.clone()))
}

/// The full name and the code of each compiled class in `dir`. `package` is that folder's.
fn classes(dir: &Path, package: &str) -> Result<Vec<(String, String)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(dir)? {
        let path = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            found.extend(classes(&path, &format!("{name}."))?);
        } else {
            found.push((name, String::from_utf8_lossy(&fs::read(&path)?).into_owned()));
        }
    }
    Ok(found)
}
