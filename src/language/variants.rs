//! A language as one kind of build changes it.

use super::definition::Language;
use crate::error::{Result, bail};
use std::path::Path;

const CLASS_PATH_FLAGS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

impl Language {
    /// Without the additions that only save time. They strip a program, among other things.
    pub fn without_shortcuts(&self) -> Self {
        Self {
            fast_flags: Vec::new(),
            precompiled_header: String::new(),
            ..self.clone()
        }
    }

    pub fn with_make(&self) -> Self {
        Self {
            is_built_by_make: true,
            has_teachers_command: true,
            retry_flags: Vec::new(),
            needs: [&self.needs[..], &["make".into()]].concat(),
            install: format!("make and {}", self.install),
            ..self.without_shortcuts()
        }
    }

    /// Fails if JUnit is not installed.
    pub fn with_junit(&self) -> Result<Self> {
        if let Some(jar) = self.junit.iter().find(|it| !Path::new(it).is_file()) {
            bail!(
                "JUnit 5 is not installed: there is no {jar}; install it (Debian and Ubuntu: \
                 apt install junit5), or list its jars as `junit` under [languages.{}] in \
                 runner.toml",
                self.id
            );
        }
        let mut language = self.clone();
        let jars = self.junit.join(":");
        add_to_class_path(&mut language.compile, &jars);
        add_to_class_path(&mut language.run, &jars);
        // Each test is a short run, most of which is JUnit's own start.
        language.run.insert(1, "-XX:TieredStopAtLevel=1".into());
        // As Maven, Gradle and IDEs do. Without it a test that uses `assert` could not fail.
        language.run.insert(1, "-ea".into());
        language.readable.extend(self.junit.iter().cloned());
        Ok(language)
    }
}

/// The jars come first, so that no class of a student's stands in for one of theirs.
fn add_to_class_path(command: &mut Vec<String>, jars: &str) {
    if command.is_empty() {
        return;
    }
    let mut words = command.iter();
    let flag = words.position(|it| CLASS_PATH_FLAGS.contains(&it.as_str()));
    match flag.and_then(|flag| command.get_mut(flag + 1)) {
        Some(path) => *path = format!("{jars}:{path}"),
        None => drop(command.splice(1..1, ["-cp".into(), jars.into()])),
    }
}
