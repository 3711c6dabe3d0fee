//! The student's own files. Every line and every subject of a diagnosis comes through here, so
//! that neither can be anything but a part of them.

use crate::language::{Grammar, Node, Source, Staged, Tree};
use crate::model::{Cause, CodePlace, Diagnosis};

const MAX_SUBJECT_BYTES: usize = 40;
const MOST_NODES: usize = 50_000;
const MOST_DEPTH: usize = 200;

pub struct Code<'a> {
    pub staged: &'a Staged,
    pub files: Vec<OwnFile<'a>>,
}

pub struct OwnFile<'a> {
    /// As the compiler and the runtime call it.
    pub staged_name: &'a str,
    /// As the student calls it.
    pub name: &'a str,
    /// As it was built. Its lines have the numbers of those that were saved.
    pub text: &'a str,
    pub tree: Option<Tree<'a>>,
    saved: String,
    has_preprocessor: bool,
}

impl<'a> Code<'a> {
    pub fn new(staged: &'a Staged, source: &Source) -> Self {
        let mut files = Vec::new();
        for file in &staged.files {
            if let Some(saved) = source.files.iter().find(|it| it.name == file.original) {
                files.push(OwnFile {
                    staged_name: &file.name,
                    name: &file.original,
                    text: &file.text,
                    tree: staged.language.parse(&file.text).filter(is_modest),
                    saved: saved.readable().text,
                    has_preprocessor: is_c_or_cpp(staged),
                });
            }
        }
        Self { staged, files }
    }

    pub fn grammar(&self) -> Option<Grammar> {
        self.staged.language.grammar()
    }

    pub fn is_c_or_cpp(&self) -> bool {
        is_c_or_cpp(self.staged)
    }

    /// By the name in a compiler's message, which is the student's.
    pub fn named(&self, name: &str) -> Option<&OwnFile<'a>> {
        let file = self.files.iter().find(|it| it.name == name);
        file.filter(|it| !it.is_renumbered())
    }

    /// By the path in a trace. Java's has no folders.
    pub fn staged_as(&self, path: &str) -> Option<&OwnFile<'a>> {
        let path = path.trim_start_matches("file://").trim_start_matches("./");
        let is_java = self.grammar() == Some(Grammar::Java);
        let file = self.files.iter().find(|it| {
            it.staged_name == path || (is_java && it.staged_name.ends_with(&format!("/{path}")))
        });
        file.filter(|it| !it.is_renumbered())
    }

    /// Every node of every file, each before those within it.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        self.files.iter().flat_map(|file| {
            let nodes = file.tree.iter().flat_map(Tree::nodes);
            nodes.map(move |node| Piece { file, node })
        })
    }

    /// The same, without what the parser did not understand.
    pub fn sound_pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        self.pieces().filter(|it| !it.node.has_error())
    }
}

/// Finding a node's parent takes a walk from the root, so a huge or deep tree would take minutes.
fn is_modest(tree: &Tree) -> bool {
    let mut open_ends = Vec::new();
    tree.nodes().enumerate().all(|(count, node)| {
        while open_ends.pop_if(|end| *end <= node.start_byte()).is_some() {}
        open_ends.push(node.end_byte());
        count < MOST_NODES && open_ends.len() < MOST_DEPTH
    })
}

fn is_c_or_cpp(staged: &Staged) -> bool {
    matches!(staged.language.grammar(), Some(Grammar::C | Grammar::Cpp))
}

impl OwnFile<'_> {
    /// None unless the file has that line.
    pub fn place(&self, line: usize) -> Option<CodePlace> {
        self.saved.lines().nth(line.checked_sub(1)?)?;
        Some(CodePlace {
            file: self.name.into(),
            line,
        })
    }

    /// Whether a `#line` makes the compiler's numbers other than the file's.
    pub fn is_renumbered(&self) -> bool {
        let lines = self.saved.lines();
        let mut directives = lines.filter_map(|it| it.trim_start().strip_prefix('#'));
        self.has_preprocessor
            && directives.any(|it| {
                let name = it.trim_start();
                name.starts_with("line") || name.starts_with(|c: char| c.is_ascii_digit())
            })
    }

    pub fn diagnosis(&self, cause: Cause, line: usize) -> Diagnosis {
        Diagnosis::new(cause, self.place(line))
    }

    /// The subject is left out unless the file holds it.
    pub fn diagnosis_about(&self, cause: Cause, line: usize, subject: &str) -> Diagnosis {
        let is_fit = (1..=MAX_SUBJECT_BYTES).contains(&subject.len())
            && !subject.contains('\n')
            && self.saved.contains(subject);
        Diagnosis {
            subject: is_fit.then(|| subject.into()),
            ..self.diagnosis(cause, line)
        }
    }
}

/// A node of a syntax tree, with its file.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub file: &'a OwnFile<'a>,
    pub node: Node<'a>,
}

impl<'a> Piece<'a> {
    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn text(self) -> &'a str {
        let text = self.file.text.get(self.node.byte_range());
        text.unwrap_or_default()
    }

    pub fn line(self) -> usize {
        self.node.start_position().row + 1
    }

    pub fn last_line(self) -> usize {
        self.node.end_position().row + 1
    }

    pub fn column(self) -> usize {
        self.node.start_position().column
    }

    pub fn field(self, name: &str) -> Option<Self> {
        Some(self.at(self.node.child_by_field_name(name)?))
    }

    /// Empty if it has no such field.
    pub fn field_text(self, name: &str) -> &'a str {
        self.field(name).map_or("", Self::text)
    }

    pub fn is_field_of(self, parent: Self, name: &str) -> bool {
        parent.field(name).is_some_and(|it| it.node == self.node)
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.at(self.node.parent()?))
    }

    /// The nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |it| it.parent())
    }

    pub fn is_any(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    /// Whether it is a call of a function with one of these names, as they are written.
    pub fn calls(self, names: &[&str]) -> bool {
        self.is_any(&["call", "call_expression"]) && names.contains(&self.field_text("function"))
    }

    pub fn arguments(self) -> Vec<Self> {
        self.field("arguments").map_or(Vec::new(), Self::parts)
    }

    /// The name that a declarator of C declares, or a function's name.
    pub fn declared_name(self) -> &'a str {
        let inner = std::iter::successors(Some(self), |it| it.field("declarator"));
        let innermost = inner.last().unwrap_or(self);
        innermost.field("name").unwrap_or(innermost).text()
    }

    /// What stands before it on its first line.
    pub fn indent(self) -> &'a str {
        let start = self.node.start_byte();
        let before = self.file.text.get(start - self.column()..start);
        before.unwrap_or_default()
    }

    /// Without punctuation, keywords and comments.
    pub fn parts(self) -> Vec<Self> {
        let parts = crate::language::parts(self.node).into_iter();
        parts.map(|node| self.at(node)).collect()
    }

    /// Itself, and all that is within it.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        crate::language::descendants(self.node).map(move |node| self.at(node))
    }

    /// Whether its value is thrown away.
    pub fn is_statement(self) -> bool {
        self.parent()
            .is_some_and(|it| it.kind() == "expression_statement")
    }

    pub fn diagnosis(self, cause: Cause) -> Diagnosis {
        self.file.diagnosis(cause, self.line())
    }

    pub fn diagnosis_about(self, cause: Cause, subject: &str) -> Diagnosis {
        self.file.diagnosis_about(cause, self.line(), subject)
    }

    fn at(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }
}
