//! The student's own files. Every line and every subject of a diagnosis comes through here, so
//! that neither can be anything but a part of them.

use crate::language::{Grammar, Node, Source, Staged, Tree};
use crate::model::{Cause, CodePlace, Diagnosis};

const MAX_SUBJECT_BYTES: usize = 40;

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
                    tree: staged.language.parse(&file.text),
                    saved: saved.readable().text,
                });
            }
        }
        Self { staged, files }
    }

    pub fn grammar(&self) -> Option<Grammar> {
        self.staged.language.grammar()
    }

    pub fn is_c_or_cpp(&self) -> bool {
        matches!(self.grammar(), Some(Grammar::C | Grammar::Cpp))
    }

    /// By the name in a compiler's message, which is the student's.
    pub fn named(&self, name: &str) -> Option<&OwnFile<'a>> {
        self.files.iter().find(|it| it.name == name)
    }

    /// By the path in a trace. Java's has no folders.
    pub fn staged_as(&self, path: &str) -> Option<&OwnFile<'a>> {
        let path = path.trim_start_matches("file://").trim_start_matches("./");
        let is_java = self.grammar() == Some(Grammar::Java);
        self.files.iter().find(|it| {
            it.staged_name == path || (is_java && it.staged_name.ends_with(&format!("/{path}")))
        })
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

impl OwnFile<'_> {
    /// None unless the file has that line.
    pub fn place(&self, line: usize) -> Option<CodePlace> {
        self.saved.lines().nth(line.checked_sub(1)?)?;
        Some(CodePlace {
            file: self.name.into(),
            line,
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
