//! Reading whole lines, and looking ahead for a token.

use crate::{Reader, bad_input, is_blank, is_text, reader};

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
    let mut reader = reader();
    #[cfg(not(cp_bundle))]
    if let Some(is_typed) = reader.is_more_typed() {
        return is_typed;
    }
    reader.has_token()
}

/// Reads a line as it is, without its ending.
///
/// After `input!` has read a line's last value, this is the next line. If values are left, it is
/// the rest of the line, from the first of them. The end of the input is an error, with exit code 2.
pub fn line() -> String {
    let line = reader().next_line();
    #[cfg(not(cp_bundle))]
    if line.is_none() {
        crate::local::refuse("a line", None);
    }
    line.filter(|line| is_text(line)).unwrap_or_else(|| bad_input())
}

impl Reader {
    /// The blank lines that it passes are kept, as [`line()`] may yet be asked for them.
    pub(crate) fn has_token(&mut self) -> bool {
        if self.position < self.tokens_end {
            return true;
        }
        self.text.drain(..self.position);
        (self.position, self.tokens_end) = (0, 0);
        // Before the first line there is no current one, so an empty line stands for it.
        if self.text.is_empty() {
            self.text.push('\n');
        }
        loop {
            let start = self.text.len();
            if self.append_line().is_none() {
                return false;
            }
            let length = self.text[start..].trim_end_matches(is_blank).len();
            if length > 0 {
                self.tokens_end = start + length;
                return true;
            }
        }
    }

    pub(crate) fn next_line(&mut self) -> Option<String> {
        let rest = self.text[self.position..].trim_start_matches(|c| c != '\n' && is_blank(c));
        let rest = rest.strip_prefix('\n').unwrap_or(rest);
        self.position = self.text.len() - rest.len();
        if rest.is_empty() {
            self.read_line()?;
        }
        let line = self.text[self.position..].lines().next()?;
        self.position += line.len();
        let line = line.trim_start_matches('\u{FEFF}');
        if line == "\x1A" {
            return None;
        }
        let line = line.trim_end_matches('\x1A');
        #[cfg(not(cp_bundle))]
        self.check_is_text(line);
        Some(line.to_owned())
    }
}
