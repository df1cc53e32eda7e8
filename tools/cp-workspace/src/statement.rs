//! A task as a contestant should see it: what is asked, but not how it is solved.

use crate::cases::Cases;
use crate::describe::{clip, printable};
use crate::task::Task;
use crate::text::decoded;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::fs;

pub struct Statement {
    /// The solution's header up to its idea, then the limits, the address and the samples.
    pub text: String,
    /// Our guess at what the original statement leaves open, if the header makes one.
    pub reading: Option<String>,
    pub warnings: Vec<String>,
}

impl Statement {
    pub fn of(workspace: &Workspace, task: &Task) -> Result<Self> {
        let member = workspace.member(&task.name)?;
        let path = &member.binary_named(member.binary()?)?.source;
        let source = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let Cases { cases, faults: mut warnings } = Cases::find(&task.samples_dir, &[]);
        let mut text = header(&printable(&decoded(source))).unwrap_or_else(|| {
            let path = path.display();
            warnings.push(format!("{path} has no header that puts the task before `## Idea`"));
            format!("# {}", clip(&task.title, 0))
        });
        let reading = text.split_once("**Our reading:**").map(|(_, it)| it.trim().to_owned());
        let (time, memory) = (task.table.time_limit_ms, task.table.memory_limit_mb);
        text += &format!("\n\nLimits: {time} ms, {memory} MB\n");
        if let Some(url) = &task.table.url {
            text += &format!("Address: {}\n", url.escape_debug());
        }
        for case in cases {
            let name = clip(&case.name, 0);
            let part = |side: &str, bytes: &[u8]| {
                format!("\nSample {name}, {side}:\n{}\n", printable(bytes).trim_end())
            };
            text += &part("input", &case.input()?);
            if case.answer_path.is_some() {
                text += &part("output", &case.expected()?);
            }
        }
        Ok(Self { text, reading, warnings })
    }
}

/// The header up to the idea. `None` if it does not say where that starts.
fn header(source: &str) -> Option<String> {
    let header = source.trim_start().lines().map_while(|line| line.strip_prefix("//!"));
    let lines: Vec<_> = header.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
    let end = lines.iter().position(|line| line.starts_with("## Idea"))?;
    Some(lines[..end].join("\n").trim_end().to_owned())
}
