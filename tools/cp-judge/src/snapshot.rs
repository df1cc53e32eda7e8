//! Copies a program so that the copy behaves as the original does.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// Copies `file` into the empty folder `scratch`, and returns the copy's path.
///
/// A script may import `util.py` or `../lib/util.py`. So the folders above it are made again, and
/// on Unix each is filled with links to what the real one holds.
pub fn snapshot(file: &Path, scratch: &Path) -> io::Result<PathBuf> {
    let real = file.canonicalize()?;
    let folders = real.components().filter(|part| matches!(part, Component::Normal(_)));
    // If `file` is a link, its own name is kept: some programs act on the name they are called by.
    let name = file.file_name().unwrap_or_default();
    let copy = scratch.join(folders.collect::<PathBuf>()).with_file_name(name);
    fs::create_dir_all(copy.with_file_name(""))?;
    fs::copy(&real, &copy)?;
    #[cfg(unix)]
    for (folder, mirror) in real.ancestors().zip(copy.ancestors()).skip(1) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            // This fails for the one name that is taken: the next folder down, or the copy.
            let _ = std::os::unix::fs::symlink(entry.path(), mirror.join(entry.file_name()));
        }
    }
    Ok(copy)
}
