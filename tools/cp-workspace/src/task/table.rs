//! The one schema of a task's `[package.metadata.task]` table.

use crate::compare::Compare;
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::Path;

const SUBTASKS_FORM: &str =
    r#"subtasks must be a list, such as [{ points = 30, cases = "small/*" }]"#;

#[derive(Clone, Debug)]
pub struct TaskTable {
    pub title: Option<String>,
    pub url: Option<String>,
    /// From 1, the easiest, to 3.
    pub level: Option<u8>,
    pub time_limit_ms: u32,
    pub memory_limit_mb: u32,
    /// The absolute or relative error allowed in each number of the answer.
    pub tolerance: Option<f64>,
    pub compare: Compare,
    pub checker: Option<String>,
    pub interactive: bool,
    pub interactor: Option<String>,
    pub convention: Option<Convention>,
    /// What a checker gives a right answer, if it scores in points.
    pub full_score: Option<f64>,
    /// An error matters only where points are given.
    pub subtasks: Result<Vec<Subtask>, String>,
    pub generator: Option<String>,
    pub reference: Option<String>,
    pub validator: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Subtask {
    pub points: f64,
    /// A pattern over the cases' names.
    pub cases: String,
    /// Whether its cases share its points. Otherwise it earns by its lowest score.
    pub each: bool,
}

/// How a checker or an interactor is called, and how it gives its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Convention {
    #[default]
    Testlib,
    Cms,
    Kattis,
}

impl Convention {
    pub const ALL: [Self; 3] = [Self::Testlib, Self::Cms, Self::Kattis];

    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Cms => "cms",
            Self::Kattis => "kattis",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|convention| convention.name() == name)
    }
}

impl TaskTable {
    /// Fails only on a bad limit. The other faults are returned beside the settings, because a command
    /// that gives no verdict can still work.
    pub fn read(table: &Value) -> Result<(Self, Vec<String>)> {
        let mut keys = Keys { table, known: Vec::new(), faults: Vec::new() };
        let read = Self {
            title: keys.label("title", text),
            url: keys.label("url", text),
            level: keys
                .label("level", |value| (1..=3).find(|&level| number(value) == Some(level.into()))),
            time_limit_ms: keys.limit("time-limit-ms")?,
            memory_limit_mb: keys.limit("memory-limit-mb")?,
            tolerance: keys.get("tolerance", "a number from 0 to below 1, such as 1e-6", |value| {
                number(value).filter(|tolerance| (0.0..1.0).contains(tolerance))
            }),
            compare: keys.get("compare", r#""lines" or "words""#, compare).unwrap_or_default(),
            checker: keys.text("checker"),
            interactive: keys.get("interactive", "true or false", Value::as_bool) == Some(true),
            interactor: keys.text("interactor"),
            convention: keys.get("convention", r#""testlib", "cms" or "kattis""#, |value| {
                Convention::named(value.as_str()?)
            }),
            full_score: keys.get("full-score", "a number above 0", |value| {
                number(value).filter(|&score| score > 0.0)
            }),
            subtasks: keys.subtasks(),
            generator: keys.text("generator"),
            reference: keys.text("reference"),
            validator: keys.text("validator"),
            input_file: keys.file_name("input-file"),
            output_file: keys.file_name("output-file"),
        };
        Ok((read, keys.faults()))
    }

    /// The commands of the programs that it names.
    pub fn helpers(&self) -> impl Iterator<Item = &String> {
        let Self { checker, interactor, generator, reference, validator, .. } = self;
        [checker, interactor, generator, reference, validator].into_iter().flatten()
    }

    pub fn has_subtasks(&self) -> bool {
        self.subtasks.as_ref().is_ok_and(|subtasks| !subtasks.is_empty())
    }

    /// Any other name could lead out of the program's own folder.
    pub fn is_plain_file_name(name: &str) -> bool {
        Path::new(name).file_name().is_some_and(|file| file == name)
            && !name.contains(|c: char| c == '\\' || c.is_control())
    }
}

/// A table that is being read.
struct Keys<'a> {
    table: &'a Value,
    /// The keys that have been asked for, and that can change a verdict.
    known: Vec<&'static str>,
    faults: Vec<String>,
}

impl Keys<'_> {
    fn get<T>(
        &mut self,
        key: &'static str,
        wanted: &str,
        read: fn(&Value) -> Option<T>,
    ) -> Option<T> {
        self.known.push(key);
        let value = read(self.table.get(key)?);
        self.faults.extend(value.is_none().then(|| format!("{key} must be {wanted}")));
        value
    }

    /// Reads a key that cannot change a verdict, and so ignores a mistake in it.
    fn label<T>(&self, key: &str, read: fn(&Value) -> Option<T>) -> Option<T> {
        read(self.table.get(key)?)
    }

    fn limit(&mut self, key: &'static str) -> Result<u32> {
        self.known.push(key);
        let is_whole =
            |limit: &f64| limit.fract() == 0.0 && (1.0..=u32::MAX.into()).contains(limit);
        let limit = number(&self.table[key]).filter(is_whole);
        Ok(limit.with_context(|| format!("{key} must be a whole number above 0"))? as u32)
    }

    fn text(&mut self, key: &'static str) -> Option<String> {
        self.get(key, "a string", text)
    }

    fn file_name(&mut self, key: &'static str) -> Option<String> {
        self.get(key, "a plain file name", |value| {
            value.as_str().filter(|name| TaskTable::is_plain_file_name(name)).map(String::from)
        })
    }

    fn subtasks(&mut self) -> Result<Vec<Subtask>, String> {
        self.known.push("subtasks");
        let Some(list) = self.table.get("subtasks") else { return Ok(Vec::new()) };
        list.as_array().ok_or(SUBTASKS_FORM)?.iter().map(subtask).collect()
    }

    /// A key that is not like any built-in key is the user's own.
    fn faults(mut self) -> Vec<String> {
        let keys = self.table.as_object().into_iter().flat_map(|table| table.keys());
        for key in keys.filter(|key| !self.known.contains(&key.as_str())) {
            if let Some(ours) = self.known.iter().find(|ours| is_near_miss(key, ours)) {
                self.faults.push(format!("{key:?} looks like a misspelling of {ours}; correct it, or rename it if it is your own key"));
            }
        }
        self.faults
    }
}

fn subtask(row: &Value) -> Result<Subtask, String> {
    let mut keys = row.as_object().ok_or(SUBTASKS_FORM)?.keys();
    if let Some(key) = keys.find(|key| !["points", "cases", "each"].contains(&key.as_str())) {
        return Err(format!(
            "a subtask has the unknown key {key:?}; it takes points, cases and each"
        ));
    }
    let each = row.get("each").map_or(Some(false), Value::as_bool);
    Ok(Subtask {
        points: number(&row["points"]).filter(|&points| points >= 0.0).ok_or(SUBTASKS_FORM)?,
        cases: text(&row["cases"]).ok_or(SUBTASKS_FORM)?,
        each: each.ok_or("a subtask's `each` must be true or false")?,
    })
}

/// Whether one typing mistake, or two in a long key, would turn `ours` into `key`. Letter case and
/// hyphens do not count.
fn is_near_miss(key: &str, ours: &str) -> bool {
    let letters = |key: &str| key.to_lowercase().replace(['-', '_', ' '], "");
    let (key, ours) = (letters(key), letters(ours));
    strsim::osa_distance(&key, &ours) <= if ours.len() < 9 { 1 } else { 2 }
}

/// A number may be written in quotes.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|it| it.is_finite())
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

fn compare(value: &Value) -> Option<Compare> {
    match value.as_str()? {
        "lines" => Some(Compare::Lines),
        "words" => Some(Compare::Words),
        _ => None,
    }
}

#[test]
fn a_file_name_cannot_lead_out_of_the_folder() {
    for name in ["../a", "/a", "a/b", "a\\b", "a/", "..", ".", ""] {
        assert!(!TaskTable::is_plain_file_name(name), "{name}");
    }
}

#[test]
fn a_near_miss_is_a_fault_and_a_users_own_key_is_not() {
    let faults = |key: &str| {
        let table = serde_json::json!({ "time-limit-ms": "500", "memory-limit-mb": 8, key: "x" });
        TaskTable::read(&table).unwrap().1.len()
    };
    for key in ["tolerence", "Checker", "chekcer", "input_file", "time-limit", "interacter"] {
        assert_eq!(faults(key), 1, "{key}");
    }
    for key in ["author", "source", "contest", "tags", "difficulty", "comment", "company", "urls"] {
        assert_eq!(faults(key), 0, "{key}");
    }
}
