//! Command lines, for `sh` and for Windows's cmd.

use crate::process::executables::locate;
use crate::process::launch::Call;
use std::ffi::OsString;
use std::path::Path;

/// Has the shell run `line` with `args` added, which it never reads as code.
pub fn call(line: &str, args: &[OsString]) -> Call {
    let (mut line, mut variables) = (line.trim_end().to_owned(), Vec::new());
    if cfg!(unix) {
        line += if args.is_empty() { "" } else { " \"$@\"" };
        let args = [&["-c".into(), line.into(), "sh".into()], args].concat();
        return Call { path: "sh".into(), args, variables };
    }
    // cmd takes no arguments beside its line, but it does not read a variable's value as code.
    for (index, arg) in args.iter().enumerate() {
        line += &format!(" \"%CP_ARGUMENT_{index}%\"");
        variables.push((format!("CP_ARGUMENT_{index}"), arg.to_string_lossy().into_owned()));
    }
    let args = vec!["/S".into(), "/C".into(), format!("\"{line}\"").into()];
    Call { path: "cmd".into(), args, variables }
}

/// The words of a command line in which nothing means anything to a shell.
pub fn plain_words(line: &str) -> Option<Vec<&str>> {
    let is_plain =
        |c: char| c.is_alphanumeric() || " _-./:,+=@".contains(c) || cfg!(windows) && c == '\\';
    line.chars().all(is_plain).then(|| line.split_whitespace().collect())
}

/// Whether a line starts with no command. cmd says so only in the user's language, and with the
/// exit code that most failures have.
pub fn is_unknown_to_cmd(line: &str, dir: Option<&Path>) -> bool {
    const ITS_OWN: &str = "call cd chdir cls copy del dir echo erase exit for if md mkdir move pushd rd rem ren rmdir set start type ver";
    let line = line.trim_start_matches([' ', '(', '@']);
    let name = match line.strip_prefix('"') {
        Some(rest) => rest.split('"').next(),
        None => line.split([' ', '&', '|', '<', '>']).next(),
    };
    let (name, dir) = (name.unwrap_or_default(), dir.unwrap_or(".".as_ref()));
    let is_its_own = ITS_OWN.split(' ').any(|own| own.eq_ignore_ascii_case(name));
    !is_its_own && !name.contains('%') && locate(name, Some(dir)).is_none()
}
