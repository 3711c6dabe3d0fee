//! Changes to a copy of the student's code.

use super::code::{Code, Piece};
use crate::language::Staged;
use std::cmp::Reverse;
use std::ops::Range;

/// Wrappings may nest. A replacement overlaps no other edit.
#[derive(Clone)]
pub struct Edit<'a> {
    file: &'a str,
    span: Range<usize>,
    before: String,
    after: String,
    keeps_span: bool,
}

impl<'a> Piece<'a> {
    pub fn wrapped(self, before: &str, after: &str) -> Edit<'a> {
        Edit {
            file: self.file.staged_name,
            span: self.node.byte_range(),
            before: before.into(),
            after: after.into(),
            keeps_span: true,
        }
    }

    pub fn replaced(self, text: &str) -> Edit<'a> {
        self.replacing(self.node.byte_range(), text)
    }

    /// Replaces any bytes of its file.
    pub fn replacing(self, span: Range<usize>, text: &str) -> Edit<'a> {
        Edit {
            span,
            keeps_span: false,
            ..self.wrapped(text, "")
        }
    }
}

impl Code<'_> {
    /// Of two wrappings of one piece, the first is the outer.
    pub fn edited(&self, edits: &[Edit]) -> Staged {
        let mut staged = self.staged.clone();
        for file in &mut staged.files {
            let own = edits.iter().filter(|it| it.file == file.name);
            file.text = applied(&file.text, own.collect());
        }
        staged
    }
}

fn applied(text: &str, mut edits: Vec<&Edit>) -> String {
    edits.sort_by_key(|it| (it.span.start, Reverse(it.span.end)));
    let mut splicer = Splicer {
        text,
        copied: 0,
        result: String::new(),
    };
    let mut open: Vec<&Edit> = Vec::new();
    for edit in edits {
        while let Some(ended) = open.pop_if(|it| it.span.end <= edit.span.start) {
            splicer.insert(ended.span.end, &ended.after);
        }
        splicer.insert(edit.span.start, &edit.before);
        if !edit.keeps_span {
            splicer.copied = splicer.copied.max(edit.span.end);
        }
        open.push(edit);
    }
    for ended in open.into_iter().rev() {
        splicer.insert(ended.span.end, &ended.after);
    }
    splicer.insert(text.len(), "");
    splicer.result
}

struct Splicer<'a> {
    text: &'a str,
    copied: usize,
    result: String,
}

impl Splicer<'_> {
    fn insert(&mut self, at: usize, addition: &str) {
        self.result += self.text.get(self.copied..at).unwrap_or_default();
        self.result += addition;
        self.copied = self.copied.max(at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edit(span: Range<usize>, before: &str, after: &str) -> Edit<'static> {
        Edit {
            file: "",
            span,
            before: before.into(),
            after: after.into(),
            keeps_span: !after.is_empty(),
        }
    }

    #[test]
    fn wrappings_nest_and_meet() {
        let edits = [
            edit(0..1, "<", ">"),
            edit(0..2, "(", ")"),
            edit(0..2, "[", "]"),
            edit(2..3, "C", ""),
            edit(1..2, "{", "}"),
        ];
        assert_eq!(applied("abcd", edits.iter().collect()), "([<a>{b}])Cd");
    }
}
