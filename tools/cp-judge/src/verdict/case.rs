//! A case, as a program is judged on it.

use anyhow::Result;
use cp_workspace::{Case, Fingerprint};

#[derive(Clone)]
pub struct TestCase {
    pub name: String,
    pub input: Vec<u8>,
    /// An interactive task needs no answer, and a checker may not need one.
    pub answer: Option<Vec<u8>>,
    pub provenance: Provenance,
    /// Equal for cases with the same input and answer. A package may repeat a case in several groups.
    pub(crate) fingerprint: Fingerprint,
    /// Where it is stored, unless it was generated.
    pub(crate) files: Option<Case>,
}

/// Where a case comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Provenance {
    /// It has a sample's input, so pupils have seen it.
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

    /// Whether it comes with the task, so that its answer follows the task's reading of the statement.
    pub fn is_built_in(&self) -> bool {
        matches!(self.provenance, Provenance::Stored | Provenance::Generated)
    }
}
