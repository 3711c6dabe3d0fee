//! A temporary folder to run the judge in.

use super::{Background, ECHO, JUDGE, REPOSITORY, Ran, Served};
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// A language for runner.toml that needs no build, and starts at once.
pub const SHELL: &str = "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{dir}/{entry}']\n";

/// A temporary folder to run the judge in, with a build cache that starts empty.
pub struct Desk {
    folder: TempDir,
    /// Holds what should not show up in `folder`: the cache, and the report of `test`.
    aside: TempDir,
    /// A lock that all desks share, unless one is `alone`.
    turn: File,
}

impl Desk {
    pub fn new() -> Self {
        let turn = File::open(env::current_exe().unwrap()).unwrap();
        turn.lock_shared().unwrap();
        Self {
            turn,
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

    /// The same with [`SHELL`], for a test that grades often and does not mind the language.
    pub fn shell_workspace(manifest: &str) -> Self {
        let desk = Self::workspace(manifest);
        desk.write("runner.toml", SHELL);
        desk
    }

    /// A copy of tests/format-1: a course, its class, and what the first release wrote about them.
    pub fn course() -> Self {
        Self::copy_of("tests/format-1")
    }

    /// `folder` is in the repository.
    pub fn copy_of(folder: &str) -> Self {
        let desk = Self::new();
        let root = Path::new(REPOSITORY).join(folder);
        for entry in walkdir::WalkDir::new(&root) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
                desk.write(name, fs::read(&path).unwrap());
            }
        }
        desk
    }

    /// Keeps every other test waiting while this desk lasts, for a test whose result depends on
    /// measured time. A second desk in the same test would wait for ever.
    pub fn alone(self) -> Self {
        self.turn.unlock().unwrap();
        self.turn.lock().unwrap();
        self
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

    /// How many programs have their results stored in the output folder `out`.
    pub fn stored_results(&self, out: &str) -> usize {
        let records = self
            .path(out)
            .join(".judge/runs")
            .read_dir()
            .into_iter()
            .flatten();
        let paths = records.flatten().map(|entry| entry.path());
        paths
            .filter(|path| path.extension().is_some_and(|it| it == "json"))
            .count()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Writes each name and content below `folder`.
    pub fn write_all(&self, folder: &str, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> &Self {
        for (name, content) in files {
            self.write(&format!("{folder}/{}", name.as_ref()), content);
        }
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

    /// Every feedback file in `out`, without the numbered lines that quote the students' own code.
    pub fn feedback_beside_code(&self, out: &str) -> String {
        let code = self.read_all(&format!("{out}/sources"));
        let feedback = self.read_all(&format!("{out}/feedback"));
        let lines = feedback.split_inclusive('\n');
        let beside = lines.filter(|line| match line.trim().split_once(" | ") {
            Some((number, text)) => number.parse::<usize>().is_err() || !code.contains(text),
            None => true,
        });
        beside.collect()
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
        for locale in ["LC_ALL", "LC_MESSAGES", "LANG"] {
            command.env_remove(locale);
        }
        command
    }

    pub fn command(&self, line: &str) -> Command {
        self.command_of(Path::new(JUDGE), line)
    }

    pub fn judge(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Runs the judge with `typed` as its standard input.
    pub fn judge_typing(&self, line: &str, typed: &str) -> Ran {
        let path = self.aside.path().join("typed");
        fs::write(&path, typed).unwrap();
        Ran::of(self.command(line).stdin(File::open(path).unwrap()))
    }

    /// Starts the judge and leaves it running, unheard.
    pub fn start(&self, line: &str) -> Background {
        let mut command = self.command(line);
        Background::start(command.stdout(Stdio::null()).stderr(Stdio::null()))
    }

    pub fn serve(&self, line: &str) -> Served {
        Served::start(&mut self.command(line))
    }

    /// Saves a program and tests it on the cases in `t`. The JSON report goes to a file, so the
    /// screen is the one that people see.
    pub fn test(&self, name: &str, source: impl AsRef<[u8]>, flags: &str) -> Ran {
        self.write(name, source);
        let folder = tempfile::tempdir_in(&self.aside).unwrap();
        let report = folder.path().join("report.json");
        let mut command = self.command(&format!("test --cases t {flags}"));
        command.arg("--json").arg(&report).args(["--", name]);
        Ran::of(&mut command).with_report(fs::read_to_string(report).ok())
    }
}
