//! The one rule that finds an input's answer, whoever laid the folder out.
//!
//! The answer's path is the input's, with a word for an input changed to a word for an answer, in
//! any letter case. The word is the name of the folder, or a part of the file's name between dots,
//! and a number may follow it: `1.in`, `trol.in.1a`, `in/x.in`, `input/input00.txt`. Polygon just
//! adds `.a`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Words for an input, with their words for an answer, the most preferred first.
const WORDS: [(&[&str], &[&str]); 3] = [
    (&["in", "inp", "dat"], &["out", "ans", "sol"]),
    (&["input"], &["output", "answer"]),
    (&["inputs"], &["outputs", "answers"]),
];

/// A file whose name ends in one of these is never part of a case, though it is named after one.
const IGNORED_SUFFIXES: [&str; 7] = [
    // An editor's backup or autosave.
    "~",
    "#",
    ".bak",
    ".orig",
    // WSL's note of where a download came from.
    "zone.identifier",
    // Kattis's copies of a sample, which are only shown to contestants.
    ".download",
    ".statement",
];

/// What each folder holds, by lower-case name. A folder is listed when it is first asked about.
#[derive(Default)]
pub struct Listings(HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>);

impl Listings {
    /// The files that fit as the answer to `input`, the most preferred first.
    pub fn answers_to(&mut self, input: &Path) -> Vec<PathBuf> {
        let (dir, name) = (input.parent().unwrap_or(input), file_name(input));
        if has_ignored_suffix(input) {
            return Vec::new();
        }
        let Some(names) = renamed(&name) else { return Vec::new() };
        let mut wanted: Vec<_> = names.iter().map(|name| dir.join(name)).collect();
        wanted.push(dir.join(format!("{name}.a")));
        for other in renamed(&file_name(dir)).into_iter().flatten() {
            for other in self.spellings_of(&dir.with_file_name(other)) {
                wanted.extend(names.iter().chain([&name]).map(|name| other.join(name)));
            }
        }
        // Where `A.in` and `a.in` are two cases, letter case is all that tells their answers apart.
        if self.spellings_of(input).len() <= 1 {
            wanted = wanted.iter().flat_map(|path| self.spellings_of(path)).collect();
        }
        wanted.retain(|path| path.is_file());
        wanted
    }

    /// The existing paths that differ from `path` at most in the letter case of the file's name.
    fn spellings_of(&mut self, path: &Path) -> Vec<PathBuf> {
        let listing = self.0.entry(path.with_file_name("")).or_insert_with_key(|dir| {
            let mut listing = HashMap::<_, Vec<_>>::new();
            for entry in fs::read_dir(Path::new(".").join(dir)).into_iter().flatten().flatten() {
                let path = dir.join(entry.file_name());
                listing.entry(file_name(&path).to_lowercase()).or_default().push(path);
            }
            // Lower case comes first.
            listing.values_mut().for_each(|paths| paths.sort_by(|a, b| b.cmp(a)));
            listing
        });
        listing.get(&file_name(path).to_lowercase()).cloned().unwrap_or_default()
    }
}

/// The names that an answer to the input `name` can have: its last word for an input is replaced by
/// each word for an answer. `None` if `name` is itself an answer's name, so that `in-1.out` is not
/// taken for the input of `out-1.out`.
fn renamed(name: &str) -> Option<Vec<String>> {
    let parts: Vec<_> = name.split('.').collect();
    for (index, part) in parts.iter().enumerate().rev() {
        let word = without_number(part);
        let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        // `.dat` is also a plain extension, as in `input1.dat` and `output1.dat`.
        let rest = || renamed(&parts[..index].join("."));
        if WORDS.iter().any(|(_, answers)| is_among(answers)) {
            return None;
        }
        if is_among(&["dat"]) && rest().is_none_or(|names| !names.is_empty()) {
            continue;
        }
        if let Some((_, answers)) = WORDS.iter().find(|(inputs, _)| is_among(inputs)) {
            let with = |answer: &&str| {
                let part = format!("{answer}{}", &part[word.len()..]);
                [&parts[..index], &[&part], &parts[index + 1..]].concat().join(".")
            };
            return Some(answers.iter().map(with).collect());
        }
    }
    Some(Vec::new())
}

/// Whether the rule takes `path` for an input or an answer, by its name or its folder's.
pub fn is_input_or_answer(path: &Path) -> bool {
    let [name, dir] = [path, path.parent().unwrap_or(path)].map(|it| file_name(it).to_lowercase());
    // `sol` means an answer only as an extension. As a name or a folder, it means a solution.
    let [name, dir] = [&name, &dir].map(|it| it.trim_start_matches("sol"));
    let is_word = |word| WORDS.iter().any(|(a, b)| a.contains(&word) || b.contains(&word));
    name.ends_with(".a") || name.split('.').chain([dir]).map(without_number).any(is_word)
}

fn without_number(part: &str) -> &str {
    part.trim_end_matches(|c: char| c.is_ascii_digit() || "-_".contains(c))
}

pub fn has_ignored_suffix(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    IGNORED_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
