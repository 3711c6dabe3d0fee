//! Which names a program declares, and so could have chosen otherwise. `min` for `max` is another
//! program, but `n` for `count` is the same.

use super::token::{Role, Scope, Token, TokenKind};
use std::collections::HashSet;

const GLOBALS: usize = 0;
/// All classes share it, since no types are known.
const MEMBERS: usize = 1;

/// One declared name. The `i` of two loops may be two of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Binding<'a> {
    scope: usize,
    pub name: &'a str,
}

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    /// Its text is what counts.
    AsWritten,
    Own(Binding<'a>),
    /// Names a parameter of one of the program's functions.
    OwnKeyword,
}

/// One for each token of each file. `modules` are the names by which the files import each other.
pub fn meanings<'a>(files: &[&[Token<'a>]], modules: &[&str]) -> Vec<Meaning<'a>> {
    let mut declared = HashSet::new();
    let mut scopes = OpenScopes::new();
    for token in files.iter().copied().flatten() {
        scopes.follow(token);
        let scope = match token.kind {
            TokenKind::Name(Role::Declares) => scopes.outward(0),
            TokenKind::Name(Role::DeclaresOutside) => scopes.outward(1),
            TokenKind::Name(Role::DeclaresMember) => MEMBERS,
            TokenKind::Alias => GLOBALS,
            TokenKind::Imported if modules.contains(&token.text) => GLOBALS,
            _ => continue,
        };
        let name = token.text;
        declared.insert(Binding { scope, name });
    }
    // A name may be used above its declaration, so the files are read twice.
    let mut scopes = OpenScopes::new();
    let mut meanings = Vec::new();
    for token in files.iter().copied().flatten() {
        scopes.follow(token);
        meanings.push(scopes.meaning_of(token, &declared));
    }
    meanings
}

struct OpenScopes {
    /// Whether each open node is a scope.
    nodes: Vec<bool>,
    /// The innermost last.
    open: Vec<usize>,
    last_number: usize,
}

impl OpenScopes {
    fn new() -> Self {
        Self {
            nodes: Vec::new(),
            open: Vec::new(),
            last_number: MEMBERS,
        }
    }

    fn follow(&mut self, token: &Token) {
        match token.kind {
            TokenKind::Open(_, Scope::None) => self.nodes.push(false),
            TokenKind::Open(_, Scope::Members) => self.enter(MEMBERS),
            TokenKind::Open(_, Scope::Locals) => {
                self.last_number += 1;
                self.enter(self.last_number);
            }
            TokenKind::Close => {
                let was_scope = self.nodes.pop() == Some(true);
                self.open.pop_if(|_| was_scope);
            }
            _ => {}
        }
    }

    fn enter(&mut self, scope: usize) {
        self.nodes.push(true);
        self.open.push(scope);
    }

    fn outward(&self, steps: usize) -> usize {
        *self.open.iter().rev().nth(steps).unwrap_or(&GLOBALS)
    }

    fn meaning_of<'a>(&self, token: &Token<'a>, declared: &HashSet<Binding<'a>>) -> Meaning<'a> {
        let (name, scopes) = match token.kind {
            TokenKind::Name(Role::KeywordOf(function)) => (function, vec![MEMBERS, GLOBALS]),
            TokenKind::Name(Role::UsesMember | Role::DeclaresMember) => {
                (token.text, vec![MEMBERS, GLOBALS])
            }
            TokenKind::Name(Role::DeclaresOutside) => (token.text, vec![self.outward(1)]),
            TokenKind::Name(Role::Declares | Role::Uses) => {
                let locals = self.open.iter().rev().copied();
                (token.text, locals.chain([GLOBALS, MEMBERS]).collect())
            }
            _ => return Meaning::AsWritten,
        };
        let mut candidates = scopes.into_iter().map(|scope| Binding { scope, name });
        match (candidates.find(|it| declared.contains(it)), token.kind) {
            (None, _) => Meaning::AsWritten,
            (Some(_), TokenKind::Name(Role::KeywordOf(_))) => Meaning::OwnKeyword,
            (Some(binding), _) => Meaning::Own(binding),
        }
    }
}
