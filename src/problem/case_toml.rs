//! A case's NAME.toml, and telling one from another TOML file that lies among the cases.

use super::case_extras::{CaseExtras, check_arguments};
use super::config::ConfigFile;
use crate::error::Result;
use crate::model::{ExpectedExit, MIB};
use crate::{files, text};
use serde::Deserialize;
use std::path::Path;
use toml::{Spanned, Value};

/// Other tools and judges keep their settings in TOML files with these names.
const WELL_KNOWN_NAMES: &[&str] = &[
    "cargo",
    "config",
    "info",
    "overrides",
    "problem",
    "pyproject",
    "runner",
    "settings",
    "task",
];
/// The keys, and what people write when they mean them.
const KEY_SPELLINGS: &[&str] = &[
    "args",
    "arguments",
    "exit",
    "exitcode",
    "exitstatus",
    "returncode",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    args: Option<Spanned<Value>>,
    exit_code: Option<Spanned<Value>>,
}

/// The extras that the file itself gives.
pub fn read(path: &Path) -> Result<CaseExtras> {
    let file = ConfigFile::read(path)?;
    let keys: Keys = file.parse()?;
    let mut extras = CaseExtras {
        settings_file: Some(path.to_owned()),
        ..CaseExtras::default()
    };
    if let Some(args) = keys.args {
        extras.arguments = strings_in(args.get_ref()).ok_or_else(|| {
            let remedy = r#"`args` is a list of strings, each in quotes: args = ["-n", "13"]"#;
            file.error_at(args.span(), remedy)
        })?;
        check_arguments(&extras.arguments).map_err(|cause| file.error_at(args.span(), cause))?;
    }
    if let Some(code) = keys.exit_code {
        extras.exit_code = Some(exit_in(code.get_ref()).ok_or_else(|| {
            let remedy = "`exit_code` is a number from 0 to 255, or \"nonzero\"; \
                          a program that returns -1 ends with 255";
            file.error_at(code.span(), remedy)
        })?);
    }
    Ok(extras)
}

fn exit_in(value: &Value) -> Option<ExpectedExit> {
    match value {
        Value::Integer(code) => u8::try_from(*code).ok().map(ExpectedExit::Code),
        Value::String(written) => written.parse().ok(),
        _ => None,
    }
}

fn strings_in(value: &Value) -> Option<Vec<String>> {
    let items = value.as_array()?.iter();
    items.map(|item| item.as_str().map(String::from)).collect()
}

/// Whether the file NAME.toml is a case's. `has_company` says that another file of a case has the
/// same name. One that is a case's is then read strictly, so that a misspelt key is an error.
pub fn is_a_case(path: &Path, name: &str, has_company: bool) -> bool {
    let is_well_known = WELL_KNOWN_NAMES.contains(&name.to_lowercase().as_str());
    let Ok(bytes) = files::read(path, MIB) else {
        return has_company;
    };
    let content = text::decode(&bytes, None).text;
    match (has_company, is_well_known) {
        (true, false) => true,
        (true, true) => statements(&content).next().is_none() || has_a_key_of_ours(&content),
        (false, false) => has_a_key_of_ours(&content),
        (false, true) => false,
    }
}

fn statements(content: &str) -> impl Iterator<Item = &str> {
    let lines = content.split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Goes by lines, since a file with a mistake in it cannot be parsed.
fn has_a_key_of_ours(content: &str) -> bool {
    let mut top_level = statements(content).take_while(|line| !line.starts_with('['));
    top_level.any(|line| {
        let key = line.split(['=', '＝', ':', '[']).next().unwrap_or(line);
        let key = key.replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
        let mut spellings = KEY_SPELLINGS.iter();
        spellings.any(|known| strsim::damerau_levenshtein(&key, known) <= 1)
    })
}

#[cfg(test)]
mod tests {
    use super::has_a_key_of_ours;

    #[test]
    fn a_misspelt_key_is_ours_and_another_tools_is_not() {
        for ours in ["# a\nargs = []", "Exit-Code = 1", "argv = [", "args＝[“1”]"] {
            assert!(has_a_key_of_ours(ours), "{ours}");
        }
        for other in ["", "tags = []", "# args = []", "[run]\nargs = []"] {
            assert!(!has_a_key_of_ours(other), "{other}");
        }
    }
}
