//! One program for each task, on its samples or on the user's cases: `test`, and `bundle`'s check.

use crate::program::runnable::Program;
use crate::suite::changes::real_path;
use crate::suite::judging::{Entry, Outcome, Plan, judge_one};
use crate::suite::session::Session;
use crate::suite::{NoCases, Pick, Suite};
use crate::verdict::case::TestCase;
use crate::verdict::explanation::note_if_runtime_fails;
use crate::verdict::result::CaseResult;
use anyhow::{Result, anyhow, bail, ensure};
use cp_workspace::{Fingerprint, Limits, Snapshot, Task};
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// Runs one round of tests, or under `--watch` many.
#[derive(Default)]
pub struct Tester {
    /// For each task: a fingerprint of the files of the last round, and that round's results.
    last_round: HashMap<String, (Fingerprint, Vec<CaseResult>)>,
}

/// The suite of each of `tasks`, or why it has none. If the user named no task, those that have no
/// cases are left out.
pub fn suites(
    session: &Session,
    tasks: &[Task],
    dir: Option<&Path>,
    were_named: bool,
) -> Result<Vec<Result<Suite>>> {
    let pick = dir.map_or(Pick::Samples, |dir| Pick::Folder { dir, chosen: tasks });
    if let Some(dir) = dir {
        ensure!(dir.exists(), "found no case, as there is no folder {}", dir.display());
    }
    let mut suites = Vec::new();
    for task in tasks {
        match Suite::load_readable(session, task, pick) {
            Err(error) if error.is::<NoCases>() && !were_named && tasks.len() > 1 => {
                if dir.is_none() {
                    session.notes.give(&format!("{} has no cases", task.name));
                }
            }
            Err(error) if error.is::<NoCases>() && session.is_dialogue(task) => {
                let dir = dir.unwrap_or(session.workspace.short_path(&task.samples_dir));
                suites.push(Err(anyhow!(
                    "{} needs a case: create {}, with what the interactor reads, such as a secret number",
                    task.name,
                    dir.join("1.in").display()
                )));
            }
            suite => suites.push(suite.map_err(|error| error.context(task.name.clone()))),
        }
    }
    ensure!(!suites.is_empty(), "found no case for any task");
    Ok(suites)
}

impl Tester {
    /// Hands `report` each result as it comes. Under `--watch`, `files` are all that the program
    /// could read, and a case is run again only if the case or one of the other files has changed.
    pub fn judge(
        &mut self,
        session: &Session,
        suite: &Suite,
        program: &Program,
        files: Option<&Snapshot>,
        report: &mut dyn FnMut(&TestCase, &CaseResult),
    ) -> Result<()> {
        let key = files.map(|files| key_without_cases(suite, files.clone()));
        let earlier = match self.last_round.remove(&suite.task.name) {
            Some((last_key, results)) if Some(last_key) == key => results,
            _ => Vec::new(),
        };
        let entry = Entry { suite, program, earlier: &earlier };
        let outcome = judge_one(session, entry, Plan::InOrder(report));
        if let Some(fault) = outcome.fault() {
            bail!("{fault}");
        }
        if let Some(key) = key {
            self.last_round.insert(suite.task.name.clone(), (key, outcome.results().into()));
        }
        if let Some((_, failure)) = outcome.first_failure().filter(|_| outcome.passed() == 0) {
            let judge = session.judge(&suite.task, &suite.rules, program.clone())?;
            note_if_runtime_fails(&judge, failure.verdict);
        }
        Ok(())
    }
}

/// Each result knows its own case, so the cases' files need not be in the key.
fn key_without_cases(suite: &Suite, mut files: Snapshot) -> Fingerprint {
    let mut cases = HashSet::new();
    for case in suite.cases.iter().flat_map(|case| &case.files) {
        cases.extend(case.answer_path.iter().chain([&case.input_path]).map(|it| real_path(it)));
    }
    files.retain(&|path| !cases.contains(path));
    files.fingerprint_of_dates()
}

/// The samples, with limits so high that only the answers are judged. `None` if the task has none.
pub fn untimed_samples(session: &Session, task: &Task) -> Result<Option<Suite>> {
    let limits = Limits { time: 2 * task.limits.time + Limits::HELPER.time, ..Limits::GENEROUS };
    match Suite::load(session, &Task { limits, ..task.clone() }, Pick::Samples) {
        Err(error) if error.is::<NoCases>() => Ok(None),
        suite => suite.map(Some),
    }
}

pub fn check_bundle(session: &Session, samples: &Suite, executable: &Path) -> Result<()> {
    let entry = Entry { suite: samples, program: &Program::new(executable), earlier: &[] };
    let outcome = judge_one(session, entry, Plan::ToFirstFailure);
    if let Outcome::NotJudged(fault) = &outcome {
        bail!("{fault}");
    }
    let Some((at, result)) = outcome.first_failure() else { return Ok(()) };
    let heading =
        format!("the bundle gets {} on sample {}", result.verdict.code(), samples.cases[at].name);
    match result.failure.as_ref().and_then(|failure| failure.near_miss.as_ref()) {
        Some(miss) => bail!("{heading}\n{}", miss.hint().trim_end()),
        None => bail!(
            "{heading}; if several answers are right, give the task a checker, or pass --skip-samples"
        ),
    }
}
