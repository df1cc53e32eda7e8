//! `cp-io`, in kinds of program that the 26 solutions do not cover.

use crate::support::{Project, Said};

#[test]
#[ignore = "it builds and bundles a dozen programs"]
fn it_mixes_with_other_readers_and_writers() {
    let project = Project::scratch();
    let cases = [
        (
            "input! { _n: usize } for line in std::io::stdin().lines() { print(line.unwrap()) }",
            "2\nhello world\nab  c\n",
            "hello world\nab  c\n",
        ),
        ("input! { a: Int } proconio::input! { b: u64 } print(a + b)", "1\n2\n", "3\n"),
        (
            "input! { a: String, b: String, c: i64, d: f64 } print(format!(\"{a} {b} {c} {d}\"))",
            "1990–95 – −5 −1.5",
            "1990–95 – -5 -1.5\n",
        ),
        ("print(\"NO\"); print(1); std::process::exit(0)", "", "NO\n1\n"),
        ("let mut out = Output::new(); out.print(1); std::process::exit(0)", "", "1\n"),
        (
            "let mut source = proconio::source::once::OnceSource::from(\"4 5\"); \
             input! { from &mut source, n: u32, m: Int } input! { from: [u8; 1], to: u8 } \
             print(format!(\"{n} {m} {from:?} {to}\"))",
            "6 7",
            "4 5 [6] 7\n",
        ),
        (
            "input! { n: Int } answer(n); answer_lines([n]); print(std::io::stdin().lines().count())",
            &"1\n".repeat(9000),
            "1\n1\n8999\n",
        ),
        // The exit code shows a reader that hangs.
        (
            "let _held = std::io::stdout().lock(); let (to, from) = std::sync::mpsc::channel(); \
             std::thread::spawn(move || { input! { n: Int } to.send(n) }); \
             match from.recv_timeout(std::time::Duration::from_secs(60)) { \
             Ok(n) => print(n), Err(_) => std::process::exit(1) }",
            "7\n",
            "7\n",
        ),
        ("print_lines((1..3).inspect(|n| print(format!(\"at {n}\"))))", "", "at 1\n1\nat 2\n2\n"),
        (
            "input! { _a: with token(\"any\", |text| Some(print(text))).times(line().len() as u64) }",
            "..\n1\n2\n",
            "1\n2\n",
        ),
        (
            "input! { n: Usize<1, 9>, i: Usize1, word: Chars } let mut out = Output::new(); \
             out.print_words([n, i]); out.print(word[i]); out.print(line())",
            "3 2 abc\r\n  the rest \r\n",
            "3 1\nb\n  the rest \n",
        ),
    ];
    project.add_task("mixed", "use cp_io::*; use proconio::*;");
    for (body, input, expected) in cases {
        project.write("crates/mixed/src/main.rs", format!("use cp_io::*; fn main() {{ {body} }}"));
        assert_eq!(project.cargo_run("mixed", input), expected, "{body}");
        project.add_sample("mixed", input, expected);
        project.cp(&["bundle", "mixed"]).exits(0).tells("passes 1 sample");
    }
}

#[test]
#[cfg(unix)]
fn a_long_dialogue_needs_no_flush() {
    use crate::support::AMPLE;

    let project = Project::scratch();
    let echo = "for n in $(seq 3000); do echo $n; read m; [ $m = $n ] || exit 1; done; :";
    for (task, print) in
        [("direct", "cp_io::print"), ("buffered", "_out.print"), ("answers", "cp_io::answer")]
    {
        let body = format!("for _ in 0..3000 {{ cp_io::input! {{ n: u32 }} {print}(n) }}");
        project.add_task(
            task,
            &format!("fn main() {{ let mut _out = cp_io::Output::new(); {body} }}"),
        );
        project.add_sample(task, "", "");
        project.cp(&["test", task, "--interactor", echo, AMPLE]).exits(0);
    }
    let bundled = project.cp(&["bundle", "buffered", "--skip-samples"]);
    let program = project.compile(&bundled.exits(0).stdout, &[]);
    project.cp(&["test", "buffered", "--command", &program, "--interactor", echo, AMPLE]).exits(0);
}

#[test]
fn a_submitted_file_refuses_text_that_it_would_misread() {
    let project = Project::scratch();
    project.add_task(
        "words",
        "fn main() { cp_io::input! { a: String } cp_io::print(a + &cp_io::line()) }",
    );
    let program = project.compile(&project.cp(&["bundle", "words"]).exits(0).stdout, &[]);
    for input in [&b"a\0\n\0b\0"[..], b"\xFF\xFEa\0\n\0b\0", b"a\nb\rc", b"\xE0\nb"] {
        project.write("input", input);
        let input = std::fs::File::open(project.root.join("input")).unwrap();
        Said::by(std::process::Command::new(&program).stdin(input)).exits(2).tells("bad input");
    }
}
