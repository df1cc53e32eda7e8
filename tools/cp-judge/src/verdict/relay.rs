//! Connects a solution to an interactor, and records their conversation.
//!
//! # The protocol
//!
//! Each program's stdout becomes the other's stdin. The bytes pass through the judge, on one thread
//! for each direction, so that the judge can keep a transcript and limit the solution's output.
//!
//! ```text
//! solution's stdout   -> carry -> interactor's stdin
//! interactor's stdout -> carry -> solution's stdin
//! ```
//!
//! When one program fails, the other usually fails too, because its input ends early. The verdict
//! must name the first failure. So the relay controls when the interactor sees the end of its
//! input, which is called hanging up, and records whether the interactor ended before that.
//!
//! # The states
//!
//! 1. **Talking.** Both programs run. When the solution's stdout closes, the relay waits up to
//!    [`GRACE`] to learn how the solution ended. After a crash it goes to state 2, and otherwise
//!    to state 3.
//! 2. **Waiting for a rejection.** The solution may have printed a wrong answer before it crashed.
//!    The interactor's stdin stays open until the interactor has read everything, and for [`GRACE`]
//!    after that. Then the relay goes to state 3.
//! 3. **Hung up.** The interactor's stdin is closed.
//!
//! # The verdict
//!
//! - If the interactor ends in state 1 or 2, it has decided from what the solution printed, so its
//!   verdict counts. If it rejects, the relay kills the solution.
//! - If it ends in state 3, it may only have met the end of its input. Its verdict counts if the
//!   solution exited normally. Otherwise the solution's own RE or TLE counts.
//! - If it is still running [`PATIENCE`] after the solution ended, that is an error.
//!
//! [`Talk::was_unprompted`] tells the first case from the second, and [`super::interactor`] makes
//! the verdict from it.

use crate::process::execution::{Ending, Execution, OUTPUT_LIMIT};
use crate::process::launch::Role;
use crate::process::parallel::locked;
use crate::process::stopwatch::{Stopwatch, receive_within};
use crate::process::streams::{keep_ends, read_ends};
use crate::program::runnable::Program;
use anyhow::{Context, Result, bail};
use cp_workspace::{Limits, spawn_lock};
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// How long the interactor may go on after the solution has ended.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long the relay waits for the solution to exit once its stdout has closed, and how long the
/// interactor gets to reject the last output of a solution that has crashed.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Relay {
    /// The end of the conversation, and who has an unfinished line in it.
    transcript: Mutex<(Vec<u8>, Option<Side>)>,
    /// Whether the interactor's stdin has been closed.
    hung_up: AtomicBool,
    /// Whether the solution has printed more than the output limit.
    flooded: AtomicBool,
}

/// How the two sides ended.
pub struct Talk {
    /// The solution's run.
    pub played: Execution,
    /// The interactor's run.
    pub judged: Execution,
    /// Whether the interactor ended before the relay hung up.
    pub was_unprompted: bool,
}

impl Relay {
    /// Runs both programs to their end. `successes` are the ways in which the interactor accepts.
    pub fn talk(
        &self,
        (solution, limits): (&Program, Limits),
        (interactor, its_limits): (&Program, Limits),
        successes: &[Ending],
    ) -> Result<Talk> {
        let ((solution_in, to_solution), (interactor_in, to_interactor)) =
            (spawn_lock::pipe()?, spawn_lock::pipe()?);
        // The input is the interactor's secret, so it is not put in the solution's folder.
        let (folder, its_folder) = (solution.folder.for_a_run()?, interactor.folder.for_a_run()?);
        let (jury, jury_out, jury_err) =
            interactor.start(Role::Trusted, interactor_in.into(), its_limits, &its_folder)?;
        let (player, player_out, player_err) =
            solution.start(Role::InDialogue, solution_in.into(), limits, &folder)?;
        let (jury, player) = (&*jury, &*player);
        let (tell_crashed, crashed) = mpsc::channel();
        let (tell_verdict, verdict) = mpsc::channel();
        let (jury_is_running, jury_ended) = mpsc::channel::<()>();

        thread::scope(|scope| {
            let stderrs = [player_err, jury_err].map(|stderr| scope.spawn(|| read_ends(stderr)));
            scope.spawn(move || self.carry(Side::Interactor, jury_out, &to_solution));
            scope.spawn(move || {
                self.carry(Side::Solution, player_out, &to_interactor);
                if receive_within(&crashed, GRACE) == Ok(true) {
                    await_rejection(&to_interactor, &jury_ended);
                }
                self.hung_up.store(true, SeqCst);
            });
            scope.spawn(move || {
                let judged = jury.wait();
                let was_unprompted = !self.hung_up.load(SeqCst);
                drop(jury_is_running);
                if was_unprompted
                    && !judged.as_ref().is_ok_and(|run| successes.contains(&run.ending))
                {
                    player.stop();
                }
                tell_verdict.send((judged, was_unprompted))
            });

            let played = player.wait();
            let has_crashed =
                |run: &Execution| !matches!(run.ending, Ending::Exited(0) | Ending::OutOfTime);
            let _ = tell_crashed.send(played.as_ref().is_ok_and(has_crashed));
            let Ok((judged, was_unprompted)) = receive_within(&verdict, PATIENCE) else {
                jury.stop();
                bail!(
                    "the interactor {interactor} hangs: it was still running {PATIENCE:?} after \
                     the solution ended"
                );
            };
            let mut played = played.with_context(|| format!("cannot run {solution}"))?;
            let mut judged = judged
                .with_context(|| format!("the interactor failed: cannot run {interactor}"))?;
            [played.stderr, judged.stderr] =
                stderrs.map(|reader| reader.join().unwrap_or_default());
            Ok(Talk { played, judged, was_unprompted })
        })
    }

    /// The last lines, each marked with its speaker.
    pub fn transcript(&self) -> String {
        String::from_utf8_lossy(&locked(&self.transcript).0).into_owned()
    }

    pub fn was_flooded(&self) -> bool {
        self.flooded.load(SeqCst)
    }

    /// Copies one program's output to the other. It keeps reading after the listener has exited, so
    /// that the speaker is not killed for writing to a closed pipe.
    fn carry(&self, speaker: Side, mut from: PipeReader, mut to: &PipeWriter) {
        let (mut chunk, mut total) = ([0; 1 << 14], 0);
        while let Ok(count @ 1..) = from.read(&mut chunk) {
            self.record(speaker, &chunk[..count]);
            let _ = to.write_all(&chunk[..count]);
            total += count;
            if speaker == Side::Solution && total > OUTPUT_LIMIT {
                self.flooded.store(true, SeqCst);
                break;
            }
        }
    }

    fn record(&self, speaker: Side, bytes: &[u8]) {
        let (text, unfinished) = &mut *locked(&self.transcript);
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if *unfinished != Some(speaker) {
                text.extend(unfinished.map(|_| b'\n'));
                text.extend(if speaker == Side::Solution {
                    b"solution:   "
                } else {
                    b"interactor: "
                });
            }
            text.extend_from_slice(line);
            *unfinished = (!line.ends_with(b"\n")).then_some(speaker);
        }
        keep_ends(text);
    }
}

/// Waits until the interactor has read all that a crashed solution printed, and then for [`GRACE`].
/// The first wait is for an interactor that is slow to start. Returns early if the interactor ends.
fn await_rejection(to_interactor: &PipeWriter, ended: &Receiver<()>) {
    let mut stopwatch = Stopwatch::start();
    let is_running_after = |pause| receive_within(ended, pause) == Err(RecvTimeoutError::Timeout);
    while has_unread(to_interactor)
        && stopwatch.elapsed() < PATIENCE / 2
        && is_running_after(GRACE / 100)
    {}
    is_running_after(GRACE);
}

fn has_unread(_pipe: &PipeWriter) -> bool {
    #[cfg(unix)]
    return rustix::io::ioctl_fionread(_pipe).is_ok_and(|bytes| bytes > 0);
    #[cfg(not(unix))]
    return false;
}
