//! Whose file is it, when the teacher has given the class's list?

use super::download::Item;
use super::name::Name;
use super::pupil::{Claim, Doubt, Home, Pupil, called};
use super::systems::{System, SystemName, is_number};
use crate::suite::names::{spells, word_ranges, words};
use cp_workspace::Task;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use unicode_normalization::UnicodeNormalization;

/// What to do if several pupils fit a path, and if several fit a school system's name.
const USE_A_FOLDER: &str = "put it in a folder that has exactly its pupil's name";
const ADD_A_SPELLING: &str =
    "add the uploader's name to the list, as a spelling of the right pupil";

struct List<'a> {
    pupils: &'a [Pupil],
    tasks: &'a [Task],
    /// Every word of every spelling.
    words: HashSet<&'a str>,
}

/// A file's pupil, as far as its own path shows.
struct Match {
    pupil: usize,
    home: Home,
    /// The name of the pupil's folder, or a school system's name for the pupil.
    label: Option<String>,
    /// The download that the file is from, and the pupil's number in that download.
    number: Option<(PathBuf, String)>,
}

/// An answer for each of `items`.
pub fn claims(items: &[Item], pupils: &[Pupil], tasks: &[Task]) -> Vec<Result<Claim, Doubt>> {
    let spellings = pupils.iter().flat_map(|pupil| &pupil.spellings);
    let words = spellings.flat_map(|name| &name.words).map(String::as_str).collect();
    let list = List { pupils, tasks, words };
    let matches: Vec<_> = items.iter().map(|item| list.find(item)).collect();

    let mut by_pupil: HashMap<usize, Vec<&Match>> = HashMap::new();
    for found in matches.iter().flatten() {
        by_pupil.entry(found.pupil).or_default().push(found);
    }
    let claim = |found: &Result<Match, Doubt>| {
        let found = found.as_ref().map_err(Doubt::clone)?;
        list.check_is_one_person(found, &by_pupil[&found.pupil])?;
        Ok(Claim { pupil: pupils[found.pupil].name.clone(), home: found.home.clone() })
    };
    matches.iter().map(claim).collect()
}

impl List<'_> {
    fn find(&self, item: &Item) -> Result<Match, Doubt> {
        let parts = item.parts();
        if let Some((depth, name)) = item.system_name() {
            // In a pupil's folder, a name such as `zad_1_2_new.py` only looks like one of Canvas's.
            let is_in_a_pupils_folder = || !self.fitting(&parts[..depth]).is_empty();
            if name.system != System::Canvas || !is_in_a_pupils_folder() {
                return self.find_by_system(item, depth, &name);
            }
        }
        let mut folders = parts.clone();
        if !item.has_folder_at(parts.len() - 1) {
            let file = folders.pop().unwrap_or_default();
            // Google Forms adds ` - ` and the pupil's name to the name of a file.
            if let Some((own_name, pupil)) = file.rsplit_once(" - ")
                && self.fitting(&[own_name.into()]).is_empty()
            {
                folders.push(pupil.into());
            }
        }
        let exact = || folders.iter().flat_map(|name| called(self.pupils, name)).collect();
        let pupil = self.only_pupil(&parts, exact, &parts, USE_A_FOLDER)?;
        let has_name = |part: &String| self.pupils[pupil].fits(&self.name_in(part));
        let depth = parts.iter().position(has_name).unwrap_or_default();
        let label = item.has_folder_at(depth).then(|| parts[depth].clone());
        Ok(Match { pupil, home: item.home_at(depth), label, number: None })
    }

    /// A school system knows who uploaded the file, so the rest of the path does not matter.
    fn find_by_system(&self, item: &Item, depth: usize, name: &SystemName) -> Result<Match, Doubt> {
        // The list tells namesakes apart by their numbers.
        let numbered = [format!("{} {}", name.pupil, name.number)];
        let exact = || match called(self.pupils, &numbered[0]) {
            pupils if pupils.is_empty() => called(self.pupils, name.pupil),
            pupils => pupils,
        };
        let pupil = self.only_pupil(&numbered, exact, &[name.pupil.into()], ADD_A_SPELLING)?;
        // Moodle's numbers change with each assignment, and Canvas's never do.
        let is_moodle = name.system == System::Moodle;
        let download = item.inside.iter().take(if is_moodle { depth } else { 0 }).collect();
        Ok(Match {
            pupil,
            home: item.home_in_upload(depth, name),
            label: Some(name.pupil.into()),
            number: (!name.number.is_empty()).then(|| (download, name.number.into())),
        })
    }

    /// The only pupil who fits any of `parts`, or else the only one of them who is `exact`. If
    /// nobody fits, a spelling is suggested from the `shown` names. If several may, `advice` is given.
    fn only_pupil(
        &self,
        parts: &[String],
        exact: impl Fn() -> Vec<usize>,
        shown: &[String],
        advice: &str,
    ) -> Result<usize, Doubt> {
        match self.fitting(parts)[..] {
            [] => Err(Doubt {
                why: "it fits nobody on the list".into(),
                suggestion: self.nearest(shown),
            }),
            [pupil] => match self.longer_namesake(pupil, parts) {
                Some(other) if !exact().contains(&pupil) => Err(Doubt::new(format!(
                    "it fits {}, but may be {}'s; {advice}",
                    self.pupils[pupil].name, other.name
                ))),
                _ => Ok(pupil),
            },
            [one, another, ..] => match exact()[..] {
                [pupil, ref rest @ ..] if rest.iter().all(|other| *other == pupil) => Ok(pupil),
                _ => Err(Doubt::new(format!(
                    "it fits both {} and {}; {advice}",
                    self.pupils[one].name, self.pupils[another].name
                ))),
            },
        }
    }

    /// Another pupil whose name has all of this pupil's words, and also a further word or initial from
    /// one of `parts`. So `Ana M. Horvat` fits Ana Horvat, but may mean Ana Marija Horvat.
    fn longer_namesake(&self, pupil: usize, parts: &[String]) -> Option<&Pupil> {
        let own = &self.pupils[pupil].spellings[0];
        let names = parts.iter().map(|part| self.name_in(part)).filter(|name| own.fits(name));
        let further: Vec<_> = names.flat_map(|name| own.removed_from(&name)).collect();
        let is_named = |word: &String| {
            further.iter().any(|it| it == word || it.chars().count() == 1 && word.starts_with(it))
        };
        self.pupils.iter().find(|other| {
            let longer = &other.spellings[0];
            own.fits(longer) && own.removed_from(longer).iter().any(is_named)
        })
    }

    /// The pupils who fit any one of `parts`.
    fn fitting(&self, parts: &[String]) -> Vec<usize> {
        let names: Vec<_> = parts.iter().map(|part| self.name_in(part)).collect();
        let fits = |&at: &usize| names.iter().any(|name| self.pupils[at].fits(name));
        (0..self.pupils.len()).filter(fits).collect()
    }

    /// The name in one part of a path. It reads `horvat1` as `horvat`, unless the list itself has the
    /// word `horvat1`.
    fn name_in(&self, part: &str) -> Name {
        let mut name = Name::new(part);
        for word in &mut name.words {
            if !self.words.contains(word.as_str()) && !is_number(word) {
                word.truncate(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            }
        }
        name.join_patronymic();
        name
    }

    /// Fails if `found` and another of `all` the same pupil's matches may belong to two people.
    fn check_is_one_person(&self, found: &Match, all: &[&Match]) -> Result<(), Doubt> {
        let name = &self.pupils[found.pupil].name;
        for other in all {
            if let (Some(label), Some(others)) = (&found.label, &other.label)
                && Name::new(label).key() != Name::new(others).key()
                && !self.pupils[found.pupil].is_exactly(&Name::new(label))
            {
                let why = format!("both {label:?} and {others:?} fit {name}");
                return Err(Doubt {
                    why,
                    suggestion: Some((found.pupil, as_alias(label, |_| true))),
                });
            }
            if let (Some((download, number)), Some((same, others))) = (&found.number, &other.number)
                && download == same
                && number != others
            {
                let lines = format!("`{name} {number}` and `{name} {others}`");
                return Err(Doubt::new(format!(
                    "this name has two numbers. If it is one pupil in two downloads from Moodle, \
                     put each download in its own folder. If there are two pupils, list them as \
                     {lines}; if both are already listed, give each a spelling with their number, \
                     as in `{name} = {} {number}`",
                    found.label.as_ref().unwrap_or(name)
                )));
            }
        }
        Ok(())
    }

    /// The one pupil whose name is most like any of `parts`, with that part as a spelling.
    fn nearest(&self, parts: &[String]) -> Option<(usize, String)> {
        let is_name = |word: &str| {
            let is_task = self.tasks.iter().any(|task| spells(&words(word), &task.name));
            !is_task && !word.ends_with(|c: char| c.is_ascii_digit())
        };
        let mut candidates = Vec::new();
        // The end of a name is split off, as it is in Google Forms's `main - Ana.py`.
        for text in parts.iter().flat_map(|part| part.rsplit(" - ")) {
            let alias = Some(as_alias(text, is_name)).filter(|alias| !alias.is_empty());
            let alias = alias.unwrap_or_else(|| as_alias(text, |_| true));
            let name = Name::new(&alias);
            for (at, pupil) in self.pupils.iter().enumerate() {
                candidates.push((pupil.spellings[0].likeness(&name), at, alias.clone()));
            }
        }
        let best = candidates.iter().map(|it| it.0).max().filter(|&likeness| likeness > 0)?;
        candidates.retain(|it| it.0 == best);
        let (_, pupil, alias) = candidates.remove(0);
        candidates.iter().all(|it| it.1 == pupil).then_some((pupil, alias))
    }
}

/// The words of `text` that pass `keep`, as they were written, with spaces between them.
fn as_alias(text: &str, keep: impl Fn(&str) -> bool) -> String {
    let text: String = text.nfc().collect();
    let words = word_ranges(&text).into_iter().map(|range| &text[range]);
    words.filter(|word| keep(word)).collect::<Vec<_>>().join(" ")
}
