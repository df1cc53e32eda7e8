//! The one rule that finds an input's answer, whoever laid the folder out.
//!
//! The answer's path is the input's, with `in` or `input` changed to a word for an answer. The word
//! is the name of the folder, or a part of the file's name between dots, and a number may follow
//! it: `1.in`, `trol.in.1a`, `in/x.in`, `input/input00.txt`. Polygon just adds `.a`.

use std::path::{Path, PathBuf};

/// Each word for an input, with its words for an answer, the most preferred first.
const WORDS: [(&str, &[&str]); 2] =
    [("in", &["out", "ans", "sol"]), ("input", &["output", "answer"])];

/// Editors leave these beside the real files.
const BACKUP_ENDINGS: [&str; 3] = ["~", ".bak", ".orig"];

/// The files that fit as the answer to `input`, the most preferred first.
pub fn answers_to(input: &Path) -> Vec<PathBuf> {
    let (dir, name) = (input.parent().unwrap_or(input), file_name(input));
    if BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        return Vec::new();
    }
    let Some(names) = renamed(&name) else { return Vec::new() };
    let mut paths: Vec<_> = names.iter().map(|name| dir.join(name)).collect();
    paths.push(dir.join(format!("{name}.a")));
    let other_dirs =
        renamed(&file_name(dir)).into_iter().flatten().map(|other| dir.with_file_name(other));
    for other in other_dirs.filter(|other| other.is_dir()) {
        paths.extend(names.iter().chain([&name]).map(|name| other.join(name)));
    }
    paths.retain(|path| path.is_file());
    paths
}

/// `name` with its last word for an input changed, in every way that can be. `None` if it is
/// the name of an answer: `in-1.out` is not the input of `out-1.out`.
fn renamed(name: &str) -> Option<Vec<String>> {
    let parts: Vec<_> = name.split('.').collect();
    for (index, part) in parts.iter().enumerate().rev() {
        let word = part.trim_end_matches(|c: char| c.is_ascii_digit() || "-_".contains(c));
        if WORDS.iter().flat_map(|entry| entry.1).any(|answer| answer.eq_ignore_ascii_case(word)) {
            return None;
        }
        if let Some((_, answers)) = WORDS.iter().find(|entry| entry.0.eq_ignore_ascii_case(word)) {
            let with = |answer: String| {
                let part = answer + &part[word.len()..];
                [&parts[..index], &[&part], &parts[index + 1..]].concat().join(".")
            };
            return Some(answers.iter().flat_map(|answer| spellings(answer)).map(with).collect());
        }
    }
    Some(Vec::new())
}

/// `word` with its first letter, its second and the rest each in either case. Lower case is first.
fn spellings(word: &str) -> impl Iterator<Item = String> {
    (0..8_u8).map(move |capitals| {
        let letter = |(index, letter): (usize, char)| {
            if capitals >> index.min(2) & 1 == 1 { letter.to_ascii_uppercase() } else { letter }
        };
        word.char_indices().map(letter).collect()
    })
}

/// Whether a file that is in no case seems to have been meant for one.
pub fn looks_like_a_case(path: &Path) -> bool {
    const SIGNS: [&str; 5] = ["in", "out", "ans", "input", "output"];
    let name = file_name(path).to_lowercase();
    let is_numbered = name.trim_end_matches(".a").bytes().all(|byte| byte.is_ascii_digit());
    let dir = file_name(path.parent().unwrap_or(path)).to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic()).chain([&*dir]);
    is_numbered || name.ends_with(".sol") || words.any(|word| SIGNS.contains(&word))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
