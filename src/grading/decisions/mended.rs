//! The teacher's mended copy of a program.

use crate::error::{Result, bail};
use crate::grading::own_work::OwnWork;
use crate::language::Source;
use crate::problem::{Problem, Workspace};
use std::path::Path;

/// `written` is its path from `folder`, which holds the overrides, or else from the current one.
pub fn load(
    written: &str,
    folder: &Path,
    workspace: &Workspace,
    problem: &Problem,
) -> Result<Source> {
    let relative = written.trim().replace('\\', "/");
    if relative.is_empty() {
        bail!("give the path of the mended copy");
    }
    let places = [folder.join(&relative), relative.into()];
    let Some(path) = places.iter().find(|it| it.exists()) else {
        bail!(
            "there is no {}; give the path of the mended copy, from the folder of this file",
            places[0].display()
        );
    };
    let source = OwnWork::load(path, workspace, problem)?.source;
    // Judging it would make the teacher's slip the student's zero.
    let mut files = source.files.iter();
    if !files.any(|file| workspace.languages.is_code(&file.name)) {
        bail!(
            "{} holds no program; give the mended source file, or its folder",
            path.display()
        );
    }
    Ok(source)
}
