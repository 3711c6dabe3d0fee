//! One walk over a file's tree. The other files of this folder say what each kind of node adds.

use super::Entrance;
use super::survey::{Scope, Spot, Survey};
use crate::language::tree::descendants;
use crate::language::{Grammar, Language, Node, Tree, tokens};
use std::collections::{HashMap, HashSet};

/// In a language that is no script, a variable ends with the nearest of these.
const BLOCKS: &[&str] = &[
    "compound_statement",
    "block",
    "constructor_body",
    "switch_block",
    "for_statement",
    "enhanced_for_statement",
    "for_range_loop",
    "for_expression",
    "if_expression",
    "while_expression",
    "match_arm",
    "catch_clause",
];
const COMPREHENSIONS: &[&str] = &[
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
];
/// Keywords that the grammars give nodes of their own.
const NAMED_KEYWORDS: &[&str] = &[
    "primitive_type",
    "boolean_type",
    "void_type",
    "auto",
    "this",
    "self",
    "super",
    "true",
    "false",
    "none",
    "null",
    "null_literal",
    "mutable_specifier",
];

/// Python's ways to make a collection without naming its type, each with that name.
const DISPLAYS: &[(&str, &str)] = &[
    ("list", "list"),
    ("list_comprehension", "list"),
    ("set", "set"),
    ("set_comprehension", "set"),
    ("dictionary", "dict"),
    ("dictionary_comprehension", "dict"),
    ("tuple", "tuple"),
    ("expression_list", "tuple"),
];

/// What surrounds a node.
#[derive(Clone)]
pub struct Context {
    /// Where a name that is declared here holds.
    pub scope: Scope,
    pub function: Option<usize>,
    pub owner: Option<String>,
    /// A keyword that here is not what a rule means by the word.
    pub in_other_sense: Option<&'static str>,
    /// Within a Rust `impl Trait for`.
    pub is_of_trait: bool,
}

pub struct Reader<'a> {
    pub tree: &'a Tree<'a>,
    pub file: usize,
    pub survey: &'a mut Survey,
    /// The ids of nodes that are accounted for, as declared names or as parts of a path.
    pub taken: HashSet<usize>,
    /// The function that each lambda is, where a declaration gave it a name.
    pub named_lambdas: HashMap<usize, usize>,
}

pub fn read(language: &Language, file: usize, text: &str, entrance: Entrance, survey: &mut Survey) {
    let tree = language.parse(text);
    let keywords_before = survey.keywords.len();
    if let Some(tree) = &tree {
        let reader = Reader {
            tree,
            file,
            survey,
            taken: HashSet::new(),
            named_lambdas: HashMap::new(),
        };
        reader.walk(entrance);
    }
    if tree.as_ref().is_some_and(|tree| !tree.has_errors()) {
        return;
    }
    let mut nodes = tree.iter().flat_map(Tree::nodes);
    let error = nodes.find(|it| it.is_error() || it.is_missing());
    let line = error.map_or(1, |it| it.start_position().row + 1);
    survey.first_error.get_or_insert(Spot { file, line });
    // A string may have been taken for code. Those of C are blanked beforehand.
    if !matches!(survey.grammar, Grammar::C | Grammar::Cpp) {
        survey.keywords.truncate(keywords_before);
    }
    for (row, code) in language.syntax.mask(text).lines().enumerate() {
        let spot = Spot {
            file,
            line: row + 1,
        };
        let words = tokens(code).filter(|(_, word)| word.len() > 1);
        let words = words.map(|(_, word)| (word.to_owned(), spot));
        survey.unparsed_words.extend(words);
    }
}

impl Reader<'_> {
    fn walk(mut self, entrance: Entrance) {
        let top = Context {
            scope: self.top_scope(),
            function: None,
            owner: None,
            in_other_sense: None,
            is_of_trait: false,
        };
        let mut waiting = vec![(self.tree.root(), top)];
        while let Some((node, around)) = waiting.pop() {
            if matches!(entrance, Entrance::Names(_)) && self.is_java_main(node) {
                continue;
            }
            let within = self.visit(node, around);
            let mut cursor = node.walk();
            let first = waiting.len();
            waiting.extend(node.children(&mut cursor).map(|it| (it, within.clone())));
            waiting[first..].reverse();
        }
    }

    /// Returns what surrounds the node's children.
    fn visit(&mut self, node: Node, mut context: Context) -> Context {
        if self.is_keyword(node, &context) {
            let word = self.tree.text(node).to_owned();
            self.survey.keywords.push((word, self.spot(node)));
        }
        if !node.is_named() {
            return context;
        }
        if self.survey.grammar == Grammar::Python
            && let Some((_, name)) = DISPLAYS.iter().find(|(kind, _)| *kind == node.kind())
            && context.in_other_sense != Some(node.kind())
        {
            self.survey
                .keywords
                .push((name.to_string(), self.spot(node)));
        }
        let scopes = if self.survey.is_script() {
            COMPREHENSIONS
        } else {
            BLOCKS
        };
        if scopes.contains(&node.kind()) {
            context.scope = self.scope_of(node);
        }
        self.read_import(node, &context);
        self.read_function(node, &mut context);
        self.read_declaration(node, &mut context);
        self.read_mention(node, &context);
        context.in_other_sense = self.child_in_other_sense(node);
        context
    }

    /// The kind of its child that is not what a rule means by that word.
    fn child_in_other_sense(&self, node: Node) -> Option<&'static str> {
        match node.kind() {
            "impl_item" => Some("for"),
            "if_statement" if self.is_main_guard(node) => Some("if"),
            // To a teacher, neither `a, b = b, a` nor `del a, b` has a tuple.
            "assignment" if assigns_several(node) => Some("expression_list"),
            "delete_statement" => Some("expression_list"),
            kind => kind.starts_with("for_").then_some("in"),
        }
    }

    /// Python's `if __name__ == "__main__":`, which decides nothing.
    fn is_main_guard(&self, node: Node) -> bool {
        let condition = self.tree.field(node, "condition").replace('"', "'");
        condition.replace(' ', "") == "__name__=='__main__'"
    }

    fn is_keyword(&self, node: Node, context: &Context) -> bool {
        if node.is_named() {
            return NAMED_KEYWORDS.contains(&node.kind());
        }
        node.kind().starts_with(char::is_alphabetic) && context.in_other_sense != Some(node.kind())
    }

    /// Beside a driver, it is the student's own trial. Other languages have theirs taken out.
    fn is_java_main(&self, node: Node) -> bool {
        node.kind() == "method_declaration" && self.tree.field(node, "name") == "main"
    }

    pub fn top_scope(&self) -> Scope {
        if self.survey.is_script() {
            Scope::File(self.file)
        } else {
            Scope::Everywhere
        }
    }

    pub fn scope_of(&self, node: Node) -> Scope {
        Scope::Within {
            file: self.file,
            bytes: node.byte_range(),
        }
    }

    pub fn spot(&self, node: Node) -> Spot {
        Spot {
            file: self.file,
            line: node.start_position().row + 1,
        }
    }

    /// No name within `node` is a mention.
    pub fn take_all(&mut self, node: Node) {
        self.taken.extend(descendants(node).map(|it| it.id()));
    }
}

/// The first of these fields that the node has.
pub fn any_field<'a>(node: Node<'a>, fields: &[&str]) -> Option<Node<'a>> {
    fields.iter().find_map(|it| node.child_by_field_name(it))
}

/// `a`, `b` and `c`, for `a::b<c>` or `a.b.c`.
pub fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$');
    words
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

fn assigns_several(assignment: Node) -> bool {
    let left = assignment.child_by_field_name("left");
    left.is_some_and(|it| it.kind() == "pattern_list")
}
