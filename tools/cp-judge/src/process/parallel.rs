//! Spreads work over threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Parsing a large crate to bundle it recurses deeper than a thread's usual 2 MB allows.
const STACK_BYTES: usize = 64 << 20;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Takes the lock, even if another thread panicked while holding it.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work` on each item, `jobs` at a time. The results are in the items' order.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_one = || {
        let index = next.fetch_add(1, Relaxed);
        Some((index, work(items.get(index)?)))
    };
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    thread::scope(|scope| {
        let spawn = |_| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let work = || std::iter::from_fn(take_one).collect::<Vec<_>>();
            worker.spawn_scoped(scope, work).expect("cannot start a thread")
        };
        for worker in (0..jobs.min(items.len())).map(spawn).collect::<Vec<_>>() {
            for (index, result) in worker.join().expect("a worker panicked") {
                results[index] = Some(result);
            }
        }
    });
    results.into_iter().flatten().collect()
}
