//! Reading whole lines, and looking ahead for a token.

use crate::{LINE, fail, is_blank, read_line};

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
    (*text, *at) = (text[start_of_line(text, *at)..].to_owned(), 0);
    while let Some(line) = read_line() {
        *text += &line;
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
    line.unwrap_or_else(|| fail("bad input"))
}

pub(crate) fn next_line() -> Option<String> {
    let (text, at) = &mut *LINE.lock().unwrap();
    *at = start_of_line(text, *at);
    if *at == text.len() {
        (*text, *at) = (read_line()?, 0);
    }
    let rest = text[*at..].trim_start_matches('\u{FEFF}');
    if matches!(rest, "" | "\x1A") {
        return None;
    }
    let (line, after) = rest.split_at(rest.find(['\n', '\r', '\x1A']).unwrap_or(rest.len()));
    #[cfg(not(cp_bundle))]
    crate::local::check_is_text(line, after);
    if line.contains(|c| c < ' ' && c != '\t') {
        fail("bad input");
    }
    *at = text.len() - after.strip_prefix('\x1A').unwrap_or(past_break(after)).len();
    Some(line.to_owned())
}

/// If `at` is just after a token, passes the blanks after that, and then any line break.
fn start_of_line(text: &str, at: usize) -> usize {
    if at == 0 || text[..at].ends_with(is_break) {
        return at;
    }
    let rest = text[at..].trim_start_matches(|c| is_blank(c) && !is_break(c));
    text.len() - past_break(rest).len()
}

fn past_break(text: &str) -> &str {
    text.strip_prefix("\r\n").or(text.strip_prefix(is_break)).unwrap_or(text)
}

fn is_break(c: char) -> bool {
    c == '\n' || c == '\r'
}
