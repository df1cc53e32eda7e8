//! Handles Ctrl-C, `kill` and a closed terminal. On each, `cargo cp` finishes any write in progress,
//! kills the compilers that it started, removes its temporary files, and then exits.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use std::{fs, thread};
use tempfile::TempDir;

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
static WAS_CAUGHT: AtomicBool = AtomicBool::new(false);
/// Whether all temporary files are in a folder that this process made. The thread that handles a
/// signal holds this lock until the process ends.
static OWNS_TEMP_DIR: Mutex<bool> = Mutex::new(false);

/// Returns the folder that all temporary files go into from now on.
pub fn watch() -> Option<TempDir> {
    let dir = TempDir::with_prefix("cargo-cp-").ok();
    let owns_it =
        dir.as_ref().is_some_and(|dir| tempfile::env::override_temp_dir(dir.path()).is_ok());
    let _ = OWNS_TEMP_DIR.lock().map(|mut owns| *owns = owns_it);
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_usize(signal, SIGNAL.clone(), signal as usize);
    }
    #[cfg(unix)]
    if !is_under_nohup() {
        let signal = signal_hook::consts::SIGHUP;
        let _ = flag::register_usize(signal, SIGNAL.clone(), signal as usize);
    }
    // A write past a limit on file size then fails, as on a full disk, and sends no fatal signal.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    thread::spawn(|| {
        loop {
            thread::sleep(Duration::from_millis(50));
            obey();
        }
    });
    dir
}

/// Under `nohup`, SIGHUP is ignored, and must stay ignored. It is the lowest bit of Linux's mask of
/// ignored signals.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:\t"));
    mask.and_then(|mask| u64::from_str_radix(mask, 16).ok()).is_some_and(|mask| mask & 1 == 1)
}

/// Does not return if a signal has come to end the program.
pub fn obey() {
    let owns_temp_dir = OWNS_TEMP_DIR.lock();
    match SIGNAL.swap(0, SeqCst) as i32 {
        0 => {}
        SIGINT if IS_CAUGHT.load(SeqCst) => WAS_CAUGHT.store(true, SeqCst),
        signal => {
            let _no_more_writes = cp_workspace::write::pause();
            cp_judge::process::stop_descendants();
            if owns_temp_dir.as_ref().is_ok_and(|owns| **owns) {
                // Other threads may still be adding to it.
                let _ = (0..20).any(|_| fs::remove_dir_all(tempfile::env::temp_dir()).is_ok());
            }
            let _ = low_level::emulate_default_handler(signal);
        }
    }
}

/// During `work`, Ctrl-C only makes [`was_caught`] true.
pub fn catching<T>(work: impl FnOnce() -> T) -> T {
    IS_CAUGHT.store(true, SeqCst);
    let result = work();
    IS_CAUGHT.store(false, SeqCst);
    result
}

pub fn was_caught() -> bool {
    WAS_CAUGHT.load(SeqCst)
}
