//! What each language's imports bring in, and under which names.

use super::reader::{Context, Reader, any_field, words_of};
use super::survey::{Meaning, RELATIVE, Role, Scope};
use crate::language::tree::descendants;
use crate::language::{Grammar, Node, parts};

impl Reader<'_> {
    pub fn read_import(&mut self, node: Node, context: &Context) {
        match (node.kind(), self.survey.grammar) {
            ("import_statement" | "import_from_statement", Grammar::Python) => {
                self.import_python(node, context);
            }
            ("import_statement", Grammar::Javascript) => self.import_javascript(node, context),
            ("variable_declarator", Grammar::Javascript) => {
                return self.import_by_assignment(node, context);
            }
            ("call_expression", Grammar::Javascript) => {
                if let Some(module) = self.required_module(node) {
                    self.mention(node, module, Role::Import, context);
                }
                return;
            }
            ("import_declaration" | "using_declaration", _) => self.import_path(node, context),
            ("use_declaration", _) => self.import_rust(node, context),
            ("package_declaration", _) => {
                let name = words_of(self.tree.text(node)).into_iter().nth(1);
                self.survey.own_modules.extend(name);
            }
            _ => return,
        }
        self.take_all(node);
    }

    /// `alias` stands for `path` from now on. Without one, the path's last part does.
    fn import(&mut self, node: Node, path: Vec<String>, alias: Option<&str>, context: &Context) {
        if let Some(name) = alias.or(path.last().map(String::as_str)) {
            let meaning = Meaning::Import(path.clone());
            self.survey.bind(name, Scope::File(self.file), meaning);
        }
        self.mention(node, path, Role::Import, context);
    }

    fn import_all(&mut self, node: Node, module: Vec<String>, context: &Context) {
        self.survey.wildcards.push((self.file, module.clone()));
        self.mention(node, module, Role::Import, context);
    }

    fn alias_of(&self, node: Node) -> Option<String> {
        let alias = node.child_by_field_name("alias")?;
        Some(self.tree.text(alias).into())
    }

    fn import_python(&mut self, node: Node, context: &Context) {
        let from = self.tree.field(node, "module_name");
        let mut module = words_of(from);
        if from.starts_with('.') {
            module.insert(0, RELATIVE.into());
        }
        if parts(node).iter().any(|it| it.kind() == "wildcard_import") {
            return self.import_all(node, module, context);
        }
        let mut cursor = node.walk();
        for item in node.children_by_field_name("name", &mut cursor) {
            let name = item.child_by_field_name("name").unwrap_or(item);
            let path = [module.clone(), words_of(self.tree.text(name))].concat();
            let alias = self.alias_of(item);
            if from.is_empty() && alias.is_none() && path.len() > 1 {
                // `import os.path` binds `os`.
                self.import(item, path[..1].to_vec(), None, context);
                self.mention(item, path, Role::Import, context);
            } else {
                self.import(item, path, alias.as_deref(), context);
            }
        }
    }

    /// Java's `import`, and the `using` of C++.
    fn import_path(&mut self, node: Node, context: &Context) {
        let text = self.tree.text(node);
        let mut path = words_of(text);
        let takes_all = text.contains('*') || path.iter().any(|it| it == "namespace");
        path.retain(|it| !matches!(it.as_str(), "import" | "static" | "using" | "namespace"));
        if takes_all {
            self.import_all(node, path, context);
        } else {
            self.import(node, path, None, context);
        }
    }

    fn import_rust(&mut self, node: Node, context: &Context) {
        let argument = node.child_by_field_name("argument");
        let mut waiting = Vec::from_iter(argument.map(|it| (it, Vec::new())));
        while let Some((item, mut path)) = waiting.pop() {
            match item.kind() {
                "use_list" => waiting.extend(parts(item).into_iter().map(|it| (it, path.clone()))),
                "scoped_use_list" => {
                    path.extend(words_of(self.tree.field(item, "path")));
                    waiting.extend(item.child_by_field_name("list").map(|it| (it, path)));
                }
                "use_wildcard" => {
                    path.extend(words_of(self.tree.text(item)));
                    self.import_all(item, path, context);
                }
                "use_as_clause" => {
                    path.extend(words_of(self.tree.field(item, "path")));
                    self.import(item, path, self.alias_of(item).as_deref(), context);
                }
                _ => {
                    path.extend(words_of(self.tree.text(item)));
                    path.pop_if(|last| last == "self");
                    self.import(item, path, None, context);
                }
            }
        }
    }

    fn import_javascript(&mut self, node: Node, context: &Context) {
        let module = module_path(self.tree.field(node, "source"));
        self.mention(node, module.clone(), Role::Import, context);
        for item in descendants(node) {
            match item.kind() {
                "import_specifier" => {
                    let path = [module.clone(), words_of(self.tree.field(item, "name"))].concat();
                    self.import(item, path, self.alias_of(item).as_deref(), context);
                }
                "import_clause" | "namespace_import" => {
                    for name in parts(item)
                        .into_iter()
                        .filter(|it| it.kind() == "identifier")
                    {
                        self.import(item, module.clone(), Some(self.tree.text(name)), context);
                    }
                }
                _ => {}
            }
        }
    }

    /// `const fs = require("fs")`, and `const { sqrt: root } = Math`.
    fn import_by_assignment(&mut self, node: Node, context: &Context) {
        let [Some(name), Some(value)] = ["name", "value"].map(|it| node.child_by_field_name(it))
        else {
            return;
        };
        let is_math = self.tree.text(value) == "Math";
        let Some(module) = self
            .required_module(value)
            .or(is_math.then(|| words_of("Math")))
        else {
            return;
        };
        self.take_all(name);
        if name.kind() == "identifier" {
            return self.import(name, module, Some(self.tree.text(name)), context);
        }
        for item in parts(name) {
            let key = any_field(item, &["key", "left"]).unwrap_or(item);
            let alias = item
                .child_by_field_name("value")
                .map(|it| self.tree.text(it));
            let path = [module.clone(), words_of(self.tree.text(key))].concat();
            self.import(item, path, alias, context);
        }
    }

    fn required_module(&self, call: Node) -> Option<Vec<String>> {
        let argument = call.child_by_field_name("arguments")?.named_child(0)?;
        let is_import = matches!(self.tree.field(call, "function"), "require" | "import");
        (is_import && argument.kind() == "string").then(|| module_path(self.tree.text(argument)))
    }
}

fn module_path(quoted: &str) -> Vec<String> {
    let name = quoted.trim_matches(['"', '\'']).trim_start_matches("node:");
    if name.starts_with('.') {
        return vec![RELATIVE.into()];
    }
    name.split('/').map(String::from).collect()
}
