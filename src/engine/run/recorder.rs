//! Keeping the two ends of an exchange, however long it is.

use crate::model::{Said, Speaker, Transcript};
use crate::text;
use std::collections::VecDeque;

/// At each end.
const LINES: usize = 12;
const COLUMNS: usize = 100;
/// Enough for more than `COLUMNS` characters, so that a cut shows.
const LINE_BYTES: usize = (COLUMNS + 1) * char::MAX_LEN_UTF8;

#[derive(Default)]
pub struct Recorder {
    /// The first `LINES`, and then up to as many of the latest.
    lines: VecDeque<Line>,
    omitted_lines: u64,
}

struct Line {
    by: Speaker,
    bytes: Vec<u8>,
    is_whole: bool,
}

impl Recorder {
    /// A line also ends where the other side speaks, as after a prompt.
    pub fn add(&mut self, by: Speaker, bytes: &[u8]) {
        for part in bytes.split_inclusive(|byte| *byte == b'\n') {
            if (self.lines.back()).is_none_or(|last| last.is_whole || last.by != by) {
                self.begin_line(by);
            }
            if let Some(line) = self.lines.back_mut() {
                let room = LINE_BYTES - line.bytes.len();
                line.bytes.extend(&part[..part.len().min(room)]);
                line.is_whole = part.ends_with(b"\n");
            }
        }
    }

    fn begin_line(&mut self, by: Speaker) {
        let mut bytes = Vec::new();
        if self.lines.len() == 2 * LINES
            && let Some(dropped) = self.lines.remove(LINES)
        {
            self.omitted_lines += 1;
            bytes = dropped.bytes;
            bytes.clear();
        }
        self.lines.push_back(Line {
            by,
            bytes,
            is_whole: false,
        });
    }

    pub fn transcript(&self) -> Transcript {
        let mut said = self.lines.iter().map(|line| Said {
            by: line.by,
            text: text::head(&text::printable(line.bytes.trim_ascii_end()), COLUMNS),
        });
        Transcript {
            start: said.by_ref().take(LINES).collect(),
            omitted_lines: self.omitted_lines,
            end: said.collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(lines: &[Said]) -> Vec<&str> {
        lines.iter().map(|said| said.text.as_str()).collect()
    }

    #[test]
    fn pieces_join_into_lines_until_the_other_side_speaks() {
        let mut recorder = Recorder::default();
        recorder.add(Speaker::Program, b"gue");
        recorder.add(Speaker::Program, b"ss? ");
        recorder.add(Speaker::Interactor, b"1\n2\n");
        assert_eq!(texts(&recorder.transcript().start), ["guess?", "1", "2"]);
    }

    #[test]
    fn a_long_exchange_keeps_its_ends_and_a_long_line_its_start() {
        let mut recorder = Recorder::default();
        for number in 1..100 {
            recorder.add(Speaker::Program, format!("{number}\n").as_bytes());
        }
        recorder.add(Speaker::Interactor, &[b'x'; 100_000]);
        let transcript = recorder.transcript();
        assert_eq!(texts(&transcript.start).last(), Some(&"12"));
        assert_eq!(transcript.omitted_lines, 76);
        assert_eq!(transcript.end[0].text, "89");
        assert_eq!(transcript.end[LINES - 1].text, "x".repeat(COLUMNS) + "…");
    }
}
