//! Measures time, but not the time for which the judge itself is suspended, as by Ctrl-Z.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// A longer gap between two readings means that the judge was not running.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// It must be read often, because the gap between two readings counts for [`LONGEST_GAP`] at most.
pub struct Stopwatch {
    last_reading: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last_reading: Instant::now(), elapsed: Duration::ZERO }
    }

    pub fn elapsed(&mut self) -> Duration {
        let now = Instant::now();
        self.elapsed += (now - self.last_reading).min(LONGEST_GAP);
        self.last_reading = now;
        self.elapsed
    }
}

/// Like [`Receiver::recv_timeout`], but the `timeout` is measured by a [`Stopwatch`].
pub fn receive_within<T>(receiver: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    let mut stopwatch = Stopwatch::start();
    loop {
        let left = timeout.saturating_sub(stopwatch.elapsed());
        match receiver.recv_timeout(left.min(LONGEST_GAP / 2)) {
            Err(RecvTimeoutError::Timeout) if !left.is_zero() => {}
            outcome => return outcome,
        }
    }
}
