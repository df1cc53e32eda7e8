//! Reading whole lines, and looking ahead for a token.

use crate::{LINE, bad_input, is_blank, is_text, read_line};

/// Whether another token follows, for a list that has no count. At a terminal, Enter ends the list.
///
/// ```no_run
/// use cp_io::{Signed, input};
///
/// while cp_io::has_more() {
///     input! { number: Signed }
/// }
/// ```
pub fn has_more() -> bool {
    #[cfg(not(cp_bundle))]
    if let Some(is_typed) = crate::local::is_more_typed() {
        return is_typed;
    }
    has_token()
}

/// The blank lines that it passes are kept, as [`line()`] may yet be asked for them.
pub(crate) fn has_token() -> bool {
    let (text, at) = &mut *LINE.lock().unwrap();
    if !text[*at..].chars().all(is_blank) {
        return true;
    }
    let current_line = text[..*at].rfind('\n').map_or(0, |end| end + 1);
    text.drain(..current_line);
    *at -= current_line;
    while let Some(line) = read_line() {
        text.extend(["\n", &line]);
        if !line.chars().all(is_blank) {
            return true;
        }
    }
    false
}

/// Reads a line as it is, without its ending.
///
/// After `input!` has read a line's last value, this is the next line. If values are left, it is
/// the rest of the line, from the first of them. The end of the input is an error, with exit code 2.
pub fn line() -> String {
    let line = next_line();
    #[cfg(not(cp_bundle))]
    crate::local::explain(line.is_none(), || "a line".into(), None);
    line.filter(|line| is_text(line)).unwrap_or_else(|| bad_input())
}

pub(crate) fn next_line() -> Option<String> {
    let (text, at) = &mut *LINE.lock().unwrap();
    let blanks = text[*at..].find(|c| c == '\n' || !is_blank(c));
    match blanks.map(|length| *at + length) {
        None => (*text, *at) = (read_line()?, 0),
        Some(end) if text[end..].starts_with('\n') => *at = end + 1,
        Some(token) => *at = token,
    }
    let line = text[*at..].split('\n').next()?;
    *at += line.len();
    let line = line.trim_start_matches('\u{FEFF}');
    if line == "\x1A" {
        return None;
    }
    let line = line.trim_end_matches('\x1A');
    #[cfg(not(cp_bundle))]
    crate::local::check_is_text(line, &text[*at..]);
    Some(line.to_owned())
}
