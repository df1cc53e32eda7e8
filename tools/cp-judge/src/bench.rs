//! Measures a program beside a baseline, so that targets are ratios from one run.

use crate::program::runnable::Program;
use crate::suite::session::Session;
use crate::verdict::case::TestCase;
use crate::verdict::judge::Judge;
use anyhow::{Context, Result, ensure};
use cp_workspace::bench::{Assessment, Baseline, Measurement, Workload};
use cp_workspace::{Limits, Task};
use std::time::Duration;

/// A bundle should be no more than this much slower than the Cargo build.
const BUNDLE_RATIO: f64 = 1.1;

/// One task's solution, to be timed.
pub struct Bench<'a> {
    pub session: &'a Session,
    pub task: &'a Task,
    pub solution: Program,
    /// If given, this is timed, with the solution as its baseline.
    pub bundle: Option<Program>,
}

pub struct Timing {
    pub input: String,
    pub baseline: String,
    pub assessment: Assessment,
}

/// The baselines are in the references' package, so nothing can be timed if that does not build.
pub fn check_references_build(session: &Session) -> Result<()> {
    session.references.binary("cp-reference").map(drop)
}

impl Bench<'_> {
    /// Hands `report` a timing for each of the task's worst inputs. A wrong answer is an error.
    pub fn run(&self, report: &mut dyn FnMut(Timing)) -> Result<()> {
        let Self { session, task, .. } = self;
        let solution = self.solution.clone().in_fresh_folder(task);
        let timed = self.bundle.as_ref().unwrap_or(&solution).clone();
        let (rules, notes) = (session.rules(task, &[])?, session.notes.clone());
        let judge =
            Judge { program: timed.in_fresh_folder(task), limits: Limits::GENEROUS, rules, notes };
        for (mut workload, answer) in self.workloads()? {
            if answer.is_some() {
                let case = TestCase::new(&workload.name, workload.input.clone().into(), answer);
                let judgement = judge.judge(&case)?;
                let code = judgement.verdict.code();
                ensure!(
                    judgement.is_accepted(),
                    "the program gets {code} on {}, so it is not timed",
                    case.name
                );
            }
            let (baseline, pair) = match self.bundle {
                None if session.options.command.is_some() && workload.helper.is_some() => continue,
                None => self.against_baseline(&workload, &solution)?,
                Some(_) if !workload.is_under_task_limits() => continue,
                Some(_) => {
                    workload.max_ratio = Some(BUNDLE_RATIO);
                    let pair = [&judge.program, &solution].map(|it| (it, &*workload.input));
                    ("cargo build".to_owned(), measure(pair)?)
                }
            };
            let assessment = workload.assess(pair, task.limits);
            report(Timing { input: workload.name, baseline, assessment });
        }
        Ok(())
    }

    /// Each with its answer, if that is known. A task with no worst inputs is timed on its samples.
    fn workloads(&self) -> Result<Vec<(Workload, Option<Vec<u8>>)>> {
        let mut workloads = Vec::new();
        if let Some(reference) = self.session.references.of(self.task)? {
            for workload in reference.workloads()? {
                // A reference may refuse an input that was meant only for timing.
                let (program, input) = (reference.program("answer"), workload.input.as_bytes());
                let answer = match workload.helper {
                    None => {
                        program.run_to_success(input, Limits::HELPER).ok().map(|run| run.stdout)
                    }
                    Some(_) => None,
                };
                workloads.push((workload, answer));
            }
            workloads.extend(reference.benchmarks()?.into_iter().map(|it| (it, None)));
        }
        if workloads.is_empty() {
            let name = &self.task.name;
            self.session.notes.give(&format!(
                "{name} has no workloads (largest inputs), so its samples are timed"
            ));
            for case in self.session.answered_samples(self.task)? {
                let input = String::from_utf8(case.input)
                    .with_context(|| format!("sample {}", case.name))?;
                workloads.push((Workload::new(&case.name, input).without_targets(), case.answer));
            }
        }
        Ok(workloads)
    }

    /// The baseline's name, and the measurements.
    fn against_baseline(
        &self,
        workload: &Workload,
        solution: &Program,
    ) -> Result<(String, [Measurement; 2])> {
        let references = &self.session.references;
        let program = workload
            .helper
            .as_ref()
            .map_or(Ok(solution.clone()), |name| references.binary(name))?;
        let (name, baseline, input) = match &workload.baseline {
            Baseline::Helper(name) => (name.clone(), references.binary(name)?, &workload.input),
            Baseline::System(words) => {
                let (path, args) = words.split_first().context("the baseline names no program")?;
                let program = Program::new(path).with_args(args).env("LC_ALL", "C");
                (words.join(" "), program, &workload.input)
            }
            Baseline::Tenth(input) => ("a tenth of the input".to_owned(), program.clone(), input),
        };
        Ok((name, measure([(&program, &workload.input), (&baseline, input)])?))
    }
}

/// Runs two programs in turn, so that a busy machine slows both alike. Quick ones get more runs.
///
/// Each time is measured by the clock, from the program's start to its end. It includes none of the
/// judge's own work.
fn measure(pair: [(&Program, &str); 2]) -> Result<[Measurement; 2]> {
    const ROUNDS: std::ops::Range<usize> = 5..201;
    const ENOUGH_TIME: Duration = Duration::from_secs(6);

    let mut times = [Vec::new(), Vec::new()];
    let mut spent = Duration::ZERO;
    for round in 0..ROUNDS.end {
        if round >= ROUNDS.start && spent > ENOUGH_TIME {
            break;
        }
        for side in [round % 2, 1 - round % 2] {
            let (program, input) = pair[side];
            let time = program.run_to_success(input.as_bytes(), Limits::GENEROUS)?.time;
            spent += time;
            times[side].push(time);
        }
    }
    // Measuring memory slows the start, so that takes a run of its own.
    let mut finish = |side: usize| -> Result<Measurement> {
        let ((program, input), times) = (pair[side], &mut times[side]);
        let peak_memory_kib = program.run(input.as_bytes(), Limits::GENEROUS)?.memory_kib;
        times.sort();
        Ok(Measurement { median_time: times[times.len() / 2], peak_memory_kib })
    };
    Ok([finish(0)?, finish(1)?])
}
