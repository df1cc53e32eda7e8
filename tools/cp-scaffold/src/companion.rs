//! Makes a task from the JSON that the Competitive Companion browser extension sends.

use crate::create::{NewTask, wait_for_turn};
use crate::name;
use anyhow::{Context, Result, ensure};
use cp_workspace::describe::clip;
use cp_workspace::text;
use cp_workspace::write::{self, Contents};
use cp_workspace::{Case, Compare, TaskTable};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::{fs, iter};

/// An interactive task's samples. They show both sides of a dialogue, so an interactor cannot take
/// them as its input.
const DIALOGUES: &str = "dialogues.txt";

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
    output: Option<Channel>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    r#type: String,
    file_name: Option<String>,
    pattern: Option<String>,
}

pub struct Imported {
    pub name: String,
    /// How many cases it got from the page.
    pub samples: usize,
    /// False if the workspace already held it. It then only gets the samples that it lacks.
    pub is_new: bool,
    /// What the user should know about it.
    pub notes: Vec<String>,
}

/// Starts the task's name with `prefix` and a hyphen.
pub fn import(root: &Path, json: &[u8], prefix: Option<&str>) -> Result<Imported> {
    prefix.map(name::check_spelling).transpose()?;
    let json = text::decoded(json.to_vec());
    let problem: Problem =
        serde_json::from_slice(&json).context("this is not Competitive Companion's JSON")?;
    let mut notes = Vec::new();
    let keys = table_keys(&problem, &mut notes)?;
    notes.extend(advice(&problem));
    let is_interactive = problem.interactive == Some(true);
    let cases = if is_interactive { &[][..] } else { &problem.tests };
    let samples = cases.len();

    let _turn = wait_for_turn(root);
    if let Some(name) = home_of(root, &problem.name, problem.url) {
        let notes = add_missing(&root.join("samples").join(&name), cases)?;
        return Ok(Imported { name, samples, is_new: false, notes });
    }
    // Another task with a similar title gets a number.
    let slug = name::prefixed(prefix, &name::slug(&problem.name));
    let mut names =
        iter::once(slug.clone()).chain((2..1000).map(|number| format!("{slug}-{number}")));
    let name = names.find(|name| name::check(root, name).is_ok()).context("no free name")?;
    let mut files = sample_files(cases);
    if is_interactive {
        files.push((DIALOGUES.into(), dialogues(&problem.tests)));
        notes.push(advice_on_dialogues(&name));
    }
    NewTask { title: problem.name, keys, samples: files }.create(root, &name)?;
    Ok(Imported { name, samples, is_new: true, notes })
}

fn sample_files(samples: &[Sample]) -> Vec<(PathBuf, Contents)> {
    let mut files = Vec::new();
    for (number, Sample { input, output }) in (1..).zip(samples) {
        files.push((format!("{number}.in").into(), Contents::File(input.clone().into())));
        files.push((format!("{number}.out").into(), Contents::File(output.clone().into())));
    }
    files
}

fn dialogues(samples: &[Sample]) -> Contents {
    let mut text = String::new();
    for (number, Sample { input, output }) in (1..).zip(samples) {
        text += &format!("Dialogue {number}, the judge says:\n{}\n\n", input.trim_end());
        text += &format!("Dialogue {number}, your program says:\n{}\n\n", output.trim_end());
    }
    Contents::File(text.into())
}

fn advice_on_dialogues(name: &str) -> String {
    format!(
        "this task is interactive. Its samples are dialogues for you to read, in \
         samples/{name}/{DIALOGUES}, and they are not cases. To judge it here:\n  \
         1. Write an interactor, and name it in crates/{name}/Cargo.toml: interactor = \"jury.rs\"\n  \
         2. Add a case, samples/{name}/1.in, with what the interactor reads, such as a secret number."
    )
}

/// The task's settings that the page gives, apart from the title.
fn table_keys(problem: &Problem, notes: &mut Vec<String>) -> Result<toml::Table> {
    let mut keys = toml::Table::new();
    keys.extend(problem.url.clone().map(|url| ("url".into(), url.into())));
    for (key, what, given) in [
        ("time-limit-ms", "time", problem.time_limit),
        ("memory-limit-mb", "memory", problem.memory_limit),
    ] {
        let Some(limit) = given.map(f64::ceil).filter(|&limit| limit != 0.0) else {
            notes.push(format!("the page gives no {what} limit; check the one in Cargo.toml"));
            continue;
        };
        ensure!(
            (0.0..=u32::MAX.into()).contains(&limit),
            "the {what} limit, {limit}, is impossible"
        );
        keys.insert(key.into(), (limit as u32).into());
    }
    if problem.interactive == Some(true) {
        keys.insert("interactive".into(), true.into());
    }
    for (key, channel) in [("input-file", &problem.input), ("output-file", &problem.output)] {
        let file = channel.as_ref().filter(|channel| channel.r#type == "file");
        let Some(name) = file.and_then(|file| file.file_name.as_deref()) else { continue };
        if TaskTable::is_plain_file_name(name) {
            keys.insert(key.into(), name.into());
        } else {
            notes.push(format!("{key} is not set, as the page's is not a plain file name"));
        }
    }
    Ok(keys)
}

/// Overwrites nothing. Returns a line for each sample that was added, or that differs.
fn add_missing(dir: &Path, samples: &[Sample]) -> Result<Vec<String>> {
    let is_same = |stored: &[u8], page: &str| {
        Compare::Lines.first_difference(stored, &text::clean_input(page.into()), None).is_none()
    };
    let (stored, mut notes) = (Case::all_in(dir)?, Vec::new());
    for (number, Sample { input, output }) in (1..).zip(samples) {
        let has_its_input = |case: &&Case| case.input().is_ok_and(|stored| is_same(&stored, input));
        let Some(case) = stored.iter().find(has_its_input) else {
            let names = (number..).map(|number: usize| number.to_string());
            let added =
                Case::save_first_free(dir, names, input.as_bytes(), Some(output.as_bytes()))?;
            let mut note = format!("added sample {number} as {}", added.display());
            if stored.iter().any(|case| case.name == number.to_string()) {
                note += &format!(", as {number}.in differs from it");
            }
            notes.push(note);
            continue;
        };
        match &case.answer_path {
            Some(_) if is_same(&case.expected()?, output) => {}
            Some(path) => notes.push(format!(
                "{} differs from the answer to sample {number}, and is kept",
                path.display()
            )),
            None => {
                let path = case.input_path.with_extension("out");
                notes.push(format!("added the answer to sample {number} as {}", path.display()));
                write::create(dir, &[(path, Contents::File(output.clone().into()))])?;
            }
        }
    }
    Ok(notes)
}

fn advice(problem: &Problem) -> Vec<String> {
    let mut notes = Vec::new();
    let file = |verb: &str, channel: &Option<Channel>| {
        let channel = channel.as_ref().filter(|channel| !channel.r#type.starts_with("std"))?;
        let name = channel.file_name.as_ref().or(channel.pattern.as_ref());
        Some(format!("{verb} {}", name.map_or("a file".into(), |name| clip(name, 0))))
    };
    let files: Vec<_> = [file("read", &problem.input), file("write", &problem.output)]
        .into_iter()
        .flatten()
        .collect();
    if !files.is_empty() {
        let takes_both =
            problem.url.as_ref().is_some_and(|url| url.starts_with("https://robocontest.uz/"));
        let then = if takes_both {
            "which RoboContest takes too"
        } else {
            "so switch to the files before you submit; both are judged here"
        };
        notes.push(format!(
            "the page says to {}; the task uses stdin and stdout, {then}",
            files.join(" and ")
        ));
    }
    let is_long_decimal = |word: &str| {
        word.parse::<f64>().is_ok()
            && word.split_once('.').is_some_and(|(_, fraction)| fraction.len() >= 4)
    };
    if problem.tests.iter().flat_map(|sample| sample.output.split_whitespace()).any(is_long_decimal)
    {
        notes.push("the samples have long decimals; if the page allows an error, add a line such as tolerance = 1e-6 to Cargo.toml".to_owned());
    }
    notes
}

/// The folder that already holds a task with this title and address.
fn home_of(root: &Path, title: &str, url: Option<String>) -> Option<String> {
    let holds_it = |entry: &fs::DirEntry| {
        let manifest = fs::read_to_string(entry.path().join("Cargo.toml")).ok()?;
        let manifest: serde_json::Value = toml::from_str(&manifest).ok()?;
        let (table, _) = TaskTable::read(&manifest["package"]["metadata"]["task"]).ok()?;
        Some(table.title? == title && table.url == url)
    };
    let mut entries = fs::read_dir(root.join("crates")).ok()?.flatten();
    entries.find(|entry| holds_it(entry) == Some(true))?.file_name().into_string().ok()
}
