//! A pupil, and what they have handed in.

use super::name::Name;
use crate::suite::names::words;
use crate::suite::scoring::Points;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct Pupil {
    pub name: String,
    pub uploads: Vec<Upload>,
    /// Why a folder of theirs could not be read.
    pub faults: Vec<String>,
    /// By the task's index in the homework.
    pub corrections: BTreeMap<usize, Correction>,
    /// The other ways to write their name, as the teacher's list gives them.
    pub(super) aliases: Vec<String>,
    /// The name and the aliases, ready to be compared.
    pub(super) spellings: Vec<Name>,
}

/// Files that are built together.
pub struct Upload {
    /// The pupil's folder, if the files are in one.
    pub folder: Option<PathBuf>,
    pub files: Vec<Submission>,
    /// What identifies the upload. A file that is built alone has no key.
    pub(super) key: Option<PathBuf>,
}

pub struct Submission {
    pub path: PathBuf,
    /// The end of `path`, from the class's folder on.
    pub inside: PathBuf,
    /// The path that the pupil knows it by, without what a school system has added.
    pub own_path: PathBuf,
    pub kind: Kind,
    /// The index of the task that its name, or its folder's name, stands for.
    pub(super) named_task: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Program,
    Archive,
    OtherLanguage,
    /// An answer that the pupil typed into a school system's form.
    PastedText,
    /// The source of a Cargo project, which has turned out not to compile without Cargo.
    NeedsCargo,
    NotAProgram,
}

/// Points from the teacher, which replace the judge's.
pub struct Correction {
    pub points: Points,
    pub comment: String,
}

/// Which other files a file is built with, and the `name` that it has among them.
#[derive(Clone)]
pub(super) enum Home {
    Alone,
    Folder {
        folder: PathBuf,
        name: PathBuf,
    },
    /// Files that have no folder of their own, and share a `key`.
    Group {
        key: PathBuf,
        name: PathBuf,
    },
}

/// Whose a file is.
pub(super) struct Claim {
    /// The name of the pupil's row.
    pub pupil: String,
    pub home: Home,
}

/// Why it is not certain whose a file is.
#[derive(Clone)]
pub(super) struct Doubt {
    pub why: String,
    /// A pupil's index, and a spelling of their name that would make the file theirs.
    pub suggestion: Option<(usize, String)>,
}

impl Pupil {
    pub(super) fn new(name: &str) -> Self {
        let mut spellings = vec![Name::new(name)];
        // Without its stroke, `đ` is typed as `d` or as `dj`.
        if name.contains(['đ', 'Đ']) {
            spellings.push(Name::new(&name.replace(['đ', 'Đ'], "dj")));
        }
        Self {
            name: name.into(),
            uploads: Vec::new(),
            faults: Vec::new(),
            corrections: BTreeMap::new(),
            aliases: Vec::new(),
            spellings,
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Submission> {
        self.uploads.iter().flat_map(|upload| &upload.files)
    }

    pub(super) fn fits(&self, text: &Name) -> bool {
        self.spellings.iter().any(|spelling| spelling.fits(text))
    }

    pub(super) fn is_exactly(&self, text: &Name) -> bool {
        self.spellings.iter().any(|spelling| spelling.is_exactly(text))
    }
}

/// The indices of the pupils whose name is exactly `text`. Accents and the order of the words count
/// only between pupils whom nothing else tells apart, such as Kovač and Kovać.
pub(super) fn called(pupils: &[Pupil], text: &str) -> Vec<usize> {
    let name = Name::new(text);
    let all: Vec<_> = (0..pupils.len()).filter(|&at| pupils[at].is_exactly(&name)).collect();
    let as_written = all.iter().find(|&&at| words(&pupils[at].name) == words(text));
    as_written.map(|&at| vec![at]).unwrap_or(all)
}

impl Doubt {
    pub fn new(why: impl Into<String>) -> Self {
        Self { why: why.into(), suggestion: None }
    }
}
