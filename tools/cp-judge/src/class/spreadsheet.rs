//! Reads a CSV file, as a spreadsheet program saves it or a teacher types it.

use anyhow::{Context, Result, ensure};
use cp_workspace::text::clean_input;
use std::fs;
use std::path::Path;

pub struct Spreadsheet {
    /// Empty rows are left out.
    pub rows: Vec<Row>,
    pub separator: u8,
}

pub struct Row {
    /// Its line in the file, from 1.
    pub line: usize,
    /// With any spaces around them, and without the empty cells at the end of the row.
    pub cells: Vec<String>,
    /// Whether it has a separator. A spreadsheet program gives one to every row of a wide sheet.
    pub is_split: bool,
}

impl Spreadsheet {
    /// The separator is the one that splits most rows: a semicolon, a tab or a comma.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = clean_input(fs::read(path).context("cannot read the file")?);
        let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        let text =
            text.context("it is not UTF-8; save it as UTF-8 (in Excel, as \"CSV UTF-8\")")?;
        let mut best = Self::parse(&text, b';')?;
        for separator in [b'\t', b','] {
            let other = Self::parse(&text, separator)?;
            if other.split_rows() > best.split_rows() {
                best = other;
            }
        }
        for row in &mut best.rows {
            while row.cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        }
        // A first line such as `sep=;` is an instruction for Excel.
        best.rows.retain(|row| !row.cells.is_empty() && !row.cell(0).starts_with("sep="));
        ensure!(!best.rows.is_empty(), "it is empty");
        Ok(best)
    }

    fn parse(text: &str, separator: u8) -> Result<Self> {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(separator);
        let mut rows = Vec::new();
        for record in reader.from_reader(text.as_bytes()).records() {
            let record = record?;
            // The reader's position is before any empty lines that it skipped to reach the record.
            let (byte, line) = record.position().map_or((0, 1), |it| (it.byte(), it.line()));
            let skipped = text.bytes().skip(byte as usize).take_while(|&it| it == b'\n').count();
            let cells = record.iter().map(String::from).collect();
            rows.push(Row { line: line as usize + skipped, cells, is_split: record.len() > 1 });
        }
        Ok(Self { rows, separator })
    }

    fn split_rows(&self) -> usize {
        self.rows.iter().filter(|row| row.is_split).count()
    }
}

impl Row {
    /// Without the spaces around it. A cell past the end of the row is empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// The columns whose cells pass `test`.
    pub fn columns(&self, test: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.cells.len()).filter(|&column| test(self.cell(column))).collect()
    }
}
