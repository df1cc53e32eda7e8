//! A case, as a program is judged on it.

use anyhow::Result;
use cp_workspace::Case;

#[derive(Clone)]
pub struct TestCase {
    pub name: String,
    pub input: Vec<u8>,
    /// A dialogue needs none, and a checker can do without.
    pub answer: Option<Vec<u8>>,
    /// Where it is stored, unless it was generated.
    pub(crate) files: Option<Case>,
}

impl TestCase {
    pub fn new(name: &str, input: Vec<u8>, answer: Option<Vec<u8>>) -> Self {
        Self { name: name.into(), input, answer, files: None }
    }

    /// Fails if it has no answer, unless `is_dialogue`.
    pub fn read(case: &Case, is_dialogue: bool) -> Result<Self> {
        let answer = (!is_dialogue || case.answer_path.is_some()).then(|| case.expected());
        Ok(Self {
            files: Some(case.clone()),
            ..Self::new(&case.name, case.input()?, answer.transpose()?)
        })
    }
}
