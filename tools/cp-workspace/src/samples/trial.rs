//! Runs a debug build on one case, for `cargo test`.
//!
//! Speed and memory are the judge's business, so this only stops a program that has run away.

use crate::describe;
use crate::near_miss::NearMiss;
use crate::task::file_names::FileNames;
use crate::task::{Limits, Task};
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{self, Command, Output};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, thread};

const MOST_OUTPUT: usize = 65 << 20;

/// Deep recursion needs a large stack, as under `cargo cp test`. Some systems allow less than 1
/// GiB.
const WITH_LARGE_STACK: &str =
    r#"ulimit -S -s 1048576 2>/dev/null || ulimit -S -s "$(ulimit -H -s)"; exec "$0""#;

/// An error shows the input, and what is wrong with the output.
pub fn check(task: &Task, program: &Path, input: &[u8], expected: &[u8]) -> Result<()> {
    let program = path::absolute(program)?;
    let mut command = Command::new(if cfg!(unix) { Path::new("sh") } else { &program });
    if cfg!(unix) {
        command.args(["-c", WITH_LARGE_STACK]).arg(&program);
    }
    let (folder, names) = (Folder::new()?, FileNames::of(&task.table));
    names.put_input(&folder.0, input)?;
    let most_kib = task.limits.for_debugging().memory_kib;
    let Output { status, mut stdout, stderr } =
        match run_within(command.current_dir(&folder.0), input, most_kib) {
            Ok(output) => output,
            Err(error) => bail!("{}  {error:#}", describe::input(input)),
        };
    if stdout.trim_ascii().is_empty() {
        stdout = names.take_output(&folder.0, MOST_OUTPUT)?;
    }
    let cause = match task.table.compare.first_difference(expected, &stdout, task.table.tolerance) {
        _ if !status.success() => {
            describe::outputs(expected, &stdout, None)
                + &format!("  the program ended with {status}\n")
        }
        Some(difference) => {
            describe::outputs(expected, &stdout, Some(&difference))
                + &describe::difference(&difference)
                + &NearMiss::of(expected, &stdout).map(|miss| miss.hint()).unwrap_or_default()
        }
        None => return Ok(()),
    };
    let stderr = describe::end_of("end of stderr", &describe::text(&stderr), 6);
    bail!("{}{cause}{stderr}", describe::input(input))
}

pub fn run(command: &mut Command, input: &[u8]) -> Result<Output> {
    run_within(command, input, Limits::GENEROUS.memory_kib)
}

/// Its streams are files, which unlike pipes need no threads to keep them flowing.
fn run_within(command: &mut Command, input: &[u8], most_kib: u64) -> Result<Output> {
    let folder = Folder::new()?;
    let [stdin, stdout, stderr] = ["stdin", "stdout", "stderr"].map(|name| folder.0.join(name));
    fs::write(&stdin, input)?;
    command.stdin(File::open(stdin)?).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    let mut child = command.env_remove("RUST_BACKTRACE").spawn()?;
    let (mut elapsed, mut last_look) = (Duration::ZERO, Instant::now());
    while child.try_wait()?.is_none() {
        thread::sleep(Duration::from_millis(1));
        // A long gap means that the test was suspended, as by Ctrl-Z, and the program with it.
        elapsed += last_look.elapsed().min(Duration::from_secs(1));
        last_look = Instant::now();
        let excess = if elapsed > Limits::GENEROUS.time {
            format!("after {:?}", Limits::GENEROUS.time)
        } else if resident_kib(child.id()) > Some(most_kib) {
            format!("at {} MB, far over its memory limit", most_kib >> 10)
        } else if stdout.metadata()?.len() + stderr.metadata()?.len() > MOST_OUTPUT as u64 {
            "because it printed too much".into()
        } else {
            continue;
        };
        child.kill().and_then(|()| child.wait())?;
        bail!("the program was stopped {excess}");
    }
    Ok(Output { status: child.wait()?, stdout: fs::read(stdout)?, stderr: fs::read(stderr)? })
}

/// `None` on systems other than Linux.
fn resident_kib(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
}

/// A fresh folder for one run. The `tempfile` crate would slow every task's first `cargo test`.
struct Folder(PathBuf);

impl Folder {
    fn new() -> Result<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let name = format!("cp-case-{}-{}", process::id(), RUNS.fetch_add(1, Relaxed));
        let dir = env::temp_dir().join(name);
        // An interrupted test with the same process number may have left it.
        let _ = fs::remove_dir_all(&dir);
        fs::create_dir(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
        Ok(Self(dir))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
