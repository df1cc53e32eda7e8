//! Which of a pupil's files need not be judged again.
//!
//! "Solved" is stored on disk. It stands until the file is saved again, or until something that it
//! was judged with changes. A failure is never stored, because its cause may be anywhere on the
//! computer, such as a Python module that is not installed yet.

use super::files::PupilsFile;
use crate::process::executables::locate;
use crate::program::command::words;
use crate::suite::changes::{reachable_folders, real_path};
use crate::suite::references;
use crate::suite::session::Session;
use cp_workspace::libraries::CRATES_PACKAGE;
use cp_workspace::{Fingerprint, Snapshot, Task};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Stands for one save of a file, and for everything that the file is judged with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(Fingerprint);

impl Key {
    /// `copied` are the files of the pupil's folder `dir` that `file` is built with.
    pub fn of(
        session: &Session,
        task: &Task,
        dir: &Path,
        file: &PupilsFile,
        copied: &[&PupilsFile],
    ) -> Self {
        let workspace = &session.workspace;
        let mut paths = judged_with(session, task, &file.path);
        paths.extend(copied.iter().map(|file| real_path(&file.path)));
        let skipped = [dir, &workspace.target_dir].map(real_path);
        let contents = Snapshot::of(&paths, &[&skipped[0], &skipped[1]]).fingerprint_of_contents();
        let names: Vec<_> = copied.iter().map(|file| &file.name).collect();
        let settings = format!("{task:?} {}", workspace.settings);
        let limits = (session.options.time, session.options.memory_kib);
        Self(Fingerprint::of((&file.name, file.saved, names, contents, settings, limits)))
    }

    pub fn is_solved(self, session: &Session) -> bool {
        self.path(session).exists()
    }

    /// If the record cannot be written, the file is only judged again.
    pub fn record_as_solved(self, session: &Session) {
        let path = self.path(session);
        let _ = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, ""));
    }

    fn path(self, session: &Session) -> PathBuf {
        session.workspace.target_dir.join("cp-verdicts").join(self.0.to_string())
    }
}

/// The task's cases and references, this tool, and what builds and runs `source`.
fn judged_with(session: &Session, task: &Task, source: &Path) -> Vec<PathBuf> {
    let workspace = &session.workspace;
    let mut paths = vec![task.samples_dir.clone(), workspace.stored_cases_dir(&task.name)];
    paths.extend(references::sources(workspace));
    paths.extend(env::current_exe());
    let Some(language) = session.sources.languages.of(source) else { return paths };
    for command in language.builds.iter().chain([&language.run]) {
        paths.extend(words(command).first().and_then(|name| locate(name, Some(&workspace.root))));
    }
    if let Ok(crates) = workspace.member(CRATES_PACKAGE)
        && language.has_extension("rs")
    {
        paths.extend(crates.local_dependencies.clone());
    }
    // The user's own commands, and Cargo, can read any file of the workspace.
    if task.table.helpers().next().is_some()
        || language.is_users
        || workspace.binary_at(source).is_some()
    {
        paths.extend(reachable_folders(session, &[]));
    }
    paths
}
