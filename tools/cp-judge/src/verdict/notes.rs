//! Notes for the user. Each is shown once, though its cause may come up on every run.

use crate::process::parallel::locked;
use std::collections::HashSet;
use std::sync::{Arc, Mutex};

/// Clones share one record of the notes that have been shown.
#[derive(Clone)]
pub struct Notes {
    listener: fn(&str),
    given: Arc<Mutex<HashSet<String>>>,
}

impl Notes {
    pub fn to(listener: fn(&str)) -> Self {
        Self { listener, given: Arc::default() }
    }

    pub(crate) fn give(&self, note: &str) {
        if locked(&self.given).insert(note.into()) {
            (self.listener)(note);
        }
    }
}
