//! Imports run one way, in the order that docs/architecture.md gives.

use crate::support::REPOSITORY;
use regex::Regex;
use std::fs;
use std::path::Path;

/// The modules in the first column of the table, from the top down.
fn documented_order() -> Vec<String> {
    let page = fs::read_to_string(format!("{REPOSITORY}/docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|it| it.starts_with("Modules"));
    let rows = section.unwrap().lines();
    let first_cells = rows.filter_map(|row| row.split('|').nth(1));
    let names = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    names.map(module_of).collect()
}

/// The top-level module that a path below src/ belongs to.
fn module_of(path: &str) -> String {
    path.split(['/', '.']).next().unwrap().into()
}

/// Those of `crate::a::b` and of `crate::{a, b}`.
fn modules_named_in(code: &str) -> Vec<String> {
    let paths = Regex::new(r"crate::(?:(\w+)|\{([^}]*)\})").unwrap();
    let mut modules = Vec::new();
    for found in paths.captures_iter(code) {
        let list = found.get(1).or(found.get(2)).unwrap().as_str();
        let items = list.split(',').map(str::trim).filter(|it| !it.is_empty());
        modules.extend(items.map(|it| it.split(':').next().unwrap().to_owned()));
    }
    modules
}

#[test]
fn each_module_imports_only_from_those_below_it() {
    let order = documented_order();
    let source = Path::new(REPOSITORY).join("src");
    let mut upward = Vec::new();
    let mut imports = 0;
    for entry in walkdir::WalkDir::new(&source) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&source).unwrap().to_str().unwrap();
        let is_root = ["lib.rs", "main.rs"].contains(&name);
        if is_root || !name.ends_with(".rs") || name.ends_with("tests.rs") {
            continue;
        }
        let place = order.iter().position(|it| *it == module_of(name));
        let place = place.unwrap_or_else(|| panic!("{name} is not in docs/architecture.md"));
        for module in modules_named_in(&fs::read_to_string(&path).unwrap()) {
            imports += 1;
            if !order[place..].contains(&module) {
                upward.push(format!("{name} imports {module}"));
            }
        }
    }
    assert_eq!(upward, [""; 0]);
    assert!(imports > 100, "only {imports} imports were found");
}
