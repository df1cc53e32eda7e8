//! The one memory rule: what an interpreter or a virtual machine takes for itself is not charged.

use crate::executables::{interpreter_of, locate};
use crate::parallel::locked;
use crate::program::Origin;
use crate::{Limits, Program, notice};
use anyhow::Result;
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

/// What each runtime took when it was measured.
static MEASURED_MB: Mutex<Vec<(PathBuf, u64)>> = Mutex::new(Vec::new());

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

    fn idle_mb(&self) -> Result<u64> {
        let mut measured = locked(&MEASURED_MB);
        if let Some((_, mb)) = measured.iter().find(|(path, _)| *path == self.path) {
            return Ok(*mb);
        }
        let idle = Program::new(&self.path).with_args(self.idle_args);
        let mb = idle.run(b"", Limits::GENEROUS)?.memory_kib.unwrap_or_default().div_ceil(1024);
        measured.push((self.path.clone(), mb));
        Ok(mb)
    }
}

impl Program {
    /// Whether it is run by an interpreter or a virtual machine that we know by name.
    pub fn has_runtime(&self) -> bool {
        Runtime::of(self).is_some()
    }

    /// Lets it use `limit_kib` for itself. Returns it with what its whole process may then take.
    pub(crate) fn allowed(self, limit_kib: u64) -> Result<(Self, u64)> {
        let Some(runtime) = Runtime::of(&self) else { return Ok((self, limit_kib)) };
        let (name, idle_mb) = (runtime.name, runtime.idle_mb()?);
        if name == "java" {
            let extra_mb = idle_mb + JVM_MOST_GROWTH_MB;
            notice::note(format!(
                "Java's heap is capped at the memory limit, and the JVM may take {extra_mb} MB more"
            ));
            return Ok((self.with_heap(limit_kib / 1024), limit_kib + 1024 * extra_mb));
        }
        // It reads as 0 where the system does not tell.
        if idle_mb > 0 {
            notice::note(format!(
                "{name} itself takes {idle_mb} MB, which is added to the memory limit"
            ));
        }
        Ok((self, limit_kib + 1024 * idle_mb))
    }

    /// Makes it fit a cap on its whole process. Left alone, Java would collect its garbage too
    /// late.
    pub(crate) fn capped(self, cap_kib: u64) -> Result<Self> {
        let Some(java) = self.java() else { return Ok(self) };
        let room_mb = (cap_kib / 1024).saturating_sub(java.idle_mb()?);
        Ok(self.with_heap(room_mb - JVM_USUAL_GROWTH_MB.min(room_mb / 2)))
    }

    /// Java takes its decimal comma and its encoding from Windows' settings, and ignores `assert`,
    /// unless it is told otherwise.
    pub(crate) fn with_java_set_up(self, asserts: bool) -> Self {
        let flags = "-Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 \
                     -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8";
        match self.java() {
            Some(_) if asserts => self.with_java_flags(flags).with_java_flags("-ea"),
            Some(_) => self.with_java_flags(flags),
            None => self,
        }
    }

    fn java(&self) -> Option<Runtime> {
        Runtime::of(self).filter(|runtime| runtime.name == "java")
    }

    fn with_heap(self, mb: u64) -> Self {
        // The JVM does not start with less. It must end even if it is another thread that runs out.
        let mb = mb.max(4);
        self.with_java_flags(&format!(
            "-Xmx{mb}m -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr"
        ))
    }

    fn with_java_flags(mut self, flags: &str) -> Self {
        if Runtime::at(self.path().as_ref()).is_some() {
            self.call.args.splice(..0, flags.split(' ').map(Into::into));
            return self;
        }
        // A shell or a script starts it, so there is no place for arguments.
        let earlier = self.call.variables.iter().rfind(|(name, _)| name == "JAVA_TOOL_OPTIONS");
        let all = earlier.map_or(flags.into(), |(_, earlier)| format!("{earlier} {flags}"));
        self.env("JAVA_TOOL_OPTIONS", &all)
    }
}
