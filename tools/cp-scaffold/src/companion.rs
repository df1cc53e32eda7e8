//! Makes a task from the JSON that the Competitive Companion browser extension sends.

use crate::{NewTask, Sample, name};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::fs;
use std::path::Path;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Channel>,
}

#[derive(Deserialize)]
struct Channel {
    r#type: String,
}

pub struct Imported {
    pub name: String,
    pub samples: usize,
    /// What the user should know about it.
    pub notes: Vec<String>,
}

pub fn import(root: &Path, json: &[u8]) -> Result<Imported> {
    let json = json.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(json);
    let problem: Problem =
        serde_json::from_slice(json).context("this is not Competitive Companion's JSON")?;
    let defaults = NewTask::titled(&problem.name);
    let mut notes = Vec::new();
    let mut limit = |given: Option<f64>, default: u32, what: &str| {
        let value = given.unwrap_or(0.0).ceil();
        ensure!(
            (0.0..=u32::MAX.into()).contains(&value),
            "the {what} limit, {value}, is impossible"
        );
        if value == 0.0 {
            notes.push(format!("the page gives no {what} limit; check the one in Cargo.toml"));
        }
        Ok(if value == 0.0 { default } else { value as u32 })
    };
    let task = NewTask {
        url: problem.url,
        time_limit_ms: limit(problem.time_limit, defaults.time_limit_ms, "time")?,
        memory_limit_mb: limit(problem.memory_limit, defaults.memory_limit_mb, "memory")?,
        interactive: problem.interactive == Some(true),
        samples: problem.tests,
        ..defaults
    };
    if task.interactive {
        notes.push("this task is interactive, so it cannot be judged here".to_owned());
    }
    if problem.input.is_some_and(|input| input.r#type != "stdin") {
        notes.push("the page names an input file; the task uses stdin and stdout, which RoboContest takes too".to_owned());
    }
    let name = free_name(root, &task)?;
    task.create(root, &name)?;
    Ok(Imported { name, samples: task.samples.len(), notes })
}

/// Another task with a like title gets a number. The same task again is refused.
fn free_name(root: &Path, task: &NewTask) -> Result<String> {
    let slug = name::slug(&task.title);
    let mut name = slug.clone();
    for number in 2.. {
        ensure!(!is_same_task(root, &name, task), "crates/{name} already holds this task");
        if name::check(root, &name).is_ok() {
            break;
        }
        name = format!("{slug}-{number}");
    }
    Ok(name)
}

fn is_same_task(root: &Path, name: &str, task: &NewTask) -> bool {
    let manifest = fs::read_to_string(root.join("crates").join(name).join("Cargo.toml"));
    let manifest: toml::Table = manifest.unwrap_or_default().parse().unwrap_or_default();
    let field = |key| manifest.get("package")?.get("metadata")?.get("task")?.get(key)?.as_str();
    field("title") == Some(&task.title) && field("url") == task.url.as_deref()
}
