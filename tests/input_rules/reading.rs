//! What every solution forgives in its input, and what it refuses.

use crate::saved::{self, utf16};
use crate::{OURS, check, run, task};
use anyhow::{Result, ensure};
use cp_workspace::Case;
use itertools::Itertools;
use num_bigint::BigUint;

const BOARD: &str = "@@.........\n...........\n...........\n...........\n...........\n\
                     ...........\n...........\n...........\n...........\n";
const U64_MAX: &str = "18446744073709551615";

#[test]
fn every_task_reads_a_file_however_it_was_saved() -> Result<()> {
    ensure!(OURS.0.len() >= 26);
    OURS.0.iter().try_for_each(|task| saved_forms(&task.name))
}

#[test]
fn every_task_refuses_garbage() -> Result<()> {
    OURS.0.iter().try_for_each(|task| garbage(&task.name))
}

fn first_sample(name: &str) -> Result<(String, Vec<u8>)> {
    let case = Case::all_in(&task(name)?.samples_dir)?.remove(0);
    Ok((String::from_utf8(case.input()?)?, case.expected()?))
}

fn saved_forms(task: &str) -> Result<()> {
    let (clean, expected) = first_sample(task)?;
    for form in [saved::utf8_forms(&clean), saved::other_forms(&clean)].concat() {
        check(task, &form, &expected)?;
        ensure!(run(task, &[], &form)?.stderr.is_empty(), "a warning for {form:?}");
    }
    Ok(())
}

/// Returns the one-line message.
fn refusal(task: &str, input: impl AsRef<[u8]>) -> Result<String> {
    let run = run(task, &[], &input)?;
    let is_clear = run.stderr.lines().count() == 1 && run.stderr.len() < 250;
    ensure!(
        run.code == Some(2) && run.stdout.is_empty() && is_clear,
        "{task} on {:.80?}: {run}",
        String::from_utf8_lossy(input.as_ref())
    );
    Ok(run.stderr.trim_end().to_owned())
}

fn garbage(task: &str) -> Result<()> {
    let (clean, _) = first_sample(task)?;
    let cut = clean.trim_end().rfind([' ', '\n']).map_or("", |end| &clean[..=end]);
    for last in ["x", "1,000", "1.5", "--1", "\u{663}", "1\0", &"z".repeat(100_000)] {
        refusal(task, format!("{cut}{last}\n"))?;
    }
    refusal(task, b"\x89PNG\r\n\x1a\n\0\0")?;
    refusal(task, &utf16(&clean, u16::to_le_bytes)[2..])?;
    if task != "ball-cancelling" {
        refusal(task, "")?;
        refusal(task, cut)?;
    }
    Ok(())
}

#[test]
fn spellings() -> Result<()> {
    check("uz-m", "+5", "V")?;
    check("uz-m", "007", "VII")?;
    check("uz-c", "\u{2212}123", "22")?;
    check("uz-k", "+0004", "4")?;
    check("uz-v", "5\n7\n+5\n007\n00\n0\n", "00\n0\n5\n7\n007")?;
    let (long, zeros) = ("9".repeat(30), "0".repeat(40));
    check("uz-v", format!("3 0{long} {long} {zeros}1"), format!("{zeros}1\n0{long}\n{long}"))?;
    check("ball", "r+,G\u{2212}, b+\n,R+ ,g+\n", "3\nR- R- B-")?;
    check("uz-w", format!("{BOARD}3\n#$@\n"), "3")?;
    ensure!(run("ball", &[], "")?.stdout == "0\n\n");
    ensure!(run("uz-b", &[], "101")?.stdout == "\n");
    Ok(())
}

#[test]
fn refusals() -> Result<()> {
    let cases = [
        ("mancala", "1\n13\n", r#"line 2: expected an integer in 1..=12, found "13""#),
        ("mancala", "2\r\n8\r\n\r\n0", r#"line 4: expected an integer in 1..=12, found "0""#),
        ("mancala", "2\r8\r-1", r#"line 3: expected an integer in 1..=12, found "-1""#),
        ("mancala", &format!("{U64_MAX} 8"), "found the end of the input"),
        ("uz-f", &format!("{U64_MAX} 1 5"), "found the end of the input"),
        ("uz-v", &format!("{U64_MAX} 5"), "found the end of the input"),
        ("uz-w", &format!("{BOARD}{U64_MAX} @"), "found the end of the input"),
        ("uz-f", "2 3\n1 1\n", r#"line 1: expected an integer in 1..=2, found "3""#),
        ("uz-i", "5 0 1", r#"found "0""#),
        ("uz-r", "5 0", r#"found "0""#),
        ("uz-m", "4000", "1..=3999"),
        ("uz-o", "185", "1..=184"),
        ("uz-q", "5 4", r#"found "4""#),
        ("uz-x", "2\n3 1\n3 3\n", r#"line 3: expected an integer in 0..=2, found "3""#),
        ("uz-j", "18446744073709551616", r#"found "18446744073709551616""#),
        ("uz-j", &"9".repeat(99), &format!("found \"{}\"...", "9".repeat(24))),
        ("uz-j", "x", r#"line 1: expected an integer, found "x""#),
        ("uz-l", "3 ", "line 1: expected an integer, found the end of the input"),
        ("uz-j", "-1", r#"expected an integer in 0..=18446744073709551615, found "-1""#),
        ("uz-j", "\n1\u{0}2", "line 2: the input is not text"),
        ("uz-w", &BOARD[1..], r#"line 1: expected a row of 11"#),
        ("uz-w", &format!("{BOARD}1\n%"), r#"line 11: expected a ball"#),
        ("ball", "R+\nY-", r#"line 2: expected a ball"#),
    ];
    for (task, input, expected) in cases {
        let message = refusal(task, input)?;
        ensure!(message.contains(expected), "{task} said {message:?}, not {expected:?}");
    }
    Ok(())
}

#[test]
fn a_windows_code_page_is_refused_with_the_remedy() -> Result<()> {
    let message = refusal("uz-l", b"\n3\xA04\n")?;
    ensure!(message.starts_with("line 2:") && message.ends_with("save it as UTF-8"), "{message}");
    Ok(())
}

#[test]
fn beyond_the_limits() -> Result<()> {
    check("mancala", format!("1000 {}8", "1 ".repeat(999)), "4 4 4 4 4 4 0 4 0 5 5 5 5 0")?;
    check("uz-g", format!("10000 {}", "29 ".repeat(10_000)), "2\n".repeat(10_000))?;
    check("uz-f", format!("500 3 {}", "900 ".repeat(500)), "500")?;
    check("uz-l", "2000000000 2000000000", "3999999999999999999")?;
    check("uz-i", "20 3 0", "6")?;
    check("uz-a", "-7 3", "-6")?;
    check("uz-s", "3", "0")?;
    check("uz-w", format!("{BOARD}1000000 {}@", "# ".repeat(999_999)), "1000000")?;
    let numbers = 0..2_000_000;
    check(
        "uz-v",
        format!("2000000 {}", numbers.clone().rev().join(" ")),
        numbers.format("\n").to_string(),
    )
}

/// The largest values that each task accepts. An overflow would panic in these debug builds.
#[test]
fn extremes_are_exact() -> Result<()> {
    let max = BigUint::from(u64::MAX);
    let (low, high) = (i64::MIN, i64::MAX);
    let fibonacci =
        (0..184).fold((BigUint::ZERO, BigUint::from(1_u8)), |(a, b), _| (b.clone(), a + b));
    let cases = [
        ("uz-a", format!("{low} {high}"), "0".to_owned()),
        ("uz-b", (u64::MAX - 1).to_string(), format!("{} {}", u64::MAX - 58, u64::MAX - 8)),
        ("uz-c", low.to_string(), "223372036854775799".to_owned()),
        ("uz-d", format!("{low} 0 {high} 0"), format!("{high}.5")),
        ("uz-e", U64_MAX.to_owned(), (((&max * 8_u8 + 1_u8).sqrt() - 1_u8) / 2_u8).to_string()),
        ("uz-i", format!("{max} 1 0"), max.to_string()),
        ("uz-j", U64_MAX.to_owned(), "64".to_owned()),
        ("uz-l", format!("{max} {max}"), (&max * &max - 1_u8).to_string()),
        ("uz-n", U64_MAX.to_owned(), "10".to_owned()),
        ("uz-o", "184".to_owned(), (fibonacci.0 * 2_u8).to_string()),
        (
            "uz-p",
            format!("{low} ").repeat(9),
            (BigUint::from(low.unsigned_abs()) * 9_u8 + 45_u8).to_string(),
        ),
        ("uz-q", format!("{max} {max}"), "87".to_owned()),
        ("uz-r", format!("{max} 1"), (&max * (&max + 1_u8) / 2_u8).to_string()),
        ("uz-s", U64_MAX.to_owned(), ((&max - 2_u8) * (&max - 3_u8) / 2_u8).to_string()),
        ("uz-x", format!("1 {max} {}", u64::MAX / 2), (u64::MAX - 1).to_string()),
    ];
    cases.iter().try_for_each(|(task, input, expected)| check(task, input, expected))
}

#[test]
fn characters_split_between_reads() -> Result<()> {
    let text = "R\u{2212}\u{A0}\r\n".repeat(9000);
    let expected = format!("9000\n{}", "R+ ".repeat(9000));
    check("ball", format!(" {text}"), &expected)?;
    check("ball", utf16(&text, u16::to_le_bytes), &expected)?;
    ensure!(refusal("ball", format!("{text}?"))?.starts_with("line 9001:"));
    Ok(())
}

#[test]
fn unread_input_warns() -> Result<()> {
    for input in [&b"5\n6\n"[..], b"5\n\xFF\xFF"] {
        let run = run("uz-m", &[], input)?;
        ensure!(run.code == Some(0) && run.stdout == "V\n", "{run}");
        ensure!(run.stderr.starts_with("warning: line 2:"), "{run}");
    }
    let run = run("uz-m", &[], "5\r\r6")?;
    ensure!(run.stderr.starts_with("warning: line 3:"), "{run}");
    Ok(())
}

#[test]
fn oversized() -> Result<()> {
    for (start, filler) in [("", "7"), ("4", " "), ("\n", " ")] {
        let message = refusal("uz-k", start.to_owned() + &filler.repeat((64 << 20) + 1))?;
        ensure!(message.contains("64 MiB"), "{message}");
    }
    Ok(())
}
