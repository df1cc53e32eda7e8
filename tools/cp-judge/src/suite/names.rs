//! Finds the task that the name of a file or a folder stands for.

use crate::program::languages::without_txt;
use cp_workspace::{Task, letter_of};
use std::ops::Range;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// Uzbek's `o'` and `g'` are letters. They are typed in many ways, and some systems drop the sign.
const APOSTROPHES: [char; 6] = ['\'', '‘', '’', '`', 'ʻ', 'ʼ'];

/// The words of a name, in a form in which they can be compared.
pub fn words(name: &str) -> Vec<String> {
    // macOS stores `ć` as `c` and an accent.
    let name: String = name.nfc().collect();
    let plain = |range: Range<usize>| name[range].to_lowercase().replace(APOSTROPHES, "");
    word_ranges(&name).into_iter().map(plain).collect()
}

/// Where each word is. `C++` and `C#` are words, and not the letter C.
pub fn word_ranges(name: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, c) in name.char_indices() {
        let is_sign = APOSTROPHES.contains(&c) || c == '#' || name[at..].starts_with("++");
        match words.last_mut() {
            Some(word) if word.end == at && (c.is_alphanumeric() || is_sign) => {
                word.end += c.len_utf8()
            }
            _ if c.is_alphanumeric() => words.push(at..at + c.len_utf8()),
            _ => {}
        }
    }
    words
}

/// Whether these words, together, are the task's name or its letter: `uz-f-tuit-cup`, `uz-f` or `f`.
pub fn spells(words: &[String], task: &str) -> bool {
    let text = words.concat();
    let parts: Vec<_> = task.split(['-', '_']).collect();
    if let Some(letter) = letter_of(task) {
        let up_to_letter = parts.split_inclusive(|part| *part == letter).next().unwrap_or_default();
        if text == letter || text == up_to_letter.concat() {
            return true;
        }
    }
    text == parts.concat()
}

/// The index of the only one of `tasks` that all of `words` spell.
pub fn task_spelled_by(words: &[String], tasks: &[Task]) -> Option<usize> {
    let mut spelled = (0..tasks.len()).filter(|&at| spells(words, &tasks[at].name));
    spelled.next().filter(|_| spelled.next().is_none())
}

/// The index of the task that some of `words` spell. This looser rule is for `learn`.
///
/// The longest spelling wins. A letter that two contests share goes to the task that has a level,
/// so starting a new task takes no file away from the course. Any other tie gives no task.
pub fn task_among(words: &[String], tasks: &[Task]) -> Option<usize> {
    let rank = |task: &Task| {
        let runs = (1..=words.len()).flat_map(|length| words.windows(length));
        let longest =
            runs.filter(|run| spells(run, &task.name)).map(|run| run.concat().len()).max();
        longest.map(|length| (length, task.table.level.is_some()))
    };
    let ranks: Vec<_> = tasks.iter().map(rank).collect();
    let best = ranks.iter().flatten().max()?;
    let mut winners = (0..tasks.len()).filter(|&at| ranks[at] == Some(*best));
    winners.next().filter(|_| winners.next().is_none())
}

/// The task that a file's own name gives, or else its nearest folder's. `path` has the words of
/// each folder, and then those of the file's name.
pub fn task_of_path(path: &[Vec<String>], tasks: &[Task]) -> Option<usize> {
    path.iter().rev().find_map(|words| task_among(words, tasks))
}

/// The names of a file's folders, and then its own without its extension.
pub fn parts_of(path: &Path) -> Vec<String> {
    let stem = without_txt(path).file_stem().unwrap_or_default();
    path.with_file_name(stem).iter().map(|part| part.to_string_lossy().into_owned()).collect()
}

/// The shortest name for a file that stands for `tasks[at]`.
pub fn shortest_name(tasks: &[Task], at: usize) -> &str {
    let name = &tasks[at].name;
    letter_of(name).filter(|letter| task_among(&words(letter), tasks) == Some(at)).unwrap_or(name)
}

#[test]
fn words_are_the_same_however_they_were_typed() {
    assert_eq!(words("G'ayrat_Oʻrinov - zad1"), ["gayrat", "orinov", "zad1"]);
    assert_eq!(words("Ivic\u{301}+Ана"), words("IVIĆ ана"));
    assert!(!spells(&words("C++"), "uz-c-number") && !spells(&words("C#"), "uz-c-number"));
    for name in ["F", "uz-f", "UzF", "uz_f_tuit_cup"] {
        assert!(spells(&words(name), "uz-f-tuit-cup"), "{name}");
    }
}
