//! `input!`, `line`, `has_more` and std's `read_line` in one program, in Cargo's build and in the
//! submitted file.

use crate::support::{Project, Said};
use cp_workspace::cargo::cargo;
use fastrand::Rng;
use std::collections::VecDeque;
use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The size of the buffer in `std::io::stdin`.
const BUFFER: usize = 8192;

/// One test has all three checks, because building the two programs takes most of its time.
#[test]
fn both_builds_read_as_the_model_does() {
    let project = Project::scratch();
    project.add_task("reads", include_str!("../../programs/mixed-reads.rs"));
    Said::by(cargo(&project.root).args(["build", "--target-dir=target", "--package=reads"]))
        .exits(0);
    let by_cargo = project.root.join(format!("target/debug/reads{EXE_SUFFIX}"));
    let submitted = project.compile(&project.cp(&["bundle", "reads"]).exits(0).stdout, &[]);
    for program in [by_cargo, PathBuf::from(submitted)] {
        check_a_line_that_fills_the_buffer(&project, &program);
        check_a_read_inside_a_read(&project, &program);
        (0..200).for_each(|seed| check_random_reads(&project, &program, seed));
    }
}

/// std refills its buffer, and then has exactly as many bytes left as before.
fn check_a_line_that_fills_the_buffer(project: &Project, program: &Path) {
    let long = "3 ".repeat(BUFFER / 2 - 1) + "3";
    let input = format!("1\n{long}\n7\n{}", "5\n".repeat(5000));
    let said = run_on_file(project, program, "vsv", &input);
    assert_eq!(said.exits(0).stdout.lines().last(), Some("7"), "{program:?}");
}

fn check_a_read_inside_a_read(project: &Project, program: &Path) {
    for steps in ["P", "L"] {
        let said = run_on_file(project, program, steps, "1\n2\n");
        said.exits(101).tells("cannot start a read inside another `input!`");
    }
}

fn check_random_reads(project: &Project, program: &Path, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let line_break = if rng.bool() { "\n" } else { "\r\n" };
    let lines: Vec<_> = (0..12).map(|_| random_line(rng, line_break)).collect();
    let input = lines.join(line_break) + line_break;

    let mut model = Model { in_stdin: lines.into(), ..Model::default() };
    let (mut steps, mut expected) = (String::new(), String::new());
    for _ in 0..30 {
        let step = rng.choice(['v', 'a', 'l', 'm', 's', 's']).unwrap();
        let Some(printed) = model.read(step) else { break };
        steps.push(step);
        expected += &(printed + "\n");
    }
    let actual = if rng.bool() {
        run_on_file(project, program, &steps, &input).exits(0).stdout.clone()
    } else {
        run_on_pipe(program, &steps, &input)
    };
    assert!(actual == expected, "seed {seed}, steps {steps}, {program:?}");
}

/// A blank line, a short one, or one that with its line break is about as long as the buffer.
fn random_line(rng: &mut Rng, line_break: &str) -> String {
    let numbers: String = (0..rng.u8(0..3)).map(|_| format!(" {}", rng.u32(..))).collect();
    let length = match rng.u8(0..4) {
        0 => BUFFER * rng.usize(1..=2),
        1 => rng.usize(BUFFER - 2..=BUFFER + 2),
        _ => return numbers,
    };
    let width = length - line_break.len();
    if rng.bool() { format!("{numbers:<width$}") } else { format!("{numbers:>width$}") }
}

/// What the guide promises, in whole lines.
#[derive(Default)]
struct Model {
    /// What is left of the line that had the latest value.
    rest_of_line: String,
    /// The lines that `has_more` has taken from stdin.
    looked_at: VecDeque<String>,
    in_stdin: VecDeque<String>,
}

impl Model {
    /// What the program prints for `step`. `None` if the input has nothing left for it.
    fn read(&mut self, step: char) -> Option<String> {
        match step {
            'v' | 'a' => self.value(),
            'l' => self.line(),
            'm' => Some(self.has_more().to_string()),
            _ => self.in_stdin.pop_front(),
        }
    }

    fn value(&mut self) -> Option<String> {
        loop {
            let line = self.line()?;
            let text = line.trim_start();
            let (value, rest) = text.split_once(' ').unwrap_or((text, ""));
            if !value.is_empty() {
                self.rest_of_line = rest.trim_start().to_owned();
                return Some(value.to_owned());
            }
        }
    }

    fn line(&mut self) -> Option<String> {
        if !self.rest_of_line.is_empty() {
            return Some(std::mem::take(&mut self.rest_of_line));
        }
        self.looked_at.pop_front().or_else(|| self.in_stdin.pop_front())
    }

    fn has_more(&mut self) -> bool {
        while self.looked_at.iter().chain([&self.rest_of_line]).all(|line| line.trim().is_empty()) {
            let Some(line) = self.in_stdin.pop_front() else { return false };
            self.looked_at.push_back(line);
        }
        true
    }
}

fn run_on_file(project: &Project, program: &Path, steps: &str, input: &str) -> Said {
    let path = project.temp_path("input");
    project.write(&path, input);
    Said::by(Command::new(program).arg(steps).stdin(File::open(path).unwrap()))
}

fn run_on_pipe(program: &Path, steps: &str, input: &str) -> String {
    let mut command = Command::new(program);
    let mut child =
        command.arg(steps).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // This fails if the program ends before it has read everything, which is allowed.
        scope.spawn(move || pipe.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "steps {steps}");
        String::from_utf8(output.stdout).unwrap()
    })
}
