//! What a pattern cannot tell, and the syntax tree can.

use crate::language::{Node, Tree, is_main};
use serde::Deserialize;
use std::ops::Range;

const CALLS: &[&str] = &["call", "call_expression", "method_invocation"];
const CLASS_BODIES: &[&str] = &[
    "field_declaration_list",
    "class_body",
    "interface_body",
    "enum_body",
];
const FUNCTIONS: &[&str] = &[
    "function_definition",
    "lambda_expression",
    "method_declaration",
    "constructor_declaration",
];
const LOOPS: &[&str] = &[
    "for_statement",
    "enhanced_for_statement",
    "while_statement",
    "do_statement",
];

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// The program does not define this name itself.
    NotOwn,
    /// It is in a call whose value nothing uses.
    Unused,
    /// The pattern finds nothing later in the same block.
    LastInBlock,
    /// The pattern finds something else in the program too.
    OneOfSeveral,
    /// It is in a loop, or in a method other than `main`, or in an object's field.
    MayRunAgain,
    /// It starts a statement that is not the whole body of another.
    StartsStatement,
    InMain,
    OutsideClass,
    OutsideFunction,
    /// Its file has no mistake of syntax.
    Parses,
}

/// Where a pattern matched, in a file that has a tree.
pub struct Place<'a> {
    pub tree: &'a Tree<'a>,
    /// From the smallest outward.
    around: Vec<Node<'a>>,
}

impl<'a> Place<'a> {
    pub fn new(tree: &'a Tree<'a>, span: &Range<usize>) -> Self {
        let around = tree.around(span);
        Self { tree, around }
    }

    pub fn is_unused(&self) -> bool {
        let call = self.around.iter().position(|it| CALLS.contains(&it.kind()));
        let Some(&holder) = call.and_then(|call| self.around.get(call + 1)) else {
            return false;
        };
        match holder.kind() {
            "expression_statement" => true,
            "assignment" => self.is_never_read(self.tree.field(holder, "left"), holder),
            "variable_declarator" => self.is_never_read(self.tree.field(holder, "name"), holder),
            _ => false,
        }
    }

    /// Whether the value that `assignment` gives a variable is lost. A name that was used before
    /// may be read again by a loop, or by a function that is called later.
    fn is_never_read(&self, variable: &str, assignment: Node) -> bool {
        let names = self.tree.nodes().filter(|it| it.kind() == "identifier");
        let uses: Vec<Node> = names.filter(|it| self.tree.text(*it) == variable).collect();
        let end = assignment.end_byte();
        let mut nodes = self.tree.nodes();
        let calls_follow = nodes.any(|it| it.start_byte() >= end && CALLS.contains(&it.kind()));
        match uses[..] {
            [] => false,
            [_] => true,
            [.., last] => last.start_byte() < end && !calls_follow && self.nearest(LOOPS).is_none(),
        }
    }

    /// Whether it starts a statement that stands directly in a block.
    pub fn starts_statement(&self) -> bool {
        let parent = self.around.get(1);
        parent.is_some_and(|node| node.kind() == "compound_statement")
    }

    /// Where the block ends that holds it.
    pub fn end_of_block(&self) -> usize {
        let block = self.nearest(&["block", "compound_statement"]);
        block.unwrap_or(self.tree.root()).end_byte()
    }

    pub fn may_run_again(&self) -> bool {
        if self.nearest(LOOPS).is_some() {
            return true;
        }
        if let Some(function) = self.nearest(FUNCTIONS) {
            return self.tree.field(function, "name") != "main";
        }
        let field = self.nearest(&["field_declaration"]);
        field.is_some_and(|field| !self.tree.text(field).contains("static"))
    }

    pub fn is_in_main(&self) -> bool {
        let function = self.nearest(FUNCTIONS);
        function.is_some_and(|function| is_main(self.tree, function))
    }

    pub fn is_in_class(&self) -> bool {
        self.nearest(CLASS_BODIES).is_some()
    }

    pub fn is_in_function(&self) -> bool {
        self.nearest(&["compound_statement"]).is_some()
    }

    fn nearest(&self, kinds: &[&str]) -> Option<Node<'a>> {
        let mut outward = self.around.iter().copied();
        outward.find(|node| kinds.contains(&node.kind()))
    }
}

/// Whether a script gives `name` a meaning of its own.
pub fn binds(tree: &Tree, name: &str) -> bool {
    tree.nodes().any(|node| match node.kind() {
        "function_definition" | "function_declaration" | "variable_declarator" => {
            tree.field(node, "name") == name
        }
        "assignment" | "assignment_expression" => tree.field(node, "left") == name,
        _ => false,
    })
}
