//! Whose file is it, when there is no list? Only three forms are certain: a folder for each pupil,
//! Moodle's names in one download, and plain names such as `ana_f.py`.

use super::download::Item;
use super::name::{Name, starts_with_a_class};
use super::pupil::{Claim, Doubt, Home};
use super::systems::{System, SystemName, is_number};
use crate::suite::names::{task_spelled_by, words};
use cp_workspace::Task;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// A file's pupil, as far as its own path shows.
struct Match {
    pupil: String,
    form: Form,
    home: Home,
}

#[derive(PartialEq)]
enum Form {
    Folder(PathBuf),
    /// With the pupil's number.
    Moodle(String),
    /// Such as `ana_f.py`.
    NameAndTask,
    /// Such as `ana_zad1.py`, with the word `zad`.
    NameAndNumbered(String),
    /// Such as `ana.py`, in a homework of one task.
    OnlyName {
        is_work: bool,
    },
}

/// An answer for each of `items`.
pub fn claims(items: &[Item], tasks: &[Task]) -> Vec<Result<Claim, Doubt>> {
    let layout = Layout::of(items, tasks);
    let matches: Vec<_> = items.iter().map(|item| layout.find(item)).collect();
    let key = |found: &Match| Name::new(&found.pupil).key();
    let mut by_name: BTreeMap<_, Vec<&Match>> = BTreeMap::new();
    for found in matches.iter().flatten() {
        by_name.entry(key(found)).or_default().push(found);
    }
    let claim = |found: &Result<Match, &str>| {
        let found = found.as_ref().map_err(|why| Doubt::new(*why))?;
        let pupil = row_name(found, &by_name[&key(found)]).map_err(Doubt::new)?;
        Ok(Claim { pupil, home: found.home.clone() })
    };
    matches.iter().map(claim).collect()
}

/// The name of the row that `found` belongs in. `alike` are all the matches with the same words.
fn row_name(found: &Match, alike: &[&Match]) -> Result<String, &'static str> {
    // Otherwise `notes.txt` would be a pupil.
    if alike.iter().all(|other| other.form == Form::OnlyName { is_work: false }) {
        return Err(NOT_PLAIN);
    }
    for other in alike {
        let is_certain = match (&found.form, &other.form) {
            (Form::Moodle(_), Form::Moodle(_)) => continue,
            (Form::Moodle(_), _) | (_, Form::Moodle(_)) => false,
            (Form::Folder(one), Form::Folder(another)) => one == another,
            // `ana_horvat1` and `ana_kovac2` may be two pupils' files.
            (Form::NameAndNumbered(one), Form::NameAndNumbered(another)) => one == another,
            _ => true,
        };
        if !is_certain || words(&found.pupil) != words(&other.pupil) {
            return Err("another file or folder has a similar name, and may be the same pupil's");
        }
    }
    Ok(match &found.form {
        Form::Moodle(number) if alike.iter().any(|other| other.form != found.form) => {
            format!("{} ({number})", found.pupil)
        }
        _ => alike[0].pupil.clone(),
    })
}

const NOT_PLAIN: &str = "its name is not a pupil's name and then a task's, as in ana_f.py";

/// What the class's folder shows as a whole.
struct Layout<'a> {
    tasks: &'a [Task],
    /// The folders that have Moodle's names in them.
    downloads: BTreeSet<PathBuf>,
    /// The folders at the top that may hold the work of several pupils.
    shared_folders: BTreeSet<String>,
}

impl<'a> Layout<'a> {
    fn of(items: &[Item], tasks: &'a [Task]) -> Self {
        let mut layout =
            Self { tasks, downloads: BTreeSet::new(), shared_folders: BTreeSet::new() };
        let work = items.iter().filter(|item| item.is_work());
        let has_one_folder = BTreeSet::from_iter(work.map(|item| item.split_at(0).0)).len() == 1;
        // For each folder, the names in it that may be pupils'.
        let mut names: BTreeMap<Vec<String>, BTreeSet<_>> = BTreeMap::new();
        for item in items {
            let parts = item.parts();
            if let Some((depth, _)) = moodle_name(item) {
                layout.downloads.insert(item.inside.iter().take(depth).collect());
                layout.shared_folders.insert(parts[0].clone());
            } else if item.is_work() || has_one_folder {
                for depth in 1..parts.len() {
                    let name = layout.possible_pupil(item, depth, has_one_folder);
                    names.entry(parts[..depth].to_vec()).or_default().extend(name);
                }
            }
        }
        names.retain(|_, names| names.len() > 1);
        layout.shared_folders.extend(names.keys().map(|folder| folder[0].clone()));
        layout
    }

    /// The pupil that the part at `depth` may stand for. If the class `has_one_folder`, more names
    /// are doubted, because unpacking an archive often puts a folder around a class.
    fn possible_pupil(
        &self,
        item: &Item,
        depth: usize,
        has_one_folder: bool,
    ) -> Option<Vec<String>> {
        let part = &*item.parts().remove(depth);
        let is_numbered = part.ends_with(|c: char| c.is_ascii_digit());
        let name = match self.split_off_task(part) {
            _ if self.is_task(part) => return None,
            _ if item.has_folder_at(depth) => Some(part).filter(|_| has_one_folder || !is_numbered),
            Some((pupil, _)) => Some(pupil),
            None => Some(part).filter(|_| has_one_folder && item.is_work() && !is_numbered),
        };
        name.map(words)
    }

    fn find(&self, item: &Item) -> Result<Match, &'static str> {
        if let Some((depth, name)) = moodle_name(item) {
            if self.downloads.len() > 1 {
                return Err("Moodle's numbers differ between downloads, and there are several");
            }
            let form = Form::Moodle(name.number.into());
            return Ok(Match {
                pupil: name.pupil.into(),
                form,
                home: item.home_in_upload(depth, &name),
            });
        }
        let top = item.parts().remove(0);
        if has_copy_number(&top) {
            return Err("a copy number such as (1) does not say whose copy it is");
        }
        let (pupil, form) = if !item.has_folder_at(0) {
            self.plain_name(&top, item.is_work()).ok_or(NOT_PLAIN)?
        } else if self.is_task(&top) {
            return Err("its folder has the name of a task");
        } else if self.shared_folders.contains(&top) || starts_with_a_class(&top) {
            return Err("its folder may hold the work of several pupils");
        } else {
            (top.as_str(), Form::Folder(item.split_at(0).0))
        };
        Ok(Match { pupil: pupil.into(), form, home: item.home_at(0) })
    }

    fn plain_name<'n>(&self, name: &'n str, is_work: bool) -> Option<(&'n str, Form)> {
        let (pupil, form) = match self.split_off_task(name) {
            Some(split) => split,
            // Google Forms writes `main - Ana.py`, which is more than a name.
            None if self.tasks.len() > 1 || self.is_task(name) || name.contains(" - ") => {
                return None;
            }
            None => (name, Form::OnlyName { is_work }),
        };
        let words = words(pupil);
        (!words.is_empty() && !words.iter().any(|word| is_number(word))).then_some((pupil, form))
    }

    /// Splits `ana_f` or `Ana Horvat - zad1` after the pupil's name.
    fn split_off_task<'n>(&self, name: &'n str) -> Option<(&'n str, Form)> {
        const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];
        // After a space, a letter may be an initial: `Marko L`.
        let task = name.match_indices(['_', '-']).find(|&(at, _)| self.is_task(&name[at..]));
        if let Some((at, _)) = task.filter(|_| !self.is_task(name)) {
            return Some((name[..at].trim_end_matches(SEPARATORS), Form::NameAndTask));
        }
        let (pupil, last) = name.rsplit_once(SEPARATORS)?;
        let word = last.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_numbered = word != last && !word.is_empty() && word.chars().all(char::is_alphabetic);
        is_numbered.then(|| {
            (pupil.trim_end_matches(SEPARATORS), Form::NameAndNumbered(word.to_lowercase()))
        })
    }

    fn is_task(&self, name: &str) -> bool {
        task_spelled_by(&words(name), self.tasks).is_some()
    }
}

fn moodle_name(item: &Item) -> Option<(usize, SystemName<'_>)> {
    item.system_name().filter(|(_, name)| name.system == System::Moodle)
}

/// A second download of a file gets `(1)` or ` (2)`.
fn has_copy_number(name: &str) -> bool {
    let number = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    number.is_some_and(|(_, number)| is_number(number))
}
