//! Which files a verdict could depend on.
//!
//! Nothing is guessed from what a source says. A program that is built or run where it lies could
//! read any file in the workspace, or in its own folder if that is elsewhere.

use super::session::Session;
use crate::process::executables::is_binary;
use crate::program::command::words;
use cp_workspace::Snapshot;
use std::path::{Path, PathBuf};

/// The workspace, the folders of the programs that the options and the tables name, and `more`.
/// Links are resolved, and none is inside another.
pub fn reachable_folders(session: &Session, more: &[PathBuf]) -> Vec<PathBuf> {
    let workspace = &session.workspace;
    let mut paths = more.to_vec();
    paths.push(workspace.root.clone());
    for line in session.options.programs() {
        paths.extend(folders_named_in(line, ".".as_ref()));
    }
    for task in workspace.task_names().into_iter().flat_map(|name| workspace.task(name)) {
        for line in task.table.helpers() {
            paths.extend(folders_named_in(line, &task.dir));
        }
    }
    let mut paths: Vec<_> = paths.iter().map(|path| real_path(path)).collect();
    paths.sort();
    paths.dedup_by(|later, earlier| later.starts_with(earlier));
    paths
}

/// Of `folders`, without what Cargo and we keep in `target`.
pub fn snapshot(session: &Session, folders: &[PathBuf]) -> Snapshot {
    Snapshot::of(folders, &[&real_path(&session.workspace.target_dir)])
}

/// An executable stands for itself, as its folder may be the system's.
fn folders_named_in(line: &str, dir: &Path) -> Vec<PathBuf> {
    let named = words(line).into_iter().chain([line.into()]).map(|word| dir.join(word));
    let folder = |file: PathBuf| if is_binary(&file) { file } else { file.with_file_name("") };
    named.filter(|path| path.is_file()).map(folder).collect()
}

/// A path that leads nowhere yet stays as it is.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}
