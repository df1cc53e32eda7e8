//! A language's commands. No shell reads them: each is cut into words, and only then filled in.
//!
//! | Placeholder | What it stands for |
//! |---|---|
//! | `{source}`, `{beside}` | The source file, and its folder |
//! | `{dir}`, `{program}` | The folder that the build runs in, and the executable to make there |
//! | `{printed}` | What the build printed |
//! | `{class}` | The Java class that has `main` |

use anyhow::{Result, bail, ensure};
use std::ffi::{OsStr, OsString};
use std::mem;

const PLACEHOLDERS: [&str; 6] =
    ["{source}", "{beside}", "{dir}", "{program}", "{printed}", "{class}"];

/// Quotes hold a word together. A backslash is itself, as in a Windows path.
pub fn words(line: &str) -> Vec<String> {
    words_and_open_quote(line).0
}

fn words_and_open_quote(line: &str) -> (Vec<String>, Option<char>) {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    for c in line.chars() {
        match quote {
            None if c == '"' || c == '\'' => quote = Some(c),
            None if c.is_whitespace() => words.push(mem::take(&mut word)),
            Some(open) if c == open => quote = None,
            _ => word.push(c),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    (words, quote)
}

/// Fails on what would make every program fail.
pub fn check(line: &str) -> Result<()> {
    let (words, open_quote) = words_and_open_quote(line);
    if let Some(quote) = open_quote {
        bail!(
            "`{line}` has an unclosed quote, {quote}; a path that has one goes in the other kind of quotes"
        );
    }
    ensure!(!words.is_empty(), "a command is empty");
    let rest = PLACEHOLDERS.iter().fold(line.to_owned(), |rest, known| rest.replace(known, ""));
    ensure!(
        !rest.contains('{'),
        "`{line}` has an unknown placeholder; use {{source}} or {{program}}"
    );
    let is_for_a_shell = |word: &String| ["&&", "||", "|", ";", "<", ">"].contains(&word.as_str());
    ensure!(
        !words.iter().any(is_for_a_shell),
        "`{line}` needs a shell; put it in a script, and name that"
    );
    Ok(())
}

/// What is put in is never looked at again, whatever it holds.
pub fn filled(mut word: &str, values: &[(&str, &OsStr)]) -> OsString {
    let mut filled = OsString::new();
    while let Some(first) = word.chars().next() {
        let (taken, value) = values.iter().find(|(name, _)| word.starts_with(name)).map_or_else(
            || (first.len_utf8(), word[..first.len_utf8()].as_ref()),
            |(name, value)| (name.len(), *value),
        );
        filled.push(value);
        word = &word[taken..];
    }
    filled
}

#[test]
fn a_path_stays_one_word_whatever_it_holds() {
    let values = [("{source}", "a b {program}; c".as_ref()), ("{program}", "p".as_ref())];
    let words = words(r#""C:\My Tools\cc" {source}  -o{program}"#);
    let filled: Vec<_> = words.iter().map(|word| filled(word, &values)).collect();
    assert_eq!(filled, [r"C:\My Tools\cc", "a b {program}; c", "-op"]);
}
