//! Reads a class: who is in it, and what each pupil has handed in.

use super::download::{Contents, Item, entries_of, is_ignored, items_in};
use super::name::Name;
use super::pupil::{Claim, Doubt, Home, Kind, Pupil, Submission, Upload};
use super::systems::System;
use super::{list, with_list, without_list};
use crate::suite::names::{parts_of, task_spelled_by, words};
use crate::suite::session::Session;
use anyhow::{Result, bail, ensure};
use cp_workspace::Task;
use cp_workspace::describe::{first_lines, one_line};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MOST_DOUBTS_SHOWN: usize = 30;

pub struct Class {
    pub pupils: Vec<Pupil>,
    /// Files that are not programs, and that belong to no pupil.
    pub ignored: Vec<PathBuf>,
}

/// The pupils in `dir`, by the `list` or else by the names of their files. `teachers` are the
/// teacher's own files and folders, which may be in `dir` too.
pub fn for_grading(
    session: &Session,
    dir: &Path,
    tasks: &[Task],
    list: Option<&Path>,
    teachers: &[&Path],
) -> Result<Class> {
    let items = items_in(&entries_of(dir)?, teachers, &session.sources.languages);
    ensure!(!items.is_empty(), "there is no pupil's file or folder in {}", dir.display());
    let mut pupils = list.map(list::read).transpose()?.unwrap_or_default();
    let claims = match list {
        Some(_) => with_list::claims(&items, &pupils, tasks),
        None => without_list::claims(&items, tasks),
    };
    let mut doubts = Vec::new();
    for (item, claim) in items.iter().zip(claims) {
        match claim {
            Ok(claim) => add(session, &mut pupils, item, claim, tasks),
            Err(_) if item.contents == Contents::EmptyFolder => {}
            Err(doubt) => doubts.push((item, doubt)),
        }
    }
    let ignored = doubts.extract_if(.., |(item, _)| is_nobodys(item, &pupils));
    let ignored = ignored.map(|(item, _)| item.inside.clone()).collect();
    if !doubts.is_empty() {
        bail!(question(&doubts, &pupils, list));
    }
    check_has_a_program(session, &pupils)?;
    if list.is_none() {
        pupils.sort_by_cached_key(|pupil| words(&pupil.name));
    }
    Ok(Class { pupils, ignored })
}

/// `paths` are a file or a folder for each pupil, or the one folder that holds those. `mark` has a
/// row for each file, so it only needs to know which files are built together.
pub fn for_marking(
    session: &Session,
    paths: &[PathBuf],
    task: &Task,
    teachers: &[&Path],
) -> Result<Vec<Pupil>> {
    if let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_err()) {
        let is_task = session.workspace.resolve(&path.to_string_lossy()).is_ok();
        let advice = "; for several tasks, use `cargo cp grade CLASS --tasks A,B`";
        bail!("there is no file or folder {}{}", path.display(), if is_task { advice } else { "" });
    }
    let (entries, class) = match paths {
        [class] if class.is_dir() => (entries_of(class)?, Some(class)),
        [_] => (paths.into(), None),
        _ => (paths.iter().filter(|path| !is_ignored(path)).cloned().collect(), None),
    };
    // A folder that has only one program may be one pupil's, with its headers.
    let languages = &session.sources.languages;
    let programs = entries.iter().filter(|path| path.is_dir() || languages.of(path).is_some());
    let one_pupils_folder = class.filter(|_| programs.count() == 1);

    let mut pupils: Vec<Pupil> = Vec::new();
    for item in &items_in(&entries, teachers, languages) {
        // In a pupil's folder, a name such as `zad_1_2_new.py` only looks like one of Canvas's.
        let system = item.system_name().filter(|(at, it)| *at == 0 || it.system != System::Canvas);
        let home = match (system, one_pupils_folder) {
            (Some((depth, name)), _) => item.home_in_upload(depth, &name),
            (None, Some(key)) if !item.has_folder_at(0) => {
                Home::Group { key: key.clone(), name: item.inside.clone() }
            }
            (None, _) => item.home_at(0),
        };
        let pupil = match &home {
            Home::Alone => item.path.display().to_string(),
            Home::Folder { folder: key, .. } | Home::Group { key, .. } => key.display().to_string(),
        };
        add(session, &mut pupils, item, Claim { pupil, home }, std::slice::from_ref(task));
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
        session.extensions().join(", .")
    );
    Ok(())
}

fn add(session: &Session, pupils: &mut Vec<Pupil>, item: &Item, claim: Claim, tasks: &[Task]) {
    let at = pupils.iter().position(|pupil| pupil.name == claim.pupil).unwrap_or_else(|| {
        pupils.push(Pupil::new(&claim.pupil));
        pupils.len() - 1
    });
    let pupil = &mut pupils[at];
    let is_executable = item.contents == Contents::File(Kind::Program)
        && session.sources.languages.of(&item.path).is_none();
    let (key, folder, own_path) = match claim.home {
        Home::Folder { folder, name } => (Some(folder.clone()), Some(folder), name),
        Home::Group { key, name } => ((!is_executable).then_some(key), None, name),
        Home::Alone => (None, None, item.inside.clone()),
    };
    let named = named_task(item, &own_path, pupil, tasks);
    let uploads = &mut pupil.uploads;
    let same = uploads.iter().position(|upload| key.is_some() && upload.key == key);
    let at = same.unwrap_or_else(|| {
        uploads.push(Upload { folder, files: Vec::new(), key });
        uploads.len() - 1
    });
    let kind = match &item.contents {
        Contents::EmptyFolder => return,
        Contents::UnreadableFolder(fault) => return pupil.faults.push(fault.clone()),
        // An executable in a folder was most likely built from a source file beside it.
        Contents::File(_) if is_executable && uploads[at].folder.is_some() => Kind::NotAProgram,
        Contents::File(kind) => *kind,
    };
    let named_task = match kind {
        // Data and build products, such as `f.in` and `f.exe`, often have a task's name too.
        Kind::NotAProgram => named.filter(|_| item.is_document()),
        // With one task, every program is for that task.
        _ if tasks.len() == 1 => Some(0),
        _ => named,
    };
    let (path, inside) = (item.path.clone(), item.inside.clone());
    uploads[at].files.push(Submission { path, inside, own_path, kind, named_task });
}

/// The task that is the file's whole name, with or without the pupil's name, or else its folder's
/// whole name.
fn named_task(item: &Item, own_path: &Path, pupil: &Pupil, tasks: &[Task]) -> Option<usize> {
    let file = Name::new(&parts_of(own_path).pop()?);
    let mut names = vec![file.words.clone()];
    names.extend(pupil.spellings.iter().map(|spelling| spelling.removed_from(&file)));
    names.extend(item.parts().iter().rev().nth(1).map(|folder| Name::new(folder).words));
    names.iter().find_map(|words| task_spelled_by(words, tasks))
}

/// Whether the file is a document such as `notes.txt`, which lies among the pupils' work and has
/// nothing of a pupil's name.
fn is_nobodys(item: &Item, pupils: &[Pupil]) -> bool {
    let folder = item.inside.parent().unwrap_or("".as_ref());
    let name = Name::new(&item.parts().pop().unwrap_or_default());
    let is_among_pupils =
        pupils.iter().flat_map(Pupil::files).any(|it| it.inside.starts_with(folder));
    let has_a_name = |pupil: &Pupil| pupil.fits(&name) || pupil.spellings[0].likeness(&name) > 0;
    !item.is_work()
        && item.system_name().is_none()
        && is_among_pupils
        && !pupils.iter().any(has_a_name)
}

fn question(doubts: &[(&Item, Doubt)], pupils: &[Pupil], list: Option<&Path>) -> String {
    let line = |(item, doubt): &(&Item, Doubt)| {
        one_line(&format!("  {}: {}", item.inside.display(), doubt.why))
    };
    let files = first_lines(doubts.iter().map(line).collect(), MOST_DOUBTS_SHOWN);
    let mut text = format!("cannot tell whose these files are:\n{files}\n");
    let Some(list) = list else {
        return text
            + "If the class is in a folder inside this one, name that folder. Otherwise write the \
               class's list\nin a file, and pass it as --pupils FILE. It has a name on each line, \
               and any other spellings after `=`:\n  Ivo Kovač\n  Ana Horvat = ahorvat, Ана";
    };
    let mut aliases: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for (pupil, alias) in doubts.iter().filter_map(|(_, doubt)| doubt.suggestion.as_ref()) {
        let own = aliases.entry(*pupil).or_insert_with(|| pupils[*pupil].aliases.clone());
        if !own.iter().any(|other| Name::new(other).key() == Name::new(alias).key()) {
            own.push(alias.clone());
        }
    }
    if aliases.is_empty() {
        text += "To give a pupil another spelling, add a line such as `Ana Horvat = ahorvat` to the list.\n";
    } else {
        text += &format!(
            "These are the nearest names. Add each line that is right to {}:\n",
            list.display()
        );
    }
    for (pupil, aliases) in aliases {
        text += &one_line(&format!("  {} = {}", pupils[pupil].name, aliases.join(", ")));
        text += "\n";
    }
    text + "If a pupil is missing from the list, add their name. If a file is nobody's, move it away."
}
