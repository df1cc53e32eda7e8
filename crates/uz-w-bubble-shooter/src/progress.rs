//! Says on stderr how a long search is going.

use crate::board::Layout;
use crate::queue::Queue;
use crate::search::{self, Shot};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// A search that ends sooner than this says nothing.
const SILENCE: Duration = Duration::from_secs(1);

/// Searches while a second thread watches the clock, so that the search itself need not.
pub fn quickest_win(layout: &Layout, queue: &Queue) -> Option<Vec<Shot>> {
    let (sender, wins) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| report(wins));
        let on_win = move |shots| sender.send(shots).expect("the reporter outlives the search");
        search::quickest_win(layout, queue, &on_win)
    })
}

/// `wins` gives the length of each better win, and ends when the search does.
fn report(wins: Receiver<usize>) {
    let (start, mut best) = (Instant::now(), None);
    loop {
        match wins.recv_timeout(SILENCE.saturating_sub(start.elapsed())) {
            Ok(shots) => best = Some(shots),
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
    if best.is_none() {
        cp_io::note("still searching: no win found yet");
    }
    for shots in best.into_iter().chain(wins) {
        cp_io::note(format!("still searching: the best win so far takes {shots} shots"));
    }
}
