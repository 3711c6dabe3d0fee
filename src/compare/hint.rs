//! One fixed sentence on why an output may be wrong. No hint quotes the answer or the output.

use super::Position;
use super::rules::{is_space, tokens};
use crate::text;

pub(super) fn find(answer: &[u8], output: &[u8], at: Position) -> Option<&'static str> {
    let (wanted, given) = (answer.trim_ascii(), output.trim_ascii());
    let words = |text| tokens(text).map(|(_, token)| token);
    let same_after = |change: fn(char) -> Option<char>| {
        letters(answer)
            .filter_map(change)
            .eq(letters(output).filter_map(change))
    };
    let here = letters(&output[at.output..output.len().min(at.output + 4)]).next();
    Some(if given.is_empty() && !wanted.is_empty() {
        "the program printed nothing"
    } else if output.get(at.output) == Some(&b'\r') && words(answer).eq(words(output)) {
        "lines end with a carriage return (CR); print \\n, not \\r\\n"
    } else if answer.strip_suffix(b"\n") == Some(output) {
        "the last line lacks its newline"
    } else if same_after(Some) {
        "only spacing or line breaks differ"
    } else if same_after(|c| Some(c.to_ascii_lowercase())) {
        "only letter case differs"
    } else if same_after(|c| half_width(c).or(Some(c)))
        || here.and_then(half_width).is_some() && wanted.is_ascii()
    {
        "full-width and half-width characters differ, such as ：（），and :(), ; check the input method"
    } else if output[at.output..].starts_with(b"\x1b[") {
        "the output holds terminal escape codes, for colour or to clear the screen; print plain text"
    } else if same_after(|c| Some(c).filter(|c| !text::is_invisible(*c))) {
        "the output holds invisible characters, which the diff draws"
    } else if wanted.starts_with(given) {
        "the output is right so far, but stops short"
    } else if !wanted.is_empty() && ends_with_whole(given, wanted) {
        "a prompt or other text is printed before the answer; print the answer alone"
    } else if given
        .strip_prefix(wanted)
        .is_some_and(|rest| wanted.is_empty() || rest.first().is_some_and(|byte| is_space(*byte)))
    {
        "the answer is followed by more text, such as debug output"
    } else if holds_every_line(given, wanted) {
        "prompts or debug text are mixed in with the answer; print those to stderr"
    } else if std::str::from_utf8(output).is_err() && std::str::from_utf8(answer).is_ok() {
        "the output is not valid UTF-8 text"
    } else {
        return None;
    })
}

/// Characters other than ASCII whitespace, with a stand-in for each invalid byte.
fn letters(bytes: &[u8]) -> impl Iterator<Item = char> {
    let invalid = |byte: &u8| char::from_u32(0xf700 + u32::from(*byte)).unwrap_or_default();
    let chars = bytes.utf8_chunks().flat_map(move |chunk| {
        chunk
            .valid()
            .chars()
            .chain(chunk.invalid().iter().map(invalid))
    });
    chars.filter(|c| !(c.is_ascii() && is_space(*c as u8)))
}

fn half_width(c: char) -> Option<char> {
    match c {
        '！'..='～' => char::from_u32(c as u32 - 0xfee0),
        '。' => Some('.'),
        '、' => Some(','),
        _ => None,
    }
}

/// Whether `text` ends with `end`, and that is not just the last part of a number or word.
fn ends_with_whole(text: &[u8], end: &[u8]) -> bool {
    let joins = |byte: &u8| {
        byte.is_ascii_alphanumeric()
            || (b"-.".contains(byte) && end.first().is_some_and(u8::is_ascii_digit))
    };
    text.strip_suffix(end)
        .is_some_and(|before| !before.last().is_some_and(joins))
}

fn holds_every_line(output: &[u8], answer: &[u8]) -> bool {
    let lines = |text| {
        <[u8]>::split(text, |byte| *byte == b'\n')
            .map(<[u8]>::trim_ascii)
            .filter(|line| !line.is_empty())
    };
    let mut printed = lines(output);
    output.len() > answer.len()
        && lines(answer).all(|wanted| printed.any(|line| ends_with_whole(line, wanted)))
}
