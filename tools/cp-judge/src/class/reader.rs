//! The one reader of a class: who is in it, and what each has handed in.

use super::download::{Contents, Item, entries_of, items_in};
use super::list::PupilList;
use super::owners::{self, Claim, Home, PupilId};
use crate::process::executables::runs_by_itself;
use crate::program::submission::is_clutter;
use crate::suite::names::{task_of_path, words};
use crate::suite::session::Session;
use anyhow::{Result, bail, ensure};
use cp_workspace::Task;
use cp_workspace::describe::{first_lines, one_line};
use std::path::{Path, PathBuf};

const ARCHIVES: &str = "zip rar 7z tar gz tgz bz2 xz";
/// The endings of languages that a class may use, and that we have no row for.
const OTHER_LANGUAGES: &str = "bas cs d dart dpr f90 fs go hs ipynb jl kt kts lpr lua ml nim php pl \
                               pyw r rb sb3 scala sh swift ts vb zig";
const MOST_DOUBTS_SHOWN: usize = 30;

pub struct Class {
    pub pupils: Vec<Pupil>,
    /// Files that are no programs, and fit no pupil.
    pub passed_over: Vec<PathBuf>,
}

pub struct Pupil {
    pub name: String,
    pub uploads: Vec<Upload>,
    /// Why a folder of theirs could not be read.
    pub faults: Vec<String>,
    id: PupilId,
}

/// Files that are built together.
pub struct Upload {
    /// The pupil's folder, unless they are lone files.
    pub folder: Option<PathBuf>,
    pub files: Vec<Submission>,
    /// What a further file must have to join it. A file that is built alone has none.
    key: Option<PathBuf>,
}

pub struct Submission {
    pub path: PathBuf,
    /// What the pupil knows it as.
    pub label: String,
    pub kind: Kind,
    /// Its path when it is built.
    pub(super) name: PathBuf,
    /// The place in the homework of the task that its name gives.
    pub(super) named_task: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Program,
    Archive,
    OtherLanguage,
    NotAProgram,
}

/// The pupils in `dir`, by the `list` or else by their files' names. `teachers` are the teacher's
/// own files and folders, wherever they are.
pub fn for_grading(
    session: &Session,
    dir: &Path,
    tasks: &[Task],
    list: Option<&Path>,
    teachers: &[&Path],
) -> Result<Class> {
    let items = items_in(&entries_of(dir)?, teachers);
    ensure!(!items.is_empty(), "there is no pupil's file or folder in {}", dir.display());
    let list = list.map(PupilList::read).transpose()?;
    let (claims, mut pupils) = match &list {
        Some(list) => {
            let pupil =
                |(at, name): (usize, &String)| Pupil::new(PupilId::Listed(at), name.clone());
            (owners::by_list(&items, list), list.names.iter().enumerate().map(pupil).collect())
        }
        None => (owners::without_a_list(&items, tasks), Vec::new()),
    };
    let (mut doubts, mut documents, mut passed_over) = (Vec::new(), Vec::new(), Vec::new());
    for (item, claim) in items.iter().zip(claims) {
        let is_work = kind_of(session, item, &Home::Alone) != Kind::NotAProgram
            || matches!(item.contents, Contents::UnreadableFolder(_));
        match claim {
            // With one task, `notes.txt` would be a pupil called `notes`.
            Ok(claim) if !is_work && claim.is_only_a_name() => documents.push((item, claim)),
            Ok(claim) => add(session, &mut pupils, item, claim, tasks),
            Err(why) if is_work => {
                doubts.push(format!("  {}: {why}", one_line(&item.inside.to_string_lossy())))
            }
            Err(_) => passed_over.push(item.inside.clone()),
        }
    }
    for (item, claim) in documents {
        if pupils.iter().any(|pupil| pupil.id == claim.id) {
            add(session, &mut pupils, item, claim, tasks);
        } else {
            passed_over.push(item.inside.clone());
        }
    }
    ask_about(doubts, list.is_some())?;
    check_has_a_program(session, &pupils)?;
    if list.is_none() {
        sort_and_tell_namesakes_apart(&mut pupils);
    }
    Ok(Class { pupils, passed_over })
}

/// `paths` are a file or a folder for each pupil, or the one folder that holds those.
pub fn for_marking(
    session: &Session,
    paths: &[PathBuf],
    task: &Task,
    teachers: &[&Path],
) -> Result<Vec<Pupil>> {
    if let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_err()) {
        let is_task = session.workspace.resolve(&path.to_string_lossy()).is_ok();
        let advice = if is_task {
            "; for several tasks, use `cargo cp grade CLASS --tasks A,B`"
        } else {
            ""
        };
        bail!("there is no file or folder {}{advice}", path.display());
    }
    let (entries, class) = match paths {
        [class] if class.is_dir() => (entries_of(class)?, Some(class)),
        [_] => (paths.into(), None),
        _ => (paths.iter().filter(|path| !is_clutter(path)).cloned().collect(), None),
    };
    // A folder that has only one program may be one pupil's, with its headers.
    let may_be_work =
        |path: &&PathBuf| path.is_dir() || session.sources.languages.of(path).is_some();
    let one_pupils = class.filter(|_| entries.iter().filter(may_be_work).count() == 1);
    let mut pupils = Vec::new();
    for item in &items_in(&entries, teachers) {
        let mut claim = owners::by_entry(item);
        if let (Some(class), Home::Alone) = (one_pupils, &claim.home) {
            claim.id = PupilId::Path(class.clone());
            claim.home = Home::Group(class.clone(), item.inside.clone());
        }
        add(session, &mut pupils, item, claim, std::slice::from_ref(task));
    }
    Ok(pupils)
}

pub fn check_has_a_program(session: &Session, pupils: &[Pupil]) -> Result<()> {
    let has_one = |pupil: &Pupil| {
        !pupil.faults.is_empty() || pupil.files().any(|file| file.kind == Kind::Program)
    };
    ensure!(
        pupils.iter().any(has_one),
        "nothing was marked: no file is an executable or a source file (.{}); unpack any archives, \
         and add any other language under [workspace.metadata.cp.languages] in Cargo.toml",
        session.endings().join(", .")
    );
    Ok(())
}

impl Pupil {
    fn new(id: PupilId, name: String) -> Self {
        Self { id, name, uploads: Vec::new(), faults: Vec::new() }
    }

    pub fn files(&self) -> impl Iterator<Item = &Submission> {
        self.uploads.iter().flat_map(|upload| &upload.files)
    }
}

fn add(session: &Session, pupils: &mut Vec<Pupil>, item: &Item, claim: Claim, tasks: &[Task]) {
    let at = pupils.iter().position(|pupil| pupil.id == claim.id).unwrap_or_else(|| {
        pupils.push(Pupil::new(claim.id, claim.pupil));
        pupils.len() - 1
    });
    let Pupil { uploads, faults, .. } = &mut pupils[at];
    let kind = kind_of(session, item, &claim.home);
    let is_executable = kind == Kind::Program && session.sources.languages.of(&item.path).is_none();
    let (key, folder, name, label) = match if is_executable { Home::Alone } else { claim.home } {
        Home::Folder(folder, name) => (Some(folder.clone()), Some(folder), name.clone(), name),
        Home::Group(key, name) => (Some(key), None, name.clone(), name),
        // Under its own name, a `random.py` would hide Python's.
        Home::Alone => {
            (None, None, Path::new("program").with_extension(item.ending()), item.inside.clone())
        }
    };
    let same = uploads.iter().position(|upload| key.is_some() && upload.key == key);
    let at = same.unwrap_or_else(|| {
        uploads.push(Upload { folder, files: Vec::new(), key });
        uploads.len() - 1
    });
    match &item.contents {
        Contents::EmptyFolder => {}
        Contents::UnreadableFolder(fault) => faults.push(fault.clone()),
        Contents::File => {
            // With one task, no program needs a name.
            let is_for_the_only_task = tasks.len() == 1 && kind == Kind::Program;
            let named_task =
                if is_for_the_only_task { Some(0) } else { task_of_path(&claim.task_words, tasks) };
            let (path, label) = (item.path.clone(), label.to_string_lossy().into_owned());
            uploads[at].files.push(Submission { path, label, kind, name, named_task });
        }
    }
}

fn kind_of(session: &Session, item: &Item, home: &Home) -> Kind {
    let is_among = |endings: &str| endings.split_whitespace().any(|it| it == item.ending());
    // An executable in a folder is most likely built from a source beside it.
    let is_lone_executable = !matches!(home, Home::Folder(..)) && runs_by_itself(&item.path);
    if !item.path.is_file() {
        Kind::NotAProgram
    } else if is_lone_executable || session.sources.languages.of(&item.path).is_some() {
        Kind::Program
    } else if is_among(ARCHIVES) {
        Kind::Archive
    } else if is_among(OTHER_LANGUAGES) {
        Kind::OtherLanguage
    } else {
        Kind::NotAProgram
    }
}

fn ask_about(doubts: Vec<String>, has_list: bool) -> Result<()> {
    if doubts.is_empty() {
        return Ok(());
    }
    let advice = if has_list {
        "Rename them, or complete the list that --pupils names."
    } else {
        "Write the class's list in a file, and pass it as --pupils FILE."
    };
    bail!(
        "cannot tell whose these files are:\n{}\n{advice}\nIt has a name on each line, and any other \
         spellings after `=`:\n  Ivo Kovač\n  Ana Horvat = ahorvat, Ана",
        first_lines(doubts, MOST_DOUBTS_SHOWN)
    )
}

fn sort_and_tell_namesakes_apart(pupils: &mut [Pupil]) {
    pupils.sort_by_cached_key(|pupil| (words(&pupil.name), pupil.id.clone()));
    let groups = pupils.chunk_by_mut(|a, b| words(&a.name) == words(&b.name));
    for pupil in groups.filter(|group| group.len() > 1).flatten() {
        if let PupilId::Moodle(_, number) = &pupil.id {
            pupil.name += &format!(" ({number})");
        }
    }
}
