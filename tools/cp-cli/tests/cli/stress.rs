//! `cargo cp stress`. The known-wrong solutions in `tests/wrong/` prove the generators.

use crate::support::{AMPLE, Project};
use cp_tests::Reference;

/// Checks that the samples miss a mistake and that stress finds it. Returns the input found.
fn smallest_failure(task: &str, mistake: &str) -> String {
    let project = Project::ours();
    let source = project.read(format!("tests/wrong/{mistake}.rs"));
    let program = project.compile(&source, &["--edition=2021"]);
    let judged = [task, "--command", &program, AMPLE];
    project.cp(&[&["test"][..], &judged].concat()).exits(0);
    let dir = project.temp_path("found");
    project
        .cp(&[&["stress", "--seed=1", "--save", &dir][..], &judged].concat())
        .exits(1)
        .prints("minimal");

    let input = project.read(format!("{dir}/{task}-1.in"));
    let reference = Reference::of(task).unwrap();
    reference.validate(&input).expect("the input is still valid");
    let answer = reference.answer(&input).unwrap();
    assert_eq!(project.read(format!("{dir}/{task}-1.out")), answer);
    input
}

#[test]
fn unsorted_scores() {
    assert_eq!(smallest_failure("uz-f-tuit-cup", "uz-f-trusts-the-order"), "2 1\n1 2\n");
}

#[test]
fn a_digit_sum() {
    assert_eq!(smallest_failure("uz-c-largest-number", "uz-c-digit-sum"), "10\n");
}

#[test]
fn a_floating_point_root() {
    let cubes: u64 =
        smallest_failure("uz-e-staircase", "uz-e-floating-root").trim().parse().unwrap();
    assert!(cubes > 1 << 49);
}

#[test]
fn overflow() {
    assert_eq!(smallest_failure("uz-o-flag", "uz-o-overflows"), "45\n");
    let input = smallest_failure("uz-l-paper", "uz-l-overflows");
    let sides: Vec<u64> = input.split_whitespace().map(|side| side.parse().unwrap()).collect();
    assert!(sides[0] * sides[1] > 1 << 31, "{input}");
    assert!(
        (sides[0] - 1) * sides[1] <= 1 << 31 && sides[0] * (sides[1] - 1) <= 1 << 31,
        "{input}"
    );
}

#[test]
fn a_crash() {
    assert_eq!(smallest_failure("uz-t-last-digit", "uz-t-crashes"), "0 0\n");
}

#[test]
fn mancalas_captures_and_laps() {
    let picks = |mistake| smallest_failure("mancala", mistake).lines().count() - 1;
    assert!(picks("mancala-never-captures") <= 5);
    assert!(picks("mancala-skips-start-on-lap") > 5);
}

#[test]
fn moving_a_line_break_makes_an_input_invalid() {
    let reference = Reference::of("uz-f-tuit-cup").unwrap();
    assert!(reference.validate("1 1\n0\n").is_ok() && reference.validate("1\n1 0\n").is_err());
    assert_eq!(reference.answer("1\n1 0\n").unwrap(), "0\n");
}

#[test]
fn our_solution_passes() {
    let said = Project::ours().cp(&["stress", "uz-x", "--runs", "20", AMPLE]);
    said.exits(0).prints("seed ").prints("AC   20 runs");
}

#[test]
#[cfg(unix)]
fn a_seed_repeats_and_saving_overwrites_nothing() {
    let project = Project::ours();
    let args = ["stress", "uz-h", "--runs=20", "--command", "echo 1", AMPLE];
    let first = project.cp(&args);
    let seed = first.exits(1).stdout.lines().next().unwrap().replace("seed ", "--seed=");
    assert_eq!(project.cp(&[&args[..], &[&seed]].concat()).stdout, first.stdout);

    let kept = project.temp_path("uz-h-binary-trees-1.out");
    project.write(&kept, "mine");
    project
        .cp(&[&args[..], &["--save", &project.temp_path("")]].concat())
        .exits(1)
        .prints("trees-2.in");
    assert_eq!(project.read(&kept), "mine");
}

#[test]
#[cfg(unix)]
fn a_time_out_is_shrunk() {
    let slow_from_7 = "read n; [ $n -lt 7 ] || sleep 600; echo $n";
    let args =
        ["stress", "uz-u", "--runs=1", "--seed=9", "--time-limit=1000", "--command", slow_from_7];
    let own = ["--generator", "echo", "--reference", "cat", "--validator", "grep -Eq '^[1-9]$'"];
    Project::ours()
        .cp(&[&args[..], &own].concat())
        .exits(1)
        .prints("TLE")
        .prints("input:\n    7\n");
}

#[test]
#[cfg(unix)]
fn a_task_with_no_reference_takes_commands() {
    let project = Project::scratch();
    project.add_task("echo", "fn main() {}");
    let args =
        ["stress", "echo", "--seed=95", "--runs=20", "--generator", "echo", AMPLE, "--command"];
    let stress = |rest: &[&str]| project.cp(&[&args, rest].concat());
    stress(&["cat", "--reference", "cat"]).exits(0);
    stress(&["cut -c 1-2", "--reference", "cat"])
        .exits(1)
        .prints("(seed 100)")
        .prints("input:\n    100\n");
    stress(&["cat", "--reference", "false"]).exits(2).tells("no answer for the input of seed 95");
}
