//! One step of a flattened syntax tree.

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    /// For `Open`, the kind of the node.
    pub text: &'a str,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind<'a> {
    /// A node begins, as this field of its parent.
    Open(&'a str, Scope),
    Close,
    /// A keyword, an operator or a literal.
    Fixed,
    Name(Role<'a>),
    /// A name that an import makes up, as in `import numpy as np`. Imports are not compared.
    Alias,
    /// Any other name in an import.
    Imported,
}

/// Which of the names that are declared within a node belong to it.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    None,
    Locals,
    Members,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role<'a> {
    Declares,
    /// The name of a function belongs to the scope around that function.
    DeclaresOutside,
    DeclaresMember,
    Uses,
    UsesMember,
    /// In Python, the name of an argument, in a call of this function.
    KeywordOf(&'a str),
}

impl Token<'_> {
    /// Whether it is a piece of the text that is compared.
    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Fixed | TokenKind::Name(_))
    }
}
