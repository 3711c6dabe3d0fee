//! A problem's inputs without the final newline that reading them adds.

use super::case_spec::Content;
use super::definition::Problem;
use super::encoding::CaseEncoding;
use std::collections::HashSet;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

#[derive(Clone)]
pub struct AsSaved {
    pub problem: Problem,
    /// The names of the cases whose input was saved with no final newline.
    changed: HashSet<String>,
}

impl AsSaved {
    /// None where every input ends as it was saved.
    pub fn of(problem: &Problem) -> Option<Self> {
        let mut inputs = Vec::new();
        for case in problem.cases() {
            if let Content::File { path, encoding } = &case.input
                && gains_a_newline(path, *encoding)
            {
                let input = Content::WithoutFinalNewline(Box::new(case.input.clone()));
                inputs.push((case.name.clone(), input));
            }
        }
        if inputs.is_empty() {
            return None;
        }
        Some(Self {
            changed: inputs.iter().map(|(name, _)| name.clone()).collect(),
            problem: problem.with_inputs(inputs.into_iter().collect()),
        })
    }

    pub fn changes(&self, case: &str) -> bool {
        self.changed.contains(case)
    }
}

/// False for a file that cannot be read, which is an error when it is judged.
fn gains_a_newline(path: &Path, encoding: CaseEncoding) -> bool {
    let needs_a_look =
        encoding != CaseEncoding::Raw && last_byte(path).is_some_and(|it| it != b'\n');
    needs_a_look && encoding.lacks_final_newline(path)
}

fn last_byte(path: &Path) -> Option<u8> {
    let length = path.metadata().ok()?.len();
    let offset = length.checked_sub(1)?;
    let mut last = [0];
    File::open(path)
        .ok()?
        .read_exact_at(&mut last, offset)
        .ok()?;
    Some(last[0])
}
