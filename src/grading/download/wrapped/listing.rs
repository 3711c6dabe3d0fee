//! Finds a program in a text, and tells its language.

use crate::language::{Language, Languages};
use regex::Regex;
use std::sync::LazyLock;

const C_MAIN: &str =
    r"(^|[;}])\s*((int|void|signed|int32_t)\s+)?(main|_tmain)\s*\([^()]*\)\s*(\{|//|/\*|$)";
const PYTHON_OUTPUT: &str = r"(^|[:;\[])\s*(print|(sys\.)?stdout\.write)\s*\(";

/// A text is in the first language that has all of its signs there. `^` is the start of a line.
#[rustfmt::skip]
const SIGNS: &[(&str, &[&str])] = &[
    ("java", &[r"\bvoid\s+main\s*\(", r"\b(System\.(out|in)|IO\.print|import\s+java)"]),
    ("java", &[r"\bstatic\s+void\s+main\s*\(\s*(final\s+)?String\b"]),
    ("rust", &[r"^\s*(pub\s+)?fn\s+main\s*\("]),
    ("cpp", &[C_MAIN, r"^\s*(#\s*include\s*<(\w+|bits.*|iostream\.h)>|using\s+namespace\b)"]),
    ("cpp", &[C_MAIN, r"(^|[;{)])\s*(std::)?(cin\s*>>|cout\s*<<)"]),
    ("c", &[C_MAIN, r"^\s*#\s*include|\b(printf|scanf|puts|putchar)\s*\("]),
    ("javascript", &[r"(^|[;{>)])\s*(console\.log|process\.stdout\.write)\s*\("]),
    ("python", &[PYTHON_OUTPUT]),
];
/// Without it, a line of Python among words is only quoted.
const PYTHON_INPUT: &str = r"\binput\s*\(|\bstdin\b|\bopen\(0";

/// A line that fits one of these is code, in one language or another.
#[rustfmt::skip]
const CODE_LINES: &[&str] = &[
    // A comment, a directive, a decorator, or the end of something.
    r#"^\s*(#|//|/\*|@|[)\]}])|\*/|"""|'{3}"#,
    r"[;{}]\s*$",
    r"^\s*(import|package|using|use|typedef|struct|template|class|def|fn|function|return)\b",
    r"^\s*(public|static|const|let|var|void|int|long|unsigned|signed|char|float|double|bool)\b",
    r"^\s*from\s+\S+\s+import\b",
    r"^\s*(if|elif|else|for|while|try|except|finally|with|match|case)\b.*[:)]",
    // An assignment, and a call.
    r"^\s*[\w*(\[][\w.,*()\[\] ]*[-+*/%]?=[^=]",
    r"^\s*\[?[A-Za-z_][A-Za-z0-9_.]*\(|^\s*(print|main)\s*\(",
];

type Signs = Vec<Option<Regex>>;

static CODE_LINE: LazyLock<Option<Regex>> = LazyLock::new(|| compile(&CODE_LINES.join("|")));
static READS_INPUT: LazyLock<Option<Regex>> = LazyLock::new(|| compile(PYTHON_INPUT));
static LANGUAGES: LazyLock<Vec<(&str, Signs)>> = LazyLock::new(|| {
    let rows = SIGNS.iter();
    rows.map(|(id, signs)| (*id, signs.iter().copied().map(compile).collect()))
        .collect()
});

pub struct Listing<'a> {
    pub language: &'a Language,
    /// Each line has the number that it had, since those left out above it are blank.
    pub text: String,
    /// How many lines of words, such as a name or a sample run, stood above and below the code.
    pub other_lines: usize,
}

impl<'a> Listing<'a> {
    pub fn find(text: &str, languages: &'a Languages) -> Option<Self> {
        // Every program has a bracket, and most samples of input have none.
        if !text.contains('(') || text.contains('\0') {
            return None;
        }
        let lines: Vec<&str> = text.lines().collect();
        let start = lines.iter().position(|line| fits(&CODE_LINE, line))?;
        let mut end = lines.iter().rposition(|line| fits(&CODE_LINE, line))? + 1;
        end += lines[end..].iter().take_while(|it| continues(it)).count();
        let code = &lines[start..end];
        let around = lines[..start].iter().chain(&lines[end..]);
        let other_lines = around.filter(|line| !line.trim().is_empty()).count();
        let text = format!("{}{}\n", "\n".repeat(start), code.join("\n"));

        let mut rows = LANGUAGES.iter();
        let (id, _) = rows.find(|(_, signs)| signs.iter().all(|sign| fits(sign, &text)))?;
        let is_quoted = *id == "python" && other_lines > 0 && !fits(&READS_INPUT, &text);
        if is_quoted || is_mostly_words(code) {
            return None;
        }
        Some(Self {
            language: languages.iter().find(|language| language.id == *id)?,
            text,
            other_lines,
        })
    }
}

pub fn is_a_line_of_code(line: &str) -> bool {
    fits(&CODE_LINE, line)
}

/// Whether a line may be the rest of the statement above it.
fn continues(line: &str) -> bool {
    line.starts_with([' ', '\t']) || line.trim_end().ends_with([')', ']', ','])
}

/// A long comment is words too, so a program may have twice as many lines of them as of code.
fn is_mostly_words(lines: &[&str]) -> bool {
    let filled = lines.iter().filter(|line| !line.trim().is_empty());
    let (code, words): (Vec<&str>, Vec<&str>) =
        filled.partition(|line| fits(&CODE_LINE, line) || continues(line));
    words.len() > 2 * code.len()
}

fn compile(pattern: &str) -> Option<Regex> {
    Regex::new(&format!("(?m){pattern}")).ok()
}

fn fits(expression: &Option<Regex>, text: &str) -> bool {
    expression.as_ref().is_some_and(|it| it.is_match(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The language's id, and the code.
    fn found(text: &str) -> Option<(String, String)> {
        let languages = Languages::builtin().unwrap();
        let listing = Listing::find(text, &languages)?;
        Some((listing.language.id.clone(), listing.text))
    }

    #[test]
    fn a_program_tells_its_language_and_loses_no_line() {
        let table = [
            ("c", "#include<stdio.h>\nint main(void)\n{\n}\n"),
            ("c", "main(){puts(\"std::cout\");}\n"),
            ("cpp", "#include <bits/stdc++.h>\nsigned main() {}\n"),
            (
                "cpp",
                "#include <cstdio>\nint\nmain (int n, char **v) {\n}\n",
            ),
            (
                "java",
                "class A {\npublic static void main(String[] a) { System.out.print(1); }}\n",
            ),
            ("cpp", "int main() { std::cout << 1; }\n"),
            (
                "java",
                "class A { public static void main(String... a) { B.run(); } }\n",
            ),
            ("rust", "use std::io;\nfn main() {}\n"),
            ("javascript", "const s = require('fs');\nconsole.log(s)\n"),
            ("python", "print('hello')\n"),
            (
                "python",
                "a, b = input().split()\nprint(int(a) +\nint(b), 1 +\n2)\n",
            ),
            (
                "python",
                "\"\"\"\nSums.\n\"\"\"\ndef main():\n  print(1)\nmain()\n",
            ),
            ("python", "while 1:\n  print(input())\n  break\n"),
        ];
        for (id, text) in table {
            assert_eq!(found(text), Some((id.into(), text.into())));
        }
    }

    #[test]
    fn words_around_the_code_are_left_out() {
        let text = "Ada Lin (B01)\n第1题：\n```python\nprint(input())\n```\nOutput:\n3\n";
        assert_eq!(found(text).unwrap().1, "\n\n\nprint(input())\n");
    }

    #[test]
    fn words_samples_and_other_languages_are_no_program() {
        for text in [
            "1 2\n(3, 4)\n",
            "I put #include <stdio.h> above int main() and it failed.",
            "To debug it I added\nprint(x)\nand looked.",
            "Write a program that calls input() and then print(a + b).",
            "m: m.c\n\t$(CC) m.c",
            "package main\nfunc main() {\n\tprintln(1)\n}",
            "using System;\nclass P { static void Main() { Console.WriteLine(1); } }",
        ] {
            assert_eq!(found(text), None, "{text}");
        }
    }
}
