//! Which files an IDE's project file says that a program is made of.
//!
//! A file that cannot be understood lists nothing, and the sources then speak for themselves.

use crate::text::{self, xml::Element};
use regex::Regex;
use std::collections::HashMap;
use std::sync::LazyLock;

/// More than a student may hand in. It bounds the growth of CMake's variables.
const MAX_LISTED: usize = 1000;

static CMAKE_COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\w+)\s*\(([^()]*)\)"));
static CMAKE_ARGUMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r#""([^"]*)"|([^\s"]+)"#));
static MAIN_CLASS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i)main-?class(?:name|\.set)?[\s>=:('"]+([\w.]+)"#));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// What a project file says. Paths are as it spells them.
pub enum Listing {
    /// The sources of each program.
    Targets(Vec<Vec<String>>),
    /// The end of the path of the file where the program starts.
    MainClass(String),
}

impl Listing {
    /// `is_project_file` in download/paths.rs has to know each of these names too.
    pub fn read(path: &str, text: &str) -> Option<Self> {
        let name = text::base_name(path).to_lowercase();
        let sources = match text::split_extension(&name).1.as_str() {
            "vcxproj" => listed_in_xml(text, "ClCompile", "Include"),
            "vcproj" => listed_in_xml(text, "File", "RelativePath"),
            "cbp" => listed_in_xml(text, "Unit", "filename"),
            "dev" => listed_in_lines(text, "FileName=", "Compile=0"),
            "dsp" => listed_in_lines(text, "SOURCE=", "# PROP Exclude_From_Build 1"),
            "txt" => return cmake_targets(text).map(Self::Targets),
            "xml" | "gradle" | "kts" => {
                let class = &MAIN_CLASS.captures(text)?[1];
                return Some(Self::MainClass(class.replace('.', "/") + ".java"));
            }
            _ => return None,
        };
        Some(Self::Targets(vec![sources]))
    }
}

/// The `attribute` of each `element`, but for those that are excluded from the build.
fn listed_in_xml(text: &str, element: &str, attribute: &str) -> Vec<String> {
    let root = Element::parse("", text).unwrap_or_default();
    let mut listed = Vec::new();
    let mut unseen = vec![&root];
    while let Some(next) = unseen.pop() {
        if next.name == element && !next.children.iter().any(excludes) {
            listed.extend(next.attribute(attribute).map(String::from));
        }
        unseen.extend(&next.children);
    }
    listed
}

fn excludes(setting: &Element) -> bool {
    (setting.name == "ExcludedFromBuild" && setting.text.trim() == "true")
        || setting.attribute("ExcludedFromBuild") == Some("true")
        || setting.attribute("link") == Some("0")
}

/// What follows each `key`, unless the line `exclusion` comes before the next one.
fn listed_in_lines(text: &str, key: &str, exclusion: &str) -> Vec<String> {
    let mut listed = Vec::new();
    let mut open = None;
    for line in text.split(['\r', '\n']).map(str::trim) {
        if let Some(path) = line.strip_prefix(key) {
            listed.extend(open.replace(path.trim_matches('"').to_owned()));
        } else if line == exclusion {
            open = None;
        }
    }
    listed.extend(open);
    listed
}

/// None if the sources are found by a search, as they then are whatever is there.
fn cmake_targets(text: &str) -> Option<Vec<Vec<String>>> {
    let lines = text.lines().filter_map(|line| line.split('#').next());
    let text = Vec::from_iter(lines).join("\n");
    let mut variables = HashMap::new();
    let mut targets = Vec::new();
    let mut shared = Vec::new();
    for command in CMAKE_COMMAND.captures_iter(&text).take(MAX_LISTED) {
        let mut arguments = cmake_arguments(&command[2], &variables).into_iter();
        let subject = arguments.next().unwrap_or_default();
        match command[1].to_lowercase().as_str() {
            "set" => _ = variables.insert(subject, arguments.collect()),
            "add_executable" => targets.push(Vec::from_iter(arguments)),
            "add_library" | "target_sources" => shared.extend(arguments),
            "aux_source_directory" | "list" | "foreach" => return None,
            "file" if subject.starts_with("GLOB") => return None,
            _ => {}
        }
    }
    if targets.len() * shared.len() > MAX_LISTED {
        return None;
    }
    for target in &mut targets {
        target.extend_from_slice(&shared);
    }
    Some(targets)
}

fn cmake_arguments(text: &str, variables: &HashMap<String, Vec<String>>) -> Vec<String> {
    let mut arguments = Vec::new();
    for found in CMAKE_ARGUMENT.find_iter(text) {
        let word = found.as_str().trim_matches('"');
        let variable = word.strip_prefix("${").and_then(|it| it.strip_suffix('}'));
        match variable.and_then(|name| variables.get(name)) {
            Some(values) => arguments.extend_from_slice(values),
            None => arguments.push(word.into()),
        }
        if arguments.len() > MAX_LISTED {
            return Vec::new();
        }
    }
    arguments
}
