//! What a file of C or C++ defines.

use super::tree::{Node, Tree, parts};

/// What a program's first function is called. The last two are Microsoft's.
pub const MAIN_NAMES: [&str; 3] = ["main", "_tmain", "wmain"];

/// Whether the node is the definition of the function where a program starts.
pub fn is_main(tree: &Tree, node: Node) -> bool {
    node.kind() == "function_definition"
        && declared_by(tree, node)
            .iter()
            .any(|declared| MAIN_NAMES.contains(&declared.name))
}

struct Declared<'a> {
    name: &'a str,
}

/// `a`, `b` and `f`, for `int *a, b[2] = {}, f(int);`.
fn declared_by<'a>(tree: &Tree<'a>, declaration: Node) -> Vec<Declared<'a>> {
    let mut cursor = declaration.walk();
    let declarators = declaration.children_by_field_name("declarator", &mut cursor);
    declarators
        .filter_map(|declarator| name_within(tree, declarator))
        .collect()
}

fn name_within<'a>(tree: &Tree<'a>, mut declarator: Node) -> Option<Declared<'a>> {
    while declarator.kind().ends_with("_declarator") {
        let inner = declarator.child_by_field_name("declarator");
        declarator = inner.or_else(|| parts(declarator).pop())?;
    }
    let name = tree.text(declarator);
    Some(Declared { name })
}
