//! Tells whether a verdict may have changed, by the files that it depends on.

use crate::program::command::words;
use crate::program::submission::{Words, is_clutter};
use crate::suite::session::Session;
use cp_workspace::Task;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The state of some files and folders. It goes by their paths, so an editor may save by renaming.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let mut hasher = DefaultHasher::new();
        for path in paths {
            let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|it| it.depth() == 0 || !is_clutter(it.path())).flatten()
            {
                if let Some(file) = entry.metadata().ok().filter(|it| it.is_file()) {
                    (entry.path(), file.len(), file.modified().ok(), file.created().ok())
                        .hash(&mut hasher);
                }
            }
        }
        Self(hasher.finish())
    }
}

/// The files that say how `task` is judged: the manifests, its checker and its interactor.
pub(crate) fn of_the_rules(session: &Session, task: &Task) -> Vec<PathBuf> {
    let (options, table) = (&session.options, &task.table);
    let mut files = [&session.workspace.root, &task.dir].map(|dir| dir.join("Cargo.toml")).to_vec();
    for line in [&options.checker, &options.interactor, &table.checker, &table.interactor]
        .into_iter()
        .flatten()
    {
        files.extend(of_a_command(session, line, task));
    }
    files
}

fn of_a_command(session: &Session, line: &str, task: &Task) -> Vec<PathBuf> {
    let named = words(line).into_iter().chain([line.into()]);
    let mut files: Vec<_> = named.flat_map(|word| [task.dir.join(&word), word.into()]).collect();
    files.retain(|path| !path.is_dir());
    // In `g++ a.cpp -o a && ./a`, each run changes the other files.
    let is_source = |file: &PathBuf| session.sources.languages.of(file).is_some();
    if files.iter().any(is_source) {
        files.retain(is_source);
    }
    files.iter().flat_map(|file| with_its_parts(session, file)).collect()
}

/// `file`, and the modules and headers beside it that it names.
pub(crate) fn with_its_parts(session: &Session, file: &Path) -> Vec<PathBuf> {
    let is_code = |path: &Path| {
        session.sources.languages.of(path).is_some()
            || path.extension().is_some_and(|it| it == "h" || it == "hpp")
    };
    let mut files = vec![file.into()];
    if is_code(file)
        && let Ok(beside) = Path::new(".").join(file).with_file_name("").read_dir()
    {
        let words = Words::of(file);
        files.extend(
            beside.flatten().map(|it| it.path()).filter(|it| is_code(it) && words.names(it)),
        );
    }
    files.sort();
    files
}
