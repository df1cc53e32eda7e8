//! What `cargo cp stress` does with a failure: shows it, repeats it, and shrinks it in time.

use crate::interrupt;
use crate::show::{self, say};
use anyhow::Result;
use cp_judge::Verdict;
use cp_judge::search::{Found, SHRINK_TIME, Search, Shrinking};
use cp_workspace::describe;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const FLAKY: &str = "flaky: it passed when run again";
const SHARED_FILE_HINT: &str = "if the programs share a file, pass --jobs 1";

pub struct Report<'a> {
    pub name: &'a str,
    pub debug: bool,
}

/// What the thread that shrinks has to say.
enum News {
    Smaller(Box<Found>),
    Flaky,
    Done(Result<Shrinking>),
}

impl Report<'_> {
    /// Returns the best failure found.
    pub fn follow_up(&self, search: Arc<Search>, first: Found, jobs: usize) -> Result<Arc<Found>> {
        let first = Arc::new(first);
        let from = first.input.len();
        self.show(
            &search,
            &first,
            &format!("on {}, of {}", first.origin, show::count(from, "byte")),
        );
        let (news, start) = (spawn_shrinker(search.clone(), first.clone()), Instant::now());
        let (progress, mut best) = (show::Progress::start("shrinking"), first.clone());
        let state = |best: &Found| {
            let (now, most) = (show::count(best.input.len(), "byte"), SHRINK_TIME.as_secs());
            format!("shrinking for up to {most} s, or until Ctrl-C: now {now}")
        };
        progress.announce(state(&best));
        let ending = loop {
            progress.announce_at_times(|| state(&best));
            match news.recv_timeout(Duration::from_millis(50)) {
                Ok(News::Smaller(found)) => best = Arc::from(found),
                Ok(News::Flaky) if jobs > 1 => break format!("{FLAKY}; {SHARED_FILE_HINT}"),
                Ok(News::Flaky) => break FLAKY.into(),
                Ok(News::Done(Ok(Shrinking::NoValidator))) => {
                    break "with --validator, it could be shrunk".into();
                }
                Ok(News::Done(Ok(Shrinking::Finished))) => {
                    break "no further shrinking step helps".into();
                }
                Ok(News::Done(Err(error))) => return Err(error.context("while shrinking")),
                _ if interrupt::was_caught() => break "shrinking was interrupted".into(),
                Err(mpsc::RecvTimeoutError::Timeout) if start.elapsed() < SHRINK_TIME => {}
                _ => break format!("shrinking stopped after {SHRINK_TIME:?}; it might go further"),
            }
        };
        drop((progress, news));
        if !Arc::ptr_eq(&best, &first) {
            let to = show::count(best.input.len(), "byte");
            let size = if best.input.len() < from {
                format!("down from {from} to {to}")
            } else {
                format!("simpler, but still of {to}")
            };
            self.show(&search, &best, &format!("on {}, {size}", best.origin));
        }
        let hint =
            show::hint(&search.judge, &best.judgement, best.expected.as_deref(), !self.debug);
        say!("{hint}  {ending}");
        if best.judgement.verdict == Verdict::MemoryLimit && search.rules.interactor.is_none() {
            show::runtime_hint(&search.judge, best.judgement.verdict);
        }
        Ok(best)
    }

    fn show(&self, search: &Search, found: &Found, place: &str) {
        let judgement = &found.judgement;
        let mut text = describe::input(&found.input);
        let output = &judgement.execution.stdout;
        if let (None, None) = (&found.expected, &judgement.transcript) {
            text += &describe::output("actual", output);
        } else if let (Some(expected), None) = (&found.expected, &judgement.transcript) {
            text += &describe::outputs(expected, output, judgement.difference.as_ref());
            // Two short, plain answers need no pointer to where they differ.
            let is_plain = |text: &[u8]| {
                text.len() < 60 && text.trim_ascii_end().iter().all(|b| (b' '..=b'~').contains(b))
            };
            if !is_plain(expected) || !is_plain(output) {
                text.extend(judgement.difference.as_ref().map(describe::difference));
            }
        }
        text += &show::cause(&search.judge, judgement, self.debug);
        say!("{}  {}  {place}\n{}", self.name, show::verdict(judgement.verdict), text.trim_end());
    }
}

/// On a thread of its own, so that a slow run cannot hold up the deadline or Ctrl-C.
fn spawn_shrinker(search: Arc<Search>, first: Arc<Found>) -> mpsc::Receiver<News> {
    let (sender, news) = mpsc::channel();
    let start = Instant::now();
    thread::spawn(move || {
        let mut keep = |found| drop(sender.send(News::Smaller(Box::new(found))));
        let last = match search.repeats(&first) {
            Ok(true) => {
                News::Done(search.shrink(&first, &|| start.elapsed() < SHRINK_TIME, &mut keep))
            }
            Ok(false) => News::Flaky,
            Err(error) => News::Done(Err(error)),
        };
        sender.send(last)
    });
    news
}
