//! The likeliest reason why an output is wrong. The first that fits is given.

use super::bytes::{Position, is_space, tokens};
use super::characters::{half_width, stand_in};
use crate::model::Hint;
use crate::text;

pub(super) fn find(answer: &[u8], output: &[u8], at: Position) -> Option<Hint> {
    let (wanted, given) = (answer.trim_ascii(), output.trim_ascii());
    let rest = &output[at.output..];
    Some(if given.is_empty() && !wanted.is_empty() {
        Hint::PrintedNothing
    } else if rest.starts_with(b"\r") && words(answer).eq(words(output)) {
        Hint::CarriageReturns
    } else if answer.strip_suffix(b"\n") == Some(output) {
        Hint::NoFinalNewline
    } else if letters(answer).eq(letters(output)) {
        Hint::OnlySpacing
    } else if same_after(answer, output, |c| Some(c.to_ascii_lowercase())) {
        Hint::OnlyLetterCase
    } else if same_after(answer, output, |c| half_width(c).or(Some(c)))
        || (starts_full_width(rest) && wanted.is_ascii())
    {
        Hint::FullWidthCharacters
    } else if rest.starts_with(b"\x1b[") {
        Hint::EscapeCodes
    } else if same_after(answer, output, |c| (!text::is_invisible(c)).then_some(c)) {
        Hint::InvisibleCharacters
    } else if stops_short(given, wanted) {
        Hint::StopsShort
    } else if !wanted.is_empty() && ends_with_whole(given, wanted) {
        Hint::TextBeforeAnswer
    } else if starts_with_whole(given, wanted) {
        Hint::TextAfterAnswer
    } else if holds_every_line(given, wanted) {
        Hint::TextAmongAnswer
    } else if str::from_utf8(output).is_err() && str::from_utf8(answer).is_ok() {
        Hint::NotUtf8
    } else {
        return None;
    })
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    tokens(text).map(|token| token.bytes)
}

/// Characters other than ASCII whitespace, with a stand-in for each invalid byte.
fn letters(bytes: &[u8]) -> impl Iterator<Item = char> {
    // Word by word, since decoding checks all that it is given before it yields anything.
    let chunks = words(bytes).flat_map(<[u8]>::utf8_chunks);
    chunks.flat_map(|chunk| {
        let stand_ins = chunk.invalid().iter().map(stand_in);
        chunk.valid().chars().chain(stand_ins)
    })
}

/// Whether the letters are the same once `change` has replaced or dropped each.
fn same_after(answer: &[u8], output: &[u8], change: fn(char) -> Option<char>) -> bool {
    let changed_output = letters(output).filter_map(change);
    letters(answer).filter_map(change).eq(changed_output)
}

fn starts_full_width(text: &[u8]) -> bool {
    let first = letters(&text[..text.len().min(char::MAX_LEN_UTF8)]).next();
    first.and_then(half_width).is_some()
}

/// 10 is not the first part of 100, but another number.
fn stops_short(output: &[u8], answer: &[u8]) -> bool {
    let Some(missing) = answer.strip_prefix(output) else {
        return false;
    };
    let cuts_a_number = output.last().is_some_and(u8::is_ascii_digit)
        && missing.first().is_some_and(u8::is_ascii_digit);
    !cuts_a_number
}

/// Whether `text` begins with `start`, and that is not just the first part of a word.
fn starts_with_whole(text: &[u8], start: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(start) else {
        return false;
    };
    start.is_empty() || rest.first().is_some_and(|byte| is_space(*byte))
}

/// Whether `text` ends with `end`, and that is not just the last part of a number or word.
fn ends_with_whole(text: &[u8], end: &[u8]) -> bool {
    match text.strip_suffix(end) {
        None => false,
        Some([.., b'-' | b'.']) => !end.first().is_some_and(u8::is_ascii_digit),
        Some(before) => !before.last().is_some_and(u8::is_ascii_alphanumeric),
    }
}

/// Whether each line of the answer ends a line of the output, in order.
fn holds_every_line(output: &[u8], answer: &[u8]) -> bool {
    let mut printed = filled_lines(output);
    output.len() > answer.len()
        && filled_lines(answer).all(|wanted| printed.any(|line| ends_with_whole(line, wanted)))
}

fn filled_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii);
    lines.filter(|line| !line.is_empty())
}
