//! Which task, and whose, a file's name says that it is.

use cp_workspace::letter_of;
use std::ops::Range;

/// Where `text` last has the task's name or its letter, as whole words in any letter case.
pub fn mention(text: &str, task: &str) -> Option<Range<usize>> {
    let parts: Vec<_> = task.split(['-', '_']).collect();
    let mut spellings = vec![parts.concat()];
    if let Some(letter) = letter_of(task) {
        // `uz-f` and `f`.
        let up_to_letter = parts.split_inclusive(|part| *part == letter).next().unwrap_or_default();
        spellings.extend([up_to_letter.concat(), letter.into()]);
    }
    let words = words(text);
    let runs = (0..words.len()).rev().flat_map(|last| (0..=last).map(move |first| first..=last));
    let spelt =
        |run: &[Range<usize>]| run.iter().map(|word| text[word.clone()].to_lowercase()).collect();
    let run = runs.map(|run| &words[run]).find(|run| spellings.contains(&spelt(run)))?;
    Some(run.first()?.start..run.last()?.end)
}

/// A lone file's name without its ending, as its pupil's name and the words that may name a task:
/// `ana_f` is `ana` and `f`. `tasks` are the homework's, and then the others.
pub fn pupil_and_task<'a>(stem: &'a str, tasks: [&[&str]; 2]) -> (&'a str, &'a str) {
    let last_of = |tasks: &[&str]| {
        tasks.iter().filter_map(|task| mention(stem, task)).max_by_key(|it| (it.end, it.len()))
    };
    // Such as `zad1`. A bare number is more likely a part of the pupil's name.
    let numbered = || {
        let is_numbered =
            |word: &str| word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric);
        words(stem).pop().filter(|word| is_numbered(&stem[word.clone()]))
    };
    let Some(task) = tasks.into_iter().find_map(last_of).or_else(numbered) else {
        return (stem, "");
    };
    let trimmed = |text: &'a str| text.trim_matches(|c: char| !is_in_a_word(c));
    let names = [trimmed(&stem[..task.start]), trimmed(&stem[task.end..]), stem];
    (names.into_iter().find(|name| !name.is_empty()).unwrap_or(stem), &stem[task])
}

/// Moodle's `Ana Horvat_123_assignsubmission_file_rest`, as the name, the number and the rest.
pub fn from_moodle(name: &str) -> Option<(&str, &str, &str)> {
    let (start, kind_and_rest) = name.split_once("_assignsubmission_")?;
    let (pupil, number) = start.rsplit_once('_')?;
    Some((pupil, number, kind_and_rest.split_once('_').map_or("", |(_, rest)| rest)))
}

fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|&(_, c)| is_in_a_word(c)) {
        match words.last_mut() {
            Some(word) if word.end == at => word.end += c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
    }
    words
}

/// Uzbek's `o'` and `g'` are letters, and macOS stores `ć` as `c` and an accent.
fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || "'‘’`".contains(c) || ('\u{300}'..='\u{36F}').contains(&c)
}

#[test]
fn a_lone_files_name_gives_its_pupil_and_its_task() {
    let tasks = [&["uz-f-tuit-cup", "uz-t-last-digit", "two-sum"][..], &["uz-g-digital-root"]];
    let rows = [
        ("ana_f", "ana", "f"),
        ("ana-T", "ana", "T"),
        ("F ana", "ana", "F"),
        ("ana_t_f", "ana_t", "f"),
        ("ana_f (2)", "ana", "f"),
        ("ana_uz-f", "ana", "uz-f"),
        ("ana_uz-f-tuit-cup", "ana", "uz-f-tuit-cup"),
        ("ana_TwoSum", "ana", "TwoSum"),
        ("ana_g", "ana", "g"),
        ("ana_zad1", "ana", "zad1"),
        ("ana_maria", "ana_maria", ""),
        ("pupil_01", "pupil_01", ""),
        ("pupil01", "pupil01", "pupil01"),
        ("G'ayrat", "G'ayrat", ""),
        ("Ўткир_f", "Ўткир", "f"),
    ];
    for (stem, pupil, task) in rows {
        assert_eq!(pupil_and_task(stem, tasks), (pupil, task));
    }
}
