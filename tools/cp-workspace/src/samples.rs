//! Checks samples for `cargo test`, on debug builds, in which an overflow panics.
//!
//! This is a harness of its own, as libtest-mimic takes longer to build than all the solutions.

use crate::cargo::{Build, Member, Profile, cargo, members};
use crate::{Cases, Limits, Task, describe};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

/// The folder of the package under test. It is looked up now, as the workspace may be a copy.
pub fn package_dir() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").map_or(".".into(), PathBuf::from)
}

/// The `main` of a test that checks the samples of the `chosen` tasks.
pub fn main(chosen: impl Fn(&Member) -> bool) -> ExitCode {
    let filter = Filter::from_args();
    let (root, members) = members(&package_dir()).unwrap_or_else(|error| panic!("{error:#}"));
    let (mut passed, mut failed) = (0, 0);
    for member in members.iter().filter(|member| !member.table.is_null() && chosen(member)) {
        check_task(&root, member, &mut |case, check| {
            let name = format!("samples::{}{case}", member.name);
            if filter.allows(&name) && filter.only_lists {
                println!("{name}: test");
            } else if filter.allows(&name) {
                let outcome = check().map_err(|error| format!("FAILED\n{error:#}"));
                println!(
                    "test {name} ... {}",
                    outcome.as_ref().err().map_or("ok", |e| e.trim_end())
                );
                *(if outcome.is_ok() { &mut passed } else { &mut failed }) += 1;
            }
        });
    }
    if passed + failed > 0 {
        let result = if failed == 0 { "ok" } else { "FAILED" };
        println!("test result: {result}. {passed} passed; {failed} failed");
    }
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Takes the end of a test's name, and the check to run if that test is wanted.
type Offer<'a> = &'a mut dyn FnMut(&str, &mut dyn FnMut() -> Result<()>);

fn check_task(root: &Path, member: &Member, offer: Offer) {
    let task = match Task::of(root, member) {
        Ok(task) => task,
        Err(error) => return offer("", &mut || bail!("{error:#}")),
    };
    let Cases { cases, warnings } = Cases::find(&task.samples_dir, &[]);
    task.warnings.iter().chain(&warnings).for_each(|warning| eprintln!("warning: {warning}"));
    if task.interactive && task.table.interactor.is_none() {
        eprintln!("note: {} is interactive and has no interactor, so it is not judged", task.name);
    } else if cases.is_empty() {
        offer("", &mut || bail!("add 1.in and 1.out to {}", task.samples_dir.display()));
    } else if task.interactive || task.table.checker.is_some() {
        offer("", &mut || ask_the_judge(root, &task));
    } else {
        let mut build = None;
        for case in &cases {
            offer(&format!("::{}", case.name), &mut || {
                let built = build
                    .take()
                    .map_or_else(|| Build::run(root, vec![member.clone()], Profile::Debug), Ok)?;
                let program = build.insert(built).path(&task.name, None)?;
                let outcome = check(&task, program, &case.input()?, &case.expected()?);
                outcome.map_err(|error| anyhow!("  case: {}\n{error:#}", case.input_path.display()))
            });
        }
    }
}

/// Only a task with a checker or an interactor needs the whole judge built.
fn ask_the_judge(root: &Path, task: &Task) -> Result<()> {
    let limits = ["--debug", "--time-limit=6000", "--memory-limit=2048"];
    let status = cargo(root).args(["cp", "test", &task.name]).args(limits).status()?;
    ensure!(status.success(), "`cargo cp test {}` failed", task.name);
    Ok(())
}

/// An error shows the input, and what is wrong with the output.
pub fn check(task: &Task, program: &Path, input: &[u8], expected: &[u8]) -> Result<()> {
    // As under `cargo cp test`, the stack is large enough for deep recursion.
    let mut command = Command::new(if cfg!(unix) { "sh".as_ref() } else { program });
    if cfg!(unix) {
        command.args(["-c", r#"ulimit -s 1048576 2>/dev/null; exec "$0""#]).arg(program);
    }
    let shown = describe::input(input);
    let Output { status, stdout, stderr } = run(&mut command, input).context(shown.clone())?;
    let cause = match task.table.compare.first_difference(expected, &stdout, task.tolerance) {
        _ if !status.success() => format!("  the program ended with {status}\n"),
        Some(difference) => describe::difference(&difference),
        None => return Ok(()),
    };
    let outputs = describe::output("expected", expected) + &describe::output("actual", &stdout);
    let stderr = describe::end_of("end of stderr", &describe::text(&stderr), 6);
    bail!("{shown}{outputs}{cause}{stderr}")
}

/// Speed is the benchmark's business, so this only stops a program that has run away.
pub fn run(command: &mut Command, input: &[u8]) -> Result<Output> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.env_remove("RUST_BACKTRACE").spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    let ((mut stdin, stdout), stderr) = pipes.context("no pipes")?;
    let read = |pipe: Box<dyn Read>| {
        let mut bytes = Vec::new();
        pipe.take(65 << 20).read_to_end(&mut bytes).map(|_| bytes)
    };
    thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        let stdout = scope.spawn(move || read(Box::new(stdout)));
        let stderr = scope.spawn(move || read(Box::new(stderr)));
        let deadline = Instant::now() + Limits::GENEROUS.time;
        while child.try_wait()?.is_none() {
            if Instant::now() > deadline {
                child.kill()?;
                bail!("the program was still running after {:?}", Limits::GENEROUS.time);
            }
            thread::sleep(Duration::from_millis(1));
        }
        let [stdout, stderr] = [stdout, stderr].map(|reader| reader.join().expect("it only reads"));
        Ok(Output { status: child.wait()?, stdout: stdout?, stderr: stderr? })
    })
}

/// The arguments of libtest that choose tests.
#[derive(Default)]
struct Filter {
    wanted: Vec<String>,
    skipped: Vec<String>,
    is_exact: bool,
    only_ignored: bool,
    only_lists: bool,
}

impl Filter {
    fn from_args() -> Self {
        let (mut filter, mut args) = (Self::default(), env::args().skip(1));
        while let Some(arg) = args.next() {
            match arg.as_str() {
                "--exact" => filter.is_exact = true,
                "--ignored" => filter.only_ignored = true,
                "--list" => filter.only_lists = true,
                "--skip" => filter.skipped.extend(args.next()),
                "--format" | "--color" | "--test-threads" | "--logfile" | "-Z" => drop(args.next()),
                _ if arg.starts_with('-') => {
                    filter.skipped.extend(arg.strip_prefix("--skip=").map(String::from));
                }
                _ => filter.wanted.push(arg),
            }
        }
        filter
    }

    fn allows(&self, name: &str) -> bool {
        let fits = |part: &String| if self.is_exact { name == part } else { name.contains(part) };
        let is_wanted = self.wanted.is_empty() || self.wanted.iter().any(fits);
        is_wanted && !self.only_ignored && !self.skipped.iter().any(fits)
    }
}
