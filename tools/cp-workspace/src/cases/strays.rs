//! Tells which files in a folder of cases were meant to be judged, though they are in no case.
//!
//! We cannot know every language's words for an input and an answer. But cases are numbered, so
//! any numbered text that is neither a source nor a document is taken for half of one.

use super::layout;
use crate::text::decoded;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const SOURCES_AND_DOCUMENTS: &str = "c cc cpp cxx c++ h hpp cs go java js kt pas pp pl py rb rs sh bat \
    md tex html htm css pdf rtf svg desc hint interaction cfg ini json toml xml yaml yml";

/// Those of `others` in `top` that look like half a case. `used` are the files of the whole ones.
pub fn among<'a>(
    others: &'a [PathBuf],
    top: &Path,
    used: impl Iterator<Item = &'a PathBuf>,
) -> Vec<&'a PathBuf> {
    let (mut stems, mut dirs) = (HashSet::new(), HashSet::new());
    for file in used {
        stems.extend([file.clone(), file.with_extension("")]);
        dirs.extend(file.ancestors());
    }
    let is_numbered = |path: &Path| {
        let dir = path.parent().unwrap_or(top);
        // A folder for each case carries the number for its files.
        let own_folder = Some(dir).filter(|dir| *dir != top && !dirs.contains(dir));
        let mut names = [path].into_iter().chain(own_folder).filter_map(Path::file_name);
        // `1.log`, beside `1.in`, is about that case.
        !stems.contains(&path.with_extension(""))
            && names.any(|name| name.as_encoded_bytes().iter().any(u8::is_ascii_digit))
    };
    let is_stray =
        |path: &&PathBuf| (layout::has_a_word(path) || is_numbered(path)) && may_be_data(path);
    others.iter().filter(is_stray).collect()
}

fn may_be_data(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    let is_known =
        SOURCES_AND_DOCUMENTS.split_whitespace().any(|it| ending.eq_ignore_ascii_case(it));
    !is_known && !layout::is_backup(path) && !is_binary(path)
}

fn is_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    decoded(start).contains(&0)
}
