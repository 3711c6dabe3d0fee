//! The text that a student typed into a platform's editor, out of the HTML that it was saved as.

use crate::text;
use regex::Regex;
use std::sync::LazyLock;

/// Only these are tags, since some editors leave `<stdio.h>` and `vector<int>` as they were typed.
#[rustfmt::skip]
const INLINE_TAGS: &[&str] = &[
    "!doctype", "html", "body", "meta", "link", "span", "code", "font", "a", "b", "i", "u", "s",
    "em", "strong", "sub", "sup", "tt", "kbd", "samp", "mark", "img", "o:p", "tbody", "td", "th",
];
/// Each starts and ends a line.
#[rustfmt::skip]
const BLOCK_TAGS: &[&str] = &[
    "p", "div", "pre", "li", "ol", "ul", "table", "tr", "blockquote", "hr", "h1", "h2", "h3", "h4",
    "h5", "h6",
];
/// What no reader sees.
const UNSEEN: &str = r"<!--.*?-->|<head\b.*?</head>|<style\b.*?</style>|<script\b.*?</script>";
const ATTRIBUTES: &str = r#"(?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|[^\s>]+))?)*"#;

static MARKUP: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let names = [INLINE_TAGS, BLOCK_TAGS, &["br"]].concat().join("|");
    let tag = format!(r"<(?<end>/)?(?<name>{names}){ATTRIBUTES}\s*/?>");
    Regex::new(&format!("(?is){UNSEEN}|{tag}")).ok()
});

#[derive(Default)]
pub struct Typed {
    pub all: String,
    /// What was marked as code.
    pub preformatted: String,
    is_in_pre: bool,
}

pub fn typed_text(saved: &[u8]) -> Typed {
    let decoded = text::decode(saved, None).text;
    let html: &str = &text::clean_lines(&decoded);
    let mut typed = Typed::default();
    let mut read = 0;
    for markup in MARKUP.iter().flat_map(|it| it.captures_iter(html)) {
        let whole = markup.get_match();
        typed.add_text(&html[read..whole.start()]);
        read = whole.end();
        let name = markup.name("name").map(|it| it.as_str().to_lowercase());
        match name.as_deref() {
            Some("br") => typed.push("\n"),
            Some(name) if BLOCK_TAGS.contains(&name) => {
                if !typed.is_at_line_start() {
                    typed.push("\n");
                }
                if name == "pre" {
                    typed.is_in_pre = markup.name("end").is_none();
                }
            }
            _ => {}
        }
    }
    typed.add_text(&html[read..]);
    typed
}

impl Typed {
    fn add_text(&mut self, mut html: &str) {
        // Editors lay their HTML out in lines, which are not the student's.
        if !self.is_in_pre && self.is_at_line_start() {
            if html.contains('\n') && html.trim_ascii().is_empty() {
                return;
            }
            html = html.trim_start_matches('\n');
        }
        let text = html_escape::decode_html_entities(html);
        // An editor keeps a run of spaces by making them unbreakable.
        self.push(
            &text
                .replace('\u{a0}', " ")
                .replace(['\u{200b}', '\u{feff}'], ""),
        );
    }

    fn push(&mut self, text: &str) {
        self.all += text;
        if self.is_in_pre {
            self.preformatted += text;
        }
    }

    fn is_at_line_start(&self) -> bool {
        self.all.is_empty() || self.all.ends_with('\n')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editors_html_gives_the_same_lines() {
        for html in [
            "<p dir=\"ltr\">if a&lt;b:</p>\n  <p>&nbsp; f(&quot;&amp;lt;&#34;)<br></p>",
            "if a&lt;b:<br />\n  f(\"&amp;lt;\")<br />\n",
            "<DIV><span style='a>b'>if</span> a<b:</DIV><div>\u{a0} f(&#x22;&amp;lt;\")</div>",
            "<head><title>x</title></head><pre><code>if a&lt;b:\n  f(\"&amp;lt;\")</code></pre>",
        ] {
            assert_eq!(
                typed_text(html.as_bytes()).all,
                "if a<b:\n  f(\"&lt;\")\n",
                "{html}"
            );
        }
    }

    #[test]
    fn brackets_that_were_not_escaped_stay() {
        let code = "#include <stdio.h>\nvector<int> v; if (a<b && c>d)\n";
        let typed = typed_text(format!("<p>Mine:</p><pre>{code}</pre>").as_bytes());
        assert_eq!(typed.preformatted, code);
    }
}
