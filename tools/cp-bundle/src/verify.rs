//! The last stage: does the file work by itself?

use crate::rustc::Compiler;
use anyhow::{Result, bail};
use cargo_metadata::Edition;
use cp_judge::{Case, Judge, Limits, Program, Task, Verdict};
use std::time::Duration;
use tempfile::TempDir;

pub struct Verified {
    pub dir: TempDir,
    pub program: Program,
    pub notes: Vec<String>,
}

pub fn verify(
    compiler: &Compiler,
    source: &str,
    task: &Task,
    samples: &[Case],
) -> Result<Verified> {
    let (dir, path) = compiler.build(source)?;
    // Other bundles may be compiling meanwhile, so this checks the answers and not the speed.
    let limits =
        Limits { time: 2 * task.limits.time + Duration::from_secs(10), ..Limits::GENEROUS };
    let judge = Judge { program: Program::new(path), limits, tolerance: task.tolerance };
    for sample in samples {
        let verdict = judge.judge(&sample.input()?, &sample.expected()?)?.verdict;
        if verdict != Verdict::Accepted {
            bail!("the bundle gets {} on sample {}", verdict.code(), sample.name);
        }
    }

    let mut notes = Vec::new();
    if !compiler.has_externs() && !compiler.check_as(Edition::E2015, source)?.errors.is_empty() {
        notes.push(format!(
            "the judge must pass --edition {}; rustc's default, 2015, rejects it",
            compiler.edition
        ));
    }
    Ok(Verified { dir, program: judge.program, notes })
}
