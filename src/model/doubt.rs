//! Something other than the student's work and the problem may have decided a score. The score
//! stands, and is on the teacher's list until an override accepts or replaces it. Only the teacher
//! sees a doubt.

use super::code_rule::UncheckedRule;
use super::dialect::DialectUse;
use super::hint::MisnamedFile;
use super::lateness::LateDoubt;
use super::missing_module::MissingModule;
use super::owner_doubt::OwnerDoubt;
use super::work_doubt::WorkDoubt;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Doubt {
    /// The program gave different results on one input.
    Varies { cases: Vec<String> },
    /// It passed the time limit by no more than a slower or busier machine explains.
    JustTooSlow { cases: Vec<String> },
    /// A signal ended it twice over, which it may not have sent itself.
    Killed { cases: Vec<String> },
    /// It passed these cases, and its memory could not be checked on them.
    MemoryUnchecked { cases: Vec<String> },
    /// One output passed these cases, whose inputs and answers differ.
    SameOutput { cases: [String; 2] },
    /// It may break one of the problem's rules.
    RuleUnchecked(UncheckedRule),
    /// It needs a module that this machine lacks.
    NotInstalled(MissingModule),
    /// It failed, and has code that needs the student's own computer.
    ProbablyWorkedAtHome(DialectUse),
    /// It failed, and would have found this file on Windows.
    Misnamed(MisnamedFile),
    /// What was judged may not be what the student meant to hand in.
    Work(WorkDoubt),
    /// What was judged may not be this student's, or not theirs alone.
    Owner(OwnerDoubt),
    /// The override with this reason was written for other work. `work` marks the present one.
    Outdated { reason: String, work: String },
    /// An override leads to a score that is too high to pass for a bonus.
    FarOverMaximum,
    /// It may be late.
    Late(LateDoubt),
    /// An override adjusts a score or a total, and the work is missing.
    NothingToAdjust,
    /// The teacher's copy does not compile.
    MendedCopyIsBroken,
    /// The teacher's copy earns less than the student's program, which earns this.
    MendedCopyIsWorse { own_score: f64 },
}
