//! Chooses the programs that make a task's inputs and answers.
//!
//! Each comes from the command line, or else the task's table, or else `tests/references/`.

use crate::references::{Reference, References};
use crate::{Program, Sources, Task};
use anyhow::Result;

pub struct Helpers {
    pub generator: Option<Program>,
    pub reference: Option<Program>,
    pub validator: Option<Program>,
    /// Whether the generator and the validator are from one reference, whose tests show that they
    /// agree.
    pub trusts_generator: bool,
    pub corners: Vec<String>,
    pub largest: Vec<String>,
}

impl Helpers {
    /// `given` is the generator, the reference and the validator from the command line.
    pub fn of(
        task: &Task,
        sources: &Sources,
        references: &References,
        [generator, reference, validator]: [Option<&str>; 3],
    ) -> Result<Self> {
        let table = &task.table;
        let generator = sources.helper(task, "generator", generator, table.generator.as_deref())?;
        let reference = sources.helper(task, "reference", reference, table.reference.as_deref())?;
        let validator = sources.helper(task, "validator", validator, table.validator.as_deref())?;
        let is_complete = generator.is_some() && (reference.is_some() || task.interactive);
        let stored = if is_complete { None } else { references.of(task)? };
        let stored = stored.as_ref();

        // Whoever brings a generator chooses the inputs, and a brute force cannot answer the
        // largest.
        let inputs = |kind, is_wanted: bool| {
            stored.filter(|_| is_wanted).map_or(Ok(Vec::new()), |stored| stored.inputs(kind))
        };
        let program = |action| stored.map(|stored: &Reference| stored.program(action));
        Ok(Self {
            trusts_generator: generator.is_none() && validator.is_none(),
            corners: inputs("corners", generator.is_none())?,
            largest: inputs("largest", generator.is_none() && reference.is_none())?,
            generator: generator.or(program("generate")),
            reference: reference.or(program("answer")),
            validator: validator.or(program("validate")),
        })
    }
}
