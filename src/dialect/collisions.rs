//! Where a program of C or C++ uses the global names that it defines, and not the library's
//! members of the same names.

use crate::language::{Definitions, tokens};
use std::ops::Range;

const LIBRARY_SCOPES: [&str; 3] = ["std", "ios", "ios_base"];

pub fn uses_of_globals(masked: &str, own: &Definitions) -> Vec<Range<usize>> {
    let tokens: Vec<(usize, &str)> = tokens(masked).collect();
    let words: Vec<&str> = tokens.iter().map(|(_, word)| *word).collect();
    let mut uses = Vec::new();
    for (at, (offset, name)) in tokens.iter().enumerate() {
        if own.globals.contains(*name) && is_own(&words[..at], name, &words[at + 1..], own) {
            uses.push(*offset..offset + name.len());
        }
    }
    uses
}

/// A member of the program's own is renamed along with the global, since within its class the two
/// look alike.
fn is_own(before: &[&str], name: &str, after: &[&str], own: &Definitions) -> bool {
    match (before, after) {
        ([.., "include", "<"], _) => false,
        // What is called is a function, and no variable of the same name.
        (_, ["(", ..]) if own.variables.contains(name) && own.methods.contains(name) => false,
        ([.., scope, ":", ":"], _) => !LIBRARY_SCOPES.contains(scope),
        // `x-->y` compares.
        ([.., "-", "-", ">"], _) => true,
        ([.., "."] | [.., "-", ">"], ["(", ..]) => own.methods.contains(name),
        ([.., "."] | [.., "-", ">"], _) => own.fields.contains(name),
        _ => true,
    }
}
