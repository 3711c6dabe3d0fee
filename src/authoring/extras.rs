//! The arguments and files of new cases.

use crate::error::{Result, bail};
use crate::model::ExpectedExit;
use crate::problem::{CaseExtras, DataFile, Problem};
use crate::{files, text};
use std::collections::HashSet;
use std::path::PathBuf;

/// What `judge add` is told beside the input.
pub struct AskedExtras<'a> {
    pub arguments: &'a [String],
    /// Files and folders, each given under its own name.
    pub files: &'a [PathBuf],
    pub exit_code: Option<ExpectedExit>,
    pub checks_stderr: bool,
    /// The names of the files to expect.
    pub leaves: &'a [String],
}

impl AskedExtras<'_> {
    /// What is expected of stderr and the files is empty, until the reference gives it.
    pub fn resolve(&self, problem: &Problem) -> Result<CaseExtras> {
        let mut extras = CaseExtras {
            arguments: self.arguments.to_vec(),
            exit_code: self.exit_code,
            ..CaseExtras::default()
        };
        if self.checks_stderr {
            extras.stderr = Vec::new().into();
        }
        for path in self.files {
            let name = files::name_of(path);
            if !path.is_dir() {
                extras.given_files.push(DataFile::at(name, path));
                continue;
            }
            let inner = DataFile::all_in(path)?;
            if inner.is_empty() {
                extras
                    .given_files
                    .push(DataFile::at(format!("{name}/"), path));
            }
            for file in inner {
                let name = format!("{name}/{}", file.name);
                extras.given_files.push(DataFile { name, ..file });
            }
        }
        for name in self.leaves {
            extras.expected_files.push(DataFile {
                name: name.clone(),
                saved: Vec::new().into(),
                encoding: Default::default(),
            });
        }
        // In the order in which they will be read back.
        extras
            .given_files
            .sort_by(|a, b| text::natural(&a.name, &b.name));
        check_names(&extras.given_files)?;
        check_names(&extras.expected_files)?;
        extras.check_sizes()?;
        Ok(extras.with_encoding(problem.settings().case_encoding))
    }
}

fn check_names(all: &[DataFile]) -> Result<()> {
    let mut seen = HashSet::new();
    for DataFile { name, .. } in all {
        let mut steps = name.strip_suffix('/').unwrap_or(name).split('/');
        if steps.any(|step| step.is_empty() || step.contains('\\') || files::is_litter(step)) {
            bail!(
                "`{name}` cannot be a file of a case; give a name within the program's folder \
                 that is not hidden, such as out.txt or out/1.txt"
            );
        }
        if !seen.insert(name) {
            bail!("two files would both be {name}; drop or rename one");
        }
    }
    Ok(())
}

/// A generator makes only an input. So its cases are plain if any case is, and otherwise take the
/// extras that the problem's cases share, leaving out those that expect a failure.
pub fn for_generated_cases(problem: &Problem) -> Result<CaseExtras> {
    let cases = problem.all_inputs();
    if cases.is_empty() || cases.iter().any(|case| case.extras.is_empty()) {
        return Ok(CaseExtras::default());
    }
    let mut ordinary = cases;
    ordinary.retain(|case| !case.extras.exit_code().is_failure());
    let Some(first) = ordinary.first() else {
        return Ok(CaseExtras::default());
    };
    let shared = first.extras.given_digest()?;
    for case in &ordinary {
        if case.input.is_absent() || case.extras.given_digest()? != shared {
            bail!(
                "{}: a generator makes only stdin, and these cases differ in their arguments or \
                 files, so it cannot make more; use `judge add`, and do without a generator",
                problem.id
            );
        }
    }
    Ok(CaseExtras {
        settings_file: None,
        given_folder: None,
        expected_folder: None,
        ..first.extras.clone()
    })
}
