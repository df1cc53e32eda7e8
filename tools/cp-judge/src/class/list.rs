//! The teacher's list of pupils, and the one rule that finds a pupil's name in a path.

use crate::suite::names::words;
use anyhow::{Context, Result, ensure};
use cp_workspace::text::clean_input;
use std::fs;
use std::ops::Range;
use std::path::Path;

pub struct PupilList {
    pub names: Vec<String>,
    /// Each pupil's place in `names`, with the pieces of one way to write their name.
    spellings: Vec<(usize, Vec<String>)>,
}

/// A pupil's name in a path.
pub struct Mention<'a> {
    pub pupil: usize,
    /// Its words' places among all the words of the path.
    pub words: Range<usize>,
    pieces: &'a [String],
}

impl PupilList {
    /// Each line is like `Ana Horvat`, or `Ana Horvat = ahorvat, Ана`.
    pub fn read(path: &Path) -> Result<Self> {
        let place = path.display();
        let text = clean_input(fs::read(path).with_context(|| format!("cannot read {place}"))?);
        let text = String::from_utf8(text).ok().filter(|text| !text.contains('\0'));
        let text = text.with_context(|| format!("{place} is not UTF-8; save it as UTF-8"))?;
        let mut list = Self { names: Vec::new(), spellings: Vec::new() };
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let (name, others) = line.split_once('=').unwrap_or((line, ""));
            let name = name.trim();
            ensure!(!words(name).is_empty(), "{place}, line {number}: it has no name");
            ensure!(
                list.names.iter().all(|other| words(other) != words(name)),
                "{place}, line {number}: {name} is listed twice; to tell namesakes apart, add a \
                 word that their files have, such as Moodle's number"
            );
            for spelling in others.split(',').chain([name]) {
                let pieces: Vec<_> = words(spelling).iter().flat_map(|word| pieces(word)).collect();
                list.spellings.extend((!pieces.is_empty()).then_some((list.names.len(), pieces)));
            }
            list.names.push(name.into());
        }
        ensure!(!list.names.is_empty(), "{place} names no pupil");
        Ok(list)
    }

    /// Where the `words` of a path have a name's words side by side, in any order, apart or run
    /// together. A name gives way to a longer one that overlaps it, or that has all of its words.
    pub fn mentions(&self, words: &[String]) -> Vec<Mention<'_>> {
        let (mut path, mut word_of_piece) = (Vec::new(), Vec::new());
        for (at, word) in words.iter().enumerate() {
            path.extend(pieces(word));
            word_of_piece.resize(path.len(), at);
        }
        let mut all = Vec::new();
        for start in 0..path.len() {
            for (pupil, pieces) in &self.spellings {
                if let Some(used) = fit(&path[start], &path[start + 1..], pieces) {
                    let words = word_of_piece[start]..word_of_piece[start + used] + 1;
                    all.push(Mention { pupil: *pupil, words, pieces });
                }
            }
        }
        let is_beaten: Vec<_> =
            all.iter().map(|it| all.iter().any(|other| other.beats(it))).collect();
        all.into_iter()
            .zip(is_beaten)
            .filter(|(_, is_beaten)| !is_beaten)
            .map(|(it, _)| it)
            .collect()
    }
}

impl Mention<'_> {
    fn beats(&self, other: &Self) -> bool {
        let length = |mention: &Self| mention.pieces.concat().chars().count();
        let overlaps = self.words.start < other.words.end && other.words.start < self.words.end;
        let has_its_words = other.pieces.iter().all(|piece| self.pieces.contains(piece));
        self.pupil != other.pupil && length(self) > length(other) && (overlaps || has_its_words)
    }
}

/// A word's runs of letters and of digits, so that `horvat1` has the name `horvat`.
fn pieces(word: &str) -> Vec<String> {
    let chars: Vec<_> = word.chars().collect();
    chars.chunk_by(|a, b| a.is_numeric() == b.is_numeric()).map(String::from_iter).collect()
}

/// How many of the `following` pieces it takes to spell all of `name`, in any order, starting with
/// the `current` piece. Each piece of the path must be used up whole.
fn fit(current: &str, following: &[String], name: &[String]) -> Option<usize> {
    if name.is_empty() {
        return current.is_empty().then_some(0);
    }
    if current.is_empty() {
        let (next, rest) = following.split_first()?;
        return Some(fit(next, rest, name)? + 1);
    }
    (0..name.len()).find_map(|at| {
        let rest = current.strip_prefix(&name[at])?;
        fit(rest, following, &[&name[..at], &name[at + 1..]].concat())
    })
}
