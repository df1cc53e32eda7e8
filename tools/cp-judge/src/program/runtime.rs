//! The one memory rule: what an interpreter or a virtual machine takes for itself is not charged.

use super::runnable::{Origin, Program};
use crate::process::executables::{interpreter_of, locate};
use crate::process::parallel::locked;
use anyhow::Result;
use cp_workspace::Limits;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Each runtime's name, and the arguments that make it start and do nothing.
const RUNTIMES: [(&str, &[&str]); 7] = [
    ("python", &["-c", ""]),
    ("pypy", &["-c", ""]),
    ("node", &["-e", ""]),
    ("ruby", &["-e", ""]),
    ("php", &["-r", ""]),
    ("dotnet", &["--info"]),
    ("java", &["-XX:+UseSerialGC", "-XX:-UsePerfData", "-version"]),
];

/// Beside its heap, a JVM at work grows by its classes, its compilers and its stacks. It is allowed
/// the larger of these, and under a cap on the whole process the smaller is kept free for it.
const JVM_MOST_GROWTH_MB: u64 = 96;
const JVM_USUAL_GROWTH_MB: u64 = 32;

/// How many MB each runtime took when it was measured.
#[derive(Default)]
pub struct Runtimes(Mutex<BTreeMap<PathBuf, u64>>);

/// A program that is set up for a memory limit.
pub struct Allowance {
    pub program: Program,
    /// What its whole process may take.
    pub memory_kib: u64,
    /// Why that is more than the limit.
    pub reason: Option<String>,
}

struct Runtime {
    name: &'static str,
    path: PathBuf,
    idle_args: &'static [&'static str],
}

impl Runtime {
    /// The first that the program's words name, directly or in a script's `#!` line.
    fn of(program: &Program) -> Option<Self> {
        // A solution that Cargo built has none, even if its task is called `java`.
        if program.origin == Origin::Built {
            return None;
        }
        let words = program.words().flat_map(|word| word.to_str());
        let words = words.flat_map(|word| word.split(|c| c == ' ' && program.needs_shell()));
        let files = words.filter_map(|word| locate(word, program.folder.path()));
        files
            .into_iter()
            .find_map(|file| Self::at(&file).or_else(|| Self::at(&interpreter_of(&file)?)))
    }

    fn at(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.to_lowercase();
        let name = name
            .trim_end_matches(".exe")
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let (name, idle_args) = RUNTIMES.into_iter().find(|runtime| runtime.0 == name)?;
        Some(Self { name, path: path.into(), idle_args })
    }
}

impl Runtimes {
    /// Lets `program` use `limit_kib` for itself.
    pub fn allow(&self, program: Program, limit_kib: u64) -> Result<Allowance> {
        let Some(runtime) = Runtime::of(&program) else {
            return Ok(Allowance { program, memory_kib: limit_kib, reason: None });
        };
        let (name, idle_mb) = (runtime.name, self.idle_mb(&runtime)?);
        let (program, extra_mb, reason) = if name == "java" {
            let extra_mb = idle_mb + JVM_MOST_GROWTH_MB;
            let reason = format!(
                "Java's heap is capped at the memory limit, and the JVM may take {extra_mb} MB more"
            );
            (with_heap(program, limit_kib / 1024), extra_mb, reason)
        } else {
            let reason = format!(
                "{name} itself takes {idle_mb} MB, so the memory limit is raised by that much"
            );
            (program, idle_mb, reason)
        };
        // It reads as 0 where the system does not tell.
        let reason = (extra_mb > 0).then_some(reason);
        Ok(Allowance { program, memory_kib: limit_kib + 1024 * extra_mb, reason })
    }

    /// Makes `program` fit a cap on its whole process. Left alone, Java would collect its garbage
    /// too late.
    pub fn cap(&self, mut program: Program, cap_kib: u64) -> Result<Allowance> {
        if let Some(java) = java_of(&program) {
            let room_mb = (cap_kib / 1024).saturating_sub(self.idle_mb(&java)?);
            program = with_heap(program, room_mb - JVM_USUAL_GROWTH_MB.min(room_mb / 2));
        }
        Ok(Allowance { program, memory_kib: cap_kib, reason: None })
    }

    fn idle_mb(&self, runtime: &Runtime) -> Result<u64> {
        let mut measured = locked(&self.0);
        if let Some(&mb) = measured.get(&runtime.path) {
            return Ok(mb);
        }
        let idle = Program::new(&runtime.path).with_args(runtime.idle_args);
        let mb = idle.run(b"", Limits::GENEROUS)?.memory_kib.unwrap_or_default().div_ceil(1024);
        measured.insert(runtime.path.clone(), mb);
        Ok(mb)
    }
}

/// Whether it is run by an interpreter or a virtual machine that we know by name.
pub fn has_runtime(program: &Program) -> bool {
    Runtime::of(program).is_some()
}

/// Java takes its decimal comma and its encoding from Windows' settings, and ignores `assert`,
/// unless it is told otherwise.
pub fn with_java_set_up(program: Program, asserts: bool) -> Program {
    let flags = "-Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 \
                 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8";
    match java_of(&program) {
        Some(_) if asserts => with_java_flags(program, &format!("-ea {flags}")),
        Some(_) => with_java_flags(program, flags),
        None => program,
    }
}

fn java_of(program: &Program) -> Option<Runtime> {
    Runtime::of(program).filter(|runtime| runtime.name == "java")
}

fn with_heap(program: Program, mb: u64) -> Program {
    // The JVM does not start with less. It must end even if it is another thread that runs out.
    let mb = mb.max(4);
    with_java_flags(
        program,
        &format!("-Xmx{mb}m -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr"),
    )
}

fn with_java_flags(mut program: Program, flags: &str) -> Program {
    if Runtime::at(program.call.path.as_ref()).is_some() {
        program.call.args.splice(..0, flags.split(' ').map(Into::into));
        return program;
    }
    // A shell or a script starts it, so there is no place for arguments.
    let earlier = program.call.variables.iter().rfind(|(name, _)| name == "JAVA_TOOL_OPTIONS");
    let all = earlier.map_or(flags.into(), |(_, earlier)| format!("{earlier} {flags}"));
    program.env("JAVA_TOOL_OPTIONS", &all)
}
