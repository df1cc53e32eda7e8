//! Reading whole lines, and looking ahead for a token.

use crate::{Reader, bad_input, is_blank, is_text, lock_reader};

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
    let reader = &mut lock_reader().0;
    #[cfg(not(cp_bundle))]
    if let Some(is_typed) = reader.is_more_typed() {
        return is_typed;
    }
    reader.has_token()
}

/// Reads a line as it is, without its line break.
///
/// After `input!` has read a line's last value, this is the next line. If values are left, it is
/// the rest of the line, from the first of them. The end of the input is an error, with exit code 2.
pub fn line() -> String {
    let reader = &mut lock_reader().0;
    let line = reader.next_line();
    #[cfg(not(cp_bundle))]
    if line.is_none() {
        crate::local::refuse("a line", None);
    }
    line.filter(|line| is_text(line)).unwrap_or_else(|| bad_input())
}

impl Reader {
    /// Reads on to the next line that has a token. The blank lines on the way are kept, because
    /// [`line()`] may still be asked for them.
    pub(crate) fn has_token(&mut self) -> bool {
        let rest = &self.line[self.position..];
        if contains_token(rest) {
            return true;
        }
        // Before the first read there is no current line, so an empty line takes its place.
        let mut skipped = String::from(if rest.is_empty() { "\n" } else { rest });
        while self.read_line().is_some() && !contains_token(&self.line) {
            skipped += &self.line;
        }
        let is_found = !self.line.is_empty();
        self.line.insert_str(0, &skipped);
        is_found
    }

    pub(crate) fn next_line(&mut self) -> Option<String> {
        let rest = self.line[self.position..].trim_start_matches(|c| c != '\n' && is_blank(c));
        let rest = rest.strip_prefix('\n').unwrap_or(rest);
        self.position = self.line.len() - rest.len();
        if rest.is_empty() {
            self.read_line()?;
        }
        let line = self.line[self.position..].lines().next()?;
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

/// Searches from both ends, so that many blanks at one end are not scanned again on every call.
pub(crate) fn contains_token(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().rev());
    pairs.any(|(front, back)| !is_blank(front) || !is_blank(back))
}
