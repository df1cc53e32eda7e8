//! Carries the words of a solution and an interactor to each other, and so can quote them.

use crate::process::execution::{Ending, Execution, OUTPUT_LIMIT};
use crate::process::launch::Role;
use crate::process::parallel::locked;
use crate::process::spawn_lock;
use crate::process::stopwatch::{Stopwatch, receive_within};
use crate::process::streams::{keep_ends, read_ends};
use crate::program::runnable::Program;
use anyhow::{Context, Result, bail};
use cp_workspace::Limits;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// How long the interactor may go on after the solution has ended.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long it is given to reject the last words of a solution that has died.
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
    /// Whether the interactor has been shown the end of the solution's output.
    hung_up: AtomicBool,
    flooded: AtomicBool,
}

/// How the two sides ended.
pub struct Talk {
    pub played: Execution,
    pub judged: Execution,
    /// Whether the interactor ended before it could tell that the solution had.
    pub was_unprompted: bool,
}

impl Relay {
    /// An interactor that ends in anything but one of `successes` stops the solution.
    pub fn talk(
        &self,
        (solution, limits): (&Program, Limits),
        (interactor, its_limits): (&Program, Limits),
        successes: &[Ending],
    ) -> Result<Talk> {
        let ((solution_in, to_solution), (interactor_in, to_interactor)) =
            (spawn_lock::pipe()?, spawn_lock::pipe()?);
        // The input is the interactor's secret, so a fresh folder stays empty.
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

    /// Goes on reading after the listener has left, so that the speaker never meets a closed pipe.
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

/// Keeps the interactor's input open until it has read all that a dead solution said, which it may
/// be slow to start on, and then a little longer.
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
