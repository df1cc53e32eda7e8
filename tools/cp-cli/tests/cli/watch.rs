//! `--watch`

use crate::support::{AMPLE, Project};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, Winsize};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

const PATIENCE: Duration = Duration::from_secs(120);
/// The start of the last line of `learn --watch`.
const KEYS: &str = "Save your file, or";

struct Watcher {
    child: Child,
    /// The lines of its stdout and its stderr.
    lines: Receiver<String>,
}

impl Watcher {
    fn start(project: &Project, args: &[&str]) -> Self {
        let (said, says) = std::io::pipe().unwrap();
        let mut command = project.command(args);
        command.arg("--watch").stdin(Stdio::piped()).stdout(says.try_clone().unwrap()).stderr(says);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(said).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child: command.spawn().unwrap(), lines }
    }

    /// What it says up to the next line that starts with `end`.
    #[track_caller]
    fn until(&mut self, end: &str) -> String {
        let (deadline, mut said) = (Instant::now() + PATIENCE, String::new());
        loop {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) if line.starts_with(end) => return said,
                Ok(line) => said += &line,
                Err(error) => panic!("no {end:?} came ({error}), only: {said}"),
            }
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// As many editors do.
fn save_by_renaming(project: &Project, path: &str, script: &str) {
    project.write_script(
        "draft",
        &format!("#!/bin/sh\necho >> {}; {script}", project.temp_path("log")),
    );
    fs::rename(project.root.join("draft"), project.root.join(path)).unwrap();
}

fn runs(project: &Project) -> usize {
    project.read(project.temp_path("log")).len()
}

#[test]
fn test_runs_again_only_what_has_changed() {
    let project = Project::with_echo_task();
    project.write("samples/echo/2.in", "6");
    project.write("samples/echo/2.out", "7");
    save_by_renaming(&project, "crates/mine", "echo 5");
    let mut watcher = Watcher::start(&project, &["test", "echo", "--command=./mine", AMPLE]);
    assert!(watcher.until("watching").contains("1 of 2 cases"));
    save_by_renaming(&project, "crates/mine", "cat");
    assert!(watcher.until("watching").contains("actual:   6"));
    project.write("samples/echo/2.out", "6\n");
    assert!(watcher.until("watching").contains("2 of 2 cases"));
    assert_eq!(runs(&project), 5);
}

#[test]
fn learn_waits_for_a_first_file_and_gives_hints() {
    let project = Project::with_echo_task();
    project.add_task("other", "fn main() {}");
    project.add_sample("other", "1", "1");
    project.write("crates/echo/hints.md", "1. Look.\n2. Think.\n");
    project.add_shell_language();
    let mut watcher = Watcher::start(&project, &["learn", "../mine"]);
    assert!(watcher.until(KEYS).contains("To begin"));
    watcher.child.stdin.as_ref().unwrap().write_all(b"h\nh\n").unwrap();
    assert!(watcher.until(KEYS).starts_with("Hint 1 of 2:Look."));
    assert!(watcher.until(KEYS).starts_with("Hint 2 of 2:Think."));

    save_by_renaming(&project, "mine/echo.sh", "echo 6");
    assert!(watcher.until(KEYS).contains("echo.sh: WA"));
    save_by_renaming(&project, "mine/other.sh", "cat");
    assert!(watcher.until(KEYS).contains("1 of 2 solved, 1 failing"));
    save_by_renaming(&project, "mine/echo.sh", "cat");
    assert!(watcher.until(KEYS).contains("2 of 2 solved"));
    assert_eq!(runs(&project), 3);
}

#[test]
fn test_follows_whatever_the_program_could_read() {
    let project = Project::with_echo_task();
    let outside = project.temp_path("round");
    project.write_script(&format!("{outside}/a"), &format!("#!/bin/sh\n. {outside}/my-lib"));
    project.write(format!("{outside}/my-lib"), format!(". {:?}", project.root.join("lib/add")));
    project.write("lib/add", "cat");
    let mut watcher =
        Watcher::start(&project, &["test", "echo", "--command", &format!("{outside}/a"), AMPLE]);
    assert!(watcher.until("watching").contains("1 of 1 case"));
    project.write("lib/add", "echo 6");
    assert!(watcher.until("watching").contains("actual:   6"));
    project.write(format!("{outside}/my-lib"), "echo 7");
    assert!(watcher.until("watching").contains("actual:   7"));
}

#[test]
fn a_command_that_writes_a_file_does_not_start_itself_for_ever() {
    let project = Project::with_echo_task();
    let mut watcher =
        Watcher::start(&project, &["test", "echo", "--command=echo >> log; cat", AMPLE]);
    watcher.until("watching");
    assert!(watcher.until("watching").contains("may be out of date, because log changed"));
    assert!(watcher.lines.recv_timeout(Duration::from_secs(1)).is_err());
    project.add_sample("echo", "5\n", "6\n");
    assert!(watcher.until("watching").contains("0 of 1 case"));
}

#[test]
fn a_file_that_was_saved_during_two_runs_is_still_followed() {
    let project = Project::with_echo_task();
    // As an editor's autosave would, each run saves the program.
    project.write_script("crates/mine", "#!/bin/sh\necho >> \"$0\"; cat\n");
    let mut watcher = Watcher::start(&project, &["test", "echo", "--command=./mine", AMPLE]);
    watcher.until("watching");
    assert!(watcher.until("watching").contains("may be out of date, because mine changed"));
    save_by_renaming(&project, "crates/mine", "echo 6");
    let said = watcher.until("watching");
    assert!(said.contains("0 of 1 case") && !said.contains("out of date"), "{said}");
}

#[test]
fn learn_fits_a_small_terminal() {
    let project = Project::with_echo_task();
    let paragraph = "Every seventeenth word of this statement is long. ".repeat(3);
    let statement = format!("# Jeka\n{}", format!("\n{paragraph}\n{paragraph}\n").repeat(6));
    project.write("crates/echo/statement.md", &statement);

    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
    termios::tcsetwinsize(&master, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
    let name = pty::ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
    let terminal = File::options().write(true).open(name).unwrap();
    let mut command = project.command(&["learn", "../mine", "--watch"]);
    command.env("TERM", "xterm").stdin(Stdio::piped()).stdout(terminal).stderr(Stdio::null());
    let watcher = Watcher { child: command.spawn().unwrap(), lines: mpsc::channel().1 };
    drop(command);

    let (mut master, mut words) = (BufReader::new(File::from(master)), Vec::new());
    for page in ["page 1 of 2", "To begin"] {
        let mut said = Vec::new();
        while !said.ends_with(b"Ctrl-C stops.") {
            assert_ne!(master.read_until(b'.', &mut said).unwrap(), 0);
        }
        let said = String::from_utf8(said).unwrap();
        let screen = said.rsplit("\x1B[H").next().unwrap();
        assert!(screen.contains(page) && screen.contains("0 of 1 solved"), "{screen}");
        assert!(
            screen.lines().count() <= 24 && screen.lines().all(|it| it.len() <= 80),
            "{screen}"
        );
        words.extend(screen.split("-- page").next().unwrap().split_whitespace().map(String::from));
        watcher.child.stdin.as_ref().unwrap().write_all(b"\n").unwrap();
    }
    assert!(words.starts_with(&Vec::from_iter(statement.split_whitespace().map(String::from))));
}
