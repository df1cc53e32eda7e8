//! Follows up a failure that a search has found: runs it again, and shrinks it within a time limit.

use super::search::{Found, InputKind, Search};
use super::shrink::{self, Trial, size};
use crate::process::stopwatch::Stopwatch;
use crate::verdict::case::TestCase;
use crate::verdict::judge::Verdict;
use anyhow::{Context, Result};
use cp_workspace::{Fingerprint, Limits};
use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// How long shrinking may take in all.
pub const SHRINK_TIME: Duration = Duration::from_secs(20);
/// How long shrinking may go on without finding a smaller input.
const PATIENCE: Duration = Duration::from_secs(5);

/// Shrinking first tries more seeds, as one may give a smaller failure. That step ends after this
/// many seeds in a row that give none, or after [`TIME_FOR_SEEDS`].
const FRUITLESS_SEEDS: u64 = 40;
const TIME_FOR_SEEDS: Duration = Duration::from_secs(3);

/// Why shrinking ended.
pub enum Stop {
    /// The failure passed when it was run again.
    Flaky,
    /// Only other generated inputs were tried.
    NoValidator,
    Finished,
    Interrupted,
    StoppedGaining,
    OutOfTime,
}

/// What the thread that shrinks has to say.
enum News {
    Repeated,
    Smaller(Box<Found>),
    Done(Result<Stop>),
}

/// Returns the smallest failure, even if an error ends the shrinking. `go_on` is called often, with
/// the smallest failure so far, and can return false to stop.
pub fn shrink(
    search: &Arc<Search>,
    first: &Arc<Found>,
    go_on: &dyn Fn(&Found) -> bool,
) -> (Arc<Found>, Result<Stop>) {
    // The thread ends when this is dropped.
    let wanted = Arc::new(());
    let news = spawn(search.clone(), first.clone(), Arc::downgrade(&wanted));
    let (mut stopwatch, mut best) = (Stopwatch::start(), first.clone());
    // When the input last became smaller, and its length then.
    let mut last_gain = None;
    let outcome = loop {
        let (latest, now) = (news.recv_timeout(Duration::from_millis(50)), stopwatch.elapsed());
        match latest {
            Ok(News::Repeated) => last_gain = Some((now, best.case.input.len())),
            Ok(News::Smaller(found)) => {
                // With TLE each step is slow, and small steps only bring the time closer to the
                // limit. So a step counts only if it removes a quarter of the input.
                let length = found.case.input.len();
                let is_slow = found.judgement.verdict == Verdict::TimeLimit;
                if !is_slow || last_gain.is_none_or(|(_, before)| 4 * length <= 3 * before) {
                    last_gain = Some((now, length));
                }
                best = Arc::from(found);
            }
            Ok(News::Done(outcome)) => break outcome.context("while shrinking"),
            _ if !go_on(&best) => break Ok(Stop::Interrupted),
            _ if last_gain.is_some_and(|(time, _)| now - time > PATIENCE) => {
                break Ok(Stop::StoppedGaining);
            }
            Err(RecvTimeoutError::Timeout) if now < SHRINK_TIME => {}
            _ => break Ok(Stop::OutOfTime),
        }
    };
    (best, outcome)
}

/// On a thread of its own, so that a slow run cannot hold up the deadline or Ctrl-C.
fn spawn(search: Arc<Search>, first: Arc<Found>, wanted: Weak<()>) -> Receiver<News> {
    let (sender, news) = mpsc::channel();
    thread::spawn(move || {
        let mut keep = |found| drop(sender.send(News::Smaller(Box::new(found))));
        let mut work = || {
            if !repeats(&search, &first)? {
                return Ok(Stop::Flaky);
            }
            let _ = sender.send(News::Repeated);
            look_for_smaller(&search, &first, &|| wanted.strong_count() > 0, &mut keep)
        };
        sender.send(News::Done(work()))
    });
    news
}

/// Whether the input fails again, with nothing else running and a fresh answer.
fn repeats(search: &Search, found: &Found) -> Result<bool> {
    // A time-out is slow to repeat, and the others are cheap enough to try more than once.
    let tries = if found.judgement.verdict == Verdict::TimeLimit { 1 } else { 4 };
    for _ in 0..tries {
        if search.try_given(found.case.input.clone(), found.kind)?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Hands `keep` ever smaller failures, for as long as `go_on` allows.
fn look_for_smaller(
    search: &Search,
    found: &Found,
    go_on: &dyn Fn() -> bool,
    keep: &mut dyn FnMut(Found),
) -> Result<Stop> {
    let mut tried = HashMap::new();
    let mut trial_of = |input: &[u8], kind: InputKind| -> Result<Trial> {
        let fingerprint = Fingerprint::of_bytes(input);
        if let Some(&earlier) = tried.get(&fingerprint) {
            return Ok(earlier);
        }
        let trial = try_candidate(search, input, kind, keep)?;
        tried.insert(fingerprint, trial);
        Ok(trial)
    };

    let mut best = found.case.input.clone();
    if let InputKind::Seed(seed) = found.kind {
        let (mut last_gain, start) = (seed.wrapping_sub(search.first_seed), Instant::now());
        for run in last_gain + 1..search.runs {
            if run > last_gain + FRUITLESS_SEEDS || start.elapsed() > TIME_FOR_SEEDS || !go_on() {
                break;
            }
            let (input, kind) = search.generate(run)?;
            // An empty input is more likely a bug in the generator than a valid input.
            if !input.trim_ascii().is_empty()
                && size(&input) < size(&best)
                && trial_of(&input, kind)? == Trial::Fails
            {
                (best, last_gain) = (input, run);
            }
        }
    }
    if search.helpers.validator.is_none() {
        return Ok(Stop::NoValidator);
    }
    let mut error = None;
    let has_finished = shrink::shrink(&String::from_utf8_lossy(&best), &mut |candidate| {
        if !go_on() {
            return None;
        }
        trial_of(candidate.as_bytes(), InputKind::Shrunk).map_err(|it| error = Some(it)).ok()
    });
    match error {
        Some(error) => Err(error),
        None if has_finished => Ok(Stop::Finished),
        None => Ok(Stop::OutOfTime),
    }
}

/// Passes a failure to `keep`. The program must fail twice, except with TLE, which is slow.
fn try_candidate(
    search: &Search,
    input: &[u8],
    kind: InputKind,
    keep: &mut dyn FnMut(Found),
) -> Result<Trial> {
    if search.helpers.objection(input, Limits::HELPER)?.is_some() {
        return Ok(Trial::Invalid);
    }
    let Ok(answer) = search.helpers.answer(input, Limits::HELPER) else {
        return Ok(Trial::Invalid);
    };
    let (judge, case) =
        (search.judge.lenient(), TestCase::new(&kind.to_string(), input.to_vec(), answer));
    let judgement = judge.judge(&case)?;
    if judgement.is_accepted()
        || judgement.verdict != Verdict::TimeLimit && judge.judge(&case)?.is_accepted()
    {
        return Ok(Trial::Passes);
    }
    keep(Found { case, judgement, kind });
    Ok(Trial::Fails)
}
