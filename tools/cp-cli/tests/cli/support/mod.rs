//! A workspace to run `cargo cp` in.

mod said;
mod slot;

pub use said::Said;

use cp_workspace::Workspace;
use slot::Slot;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};
use tempfile::TempDir;

/// A time limit that no test reaches, even on a busy machine.
pub const AMPLE: &str = "--time-limit=30000";

static OURS: LazyLock<Workspace> =
    LazyLock::new(|| Workspace::around(&cp_workspace::samples::package_dir()).unwrap());

/// The tool under test. A newer Cargo gives its path at run time, which is right even if the
/// workspace has moved since the build.
pub static CLI: LazyLock<PathBuf> = LazyLock::new(|| {
    env::var_os("CARGO_BIN_EXE_cp-cli").map_or(env!("CARGO_BIN_EXE_cp-cli").into(), PathBuf::from)
});

/// Whether `compiler` can report its version. Merely starting is not enough: macOS has a `javac`
/// that only prints an error if no JDK is installed.
#[cfg(unix)]
pub fn works(compiler: &str) -> bool {
    let flag = match compiler {
        // Java 8 does not know `--version`.
        "javac" | "java" => "-version",
        "fpc" => "-iV",
        _ => "--version",
    };
    Command::new(compiler).arg(flag).output().is_ok_and(|output| output.status.success())
}

/// Whether a language's `compiler` is installed. `cargo test` needs only Rust, so a test skips a
/// missing language, and says so. `.ci/run` sets a variable that makes the test fail instead.
#[cfg(unix)]
pub fn has(compiler: &str) -> bool {
    use std::io::{self, Write};

    let is_installed = works(compiler);
    if !is_installed {
        assert!(env::var_os("CP_REQUIRE_ALL_LANGUAGES").is_none(), "{compiler} is not installed");
        // Unlike `eprintln!`, this shows even when the test passes.
        let _ =
            writeln!(io::stderr(), "skipped: the checks that need {compiler}, which is missing");
    }
    is_installed
}

#[cfg(unix)]
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        condition()
    })
}

pub struct Project {
    pub root: PathBuf,
    /// For files that a test makes.
    pub temp: TempDir,
    _slot: Option<Slot>,
}

impl Project {
    pub fn ours() -> Self {
        Self { root: OURS.root.clone(), temp: TempDir::new().unwrap(), _slot: None }
    }

    /// An empty folder.
    pub fn empty() -> Self {
        let slot = Slot::take();
        Self { root: slot.dir.clone(), temp: TempDir::new().unwrap(), _slot: Some(slot) }
    }

    /// A workspace with `cp-io` and no task.
    pub fn scratch() -> Self {
        let project = Self::empty();
        let manifest = fs::read_to_string(OURS.root.join("Cargo.toml")).unwrap();
        let shared = manifest.split("# For tools and tests only").next().unwrap();
        project.write(
            "Cargo.toml",
            shared.replace(", \"tests\"", "").replace(", \"tools/*\"", "") + "[workspace.lints]\n",
        );
        project.copy("Cargo.lock", "Cargo.lock");
        project.copy_with_its_dates("crates/cp-io");
        project
    }

    /// A workspace in which `cargo test` and the references work, with only these of the 26 tasks.
    pub fn with_tools(tasks: &[&str]) -> Self {
        let project = Self::scratch();
        // Optimising the references would cost more time than it saves in these tests.
        let manifest = Self::ours().read("Cargo.toml").replace("cp-references.opt-level = 1", "");
        project.write("Cargo.toml", manifest + "[profile.release]\nopt-level = 0\n");
        project.copy("tools/cp-cli/tests/programs/launcher", "tools/cp-cli");
        for path in [".cargo", "tools/cp-workspace", "tools/cp-references"] {
            project.copy_with_its_dates(path);
        }
        for file in ["Cargo.toml", "input_rules", "other_samples.rs", "task_samples.rs"] {
            project.copy_with_its_dates(Path::new("tests").join(file));
        }
        fs::create_dir(project.root.join("tests/references")).unwrap();
        for task in tasks {
            let reference = format!("tests/references/{}.rs", task.replace('-', "_"));
            let folders = ["crates", "samples", "tests/cases"].map(|dir| format!("{dir}/{task}"));
            for path in folders.iter().chain([&reference]) {
                project.copy(path, path);
            }
        }
        project
    }

    /// A scratch workspace with a task `echo`, whose limit is 16 MB and whose sample asks for `5`
    /// back.
    #[cfg(unix)]
    pub fn with_echo_task() -> Self {
        let project = Self::scratch();
        project.add_task("echo", "fn main() {}");
        project.edit("crates/echo/Cargo.toml", "= 256", "= 16");
        project.add_sample("echo", "5\n", "5\n");
        project
    }

    /// The same, with programs and checkers that are easy to misjudge in the folder that commands
    /// run from.
    #[cfg(unix)]
    pub fn with_misjudged() -> Self {
        let project = Self::with_echo_task();
        project.edit(
            "Cargo.toml",
            "members = [\"crates/*\"]\ndefault-members = [\"crates/*\"]",
            "members = [\"crates/echo\"]",
        );
        project.copy("tools/cp-cli/tests/programs/misjudged", "crates");
        project
    }

    #[cfg(unix)]
    pub fn test_echo(&self, command: &str, flags: &[&str]) -> Said {
        self.cp(&[&["test", "echo", "--command", command, AMPLE], flags].concat())
    }

    /// Copies from the real workspace. A stored manifest ends in `.in`, so that Cargo ignores it.
    pub fn copy(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) {
        let (from, to) = (OURS.root.join(from), to.as_ref());
        if !from.is_dir() {
            return self.write(to, fs::read(from).unwrap());
        }
        for entry in fs::read_dir(&from).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            self.copy(from.join(&name), to.join(name.replace(".toml.in", ".toml")));
        }
    }

    /// Cargo then reuses what an earlier test built from these files. So no test may edit them.
    fn copy_with_its_dates(&self, path: impl AsRef<Path>) {
        let (path, original) = (path.as_ref(), OURS.root.join(&path));
        if original.is_dir() {
            for entry in fs::read_dir(original).unwrap() {
                self.copy_with_its_dates(path.join(entry.unwrap().file_name()));
            }
            return;
        }
        self.copy(path, path);
        let copy = fs::File::options().write(true).open(self.root.join(path)).unwrap();
        copy.set_modified(original.metadata().unwrap().modified().unwrap()).unwrap();
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) {
        assert!(self.read(path).contains(old), "no {old:?} in {path}");
        self.write(path, self.read(path).replacen(old, new, 1));
    }

    pub fn set_keys(&self, task: &str, keys: &str) {
        let table = "[package.metadata.task]";
        self.edit(&format!("crates/{task}/Cargo.toml"), table, &format!("{table}\n{keys}"));
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[cfg(unix)]
    pub fn write_script(&self, path: &str, text: &str) {
        self.write(path, text);
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(self.root.join(path), executable).unwrap();
    }

    /// The names in a folder, sorted.
    pub fn entries(&self, dir: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(dir)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn temp_path(&self, name: &str) -> String {
        self.temp.path().join(name).to_str().unwrap().to_owned()
    }

    /// A new task, without the dependencies that take long to build and that `source` does not
    /// name.
    pub fn add_task(&self, name: &str, source: &str) {
        self.cp(&["new", name]).exits(0);
        let unused = [
            ("itertools", "itertools.workspace = true\n"),
            ("num_bigint", "num-bigint.workspace = true\n"),
            ("fastout", ", features = [\"derive\"]"),
        ];
        for (_, text) in unused.iter().filter(|(word, _)| !source.contains(word)) {
            self.edit(&format!("crates/{name}/Cargo.toml"), text, "");
        }
        self.write(format!("crates/{name}/src/main.rs"), source);
    }

    pub fn add_sample(&self, task: &str, input: &str, output: &str) {
        self.write(format!("samples/{task}/1.in"), input);
        self.write(format!("samples/{task}/1.out"), output);
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&*CLI);
        // Every command works from any folder of the workspace.
        command.args(args).current_dir(self.root.join("crates"));
        if self.root != OURS.root {
            command.env("CARGO_TARGET_DIR", self.root.join("target"));
        }
        command
    }

    pub fn cp(&self, args: &[&str]) -> Said {
        Said::by(&mut self.command(args))
    }

    /// Runs a line of plain words from the top of the workspace.
    #[cfg(unix)]
    pub fn cp_at_the_top(&self, line: &str) -> Said {
        Said::by(self.command(&Vec::from_iter(line.split_whitespace())).current_dir(&self.root))
    }

    /// Makes `.sh` a language, which every machine that runs these tests has.
    #[cfg(unix)]
    pub fn add_shell_language(&self) {
        let row = r#"sh = { build = "sh -n {source}", run = "sh {source}" }"#;
        let manifest = self.read("Cargo.toml");
        self.write("Cargo.toml", format!("{manifest}[workspace.metadata.cp.languages]\n{row}\n"));
    }

    /// What the task prints when Cargo builds it.
    pub fn cargo_run(&self, task: &str, input: &str) -> String {
        let mut cargo = cp_workspace::cargo::cargo(&self.root);
        cargo.args(["run", "--quiet", "--target-dir", "target", "--package", task]);
        self.feed(&mut cargo, input)
    }

    pub fn feed(&self, command: &mut Command, input: &str) -> String {
        fs::write(self.temp_path("stdin"), input).unwrap();
        let said = Said::by(command.stdin(fs::File::open(self.temp_path("stdin")).unwrap()));
        said.exits(0).stdout.clone()
    }

    /// Compiles `source` as a judge would, allowing no warning, and returns the program's path.
    pub fn compile(&self, source: &str, flags: &[&str]) -> String {
        let program = self.temp_path(&format!("program{}", env::consts::EXE_SUFFIX));
        fs::write(self.temp_path("program.rs"), source).unwrap();
        let mut rustc = Command::new("rustc");
        Said::by(rustc.args(["program.rs", "-Dwarnings"]).args(flags).current_dir(&self.temp))
            .exits(0);
        program
    }
}
