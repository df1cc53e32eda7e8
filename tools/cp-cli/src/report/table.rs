//! A table, for a terminal or for a spreadsheet.

use super::console;
use cp_judge::suite::scoring::Points;
use cp_workspace::describe::one_line;
use serde_json::Value;

#[derive(Clone)]
pub enum Cell {
    Text(String),
    Number(f64),
    /// Text that a terminal shows to the right, as it does a number.
    Figure(String),
    Verdict(&'static str),
    /// A value that is not known. A terminal shows `-`.
    Empty,
    /// No value belongs here.
    Nothing,
}

pub struct Table {
    pub titles: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy)]
pub struct CsvStyle<'a> {
    pub separator: &'a str,
    pub has_decimal_comma: bool,
}

impl Cell {
    pub fn text(text: Option<impl ToString>) -> Self {
        text.map_or(Self::Empty, |text| Self::Text(text.to_string()))
    }

    pub fn verdict(code: Option<&'static str>) -> Self {
        code.map_or(Self::Empty, Self::Verdict)
    }

    pub fn number(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }

    pub fn points(points: Option<Points>) -> Self {
        Self::number(points.map(Points::as_number))
    }

    fn shown(&self) -> String {
        match self {
            Self::Text(text) | Self::Figure(text) => one_line(text),
            Self::Number(number) => number.to_string(),
            Self::Verdict(code) => (*code).into(),
            Self::Empty => "-".into(),
            Self::Nothing => String::new(),
        }
    }

    fn in_csv(&self, style: CsvStyle) -> String {
        match self {
            Self::Number(_) if style.has_decimal_comma => {
                let number = self.shown().replace('.', ",");
                if number.contains(style.separator) { format!("\"{number}\"") } else { number }
            }
            Self::Number(_) => self.shown(),
            Self::Empty | Self::Nothing => String::new(),
            _ => quoted(&self.shown()),
        }
    }
}

impl Table {
    pub fn titled(titles: &[&str]) -> Self {
        Self { titles: titles.iter().map(|&title| title.into()).collect(), rows: Vec::new() }
    }

    pub fn text(&self) -> String {
        let column = |at: usize| self.rows.iter().filter_map(move |row| row.get(at));
        let layout: Vec<_> = (self.titles.iter().enumerate())
            .map(|(at, title)| {
                let width = column(at)
                    .map(|cell| cell.shown().chars().count())
                    .fold(title.len(), usize::max);
                (width, column(at).any(|cell| matches!(cell, Cell::Number(_) | Cell::Figure(_))))
            })
            .collect();
        let line = |row: &Vec<Cell>| {
            let cells = row.iter().zip(&layout).map(|(cell, &(width, is_right))| {
                match (cell, cell.shown()) {
                    (Cell::Verdict(code), _) => {
                        console::paint(code, *code == "AC") + &" ".repeat(width - code.len())
                    }
                    (_, text) if is_right => format!("{text:>width$}"),
                    (_, text) => format!("{text:width$}"),
                }
            });
            Vec::from_iter(cells).join("  ").trim_end().to_owned()
        };
        Vec::from_iter([&self.heading()].into_iter().chain(&self.rows).map(line)).join("\n")
    }

    pub fn csv(&self, style: CsvStyle) -> String {
        // Without the byte-order mark, Excel reads the file in the system's old code page.
        let mut text = "\u{FEFF}".to_owned();
        for row in [&self.heading()].into_iter().chain(&self.rows) {
            let mut cells: Vec<_> = row.iter().map(|cell| cell.in_csv(style)).collect();
            cells.resize(self.titles.len(), String::new());
            text += &(cells.join(style.separator) + "\r\n");
        }
        text
    }

    fn heading(&self) -> Vec<Cell> {
        self.titles.iter().cloned().map(Cell::Text).collect()
    }
}

/// `70`, and not `70.0`.
pub fn points_as_json(points: Option<Points>) -> Value {
    points.and_then(|points| points.to_string().parse().ok()).unwrap_or_default()
}

/// A spreadsheet runs a cell that starts like a formula, and reads `007` or `1-2` as a number or a
/// date, even in quotes. An apostrophe in front keeps the cell as text.
fn quoted(text: &str) -> String {
    let has_a_word = text.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
    let may_be_a_number = text.contains(|c: char| c.is_ascii_digit()) && !has_a_word;
    let is_guarded = may_be_a_number || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("\"{}{}\"", if is_guarded { "'" } else { "" }, text.replace('"', "\"\""))
}
