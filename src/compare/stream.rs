//! Accepting a large output in little memory, a piece at a time.

use super::bytes::{is_continuation, is_space};
use super::rules::Rule;
use crate::text;
use std::io::{self, Read};

pub const PIECE_BYTES: usize = 128 * 1024;

/// True only if `rule` accepts the output. False decides nothing: compare the whole then.
/// With `clean`, the answer is read as case files are.
pub fn accepts(
    rule: &Rule,
    mut answer: impl Read,
    mut output: impl Read,
    clean: bool,
    piece: usize,
) -> io::Result<bool> {
    let (mut wanted, mut given, mut at_start) =
        (Vec::with_capacity(piece), Vec::with_capacity(piece), true);
    loop {
        answer
            .by_ref()
            .take((piece - wanted.len()) as u64)
            .read_to_end(&mut wanted)?;
        output
            .by_ref()
            .take((piece - given.len()) as u64)
            .read_to_end(&mut given)?;
        let is_last = wanted.len() < piece && given.len() < piece;
        let identical = (!is_last)
            .then(|| identical_start(rule, &wanted, &given))
            .flatten();
        let (used, matched) = match identical.filter(|end| !clean || is_plain(&wanted[..*end])) {
            Some(end) => (end, end),
            None => {
                let ends = if is_last {
                    Some((wanted.len(), given.len()))
                } else {
                    whole_lines(&wanted, &given)
                };
                let Some((used, matched)) = ends else {
                    return Ok(false);
                };
                let Some(expected) = (if clean {
                    cleaned(&wanted[..used], at_start)
                } else {
                    Some(wanted[..used].to_vec())
                }) else {
                    return Ok(false);
                };
                if rule
                    .first_difference(&expected, &given[..matched])
                    .is_some()
                {
                    return Ok(false);
                }
                (used, matched)
            }
        };
        if is_last {
            return Ok(true);
        }
        wanted.drain(..used);
        given.drain(..matched);
        at_start = false;
    }
}

/// How much can be skipped where both pieces are the same. The last token stays, since it may go on.
fn identical_start(rule: &Rule, wanted: &[u8], given: &[u8]) -> Option<usize> {
    let same = wanted.len().min(given.len());
    let last = (wanted[..same] == given[..same])
        .then(|| wanted[..same].iter().rposition(|byte| !is_space(*byte)))??;
    let is_numeric = rule.float_tolerance.is_some() || rule.flags.has_tolerance();
    let within_token = || {
        (1..=last)
            .rev()
            .find(|at| !is_continuation(wanted[*at]))
            .filter(|_| !is_numeric)
    };
    wanted[..last]
        .iter()
        .rposition(|byte| is_space(*byte))
        .map(|space| space + 1)
        .or_else(within_token)
}

/// The ends of the most lines that both pieces hold whole.
fn whole_lines(wanted: &[u8], given: &[u8]) -> Option<(usize, usize)> {
    memchr::memchr_iter(b'\n', wanted)
        .zip(memchr::memchr_iter(b'\n', given))
        .last()
        .map(|(a, b)| (a + 1, b + 1))
}

fn is_plain(bytes: &[u8]) -> bool {
    memchr::memchr2(b'\r', 0, bytes).is_none()
        && !bytes.starts_with("\u{feff}".as_bytes())
        && std::str::from_utf8(bytes).is_ok()
}

/// None for what only the whole file can settle: its encoding, or what a lone CR means.
fn cleaned(bytes: &[u8], at_start: bool) -> Option<Vec<u8>> {
    let text = std::str::from_utf8(bytes).ok().filter(|text| {
        !text.contains(['\0', '\x1a']) && (at_start || !text.starts_with('\u{feff}'))
    })?;
    (text.contains('\n') || !text.contains('\r'))
        .then(|| text::clean_lines(text).into_owned().into_bytes())
}
