//! What a program's files declare and mention, before any name is looked up.

use crate::language::{Grammar, StagedFile};
use crate::text;
use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// By its place among the program's files.
    pub file: usize,
    /// Counted from 1.
    pub line: usize,
}

pub struct Survey {
    pub grammar: Grammar,
    pub keywords: Vec<(String, Spot)>,
    pub headers: Vec<(String, Spot)>,
    pub mentions: Vec<Mention>,
    pub functions: Vec<Function>,
    /// By name.
    pub bindings: HashMap<String, Vec<Binding>>,
    /// For each function that C++ declares ahead, how many arguments that says it takes.
    pub prototypes: HashMap<String, Vec<RangeInclusive<usize>>>,
    /// Modules of which a file takes every name, each with that file.
    pub wildcards: Vec<(usize, Vec<String>)>,
    /// What a path into the program's own code may start with.
    pub own_modules: HashSet<String>,
    /// Lines under an `#if` that may or may not hold.
    pub conditional_lines: HashSet<Spot>,
    /// Where the parser first lost its way.
    pub first_error: Option<Spot>,
    /// Every word of the files in which it did.
    pub unparsed_words: Vec<(String, Spot)>,
}

impl Survey {
    pub fn new(grammar: Grammar, files: &[&StagedFile]) -> Self {
        let mut own_modules = HashSet::new();
        if matches!(grammar, Grammar::Python | Grammar::Rust) {
            for file in files {
                let path = text::split_extension(&file.name).0;
                own_modules.extend(path.split('/').map(String::from));
            }
        }
        own_modules.extend([RELATIVE, "crate", "self", "super"].map(String::from));
        Self {
            grammar,
            keywords: Vec::new(),
            headers: Vec::new(),
            mentions: Vec::new(),
            functions: Vec::new(),
            bindings: HashMap::new(),
            prototypes: HashMap::new(),
            wildcards: Vec::new(),
            own_modules,
            conditional_lines: HashSet::new(),
            first_error: None,
            unparsed_words: Vec::new(),
        }
    }

    pub fn bind(&mut self, name: &str, scope: Scope, meaning: Meaning) {
        let namesakes = self.bindings.entry(name.into()).or_default();
        namesakes.push(Binding { scope, meaning });
    }

    pub fn bindings_of(&self, name: &str) -> &[Binding] {
        self.bindings.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether its variables belong to whole functions, and its files share no names.
    pub fn is_script(&self) -> bool {
        matches!(self.grammar, Grammar::Python | Grammar::Javascript)
    }

    pub fn has_overloads(&self) -> bool {
        matches!(self.grammar, Grammar::Cpp | Grammar::Java)
    }
}

/// Starts the path of a module that is found beside the file that imports it.
pub const RELATIVE: &str = "./";

/// A name, or a path such as `Arrays.sort`, where it is used.
pub struct Mention {
    /// It starts with `VALUE` where it is of an expression.
    pub path: Vec<String>,
    pub role: Role,
    pub spot: Spot,
    pub offset: usize,
    /// The function that it is in.
    pub within: Option<usize>,
    /// The class that it is in.
    pub owner: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    /// Its path is whole, and no binding changes it.
    Import,
    Call(Arguments),
}

#[derive(Clone, Copy, PartialEq, Default)]
pub struct Arguments {
    pub count: Option<usize>,
    /// As in `sort(a, a + n)` and `sort(v.begin(), v.end())`.
    pub look_like_a_range: bool,
}

pub struct Function {
    pub name: String,
    /// Its class.
    pub owner: Option<String>,
    pub arguments: RangeInclusive<usize>,
    /// The language or a library calls it unasked, as it does an operator or `toString`.
    pub is_called_unnamed: bool,
    pub spot: Spot,
}

pub struct Binding {
    pub scope: Scope,
    pub meaning: Meaning,
}

/// Where a name holds.
#[derive(Clone, PartialEq)]
pub enum Scope {
    Everywhere,
    File(usize),
    Within {
        file: usize,
        bytes: Range<usize>,
    },
    /// It is a field or a method.
    Class,
}

impl Scope {
    /// Smaller for a scope that is further in. None if the mention is outside it.
    pub fn width_around(&self, mention: &Mention) -> Option<usize> {
        match self {
            Self::Everywhere => Some(usize::MAX),
            Self::File(file) => (*file == mention.spot.file).then_some(usize::MAX - 1),
            Self::Within { file, bytes } => {
                (*file == mention.spot.file && bytes.contains(&mention.offset)).then(|| bytes.len())
            }
            Self::Class => None,
        }
    }
}

#[derive(Clone)]
pub enum Meaning {
    Variable(Contents),
    /// By its place among the survey's.
    Function(usize),
    /// A class, a namespace or the like.
    Type,
    /// Another name for this path.
    Import(Vec<String>),
}

/// What a declaration shows of a variable's value.
#[derive(Clone, PartialEq)]
pub enum Contents {
    /// The names in its type, the outermost first.
    Typed(Vec<String>),
    /// What a call of this name gave.
    MadeBy(String),
    /// A list, a string or the like.
    Literal,
    /// Whatever another name stands for, which may be a function.
    Alias,
    Unknown,
}
