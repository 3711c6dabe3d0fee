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
    let relative = on_this_system(written);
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

/// Windows copies a path in quotes, and by its own name for a drive or for WSL's files.
fn on_this_system(written: &str) -> String {
    let path = written.trim().trim_matches('"').replace('\\', "/");
    match Vec::from_iter(path.splitn(5, '/'))[..] {
        ["", "", "wsl$" | "wsl.localhost", _distribution, within] => format!("/{within}"),
        [drive, _, ..] if matches!(drive.as_bytes(), [_, b':']) => {
            format!("/mnt/{}{}", drive[..1].to_lowercase(), &path[2..])
        }
        _ => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_may_be_copied_from_windows() {
        let table = [
            (r" mended\a.c ", "mended/a.c"),
            (
                r#""C:\Users\王\Desktop\hw 1\a.c""#,
                "/mnt/c/Users/王/Desktop/hw 1/a.c",
            ),
            (r"\\wsl.localhost\Ubuntu\home\t\a.c", "/home/t/a.c"),
            ("/home/t/a.c", "/home/t/a.c"),
        ];
        for (written, meant) in table {
            assert_eq!(on_this_system(written), meant);
        }
    }
}
