//! The last stage: does the file work by itself?

use anyhow::{Result, bail};
use cp_judge::{Case, Judge, Limits, Program, Rules, Sources, Task};
use cp_workspace::Workspace;
use std::time::Duration;

pub fn samples(
    workspace: &Workspace,
    program: &Program,
    task: &Task,
    samples: &[Case],
) -> Result<()> {
    if samples.is_empty() {
        return Ok(());
    }
    let sources = Sources::default().in_workspace(workspace);
    let rules = Rules::of(task, &sources, None, None)?;
    // This checks the answers, and not the speed.
    let limits =
        Limits { time: 2 * task.limits.time + Duration::from_secs(10), ..Limits::GENEROUS };
    let judge =
        Judge { program: program.clone().in_fresh_folder(task), limits, tolerance: task.tolerance };
    for sample in samples {
        let judgement =
            judge.judge_by(&rules, &sample.input()?, rules.answer_to(sample)?.as_deref())?;
        if !judgement.is_accepted() {
            let (code, name) = (judgement.verdict.code(), &sample.name);
            bail!(
                "the bundle gets {code} on sample {name}; if several answers are right, give the task a checker, or pass --skip-samples"
            );
        }
    }
    Ok(())
}
