//! Finds a language's real programs, past shims and proxies, and the folders that they need.

use super::Language;
use crate::error::{Result, bail, error};
use crate::files;
use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

#[rustfmt::skip]
const SYSTEM_FILES: &[&str] = &[
    "/usr/share", "/etc/ld.so.cache", "/etc/localtime", "/dev/zero", "/dev/random", "/dev/urandom",
    "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu",
];

/// Of an installation only these parts are granted: it may be a home or a project folder too.
const INSTALLED_PARTS: &[&str] = &[
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "pkg",
    "pyvenv.cfg",
];

#[derive(Debug)]
pub struct Toolchain {
    programs: BTreeMap<String, PathBuf>,
    /// The first line that the version command printed.
    pub version: String,
    /// Changes whenever the toolchain does.
    pub identity: String,
    /// Real paths, none inside another.
    pub readable: Vec<PathBuf>,
    pub env: Vec<(String, String)>,
}

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self> {
        let located: Vec<PathBuf> = match language.locate.first() {
            Some(name) => ask(language, &on_path(language, name)?, &language.locate[1..])?
                .lines()
                .map(PathBuf::from)
                .collect(),
            None => Vec::new(),
        };
        let commands = [&language.compile, &language.run, &language.version]
            .into_iter()
            .filter_map(|words| words.first());
        let mut programs = BTreeMap::new();
        for name in commands
            .chain(&language.needs)
            .filter(|name| !name.contains('{') && !name.starts_with("./"))
        {
            let offered = |path: &PathBuf| match path.is_dir() {
                true => Some(path.join("bin").join(name)),
                false => Some(path.clone()).filter(|_| language.locate.first() == Some(name)),
            };
            let real = located
                .iter()
                .filter_map(offered)
                .find(|path| is_executable(path));
            programs.insert(
                name.clone(),
                real.map_or_else(|| on_path(language, name), Ok)?,
            );
        }
        let version = match language.version.split_first() {
            Some((name, arguments)) => ask(
                language,
                programs.get(name).map_or(Path::new(name), |path| path),
                arguments,
            )?,
            None => String::new(),
        };
        let stamp = |path: &PathBuf| {
            fs::metadata(path)
                .map(|file| format!("{} {} {}\n", path.display(), file.len(), file.mtime()))
        };
        let identity = programs.values().flat_map(stamp).collect::<String>() + &version;

        let folders = programs
            .values()
            .map(|path| files::parent(path).display().to_string());
        let search_path = folders
            .chain([SYSTEM_PATH.into()])
            .collect::<Vec<_>>()
            .join(":");
        let fixed = [
            ("PATH", search_path.as_str()),
            ("LC_ALL", "C.UTF-8"),
            ("LANG", "C.UTF-8"),
            ("CCACHE_DISABLE", "1"),
        ];
        let mut env: BTreeMap<_, _> = fixed
            .iter()
            .map(|(name, value)| (name.to_string(), value.to_string()))
            .collect();
        env.extend(language.env.clone());
        Ok(Self {
            readable: readable(language, &programs, &located),
            version: version.lines().next().unwrap_or_default().to_owned(),
            env: env.into_iter().collect(),
            identity,
            programs,
        })
    }

    /// `words` with the program's name replaced by its full path.
    pub fn command(&self, mut words: Vec<String>) -> Vec<String> {
        if let Some(first) = words.first_mut()
            && let Some(path) = self.programs.get(first)
        {
            *first = path.display().to_string();
        }
        words
    }
}

fn readable(
    language: &Language,
    programs: &BTreeMap<String, PathBuf>,
    located: &[PathBuf],
) -> Vec<PathBuf> {
    let real = programs.values().flat_map(fs::canonicalize);
    let executables: Vec<PathBuf> = programs.values().cloned().chain(real).collect();
    let homes = executables.iter().filter_map(|path| {
        path.parent()
            .filter(|folder| folder.ends_with("bin"))?
            .parent()
    });
    let homes = homes
        .chain(located.iter().map(PathBuf::as_path))
        .chain(["/", "/usr", "/usr/local"].map(Path::new));

    let mut paths: Vec<PathBuf> = SYSTEM_FILES
        .iter()
        .map(PathBuf::from)
        .chain(executables.iter().cloned())
        .collect();
    for home in homes.collect::<BTreeSet<_>>() {
        paths.extend(INSTALLED_PARTS.iter().map(|part| home.join(part)));
        // Cross and conda compilers keep their system root in a folder such as x86_64-conda-linux-gnu.
        paths.extend(matching(
            &home
                .join(format!("{}-*", env::consts::ARCH))
                .to_string_lossy(),
        ));
    }
    let (absolute, relative): (Vec<_>, Vec<_>) = language
        .readable
        .iter()
        .partition(|pattern| pattern.starts_with('/'));
    paths.extend(absolute.into_iter().flat_map(|pattern| matching(pattern)));
    paths.extend(
        located
            .iter()
            .flat_map(|home| relative.iter().map(|part| home.join(part))),
    );
    let sorted: BTreeSet<PathBuf> = paths.iter().flat_map(fs::canonicalize).collect();
    let mut outermost: Vec<PathBuf> = sorted.into_iter().collect();
    outermost.dedup_by(|inner, outer| inner.starts_with(outer));
    outermost
}

/// The path itself, or with a final `*`, all that begin with it.
fn matching(pattern: &str) -> Vec<PathBuf> {
    let Some(start) = pattern.strip_suffix('*') else {
        return vec![pattern.into()];
    };
    let mut paths = files::children(files::parent(Path::new(pattern))).unwrap_or_default();
    paths.retain(|path| path.to_string_lossy().starts_with(start));
    paths
}

fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0)
}

fn on_path(language: &Language, name: &str) -> Result<PathBuf> {
    let search_path = env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.into());
    // A relative entry could pick up a program from a student's folder.
    let mut candidates = env::split_paths(&search_path)
        .map(|folder| folder.join(name))
        .filter(|path| path.is_absolute());
    candidates.find(|path| is_executable(path)).ok_or_else(|| {
        error!(
            "{} needs `{name}`, which is not on PATH; {}",
            language.name,
            remedy(language)
        )
    })
}

fn remedy(language: &Language) -> String {
    let what = if language.install.is_empty() {
        "it"
    } else {
        &language.install
    };
    format!(
        "install {what}, or change [languages.{}] in runner.toml",
        language.id
    )
}

/// Runs a trusted query. It runs in `/`, where no student's file can tell a shim what to start.
fn ask(language: &Language, program: &Path, arguments: &[String]) -> Result<String> {
    let output = Command::new(program)
        .args(arguments)
        .current_dir("/")
        .stdin(Stdio::null())
        .output();
    let cause = match output {
        Ok(output) => {
            let said = String::from_utf8_lossy(if output.stdout.is_empty() {
                &output.stderr
            } else {
                &output.stdout
            });
            if output.status.success() {
                return Ok(said.into_owned());
            }
            said.lines()
                .next()
                .map_or_else(|| output.status.to_string(), str::to_owned)
        }
        Err(cause) => cause.to_string(),
    };
    bail!(
        "{} needs {}, which does not work ({cause}); {}",
        language.name,
        program.display(),
        remedy(language)
    )
}
