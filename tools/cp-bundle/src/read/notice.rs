//! The line that credits an inlined crate.

use cargo_metadata::{Package, Target};
use std::fs;

/// Its name and version, and the licence and copyright line of a crate that has them.
pub fn of(package: &Package, target: &Target) -> String {
    let mut notice = format!("{} {}", package.name, package.version);
    let licence_file = package.license_file.as_ref().map(|file| format!("see its {file}"));
    if let Some(licence) = package.license.clone().or(licence_file) {
        notice += &format!(", licence {licence}.");
    }
    if let Some(copyright) = copyright(package, target) {
        notice += &format!(" {copyright}");
        // Some licence files give a year and name nobody.
        if copyright.ends_with(|c: char| c.is_ascii_digit()) && !package.authors.is_empty() {
            notice += &format!(" {}", package.authors.join(", "));
        }
    }
    // It goes into a line comment.
    notice.replace(char::is_control, " ")
}

fn copyright(package: &Package, target: &Target) -> Option<String> {
    let entries = fs::read_dir(package.manifest_path.parent()?).ok()?.flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT"].iter().any(|start| name.starts_with(start))
    });
    files.sort();
    // A package with no licence file may have the notice at the top of its source.
    files.push(target.src_path.clone().into());
    files.iter().find_map(|path| {
        let text = fs::read_to_string(path).ok()?;
        let mut lines =
            text.lines().map(|line| line.trim_start_matches(['/', '!', '*', ' ']).trim());
        lines.find(|line| is_notice(line)).map(String::from)
    })
}

/// Licences also speak about copyright, hold blank forms, and have notices of their own.
fn is_notice(line: &str) -> bool {
    let Some(rest) = line.strip_prefix("Copyright ").map(str::trim_start) else { return false };
    let names_a_holder = rest.starts_with(|c: char| c.is_ascii_digit())
        || ["(c)", "(C)", "©", "The "].iter().any(|start| rest.starts_with(start));
    let lower = rest.to_lowercase();
    names_a_holder
        && !["yyyy", "<year>", "[year]", "{year}", "free software foundation"]
            .iter()
            .any(|form| lower.contains(form))
}

#[test]
fn only_a_real_copyright_line_is_a_notice() {
    for line in [
        "Copyright (c) 2015",
        "Copyright 2019 statiolake",
        "Copyright © A. B",
        "Copyright The Authors",
    ] {
        assert!(is_notice(line), "{line}");
    }
    for line in [
        "Copyright and Related Rights in the Work",
        "Copyright [yyyy] [name]",
        "Copyright (C) <year> <name>",
        "Copyright (C) 2007 Free Software Foundation, Inc.",
    ] {
        assert!(!is_notice(line), "{line}");
    }
}
