//! `cargo cp stress`. The known-wrong solutions in `tests/wrong/` prove the generators.

use crate::support::{AMPLE, Project};
use cp_references::Reference;

/// Checks that the samples miss a mistake and that stress finds it. Returns the input found.
fn smallest_failure(task: &str, mistake: &str) -> String {
    let project = Project::ours();
    let source = project.read(format!("tools/cp-cli/tests/wrong/{mistake}.rs"));
    let program = project.compile(&source, &["--edition=2021"]);
    let judged = [task, "--command", &program, AMPLE];
    project.cp(&[&["test"][..], &judged].concat()).exits(0);
    let dir = project.temp_path("found");
    project
        .cp(&[&["stress", "--seed=1", "--save", &dir][..], &judged].concat())
        .exits(1)
        .prints("shrinking found no smaller input that fails");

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
    let slow_from_7 = "read n; [ $n -lt 7 ] || while :; do :; done; echo $n";
    let args =
        ["stress", "echo", "--runs=1", "--seed=9", "--time-limit=200", "--command", slow_from_7];
    let own = ["--generator", "echo", "--reference", "cat", "--validator", "grep -Eq '^[1-9]$'"];
    Project::with_echo_task()
        .cp(&[&args[..], &own].concat())
        .exits(1)
        .prints("TLE")
        .prints("input:\n    7\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_is_charged_for_its_own_memory_alone() {
    let project = Project::with_echo_task();
    let stress = |command: &str, limit: &str| {
        let args = ["stress", "echo", "--runs=1", "--generator=echo", "--reference=cat", AMPLE];
        project.cp(&[&args[..], &["--command", command, limit]].concat())
    };
    stress("cat", "--memory-limit=7").exits(0);
    let hog = "cat; dd if=/dev/zero of=/dev/null bs=20M count=1";
    stress(hog, "--memory-limit=16").exits(1).prints("MLE");
    stress(hog, "--memory-limit=32").exits(0);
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
        .prints("seed 100,")
        .prints("input:\n    100\n");
    stress(&["cat", "--reference", "false"])
        .exits(2)
        .tells("no answer for the input of seed 95")
        .tells("input:\n    95");
}

#[test]
#[ignore = "it shrinks a time-out"]
fn the_largest_inputs_catch_a_slow_program() {
    let project = Project::ours();
    let source = project.root.join("tools/cp-cli/tests/wrong/uz-v-insertion-sort.rs");
    let said = project.cp(&["stress", "uz-v", "--runs=5", "--command", source.to_str().unwrap()]);
    said.exits(1).prints("TLE  on one of the largest inputs").tells("shrinking for up to 20 s");
}

#[test]
#[cfg(unix)]
fn corners_are_always_tried() {
    let project = Project::ours();
    let task = "uz-m-roman-numerals";
    let workspace = cp_workspace::Workspace::around(&project.root).unwrap();
    let build = workspace.build(&[task], cp_workspace::cargo::Profile::Debug).unwrap();
    let slip = format!(
        "read n; [ $n = 3999 ] || echo $n | '{}'",
        build.path(task, None).unwrap().display()
    );
    let said = project.cp(&["stress", "uz-m", "--runs=1", "--command", &slip, AMPLE]);
    said.exits(1).prints("on a corner case").prints("input:\n    3999\n");
}

#[test]
#[cfg(unix)]
fn it_tells_the_truth_about_its_helpers() {
    let project = Project::with_echo_task();
    let saved = project.temp_path("saved");
    let stress = |generator: &str, flags: &[&str]| {
        let args =
            ["stress", "echo", "--seed=1", "--runs=30", "--reference=cat", "--save", &saved, AMPLE];
        project.cp(&[&args[..], &["--generator", generator], flags].concat())
    };
    stress("echo 5; :", &["--command=cat"]).exits(2).tells("same input every time");
    stress("true", &["--command=cat"]).exits(2).tells("same input every time");
    stress("true", &["--command=false"]).exits(2).tells("printed nothing as the input of seed 1");
    stress("echo", &["--command=true", "--validator=./absent"])
        .exits(2)
        .tells("the validator failed");
    stress("echo", &["--command=true", "--validator=false"])
        .exits(2)
        .tells("rejects the input of seed 1");
    assert!(!std::path::Path::new(&saved).exists());

    let fails_once = format!("mkdir '{}' 2>&- || cat", project.temp_path("once"));
    stress("echo", &["--command", &fails_once]).exits(1).prints("flaky");
}

#[test]
#[cfg(unix)]
#[ignore = "it waits for a helper's limit of 10 s"]
fn a_generator_that_hangs_is_an_error() {
    let helpers = ["--generator=while :; do :; done; :", "--reference=cat", "--command=cat"];
    let said = Project::with_echo_task().cp(&[&["stress", "echo"][..], &helpers].concat());
    said.exits(2).tells("the generator failed").tells("hangs");
}

#[test]
#[cfg(unix)]
fn the_first_failure_does_not_depend_on_the_jobs() {
    let project = Project::with_echo_task();
    let stress = |jobs| {
        let args = ["--generator=echo", "--reference=cat", "--command=tr 7 8", jobs, AMPLE];
        project.cp(&[&["stress", "echo", "--seed=100"][..], &args].concat()).exits(1).stdout.clone()
    };
    assert!(stress("--jobs=1").contains("seed 107") && stress("--jobs=8") == stress("--jobs=1"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_shrinking_with_the_best_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let project = Project::with_echo_task();
    let own =
        ["--generator=echo", "--reference=cat", "--validator=true", "--seed=50", "--runs=1", AMPLE];
    let hangs_if_smaller = "read n; [ $n = 50 ] || sleep 600";
    let mut command =
        project.command(&[&["stress", "echo", "--command", hangs_if_smaller], &own[..]].concat());
    let mut stress = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(stress.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("shrinking")));
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&stress),
        rustix::process::Signal::INT,
    )
    .unwrap();
    let output = stress.wait_with_output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.code() == Some(1)
            && said.contains("    50\n")
            && said.contains("interrupted"),
        "{said}"
    );
}

#[test]
#[cfg(unix)]
fn shrinking_gives_up_on_seeds_that_gain_nothing() {
    let project = Project::with_echo_task();
    let generator = format!("echo >> {}; echo", project.temp_path("log"));
    project
        .cp(&[
            "stress",
            "echo",
            "--seed=1",
            "--reference=cat",
            "--command=true",
            "--generator",
            &generator,
            AMPLE,
        ])
        .exits(1);
    assert!(project.read(project.temp_path("log")).len() <= 41);
}

#[test]
#[cfg(unix)]
#[ignore = "it shrinks with real programs"]
fn several_graphs_end_as_one_test_of_two_edges() {
    if crate::support::has("g++") && crate::support::has("python3") {
        let project = Project::scratch();
        project.add_task("mine", "fn main() {}");
        project.copy("tools/cp-cli/tests/programs/graph", "");
        let helpers = "--generator gen.py --reference paths.cpp --validator paths.cpp";
        let line =
            format!("stress mine {helpers} --command first_path.cpp --seed 1 --save found {AMPLE}");
        project.cp_at_the_top(&line).exits(1);
        assert_eq!(project.read("found/mine-1.in").lines().count(), 4);
    }
}
