//! A task as a contestant should see it: what is asked, but not how it is solved.

use crate::cases::Cases;
use crate::describe::{clip, printable};
use crate::task::Task;
use crate::text::{decoded, with_plain_endings};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// In a task's folder, this file replaces the header of the solution.
const OWN_TEXT: &str = "statement.md";

pub struct Statement {
    /// What the task asks, in Markdown.
    pub text: String,
    /// A line with the limits on time and memory.
    pub limits: String,
    url: Option<String>,
    /// The samples' inputs and outputs, each with its heading.
    pub samples: Vec<(String, String)>,
    /// Our guess at what the original statement leaves open, if the header makes one.
    pub reading: Option<String>,
    pub warnings: Vec<String>,
}

impl Statement {
    pub fn of(workspace: &Workspace, task: &Task) -> Result<Self> {
        let solution = workspace.solution_of(task)?;
        let header = header(&printable(&read(solution)?));
        let reading = header.as_ref().and_then(|header| header.split_once("**Our reading:**"));
        let reading = reading.map(|(_, reading)| reading.trim().to_owned());
        let Cases { cases, faults: mut warnings } = Cases::find(&task.samples_dir, &[]);
        let text = own_text(task)?.or(header).unwrap_or_else(|| {
            warnings.push(format!(
                "{} has no header that puts the task before `## Idea`, and the task has no {OWN_TEXT}",
                solution.display()
            ));
            format!("# {}", clip(&task.title, 0))
        });

        let (time, memory) = (task.table.time_limit_ms, task.table.memory_limit_mb);
        let limits = format!("Limits: {time} ms, {memory} MB");
        let mut samples = Vec::new();
        for case in cases {
            let name = clip(&case.name, 0);
            let part = |side: &str, bytes: &[u8]| {
                (format!("Sample {name}, {side}:"), printable(bytes).trim_end().to_owned())
            };
            samples.push(part("input", &case.input()?));
            if case.answer_path.is_some() {
                samples.push(part("output", &case.expected()?));
            }
        }
        Ok(Self { text, limits, url: task.table.url.clone(), samples, reading, warnings })
    }

    /// The whole statement, with `text` as its first part. The caller may have wrapped that text.
    pub fn with_text(&self, text: &str) -> String {
        let mut whole = format!("{text}\n\n{}\n", self.limits);
        if let Some(url) = &self.url {
            whole += &format!("Address: {}\n", url.escape_debug());
        }
        for (heading, lines) in &self.samples {
            whole += &format!("\n{heading}\n{lines}\n");
        }
        whole
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map(decoded).with_context(|| format!("cannot read {}", path.display()))
}

fn own_text(task: &Task) -> Result<Option<String>> {
    let path = task.dir.join(OWN_TEXT);
    if !path.exists() {
        return Ok(None);
    }
    let text = String::from_utf8(with_plain_endings(read(&path)?)).ok();
    let text =
        text.with_context(|| format!("{} is not UTF-8; save it as UTF-8", path.display()))?;
    Ok(Some(printable(text.trim().as_bytes())))
}

/// The header up to the idea. `None` if it does not say where that starts.
fn header(source: &str) -> Option<String> {
    let header = source.trim_start().lines().map_while(|line| line.strip_prefix("//!"));
    let lines: Vec<_> = header.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
    let end = lines.iter().position(|line| line.starts_with("## Idea"))?;
    Some(lines[..end].join("\n").trim_end().to_owned())
}
