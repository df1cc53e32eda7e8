//! Finds half cases: files that were meant to be judged, though they are in no case.
//!
//! One kind is an input or an answer with no partner. The other kind is two text files with an
//! extension and the same number, such as `ulaz2.txt` and `izlaz2.txt`. They are probably a case
//! that is named in another language. Any other file is ignored.

use super::layout;
use crate::text::decoded;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const SOURCES_AND_DOCUMENTS: &str = "c cc cpp cxx c++ h hpp cs go java js kt pas pp pl py rb rs sh bat \
    md tex html htm css pdf rtf svg desc hint interaction cfg ini json toml xml yaml yml";

/// What the two files of a pair have in common.
#[derive(PartialEq, Eq, Hash)]
enum Link<'a> {
    /// `ulaz2.txt` and `izlaz2.txt`, or `t2/ulaz.txt` and `t2/izlaz.txt`.
    FolderAndNumbers(&'a Path, Vec<String>),
    /// `ulaz/2.txt` and `izlaz/2.txt`: the folder above both, their folders' numbers, and the name.
    Name(Option<&'a Path>, Vec<String>, Option<&'a OsStr>),
}

/// The half cases among `leftovers`, the files in `top` that are not `used` by a whole case.
pub fn among<'a>(leftovers: &'a [PathBuf], top: &Path, used: &[&PathBuf]) -> Vec<&'a PathBuf> {
    let mut stems = HashSet::new();
    let mut case_folders = HashSet::from([top]);
    let mut polygons_folders = HashSet::new();
    for file in used {
        stems.extend([file.to_path_buf(), file.with_extension("")]);
        case_folders.extend(file.ancestors());
        if file.extension().is_some_and(|extension| extension == "a") {
            polygons_folders.insert(file.parent());
        }
    }
    let mut halves = Vec::new();
    let mut linked: HashMap<Link, Vec<&PathBuf>> = HashMap::new();
    for path in leftovers.iter().filter(|path| may_be_data(path)) {
        let is_polygons_input = polygons_folders.contains(&path.parent())
            && layout::file_name(path).bytes().all(|byte| byte.is_ascii_digit());
        // `1.log`, beside `1.in`, is about that case.
        let is_about_a_case = stems.contains(&path.with_extension(""));
        if is_polygons_input || layout::is_input_or_answer(path) {
            halves.push(path);
        } else if !is_about_a_case && path.extension().is_some() {
            for link in links(path, &case_folders) {
                linked.entry(link).or_default().push(path);
            }
        }
    }
    halves.extend(linked.into_values().filter(|files| files.len() > 1).flatten());
    halves.sort();
    halves.dedup();
    halves
}

/// Cases are numbered, so a file with no number has no link.
fn links<'a>(path: &'a Path, case_folders: &HashSet<&Path>) -> Vec<Link<'a>> {
    let folder = path.parent().unwrap_or(path);
    let [own_numbers, folders_numbers] = [path, folder].map(numbers_in_name);
    if !own_numbers.is_empty() {
        let by_name = Link::Name(folder.parent(), folders_numbers, path.file_name());
        vec![Link::FolderAndNumbers(folder, own_numbers), by_name]
    } else if !folders_numbers.is_empty() && !case_folders.contains(folder) {
        vec![Link::FolderAndNumbers(folder, Vec::new())]
    } else {
        Vec::new()
    }
}

fn numbers_in_name(path: &Path) -> Vec<String> {
    let name = layout::file_name(path);
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.map(String::from).collect()
}

fn may_be_data(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_known =
        SOURCES_AND_DOCUMENTS.split_whitespace().any(|it| extension.eq_ignore_ascii_case(it));
    !is_known && !layout::has_ignored_suffix(path) && !is_binary(path)
}

fn is_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    decoded(start).contains(&0)
}
