//! Turns what the user typed into a program, compiling it first if it is a source file.

use crate::Program;
use crate::program::{find_executable, plain_words};
use anyhow::{Context, Result, anyhow, ensure};
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fmt, fs};
use tempfile::TempDir;

/// In a command, `SOURCE` is the file, `DIR` a scratch folder, and `PROGRAM` a path in that folder.
struct Language {
    extensions: &'static [&'static str],
    compile: &'static str,
    /// Added to `compile` for `--debug`.
    debug: &'static str,
    run: &'static str,
}

const LANGUAGES: [Language; 5] = [
    Language {
        extensions: &["rs"],
        compile: "rustc -O --edition=2021 --crate-name=program SOURCE -o PROGRAM",
        debug: "-Cdebug-assertions -Coverflow-checks",
        run: "PROGRAM",
    },
    Language {
        extensions: &["cpp", "cc", "cxx"],
        compile: "g++ -O2 -std=gnu++20 SOURCE -o PROGRAM",
        debug: "-D_GLIBCXX_ASSERTIONS",
        run: "PROGRAM",
    },
    Language {
        extensions: &["c"],
        compile: "gcc -O2 SOURCE -o PROGRAM -lm",
        debug: "",
        run: "PROGRAM",
    },
    Language {
        extensions: &["py"],
        compile: "python3 -Xpycache_prefix=DIR -m py_compile SOURCE",
        debug: "",
        run: "python3 -B SOURCE",
    },
    Language {
        extensions: &["java"],
        compile: "javac -encoding UTF-8 -d DIR SOURCE",
        debug: "",
        run: "java -Xss256m -XX:+UseSerialGC -XX:-UsePerfData -cp DIR CLASS",
    },
];

/// An interpreter ends with a checker's "wrong answer" code if it cannot find one of these.
const SCRIPTS: [&str; 6] = ["py", "sh", "js", "rb", "pl", "jar"];

/// Compiles each file once. The programs last as long as this does.
#[derive(Default)]
pub struct Sources {
    debug: bool,
    compiled: Mutex<Vec<(PathBuf, Program, TempDir)>>,
}

/// The compiler ran, and rejected the file.
#[derive(Debug)]
pub struct CompileError(String);

impl Sources {
    /// With `debug`, programs check their arithmetic and their assertions.
    pub fn new(debug: bool) -> Self {
        Self { debug, ..Self::default() }
    }

    /// `line` is a command, or a source file and any arguments. Paths start from `dir`, if given.
    pub fn program(&self, line: &str, dir: Option<&Path>) -> Result<Program> {
        let locate = |word: &str| dir.unwrap_or("".as_ref()).join(word);
        let words = if locate(line).is_file() { Some(vec![line]) } else { plain_words(line) };
        let words = words.unwrap_or_default();
        let has = |word: &str, extensions: &[&str]| {
            Path::new(word)
                .extension()
                .is_some_and(|e| extensions.iter().any(|x| e.eq_ignore_ascii_case(x)))
        };
        let first = words.first().copied().unwrap_or_default();
        // A script that can run by itself has chosen its interpreter.
        let language = LANGUAGES.iter().find(|language| has(first, language.extensions));
        let Some(language) = language.filter(|_| find_executable(first, dir).is_none()) else {
            let script = words.get(1).filter(|word| has(word, &SCRIPTS));
            ensure!(
                script.is_none_or(|word| locate(word).exists()),
                "cannot run `{line}`: there is no file {}",
                words[1]
            );
            return Ok(Program::shell_in(line, dir));
        };
        let source = path::absolute(locate(first))?;
        ensure!(source.is_file(), "cannot run `{line}`: there is no file {}", source.display());

        let mut compiled =
            self.compiled.lock().map_err(|_| anyhow!("an earlier compile failed"))?;
        let known = compiled.iter().find(|(path, ..)| *path == source).map(|entry| entry.1.clone());
        let mut program = match known {
            Some(program) => program,
            None => {
                let scratch = TempDir::new()?;
                let program = language.build(&source, scratch.path(), self.debug)?;
                compiled.push((source, program.clone(), scratch));
                program
            }
        };
        (program.typed, program.dir) = (Some(line.to_owned()), dir.map(PathBuf::from));
        Ok(program.with_args(&words[1..]))
    }
}

impl Language {
    fn build(&self, source: &Path, dir: &Path, debug: bool) -> Result<Program> {
        let is_java = self.run.contains("CLASS");
        let compiled = if is_java { java_source(source, dir)? } else { source.to_owned() };
        let program = dir.join("program").with_extension(env::consts::EXE_EXTENSION);
        let fill = |word: &str| match word.strip_suffix("DIR") {
            Some(start) => [start.as_ref(), dir.as_os_str()].join(OsStr::new("")),
            None if word == "SOURCE" => compiled.clone().into(),
            None if word == "PROGRAM" => program.clone().into(),
            None => word.into(),
        };
        let line = format!("{} {}", self.compile, if debug { self.debug } else { "" });
        let words: Vec<_> = line.split_whitespace().map(fill).collect();
        let (compiler, shown) = (words[0].display(), source.display());
        let output = Command::new(&words[0]).args(&words[1..]).output();
        let output =
            output.with_context(|| format!("cannot run {compiler}, which {shown} needs"))?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            let said: Vec<_> = said.lines().take(60).collect();
            return Err(
                CompileError(format!("{shown} does not compile:\n{}", said.join("\n"))).into()
            );
        }
        let class = if is_java { main_class(&compiled, dir)? } else { String::new() };
        let words: Vec<_> = self
            .run
            .split(' ')
            .map(|word| fill(if word == "CLASS" { &class } else { word }))
            .collect();
        Ok(words[1..].iter().fold(Program::new(&words[0]), Program::arg))
    }
}

/// javac wants a file named after its public class, which judges call `Main` whatever the file is.
fn java_source(source: &Path, dir: &Path) -> Result<PathBuf> {
    let bytes = cp_workspace::decoded(fs::read(source)?);
    let text = String::from_utf8_lossy(&bytes);
    let public = text.lines().find_map(|line| line.strip_prefix("public ")?.split_once("class "));
    let name =
        public.and_then(|(_, rest)| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
    let copy = dir
        .join(name.map(OsStr::new).or(source.file_stem()).unwrap_or_default())
        .with_extension("java");
    fs::write(&copy, text.as_bytes())?;
    Ok(copy)
}

/// The class that has a `main`: the one named like the file, or else the only one.
fn main_class(source: &Path, dir: &Path) -> Result<String> {
    let text = fs::read_to_string(source)?;
    let package = text
        .lines()
        .find_map(|line| Some(line.strip_prefix("package ")?.split_once(';')?.0.trim()));
    let mut classes = Vec::new();
    for entry in fs::read_dir(dir.join(package.unwrap_or_default().replace('.', "/")))? {
        let path = entry?.path();
        let holds = |text| {
            fs::read(&path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(text))
        };
        if holds("\u{4}main") && holds("([Ljava/lang/String;)V") {
            classes.extend(path.file_stem().map(OsStr::to_owned));
        }
    }
    let named = classes.iter().find(|class| Some(class.as_os_str()) == source.file_stem());
    let class = named.or(classes.first().filter(|_| classes.len() == 1));
    let class =
        class.context("cannot tell which class has the main method; make that one public")?;
    Ok(package.map_or(String::new(), |package| format!("{package}.")) + &class.to_string_lossy())
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}
