//! Reading what a program that has the checks of memory wrote to stderr.

use crate::language::Staged;
use crate::model::{CodePlace, MemoryFault, Misuse};

const ERROR: &str = "ERROR: AddressSanitizer: ";
/// These four are written by build/checks.h.
const LEAK: &str = "judge: leak\n";
const OPEN_FILE: &str = "judge: open file\n";
const EXIT: &str = "judge: exit was called";
const END: &str = "judge: memory checked";
const FRAME: &str = "@ ";

/// How each of the sanitizer's errors begins. The first that fits counts.
const KINDS: [(&str, Misuse); 15] = [
    ("heap-buffer-overflow", Misuse::OutsideBlock),
    ("heap-use-after-free", Misuse::AfterFree),
    ("stack-buffer-", Misuse::OutsideArray),
    ("dynamic-stack-buffer-", Misuse::OutsideArray),
    ("global-buffer-", Misuse::OutsideArray),
    ("container-overflow", Misuse::OutsideArray),
    ("negative-size-param", Misuse::OutsideArray),
    ("unknown-crash", Misuse::OutsideArray),
    ("stack-use-after-", Misuse::AfterScope),
    ("stack-overflow", Misuse::StackOverflow),
    ("attempting double-free", Misuse::FreedTwice),
    ("attempting free", Misuse::BadFree),
    ("alloc-dealloc-mismatch", Misuse::MismatchedFree),
    ("new-delete-type-mismatch", Misuse::MismatchedFree),
    ("SEGV", Misuse::WildPointer),
];

#[derive(Debug, PartialEq)]
pub enum Finding {
    Clean,
    Fault(MemoryFault),
    /// The run did not get as far as its report.
    Unfinished,
}

/// `own` are the student's files.
pub fn finding(stderr: &str, own: &Staged) -> Finding {
    if let Some((_, report)) = stderr.split_once(ERROR) {
        let place = frames(report).find_map(|frame| own_place(frame, own));
        return match kind_of(report) {
            Some(kind) => Finding::Fault(MemoryFault { kind, place }),
            None => Finding::Unfinished,
        };
    }
    let mut leaks = Vec::from_iter(stderr.split(LEAK).skip(1));
    // `exit` runs no destructor of a local container, which is no fault of the program's.
    if stderr.contains(EXIT) {
        leaks.retain(|leak| !is_by_a_library(leak));
    }
    leaks.sort_by_key(|leak| is_by_a_library(leak));
    if leaks.is_empty() {
        return without_leaks(stderr, own);
    }
    let mut all_frames = leaks.into_iter().flat_map(frames);
    Finding::Fault(MemoryFault {
        kind: Misuse::Leak,
        place: all_frames.find_map(|frame| own_place(frame, own)),
    })
}

/// A file that the teacher's code left open is no fault of the student's.
fn without_leaks(stderr: &str, own: &Staged) -> Finding {
    let mut openers = stderr.split(OPEN_FILE).skip(1).flat_map(frames);
    match openers.find_map(|frame| own_place(frame, own)) {
        Some(place) => Finding::Fault(MemoryFault {
            kind: Misuse::OpenFile,
            place: Some(place),
        }),
        None if stderr.contains(END) => Finding::Clean,
        None => Finding::Unfinished,
    }
}

fn kind_of(report: &str) -> Option<Misuse> {
    let first_line = report.lines().next()?;
    if first_line.contains("-param-overlap") {
        Some(Misuse::OverlappingCopy)
    } else if first_line.starts_with("SEGV") && report.contains("zero page") {
        Some(Misuse::NullPointer)
    } else {
        let mut kinds = KINDS.iter();
        Some(kinds.find(|(start, _)| first_line.starts_with(start))?.1)
    }
}

/// Those of the first stack in `report`.
fn frames(report: &str) -> impl Iterator<Item = &str> {
    let lines = report.lines().skip_while(|line| !line.starts_with(FRAME));
    lines.map_while(|line| line.strip_prefix(FRAME))
}

fn is_by_a_library(leak: &str) -> bool {
    frames(leak)
        .next()
        .is_some_and(|it| it.contains("/include/"))
}

/// A frame names a file as it was staged, perhaps after a folder.
fn own_place(frame: &str, own: &Staged) -> Option<CodePlace> {
    let (path, line) = frame.rsplit_once(':')?;
    let line: usize = line.parse().ok()?;
    let is_called = |name: &str| path == name || path.ends_with(&format!("/{name}"));
    let mut files = own.files.iter().filter(|it| !it.is_support());
    let file = files.find(|it| is_called(&it.name))?;
    let is_real = (1..=file.text.lines().count()).contains(&line) && !path.contains("/include/c++");
    is_real.then(|| CodePlace {
        file: file.original.clone(),
        line,
    })
}
