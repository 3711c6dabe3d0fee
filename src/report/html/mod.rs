//! One offline page. The results travel as JSON, and the page's script puts them into text nodes
//! only, so nothing that a student wrote is ever read as markup.

mod detail;
mod summary;

use super::escape;
use crate::model::Report;
use serde_json::Value;
use std::io::{self, Write};

const STYLE: &str = include_str!("page.css");
const BODY: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("page.js");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write_page(report, None, out)
}

/// The page as `judge review` serves it: it may call its server, and offers decisions.
#[allow(dead_code)]
pub fn write_for_review(report: &Report, review: &Value, out: &mut dyn Write) -> io::Result<()> {
    write_page(report, Some(review), out)
}

fn write_page(report: &Report, review: Option<&Value>, out: &mut dyn Write) -> io::Result<()> {
    let server = review.map_or("", |_| "; connect-src 'self'");
    let title = report
        .class
        .as_ref()
        .map_or("Results", |class| &class.title);
    write!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}{server}\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n{BODY}",
        escape::markup(title)
    )?;
    // Each submission's details are a block of their own, parsed when someone opens them.
    for (place, submission) in report.submissions.iter().enumerate() {
        write_data(out, &format!("detail-{place}"), &detail::of(submission))?;
    }
    write_data(out, "summary", &summary::of(report, title))?;
    if let Some(review) = review {
        write_data(out, "review", review)?;
    }
    write!(out, "<script>\n{SCRIPT}</script>\n</html>\n")
}

fn write_data(out: &mut dyn Write, id: &str, value: &Value) -> io::Result<()> {
    // Without `<`, nothing in the data can end its element.
    let json = value.to_string().replace('<', "\\u003c");
    writeln!(
        out,
        "<script type=\"application/json\" id=\"{id}\">{json}</script>"
    )
}
