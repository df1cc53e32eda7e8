//! The screen of `learn --watch`: one page of text, then a line of progress and a line of keys.

use super::console::{self, say};
use super::layout::Terminal;
use std::io::{self, IsTerminal, Write};
use std::mem;

/// Draws page `number`, counted from 0, of `text`. The last page ends with the line `the_end`.
/// Returns how many pages the text has.
pub fn draw(text: &str, number: usize, the_end: &str, footer: &str) -> usize {
    let terminal = Terminal::now();
    let footer = terminal.wrap(footer);
    // One more row is between the page and the footer.
    let room = terminal.rows.saturating_sub(terminal.rows_for(&footer) + 1);
    let pages = pages(terminal, &terminal.wrap(text), room);
    let number = number.min(pages.len() - 1);
    console::clear_screen();
    say!("{}", pages[number].trim_matches('\n'));
    if number + 1 < pages.len() {
        say!("-- page {} of {}: press Enter to see more --", number + 1, pages.len());
    } else {
        say!("{the_end}");
    }
    // A line break in the last row would push the first row off the screen.
    let end = if io::stdout().is_terminal() { " " } else { "\n" };
    console::print(format_args!("{footer}{end}"));
    let _ = io::stdout().flush();
    pages.len()
}

/// Cuts `text` into pages of at most `room` rows. There is at least one.
fn pages(terminal: Terminal, text: &str, room: usize) -> Vec<String> {
    let (mut pages, mut page, mut rows) = (Vec::new(), String::new(), 0);
    for line in text.trim_end().lines() {
        if rows > 0 && rows + terminal.rows_for(line) > room {
            pages.push(mem::take(&mut page));
            rows = 0;
        }
        rows += terminal.rows_for(line);
        page += &format!("{line}\n");
    }
    pages.push(page);
    pages
}
