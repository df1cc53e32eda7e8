//! The teacher's list of pupils: a name on each line, or a register from a spreadsheet.

use super::name::{Name, starts_with_a_class};
use super::pupil::Pupil;
use super::spreadsheet::{Row, Spreadsheet};
use super::systems::is_number;
use crate::suite::names::words;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;
use std::path::Path;

/// A column holds names if its title has one of these words, and otherwise only `TITLE_FILLERS`.
/// They are English, Croatian, Uzbek, Macedonian and Russian, without accents.
const NAME_TITLES: &str = "name names surname firstname lastname fullname pupil pupils student \
    students ime prezime ucenik ucenika ucenici ism ismi familiya familiyasi familya fish fio \
    oquvchi oquvchining име презиме ученик ученикот ученика ученици исм исми имя фамилия фамилияси фио фиш";
const TITLE_FILLERS: &str = "first last full given family and s ce i va и на";
const LOGIN_TITLES: &str = "login username";
const EMAIL_TITLES: &str = "email emailaddress";

const UNCLEAR_COLUMNS: &str = "cannot tell which columns hold the name; change the title of each \
    such column to `name`, or add a first row with those titles if the list has none";

/// The columns that a header gives a meaning to.
#[derive(Default)]
struct Header {
    names: Vec<usize>,
    logins: Vec<usize>,
    /// The columns that have no title, and follow a name's column. Cells that were merged in a
    /// spreadsheet are saved in this way.
    untitled: Vec<usize>,
}

/// One row of the list.
struct Entry {
    line: usize,
    /// Its first word, if that is a number.
    number: Option<String>,
    /// The cells that make the name.
    name: Vec<String>,
    /// The spellings after `=`.
    aliases: Vec<String>,
    logins: Vec<String>,
}

pub fn read(path: &Path) -> Result<Vec<Pupil>> {
    entries_in(path).and_then(pupils).with_context(|| format!("the list {}", path.display()))
}

fn entries_in(path: &Path) -> Result<Vec<Entry>> {
    let Spreadsheet { rows, separator } = Spreadsheet::read(path)?;
    let header = rows.iter().enumerate().find_map(|(at, row)| Some((at + 1, Header::of(row)?)));
    let (start, header) = header.unwrap_or_else(|| (title_rows(&rows), Header::default()));
    let mut entries = Vec::new();
    for row in &rows[start..] {
        let entry = Entry::of(row, &header, separator);
        entries.extend(entry.with_context(|| format!("line {}", row.line))?);
    }
    // A register may have more row numbers than pupils.
    if rows.iter().any(|row| is_number(row.cell(0)) && row.cells.len() > 1) {
        entries.retain(|entry| !is_number(&entry.name[0]));
    }
    ensure!(!entries.is_empty(), "it names no pupil");
    check_row_numbers(&entries)?;
    // Beside a whole name in every row, a second column is more likely a town than a surname.
    let has_a_whole_name = |entry: &Entry| entry.name.len() == 2 && entry.name[0].contains(' ');
    ensure!(!header.names.is_empty() || !entries.iter().all(has_a_whole_name), UNCLEAR_COLUMNS);
    Ok(entries)
}

/// Among numbered rows, a row with no number may be a footer, such as the teacher's signature.
fn check_row_numbers(entries: &[Entry]) -> Result<()> {
    let is_numbered = entries.iter().any(|entry| entry.number.as_deref() == Some("1"));
    let stray = entries.iter().find(|entry| entry.number.is_none() && entry.aliases.is_empty());
    if is_numbered && let Some(Entry { line, name, .. }) = stray {
        let (name, next) = (name.join(" "), entries.iter().flat_map(|it| &it.number).count() + 1);
        bail!(
            "line {line} has no row number, but other rows have one. If it is a pupil, give it a \
             number, as in `{next}. {name}`. Otherwise delete it"
        );
    }
    Ok(())
}

/// A pupil may have one row with `=` and one without, so that spellings can be added at the end.
fn pupils(entries: Vec<Entry>) -> Result<Vec<Pupil>> {
    let (mut pupils, mut seen) = (Vec::<Pupil>::new(), HashSet::new());
    for Entry { line, name, aliases, logins, .. } in entries {
        let name = name.join(" ");
        // A row number may lack its dot.
        let name = name.strip_prefix(&format!("{} ", pupils.len() + 1)).unwrap_or(&name);
        let is_same = |pupil: &Pupil| {
            let (mut own, mut other) = (words(name), words(&pupil.name));
            // A line of spellings may have the surname first, though the register does not.
            if !aliases.is_empty() && pupil.aliases.is_empty() {
                own.sort();
                other.sort();
            }
            own == other
        };
        let at = pupils.iter().position(is_same).unwrap_or_else(|| {
            pupils.push(Pupil::new(name));
            pupils.len() - 1
        });
        ensure!(
            seen.insert((at, aliases.is_empty())),
            "line {line}: {name} is listed twice; put all of one pupil's spellings on one line. If these \
             are two pupils, add to each name what tells their files apart, such as a patronymic, or a \
             Moodle number as in `{name} 101`"
        );
        let spellings = aliases.iter().chain(&logins).map(|text| Name::new(text));
        pupils[at].spellings.extend(spellings.filter(|name| !name.words.is_empty()));
        pupils[at].aliases.extend(aliases);
    }
    Ok(pupils)
}

/// How many rows are a title, in a list with no header: those before the row numbered 1, or else a
/// first row that starts with the name of a class.
fn title_rows(rows: &[Row]) -> usize {
    let is_numbered = |row: &Row| {
        let cell = row.cell(0);
        without_row_number(cell) != cell || is_number(cell) && row.cells.len() > 1
    };
    match rows.iter().position(is_numbered) {
        Some(first) if words(rows[first].cell(0))[0] == "1" => first,
        _ => usize::from(starts_with_a_class(rows[0].cell(0)) && rows[0].cells.len() == 1),
    }
}

impl Header {
    /// `None` if the row is not a header.
    fn of(row: &Row) -> Option<Self> {
        let is_in = |word: &str, list: &str| list.split_whitespace().any(|listed| listed == word);
        // The words are joined, so that `F.I.Sh.` is `fish` and `E-mail` is `email`.
        let is_title = |cell: &str, list| is_in(&Name::new(cell).words.concat(), list);
        let names = row.columns(|cell| {
            let mut words = Name::new(&cell.replace('.', "")).words;
            words.retain(|word| !is_in(word, TITLE_FILLERS));
            let has_only_titles = words.iter().all(|word| is_in(word, NAME_TITLES));
            is_title(cell, NAME_TITLES) || !words.is_empty() && has_only_titles
        });
        let logins = row.columns(|cell| is_title(cell, LOGIN_TITLES));
        let has_emails = !row.columns(|cell| is_title(cell, EMAIL_TITLES)).is_empty();
        let has_aliases = row.cells.iter().any(|cell| cell.contains('='));
        let next_columns = names.iter().map(|column| column + 1);
        let untitled = next_columns.filter(|&column| row.cell(column).is_empty()).collect();
        let is_header = !has_aliases && (!names.is_empty() || has_emails);
        is_header.then_some(Self { names, logins, untitled })
    }
}

impl Entry {
    /// `None` for a row that has only its row number.
    fn of(row: &Row, header: &Header, separator: u8) -> Result<Option<Self>> {
        let (cells, aliases) = split_off_aliases(&row.cells, header, separator);
        // A name or a line of spellings may be typed at the end, wherever the header has the names.
        let is_typed = !row.is_split
            || !aliases.is_empty() && cells[1..].iter().all(|cell| cell.starts_with(' '));
        let is_name = |column: usize, text: &str| match &header.names[..] {
            _ if is_typed => true,
            [] => cells.len() == 1 || may_be_a_name(text),
            columns => columns.contains(&column),
        };
        let mut name: Vec<String> = Vec::new();
        for (column, cell) in cells.iter().enumerate() {
            let text = without_row_number(cell.trim());
            ensure!(
                is_typed || !header.untitled.contains(&column) || !may_be_a_name(text),
                "{text:?} is in a column that has no title; give that column the title `name` if \
                 it is a part of the name, and otherwise any other title"
            );
            if words(text).is_empty() || !is_name(column, text) {
                continue;
            }
            ensure!(
                !text.contains('\n'),
                "the name has a line break, or a quote that is not closed"
            );
            // `Horvat, Ana` is one name, because a spreadsheet puts no space after its separator.
            let is_continued = separator == b',' && cell.starts_with(' ') && header.names.len() < 2;
            match name.last_mut() {
                Some(last) if is_continued => *last += &format!(", {text}"),
                _ => name.push(text.into()),
            }
        }
        if name.is_empty() && !row.cells.concat().contains(char::is_alphabetic) {
            return Ok(None);
        }
        ensure!(
            !name.is_empty(),
            "it has no name in the name's column; if it is not a pupil, delete it"
        );
        ensure!(!header.names.is_empty() || name.len() <= 2, UNCLEAR_COLUMNS);
        let logins = header.logins.iter().map(|&column| row.cell(column).into()).collect();
        let number = words(&row.cells.join(" ")).into_iter().next().filter(|word| is_number(word));
        Ok(Some(Self { line: row.line, number, name, aliases, logins }))
    }
}

/// Not a number, a date, a phone number, a class such as `7.b`, or an e-mail address.
fn may_be_a_name(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && !text.starts_with(|c: char| c.is_ascii_digit())
        && !text.contains('@')
}

/// The cells before the first `=`, and the spellings after it.
fn split_off_aliases(
    cells: &[String],
    header: &Header,
    separator: u8,
) -> (Vec<String>, Vec<String>) {
    let mut cells = cells.to_vec();
    let Some(at) = cells.iter().position(|cell| cell.contains('=')) else {
        return (cells, Vec::new());
    };
    // The commas between spellings have split them into cells, but a register's columns may follow.
    let is_alias =
        |cell: &&String| separator == b',' && (header.names.is_empty() || cell.starts_with(' '));
    cells.truncate(at + 1 + cells[at + 1..].iter().take_while(is_alias).count());
    let rest = cells.split_off(at).join(",");
    let (name, aliases) = rest.split_once('=').unwrap_or_default();
    cells.push(name.into());
    let aliases = aliases.split(',').map(str::trim).filter(|alias| !alias.is_empty());
    (cells, aliases.map(String::from).collect())
}

/// `Ana` for `12. Ana` or `12) Ana`.
fn without_row_number(text: &str) -> &str {
    match text.split_once(['.', ')']) {
        Some((number, name)) if is_number(number) && !starts_with_a_class(text) => {
            // A date such as `1.9.2027.` has no row number.
            if name.starts_with(|c: char| c.is_ascii_digit()) { text } else { name.trim_start() }
        }
        _ => text,
    }
}
