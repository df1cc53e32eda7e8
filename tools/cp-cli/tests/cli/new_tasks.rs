//! `cargo cp new` and `cargo cp import`

use crate::support::{Project, Said};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Stdio};

fn problem(name: &str) -> Value {
    json!({
        "name": name,
        "url": "https://judge.example/1",
        "timeLimit": 25000,
        "memoryLimit": 64,
        "tests": [{"input": "2\n3 4\n", "output": "7\n"}, {"input": "0\n", "output": "0\n"}],
        "input": {"type": "file", "fileName": "input.txt"},
    })
}

fn import(project: &Project, problem: &Value) -> Said {
    project.write(project.temp_path("problem.json"), problem.to_string());
    project.cp(&["import", &project.temp_path("problem.json")])
}

#[test]
fn a_new_task_builds_and_is_never_overwritten() {
    let project = Project::scratch();
    project.cp(&["new", "two-sum"]).exits(0).prints("crates/two-sum/src/main.rs");
    assert_eq!(project.cargo_run("two-sum", "2 3 4"), "7\n");
    project.cp(&["list"]).prints("two-sum");
    project.cp(&["test", "two"]).exits(2).tells("found no case");

    project.write("crates/two-sum/src/main.rs", "mine");
    project.write("samples/orphan/1.in", "mine");
    for name in [
        "two-sum",
        "two_sum",
        "orphan",
        "../up",
        "A",
        "7up",
        "",
        "test",
        "nul",
        "itertools",
        "cp-io",
    ] {
        project.cp(&["new", name]).exits(2);
    }
    assert_eq!(project.read("crates/two-sum/src/main.rs"), "mine");
    assert_eq!(project.entries("crates"), ["cp-io", "two-sum"]);
}

#[test]
fn a_failure_leaves_nothing_half_made() {
    let project = Project::scratch();
    project.write("samples", "a file in the way");
    let before = project.entries("");
    project.cp(&["new", "blocked"]).exits(2);
    import(&project, &json!({"name": "no tests"})).exits(2).tells("missing field `tests`");
    assert_eq!((project.entries(""), project.entries("crates")), (before, vec!["cp-io".into()]));
}

#[test]
fn any_title_gives_a_distinct_task_and_stays_text() {
    let project = Project::scratch();
    let titles = [
        ("Masala #0018", "masala-0018"),
        ("masala 0018", "masala-0018-2"),
        ("../../Сума", "suma"),
        ("\"\"\"\n[lib]\r*/ fn x() {\u{202E}\\", "lib-fn-x"),
        ("???", "task"),
        ("Test", "test-2"),
    ];
    for (title, name) in titles {
        import(&project, &problem(title))
            .exits(0)
            .prints(&format!("created {name} with 2 samples"));
        let task = cp_workspace::Workspace::around(&project.root).unwrap().task(name).unwrap();
        assert_eq!(
            (&*task.title, task.limits.time.as_secs(), task.limits.memory_kib),
            (title, 25, 65_536)
        );
    }
    import(&project, &problem("masala 0018"))
        .exits(0)
        .prints("masala-0018-2 already holds this task");
    project.cp(&["test"]).exits(0).prints("12 of 12 cases accepted");
}

#[test]
fn an_interactive_task_needs_an_interactor_and_a_case() {
    let project = Project::scratch();
    let mut guess = problem("Guess");
    guess["interactive"] = true.into();
    guess["tests"] = json!([{"input": "higher\n\nright\n", "output": "500\n\n750\n"}]);
    import(&project, &guess).exits(0).tells("Add a case, samples/guess/1.in");
    import(&project, &guess).exits(0);
    assert_eq!(project.entries("samples/guess"), ["dialogues.txt"]);
    assert!(project.read("samples/guess/dialogues.txt").contains("program says:\n500\n\n750"));
    project.cp(&["test", "guess"]).exits(2).tells("cannot be judged here");

    project.write("crates/guess/jury.rs", "fn main() { panic!() }");
    project.write("crates/silent.rs", "fn main() {}");
    project.set_keys("guess", "interactor = \"jury.rs\"");
    let test =
        |flags: &[&str]| project.cp(&[&["test", "guess", "--command=silent.rs"], flags].concat());
    test(&[]).exits(2).tells("needs a case").tells("such as a secret number");
    project.write("samples/guess/1.in", "750");
    test(&[]).exits(2).tells("--convention");
    let said = test(&["--convention=testlib"]);
    assert!(!said.exits(2).tells("accepted nothing").stderr.contains("--convention"));
}

#[test]
fn cargo_runs_the_solution_when_a_task_has_a_second_binary() {
    let project = Project::scratch();
    project.add_task("demo", "fn main() { print!(\"main\") }");
    project.write("crates/demo/src/bin/brute.rs", "fn main() {}");
    assert_eq!(project.cargo_run("demo", ""), "main");
}

#[test]
fn a_statement_in_the_tasks_folder_replaces_the_header() {
    let project = Project::scratch();
    project.add_task("zbroj", "//! # Sum\n//!\n//! ## Idea\nfn main() {}");
    project.add_sample("zbroj", "1 2", "3");
    project.write("tests/cases/zbroj/a.in", "2 2");
    project.write("tests/cases/zbroj/a.out", "4");
    let as_notepad_saves =
        "\u{FEFF}# Zbroj\r\n\r\nIspiši zbroj.\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    project.write("crates/zbroj/statement.md", Vec::from_iter(as_notepad_saves));
    let text = "# Zbroj\n\nIspiši zbroj.\n\nLimits: ";
    assert!(project.cp(&["show", "zbroj"]).exits(0).prints("1 2").stdout.starts_with(text));
    project.cp(&["learn", "../mine"]).exits(0).prints(text);
    project.cp(&["export", "zbroj", "--out-dir=../out"]).exits(0);
    assert!(project.read("out/zbroj/statement.md").starts_with(text));
    project.write("crates/zbroj/statement.md", b"Ispi\x9Ai");
    project.cp(&["show", "zbroj"]).exits(2).tells("save it as UTF-8");
}

#[test]
fn notes_are_true_of_the_task() {
    let project = Project::scratch();
    let mut sort = problem("Sort");
    sort["input"]["fileName"] = "sort.in".into();
    sort["output"] = json!({"type": "file", "fileName": "sort.out"});
    let said = import(&project, &sort);
    said.exits(0).tells("read sort.in and write sort.out");
    assert!(!said.stderr.contains("RoboContest") && !said.stderr.contains("tolerance"));
    let mut area = problem("Area");
    area["tests"][0]["output"] = "3.1415926536".into();
    area["url"] = "https://robocontest.uz/tasks/1".into();
    import(&project, &area).exits(0).tells("tolerance").tells("RoboContest takes");
}

#[test]
fn imports_at_once_neither_duplicate_nor_fail() {
    let project = Project::scratch();
    for (file, title) in [("a", "Same"), ("b", "same!")] {
        project.write(project.temp_path(file), problem(title).to_string());
    }
    std::thread::scope(|scope| {
        for file in ["a", "b"].repeat(4) {
            scope.spawn(|| project.cp(&["import", &project.temp_path(file)]).exits(0).code);
        }
    });
    assert_eq!(project.entries("crates"), ["cp-io", "same", "same-2"]);
}

#[test]
fn a_prefix_and_file_names_reach_the_task() {
    let project = Project::scratch();
    let mut sort = problem("A. Sort");
    sort["input"]["fileName"] = "sort.in".into();
    sort["output"] = json!({"type": "file", "fileName": "../sort.out"});
    project.write(project.temp_path("a.json"), sort.to_string());
    let import = |prefix| project.cp(&["import", "--prefix", prefix, &project.temp_path("a.json")]);
    import("../up").exits(2);
    import("r9").exits(0).prints("created r9-a-sort").tells("output-file is not set");
    let manifest = project.read("crates/r9-a-sort/Cargo.toml");
    assert!(manifest.contains("input-file = \"sort.in\"") && !manifest.contains("sort.out"));
}

#[test]
fn importing_again_adds_what_is_missing_and_overwrites_nothing() {
    let project = Project::scratch();
    let mut empty = problem("Sum");
    empty["tests"] = json!([]);
    import(&project, &empty).exits(0);
    import(&project, &problem("Sum")).exits(0).prints("added sample 1").prints("added sample 2");
    import(&project, &problem("Sum")).exits(0).prints("with all its samples");

    project.write("samples/sum/1.out", "mine");
    project.write("samples/sum/2.in", "mine");
    let said = import(&project, &problem("Sum"));
    said.exits(0).prints("1.out differs").prints("3.in, as 2.in differs");
    let read = |name: &str| project.read(format!("samples/sum/{name}"));
    assert_eq!(["1.out", "2.in", "3.in"].map(read), ["mine", "mine", "0\n"]);
    std::fs::remove_file(project.root.join("samples/sum/1.out")).unwrap();
    import(&project, &problem("Sum")).exits(0).prints("added the answer to sample 1");
    assert_eq!((read("1.out"), project.entries("samples/sum").len()), ("7\n".into(), 6));
}

#[test]
fn a_template_brings_files_and_a_library_or_leaves_nothing() {
    let project = Project::scratch();
    project.write(
        "Cargo.toml",
        project.read("Cargo.toml") + "[workspace.metadata.cp]\ntemplate = \"mine\"\n",
    );
    let refuses = |cause: &str| {
        let before = [project.entries("crates"), project.entries("samples")];
        project.cp(&["new", "task"]).exits(2).tells(cause);
        assert_eq!([project.entries("crates"), project.entries("samples")], before);
    };
    refuses("there is no folder");
    project.write("mine/src/bin/brute.rs", "fn main() {}");
    refuses("no src/main.rs");
    project.write("mine/src/main.rs", "fn main() { cp_io::print(kit::five()) }");
    for (manifest, cause) in [
        ("[dependencies", "Cargo.toml"),
        ("[dependencies]\nkit.path = \"../kit\"", "no crate at"),
        ("[dependencies]\nkit.workspace = true", "Cargo refuses"),
    ] {
        project.write("mine/Cargo.toml", manifest);
        refuses(cause);
    }

    project.write("kit/Cargo.toml", "[package]\nname = \"kit\"");
    project.write("kit/src/lib.rs", "pub fn five() -> u8 { 5 }");
    project.write("mine/Cargo.toml", "[dependencies]\nkit.path = \"../kit\"");
    project.cp(&["new", "task"]).exits(0);
    import(&project, &problem("Other")).exits(0);
    assert_eq!([project.cargo_run("task", ""), project.cargo_run("other", "")], ["5\n", "5\n"]);
    assert_eq!(project.entries("crates/other/src/bin"), ["brute.rs"]);
}

struct Listener(Child);

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn the_listener_takes_a_contest_and_refuses_the_rest() {
    let project = Project::scratch();
    let mut command = project.command(&["import", "--listen", "--port", "0"]);
    let mut listener =
        Listener(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(listener.0.stderr.take().unwrap()).lines();
    let greeting = log.next().unwrap().unwrap();
    let address = greeting.split([' ', ';']).nth(2).unwrap();
    assert!(address.starts_with("127.0.0.1:"), "{greeting}");

    let status = |request: &str| {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response[9..12].to_owned()
    };
    let post = |headers: &str, body: &str| {
        status(&format!("POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()))
    };
    let _stalled = TcpStream::connect(address).unwrap();
    assert_eq!(status("\u{1}nonsense\r\n\r\n"), "400");
    assert_eq!(status("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"), "400");
    assert_eq!(status("POST / HTTP/1.1\r\nContent-Length: 999999999999999\r\n\r\n"), "413");
    assert_eq!(status("GET / HTTP/1.1\r\n\r\n"), "405");
    assert_eq!(post("", "not json"), "400");
    for origin in ["https://page.example", "null"] {
        assert_eq!(post(&format!("origin: {origin}\r\n"), &problem("Unwanted").to_string()), "403");
    }
    for title in ["A. One", "B. Two"] {
        assert_eq!(post("Origin: moz-extension://id\r\n", &problem(title).to_string()), "200");
    }
    assert_eq!(project.entries("crates"), ["a-one", "b-two", "cp-io"]);
}

#[test]
fn a_templates_limits_are_kept_and_its_unused_parts_named() {
    let project = Project::scratch();
    let manifest = project.read("Cargo.toml") + "[workspace.metadata.cp]\ntemplate = \"template\"";
    project.write("Cargo.toml", manifest);
    project.write("template/src/main.rs", "fn main() {}");
    project
        .write("template/Cargo.toml", "[package.metadata.task]\ntime-limit-ms = 2500\n[features]");
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", project.root.join("template/src/.#main.rs")).unwrap();
    project
        .cp(&["new", "mine"])
        .exits(0)
        .tells("`features` in the template's Cargo.toml is not used");
    project.cp(&["list"]).prints("2500 ms   256 MB");

    project.write("page.json", r#"{"name": "Page", "timeLimit": 1000, "tests": []}"#);
    project.cp(&["import", "../page.json"]).exits(0);
    project.cp(&["show", "page"]).prints("Limits: 1000 ms");
    project.edit("template/Cargo.toml", "2500", "\"fast\"");
    project.cp(&["new", "other"]).exits(2).tells("time-limit-ms must be");
}
