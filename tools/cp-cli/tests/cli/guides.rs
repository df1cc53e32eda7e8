//! Follows the manual's guides, step by step, so that they cannot go out of date.
//!
//! - A `console` block has commands. Each is followed by lines that it must print, in that order,
//!   and `...` stands for lines that are left out.
//! - Any other block is a file, if the text before it ends with the file's path and a colon:
//!   "Save this as `mine/f.py`:". If that paragraph says "Add this", the block goes at the end of
//!   the file. A `diff` block changes some lines of the file.
//! - Every other block is only for reading.

use crate::support::{CLI, Project, Said, has};
use std::path::PathBuf;
use std::process::Command;

/// A reader who types what the guide says.
struct Reader {
    project: Project,
    dir: PathBuf,
    commands: usize,
}

impl Reader {
    fn save(&self, path: &str, introduction: &str, language: &str, text: &str) {
        if language == "diff" {
            let [old, new] = ['+', '-'].map(|left_out| {
                let lines = text.lines().filter(|line| !line.starts_with(left_out));
                Vec::from_iter(lines.map(|line| &line[1..])).join("\n")
            });
            self.project.edit(path, &old, &new);
        } else if introduction.contains("Add this") {
            self.project.write(path, self.project.read(path) + text);
        } else {
            self.project.write(path, text);
        }
    }

    fn run(&mut self, command: &str, quoted: &str) {
        if let Some(path) = command.strip_prefix("cd ") {
            self.dir.push(path);
            return;
        }
        let script = format!("exec 2>&1; {}", command.replace("cargo cp", "\"$0\""));
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).arg(&*CLI).current_dir(&self.dir);
        let said = Said::by(shell.env("CARGO_TARGET_DIR", self.project.root.join("target")));
        said.exits(exit_code(command, quoted));
        let mut printed = said.stdout.lines().map(steady);
        for line in quoted.lines().filter(|line| line.trim() != "...") {
            let is_printed = printed.any(|it| it == steady(line));
            assert!(is_printed, "no {line:?} from {command}:\n{}", said.stdout);
        }
        self.commands += 1;
    }
}

/// The exit code that goes with what the guide shows.
fn exit_code(command: &str, quoted: &str) -> i32 {
    let is_check = [" cp stress", " cp test"].iter().any(|name| command.contains(name));
    if quoted.lines().any(|line| line.starts_with("error: ") || line.starts_with("line ")) {
        2
    } else {
        (is_check && quoted.split_whitespace().any(|word| word == "WA")).into()
    }
}

/// Times and sizes differ from run to run, and so the columns' widths do too.
fn steady(line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().collect();
    let is_figure = |index: usize| {
        let unit = words.get(index + 1).map(|unit| unit.trim_end_matches([',', ')', ';']));
        let is_size = words.get(index + 3).is_some_and(|unit| unit.starts_with("bytes"));
        matches!(unit, Some("ms" | "MB")) || unit == Some("of") && is_size
    };
    let kept = (0..words.len()).filter(|&index| !is_figure(index)).map(|index| words[index]);
    kept.collect::<Vec<_>>().join(" ")
}

fn follow(page: &str) {
    if !has("python3") {
        return;
    }
    let tasks = Project::ours().entries("tests/cases");
    let project = Project::with_tools(&Vec::from_iter(tasks.iter().map(String::as_str)));
    project.copy("tools/cp-crates", "tools/cp-crates");
    let mut reader = Reader { dir: project.root.clone(), project, commands: 0 };
    let page = Project::ours().read(page);
    for pair in Vec::from_iter(page.split("```")).chunks_exact(2) {
        let introduction = pair[0].trim_end().rsplit("\n\n").next().unwrap();
        let (language, text) = pair[1].split_once('\n').unwrap();
        if language == "console" {
            for step in format!("\n{text}").split("\n$ ").skip(1) {
                let (command, quoted) = step.split_once('\n').unwrap_or((step, ""));
                reader.run(command, quoted);
            }
        } else if let Some(start) = introduction.strip_suffix("`:") {
            reader.save(start.rsplit('`').next().unwrap(), introduction, language, text);
        }
    }
    assert!(reader.commands >= 3, "only {} commands were found", reader.commands);
}

#[test]
#[ignore = "it follows a guide from start to end"]
fn the_learning_guide_runs_as_written() {
    follow("docs/learning.md");
}

#[test]
#[ignore = "it follows a guide from start to end"]
fn the_contest_guide_runs_as_written() {
    follow("docs/contest.md");
}

#[test]
#[ignore = "it follows a guide from start to end"]
fn the_marking_guide_runs_as_written() {
    follow("docs/marking.md");
}

#[test]
#[ignore = "it follows a guide from start to end"]
fn the_solutions_guide_runs_as_written() {
    follow("docs/solutions.md");
}

#[test]
#[ignore = "it follows a guide from start to end"]
fn the_own_task_guide_runs_as_written() {
    follow("docs/own-task.md");
}
