//! Cutting what a compiler printed into its errors and warnings.

use regex_lite::Regex;
use std::sync::LazyLock;

/// Of gcc, clang and javac.
static ON_ONE_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?m)^(\S.*?):(\d+):(?:\d+:)? (?:fatal )?(error|warning|note): ";
    Regex::new(pattern).expect("the pattern is valid")
});
/// Of Python, Node and rustc, which stop at an error or print it first.
static OVER_LINES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let patterns = [
        r#"(?m)^  File "(?P<file>.+)", line (?P<line>\d+)\n(?:(?: .*)?\n)*(?P<text>\w+Error: .*)"#,
        r"(?m)^(?P<file>.+):(?P<line>\d+)\n(?:.*\n){1,3}(?P<text>SyntaxError: .*)",
        r"(?m)^error(?:\[\w+\])?: (?P<text>.*)\n *--> (?P<file>.+):(?P<line>\d+):\d+$",
    ];
    patterns.into_iter().flat_map(Regex::new).collect()
});

pub struct Complaint {
    pub file: String,
    pub line: usize,
    pub is_error: bool,
    /// The message, and the lines that follow it. Curly quotes are made straight.
    pub text: String,
}

/// In the order in which they were printed.
pub fn complaints_in(output: &str) -> Vec<Complaint> {
    let output = output.replace(['‘', '’'], "'") + "\n";
    if let Some(found) = OVER_LINES.iter().find_map(|it| it.captures(&output)) {
        return vec![Complaint {
            file: found["file"].into(),
            line: found["line"].parse().unwrap_or_default(),
            is_error: true,
            text: found["text"].into(),
        }];
    }
    let heads = Vec::from_iter(ON_ONE_LINE.captures_iter(&output));
    let spans = Vec::from_iter(heads.iter().flat_map(|it| it.get(0)));
    let mut complaints = Vec::new();
    for (index, head) in heads.iter().enumerate().filter(|(_, it)| &it[3] != "note") {
        let end = spans.get(index + 1).map_or(output.len(), |it| it.start());
        complaints.push(Complaint {
            file: head[1].into(),
            line: head[2].parse().unwrap_or_default(),
            is_error: &head[3] == "error",
            text: output[spans[index].end()..end].into(),
        });
    }
    complaints
}
