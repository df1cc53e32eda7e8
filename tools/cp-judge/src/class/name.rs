//! Compares a pupil's name with the name of a file or a folder.

use crate::suite::names::words;
use deunicode::deunicode;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// "Son of" and "daughter of" in Uzbek, without accents. The father's name comes before them.
const CHILD_OF: [&str; 8] = ["ogli", "ugli", "qizi", "kizi", "уғли", "угли", "қизи", "кизи"];

/// The words of a name, in lower case and without accents.
#[derive(Clone)]
pub struct Name {
    pub words: Vec<String>,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let letters: String = text.nfd().filter(|&c| !is_combining_mark(c)).collect();
        // Unicode does not treat the stroke of `đ` as an accent.
        Self { words: words(&letters.replace(['đ', 'Đ'], "d")) }
    }

    /// A value that is equal for two names with the same words in any order.
    pub fn key(&self) -> Vec<String> {
        let mut words = self.words.clone();
        words.sort();
        words
    }

    /// Makes one word of a patronymic such as `Aziz o‘g‘li`. A name that has both words still fits
    /// it, but the name of a pupil who is called Aziz does not.
    pub fn join_patronymic(&mut self) {
        if let Some(father) = self.father() {
            let child_of = self.words.remove(father + 1);
            self.words[father] += &child_of;
        }
    }

    /// The index of the father's name in a patronymic.
    fn father(&self) -> Option<usize> {
        self.words.iter().skip(1).position(|word| CHILD_OF.contains(&word.as_str()))
    }

    /// Whether `text` has all of this name's words, in any order, apart or run together.
    pub fn fits(&self, text: &Self) -> bool {
        self.compare(text).missing.is_empty()
    }

    /// Whether `text` has all of this name's words, and no others.
    pub fn is_exactly(&self, text: &Self) -> bool {
        let Comparison { missing, extra } = self.compare(text);
        missing.is_empty() && extra.is_empty()
    }

    /// The words of `text` that are not from this name.
    pub fn removed_from(&self, text: &Self) -> Vec<String> {
        self.compare(text).extra.into_iter().map(String::from).collect()
    }

    /// How many letters of this name `text` seems to repeat, in the Latin or the Cyrillic alphabet.
    /// It is used only to word a question, and never to give a mark.
    pub fn likeness(&self, text: &Self) -> usize {
        let mut others: Vec<_> = text.words.iter().map(|word| deunicode(word)).collect();
        if let Some(father) = text.father() {
            others.remove(father);
        }
        let mut total = 0;
        for word in self.words.iter().map(|word| deunicode(word)).filter(|word| word.len() > 2) {
            let shared = |other: &String| {
                if other.contains(&word) {
                    return word.len();
                }
                // A nickname usually starts as the name does.
                let start = word.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
                if start >= 3 || start + 1 == word.len() { start } else { 0 }
            };
            total += others.iter().map(shared).max().unwrap_or(0);
        }
        total
    }

    fn compare<'a>(&'a self, text: &'a Self) -> Comparison<'a> {
        let mut missing: Vec<_> = self.words.iter().map(String::as_str).collect();
        let mut extra = Vec::new();
        for word in &text.words {
            match unused_after_spelling(word, &missing) {
                Some(unused) => missing = unused,
                None => extra.push(word.as_str()),
            }
        }
        Comparison { missing, extra }
    }
}

struct Comparison<'a> {
    /// The name's words that the text lacks.
    missing: Vec<&'a str>,
    /// The text's words that the name lacks.
    extra: Vec<&'a str>,
}

/// Spells `word` by joining some of `parts` in any order, and returns the parts that were not needed.
fn unused_after_spelling<'a>(word: &str, parts: &[&'a str]) -> Option<Vec<&'a str>> {
    if word.is_empty() {
        return Some(parts.to_vec());
    }
    (0..parts.len()).find_map(|at| {
        let rest = word.strip_prefix(parts[at])?;
        unused_after_spelling(rest, &[&parts[..at], &parts[at + 1..]].concat())
    })
}

/// Whether the first word is a class's name, such as `7b`, `7.b` or `7-B`.
pub fn starts_with_a_class(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let letter = rest.trim_start_matches(['.', '-']);
    rest != word && letter.chars().count() == 1 && letter.starts_with(char::is_alphabetic)
}

#[test]
fn a_name_fits_in_any_order_and_only_as_whole_words() {
    let name = Name::new("Đuro Ivić-Kos");
    for text in ["kos ivic duro", "IvićKosĐuro_zad1", "Duro M. Ivic\u{301} Kos", "ivickos-duro"] {
        assert!(name.fits(&Name::new(text)), "{text}");
    }
    for text in ["Đuro Ivić", "Đuro Ivić Kosić", "duroivickoszad"] {
        assert!(!name.fits(&Name::new(text)), "{text}");
    }
}
