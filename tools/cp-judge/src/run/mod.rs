//! Runs a program on an input, under limits.

mod disk;
mod execution;
#[cfg(windows)]
mod job;
#[cfg(unix)]
mod meter;
#[cfg(unix)]
mod pool;
mod portable;
#[cfg(unix)]
mod warden;

use crate::executables::is_unknown_to_cmd;
use crate::program::{Folder, Origin};
use crate::{Limits, Program};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, PipeReader, Read, Seek, Write};
use std::thread;
use std::time::Duration;
use tempfile::TempDir;

use disk::DiskWatch;
pub use execution::{Ending, Execution, OUTPUT_LIMIT};
#[cfg(unix)]
pub(crate) use std::os::fd::OwnedFd as Stream;
#[cfg(windows)]
pub(crate) use std::os::windows::io::OwnedHandle as Stream;

/// Only this many bytes from each end of stderr are kept. A compiler names its first error at the
/// start, and most programs name theirs at the end.
const STDERR_END: usize = 8192;

/// Where CPU time is unknown, the clock counts, and starting a program may take this much of it.
const STARTING: Duration = Duration::from_secs(1);

/// A judged program is started with `fork`, so that its peak memory is its own. A trusted one gets
/// the quicker `vfork`, after which a 1 MB program may read as the warden's 3 MB.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Role {
    Judged,
    Trusted,
}

/// A program that has been started.
pub(crate) trait Running: Sync {
    /// Ends it now. Any thread may call this.
    fn stop(&self);
    /// Waits for its end. The result has no output yet.
    fn wait(&self) -> Result<Execution>;
    /// Reads its stdout and stderr as well.
    fn finish(&self, stdout: PipeReader, stderr: PipeReader) -> Result<Execution>;
}

/// Lets the judge start this same executable to watch its runs; in that copy, it does not return.
/// Without this call, a Unix system limits only output, and time by the clock.
pub fn init() {
    #[cfg(unix)]
    pool::init();
}

/// Ends all that this process has started, Cargo and its compilers too. Only Linux lists them.
#[doc(hidden)]
pub fn stop_descendants() {
    #[cfg(unix)]
    meter::kill_descendants();
}

impl Program {
    /// An error means that the program could not be started, not that it failed.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Execution> {
        self.run_as(Role::Judged, input, limits)
    }

    /// What the program prints, for one that is trusted to succeed.
    pub fn output(&self, input: &[u8]) -> Result<Vec<u8>> {
        Ok(self.run_to_success(input, Limits::GENEROUS)?.stdout)
    }

    /// Any ending but exit code 0 is an error.
    pub(crate) fn run_to_success(&self, input: &[u8], limits: Limits) -> Result<Execution> {
        let execution = self.run_as(Role::Trusted, input, limits)?;
        if execution.ending != Ending::Exited(0) {
            bail!("{}", self.failure(&execution));
        }
        Ok(execution)
    }

    /// How a helper ended, and its last words.
    pub(crate) fn failure(&self, execution: &Execution) -> String {
        let ending = match execution.ending {
            Ending::OutOfTime => format!("hangs: it was stopped after {:.0?}", execution.time),
            ending => ending.to_string(),
        };
        let stderr = execution.end_of_stderr(12);
        format!("{self} {ending}\n{stderr}").trim_end().to_owned()
    }

    pub(crate) fn run_as(&self, role: Role, input: &[u8], limits: Limits) -> Result<Execution> {
        let (disk, folder) = (DiskWatch::start(), self.fresh_folder()?);
        let stdin = self.store(input, folder.as_ref())?;
        let (running, stdout, stderr) = self.start(role, stdin, limits, folder.as_ref())?;
        let mut execution =
            running.finish(stdout, stderr).with_context(|| format!("cannot run {self}"))?;
        if folder.is_some() {
            disk.finish()?;
        }
        if execution.stdout.len() <= OUTPUT_LIMIT && execution.stdout.trim_ascii().is_empty() {
            let written = self.output_file(folder.as_ref())?;
            execution.stdout = if written.is_empty() { execution.stdout } else { written };
        }
        self.settle(execution, limits)
    }

    /// Runs it for a person to watch: what it prints is passed on as it comes, and is not kept.
    /// With no `input`, it reads our own stdin.
    pub fn watch(
        &self,
        input: Option<&[u8]>,
        limits: Limits,
        mut stdout: impl Write,
        mut stderr: impl Write + Send,
    ) -> Result<Execution> {
        let folder = self.fresh_folder()?;
        let stdin =
            input.map_or_else(|| Ok(our_stdin()?), |input| self.store(input, folder.as_ref()))?;
        let (running, its_stdout, its_stderr) =
            self.start(Role::Judged, stdin, limits, folder.as_ref())?;
        let is_blank = thread::scope(|scope| {
            scope.spawn(move || io::copy(&mut { its_stderr }, &mut stderr));
            let (mut its_stdout, mut chunk, mut is_blank) = (its_stdout, [0; 1 << 14], true);
            while let count @ 1.. = its_stdout.read(&mut chunk)? {
                is_blank &= chunk[..count].trim_ascii().is_empty();
                stdout.write_all(&chunk[..count])?;
            }
            io::Result::Ok(is_blank)
        });
        let execution = running.wait().with_context(|| format!("cannot run {self}"))?;
        if is_blank? {
            stdout.write_all(&self.output_file(folder.as_ref())?)?;
        }
        self.settle(execution, limits)
    }

    /// A folder for one run, if the program is to have one.
    pub(crate) fn fresh_folder(&self) -> Result<Option<TempDir>> {
        let folder = matches!(self.folder, Folder::Fresh(_)).then(TempDir::new);
        folder.transpose().context("cannot make a temporary folder")
    }

    /// Makes its stdin. A file, unlike a pipe, cannot stall on a program that reads late or never.
    fn store(&self, input: &[u8], folder: Option<&TempDir>) -> Result<Stream> {
        let file = match (&self.folder, folder) {
            (Folder::Fresh(names), Some(dir)) => {
                names.put_input(dir.path(), input).and_then(File::open)
            }
            _ => nameless_file(input),
        };
        Ok(file.context("cannot store the input")?.into())
    }

    fn output_file(&self, folder: Option<&TempDir>) -> Result<Vec<u8>> {
        let (Folder::Fresh(names), Some(dir)) = (&self.folder, folder) else {
            return Ok(Vec::new());
        };
        names.take_output(dir.path(), OUTPUT_LIMIT + 1).context("cannot read the output file")
    }

    /// Returns the program, its stdout and its stderr. `folder` is from [`Self::fresh_folder`].
    pub(crate) fn start(
        &self,
        role: Role,
        stdin: Stream,
        limits: Limits,
        folder: Option<&TempDir>,
    ) -> Result<(Box<dyn Running>, PipeReader, PipeReader)> {
        let ((stdout, its_stdout), (stderr, its_stderr)) = (io::pipe()?, io::pipe()?);
        let streams = [stdin, its_stdout.into(), its_stderr.into()];
        #[cfg(unix)]
        let start = if pool::is_ready() { pool::start } else { portable::start };
        #[cfg(not(unix))]
        let start = portable::start;
        let running =
            start(self, folder.map(TempDir::path).or(self.folder.path()), role, streams, limits);
        Ok((running.with_context(|| format!("cannot run {self}"))?, stdout, stderr))
    }

    /// Holds a finished run against the limits.
    pub(crate) fn settle(&self, mut execution: Execution, limits: Limits) -> Result<Execution> {
        let was_not_found = match (execution.ending, &self.origin) {
            (Ending::Exited(0), _) => false,
            (_, Origin::Shell(line)) if cfg!(windows) => {
                is_unknown_to_cmd(line, self.folder.path())
            }
            (Ending::Exited(126 | 127), Origin::Shell(_)) => execution.stderr.starts_with("sh: "),
            // The Store's stand-in for Python ends with this.
            (ending, Origin::Words { .. }) => cfg!(windows) && ending == Ending::Exited(9009),
            _ => false,
        };
        if was_not_found {
            bail!("cannot run {self}: {}", execution.stderr.trim());
        }
        let filled_java_heap = execution.ending != Ending::Exited(0)
            && execution.stderr.contains("Terminating due to java.lang.OutOfMemoryError");
        if execution.stdout.len() > OUTPUT_LIMIT {
            execution.ending = Ending::TooMuchOutput;
        } else if filled_java_heap
            || execution.memory_kib.is_some_and(|peak| peak > limits.memory_kib)
        {
            execution.ending = Ending::OutOfMemory;
        } else if execution
            .cpu
            .map_or(execution.time > limits.time + STARTING, |cpu| cpu > limits.time)
        {
            execution.ending = Ending::OutOfTime;
        }
        Ok(execution)
    }
}

fn nameless_file(bytes: &[u8]) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let mut file = file_in_memory().or_else(|_| tempfile::tempfile())?;
    #[cfg(not(target_os = "linux"))]
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes).and_then(|()| file.rewind()).map(|()| file)
}

#[cfg(target_os = "linux")]
fn file_in_memory() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

fn our_stdin() -> io::Result<Stream> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
}

pub(crate) fn read_ends(mut stderr: impl Read) -> String {
    let mut tail = Vec::new();
    while stderr.by_ref().take(1 << 16).read_to_end(&mut tail).is_ok_and(|count| count > 0) {
        keep_ends(&mut tail);
    }
    String::from_utf8_lossy(&tail).into_owned()
}

pub(crate) fn keep_ends(bytes: &mut Vec<u8>) {
    if bytes.len() > 2 * STDERR_END + 5 {
        bytes.splice(STDERR_END..bytes.len() - STDERR_END, *b"\n...\n");
    }
}
