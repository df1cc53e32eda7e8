//! Whose file is it? Each rule either knows, or says why it does not.

use super::download::{Item, MoodleName};
use super::list::PupilList;
use crate::suite::names::{parts_of, spells, word_ranges, words};
use cp_workspace::Task;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// What tells one pupil from another.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PupilId {
    /// A place in the teacher's list.
    Listed(usize),
    /// The words of a name, and Moodle's number.
    Moodle(Vec<String>, String),
    /// A folder of their own, or for `mark` a lone file.
    Path(PathBuf),
    /// The words of a name, from lone files.
    Named(Vec<String>),
}

/// Says whose an item is.
pub struct Claim {
    pub id: PupilId,
    pub pupil: String,
    pub home: Home,
    /// The words that may name a task, for each of its folders and then for its own name.
    pub task_words: Vec<Vec<String>>,
}

/// What an item is built with.
#[derive(Clone)]
pub enum Home {
    Alone,
    /// The rest of this folder, in which it has this path.
    Folder(PathBuf, PathBuf),
    /// The other lone files that have this key, among which it has this name.
    Group(PathBuf, PathBuf),
}

impl Claim {
    /// Whether it rests on nothing but the name of a lone file, which gives no task.
    pub fn is_only_a_name(&self) -> bool {
        matches!(self.id, PupilId::Named(_)) && self.task_words.concat().is_empty()
    }
}

/// The error says why an item is nobody's.
pub type Claims = Vec<Result<Claim, String>>;

/// A file is a pupil's if its path has their name.
pub fn by_list(items: &[Item], list: &PupilList) -> Claims {
    let mut numbers: HashMap<(usize, PathBuf), String> = HashMap::new();
    let mut claim = |item: &Item| {
        let claim = listed(item, list)?;
        // In one download, Moodle gives a pupil one number.
        if let (PupilId::Listed(pupil), Some(moodle)) = (&claim.id, item.moodle_name()) {
            let download = item.inside.iter().take(moodle.depth).collect();
            let first = numbers.entry((*pupil, download)).or_insert(moodle.number.clone());
            if *first != moodle.number {
                let (name, second) = (&claim.pupil, moodle.number);
                return Err(format!(
                    "Moodle has namesakes; list `{name} {first}` and `{name} {second}`"
                ));
            }
        }
        Ok(claim)
    };
    items.iter().map(&mut claim).collect()
}

fn listed(item: &Item, list: &PupilList) -> Result<Claim, String> {
    let parts: Vec<_> = item.parts().iter().map(|part| words(part)).collect();
    let mentions = list.mentions(&parts.concat());
    let first = mentions.first().ok_or("its path has no pupil's name")?;
    let pupil = list.names[first.pupil].clone();
    if let Some(other) = mentions.iter().find(|other| other.pupil != first.pupil) {
        return Err(format!("it fits both {pupil} and {}", list.names[other.pupil]));
    }
    // The name's words give no task: `Marko L` has not solved L.
    let (mut task_words, mut place, mut depth_of_name) = (Vec::new(), 0, 0);
    for (depth, part) in parts.into_iter().enumerate() {
        let mut kept = Vec::new();
        for word in part {
            if first.words.contains(&place) {
                depth_of_name = depth;
            }
            if !mentions.iter().any(|mention| mention.words.contains(&place)) {
                kept.push(word);
            }
            place += 1;
        }
        task_words.push(kept);
    }
    let home = match item.moodle_name() {
        Some(moodle) => moodles_home(item, &moodle),
        None => home_at(item, depth_of_name),
    };
    Ok(Claim { id: PupilId::Listed(first.pupil), pupil, home, task_words })
}

/// A folder is a pupil, and Moodle's names count at any depth. A lone file is a pupil too.
pub fn by_entry(item: &Item) -> Claim {
    let parts = item.parts();
    let mut task_words: Vec<_> = parts.iter().map(|part| words(part)).collect();
    let Some(moodle) = item.moodle_name() else {
        task_words[0].clear();
        let id = PupilId::Path(item.split_at(0).0);
        return Claim { id, pupil: parts[0].clone(), home: home_at(item, 0), task_words };
    };
    task_words[moodle.depth] = words(&parts_of(moodle.rest.as_ref()).concat());
    let (id, home) =
        (PupilId::Moodle(words(&moodle.pupil), moodle.number.clone()), moodles_home(item, &moodle));
    Claim { id, pupil: moodle.pupil, home, task_words }
}

/// Like [`by_entry`], but a lone file must have a plain name, which says whose it is.
pub fn without_a_list(items: &[Item], tasks: &[Task]) -> Claims {
    let is_lone = |item: &Item| !item.has_folder_at(0) && item.moodle_name().is_none();
    let top = |item: &Item| item.split_at(0).0;
    let is_in_a_download = |item: &&Item| item.moodle_name().is_some_and(|name| name.depth > 0);
    let downloads: BTreeSet<_> = items.iter().filter(is_in_a_download).map(top).collect();

    // By the words of a name: the folders that have it, and the labels of its lone files.
    let mut namesakes: HashMap<_, BTreeSet<PupilId>> = HashMap::new();
    let mut labels: HashMap<_, BTreeSet<String>> = HashMap::new();
    for item in items {
        if !is_lone(item) {
            let claim = by_entry(item);
            namesakes.entry(words(&claim.pupil)).or_default().insert(claim.id);
        } else if let Some(name) = PlainName::of(item, tasks) {
            labels.entry(words(&name.pupil)).or_default().extend(name.label);
        }
    }

    let claim = |item: &Item| {
        if item.moodle_name().is_none() && downloads.contains(&top(item)) {
            return Err("it lies beside Moodle's files, and has no such name".to_owned());
        }
        if !is_lone(item) {
            return Ok(by_entry(item));
        }
        let name =
            PlainName::of(item, tasks).ok_or("its name is not a pupil's and then a task's")?;
        let key = words(&name.pupil);
        if labels[&key].len() > 1 {
            return Err("its last word may be a task, or a part of the pupil's name".into());
        }
        let id = match Vec::from_iter(namesakes.get(&key).into_iter().flatten())[..] {
            [] => PupilId::Named(key),
            [id] => id.clone(),
            _ => return Err(format!("more than one pupil is called {}", name.pupil)),
        };
        Ok(Claim { id, pupil: name.pupil, home: Home::Alone, task_words: vec![name.task_words] })
    };
    items.iter().map(claim).collect()
}

/// The name of a lone file: the pupil, and then a last word for the task.
struct PlainName {
    pupil: String,
    task_words: Vec<String>,
    /// `zad`, if the last word is like `zad1`.
    label: Option<String>,
}

impl PlainName {
    /// `None` if the name is not plain.
    fn of(item: &Item, tasks: &[Task]) -> Option<Self> {
        let stem: String = without_copy_number(&item.parts()[0]).nfc().collect();
        let (ranges, words) = (word_ranges(&stem), words(&stem));
        let names_a_task =
            |&from: &usize| tasks.iter().any(|task| spells(&words[from..], &task.name));
        let (length, label) = match ((0..words.len()).find(names_a_task), label_of(words.last()?)) {
            (Some(from), _) => (from, None),
            (None, Some(label)) if words.len() > 1 => (words.len() - 1, Some(label.into())),
            _ if tasks.len() == 1 => (words.len(), None),
            _ => return None,
        };
        if words[..length].iter().any(|word| word.chars().all(char::is_numeric)) {
            return None;
        }
        let pupil = stem[..ranges[..length].last()?.end].into();
        Some(Self { pupil, task_words: words[length..].into(), label })
    }
}

/// `zad` for `zad1`.
fn label_of(word: &str) -> Option<&str> {
    let label = word.trim_end_matches(char::is_numeric);
    (label != word && !label.is_empty() && !label.contains(char::is_numeric)).then_some(label)
}

/// A second download of a file gets `(1)` or ` (2)`.
fn without_copy_number(stem: &str) -> &str {
    match stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((name, number)) if number.parse::<u32>().is_ok() => name,
        _ => stem,
    }
}

fn home_at(item: &Item, depth: usize) -> Home {
    if !item.has_folder_at(depth) {
        return Home::Alone;
    }
    let (folder, name) = item.split_at(depth);
    Home::Folder(folder, name)
}

fn moodles_home(item: &Item, moodle: &MoodleName) -> Home {
    // The rest is the pupil's own text, and must not lead out of the copy.
    match Path::new(&moodle.rest).file_name() {
        Some(name) if !item.has_folder_at(moodle.depth) => {
            Home::Group(item.path.with_file_name(&moodle.number), name.into())
        }
        _ => home_at(item, moodle.depth),
    }
}
