//! What a command reads, and so what none of its reports may replace.

use crate::error::{Result, bail};
use crate::files::{self, Links, Place};
use crate::language::{Languages, Source};
use crate::problem::{self, Problem, Workspace};
use crate::text;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// These configure a workspace, a problem or a grading, whether or not this command reads them.
const SETTINGS_FILES: &[&str] = &["runner.toml", "problem.toml", "overrides.toml"];
const STATEMENT_EXTENSIONS: &[&str] = &["md", "tex", "pdf", "txt"];

pub struct Inputs<'a> {
    languages: &'a Languages,
    inputs: Vec<Input>,
    /// The workspace's folder of every problem's cases.
    all_cases: Option<PathBuf>,
    /// The folder that the command grades into.
    pub out: Option<&'a Path>,
}

struct Input {
    /// A folder stands for all that is in it, or ever will be.
    path: PathBuf,
    /// What it is to the user, such as "the roster".
    role: &'static str,
}

impl<'a> Inputs<'a> {
    pub fn new(workspace: &'a Workspace, problems: &[Problem]) -> Self {
        let mut inputs = Self {
            languages: &workspace.languages,
            inputs: Vec::new(),
            all_cases: workspace.root().ok().map(|root| root.join("cases")),
            out: None,
        };
        inputs.add("the workspace's settings", workspace.settings_file());
        for problem in problems {
            inputs.add("the problem's settings", problem.settings_file());
            inputs.add("the cases", problem.files().archive());
            for pair in &problem.files().paired {
                inputs.add("the case", pair.input.iter().chain(&pair.answer));
                inputs.add("the case", pair.extras.paths());
            }
            inputs.add("the problem's file", problem.recipe().harness.paths());
            for program in problem.programs() {
                // One that cannot be loaded is reported when it is needed.
                if let Ok(source) = Source::load(program, &workspace.languages) {
                    inputs.add_source(&source);
                }
            }
        }
        inputs
    }

    pub fn add(&mut self, role: &'static str, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        for path in paths {
            let path = path.into();
            self.inputs.push(Input { path, role });
        }
    }

    /// For a source that was loaded from disk, and so has its path for a label.
    pub fn add_source(&mut self, source: &Source) {
        let path = Path::new(&source.label);
        let folder = if path.is_dir() {
            path
        } else {
            path.parent().unwrap_or(path)
        };
        let files = source.files.iter().map(|file| folder.join(&file.name));
        self.add("the source", files);
    }

    /// Refuses a report at `path`, which `flag` asked for, if writing it would change an input.
    pub fn check_spared_by(&self, flag: &str, path: &Path) -> Result<()> {
        if let Some(what) = self.changed_by(path)? {
            bail!(
                "{flag} {} would write over {what}; give the report a file of its own",
                path.display()
            );
        }
        Ok(())
    }

    fn changed_by(&self, report: &Path) -> Result<Option<String>> {
        let place = Place::of(report)?;
        let real = files::resolve(report)?;
        let has_other_names = real.metadata().is_ok_and(|file| file.nlink() > 1);
        for Input { path, role } in &self.inputs {
            let is_hit = Place::of(path)?.holds(&place)
                || (has_other_names && holds_hard_link(path, &place));
            if is_hit {
                let part = if path.is_dir() { "part of " } else { "" };
                return Ok(Some(format!("{part}{role} {}", path.display())));
            }
        }
        if !place.exists() {
            return Ok(None);
        }
        Ok(self.kind_of(&real, &place)?.map(String::from))
    }

    /// A build may read a header from anywhere, so such files are known by their names.
    fn kind_of(&self, real: &Path, place: &Place) -> Result<Option<&'static str>> {
        let name = files::name_of(real);
        if self.languages.is_code(&name) {
            return Ok(Some("a source file"));
        }
        if SETTINGS_FILES.contains(&name.as_str()) {
            return Ok(Some("a file of settings"));
        }
        let (_, extension) = text::split_extension(&name);
        if name.starts_with("statement") && STATEMENT_EXTENSIONS.contains(&extension.as_str()) {
            return Ok(Some("a problem's statement"));
        }
        if let Some(cases) = &self.all_cases
            && Place::of(cases)?.holds(place)
            && problem::is_named_like_a_case(&real.to_string_lossy())
        {
            return Ok(Some("a case"));
        }
        Ok(None)
    }
}

fn holds_hard_link(folder: &Path, file: &Place) -> bool {
    if !folder.is_dir() {
        return false;
    }
    let found = files::walk(folder, Links::List, |_| false).unwrap_or_default();
    let mut regular = found.iter().filter(|it| it.is_file);
    regular.any(|it| Place::of(&it.path).is_ok_and(|place| place.is(file)))
}
