//! Follows the manual's guides, step by step, so that they cannot go stale.

use crate::support::{CLI, Project, Said, has};
use std::process::Command;

/// Times, sizes and seeds differ from run to run, and so the columns' widths do too.
fn steady(line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().collect();
    let is_figure = |index: usize| {
        let unit = words.get(index + 1).map(|unit| unit.trim_end_matches([',', ')', ';']));
        matches!(unit, Some("ms" | "MB")) || words.get(index + 2) == Some(&"65536")
    };
    let kept = (0..words.len()).filter(|&index| !is_figure(index)).map(|index| words[index]);
    kept.collect::<Vec<_>>().join(" ")
}

/// A block of `console` has commands, each with lines that it must print in this order. Any other
/// block is a file, or a `diff` of one line, whose path is in a comment on its first line.
fn follow(page: &str) {
    if !has("python3") {
        return;
    }
    let project = Project::with_tools(&["uz-b-house-number", "uz-f-tuit-cup", "uz-t-last-digit"]);
    let manual = Project::ours().read(page);
    let (mut dir, mut commands) = (project.root.clone(), 0);
    for block in manual.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language != "console" {
            let path = text.lines().next().unwrap().trim_start_matches(['/', '#', ' ']);
            match path.strip_prefix("add to ") {
                Some(path) => project.write(path, project.read(path) + text),
                None if language == "diff" => {
                    let [old, new] = [1, 2].map(|at| &text.lines().nth(at).unwrap()[1..]);
                    project.edit(path, old, new);
                }
                None => project.write(path, text),
            }
            continue;
        }
        for step in format!("\n{text}").split("\n$ ").skip(1) {
            let (command, quoted) = step.split_once('\n').unwrap_or((step, ""));
            if let Some(path) = command.strip_prefix("cd ") {
                dir = dir.join(path);
                continue;
            }
            let script = format!("exec 2>&1; {}", command.replace("cargo cp", "\"$0\""));
            let mut shell = Command::new("sh");
            shell.args(["-c", &script]).arg(&*CLI).current_dir(&dir);
            let said = Said::by(shell.env("CARGO_TARGET_DIR", project.root.join("target")));
            // Of these commands, only `stress` fails on a wrong answer.
            said.exits((quoted.contains(" WA ") && command.contains(" stress ")).into());
            let mut printed = said.stdout.lines().map(steady);
            for line in quoted.lines().filter(|line| *line != "...") {
                assert!(
                    printed.any(|it| it == steady(line)),
                    "no {line:?} from {command}:\n{}",
                    said.stdout
                );
            }
            commands += 1;
        }
    }
    assert!(commands >= 3, "only {commands} commands were found");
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
