//! What is done with a failure that a search has found: it is repeated, and shrunk in time.

use super::search::{Found, SHRINK_TIME, Search, Shrinking};
use anyhow::{Context, Result};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Why shrinking ended.
pub enum Outcome {
    /// The failure passed when it was run again.
    Flaky,
    /// Only other generated inputs were tried.
    NoValidator,
    Finished,
    Interrupted,
    OutOfTime,
}

/// What the thread that shrinks has to say.
enum News {
    Smaller(Box<Found>),
    Done(Result<Outcome>),
}

/// Returns the best failure, even if a helper then fails. `go_on` is often shown the best so far.
pub fn shrink(
    search: &Arc<Search>,
    first: &Arc<Found>,
    go_on: &dyn Fn(&Found) -> bool,
) -> (Arc<Found>, Result<Outcome>) {
    let (news, start, mut best) =
        (spawn(search.clone(), first.clone()), Instant::now(), first.clone());
    let outcome = loop {
        match news.recv_timeout(Duration::from_millis(50)) {
            Ok(News::Smaller(found)) => best = Arc::from(found),
            Ok(News::Done(outcome)) => break outcome.context("while shrinking"),
            _ if !go_on(&best) => break Ok(Outcome::Interrupted),
            Err(RecvTimeoutError::Timeout) if start.elapsed() < SHRINK_TIME => {}
            _ => break Ok(Outcome::OutOfTime),
        }
    };
    (best, outcome)
}

/// On a thread of its own, so that a slow run cannot hold up the deadline or Ctrl-C.
fn spawn(search: Arc<Search>, first: Arc<Found>) -> Receiver<News> {
    let (sender, news) = mpsc::channel();
    let start = Instant::now();
    thread::spawn(move || {
        let mut keep = |found| drop(sender.send(News::Smaller(Box::new(found))));
        let mut work = || {
            if !search.repeats(&first)? {
                return Ok(Outcome::Flaky);
            }
            Ok(match search.shrink(&first, &|| start.elapsed() < SHRINK_TIME, &mut keep)? {
                Shrinking::NoValidator => Outcome::NoValidator,
                Shrinking::Finished => Outcome::Finished,
                Shrinking::RanOutOfEffort => Outcome::OutOfTime,
            })
        };
        sender.send(News::Done(work()))
    });
    news
}
