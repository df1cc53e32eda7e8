//! `--leftovers`, `--explain`, and arguments that are neither.

use crate::{program, trial};
use anyhow::{Context, Result, ensure};
use cp_judge::{Ending, Limits};
use cp_tests::references::uz_w_bubble_shooter as bubble;
use cp_tests::{Input, Reference};
use libtest_mimic::Trial;
use std::io::{Seek, Write};
use std::process::Command;

pub fn trials() -> Vec<Trial> {
    vec![
        trial("flags::leftovers".into(), leftovers),
        trial("flags::unknown".into(), unknown_arguments),
        trial("flags::mancala_explain".into(), mancala_explains),
        trial("flags::bubble_explain".into(), bubble_lines_replay),
    ]
}

/// The whole of stdout and stderr.
fn with_flag(task: &str, flag: &str, input: &str) -> Result<(String, String)> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let output = Command::new(program(task)?.path()).arg(flag).stdin(stdin).output()?;
    ensure!(output.status.success(), "{output:?}");
    Ok((String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?))
}

fn leftovers() -> Result<()> {
    let (stdout, _) =
        with_flag("ball", "--leftovers", "R+ G- G+ G+ R+ B- B+ R- G+ R- B- B+ B+ R+")?;
    ensure!(stdout == "4\nR+ G+ G+ B+\n", "{stdout}");
    Ok(())
}

fn unknown_arguments() -> Result<()> {
    for (task, arg) in [("mancala", "--leftovers"), ("ball", "--explain")] {
        let run = program(task)?.arg(arg).run(b"1 1", Limits::GENEROUS)?;
        ensure!(run.ending == Ending::Exited(2) && run.stdout.is_empty(), "{run:?}");
        ensure!(run.stderr.contains("usage:") && run.stderr.contains(arg), "{run:?}");
    }
    Ok(())
}

fn mancala_explains() -> Result<()> {
    let input = "7  1 9 9 12 2 3 7";
    let (stdout, stderr) = with_flag("mancala", "--explain", input)?;
    ensure!(stdout == Reference::of("mancala").context("no reference")?.answer(input)?);
    let steps: Vec<_> = stderr.lines().filter(|line| line.contains("picks")).collect();
    let expected = [
        "B picks pit 1: rejected, it is on the other side",
        "B picks pit 9: ends in the bank, extra turn",
        "B picks pit 9: rejected, it is empty",
        "B picks pit 12: sown",
        "A picks pit 2: ends in the bank, extra turn",
        "A picks pit 3: sown",
        "B picks pit 7: captures 6 stones",
    ];
    ensure!(steps == expected, "{stderr}");
    ensure!(stderr.contains("A [ 0] ( 4) ( 4) ( 5) ( 5) ( 5) ( 5)"), "{stderr}");
    Ok(())
}

/// Plays each explained line by the reference's rules, and compares the board after every ball.
fn bubble_lines_replay() -> Result<()> {
    let reference = Reference::of("uz-w-bubble-shooter").context("no reference")?;
    let fixed = [
        include_str!("../boards/rules/rule-virtual-row.in"),
        include_str!("../boards/rules/rule-voluntary-waste.in"),
        include_str!("../boards/ordinary/rand4-n100-15.in"),
        include_str!("../boards/ordinary/hstripe-n50-0.in"),
    ];
    let mut wins = 0;
    for input in (0..100).map(|seed| reference.generate(seed)).chain(fixed.map(String::from)) {
        let (stdout, stderr) = with_flag("uz-w", "--explain", &input)?;
        let Ok(shots) = stdout.trim().parse::<usize>() else { continue };
        let (mut grid, balls) = bubble::read(&mut Input::new(&input))?;
        let steps: Vec<_> = stderr.trim_end().split("\n\n").skip(1).collect();
        ensure!(steps.len() == shots, "{stderr}");
        for (index, (step, &ball)) in steps.iter().zip(&balls).enumerate() {
            let (heading, picture) = step.split_once('\n').context("no picture")?;
            ensure!(heading.starts_with(&format!("ball {}: {}", index + 1, char::from(ball))));
            if let Some((_, column)) = heading.split_once("up column ") {
                grid = grid.shoot(ball, column.trim_end_matches(", wasted").parse::<usize>()? - 1);
            }
            let mut rows = grid.rows();
            rows.truncate(if rows[9] == "..........." { 9 } else { 10 });
            ensure!(picture == rows.join("\n"), "{heading} of\n{input}");
        }
        ensure!(grid.is_clear(), "{input}");
        wins += 1;
    }
    ensure!(wins >= 30, "only {wins} wins were replayed");
    Ok(())
}
