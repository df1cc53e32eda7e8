//! What the user should hear of once, though the judge may meet it on every run.

use crate::process::parallel::locked;
use std::collections::HashSet;
use std::sync::{Arc, Mutex};

/// Its copies share what has been said.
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
