//! Building with the sanitizers, and reading what they report.

use crate::engine::{memory_fault_in, with_checks};
use crate::explain::signs::code::{Code, OwnFile};
use crate::explain::signs::patterns::PATTERNS;
use crate::language::Staged;
use crate::model::{Cause, Diagnosis, Misuse};

const FLAGS: [&str; 4] = [
    "-fsanitize-recover=address",
    "-fsanitize=bounds,integer-divide-by-zero,signed-integer-overflow,vla-bound",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_JUDGE_EXPLAINS",
];
pub const ERROR: &str = "ERROR: AddressSanitizer: ";

pub fn with_sanitizers(staged: &Staged) -> Staged {
    let mut sanitized = with_checks(staged, "-O0");
    // They would cut short the pointer from a `malloc` that was never declared.
    sanitized
        .flags
        .retain(|it| !it.starts_with("-fno-builtin-"));
    sanitized.flags.extend(FLAGS.map(String::from));
    sanitized
}

pub fn cause_of(misuse: Misuse) -> Cause {
    match misuse {
        Misuse::Leak | Misuse::OpenFile => Cause::Leak,
        Misuse::OutsideBlock | Misuse::OutsideArray => Cause::IndexOutOfRange,
        Misuse::AfterFree | Misuse::AfterScope => Cause::DeadMemory,
        Misuse::FreedTwice | Misuse::BadFree | Misuse::MismatchedFree => Cause::BadFree,
        Misuse::OverlappingCopy => Cause::OverlappingCopy,
        Misuse::NullPointer => Cause::NullValue,
        Misuse::WildPointer => Cause::BadAddress,
        Misuse::StackOverflow => Cause::StackOverflow,
    }
}

/// From one line of stderr.
pub fn undefined_behaviour(code: &Code, line: &str) -> Option<Diagnosis> {
    let (place, message) = line.split_once(": runtime error: ")?;
    let (cause, _) = PATTERNS.undefined_behaviour.meaning_of(message)?;
    let (file, line) = own_line(code, place.rsplit_once(':')?.0)?;
    Some(file.diagnosis(cause, line))
}

/// AddressSanitizer's error that starts at `offset`, if it is in the student's code or in something
/// that this called.
pub fn memory_error(code: &Code, stderr: &str, offset: usize) -> Option<Diagnosis> {
    let (before, rest) = stderr.split_at(offset);
    let report = rest.split(ERROR).nth(1)?;
    // A signal that the program sends itself looks like an access at zero.
    if report.starts_with("SEGV") && code.pieces().any(|it| it.calls(&["raise", "kill"])) {
        return None;
    }
    let cause = if report.starts_with("ABRT") {
        let meaning = PATTERNS.aborts.meaning_of(before);
        meaning.map_or(Cause::Exception, |(cause, _)| cause)
    } else {
        cause_of(memory_fault_in(&format!("{ERROR}{report}"), code.staged)?.kind)
    };
    let lines = report.lines().skip_while(|it| !it.starts_with("@ "));
    let frames = lines.map_while(|it| it.strip_prefix("@ "));
    let own = Vec::from_iter(frames.filter_map(|it| own_line(code, it)));
    // The stack may run out on any line. The call that fills it is the next frame.
    let skipped = usize::from(cause == Cause::StackOverflow && own.len() > 2);
    let (file, line) = own.get(skipped)?;
    // Any small number that is used as a pointer is in the zero page too.
    let code_line = file.text.lines().nth(line - 1).unwrap_or_default();
    let is_null = report.contains("address 0x000000000000 ") || code_line.contains(['>', '[']);
    if cause == Cause::NullValue && !is_null {
        return Some(file.diagnosis(Cause::BadAddress, *line));
    }
    Some(file.diagnosis(cause, *line))
}

/// `place` is a path and a line. The path may begin with the folder of the build.
fn own_line<'a>(code: &'a Code, place: &str) -> Option<(&'a OwnFile<'a>, usize)> {
    let (path, line) = place
        .rsplit_once(':')
        .filter(|_| !place.contains("/include/c++"))?;
    let tails = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
    let file = [path]
        .into_iter()
        .chain(tails)
        .find_map(|it| code.staged_as(it))?;
    let line = line.parse().ok()?;
    file.place(line).map(|_| (file, line))
}
