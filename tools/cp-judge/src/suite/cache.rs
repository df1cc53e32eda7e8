//! The one cache of verdicts: a file for each key.
//!
//! A key stands for everything that the verdict could have depended on, so an entry is never
//! stale. One that is lost, damaged or cannot be written costs only time.

use cp_workspace::Fingerprint;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs;
use std::path::PathBuf;

pub struct Cache {
    pub dir: PathBuf,
}

impl Cache {
    pub fn get<T: DeserializeOwned>(&self, key: Fingerprint) -> Option<T> {
        let entry = fs::read_to_string(self.dir.join(key.to_string())).ok()?;
        let (stored_checksum, json) = entry.split_once('\n')?;
        if stored_checksum != checksum(key, json) {
            return None;
        }
        serde_json::from_str(json).ok()
    }

    pub fn put(&self, key: Fingerprint, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_string(value) {
            let _ = fs::create_dir_all(&self.dir);
            let _ = fs::write(self.dir.join(key.to_string()), checksum(key, &json) + "\n" + &json);
        }
    }
}

fn checksum(key: Fingerprint, json: &str) -> String {
    Fingerprint::of((key, json)).to_string()
}
