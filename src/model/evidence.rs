//! What is kept to explain a failure. All of it is bounded, and already safe to print.

use crate::text;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    pub input: Excerpt,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<Diff>,
    #[serde(skip_serializing_if = "Excerpt::is_empty")]
    pub stderr: Excerpt,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub text: String,
    pub omitted_bytes: u64,
}

impl Excerpt {
    /// The first `lines` of a text whose whole length is `total`, and that begins with `start`.
    pub fn new(start: &[u8], total: u64, lines: usize, columns: usize) -> Self {
        let (mut shown, mut used) = (Vec::new(), 0);
        for line in start.split_inclusive(|byte| *byte == b'\n').take(lines) {
            let drawn = text::printable(line[..line.len().min(columns * 4)].trim_ascii_end());
            let cropped = text::head(&drawn, columns);
            used += if cropped == drawn {
                line.len()
            } else {
                line.len().min(cropped.len())
            };
            shown.push(cropped);
        }
        Self {
            text: shown.join("\n"),
            omitted_bytes: total.saturating_sub(used as u64),
        }
    }

    pub fn of(whole: &[u8], lines: usize, columns: usize) -> Self {
        Self::new(whole, whole.len() as u64, lines, columns)
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.omitted_bytes == 0
    }
}

impl std::fmt::Display for Excerpt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)?;
        match self.omitted_bytes {
            0 => Ok(()),
            more => write!(f, "\n… {} more not shown", text::size(more)),
        }
    }
}

/// One hunk of a unified diff, from the first difference on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    /// Where the output first goes wrong, counted from 1, in characters.
    pub line: usize,
    pub column: usize,
    /// The `@@ … @@` line.
    pub header: String,
    pub lines: Vec<DiffLine>,
    pub omitted_expected_lines: usize,
    pub omitted_output_lines: usize,
}

impl Diff {
    pub fn omission(&self) -> Option<String> {
        let (expected, output) = (self.omitted_expected_lines, self.omitted_output_lines);
        (expected + output > 0).then(|| {
            format!(
                "… not shown: {} of the expected text and {output} of the output",
                text::count(expected, "more line")
            )
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DiffLine {
    /// `-` for expected, `+` for output, a space for both.
    pub sign: char,
    pub before: String,
    /// The part that differs from the matching line on the other side.
    pub marked: String,
    pub after: String,
}
