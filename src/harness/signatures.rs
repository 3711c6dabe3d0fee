//! Whether a function of C is defined as it was declared. The linker does not look, and a program
//! that is linked against the wrong one computes garbage.

use super::definitions::{line_of, unqualified};
use crate::language::{Node, Tree, descendants, parts};

/// As much of a type as a call depends on.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Passing {
    Nothing,
    Integer {
        bytes: u8,
    },
    Float,
    Double,
    Pointer,
    /// A struct, or a name that only the compiler can resolve.
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Signature {
    pub name: String,
    /// As it is written, on one line.
    pub text: String,
    pub line: usize,
    result: Passing,
    parameters: Vec<Passing>,
    /// False for `f()`, which in a prototype says nothing, and for `...`.
    lists_all: bool,
}

impl Signature {
    /// Of a function's prototype or definition.
    pub fn of(tree: &Tree, node: Node) -> Option<Self> {
        let outer = node.child_by_field_name("declarator")?;
        let mut function = outer;
        while function.kind() != "function_declarator" {
            function = inner_declarator(function)?;
        }
        let name = function.child_by_field_name("declarator")?;
        if name.kind() == "parenthesized_declarator" {
            return None;
        }
        let listed = parts(function.child_by_field_name("parameters")?);
        let is_fixed = listed.iter().all(|it| it.kind() == "parameter_declaration");
        let mut parameters = Vec::from_iter(listed.iter().map(|it| of_parameter(tree, *it)));
        parameters.retain(|it| *it != Passing::Nothing);
        let head = &tree.text(node)[..outer.end_byte() - node.start_byte()];
        Some(Self {
            name: unqualified(tree.text(name)).into(),
            text: Vec::from_iter(head.split_whitespace()).join(" "),
            line: line_of(node),
            result: if outer == function {
                of_type(tree.field(node, "type"))
            } else {
                Passing::Pointer
            },
            parameters,
            lists_all: is_fixed && (!listed.is_empty() || node.kind() == "function_definition"),
        })
    }

    /// Only where that is sure. A result that nobody expects does no harm, and nor does an `int`
    /// for a `bool`.
    pub fn contradicts(&self, declared: &Self) -> bool {
        let is_truth = declared.result == Passing::Integer { bytes: 1 }
            && matches!(self.result, Passing::Integer { .. });
        let ignores_result = declared.result == Passing::Nothing || is_truth;
        let mut pairs = self.parameters.iter().zip(&declared.parameters);
        let parameters_differ = self.parameters.len() != declared.parameters.len()
            || pairs.any(|(own, theirs)| differ(*own, *theirs));
        (!ignores_result && differ(self.result, declared.result))
            || (self.lists_all && declared.lists_all && parameters_differ)
    }
}

fn differ(one: Passing, other: Passing) -> bool {
    one != other && one != Passing::Unknown && other != Passing::Unknown
}

fn inner_declarator(declarator: Node) -> Option<Node> {
    match declarator.kind() {
        "pointer_declarator" => declarator.child_by_field_name("declarator"),
        "reference_declarator" => parts(declarator).pop(),
        _ => None,
    }
}

fn of_parameter(tree: &Tree, parameter: Node) -> Passing {
    let declarator = parameter.child_by_field_name("declarator");
    let mut within = declarator.into_iter().flat_map(descendants);
    if within.any(|it| it.kind().ends_with("_declarator")) {
        return Passing::Pointer;
    }
    of_type(tree.field(parameter, "type"))
}

fn of_type(name: &str) -> Passing {
    let words = Vec::from_iter(name.split_whitespace());
    let has_any = |names: &[&str]| names.iter().any(|name| words.contains(name));
    match words[..] {
        ["void"] => Passing::Nothing,
        ["float"] => Passing::Float,
        ["double"] => Passing::Double,
        _ if has_any(&["double"]) => Passing::Unknown,
        _ if has_any(&["long", "int64_t", "uint64_t"]) => Passing::Integer { bytes: 8 },
        _ if has_any(&["char", "bool", "_Bool"]) => Passing::Integer { bytes: 1 },
        _ if has_any(&["short"]) => Passing::Integer { bytes: 2 },
        _ if has_any(&["int", "unsigned", "signed"]) => Passing::Integer { bytes: 4 },
        _ => Passing::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Grammar;

    fn signature(text: &str) -> Signature {
        let tree = Tree::parse(Grammar::C, text).unwrap();
        Signature::of(&tree, parts(tree.root())[0]).unwrap()
    }

    #[test]
    fn only_a_difference_that_spoils_a_call_is_a_contradiction() {
        let table = [
            (
                "double f(const int a[], int n)",
                "double f(int *, unsigned)",
                false,
            ),
            ("double f(int *a, int n)", "int f(int *a, int n)", true),
            ("double f(int *a, int n)", "float f(int *a, int n)", true),
            ("long long f(int n)", "int f(int n)", true),
            ("int f(int *a, int n)", "int f(int n, int *a)", true),
            ("int f(int n)", "int f()", true),
            ("int f()", "int f(int n)", false),
            ("int f(void)", "int f()", false),
            ("void f(Grid g)", "int f(int g[9][9])", false),
            ("bool f(size_t n)", "int f(int n)", false),
            ("char *f(int n)", "void f(int n)", true),
        ];
        for (declared, defined, expected) in table {
            let own = signature(&format!("{defined} {{}}"));
            let found = own.contradicts(&signature(&format!("{declared};")));
            assert_eq!(found, expected, "{declared} / {defined}");
        }
    }
}
