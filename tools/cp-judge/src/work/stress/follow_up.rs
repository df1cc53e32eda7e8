//! What is done with a failure that a search has found: it is repeated, and shrunk in time.

use super::search::{Found, Search, Shrinking};
use crate::verdict::judge::Verdict;
use anyhow::{Context, Result};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// How long shrinking may take in all.
pub const SHRINK_TIME: Duration = Duration::from_secs(20);
/// How long it may go without a gain.
const PATIENCE: Duration = Duration::from_secs(5);

/// Why shrinking ended.
pub enum Outcome {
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
    Done(Result<Outcome>),
}

/// Returns the best failure, even if a helper then fails. `go_on` is often shown the best so far.
pub fn shrink(
    search: &Arc<Search>,
    first: &Arc<Found>,
    go_on: &dyn Fn(&Found) -> bool,
) -> (Arc<Found>, Result<Outcome>) {
    // The thread ends when this is dropped.
    let wanted = Arc::new(());
    let news = spawn(search.clone(), first.clone(), Arc::downgrade(&wanted));
    let (start, mut best) = (Instant::now(), first.clone());
    // When it last gained, and the input's length then.
    let mut last_gain = None;
    let outcome = loop {
        match news.recv_timeout(Duration::from_millis(50)) {
            Ok(News::Repeated) => last_gain = Some((Instant::now(), best.case.input.len())),
            Ok(News::Smaller(found)) => {
                // Each step of a time-out is slow, and soon only nears the limit.
                let length = found.case.input.len();
                let is_slow = found.judgement.verdict == Verdict::TimeLimit;
                if !is_slow || last_gain.is_none_or(|(_, before)| 4 * length <= 3 * before) {
                    last_gain = Some((Instant::now(), length));
                }
                best = Arc::from(found);
            }
            Ok(News::Done(outcome)) => break outcome.context("while shrinking"),
            _ if !go_on(&best) => break Ok(Outcome::Interrupted),
            _ if last_gain.is_some_and(|(time, _)| time.elapsed() > PATIENCE) => {
                break Ok(Outcome::StoppedGaining);
            }
            Err(RecvTimeoutError::Timeout) if start.elapsed() < SHRINK_TIME => {}
            _ => break Ok(Outcome::OutOfTime),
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
            if !search.repeats(&first)? {
                return Ok(Outcome::Flaky);
            }
            let _ = sender.send(News::Repeated);
            Ok(match search.shrink(&first, &|| wanted.strong_count() > 0, &mut keep)? {
                Shrinking::NoValidator => Outcome::NoValidator,
                Shrinking::Finished => Outcome::Finished,
                Shrinking::RanOutOfEffort => Outcome::OutOfTime,
            })
        };
        sender.send(News::Done(work()))
    });
    news
}
