//! What the user should hear of once, though the judge may meet it on every run.

use crate::parallel::locked;
use std::sync::{Mutex, OnceLock};

static LISTENER: OnceLock<fn(&Notice)> = OnceLock::new();
static GIVEN: Mutex<Vec<Notice>> = Mutex::new(Vec::new());

#[derive(PartialEq)]
pub enum Notice {
    Note(String),
    Warning(String),
}

/// Without a listener, notices go unheard.
pub fn on_notice(listener: fn(&Notice)) {
    let _ = LISTENER.set(listener);
}

pub(crate) fn note(text: impl Into<String>) {
    give(Notice::Note(text.into()));
}

pub(crate) fn warn(text: impl Into<String>) {
    give(Notice::Warning(text.into()));
}

fn give(notice: Notice) {
    let mut given = locked(&GIVEN);
    if let Some(listener) = LISTENER.get().filter(|_| !given.contains(&notice)) {
        listener(&notice);
        given.push(notice);
    }
}
