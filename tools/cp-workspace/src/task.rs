//! A task, and the one schema of its `[package.metadata.task]` table.

use crate::Compare;
use crate::cargo::Member;
use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time, where the platform tells it, and otherwise time by the clock.
    pub time: Duration,
    /// Resident memory.
    pub memory_kib: u64,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub name: String,
    pub title: String,
    pub limits: Limits,
    /// The absolute or relative error allowed in each number of the answer.
    pub tolerance: Option<f64>,
    /// It talks with the judge as it runs, so judging it takes an interactor.
    pub interactive: bool,
    pub samples_dir: PathBuf,
    /// The package's folder, from which the table's paths start.
    pub dir: PathBuf,
    pub table: TaskTable,
    /// About keys that were ignored.
    pub warnings: Vec<String>,
}

/// End a literal of this with `..TaskTable::default()`. The second and the third release have
/// different fields, so one that lists them all suits only one of those. No field will be added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TaskTable {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: u32,
    pub memory_limit_mb: u32,
    pub tolerance: Option<f64>,
    pub compare: Compare,
    pub checker: Option<String>,
    pub interactive: bool,
    pub interactor: Option<String>,
    pub convention: Convention,
    pub generator: Option<String>,
    pub reference: Option<String>,
    pub validator: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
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

impl Limits {
    /// For programs that are not being timed. It only stops one that has run away.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(60), memory_kib: 2 << 20 };
    /// For generators, references, validators and checkers.
    pub const HELPER: Self = Self { time: Duration::from_secs(10), ..Self::GENEROUS };

    /// How long a program may sleep or wait, in all.
    pub fn wait(self) -> Duration {
        2 * self.time + Duration::from_secs(1)
    }
}

impl Task {
    pub fn of(root: &Path, member: &Member) -> Result<Self> {
        let place = format!("in [package.metadata.task] of {}", member.name);
        let (table, warnings) = TaskTable::read(&member.table).context(place.clone())?;
        Ok(Self {
            name: member.name.clone(),
            title: table.title.clone().unwrap_or_else(|| member.name.clone()),
            limits: Limits {
                time: Duration::from_millis(table.time_limit_ms.into()),
                memory_kib: u64::from(table.memory_limit_mb) * 1024,
            },
            tolerance: table.tolerance,
            interactive: table.interactive || table.interactor.is_some(),
            samples_dir: root.join("samples").join(&member.name),
            dir: member.dir.clone(),
            table,
            warnings: warnings.iter().map(|warning| format!("{place}: {warning}")).collect(),
        })
    }
}

impl TaskTable {
    /// Only the limits must be right. Any other key that makes no sense is ignored, with a warning.
    pub fn read(table: &Value) -> Result<(Self, Vec<String>)> {
        let limit = |key: &str| {
            let value = table[key].as_u64().and_then(|n| u32::try_from(n).ok()).filter(|&n| n > 0);
            value.with_context(|| format!("{key} must be a whole number above 0"))
        };
        let mut read = Self {
            time_limit_ms: limit("time-limit-ms")?,
            memory_limit_mb: limit("memory-limit-mb")?,
            ..Self::default()
        };
        ensure!(table["tolerance"].as_f64().is_none_or(|t| t >= 0.0), "tolerance is negative");
        let mut warnings = Vec::new();
        for (key, value) in table.as_object().into_iter().flatten() {
            if let Err(fault) = read.set(key, value) {
                warnings.push(format!("{key:?} is ignored, as it {fault}"));
            }
        }
        Ok((read, warnings))
    }

    /// Sets one optional key. An error says what is wrong with it, to follow "as it".
    pub fn set(&mut self, key: &str, value: &Value) -> Result<(), &'static str> {
        static UNKNOWN: LazyLock<String> = LazyLock::new(|| {
            format!("is none of {}", TaskTable::default().keys().map(|(key, _)| key).join(", "))
        });
        // Anything else could lead out of the program's own folder.
        let is_plain = |name: &&str| {
            Path::new(name).file_name().is_some_and(|file| file == *name)
                && !name.contains(|c: char| c == '\\' || c.is_control())
        };
        let text = value.as_str();
        match self.keys().into_iter().find(|(name, _)| *name == key).ok_or(UNKNOWN.as_str())?.1 {
            Field::Limit(_) => {}
            Field::Text(field) => *field = Some(text.ok_or("is not a string")?.into()),
            Field::FileName(field) => {
                *field = Some(text.filter(is_plain).ok_or("is not a plain file name")?.into());
            }
            Field::Flag(field) => *field = value.as_bool().ok_or("is not true or false")?,
            Field::Tolerance(field) => {
                let tolerance = value.as_f64().filter(|&tolerance| tolerance < 1.0);
                *field = Some(tolerance.ok_or("is not a number below 1, such as 1e-6")?);
            }
            Field::Compare(field) if value == "lines" => *field = Compare::Lines,
            Field::Compare(field) if value == "words" => *field = Compare::Words,
            Field::Compare(_) => return Err(r#"is not "lines" or "words""#),
            Field::Convention(field) => {
                let convention = text.and_then(Convention::named);
                *field = convention.ok_or(r#"is not "testlib", "cms" or "kattis""#)?;
            }
        }
        Ok(())
    }

    /// What [`Self::read`] reads, without the keys that have their default.
    pub fn written(&self) -> Map<String, Value> {
        let entry = |(key, field): (&str, Field)| {
            let value = match field {
                Field::Limit(limit) => json!(limit),
                Field::Text(text) | Field::FileName(text) => json!(text.as_ref()?),
                Field::Tolerance(tolerance) => json!((*tolerance)?),
                Field::Flag(false)
                | Field::Compare(Compare::Lines)
                | Field::Convention(Convention::Testlib) => return None,
                Field::Flag(true) => json!(true),
                Field::Compare(Compare::Words) => json!("words"),
                Field::Convention(convention) => json!(convention.name()),
            };
            Some((key.to_owned(), value))
        };
        self.clone().keys().into_iter().filter_map(entry).collect()
    }

    fn keys(&mut self) -> [(&'static str, Field<'_>); 15] {
        [
            ("title", Field::Text(&mut self.title)),
            ("url", Field::Text(&mut self.url)),
            ("time-limit-ms", Field::Limit(self.time_limit_ms)),
            ("memory-limit-mb", Field::Limit(self.memory_limit_mb)),
            ("tolerance", Field::Tolerance(&mut self.tolerance)),
            ("compare", Field::Compare(&mut self.compare)),
            ("checker", Field::Text(&mut self.checker)),
            ("interactive", Field::Flag(&mut self.interactive)),
            ("interactor", Field::Text(&mut self.interactor)),
            ("convention", Field::Convention(&mut self.convention)),
            ("generator", Field::Text(&mut self.generator)),
            ("reference", Field::Text(&mut self.reference)),
            ("validator", Field::Text(&mut self.validator)),
            ("input-file", Field::FileName(&mut self.input_file)),
            ("output-file", Field::FileName(&mut self.output_file)),
        ]
    }
}

/// Where a key's value is kept, and so what it may be.
enum Field<'a> {
    Limit(u32),
    Text(&'a mut Option<String>),
    FileName(&'a mut Option<String>),
    Flag(&'a mut bool),
    Tolerance(&'a mut Option<f64>),
    Compare(&'a mut Compare),
    Convention(&'a mut Convention),
}

#[test]
fn every_key_is_written_as_it_is_read() {
    let full = json!({
        "title": "T", "url": "u", "time-limit-ms": 5, "memory-limit-mb": 6, "tolerance": 0.5,
        "compare": "words", "checker": "c.py", "interactive": true, "interactor": "i.py",
        "convention": "cms", "generator": "g.py", "reference": "r.py", "validator": "v.py",
        "input-file": "a.in", "output-file": "a.out",
    });
    let (table, warnings) = TaskTable::read(&full).unwrap();
    assert_eq!((Value::from(table.written()), warnings), (full, Vec::new()));
}

#[test]
fn a_file_name_cannot_lead_out_of_the_folder() {
    for name in ["../a", "/a", "a/b", "a\\b", "a/", "..", ".", ""] {
        assert!(TaskTable::default().set("input-file", &json!(name)).is_err(), "{name}");
    }
}
