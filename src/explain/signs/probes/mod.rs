//! Copies of a program with probes in them. A probe has a number, and writes it to stderr when
//! what it watches for happens. A program that forges one gains only a line of its own.

mod loops;
mod misuses;
mod results;
mod sanitizers;
mod watches;

pub use loops::find_endless_loop;
pub use misuses::find_misuses;
pub use results::find_odd_results;

use crate::language::{Grammar, SUPPORT_PREFIX, Staged, StagedFile};
use std::sync::Arc;

const NOTE: &str = "judge: probe ";
/// The probes of C and Java keep their state in arrays of this size.
const MOST_PROBES: usize = 4096;
/// How Python reaches its probes from anywhere, with no line added.
const PYTHON_PROBES: &str = "__import__('_judge_.probes').probes";

/// Adds the code that the probes call.
fn with_probes(mut staged: Staged) -> Staged {
    let (name, text) = match staged.language.grammar() {
        Some(Grammar::Python) => ("probes.py", include_str!("probes.py")),
        Some(Grammar::Java) => ("Probes.java", include_str!("Probes.java")),
        _ => ("probes.h", include_str!("probes.h")),
    };
    let name = format!("{SUPPORT_PREFIX}/{name}");
    let file = StagedFile::support(&name, text.into(), &staged.language);
    if !file.is_unit {
        staged.language = Arc::new(staged.language.without_shortcuts());
        staged.flags.extend(["-include".into(), name]);
    }
    staged.files.push(file);
    staged
}

/// The number of the probe that wrote a line of stderr.
fn probe_of(line: &str) -> Option<usize> {
    line.strip_prefix(NOTE)?.parse().ok()
}
