//! Copies a program into an empty folder, so that the copy behaves as the original does.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// Copies a program that needs no other file, and returns the copy's path.
pub fn alone(file: &Path, dir: &Path) -> io::Result<PathBuf> {
    // If `file` is a link, its own name is kept: some programs act on the name they are called by.
    let copy = dir.join(file.file_name().unwrap_or_default());
    fs::copy(file, &copy)?;
    Ok(copy)
}

/// Copies a program that may import `util.py` or `../lib/util.py`. The folders above it are made
/// again, and on Unix each is filled with links to what the real one holds.
pub fn with_surroundings(file: &Path, dir: &Path) -> io::Result<PathBuf> {
    let home = file.canonicalize()?.with_file_name("");
    let names = home.components().filter(|part| matches!(part, Component::Normal(_)));
    let new_home = dir.join(names.collect::<PathBuf>());
    fs::create_dir_all(&new_home)?;
    let copy = alone(file, &new_home)?;
    #[cfg(unix)]
    for (folder, mirror) in home.ancestors().zip(new_home.ancestors()) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            // This fails for the one name that is taken: the next folder down, or the copy.
            let _ = std::os::unix::fs::symlink(entry.path(), mirror.join(entry.file_name()));
        }
    }
    Ok(copy)
}
