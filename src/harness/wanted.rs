//! The files that the teacher's code brings in, and the names that it takes from each.

use super::definitions::{unqualified, words_in};
use crate::language::{
    Delimiter, Grammar, Include, Language, Node, StagedFile, Tree, is_known_module, parts,
};
use crate::text;

/// Python's ways to import by a name in a string.
const IMPORTERS: [&str; 3] = ["import_module", "__import__", "importorskip"];
/// And to run a script, by its module's name or its path.
const RUNNERS: [&str; 2] = ["run_module", "run_path"];

/// One `import`, `require`, `mod` or `#include`.
#[derive(Debug, Clone, Default)]
pub struct Import {
    /// With its extension.
    pub file: String,
    /// What is taken from it by name.
    pub names: Vec<String>,
    /// What the whole module is called from then on.
    pub alias: Option<String>,
    /// Whether it is brought in only to run, as by a driver that has replaced `random`.
    pub is_only_run: bool,
}

/// Those that are not of the language's own library, as far as that can be told.
pub fn imports_of(language: &Language, file: &StagedFile) -> Vec<Import> {
    let (Some(grammar), Some(tree)) = (language.grammar(), language.parse(&file.text)) else {
        return Vec::new();
    };
    let mut imports = Vec::new();
    for node in tree.nodes() {
        let found = match grammar {
            Grammar::C | Grammar::Cpp => return includes_of(language, file),
            Grammar::Java => return Vec::new(),
            Grammar::Python => python_imports(&tree, node),
            Grammar::Javascript => Vec::from_iter(javascript_import(&tree, node)),
            Grammar::Rust => Vec::from_iter(rust_import(&tree, node)),
        };
        imports.extend(found);
    }
    for import in &mut imports {
        let Some(alias) = import.alias.as_deref() else {
            continue;
        };
        let uses = uses_of(&tree, alias);
        import.is_only_run = uses.is_empty();
        import
            .names
            .extend(uses.into_iter().filter_map(|it| attribute_taken(&tree, it)));
    }
    imports
}

fn includes_of(language: &Language, file: &StagedFile) -> Vec<Import> {
    let includes = Include::all_in(&file.text, language.syntax).into_iter();
    let quoted = includes.filter(|it| it.delimiter == Delimiter::Quotes);
    quoted.map(|it| of_file(it.path)).collect()
}

fn of_file(file: String) -> Import {
    Import {
        file: file.trim_start_matches(['.', '/']).into(),
        ..Import::default()
    }
}

fn of_python_module(module: &str) -> Option<Import> {
    let module = module.trim_start_matches('.');
    let package = module.split('.').next()?;
    let is_own = !["", "tests"].contains(&package) && !is_known_module("py", package);
    is_own.then(|| of_file(format!("{}.py", module.replace('.', "/"))))
}

fn python_imports(tree: &Tree, node: Node) -> Vec<Import> {
    let mut cursor = node.walk();
    let named = node.children_by_field_name("name", &mut cursor);
    // Each as it is called at its source, and here.
    let named = named.map(|name| match name.kind() {
        "aliased_import" => (tree.field(name, "name"), tree.field(name, "alias")),
        _ => (tree.text(name), tree.text(name)),
    });
    match node.kind() {
        "import_statement" => Vec::from_iter(named.filter_map(|(module, alias)| {
            let alias = Some(alias.into());
            of_python_module(module).map(|import| Import { alias, ..import })
        })),
        "import_from_statement" => {
            let names = named.map(|(name, _)| name.into()).collect();
            let import = of_python_module(tree.field(node, "module_name"));
            Vec::from_iter(import.map(|import| Import { names, ..import }))
        }
        "call" => Vec::from_iter(python_import_by_call(tree, node)),
        _ => Vec::new(),
    }
}

fn python_import_by_call(tree: &Tree, call: Node) -> Option<Import> {
    let function = unqualified(tree.field(call, "function"));
    let is_run = RUNNERS.contains(&function);
    let name = first_string(tree, call).filter(|_| is_run || IMPORTERS.contains(&function))?;
    Some(Import {
        is_only_run: is_run || is_discarded(call),
        ..of_python_module(name.trim_end_matches(".py"))?
    })
}

fn is_discarded(expression: Node) -> bool {
    expression
        .parent()
        .is_some_and(|it| it.kind() == "expression_statement")
}

fn javascript_import(tree: &Tree, node: Node) -> Option<Import> {
    let (path, binding) = match node.kind() {
        "import_statement" => {
            let clause = parts(node)
                .into_iter()
                .find(|it| it.kind() == "import_clause");
            let binding = clause.and_then(|clause| parts(clause).pop());
            (unquoted(tree.field(node, "source")), binding)
        }
        "call_expression" if matches!(tree.field(node, "function"), "require" | "import") => {
            let declarator = node
                .parent()
                .filter(|it| it.kind() == "variable_declarator");
            let binding = declarator.and_then(|it| it.child_by_field_name("name"));
            (first_string(tree, node)?, binding)
        }
        _ => return None,
    };
    let mut import = of_file(path.strip_prefix('.')?.into());
    if !text::base_name(&import.file).contains('.') {
        import.file += ".js";
    }
    match binding.map(|it| (it, it.kind())) {
        Some((list, "named_imports" | "object_pattern")) => {
            let firsts = parts(list).into_iter().map(|it| it.child(0).unwrap_or(it));
            let names = firsts.filter(|it| it.kind().contains("identifier"));
            import.names = names.map(|it| tree.text(it).into()).collect();
        }
        Some((whole, _)) => import.alias = words_in(tree, whole).pop_last().map(String::from),
        None => import.is_only_run = node.kind() == "import_statement" || is_discarded(node),
    }
    Some(import)
}

fn rust_import(tree: &Tree, node: Node) -> Option<Import> {
    match node.kind() {
        "mod_item" if node.child_by_field_name("body").is_none() => {
            Some(of_file(format!("{}.rs", tree.field(node, "name"))))
        }
        "macro_invocation" if tree.field(node, "macro") == "include" => {
            let argument = parts(parts(node).pop()?).pop()?;
            Some(of_file(unquoted(tree.text(argument)).into()))
        }
        _ => None,
    }
}

/// Each place that needs something of the module called `alias`.
fn uses_of<'a>(tree: &'a Tree<'a>, alias: &str) -> Vec<Node<'a>> {
    let mut uses = Vec::new();
    let mut waiting = vec![tree.root()];
    while let Some(node) = waiting.pop() {
        if tree.text(node) == alias && matches!(node.kind(), "identifier" | "attribute") {
            uses.push(node);
        } else if !asks_for_nothing(tree, node) {
            waiting.extend(parts(node).into_iter().rev());
        }
    }
    uses
}

/// An import itself, a reload, and what may be absent.
fn asks_for_nothing(tree: &Tree, node: Node) -> bool {
    match node.kind() {
        "import_statement" => true,
        "variable_declarator" => tree.field(node, "value").starts_with("require("),
        "call" => unqualified(tree.field(node, "function")) == "reload",
        "try_statement" => parts(node).into_iter().any(|clause| {
            let caught = parts(clause).into_iter().next().map(|it| tree.text(it));
            clause.kind() == "except_clause" && caught == Some("AttributeError")
        }),
        _ => false,
    }
}

/// `f`, where `module` is in `module.f`. One that is assigned to need not exist.
fn attribute_taken(tree: &Tree, module: Node) -> Option<String> {
    let access = module.parent()?;
    let name = match access.kind() {
        "attribute" => tree.field(access, "attribute"),
        "member_expression" => tree.field(access, "property"),
        _ => return None,
    };
    let is_set = access.parent()?.child_by_field_name("left") == Some(access)
        && access.parent()?.kind().starts_with("assignment");
    let is_of_it = access.child_by_field_name("object") == Some(module);
    (is_of_it && !is_set && !name.starts_with("__")).then(|| name.into())
}

fn first_string<'a>(tree: &Tree<'a>, call: Node) -> Option<&'a str> {
    let first = *parts(call.child_by_field_name("arguments")?).first()?;
    (first.kind() == "string").then(|| unquoted(tree.text(first)))
}

fn unquoted(literal: &str) -> &str {
    literal.trim_matches(['"', '\''])
}
