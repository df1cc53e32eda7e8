//! What a failure says about its cause, and about the next step.

use crate::support::{AMPLE, Project, has};

#[test]
fn a_near_miss_names_the_key_that_would_allow_it() {
    let project = Project::with_echo_task();
    let rows = [
        ("YES 1", "Yes  1", Some("compare = \"words\"")),
        ("0.333333", "0.33333333", Some("tolerance")),
        ("2", "2.0", Some("print an integer")),
        ("2", "n: 2", Some("print only the answer, with no prompt")),
        ("10000 0.5", "10001 0.5", None),
        ("0.3", "0.4", None),
    ];
    for (answer, output, hint) in rows {
        project.add_sample("echo", "", answer);
        let said = project.test_echo(&format!("echo '{output}'"), &[]);
        assert_eq!(said.stdout.matches("hint").count(), usize::from(hint.is_some()), "{said:?}");
        said.exits(1).prints(hint.unwrap_or("WA"));
    }
}

#[test]
fn debug_names_the_line_of_an_overflow_or_an_overrun() {
    let project = Project::with_misjudged();
    if has("g++") {
        project.test_echo("programs/overflow.cpp", &[]).exits(0);
        project
            .test_echo("programs/overflow.cpp", &["--debug"])
            .exits(1)
            .prints("RE")
            .prints("overflow.cpp:6");
        let overrun = "#include <stdlib.h>\nint main(int count, char **words) {\nvolatile int *a = malloc(8);\na[count + 1] = 1;\n}";
        project.write("crates/a.c", overrun);
        let said = project.test_echo("a.c", &["--debug"]);
        assert!(!said.exits(1).prints("RE").prints("a.c:4").stdout.contains("hint"));
    }
}

#[test]
fn a_long_trace_does_not_hide_the_error() {
    if has("node") {
        let project = Project::with_echo_task();
        project.write("crates/a.js", "function f() { f() }\nf()");
        project.test_echo("a.js", &[]).exits(1).prints("RangeError: Maximum call stack");
    }
}

#[test]
fn a_wrong_answer_to_a_generated_input_shows_our_reading_once() {
    let project = Project::ours();
    let program = project.compile("fn main() { println!(\"7\") }", &[]);
    let stress = ["stress", "uz-t", "--command", &program, AMPLE];
    let mark = ["mark", "uz-t", &program, &program, AMPLE];
    for args in [stress, mark] {
        assert_eq!(project.cp(&args).stderr.matches("assume this: `0^0` is 1").count(), 1);
    }
    let on_samples = project.cp(&[&mark[..], &["--cases=../samples"]].concat());
    assert!(!on_samples.prints("WA").stderr.contains("assume this"));
}

#[test]
fn run_passes_arguments_on() {
    let said =
        Project::ours().cp(&["run", "mancala", "../samples/mancala/1.in", "--", "--explain"]);
    said.exits(0).tells("B picks pit");
}
