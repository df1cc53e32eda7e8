//! `--leftovers`, `--explain`, and arguments that are neither.

use crate::{Run, run};
use anyhow::{Result, ensure};

#[test]
fn leftovers() -> Result<()> {
    let run = run("ball", &["--leftovers"], "R+ G- G+ G+ R+ B- B+ R- G+ R- B- B+ B+ R+")?;
    ensure!(run.stdout == "4\nR+ G+ G+ B+\n", "{run}");
    Ok(())
}

#[test]
fn only_a_program_with_a_flag_refuses_other_arguments() -> Result<()> {
    for (task, arg) in [("mancala", "--leftovers"), ("ball", "--explain")] {
        let run = run(task, &[arg], "1 1")?;
        ensure!(run.code == Some(2) && run.stdout.is_empty(), "{run}");
        ensure!(run.stderr.contains("usage:") && run.stderr.contains(arg), "{run}");
    }
    let run = run("uz-m", &["input.txt"], "5")?;
    ensure!(run.code == Some(0) && run.stdout == "V\n", "{run}");
    Ok(())
}

#[test]
fn mancala_explains() -> Result<()> {
    let input = "7  1 9 9 12 2 3 7";
    let Run { stdout, stderr, .. } = run("mancala", &["--explain"], input)?;
    ensure!(stdout == run("mancala", &[], input)?.stdout);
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
