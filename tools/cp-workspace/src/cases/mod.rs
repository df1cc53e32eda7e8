//! Test cases on disk. [`layout`] pairs each input with its answer.

mod layout;
mod strays;

use crate::compare::Compare;
use crate::write::{self, Contents};
use crate::{describe, text};
use anyhow::{Context, Result, ensure};
use layout::Listings;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input_path: PathBuf,
    /// A case of an interactive task needs no answer.
    pub answer_path: Option<PathBuf>,
}

/// What a folder and its subfolders hold.
#[derive(Default)]
pub struct Cases {
    /// In natural order, so 2 comes before 10.
    pub cases: Vec<Case>,
    /// A message for each file that looks like part of a case, but cannot be judged.
    pub faults: Vec<String>,
}

impl Cases {
    /// Ignores hidden files, and the folders of `dir` that `skipped` names. If `dir` is missing,
    /// there are no cases. If `dir` is a file, it is the input of the only case.
    pub fn find(dir: &Path, skipped: &[&str]) -> Self {
        let mut found = Self::default();
        if dir.symlink_metadata().is_err() {
            return found;
        }
        if dir.is_file() {
            let answers = Listings::default().answers_to(dir);
            found.faults = disagreements(&answers);
            found.cases.push(Case::at(dir.into(), &answers, &dir.with_file_name("")));
            return found;
        }
        let is_ignored = |path: &Path, depth: usize| {
            let name = layout::file_name(path);
            depth > 0 && name.starts_with('.') || depth == 1 && skipped.contains(&&*name)
        };
        let walk = WalkDir::new(dir).min_depth(1).follow_links(true).sort_by_file_name();
        let (mut others, mut all_answers) = (Vec::new(), BTreeSet::new());
        let mut listings = Listings::default();
        for entry in walk.into_iter().filter_entry(|entry| !is_ignored(entry.path(), entry.depth()))
        {
            match entry {
                // A dangling link, such as Emacs's lock file, fails before the filter sees it.
                Err(error) if error.path().is_some_and(|path| is_ignored(path, error.depth())) => {}
                Err(error) => found.faults.push(format!("cannot read a case: {error}")),
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => {
                    let answers = listings.answers_to(entry.path());
                    found.faults.extend(disagreements(&answers));
                    // A dialogue needs no answer, so an `.in` is a case even without one.
                    if ends_with_in(entry.path()) || !answers.is_empty() {
                        found.cases.push(Case::at(entry.into_path(), &answers, dir));
                    } else {
                        others.push(entry.into_path());
                    }
                    all_answers.extend(answers);
                }
            }
        }
        found.cases.sort_by_cached_key(|case| {
            let stem = case.name.trim_end_matches(|c: char| c.is_ascii_digit());
            (stem.to_owned(), case.name.len(), case.name.clone())
        });
        others.retain(|path| !all_answers.contains(path));
        let inputs = found.cases.iter().map(|case| &case.input_path);
        let strays = strays::among(&others, dir, &Vec::from_iter(inputs.chain(&all_answers)));
        found.faults.extend(strays.into_iter().map(|path| {
            format!(
                "nothing pairs with {} to make a case; name the two files NAME.in and NAME.out, \
                 or move this file out of the folder",
                path.display()
            )
        }));
        found
    }

    /// The cases, or an error if there are faults: a verdict might then miss a failing case.
    pub fn checked(self) -> Result<Vec<Case>> {
        const MOST_SHOWN: usize = 8;
        ensure!(self.faults.is_empty(), describe::first_lines(self.faults, MOST_SHOWN));
        Ok(self.cases)
    }
}

/// A fault for each of a case's `answers` that differs from the first.
fn disagreements(answers: &[PathBuf]) -> Vec<String> {
    let Some((used, others)) = answers.split_first() else { return Vec::new() };
    let differs = |other: &&PathBuf| match (read(used), read(other)) {
        (Ok(used), Ok(other)) => {
            Compare::Lines.first_difference(&text::clean(used), &text::clean(other), None).is_some()
        }
        _ => false,
    };
    let fault = |other: &PathBuf| {
        format!(
            "{} differs from {}; delete the one that is not the answer",
            other.display(),
            used.display()
        )
    };
    others.iter().filter(differs).map(fault).collect()
}

fn ends_with_in(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
}

impl Case {
    /// Its name is its path from `dir`, without any `.in`.
    fn at(input_path: PathBuf, answers: &[PathBuf], dir: &Path) -> Self {
        let name = input_path.strip_prefix(dir).unwrap_or(&input_path);
        let name = if ends_with_in(name) { name.with_extension("") } else { name.into() };
        Self {
            name: name.to_string_lossy().into_owned(),
            answer_path: answers.first().cloned(),
            input_path,
        }
    }

    /// The cases that [`Cases::find`] finds.
    pub fn all_in(dir: &Path) -> Result<Vec<Self>> {
        if dir.is_dir() {
            fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))?;
        }
        Ok(Cases::find(dir, &[]).cases)
    }

    /// Writes a case into `dir`, under the first of `names` that overwrites nothing. Returns the
    /// path of its input.
    pub fn save_first_free(
        dir: &Path,
        mut names: impl Iterator<Item = String>,
        input: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<PathBuf> {
        let path = |name: &str| dir.join(format!("{name}.in"));
        let mut listings = Listings::default();
        let is_free = |name: &String| {
            let is_taken =
                |extension| path(name).with_extension(extension).symlink_metadata().is_ok();
            !is_taken("in") && !is_taken("out") && listings.answers_to(&path(name)).is_empty()
        };
        let name = names.find(is_free).context("no name is free")?;
        let file = |bytes: &[u8]| Contents::File(bytes.to_vec());
        let mut files = vec![(path(&name), file(input))];
        files.extend(expected.map(|answer| (path(&name).with_extension("out"), file(answer))));
        write::create(dir, &files)?;
        Ok(path(&name))
    }

    pub fn input(&self) -> Result<Vec<u8>> {
        read(&self.input_path).map(text::clean_input)
    }

    /// The error to report instead of a failed run, if one of this case's files is not UTF-8.
    pub fn encoding_fault(&self) -> Option<String> {
        let is_faulty = |path: &&PathBuf| {
            let text = read(path).map(text::clean_input).unwrap_or_default();
            text.contains(&0) || str::from_utf8(&text).is_err()
        };
        let path = [&self.input_path].into_iter().chain(&self.answer_path).find(is_faulty)?;
        Some(format!(
            "{} is not UTF-8, so a wrong answer on it may not be the program's fault; save it as UTF-8",
            path.display()
        ))
    }

    pub fn expected(&self) -> Result<Vec<u8>> {
        let missing = || format!("{} has no .out or .ans beside it", self.input_path.display());
        read(self.answer_path.as_ref().with_context(missing)?).map(text::clean)
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

#[test]
fn every_olympiads_layout_is_read() {
    let pairs = [
        ("data/secret/x.in", "data/secret/x.ans"),
        ("trol.in.1a", "trol.out.1a"),
        ("trol.dummy.in.1", "trol.dummy.out.1"),
        ("tests/01", "tests/01.a"),
        ("input/input00.txt", "output/output00.txt"),
        ("input/7.txt", "output/7.txt"),
        ("in/x.in", "out/x.out"),
        ("numbers.03.in", "numbers.03.sol"),
        ("INPUT.TXT", "OUTPUT.TXT"),
        ("Inputs/1.txt", "Outputs/1.txt"),
        ("001.dat", "001.ans"),
        ("input5.dat", "output5.dat"),
        ("b.INP", "B.oUt"),
        ("in-1.in", "in-1.out"),
        ("out-1.in", "out-1.out"),
    ];
    let dir = tempfile::TempDir::new().unwrap();
    let write = |name: &str, text: &str| {
        fs::create_dir_all(dir.path().join(name).with_file_name("")).unwrap();
        fs::write(dir.path().join(name), text).unwrap();
    };
    for (input, answer) in pairs {
        write(input, input);
        write(answer, input);
    }
    let found = Cases::find(dir.path(), &[]);
    assert_eq!((found.cases.len(), found.faults), (pairs.len(), Vec::new()));
    assert!(found.cases.iter().all(|case| case.input().unwrap() == case.expected().unwrap()));

    let extras = [
        "1.in~",
        "#1.in#",
        "#1.out#",
        "001.dat.bak",
        "data/secret/x.in.download",
        "data/secret/x.ans.download",
        "data/secret/x.desc",
        "numbers.03.log",
        "sol/soluzione.cpp",
        "sol/notes.txt",
        "sol2.py",
        "task1.pdf",
        "statement.md",
        "data/secret/g1/testdata.yaml",
        "README.txt",
        "gen/GEN",
        "gen/params1.txt",
        "data/g1",
        "data/g2",
        "data/killer2",
        "SHA256SUMS",
        "input_format.txt",
    ];
    extras.iter().for_each(|name| write(name, "other"));
    // On Windows these would be streams of the files before the colon.
    for name in ["1.in", "trol.in.1a", "trol.out.1a"].iter().filter(|_| cfg!(unix)) {
        write(&format!("{name}:Zone.Identifier"), "[ZoneTransfer]");
    }
    write("sol1", "\x7FELF\0");
    assert_eq!(Cases::find(dir.path(), &[]).checked().unwrap().len(), pairs.len());

    let strays = [
        "input/8.txt",
        "out/x.ans",
        "tests/02",
        "c.inp",
        "5.in.txt",
        "ulaz2.txt",
        "излез2.txt",
        "3.kirish",
        "3.chiqish",
        "ulaz/6.txt",
        "izlaz/6.txt",
        "tests/03.a",
        "t4/ulaz.txt",
        "t4/izlaz.txt",
    ];
    strays.iter().for_each(|name| write(name, "other"));
    let found = Cases::find(dir.path(), &[]);
    assert_eq!((found.cases.len(), found.faults.len()), (pairs.len(), strays.len()));
    assert!(found.faults[0].contains("x.ans differs") && found.faults[0].contains("x.out"));
}

#[test]
#[cfg(unix)]
fn a_dangling_link_is_a_fault_unless_it_is_hidden() {
    let dir = tempfile::TempDir::new().unwrap();
    for name in [".#1.in", "2.in"] {
        std::os::unix::fs::symlink("nowhere", dir.path().join(name)).unwrap();
    }
    let faults = Cases::find(dir.path(), &[]).faults;
    assert!(matches!(&faults[..], [fault] if fault.contains("2.in")), "{faults:?}");
}

#[test]
fn an_answer_in_the_folder_of_inputs_is_not_an_input() {
    let dir = tempfile::TempDir::new().unwrap();
    for name in ["in/1.in", "in/1.out", "out/1.out"] {
        fs::create_dir_all(dir.path().join(name).with_file_name("")).unwrap();
        fs::write(dir.path().join(name), "5").unwrap();
    }
    assert_eq!(Cases::find(dir.path(), &[]).cases.len(), 1);
}
