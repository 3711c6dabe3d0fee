//! Whether a text or a notebook only repeats source files. A correction may be one character, so
//! only what cannot change a program's behaviour is passed over.

use super::lookalikes::{SAMPLE_BYTES, Squeezed};
use super::wrapped;
use crate::language::{Languages, SourceFile, Syntax};
use crate::text;
use memchr::memmem;

const TRIPLE_QUOTE: &str = "\"\"\"";

/// A text without its blank lines, and which of the others were found in a source file.
pub struct Lines {
    lines: Vec<Line>,
    /// Without spaces, and with a line end before and after each.
    joined: String,
}

struct Line {
    text: String,
    is_repeated: bool,
}

impl Lines {
    /// None for a text of which only the start may have been read.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.len() as u64 >= SAMPLE_BYTES {
            return None;
        }
        let (mut lines, mut joined) = (Vec::new(), String::from('\n'));
        for line in text::clean_lines(&text::decode(bytes, None).text).lines() {
            if !line.trim_ascii().is_empty() {
                joined.extend(without_spaces(line).chain(['\n']));
                lines.push(Line {
                    text: line.into(),
                    is_repeated: false,
                });
            }
        }
        Some(Self { lines, joined })
    }

    /// Marks the lines that are `source` again.
    pub fn mark(&mut self, source: &Self, syntax: Option<Syntax>) {
        let Some(at) = memmem::find(self.joined.as_bytes(), source.joined.as_bytes()) else {
            return;
        };
        let first = self.joined[..at].matches('\n').count();
        let found = &mut self.lines[first..first + source.lines.len()];
        if syntax != Some(Syntax::Python)
            || has_lost_its_indentation(found)
            || depths(found) == depths(&source.lines)
        {
            found.iter_mut().for_each(|line| line.is_repeated = true);
        }
    }

    pub fn has_marks(&self) -> bool {
        self.lines.iter().any(|line| line.is_repeated)
    }

    /// Whether only words are left around the marked lines.
    pub fn is_a_copy(&self, languages: &Languages) -> bool {
        let mut lines = Vec::from_iter(&self.lines);
        lines.retain(|line| line.is_repeated || !line.is_a_comment());
        let goes_on = lines.windows(2).any(|pair| match pair {
            [above, below] if above.is_repeated && !below.is_repeated => {
                below.is_code() || below.may_end_a_block()
            }
            [above, below] => below.is_repeated && !above.is_repeated && above.is_code(),
            _ => false,
        });
        let left = lines.extract_if(.., |line| !line.is_repeated);
        let left = String::from_iter(left.map(|line| format!("{}\n", line.text)));
        (!lines.is_empty() || self.lines.is_empty())
            && !goes_on
            && !Squeezed::of(left.as_bytes()).is_a_program()
            && !wrapped::holds_a_program(&left, languages)
    }
}

impl Line {
    fn indentation(&self) -> &str {
        &self.text[..self.text.len() - self.text.trim_ascii_start().len()]
    }

    /// Or a heading in Markdown.
    fn is_a_comment(&self) -> bool {
        let text = self.text.trim_start();
        let directives = ["include", "define", "pragma"];
        text.starts_with("//")
            || text.strip_prefix('#').is_some_and(|rest| {
                !directives
                    .iter()
                    .any(|it| rest.trim_start().starts_with(it))
            })
    }

    fn is_code(&self) -> bool {
        wrapped::is_a_line_of_code(&self.text)
    }

    /// As `break` does, which is a plain word.
    fn may_end_a_block(&self) -> bool {
        let mut letters = self.text.trim_start().chars();
        !self.indentation().is_empty() && letters.next().is_some_and(|c| c.is_ascii_lowercase())
    }
}

/// Those within quotes stay, since they may be printed.
fn without_spaces(line: &str) -> impl Iterator<Item = char> {
    let (mut quote, mut is_escaped) = (None, false);
    line.trim_ascii().chars().filter(move |&c| {
        if !is_escaped && quote == Some(c) {
            quote = None;
        } else if quote.is_none() && matches!(c, '"' | '\'') {
            quote = Some(c);
        }
        is_escaped = c == '\\' && !is_escaped;
        quote.is_some() || !c.is_ascii_whitespace()
    })
}

/// Numbers the indentations as they come, so that tabs throughout equal spaces throughout.
fn depths(lines: &[Line]) -> Vec<usize> {
    let mut seen = vec![""];
    let mut depths = Vec::new();
    for indentation in lines.iter().map(Line::indentation) {
        let known = seen.iter().position(|it| *it == indentation);
        depths.push(known.unwrap_or(seen.len()));
        if known.is_none() {
            seen.push(indentation);
        }
    }
    depths
}

/// A page's editor does that to pasted Python, which then cannot be the better version.
fn has_lost_its_indentation(lines: &[Line]) -> bool {
    lines.iter().all(|line| line.indentation().is_empty())
        && lines.iter().any(|line| line.text.trim_end().ends_with(':'))
}

/// Equal for a notebook's code and its export, which has the other cells as comments or strings.
#[derive(PartialEq)]
pub struct Statements(Vec<String>);

impl Statements {
    pub fn of(file: &SourceFile, syntax: Syntax) -> Self {
        let text = file.readable().text;
        let mut kept: Vec<String> = Vec::new();
        let (mut is_within_string, mut is_a_remark) = (false, false);
        for (line, masked) in text.lines().zip(syntax.mask(&text).lines()) {
            let code = line.get(..masked.trim_ascii_end().len()).unwrap_or(line);
            if !is_within_string {
                let is_continued = kept.last().is_some_and(|it| it.ends_with(['(', ',', '\\']));
                is_a_remark = code.starts_with(TRIPLE_QUOTE) && !is_continued;
            }
            is_within_string ^= code.matches(TRIPLE_QUOTE).count() % 2 == 1;
            // `pass` stands for a magic, of which an export makes a comment.
            if !is_a_remark && !code.is_empty() && code != "pass" {
                kept.push(code.into());
            }
        }
        Self(kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_a_copy(text: &str, sources: &[&str]) -> bool {
        let mut lines = Lines::of(text.as_bytes()).unwrap();
        for source in sources {
            lines.mark(&Lines::of(source.as_bytes()).unwrap(), Some(Syntax::Python));
        }
        lines.is_a_copy(&Languages::builtin().unwrap())
    }

    #[test]
    fn spaces_and_words_around_the_code_make_no_other_program() {
        let source = "if a:\n    print(a, 'b')\n";
        for text in [
            "if a :\r\n\r\n\tprint(a,'b')",
            "if a:\nprint(a, 'b')",
            "# Homework\nAda Lin\nif a:\n  print(a, 'b')\n运行结果：\nsum = 3",
            "One:\nif a:\n  print(a, 'b')\nTwo:\nprint(input())",
        ] {
            assert!(is_a_copy(text, &[source, "print(input())"]), "{text}");
        }
    }

    #[test]
    fn any_correction_makes_another_program() {
        let source = "while a:\n  print(a, 'b')\n  f()\n";
        for text in [
            "while a:\n  print(a, 'b')\nf()",
            "while a:\n  print(a, 'b ')\n  f()",
            "while a:\n  print(a, 'b。')\n  f()",
            "while a:\n  print(a, 'b')\n  f()\n  break",
            "while a:\n  print(a, 'b')\n  f()\n# Forgotten\nmain()",
            "import sys\nwhile a:\n  print(a, 'b')\n  f()",
            "while a:\n  print(a, 'b')\n  f()\nTwo:\nprint(input())",
            "f = 1",
        ] {
            assert!(!is_a_copy(text, &[source, ""]), "{text}");
        }
    }
}
