//! Runs a solution against an interactor. The judge carries their words, and so can quote them.

use crate::checker::{self, Opinion};
use crate::run::{Role, keep_tail, read_tail};
use crate::{Ending, Execution, Limits, OUTPUT_LIMIT, Program};
use anyhow::{Context, Result, bail};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

/// How long the interactor may go on after the solution has ended.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Dialogue {
    pub execution: Execution,
    /// `None` if the solution failed by itself.
    pub opinion: Option<Opinion>,
    /// Its last lines, each marked with its speaker.
    pub transcript: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Solution,
    Interactor,
}

#[derive(Default)]
struct Relay {
    /// The end of the conversation, and who has an unfinished line in it.
    transcript: Mutex<(Vec<u8>, Option<Side>)>,
    first_to_leave: OnceLock<Side>,
    flooded: AtomicBool,
}

pub fn run(
    solution: &Program,
    limits: Limits,
    interactor: &Program,
    files: &[PathBuf],
) -> Result<Dialogue> {
    // It must outlast the solution, which it may spend all its time waiting for.
    let its_limits = Limits { time: Limits::HELPER.time + 10 * limits.wait(), ..Limits::HELPER };
    let ((solution_in, to_solution), (interactor_in, to_interactor)) = (io::pipe()?, io::pipe()?);
    let (jury, jury_out, jury_err) =
        interactor.with_args(files).start(Role::Trusted, interactor_in.into(), its_limits)?;
    let (player, player_out, player_err) =
        solution.start(Role::Judged, solution_in.into(), limits)?;
    let (relay, jury, player) = (&Relay::default(), &*jury, &*player);

    let (played, judged, hung) = thread::scope(|scope| {
        scope.spawn(move || relay.carry(Side::Interactor, jury_out, to_solution));
        scope.spawn(move || relay.carry(Side::Solution, player_out, to_interactor));
        let stderrs = [player_err, jury_err].map(|stderr| scope.spawn(|| read_tail(stderr)));
        let (sender, verdict) = mpsc::channel();
        scope.spawn(move || {
            let judged = jury.wait();
            if !judged.as_ref().is_ok_and(|judged| judged.ending == Ending::Exited(0)) {
                // Its stream may not have been seen to close yet.
                let _ = relay.first_to_leave.set(Side::Interactor);
                if relay.first_to_leave.get() == Some(&Side::Interactor) {
                    player.stop();
                }
            }
            sender.send(judged)
        });
        let played = player.wait();
        let judged = verdict.recv_timeout(PATIENCE);
        let hung = judged.is_err();
        if hung {
            jury.stop();
        }
        let judged = judged
            .or_else(|_| verdict.recv())
            .context("lost the interactor")
            .and_then(|judged| judged);
        let [player_err, jury_err] = stderrs.map(|reader| reader.join().unwrap_or_default());
        let with = |stderr| move |execution| Execution { stderr, ..execution };
        (played.map(with(player_err)), judged.map(with(jury_err)), hung)
    });

    let mut execution =
        solution.settle(played.with_context(|| format!("cannot run {solution}"))?, limits)?;
    if relay.flooded.load(SeqCst) {
        execution.ending = Ending::TooMuchOutput;
    }
    let judged = judged.with_context(|| format!("cannot run {interactor}"));
    let judged = judged
        .and_then(|judged| interactor.settle(judged, its_limits))
        .context("the interactor failed")?;
    if hung {
        bail!(
            "the interactor {interactor} hangs: it was still running {PATIENCE:?} after the solution ended"
        );
    }
    // What an interactor says about a solution that has already died is only an echo of that.
    let died_first = execution.ending != Ending::Exited(0)
        && relay.first_to_leave.get() == Some(&Side::Solution);
    let opinion = (!died_first || judged.ending == Ending::Exited(3))
        .then(|| checker::opinion(interactor, &judged));
    let transcript =
        relay.transcript.lock().map(|log| String::from_utf8_lossy(&log.0).into_owned());
    Ok(Dialogue {
        execution,
        opinion: opinion.transpose().context("the interactor failed")?,
        transcript: transcript.unwrap_or_default(),
    })
}

impl Relay {
    /// Goes on reading after the listener has left, so that the speaker never meets a closed pipe.
    fn carry(&self, speaker: Side, mut from: PipeReader, mut to: PipeWriter) {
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
        let _ = self.first_to_leave.set(speaker);
    }

    fn record(&self, speaker: Side, bytes: &[u8]) {
        let Ok(mut log) = self.transcript.lock() else { return };
        let (text, unfinished) = &mut *log;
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
        keep_tail(text);
    }
}
