//! What a mention stands for: something of the program's own, or of a library.

use super::name::VALUE;
use super::survey::{Arguments, Binding, Contents, Meaning, Mention, Role, Scope, Survey};
use crate::language::Grammar;

/// A value of any other type may be of a class of the program's own, as behind an interface.
const LIBRARY_TYPES: &[&str] = &[
    "list",
    "dict",
    "set",
    "str",
    "sorted",
    "deque",
    "vector",
    "string",
    "map",
    "unordered_map",
    "unordered_set",
    "multiset",
    "multimap",
    "Integer",
    "Double",
    "BigInteger",
    "stack",
    "queue",
    "priority_queue",
    "array",
    "String",
    "StringBuilder",
    "List",
    "ArrayList",
    "LinkedList",
    "Map",
    "HashMap",
    "TreeMap",
    "Set",
    "HashSet",
    "TreeSet",
    "Stack",
    "Queue",
    "Deque",
    "ArrayDeque",
    "PriorityQueue",
    "Scanner",
    "Array",
    "Vec",
    "VecDeque",
];

/// With both functions and paths, it may be either. With neither, it is a variable or a type.
#[derive(Default)]
pub struct Target {
    /// The program's own, of which it is one.
    pub functions: Vec<usize>,
    /// The ways in which a rule may name it, if it is a library's.
    pub library_paths: Vec<Vec<String>>,
    /// A call of whatever function a variable holds.
    pub is_indirect: bool,
}

impl Target {
    fn own(functions: Vec<usize>) -> Self {
        Self {
            functions,
            ..Self::default()
        }
    }

    fn library(path: Vec<String>) -> Self {
        Self {
            library_paths: vec![path],
            ..Self::default()
        }
    }
}

/// Whose method is called.
#[derive(PartialEq)]
enum Receiver<'a> {
    Own(&'a str),
    Library,
    Unknown,
}

pub struct Resolver<'a> {
    survey: &'a Survey,
}

impl<'a> Resolver<'a> {
    pub fn new(survey: &'a Survey) -> Self {
        Self { survey }
    }

    pub fn target(&self, mention: &'a Mention) -> Target {
        let Some((head, rest)) = mention.path.split_first() else {
            return Target::default();
        };
        if mention.role == Role::Import {
            let is_own = self.is_own_module(head);
            return if is_own {
                Target::default()
            } else {
                Target::library(mention.path.clone())
            };
        }
        let bindings = self.nearest(head, mention);
        let functions = functions_among(bindings.iter().copied());
        match bindings.last().map(|it| &it.meaning) {
            _ if !rest.is_empty() && self.is_object(head) => self.member(mention, &[]),
            _ if !functions.is_empty() => self.function(mention, functions),
            Some(Meaning::Import(path)) => self.imported(mention, [path, rest].concat()),
            Some(Meaning::Type) => self.within_own(mention, &mention.path),
            Some(_) if rest.is_empty() => self.variable(mention),
            Some(_) => self.member(mention, &bindings),
            None if head == VALUE => self.variable(mention),
            None if self.may_be_provided_variable(mention) => self.member(mention, &[]),
            None => self.undeclared(mention),
        }
    }

    fn is_object(&self, word: &str) -> bool {
        let is_module = self.survey.grammar == Grammar::Rust && word == "super";
        !is_module && matches!(word, VALUE | "this" | "self" | "Self" | "cls" | "super")
    }

    /// As `head` is in `head->next`, where the teacher's header declares it.
    fn may_be_provided_variable(&self, mention: &Mention) -> bool {
        let [head, .., last] = &mention.path[..] else {
            return false;
        };
        let is_variable = match self.survey.grammar {
            Grammar::C => return true,
            Grammar::Cpp => head != "std",
            Grammar::Java => head.starts_with(char::is_lowercase) && !head.starts_with("java"),
            _ => false,
        };
        let mut namesakes = self.survey.bindings_of(last).iter();
        let is_field = self.survey.grammar == Grammar::Cpp && mention.role == Role::Value;
        is_variable && (is_field || namesakes.any(|it| it.scope == Scope::Class))
    }

    fn is_own_module(&self, name: &str) -> bool {
        self.survey.own_modules.contains(name) || self.is_own_type(name)
    }

    fn is_own_type(&self, name: &str) -> bool {
        let mut bindings = self.survey.bindings_of(name).iter();
        bindings.any(|it| matches!(it.meaning, Meaning::Type))
    }

    /// Those in the innermost scope that has any which the mention can mean.
    fn nearest(&self, name: &str, mention: &Mention) -> Vec<&'a Binding> {
        // In C++ and Java, a method sees the members of classes by their bare names.
        let sees_members = self.survey.has_overloads() && mention.owner.is_some();
        let mut visible = Vec::new();
        for binding in self.survey.bindings_of(name) {
            let width = match binding.scope {
                Scope::Class if sees_members => Some(usize::MAX - 2),
                _ => binding.scope.width_around(mention),
            };
            visible.extend(
                width
                    .filter(|_| self.can_mean(binding, mention))
                    .zip(Some(binding)),
            );
        }
        let least = visible.iter().map(|(width, _)| *width).min();
        visible.retain(|(width, _)| Some(*width) == least);
        visible.into_iter().map(|(_, binding)| binding).collect()
    }

    fn can_mean(&self, binding: &Binding, mention: &Mention) -> bool {
        let is_called = matches!(mention.role, Role::Call(_)) && mention.path.len() == 1;
        match (&binding.meaning, self.survey.grammar) {
            (Meaning::Function(_), Grammar::Java)
                if binding.scope == Scope::Class && !is_called =>
            {
                false
            }
            // To name a class is not to call its constructor.
            (Meaning::Function(_), _) if !is_called && self.is_own_type(&mention.path[0]) => false,
            (Meaning::Function(function), _) => !is_called || self.takes(*function, mention),
            (Meaning::Variable(_), Grammar::Java) => !is_called,
            (Meaning::Variable(_), Grammar::Cpp) => !is_called || binding.scope != Scope::Class,
            // After `sum = sum(xs)`, it is still the built-in function that was called.
            (Meaning::Variable(contents), Grammar::Python) => {
                let is_global = matches!(binding.scope, Scope::File(_));
                !is_called || !is_global || *contents == Contents::Alias
            }
            (Meaning::Type, Grammar::C) => !is_called,
            _ => true,
        }
    }

    /// Whether the call has a number of arguments that this overload takes.
    fn takes(&self, function: usize, mention: &Mention) -> bool {
        let Role::Call(Arguments {
            count: Some(count), ..
        }) = mention.role
        else {
            return true;
        };
        let function = &self.survey.functions[function];
        // Only a prototype may have the default arguments.
        let mut prototypes = self
            .survey
            .prototypes
            .get(&function.name)
            .into_iter()
            .flatten();
        !self.survey.has_overloads()
            || function.arguments.contains(&count)
            || prototypes.any(|it| it.end() == function.arguments.end() && it.contains(&count))
    }

    fn function(&self, mention: &Mention, mut functions: Vec<usize>) -> Target {
        if self.survey.is_script() {
            // A later definition replaces an earlier one.
            functions.drain(..functions.len() - 1);
        }
        let mut target = Target::own(self.preferring(mention.owner.as_deref(), functions));
        let takes_a_range = matches!(mention.role, Role::Call(it) if it.look_like_a_range);
        if takes_a_range && self.survey.grammar == Grammar::Cpp {
            target.library_paths = self.undeclared(mention).library_paths;
        }
        target
    }

    /// Those of the class, if it has any.
    fn preferring(&self, class: Option<&str>, functions: Vec<usize>) -> Vec<usize> {
        let of_class = self.of_class(class, &functions);
        if of_class.is_empty() {
            functions
        } else {
            of_class
        }
    }

    fn of_class(&self, class: Option<&str>, functions: &[usize]) -> Vec<usize> {
        let all = functions.iter().copied();
        all.filter(|it| self.survey.functions[*it].owner.as_deref() == class)
            .collect()
    }

    fn variable(&self, mention: &Mention) -> Target {
        Target {
            is_indirect: matches!(mention.role, Role::Call(_)),
            ..Target::default()
        }
    }

    fn imported(&self, mention: &'a Mention, path: Vec<String>) -> Target {
        if !path.first().is_some_and(|it| self.is_own_module(it)) {
            return Target::library(path);
        }
        // A default export has only the name that it is imported by.
        self.within_own(mention, if path.len() > 1 { &path } else { &mention.path })
    }

    /// For a path that starts at one of the program's modules or classes.
    fn within_own(&self, mention: &'a Mention, path: &[String]) -> Target {
        let name = path.last().map_or("", String::as_str);
        let mut functions = functions_among(self.survey.bindings_of(name).iter());
        functions.retain(|it| self.takes(*it, mention));
        match path {
            // To name a class is not to call its constructor.
            _ if mention.role == Role::Value && self.is_own_type(name) => Target::default(),
            [.., field, _] if mention.path.len() > 2 && !self.is_own_module(field) => {
                self.member(mention, &[])
            }
            [.., class, _] if self.is_own_type(class) => {
                Target::own(self.preferring(Some(class), functions))
            }
            _ => Target::own(self.preferring(None, functions)),
        }
    }

    fn undeclared(&self, mention: &'a Mention) -> Target {
        let path = &mention.path;
        if self.survey.grammar == Grammar::Rust && self.is_own_module(&path[0]) && path.len() > 1 {
            return self.within_own(mention, path);
        }
        let mut target = Target::library(path.clone());
        let always_open: &[&str] = match self.survey.grammar {
            Grammar::Cpp => &["std"],
            Grammar::Java => &["java", "lang"],
            Grammar::Python => &["builtins"],
            _ => &[],
        };
        let always_open = Vec::from_iter(always_open.iter().map(|it| it.to_string()));
        let wildcards = self.survey.wildcards.iter();
        let open = wildcards.filter(|(file, _)| *file == mention.spot.file);
        for module in open.map(|(_, module)| module).chain([&always_open]) {
            if !module.first().is_some_and(|it| self.is_own_module(it)) {
                target.library_paths.push([&module[..], path].concat());
            } else if self.is_at_the_top_of_a_file(&path[0]) {
                return self.within_own(mention, path);
            }
        }
        target
    }

    fn is_at_the_top_of_a_file(&self, name: &str) -> bool {
        let mut bindings = self.survey.bindings_of(name).iter();
        bindings.any(|it| {
            matches!(it.scope, Scope::File(_)) && !matches!(it.meaning, Meaning::Import(_))
        })
    }

    /// A field or a method of a value. `head` has the bindings of the path's first part.
    fn member(&self, mention: &'a Mention, head: &[&'a Binding]) -> Target {
        let name = mention.path.last().map_or("", String::as_str);
        let members = self.survey.bindings_of(name).iter();
        let members = Vec::from_iter(members.filter(|it| it.scope == Scope::Class));
        let mut methods = functions_among(members.iter().copied());
        methods.retain(|it| self.takes(*it, mention));
        if mention.path[0] == "super" {
            methods.retain(|it| Some(*it) != mention.within);
        }
        if mention.role == Role::Value {
            let is_field = members
                .iter()
                .any(|it| matches!(it.meaning, Meaning::Variable(_)));
            return Target::own(if is_field { Vec::new() } else { methods });
        }
        let receiver = self.receiver(mention, head);
        let holds_a_function = methods.is_empty() && !members.is_empty();
        if self.survey.grammar == Grammar::C
            || (holds_a_function && matches!(receiver, Receiver::Own(_)))
        {
            return self.variable(mention);
        }
        let library = Target::library(vec![VALUE.into(), name.into()]);
        match receiver {
            Receiver::Own(class) if !methods.is_empty() => {
                Target::own(self.preferring(Some(class), methods))
            }
            Receiver::Own(_) | Receiver::Library => library,
            Receiver::Unknown => Target {
                functions: methods,
                ..library
            },
        }
    }

    fn receiver(&self, mention: &'a Mention, head: &[&'a Binding]) -> Receiver<'a> {
        let bindings = match &mention.path[..] {
            [value, _] if value == VALUE => return Receiver::Unknown,
            [object, _] if self.is_object(object) => {
                return Receiver::Own(mention.owner.as_deref().unwrap_or_default());
            }
            [_, .., field, _] => {
                let all = self.survey.bindings_of(field).iter();
                all.filter(|it| it.scope == Scope::Class).collect()
            }
            _ => head.to_vec(),
        };
        let all = bindings.into_iter().map(|it| self.held_by(it));
        let mut known = all.filter(|it| *it != Receiver::Unknown);
        match known.next() {
            Some(first) if known.all(|it| it == first) => first,
            _ => Receiver::Unknown,
        }
    }

    fn held_by(&self, binding: &'a Binding) -> Receiver<'a> {
        let Meaning::Variable(contents) = &binding.meaning else {
            return Receiver::Unknown;
        };
        let class = match contents {
            Contents::Literal => return Receiver::Library,
            Contents::MadeBy(maker) => maker,
            Contents::Typed(words) if !words.iter().any(|it| it.ends_with("iterator")) => &words[0],
            _ => return Receiver::Unknown,
        };
        if self.is_own_type(class) {
            Receiver::Own(class)
        } else if LIBRARY_TYPES.contains(&class.as_str()) {
            Receiver::Library
        } else {
            Receiver::Unknown
        }
    }
}

fn functions_among<'a>(bindings: impl Iterator<Item = &'a Binding>) -> Vec<usize> {
    let places = bindings.filter_map(|it| match it.meaning {
        Meaning::Function(place) => Some(place),
        _ => None,
    });
    let mut places = Vec::from_iter(places);
    places.dedup();
    places
}
