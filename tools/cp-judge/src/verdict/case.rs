//! A case, as a program is judged on it.

use anyhow::Result;
use cp_workspace::{Case, Fingerprint};

#[derive(Clone)]
pub struct TestCase {
    pub name: String,
    pub input: Vec<u8>,
    /// A dialogue needs none, and a checker can do without.
    pub answer: Option<Vec<u8>>,
    pub provenance: Provenance,
    /// The same for cases that are the same. A package may link one into several groups.
    pub(crate) fingerprint: Fingerprint,
    /// Where it is stored, unless it was generated.
    pub(crate) files: Option<Case>,
}

/// Where a case comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Provenance {
    /// Pupils have seen it.
    Sample,
    /// From `tests/cases/`.
    Stored,
    Generated,
    /// From the user's own folder.
    Given,
}

impl TestCase {
    pub fn new(name: &str, input: Vec<u8>, answer: Option<Vec<u8>>) -> Self {
        let parts = (Fingerprint::of_bytes(&input), answer.as_deref().map(Fingerprint::of_bytes));
        let (fingerprint, provenance) = (Fingerprint::of(parts), Provenance::Generated);
        Self { name: name.into(), input, answer, provenance, fingerprint, files: None }
    }

    /// Fails if it has no answer, unless `is_dialogue`.
    pub(crate) fn read(case: &Case, provenance: Provenance, is_dialogue: bool) -> Result<Self> {
        let has_answer = !is_dialogue || case.answer_path.is_some();
        let answer = if has_answer { Some(case.expected()?) } else { None };
        let read = Self::new(&case.name, case.input()?, answer);
        Ok(Self { provenance, files: Some(case.clone()), ..read })
    }

    pub fn is_sample(&self) -> bool {
        self.provenance == Provenance::Sample
    }

    /// Whether its answer rests on our reading of the statement.
    pub fn is_ours(&self) -> bool {
        matches!(self.provenance, Provenance::Stored | Provenance::Generated)
    }
}
