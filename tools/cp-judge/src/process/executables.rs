//! What kind of program a file is, and where a command's name leads.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The executable that a command's first word names. One in `dir` comes before those on the path.
pub fn locate(name: &str, dir: Option<&Path>) -> Option<PathBuf> {
    let in_dir = dir.and_then(|dir| which::which(dir.join(name)).ok());
    in_dir.or_else(|| which::which(name).ok())
}

pub fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    return path.is_file() && path.extension().is_some_and(|e| e.eq_ignore_ascii_case("exe"));
}

/// Whether it is an executable binary, or an executable script whose interpreter is there.
pub fn runs_by_itself(path: &Path) -> bool {
    is_executable(path) && (is_binary(path) || interpreter_of(path).is_some())
}

pub fn is_binary(path: &Path) -> bool {
    // Linux's, macOS's and Windows's. A universal binary of macOS starts as a Java class does, but
    // then counts its parts where a class has its version, which is 45 or more.
    matches!(
        start_of(path)[..],
        [0x7F, b'E', b'L', b'F', ..]
            | [0xCF, 0xFA, ..]
            | [0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, ..45, ..]
            | [b'M', b'Z', ..]
    )
}

/// The program that a script's `#!` line names. A line that ends in CRLF names none.
pub fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let start = start_of(script);
    let line = start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    let words = str::from_utf8(line).ok()?.split([' ', '\t']);
    let is_program = |word: &&str| {
        !word.is_empty() && !word.ends_with("/env") && !word.starts_with('-') && !word.contains('=')
    };
    locate({ words }.find(is_program)?, None)
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    start
}
