//! A temporary folder to run the judge in, and ways to check what it did.

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// Copies its input to its output, so that a case's input is the output under test.
pub const ECHO: &str =
    "#include <stdio.h>\nint main(void) { int c; while ((c = getchar()) != EOF) putchar(c); }\n";

/// A C program with the usual headers and `body` as its main function.
pub fn c(body: &str) -> String {
    let headers = [
        "assert", "signal", "stdio", "stdlib", "string", "time", "unistd",
    ];
    headers
        .map(|name| format!("#include <{name}.h>\n"))
        .concat()
        + "int main(void) {\n"
        + body
        + "\nreturn 0; }\n"
}

/// Whether a test that needs `program` can run. In CI it must.
pub fn has(program: &str) -> bool {
    let found = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(program).exists());
    if !found {
        skip(&format!("`{program}` is not installed"));
    }
    found
}

pub fn skip(reason: &str) {
    assert!(env::var_os("CI").is_none(), "CI may not skip: {reason}");
    // Written directly, because the test harness hides eprintln.
    let _ = writeln!(
        std::io::stderr(),
        "skipped part of {}: {reason}",
        std::thread::current().name().unwrap_or("a test")
    );
}

pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A temporary folder to run the judge in, with a build cache that starts empty.
pub struct Desk {
    folder: tempfile::TempDir,
    /// Holds what should not show up in `folder`: the cache, and the report of `test`.
    aside: tempfile::TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            aside: tempfile::tempdir().unwrap(),
        }
    }

    /// With one case in the folder `t`.
    pub fn with_case(input: &str, answer: &str) -> Self {
        let desk = Self::new();
        desk.case("t/1", input, answer);
        desk
    }

    /// A workspace whose one problem, `echo`, has `manifest` as its problem.toml.
    pub fn workspace(manifest: &str) -> Self {
        let desk = Self::new();
        desk.write("runner.toml", "")
            .write("problems/echo/problem.toml", manifest)
            .write("problems/echo/reference.c", ECHO);
        desk.case("cases/echo/sample/1", "1\n", "1\n");
        desk
    }

    /// A copy of tests/format-1: a course, its class, and what the first release wrote about them.
    pub fn course() -> Self {
        let desk = Self::new();
        let root = Path::new(REPOSITORY).join("tests/format-1");
        for entry in walkdir::WalkDir::new(&root) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
                desk.write(name, fs::read(&path).unwrap());
            }
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The build cache of every command made here.
    pub fn cache(&self) -> PathBuf {
        self.aside.path().join("cache")
    }

    /// The folder of each build in the cache.
    pub fn builds(&self) -> Vec<PathBuf> {
        let entries = self.cache().join("builds-1").read_dir().unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths.filter(|path| path.is_dir()).collect()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// Every file below `folder`, each under its name, with bytes that are not UTF-8 replaced.
    pub fn read_all(&self, folder: &str) -> String {
        let root = self.path(folder);
        let mut all = String::new();
        for entry in walkdir::WalkDir::new(&root).sort_by_file_name() {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                all += &format!("#### {}\n", path.strip_prefix(&root).unwrap().display());
                all += &String::from_utf8_lossy(&fs::read(path).unwrap());
            }
        }
        all
    }

    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("{name}.in"), input)
            .write(&format!("{name}.out"), answer)
    }

    /// `line` is split into words as a shell would: quotes keep a space within a word.
    pub fn command_of(&self, program: &Path, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(line).expect("every quote is closed"));
        command.current_dir(self.path("")).stdin(Stdio::null());
        command.env("JUDGE_CACHE_DIR", self.cache());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn command(&self, line: &str) -> Command {
        self.command_of(Path::new(JUDGE), line)
    }

    pub fn judge(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Saves a program and tests it on the cases in `t`. The JSON report goes to a file, so the
    /// screen is the one that people see.
    pub fn test(&self, name: &str, source: impl AsRef<[u8]>, flags: &str) -> Ran {
        self.write(name, source);
        let folder = tempfile::tempdir_in(&self.aside).unwrap();
        let report = folder.path().join("report.json");
        let mut command = self.command(&format!("test --cases t {flags}"));
        command.arg("--json").arg(&report).args(["--", name]);
        let mut ran = Ran::of(&mut command);
        ran.report = fs::read_to_string(report).ok();
        ran
    }
}

/// A command that has finished.
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// What was written for people: stderr, and then stdout unless it holds a JSON report.
    pub text: String,
    /// The JSON report, from stdout or from the file that `Desk::test` asked for.
    report: Option<String>,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        Self::from(command.output().unwrap())
    }

    pub fn from(output: std::process::Output) -> Self {
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        let (text, report) = if stdout.starts_with('{') {
            (stderr.clone(), Some(stdout.clone()))
        } else {
            (format!("{stderr}{stdout}"), None)
        };
        Self {
            code: output.status.code(),
            stdout,
            stderr,
            text,
            report,
        }
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}", self.text);
        self
    }

    /// Looks only at the text for people.
    #[track_caller]
    pub fn says(&self, part: &str) -> &Self {
        assert!(self.text.contains(part), "no {part:?} in:\n{}", self.text);
        self
    }

    /// Looks at the JSON report too.
    #[track_caller]
    pub fn never_says(&self, part: &str) -> &Self {
        for text in [&self.text].into_iter().chain(&self.report) {
            assert!(!text.contains(part), "{part:?} in:\n{text}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let Some(report) = &self.report else {
            panic!("no JSON report came with:\n{}", self.text);
        };
        serde_json::from_str(report).unwrap()
    }

    #[track_caller]
    pub fn submission(&self) -> Value {
        self.json()["submissions"][0].take()
    }

    #[track_caller]
    pub fn is(&self, verdict: &str) -> &Self {
        assert_eq!(self.submission()["verdict"], verdict, "{}", self.text);
        self
    }

    /// One field of every case of the first submission.
    pub fn each(&self, field: &str) -> Vec<String> {
        self.submission()["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case[field].as_str().unwrap().to_owned())
            .collect()
    }
}

/// A zip archive whose names are exactly these bytes, with no UTF-8 flag, as Windows writes them.
pub fn zip<N: AsRef<[u8]>, C: AsRef<[u8]>>(entries: &[(N, C)]) -> Vec<u8> {
    // The writer takes text only, so each name is written as a stand-in of its length.
    let stand_in = |index: usize, length: usize| format!("{:~<length$}", format!("~{index}"));
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (index, (name, content)) in entries.iter().enumerate() {
        let (name, options) = (
            stand_in(index, name.as_ref().len()),
            zip::write::SimpleFileOptions::default(),
        );
        match content.as_ref().strip_prefix(b"link to ") {
            Some(target) => writer
                .add_symlink(name, String::from_utf8_lossy(target), options)
                .unwrap(),
            None => writer
                .start_file(name, options)
                .map(|()| writer.write_all(content.as_ref()).unwrap())
                .unwrap(),
        }
    }
    let mut bytes = writer.finish().unwrap().into_inner();
    for (index, (name, _)) in entries.iter().enumerate() {
        let wanted = stand_in(index, name.as_ref().len());
        let places: Vec<usize> = memchr::memmem::find_iter(&bytes, &wanted).collect();
        assert_eq!(
            places.len(),
            2,
            "the stand-in is in both headers, and nowhere else"
        );
        places
            .into_iter()
            .for_each(|at| bytes[at..at + wanted.len()].copy_from_slice(name.as_ref()));
    }
    bytes
}

impl Ran {
    /// `student verdict score` for each submission of a grading.
    pub fn class(&self) -> Vec<String> {
        let line = |one: &Value| {
            format!(
                "{} {} {}",
                one["student"].as_str().unwrap(),
                one["verdict"].as_str().unwrap(),
                one["score"]
            )
        };
        self.json()["submissions"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }
}
