//! Names that are safe as a crate, a program and a folder, on every system.

use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;

const MAX_LENGTH: usize = 48;

/// Taken by Rust, by Cargo's folders, or by Windows devices.
const RESERVED: &str = "std core alloc test proc-macro self crate super build deps examples \
                        incremental con prn aux nul";

pub fn check_spelling(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_allowed),
        "{name:?} cannot name a task: use a-z, 0-9, - and _, and start with a letter"
    );
    Ok(())
}

pub fn check(root: &Path, name: &str) -> Result<()> {
    check_spelling(name)?;
    ensure!(name.len() <= 64, "{name:?} is longer than 64 characters");
    let is_port =
        name.len() == 4 && matches!(name.trim_end_matches(char::is_numeric), "com" | "lpt");
    let is_reserved = is_port || RESERVED.split(' ').any(|reserved| is_same(reserved, name));
    ensure!(!is_reserved, "{name:?} is a reserved name");
    for folder in ["crates", "samples"] {
        let mut entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
        let exists = entries.any(|entry| is_same(&entry.file_name().to_string_lossy(), name));
        ensure!(!exists, "{folder}/{name} already exists");
    }
    let lock_file = fs::read_to_string(root.join("Cargo.lock")).unwrap_or_default();
    let lock_file: toml::Table = lock_file.parse().unwrap_or_default();
    let mut packages =
        lock_file.get("package").and_then(toml::Value::as_array).into_iter().flatten();
    // A deleted task lingers in the lock file, but has no `source`.
    let is_in_use = packages.any(|entry| {
        let package = entry.get("name").and_then(toml::Value::as_str).unwrap_or_default();
        is_same(package, name) && (entry.get("source").is_some() || package.starts_with("cp-"))
    });
    ensure!(!is_in_use, "the workspace already uses a package called {name}");
    Ok(())
}

/// Rust reads `-` as `_`, and some file systems ignore case.
fn is_same(a: &str, b: &str) -> bool {
    a.replace('_', "-").eq_ignore_ascii_case(&b.replace('_', "-"))
}

/// Lower-case Latin words joined by hyphens, from a title in any script.
pub fn slug(title: &str) -> String {
    let latin = deunicode::deunicode_with_tofu(title, " ").to_lowercase().replace('\'', "");
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    if !slug.starts_with(|c: char| c.is_ascii_lowercase()) {
        slug.insert_str(0, "task-");
    }
    slug.truncate(MAX_LENGTH);
    slug.trim_end_matches('-').to_owned()
}

/// Cut to leave room for a number after it.
pub fn prefixed(prefix: Option<&str>, slug: &str) -> String {
    let Some(prefix) = prefix else { return slug.to_owned() };
    format!("{:.60}", format!("{}-{slug}", prefix.trim_end_matches('-')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_safe_name() {
        let cases = [
            ("Masala #0018", "masala-0018"),
            ("G'aroyib yig'indi", "garoyib-yigindi"),
            ("Задача\n\"А\"", "zadacha-a"),
            ("../../etc", "etc"),
            ("2 + 2", "task-2-2"),
            ("?!", "task"),
        ];
        for (title, expected) in cases {
            assert_eq!(slug(title), expected);
        }
        assert_eq!(slug(&"long ".repeat(99)).len(), MAX_LENGTH);
    }
}
