//! How a program stands with a problem's `forbid` and `require`.

use super::CodePlace;
use serde::{Deserialize, Serialize};

/// Each has what the rule is about, as the problem writes it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum BrokenRule {
    Forbidden { subject: String, place: CodePlace },
    Required { subject: String },
}

/// A rule that a program may or may not keep. It is judged as if it did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UncheckedRule {
    pub subject: String,
    pub is_required: bool,
    pub place: CodePlace,
    pub cause: Uncertainty,
}

/// Why the syntax tree does not tell whether a program uses something.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Uncertainty {
    /// The compiler took the code, and the parser did not.
    Unparsed,
    /// The program has a function of that name, and so has a library.
    MayBeOwn,
    /// It is under an `#if` that was not worked out.
    Conditional,
    /// `bits/stdc++.h` brings in the header, needed or not.
    EveryHeader,
    /// A cycle depends on where a call goes.
    UnknownCallee,
    /// It calls Microsoft's variant, as `strcpy_s` is of `strcpy`.
    CheckedVariant,
}
